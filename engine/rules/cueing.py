"""Tells the units that have a trigger for a moment that it has come (R1, R4, R6).

Most fights have no triggers, so each function here begins with a quick look at an index.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from ..kernel.cues import Attempt, Cue
from ..kernel.game import game_of
from ..kernel.step import Step
from ..model.occupancy import SUSTAINED, TRIGGERS, occupancy
from ..model.state import Encounter
from ..model.triggers import When
from ..model.units import Unit


def may_react(state: Encounter) -> bool:
    """Return False if no unit has a trigger or concentrates."""
    index = occupancy(state.units)
    return bool(index.concerns & (SUSTAINED | TRIGGERS) or index.static.listeners or state.settings.actions)


def listens(state: Encounter, unit: Unit, when: When) -> bool:
    """Return whether the unit has a trigger for this moment: on its sheet, on an effect or as a common action."""
    if unit.sheet.repertoire and when in unit.sheet.moments:
        return True
    for effect in unit.effects:
        if effect.powers and when in effect.moments:
            return True
    return bool(state.settings.actions) and when in state.settings.moments


def listeners(state: Encounter, when: When) -> Sequence[str]:
    """Return the ids of all units that have a trigger for this moment."""
    if state.settings.actions and when in state.settings.moments:
        return list(state.units)
    index = occupancy(state.units)
    by_sheet = index.static.listeners.get(when, ())
    if not index.concerns & TRIGGERS:
        return by_sheet
    return list(dict.fromkeys([*by_sheet, *(key for key in index.watched if listens(state, state.units[key], when))]))


def fire(step: Step, cues: Sequence[Cue]) -> None:
    """Fire the triggers for these cues, which are all of one moment."""
    if cues and step.sets_off:
        game_of(step.state).powers.fire(step, cues)


def cue(step: Step, when: When, unit: str, attempt: Attempt, amount: int = 0) -> Cue:
    """Fire one unit's triggers for a moment, and return the cue with what they did to it."""
    own = Cue(when, unit, attempt)
    own.amount = amount
    if listens(step.state, step.unit(unit), when):
        fire(step, [own])
    return own


def cues_for_others(state: Encounter, when: When, attempt: Attempt) -> list[Cue]:
    """Return a cue for each unit but the actor that has a trigger for something that the actor does."""
    return [Cue(when, key, attempt._replace(target=key)) for key in listeners(state, when) if key != attempt.actor]


def wounded(step: Step, cues: Iterable[Cue]) -> None:
    """React to damage that has been taken: now, or at the end of `gathering`."""
    if step.gathered is None:
        game_of(step.state).powers.after_wounds(step, list(cues))
    else:
        step.gathered += cues


@contextmanager
def gathering(step: Step) -> Iterator[None]:
    """Put off what follows from damage until all of one hit, or of one area, has landed."""
    outer, step.gathered = step.gathered, []
    try:
        yield
    finally:
        cues, step.gathered = step.gathered, outer
    if cues:
        wounded(step, cues)
