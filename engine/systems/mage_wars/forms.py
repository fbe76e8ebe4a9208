"""Mage Wars PnP as the page draws it."""

from __future__ import annotations

from collections.abc import Sequence

from ...commands.power_offers import reaction_meters
from ...kernel.forms import Forms, PowerForms
from ...kernel.offers import Badge, Fate, Meter, Offer
from ...model.powers import Power
from ...model.state import Encounter
from ...model.units import Unit
from ...words import counted
from . import budget, offers
from .powers import POWERS
from .sheet import Settings, Sheet
from .starters import EFFECTS, STARTERS
from .state import Turn, current_ac, current_dv, settings_of


class _PowerForms(PowerForms):
    kind_for = {"blow": "with-attack", "spell": "spell", "item": "item", "stunt": "deed"}
    settled = {
        "with-attack": {"range": None, "check": True},
        "with-off-hand": {"range": None, "check": True},
        "on-spell": {"aim": "unit", "count": 1, "range": None, "area": "none", "catches": "all", "check": False},
    }
    attack_stats, defence_stat = ("av",), "dv"
    save_stats = ("dv", "av", "ac", "speed")

    def price_name(self, power: Power) -> str:
        return POWERS.prices[power.price].lower() if power.price else ""


def _prices_in_words(prices: Sequence[int]) -> str:
    """Return what a weapon's attacks in one turn cost, given the prices of the first few."""
    first, *later = prices
    if len(set(later)) > 1:
        free = "the first attack is free" if later[0] else "the first two attacks are free"
        return f"{free}, then two for each action"
    if first == later[0]:
        return f"{counted(first, 'action')} an attack"
    opening = f"costs {counted(first, 'action')}" if first else "is free"
    return f"the first attack {opening}, then {counted(later[0], 'action')} each"


class MageWarsForms(Forms[Sheet, Turn, Settings]):
    powers = _PowerForms()
    asked_settings = ("hit_roll",)
    aliases = {
        "move": "speed",
        "attack": "av",
        "defence": "dv",
        "defense": "dv",
        "weapon": "main",
        "damage": "main-dice",
    }
    square = "1 foot"
    fallen = "is slain"
    starters, usual_effects = STARTERS, EFFECTS
    starter_heroes = ("Knight", "Duellist", "Mage", "Ranger", "Priest")

    def offers(self, state: Encounter, unit: Unit) -> Sequence[Offer]:
        return list(offers.offers(state, unit))

    def rulings(self, state: Encounter, unit: Unit | None) -> Sequence[Offer]:
        return list(offers.rulings(state, unit))

    def meters(self, state: Encounter, unit: Unit, turn: Turn) -> Sequence[Meter]:
        return [*offers.meters(state, turn), *reaction_meters(state, unit)]

    def badges(self, state: Encounter, unit: Unit) -> Sequence[Badge]:
        return list(offers.badges(unit))

    def fate(self, unit: Unit) -> Fate:
        return super().fate(unit).but(called="slain")

    def numbers(self, unit: Unit) -> Sequence[tuple[str, int]]:
        return (
            ("DV", current_dv(unit)),
            ("AC", current_ac(unit)),
            ("AV", unit.number("av")),
            ("Speed", unit.number("speed")),
        )

    def facts(self, sheet: Sheet, settings: Settings) -> Sequence[str]:
        actions = counted(budget.actions_for(sheet.speed, settings), "action")
        facts = [f"{actions} and {counted(sheet.speed, 'square')} a turn"]
        if settings.hit_roll == "pools":
            facts.append(f"{max(0, sheet.av) // 10}d12 to attack, and {sheet.dv // 10}d12 to defend")
        for off_hand, weapon in enumerate(filter(None, (sheet.main, sheet.off))):
            turn, prices = Turn(main_attacks=off_hand), []
            for made in range(1, 5):
                price = budget.attack_price(sheet, weapon, bool(off_hand), turn, settings)
                prices.append(price.cost)
                turn = turn.but(spare_attack=price.spare, **{"off_attacks" if off_hand else "main_attacks": made})
            facts.append(f"{weapon.name}: {_prices_in_words(prices)}")
        return facts

    def time_elapsed(self, state: Encounter) -> str:
        minutes, seconds = divmod(max(0, state.round - 1) * settings_of(state).round_seconds, 60)
        return f"{minutes}:{seconds:02} elapsed"
