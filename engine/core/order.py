"""Starting and ending a fight, and places in its order (T5, T16, T17)."""

from __future__ import annotations

from itertools import groupby
from typing import Literal

from .game import game_of
from .plan import FREE, Command, Plan, Refusal, impossible, missing
from .state import Encounter, Slot
from .step import Step
from .summary import survivors
from .turns import begin_round, end_turn, put_slot, slot_index
from .units import NEUTRAL

Relation = Literal["roll", "before", "after", "with", "out"]


class Start(Command):
    """Rolls initiative for `units`, or for everyone. The others stay on the mat without a turn."""

    units: tuple[str, ...] | None = None

    def _fighters(self, state: Encounter) -> list[str]:
        chosen = state.units if self.units is None else dict.fromkeys(self.units)
        return [unit for unit in chosen if not state.units[unit].left]

    def plan(self, state: Encounter) -> Plan:
        if state.phase == "fight":
            return impossible("already-started", "T5", "The fight has already started.")
        if unknown := missing(state, *self.units or ()):
            return unknown
        units = [state.units[unit] for unit in self._fighters(state)]
        if len({unit.side for unit in units if unit.standing} - {NEUTRAL}) < 2:
            return Plan((Refusal("no-enemies", "T5", "A fight needs standing units on two enemy sides."),))
        return FREE

    def resolve(self, step: Step, plan: Plan) -> None:
        step.say("The fight begins.", kind="notice", rule="T5")
        ranks = {unit: step.game.initiative(step, step.unit(unit)) for unit in self._fighters(step.state)}
        ranked = sorted(ranks, key=ranks.__getitem__, reverse=True)
        groups = groupby(ranked, key=lambda unit: ranks[unit] if step.game.shares_slots else unit)
        members = [tuple(units) for _, units in groups]
        order = tuple(Slot(step.next_serial(), units, ranks[units[0]]) for units in members)
        step.change(phase="fight", round=0, order=order)
        step.game.ranked(step, ranked)
        begin_round(step)


class Finish(Command):
    """Ends the fight, and all effects but those that last until removed."""

    def plan(self, state: Encounter) -> Plan:
        return FREE if state.phase == "fight" else impossible("no-fight", "T5", "No fight is under way.")

    def resolve(self, step: Step, plan: Plan) -> None:
        units = step.state.units.values()
        step.put(*(u.but(effects=tuple(e for e in u.effects if e.lasts == "always")) for u in units if u.effects))
        order = tuple(slot.but(waiters=()) for slot in step.state.order if slot.units)
        step.change(phase="ended", turns={}, due=(), slot=0, order=order, play=step.game.play(), stepped_out={})
        step.game.fight_ended(step)
        step.say("The fight is over.", kind="notice", rule="T5")
        if report := survivors(step.state):
            step.say(report, kind="gm", rule="T5")


class Seat(Command):
    """Puts a unit in the order, by a roll or beside `other`, or takes it `out`."""

    unit: str
    relation: Relation = "roll"
    other: str = ""

    def plan(self, state: Encounter) -> Plan:
        if state.phase != "fight":
            return impossible("no-fight", "T5", "There is no order until the fight starts.")
        if self.other == self.unit:
            return impossible("no-place", "T16", "Name another unit to go beside.")
        return missing(state, self.unit) or plan_seat(state, self.relation, self.other)

    def resolve(self, step: Step, plan: Plan) -> None:
        name = step.unit(self.unit).name
        if self.relation == "out":
            step.log_edit(f"{name} is taken out of the order.")
            if step.state.slot_of(self.unit):
                owed = _is_owed_a_turn(step.state, self.unit)
                # A latecomer whose place has passed stays a latecomer (E4).
                if owed or self.unit not in step.state.due:
                    step.change(stepped_out={**step.state.stepped_out, self.unit: owed})
            unseat(step, {self.unit})
        else:
            seat(step, self.unit, self.relation, self.other)


def plan_seat(state: Encounter, relation: Relation, other: str) -> Plan:
    if relation == "with" and not game_of(state).shares_slots:
        return impossible("no-place", "T16", "In this game, units do not share a slot.")
    if relation not in ("roll", "out") and state.slot_of(other) is None:
        return impossible("no-place", "T16", "Name a unit that is in the order.")
    return FREE


def unseat(step: Step, units: set[str]) -> None:
    for unit in units.intersection(step.state.turns):
        end_turn(step, unit)

    def without(ids: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(unit for unit in ids if unit not in units)

    order = (
        slot.but(units=without(slot.units), waiters=without(slot.waiters))
        if units.intersection(slot.units + slot.waiters)
        else slot
        for slot in step.state.order
    )
    step.change(order=tuple(order), due=without(step.state.due))


def _waits_in(state: Encounter, unit: str) -> Slot | None:
    return next((slot for slot in state.order if unit in slot.waiters), None)


def _is_owed_a_turn(state: Encounter, unit: str) -> bool:
    """Whether it has one still to open in this round."""
    if unit in state.stepped_out:
        return state.stepped_out[unit]
    to_come = unit in state.due and any(unit in slot.units for slot in state.order[slot_index(state) + 1 :])
    return to_come or _waits_in(state, unit) is not None


def seat(step: Step, unit: str, relation: Relation, other: str) -> None:
    old, owed = step.state.slot_of(unit), _is_owed_a_turn(step.state, unit)
    if old:
        put_slot(step, old.but(units=tuple(member for member in old.units if member != unit)))
    rank = step.game.initiative(step, step.unit(unit)) if relation == "roll" else ()
    index, shared = _place(step, rank, relation, other)
    order = list(step.state.order)
    if shared:
        order[index] = order[index].but(units=(*order[index].units, unit))
    else:
        order.insert(index, Slot(step.next_serial(), (unit,), rank))
    step.change(order=tuple(order))
    if relation == "roll":
        step.game.ranked(step, [unit])
    else:
        step.log_edit(f"{step.unit(unit).name} now acts {relation} {step.unit(other).name}.")
    stepped_out = dict(step.state.stepped_out)
    if stepped_out.pop(unit, None) is not None:
        step.change(stepped_out=stepped_out)
    elif not old:
        step.change(due=(*step.state.due, unit))
    if owed:
        _keep_turn(step, unit, index)


def _keep_turn(step: Step, unit: str, index: int) -> None:
    """It acts at its new place in the order or, if that has passed, goes next (T21)."""
    state = step.state
    now, queue = slot_index(state), _waits_in(state, unit)
    due = tuple(member for member in state.due if member != unit)
    step.change(due=(*due, unit) if index > now else due)
    if index > now and queue:
        put_slot(step, queue.but(waiters=tuple(member for member in queue.waiters if member != unit)))
    elif index <= now and not queue:
        put_slot(step, state.order[now].but(waiters=(*state.order[now].waiters, unit)))


def _place(step: Step, rank: tuple[int, ...], relation: Relation, other: str) -> tuple[int, bool]:
    """An index in the order, and whether to join the slot that is there."""
    order = step.state.order
    if relation == "roll":
        index = next((i for i, slot in enumerate(order) if slot.rank and slot.rank <= rank), len(order))
        return index, step.game.shares_slots and index < len(order) and order[index].rank == rank
    index = next(i for i, slot in enumerate(order) if other in slot.units)
    return index + (relation == "after"), relation == "with"
