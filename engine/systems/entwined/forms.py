"""Entwined as the page draws it."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from ...kernel.forms import Forms, PowerForms
from ...kernel.offers import Badge, Fate, Meter, Offer
from ...model.powers import Power
from ...model.state import Encounter
from ...model.summary import stat_name
from ...model.units import Unit
from ...words import counted, titled
from . import budget, offers
from .actions import listed_actions
from .powers import POWERS
from .sheet import SKILLS, Settings, Sheet
from .starters import EFFECTS, STARTERS
from .state import Turn, game_state_of, status_of


class _PowerForms(PowerForms):
    attack_stats, defence_stat = SKILLS[:5], "dodge"
    save_stats = tuple(dict.fromkeys(("dodge", *SKILLS)))
    kind_for = {"blow": "attack", "spell": "wand", "item": "item", "stunt": "action"}

    def check_name(self, power: Power) -> str:
        against = "the difficulty" if power.against == "difficulty" else power.against or "dodge"
        return f"{stat_name(POWERS.skill_of(power)) or 'a plain roll'} against {against}"


class EntwinedForms(Forms[Sheet, Turn, Settings]):
    powers = _PowerForms()
    fallen = "falls unconscious"
    aliases = {"speed": "move", "movement": "move", "armor": "armour", "weapon": "weapons-1"}
    starters, usual_effects = STARTERS, EFFECTS
    starter_heroes = ("Warden", "Pyromancer", "Mender", "Scout", "Brawler")
    usual_fields = ("move", *SKILLS)
    listed_actions = listed_actions()
    defenceless = {"dodge": -1_000, "clarity": -1_000}
    price_groups = {budget.MAJOR: "Major", budget.MINOR: "Minor"}

    def offers(self, state: Encounter, unit: Unit) -> Sequence[Offer]:
        return list(offers.offers(state, unit))

    def rulings(self, state: Encounter, unit: Unit | None) -> Sequence[Offer]:
        return list(offers.rulings(state, unit))

    def meters(self, state: Encounter, unit: Unit, turn: Turn) -> Sequence[Meter]:
        return list(offers.meters(state, unit, turn))

    def badges(self, state: Encounter, unit: Unit) -> Sequence[Badge]:
        return list(offers.badges(state, unit))

    def fate(self, unit: Unit) -> Fate:
        return super().fate(unit).but(called="unconscious")

    def concerned(self, state: Encounter) -> Collection[str]:
        return {*game_state_of(state).charges, *(held.by for held in game_state_of(state).held)}

    def numbers(self, unit: Unit) -> Sequence[tuple[str, int]]:
        return ("Dodge", unit.number("dodge")), ("Armour", unit.number("armour")), ("Sanity", status_of(unit).sanity)

    def facts(self, sheet: Sheet, settings: Settings) -> Sequence[str]:
        skills = ", ".join(f"{stat_name(name)} {getattr(sheet, name)}" for name in SKILLS if getattr(sheet, name))
        facts = [
            titled(skills or "every skill is 0"),
            f"1 major or {2 + sheet.bonus_minors} minor actions, and {counted(sheet.move, 'square')} a turn",
        ]
        facts += [f"{w.name}: 1d30{getattr(sheet, w.skill):+} to hit, {w.dice}d6 damage" for w in sheet.weapons]
        if sheet.combat_magic <= 0 and any(power.kind == "wand" for power in sheet.repertoire):
            facts.append("Cannot cast: combat magic must be above 0")
        return facts
