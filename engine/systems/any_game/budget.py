"""Prices from the turn's budgets, and paying them (A6-A8)."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

from ...kernel.game import game_of
from ...kernel.plan import Plan, Refusal
from ...kernel.step import Step
from ...model.powers import Power
from ...model.state import Encounter
from ...model.units import Unit
from ...records import cached
from .settings import Settings, budget_key
from .state import SPENT, settings_of, status_of

_WRITTEN = re.compile(r"(?s)(?:([1-9][0-9]?) )?(.*)")


class Price(NamedTuple):
    """An `amount` of the budget at this `place` in the settings. An amount of 0 is free."""

    place: int = 0
    amount: int = 0

    def words(self, settings: Settings) -> str:
        return settings.budgets[self.place].words(self.amount) if self.amount else "free"


def place_of(settings: Settings, name: str) -> int | None:
    return next((place for place, each in enumerate(settings.budgets) if each.key == budget_key(name)), None)


@cached
def price_of(settings: Settings, written: str) -> Price:
    """Parse a price such as "2 actions". If it names no budget of this game, it is paid from the first."""
    if written == "free" or not settings.budgets:
        return Price()
    amount, name = written_price(written)
    place = place_of(settings, name) or 0
    return Price(place, min(amount, settings.budgets[place].count))


@lru_cache(maxsize=64)
def written_price(written: str) -> tuple[int, str]:
    """Return the amount and the budget's name in a price such as "2 actions"."""
    ((amount, name), *_) = _WRITTEN.findall(written)
    return int(amount or 1), name


def price_warning(settings: Settings, power: Power) -> str:
    """Return a warning if the power's price is more than a whole turn has (A6)."""
    amount, price = written_price(power.price)[0], price_of(settings, power.price)
    if not 0 < price.amount < amount:
        return ""
    whole = settings.budgets[price.place].words(amount)
    return f"{power.name} costs {whole}, and a turn has only {price.amount}."


def one_of(settings: Settings, name: str) -> Price:
    """Return a price of 1 from the named budget, or from the first if there is no such budget."""
    return price_of(settings, f"1 {name}")


def left(settings: Settings, unit: Unit, place: int) -> int:
    spent: int = getattr(status_of(unit), SPENT[place])
    count = settings.budgets[place].count
    return count - spent if unit.hp and spent < count else 0


def budgets_left(state: Encounter, unit: Unit) -> dict[str, int]:
    """Return what the unit has left of each budget, by name."""
    settings = settings_of(state)
    return {budget.name: left(settings, unit, place) for place, budget in enumerate(settings.budgets)}


def move_price(settings: Settings, unit: Unit) -> Price:
    """Return a move's price: 1 from the last budget that buys moves and has any left, to save the first for attacks."""
    places = [place for place, budget in enumerate(settings.budgets) if budget.moves] or [0]
    return Price(next((place for place in reversed(places) if left(settings, unit, place)), places[0]), 1)


def priced(state: Encounter, unit: Unit, price: Price, rule: str = "A6") -> Plan:
    settings = settings_of(state)
    plan = _plain_plan(settings, price, rule)
    if not unit.standing:
        fate = "has left the fight" if unit.left else f"is {game_of(state).forms.fate(unit).word}"
        message = f"{unit.name} {fate}."
        return plan.refused((Refusal("down", "A17", message),))
    # What the GM allows out of turn is paid from a fresh budget.
    counts = price.amount and (plan.out_of_turn or unit.id in state.turns)
    if counts and (has := left(settings, unit, price.place)) < price.amount:
        message = f"That takes {plan.price}, and {unit.name} has {has or 'none'} left."
        return plan.refused((Refusal("no-actions", "A6", message),))
    return plan


@cached
def _plain_plan(settings: Settings, price: Price, rule: str) -> Plan:
    out_of_turn = bool(price.amount) and settings.budgets[price.place].out_of_turn
    return Plan((), price.amount, price.words(settings), "A8" if out_of_turn else rule, out_of_turn=out_of_turn)


def pay(step: Step, unit_id: str, price: Price) -> None:
    if not price.amount or step.state.phase != "fight":
        return
    budget, unit, field = settings_of(step.state).budgets[price.place], step.unit(unit_id), SPENT[price.place]
    if budget.out_of_turn or unit_id in step.state.turns:
        step.put(unit.with_status(**{field: max(-20, min(budget.count, getattr(unit.status, field) + price.amount))}))
