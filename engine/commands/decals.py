"""Placing, changing and removing decals, which the page calls props."""

from __future__ import annotations

from .. import limits
from ..board.board import Decal
from ..kernel.command import Command
from ..kernel.plan import FREE, Plan, impossible
from ..kernel.step import Step
from ..model.events import MapEdited
from ..model.state import Encounter
from ..words import square_name
from .props import missing_thing, splice


class PutDecal(Command, tag="table/put-decal"):
    """A command that adds a decal, or replaces the one at `index`."""

    decal: Decal
    index: int | None = None

    def plan(self, state: Encounter) -> Plan:
        if self.index is not None:
            return missing_thing(state, "decal", self.index) or FREE
        if len(state.board.decals) >= limits.PROPS:
            return impossible("limit", "X1", f"That is past the limit of {limits.PROPS:,} props.")
        if not state.board.holds(self.decal.square):
            return impossible("off-mat", "T9", "That square is off the mat.")
        return FREE

    def resolve(self, step: Step, plan: Plan) -> None:
        decal, is_new = self.decal, self.index is None
        splice(step, "decal", len(step.state.board.decals) if self.index is None else self.index, decal)
        step.log(MapEdited(f"{decal.name} {'put' if is_new else 'changed'} at {square_name(decal.square)}."))


class TakeDecal(Command, tag="table/take-decal"):
    index: int

    def plan(self, state: Encounter) -> Plan:
        return missing_thing(state, "decal", self.index) or FREE

    def resolve(self, step: Step, plan: Plan) -> None:
        step.log(MapEdited(f"{step.state.board.decals[self.index].name} removed."))
        splice(step, "decal", self.index)
