"""Any game as the page draws it, under one set of settings."""

from __future__ import annotations

from collections.abc import Sequence

from ...kernel.forms import Forms, PowerForms
from ...kernel.offers import Badge, Fate, Meter, Offer
from ...model.powers import Power
from ...model.state import Encounter
from ...model.units import Unit
from ...records.schema import shapes
from ...rules.powers.saves import save_name
from ...words import titled
from . import budget, dying, lengths, offers
from .presets import PRESETS
from .scores import SAVES
from .settings import Settings
from .sheet import Sheet
from .starters import effects, starters
from .state import SPENT, USUAL_SQUARES, Status, Turn, number, passive_number, sheet_of, status_of


class _PowerForms(PowerForms):
    attack_stats, defence_stat = ("attack",), "defence"
    kind_for = {"blow": "attack", "spell": "spell", "item": "item", "stunt": "ability"}

    def __init__(self, settings: Settings) -> None:
        self.settings, self.boost, self.has_difficulty = settings, settings.boost, settings.attacks != "under"

    def price_name(self, power: Power) -> str:
        return budget.price_of(self.settings, power.price).words(self.settings) if self.settings.budgets else ""

    def reaction_price(self, power: Power) -> str:
        return (power.price not in ("", "free") and self.price_name(power)) or super().reaction_price(power)

    def check_name(self, power: Power) -> str:
        if power.save:
            difficulty = f"DC {power.difficulty} " if self.has_difficulty else ""
            return f"{difficulty}{save_name(power.against)} {'for half' if power.save == 'half' else 'to avoid'}"
        if power.contest:
            against = f"{'passive ' * (power.contest == 'passive')}{titled(power.against) or 'a plain roll'}"
            return f"{titled(power.skill) or 'a roll'} against {against}"
        if self.settings.attacks == "typed":
            return "an attack"
        roll = f"{titled(power.skill)} roll" if power.skill not in ("", "attack") else "attack roll"
        usual = power.against in ("", "defence") or self.settings.attacks == "under"
        return roll if usual else f"{roll} against {titled(power.against)}"


class GenericForms(Forms[Sheet, Turn, Settings]):
    starter_heroes = ("Fighter", "Scout", "Mage", "Healer")
    usual_fields = ("speed", "initiative", "defence", "attack", "damage", "range", "weapon")
    aliases = {"ac": "defence", "defense": "defence", "move": "speed", "init": "initiative", "to-hit": "attack"}
    presets = PRESETS
    defenceless = {"defence": -10_000}

    def __init__(self, chosen: Settings) -> None:
        self.chosen, self.scale, self.powers = chosen, chosen.scale, _PowerForms(chosen)
        self.square = "" if self.scale.is_squares else self.scale.words(1)
        self.ordered_by_hand = chosen.order == "hand"
        self.starters, self.usual_effects = starters(chosen), effects(chosen)
        spent = [f"{each.name} spent" for each in chosen.budgets] + [""] * len(SPENT)
        self.labels = {
            **{shapes(Status)[name].field.label: label for name, label in zip(SPENT, spent, strict=False)},
            "Defence": chosen.defence,
            "Attack": "Skill" if chosen.attacks == "under" else "To hit",
        }

    def offers(self, state: Encounter, unit: Unit) -> Sequence[Offer]:
        return list(offers.offers(state, unit))

    def rulings(self, state: Encounter, unit: Unit | None) -> Sequence[Offer]:
        return list(offers.rulings(state, unit)) if unit else ()

    def switches(self, state: Encounter, unit: Unit) -> Sequence[Offer]:
        return list(offers.switches(state, unit))

    def meters(self, state: Encounter, unit: Unit, turn: Turn) -> Sequence[Meter]:
        return list(offers.meters(state, unit))

    def badges(self, state: Encounter, unit: Unit) -> Sequence[Badge]:
        return list(offers.badges(self.chosen, unit))

    def fate(self, unit: Unit) -> Fate:
        if dying.is_dying(unit):
            return Fate("dying", status_of(unit).saves_made, status_of(unit).saves_failed)
        is_down = dying.lingers(self.chosen, unit) or dying.has_a_turn_at_zero(self.chosen, unit)
        return Fate("dead") if unit.is_dead else Fate("down") if is_down else super().fate(unit)

    def numbers(self, unit: Unit) -> Sequence[tuple[str, int]]:
        mode, temporary = self.chosen.attacks, sum(effect.shield for effect in unit.effects)
        has_own_bonus = mode != "typed" and bool(sheet_of(unit).weapon) and not sheet_of(unit).weapon_power
        stats = {
            **({} if mode == "under" else {"defence": self.labels["Defence"]}),
            **({"attack": self.labels["Attack"]} if has_own_bonus else {}),
            **unit.sheet.named_numbers,
        }
        if sheet_of(unit).scores:
            stats |= {save: save_name(save) for save in SAVES}
        numbers = [(label, number(self.chosen, unit, stat)) for stat, label in stats.items()]
        if sheet_of(unit).scores and mode == "bonus":
            numbers.insert(1 + has_own_bonus, ("Passive Perception", passive_number(self.chosen, unit, "perception")))
        return [*numbers[:1], ("Temp HP", temporary), *numbers[1:]] if temporary else numbers

    def is_a_bonus(self, label: str) -> bool:
        return self.chosen.attacks == "bonus" and label not in (self.labels["Defence"], "Temp HP", "Passive Perception")

    def facts(self, sheet: Sheet, settings: Settings) -> Sequence[str]:
        sheet = lengths.fitted_sheet(sheet, self.scale)
        squares = USUAL_SQUARES if sheet.speed is None else self.scale.squares(sheet.speed)
        speed = f"Moves {self.scale.words(squares)}"
        return (f"{sheet.weapon}: {offers.attack_note(settings, sheet)}", speed) if sheet.weapon else (speed,)
