"""Routines: several powers for one price (R12)."""

from __future__ import annotations

from operator import attrgetter

from ...model.powers import Routine
from ...model.state import Turn
from ...model.units import Unit


def is_paid_for(turn: Turn | None, name: str) -> bool:
    """Return whether the routine that this turn has begun still has this power to give."""
    return bool(turn and turn.routine and turn.routine.gives(name))


def routine_begun_by(unit: Unit, name: str) -> Routine | None:
    """Return the routine that using this power begins: the largest that gives it."""
    return max([each for each in unit.sheet.routines if each.gives(name)], key=attrgetter("size"), default=None)


def after_use(unit: Unit, turn: Turn, name: str) -> Routine | None:
    """Return what is left of the turn's routine once this power has been used, which may begin a new routine."""
    begun = turn.routine if is_paid_for(turn, name) else routine_begun_by(unit, name)
    if begun is None:
        return turn.routine
    # A part with fewer choices is spent first, so that the most is left open.
    spent = min((part for part in begun.parts if name in part.powers), key=lambda part: len(part.powers))
    place = begun.parts.index(spent)
    rest = (spent.but(count=spent.count - 1),) if spent.count > 1 else ()
    parts = (*begun.parts[:place], *rest, *begun.parts[place + 1 :])
    return begun.but(parts=parts) if parts else None
