"""Units, effects and outcomes, in words."""

from __future__ import annotations

from collections.abc import Iterable

from ..words import counted, listed, signed, titled
from .state import Encounter
from .units import DRAW, FOES, NEUTRAL, PARTY, Effect, Unit


def named(units: Iterable[Unit], most: int = 6) -> str:
    """Their names or, of more than `most`, their count."""
    names = [unit.name for unit in units]
    return listed(names) if 0 < len(names) <= most else counted(len(names), "unit")


def side_name(side: str) -> str:
    return {PARTY: "The party", FOES: "The foes"}.get(side) or titled(side)


def verdict(outcome: str) -> str:
    if outcome == DRAW:
        return "A draw: no side is left standing"
    return f"{side_name(outcome)} {'win' if outcome == FOES else 'wins'}" if outcome else "Undecided"


def condition(unit: Unit) -> str:
    if not unit.hp:
        return "down"
    if unit.left:
        return "left the fight"
    return "unhurt" if unit.hp == unit.sheet.hp else "hurt" if unit.hp * 2 > unit.sheet.hp else "badly hurt"


def survivors(state: Encounter) -> str:
    """Which non-combatants in the order came through."""
    neutrals = [unit for unit in state.fighters() if unit.side == NEUTRAL]
    lived, fell = ([unit for unit in neutrals if bool(unit.hp) == alive] for alive in (True, False))
    parts = [f"{named(lived, 12)} survived" if lived else "", f"{named(fell, 12)} did not survive" if fell else ""]
    return f"Non-combatants: {'; '.join(filter(None, parts))}." if neutrals else ""


def duration(effect: Effect) -> str:
    if effect.lasts == "turns":
        return counted(effect.turns, "turn") if effect.turns else "ends with this turn"
    return {"fight": "this fight", "always": "until removed", "next-turn": "until its next turn"}[effect.lasts]


def describe(effect: Effect) -> str:
    parts = [
        f"{listed(effect.each_turn())} a turn" if effect.ticks else "",
        f"{signed(effect.by)} {_stat_name(effect.stat)}" if effect.stat and effect.by else "",
        duration(effect),
    ]
    return ", ".join(filter(None, parts))


def _stat_name(stat: str) -> str:
    return stat.upper() if len(stat) == 2 else stat.replace("_", " ")
