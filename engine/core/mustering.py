"""The GM adds and removes units (T16, T17)."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import Annotated

from .. import limits
from ..board import Square
from ..records import Field, Record
from ..words import counted, listed
from .game import game_of
from .order import Relation, plan_seat, seat, unseat
from .placing import Room, camp
from .plan import FREE, Command, Plan, impossible, missing
from .state import Encounter
from .step import Step
from .units import FOES, MOST_HP, Sheet, Side, Unit


class Recruit(Record):
    """Units to add. They land `at` a square, on free squares `near` one or near their side, or `off_mat`."""

    sheet: Sheet
    side: Side = FOES
    at: Square | None = None
    id: Annotated[str, Field(high=80)] = ""
    count: Annotated[int, Field("Count", 1, limits.UNITS)] = 1
    hp: Annotated[int, Field("Current HP", 0, MOST_HP)] | None = None
    hidden: Annotated[bool, Field("Hidden")] = False
    near: Square | None = None
    off_mat: bool = False


class Add(Command):
    """In a fight, newcomers take their place in the order as `Seat` would put them."""

    recruits: tuple[Recruit, ...]
    relation: Relation = "roll"
    other: str = ""

    def plan(self, state: Encounter) -> Plan:
        total = len(state.units) + sum(recruit.count for recruit in self.recruits)
        if total > limits.UNITS:
            return impossible("limit", "T1", f"That makes {total:,} units, past the limit of {limits.UNITS:,}.")
        ids = [recruit.id for recruit in self.recruits if recruit.id for _ in range(recruit.count)]
        if len({*ids, *state.units}) < len(ids) + len(state.units):
            return impossible("id-taken", "T1", "Each unit needs an id of its own.")
        game = game_of(state)
        for recruit in self.recruits:
            name = recruit.sheet.name
            if type(recruit.sheet) is not game.sheet:
                return impossible("other-game", "T1", f"{name}'s sheet is not one of {game.title}.")
            if recruit.at and not state.board.holds(recruit.at, recruit.sheet.size):
                return impossible("off-mat", "T9", f"{name} would stand off the edge of the mat.")
        return plan_seat(state, self.relation, self.other) if state.phase == "fight" else FREE

    def resolve(self, step: Step, plan: Plan) -> None:
        added = list(self._units(step))
        step.put(*added)
        step.log_edit(f"{named(added)} added.")
        stranded = len(added) - sum(r.count for r in self.recruits if r.off_mat) - sum(bool(u.at) for u in added)
        if stranded and step.state.mat:
            step.log_edit(f"The mat has no room for {counted(stranded, 'unit')}, now off the mat.")
        if step.state.phase == "fight" and self.relation != "out":
            for unit in reversed(added) if self.relation == "after" else added:
                seat(step, unit.id, self.relation, self.other)

    def _units(self, step: Step) -> Iterator[Unit]:
        state = step.state
        room = Room(state.board, state.units.values())
        names = {unit.name for unit in state.units.values()}
        ids = {*state.units, *(recruit.id for recruit in self.recruits)}
        for recruit in self.recruits:
            near = recruit.at or recruit.near or camp(state.board, state.units.values(), recruit.side)
            hp = min(recruit.sheet.hp, MOST_HP if recruit.hp is None else recruit.hp)
            for name in _numbered(recruit.sheet.name, recruit.count, names):
                sheet = recruit.sheet.but(name=name)
                at = recruit.at if recruit.count == 1 else None
                if at:
                    room.claim(at, sheet.size)
                elif state.mat and not recruit.off_mat:
                    at = room.take(near, sheet.size)
                unit_id = recruit.id
                while not unit_id or (unit_id in ids and not recruit.id):
                    unit_id = f"u{step.next_serial()}"
                yield Unit(unit_id, sheet, recruit.side, hp, step.game.fresh_status(sheet), at, hidden=recruit.hidden)


def _numbered(name: str, count: int, taken: set[str]) -> Iterator[str]:
    """Goblin, or Goblin 1 to 6, going on from any that are there."""
    if count == 1 and name not in taken and f"{name} 1" not in taken:
        taken.add(name)
        yield name
        return
    stem = (re.sub(r" \d+$", "", name) if name in taken else name)[:74]
    number = int(stem in taken)
    for _ in range(count):
        number += 1
        while f"{stem} {number}" in taken:
            number += 1
        taken.add(f"{stem} {number}")
        yield f"{stem} {number}"


def named(units: Iterable[Unit]) -> str:
    names = [unit.name for unit in units]
    return listed(names) if 0 < len(names) <= 6 else counted(len(names), "unit")


class Remove(Command):
    units: tuple[str, ...]

    def plan(self, state: Encounter) -> Plan:
        return missing(state, *self.units) or FREE

    def resolve(self, step: Step, plan: Plan) -> None:
        gone = set(self.units)
        step.log_edit(f"{named(map(step.unit, self.units))} removed.")
        unseat(step, gone)
        step.change(units={key: unit for key, unit in step.state.units.items() if key not in gone})
