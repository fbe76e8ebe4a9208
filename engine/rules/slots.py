"""The slots of the turn order, and the opening and ending of one unit's turn."""

from __future__ import annotations

from ..kernel.game import game_of
from ..kernel.step import Step
from ..model.state import Encounter, Slot
from ..records import cached
from .effects import expire
from .pace import follow_crawling, keep_given_move
from .upkeep import after_turn, finish_turn


def open_turn(step: Step, unit_id: str) -> None:
    state = step.state
    step.state = state.but(turns={**state.turns, unit_id: game_of(state).fresh_turn(state, state.units[unit_id])})
    if state.units[unit_id].effects:
        follow_crawling(step, unit_id)
    if state.units[unit_id].recent.may_move:
        keep_given_move(step, unit_id)


def drop_turn(step: Step, unit_id: str) -> None:
    turns = {**step.state.turns}
    turns.pop(unit_id, None)
    step.state = step.state.but(turns=turns)


def end_turn(step: Step, unit_id: str) -> None:
    if unit_id in step.state.turns:
        finish_turn(step, unit_id)
        drop_turn(step, unit_id)
        if step.state.units[unit_id].effects:
            expire(step, unit_id)
        after_turn(step, unit_id)


def put_slot(step: Step, slot: Slot) -> None:
    step.change(order=tuple(slot if other.id == slot.id else other for other in step.state.order))


def slot_index(state: Encounter) -> int:
    """Return the index of the current slot in the order, or -1 before a round's first slot."""
    return _indices(state.order).get(state.slot, -1)


@cached(keep=2)
def _indices(order: tuple[Slot, ...]) -> dict[int, int]:
    return {slot.id: index for index, slot in enumerate(order)}
