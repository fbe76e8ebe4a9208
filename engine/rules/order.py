"""Places in a fight's order, and the turns that are owed as they change (T16, T17)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

from ..kernel.game import game_of
from ..kernel.plan import FREE, Plan, impossible
from ..kernel.step import Step
from ..model.events import Rolled
from ..model.state import Encounter, Slot
from .groups import rouse
from .leaving import vacate
from .slots import end_turn, put_slot, slot_index

Relation = Literal["roll", "before", "after", "with", "out"]


def plan_seat(state: Encounter, relation: Relation, other: str) -> Plan:
    if relation == "with" and not game_of(state).shares_slots:
        return impossible("no-place", "T16", "In this game, creatures do not act at the same time.")
    if relation not in ("roll", "out") and state.slot_of(other) is None:
        return impossible("no-place", "T16", "Name a creature that is in the order.")
    return FREE


def unseat(step: Step, units: set[str]) -> None:
    for unit in units.intersection(step.state.turns):
        end_turn(step, unit)
    vacate(step, units)


def step_out(step: Step, units: set[str]) -> None:
    """Take units out of the order, and note whether each is owed a turn should it return in this round (T17)."""
    state = step.state
    owed = {unit.id: is_owed_a_turn(state, unit.id) for unit in state.fighters() if unit.id in units}
    # A latecomer whose place has passed stays a latecomer (E4).
    noted = {key: is_owed for key, is_owed in owed.items() if is_owed or key not in state.due}
    if noted and state.phase == "fight":
        step.change(stepped_out={**state.stepped_out, **noted})
    unseat(step, units)


def _waits_in(state: Encounter, unit: str) -> Slot | None:
    return next((slot for slot in state.order if unit in slot.waiters), None)


def is_owed_a_turn(state: Encounter, unit: str) -> bool:
    """Return whether the unit still has a turn to come in this round."""
    if unit in state.stepped_out:
        return state.stepped_out[unit]
    to_come = unit in state.due and any(unit in slot.units for slot in state.order[slot_index(state) + 1 :])
    return to_come or _waits_in(state, unit) is not None


def seat(step: Step, unit: str, relation: Relation, other: str) -> None:
    rouse(step, [unit])
    old, owed = step.state.slot_of(unit), is_owed_a_turn(step.state, unit)
    if old:
        put_slot(step, old.but(units=tuple(member for member in old.units if member != unit)))
    rank = game_of(step.state).initiative(step, step.unit(unit)) if relation == "roll" else ()
    index, shared = _place(step, rank, relation, other)
    order = list(step.state.order)
    if shared:
        order[index] = order[index].but(units=(*order[index].units, unit))
    else:
        order.insert(index, Slot(step.next_serial(), (unit,), rank))
    step.change(order=tuple(order))
    if relation == "roll":
        game_of(step.state).ranked(step, [unit])
    else:
        step.log_edit(f"{step.unit(unit).name} now acts {relation} {step.unit(other).name}.")
    stepped_out = dict(step.state.stepped_out)
    if stepped_out.pop(unit, None) is not None:
        step.change(stepped_out=stepped_out)
    elif not old:
        step.change(due=(*step.state.due, unit))
    if owed:
        _keep_turn(step, unit, index)


def sort_initiative_lines(step: Step, start: int = 0) -> None:
    """Put the step's initiative rolls, from the event at index `start` on, in the order of play."""
    rolls = {i: event for i, event in enumerate(step.events[start:], start) if isinstance(event, Rolled)}
    if len(rolls) > 1:
        places = {unit: place for place, slot in enumerate(step.state.order) for unit in slot.units}
        for i, event in zip(rolls, sorted(rolls.values(), key=lambda each: places.get(each.unit, 0)), strict=True):
            step.events[i] = event


def _keep_turn(step: Step, unit: str, index: int) -> None:
    """Keep a moved unit's turn: it acts at its new place in the order or, if that has passed, goes next (T17)."""
    state = step.state
    now, queue = slot_index(state), _waits_in(state, unit)
    due = tuple(member for member in state.due if member != unit)
    step.change(due=(*due, unit) if index > now else due)
    if index > now and queue:
        put_slot(step, queue.but(waiters=tuple(member for member in queue.waiters if member != unit)))
    elif index <= now and not queue:
        put_slot(step, state.order[now].but(waiters=(*state.order[now].waiters, unit)))


def _place(step: Step, rank: tuple[int, ...], relation: Relation, other: str) -> tuple[int, bool]:
    """Return an index in the order, and whether to join the slot that is there."""
    order = step.state.order
    if relation == "roll":
        index = next((i for i, slot in enumerate(order) if slot.rank and slot.rank <= rank), len(order))
        return index, game_of(step.state).shares_slots and index < len(order) and order[index].rank == rank
    index = next(i for i, slot in enumerate(order) if other in slot.units)
    return index + (relation == "after"), relation == "with"


def seat_after(step: Step, units: Sequence[str], leader: str) -> None:
    """Seat newcomers right after their leader. They take turns from this round on (P16)."""
    if step.state.slot_of(leader) is None:
        return
    index = _place(step, (), "after", leader)[0]
    slots = tuple([Slot(step.next_serial(), (unit,)) for unit in units])
    step.change(order=step.state.order[:index] + slots + step.state.order[index:])
    for place, unit in enumerate(units, index):
        _keep_turn(step, unit, place)
