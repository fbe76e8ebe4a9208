"""The GM adds and removes units (T16, T17)."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import Annotated

from .. import limits
from ..board import Square
from ..kernel.command import Command
from ..kernel.fitness import unfit
from ..kernel.game import game_of
from ..kernel.plan import FREE, Plan, impossible, missing
from ..kernel.step import Step
from ..model.fields import MOST_HP
from ..model.state import Encounter
from ..model.summary import named
from ..model.units import FOES, PARTY, Counts, Sheet, Side, Unit, colour_for, side_among
from ..records import Field, Record
from ..rules.ids import new_ids
from ..rules.leaving import remove
from ..rules.naming import name_newcomers
from ..rules.order import Relation, plan_seat, seat, sort_initiative_lines, unseat
from ..rules.placing import FreeSquares, gathering_square, tell_stranded
from ..visibility.fog import is_shown


class Recruit(Record):
    """Units to add. They land `at` a square, on free squares `near` one or near their side, or `off_mat`.

    `stock` and `used` are what is left of their counters and the uses that they have spent, as on a `Unit`.
    """

    sheet: Sheet
    side: Side = FOES
    at: Square | None = None
    id: Annotated[str, Field(high=80)] = ""
    count: Annotated[int, Field("Count", 1, limits.UNITS)] = 1
    hp: Annotated[int, Field("Current HP", 0, MOST_HP)] | None = None
    hidden: Annotated[bool, Field("Hidden")] = False
    near: Square | None = None
    off_mat: bool = False
    stock: Counts = {}
    used: Counts = {}


class Add(Command, tag="table/add"):
    """A command that adds units. In a fight, they take their place in the order as `Seat` would put them."""

    recruits: tuple[Recruit, ...]
    relation: Relation = "roll"
    other: str = ""

    def plan(self, state: Encounter) -> Plan:
        total = len(state.units) + sum(recruit.count for recruit in self.recruits)
        if total > limits.UNITS:
            return impossible("limit", "T1", f"That makes {total:,} creatures, past the limit of {limits.UNITS:,}.")
        ids = [recruit.id for recruit in self.recruits if recruit.id for _ in range(recruit.count)]
        if len({*ids, *state.units}) < len(ids) + len(state.units):
            return impossible("id-taken", "T1", "Each creature needs an id of its own.")
        game = game_of(state)
        for recruit in self.recruits:
            name = recruit.sheet.name
            if type(recruit.sheet) is not game.sheet:
                return impossible("other-game", "T1", f"{name}'s sheet is not one of {game.title}.")
            if unknown := unfit(game, recruit.sheet):
                return unknown
            if recruit.at and not state.board.holds(recruit.at, recruit.sheet.size):
                return impossible("off-mat", "T9", f"{name} would stand off the edge of the mat.")
        return plan_seat(state, self.relation, self.other) if state.phase == "fight" else FREE

    def resolve(self, step: Step, plan: Plan) -> None:
        groups = list(self._groups(step))
        step.put(*(unit for group in groups for unit in group))
        name_newcomers(step, groups)
        added = [step.unit(unit.id) for group in groups for unit in group]
        step.log_edit(f"{named(added)} added.")
        if step.state.mat:
            placed = (group for recruit, group in zip(self.recruits, groups, strict=True) if not recruit.off_mat)
            tell_stranded(step, (step.unit(unit.id) for group in placed for unit in group))
        if step.state.phase == "fight" and self.relation != "out":
            for unit in reversed(added) if self.relation == "after" else added:
                seat(step, unit.id, self.relation, self.other)
            sort_initiative_lines(step)

    def _groups(self, step: Step) -> Iterator[list[Unit]]:
        """Yield the units of each recruit, placed but not yet numbered."""
        state, game = step.state, game_of(step.state)
        free = FreeSquares(state.board, state.units.values())
        ids = {*state.units, *(recruit.id for recruit in self.recruits)}
        sides = dict.fromkeys(unit.side for unit in state.units.values())
        worn = {u.colour or colour_for(u.name) for u in state.units.values() if u.side == PARTY and not u.secret}
        for recruit in self.recruits:
            sheet, side = game.fitted(recruit.sheet), side_among(recruit.side, sides)
            sides[side] = None
            hp = min(sheet.hp, MOST_HP if recruit.hp is None else recruit.hp)
            at, near = recruit.at if recruit.count == 1 else None, None
            if at:
                free.claim(at, sheet.size)
            elif state.mat and not recruit.off_mat:
                near = recruit.at or recruit.near or gathering_square(state.board, state.units.values(), side)
            squares = []
            for _ in range(recruit.count):
                if near:
                    at = free.take(near, sheet.size)
                    # Once one unit finds no room, stop searching for the rest.
                    near = at and near
                squares.append(at)
            unit = Unit(recruit.id, sheet, side, hp, game.fresh_status(sheet), hidden=recruit.hidden)
            if side == PARTY and recruit.count == 1:
                unit = unit.but(colour=colour_for(sheet.name, worn))
                # A hidden one takes no colour from the others, as that would show.
                worn |= set() if unit.hidden else {unit.colour}
            group = [unit.but(at=at, stock=recruit.stock, used=recruit.used) for at in squares]
            if not recruit.id:
                group = _with_ids(step, state, group, ids)
            ids.update(unit.id for unit in group)
            yield group


def _with_ids(step: Step, before: Encounter, units: list[Unit], taken: set[str]) -> list[Unit]:
    """Give ids to new units of one name. Unseen units use a separate series from visible ones."""
    series = [f"{'shown' if is_shown(before, unit) else 'unseen'} {unit.name}" for unit in units]
    ids: dict[str, list[str]] = {}
    for name, count in Counter(series).items():
        ids[name] = new_ids(step, name, count, taken)[::-1]
        taken.update(ids[name])
    return [unit.but(id=ids[name].pop()) for unit, name in zip(units, series, strict=True)]


class Remove(Command, tag="table/remove"):
    units: tuple[str, ...]

    def plan(self, state: Encounter) -> Plan:
        return missing(state, *self.units) or FREE

    def resolve(self, step: Step, plan: Plan) -> None:
        gone = set(self.units)
        step.log_edit(f"{named(map(step.unit, self.units))} removed.")
        unseat(step, gone)
        remove(step, gone)
