"""How a fight stands or ended, in words."""

from __future__ import annotations

from ..words import listed, titled
from .state import Encounter
from .units import FOES, NEUTRAL, PARTY, Unit


def side_name(side: str) -> str:
    return {PARTY: "The party", FOES: "The foes"}.get(side) or titled(side)


def verdict(outcome: str) -> str:
    if outcome == "draw":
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
    lived, fell = (listed(unit.name for unit in neutrals if bool(unit.hp) == alive) for alive in (True, False))
    parts = [f"{lived} survived" if lived else "", f"{fell} did not survive" if fell else ""]
    return f"Non-combatants: {'; '.join(filter(None, parts))}." if neutrals else ""
