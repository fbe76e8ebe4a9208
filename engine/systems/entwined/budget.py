"""One major action or some minor ones, and what must come before them (E6, E11-E13)."""

from __future__ import annotations

from functools import lru_cache

from ...kernel.plan import Plan, Refusal
from ...model.state import Encounter
from ...model.units import Unit
from ...records import cached
from . import upkeep
from .state import Tag, Turn, settings_of

MAJOR, MINOR = "major", "minor"
TAGS: dict[Tag, str] = {
    "changes-damage": "changes someone's damage",
    "damages": "harms someone",
    "moves-several": "moves two or more creatures",
    "declared-major": "is declared major by the GM",
    "drains": "lowers an enemy's health",
    "restores": "restores an ally's health",
    "leaves": "takes the actor out of the fight",
    "knocks-out": "leaves someone unconscious",
}


def minors_of(unit: Unit) -> int:
    return 2 + max(0, min(998, unit.number("bonus_minors")))


def why_major(tags: tuple[Tag, ...], unit: Unit, target: Unit | None) -> str:
    """Return the reason that the action is major, or "" if it is minor."""
    for tag in tags:
        if target and tag == "drains" and not unit.is_enemy_of(target):
            continue
        if target and tag == "restores" and unit.side != target.side:
            continue
        return TAGS[tag]
    return ""


def is_past_moving(state: Encounter, turn: Turn) -> bool:
    return turn.acted and not settings_of(state).move_after_action


def before_actions(state: Encounter, unit: Unit, turn: Turn) -> tuple[Refusal, ...]:
    """Return the refusals for steps 5 and 6 of a turn: moving and switching armour."""
    if is_past_moving(state, turn):
        return (Refusal("already-acted", "E6", f"{unit.name} has acted: moving and armour come before actions."),)
    return upkeep.unbegun(state, unit, turn)


def priced(unit: Unit, turn: Turn, why: str) -> Plan:
    """Plan a major or a minor action. `why` is the reason that it is major, or "" if it is minor."""
    refusals: tuple[Refusal, ...] = ()
    if turn.took_major if why else not turn.minors:
        refusals = (Refusal("no-actions", "E11", f"{unit.name} has no action left this turn."),)
    elif why and not turn.major:
        message = f"That {why}, so it is major, and {unit.name} has taken a minor action."
        refusals = (Refusal("major-after-minor", "E13", message),)
    return _plain_plan(why).refused(refusals)


@lru_cache(maxsize=64)
def _plain_plan(why: str) -> Plan:
    if why:
        return Plan((), 2, MAJOR, "E12", f"it {why}")
    return Plan((), 1, MINOR, "E12", "not on the list of major actions")


@cached
def after_major(turn: Turn) -> Turn:
    return turn.but(acted=True, major=False, minors=0, took_major=True)


@cached
def after_minor(turn: Turn) -> Turn:
    return turn.but(acted=True, major=False, minors=max(0, turn.minors - 1))
