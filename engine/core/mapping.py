"""The GM's edits of the map. Each is one gesture, and so one undo step."""

from __future__ import annotations

from typing import Annotated, Literal

from .. import limits
from ..board import Board, Mark, Picture, Portal, Segment, Square
from ..board.board import Squares
from ..board.shaping import cut_openings, erased, resized
from ..records import Field
from ..words import counted
from .game import game_of
from .placing import relanded
from .plan import FREE, Command, Plan, impossible
from .state import Encounter, Fog, Zone
from .step import Step

Shift = Annotated[int, Field(low=-limits.MAT, high=limits.MAT)]


def _over(count: int, limit: int, what: str) -> Plan | None:
    if count > limit:
        return impossible("limit", "T11", f"That makes {count:,} {what}, past the limit of {limit:,}.")
    return None


def _lay(step: Step, board: Board) -> None:
    """Changes the board without losing a unit off its edge or inside a wall."""
    step.change(board=board)
    moved = relanded(board, step.state.units.values())
    step.put(*moved)
    if stranded := sum(unit.at is None for unit in moved):
        step.log_edit(f"The mat has no room for {counted(stranded, 'unit')}, now off the mat.")


class Paint(Command):
    squares: Squares
    ground: Literal["solid", "difficult", "open"]

    def resolve(self, step: Step, plan: Plan) -> None:
        step.log_edit(f"{counted(self.squares.bit_count(), 'square')} made {self.ground}.")
        _lay(step, step.state.board.painted(self.squares, self.ground))


class Draw(Command):
    """A door or window that is drawn along a wall cuts its own opening."""

    marks: tuple[Mark, ...] = ()
    walls: tuple[Segment, ...] = ()
    portals: tuple[Portal, ...] = ()

    def plan(self, state: Encounter) -> Plan:
        board = state.board
        # An opening can split one wall in two.
        segments = len(board.walls + self.walls) + len(board.portals) + 2 * len(self.portals)
        return (
            _over(segments, limits.WALLS, "walls")
            or _over(len(board.marks + self.marks), limits.MARKS, "marks")
            or FREE
        )

    def resolve(self, step: Step, plan: Plan) -> None:
        board = step.state.board
        portals, walls = board.portals + self.portals, board.walls
        if self.walls or self.portals:
            walls = cut_openings(walls, self.portals) + cut_openings(self.walls, portals)
        step.change(board=board.but(marks=board.marks + self.marks, walls=walls, portals=portals))
        step.log_edit(f"{self.portals[0].kind.title() if self.portals else 'Wall' if self.walls else 'Mark'} drawn.")


class Erase(Command):
    """Removes the marks, walls, doors and windows within `radius` of a stroke."""

    stroke: Mark
    radius: Annotated[float, Field(low=0, high=10)] = 0.3

    def plan(self, state: Encounter) -> Plan:
        if erased(state.board, self.stroke, self.radius) == state.board:
            return impossible("nothing-there", "T16", "The eraser met no mark, wall, door or window.")
        return FREE

    def resolve(self, step: Step, plan: Plan) -> None:
        step.change(board=erased(step.state.board, self.stroke, self.radius))
        step.log_edit("Erased.")


class SetPortal(Command):
    """Opens or shuts a door, or turns a door into a window and back."""

    index: int
    open: bool = False
    kind: Literal["door", "window"] | None = None

    def plan(self, state: Encounter) -> Plan:
        if 0 <= self.index < len(state.board.portals):
            return FREE
        return impossible("no-door", "T11", "That door is no longer there.")

    def resolve(self, step: Step, plan: Plan) -> None:
        board = step.state.board
        old = board.portals[self.index]
        new = old.but(open=self.open, kind=self.kind or old.kind)
        step.change(board=board.but(portals=(*board.portals[: self.index], new, *board.portals[self.index + 1 :])))
        change = f"becomes a {new.kind}" if new.kind != old.kind else "opens" if new.open else "closes"
        step.log_edit(f"A {old.kind} {change}.")


class Resize(Command):
    """All that is on the mat moves by `shift`, so that it can grow to the left or the top."""

    columns: int
    rows: int
    shift: tuple[Shift, Shift] = (0, 0)

    def plan(self, state: Encounter) -> Plan:
        try:
            limits.check_mat(self.columns, self.rows)
        except limits.BadInput as error:
            return impossible("limit", "T9", str(error))
        return FREE

    def resolve(self, step: Step, plan: Plan) -> None:
        state, (dx, dy) = step.state, self.shift
        board = resized(state.board, self.columns, self.rows, dx, dy)

        def shifted(at: Square) -> Square:
            return at[0] + dx, at[1] + dy

        areas = [
            z.template.but(origin=shifted(z.template.origin), towards=shifted(z.template.towards)) for z in state.zones
        ]
        step.change(
            zones=tuple(zone.but(template=area) for zone, area in zip(state.zones, areas, strict=True)),
            fog=state.fog.but(revealed=board.grid.carried(state.fog.revealed, state.board.grid, dx, dy)),
        )
        step.put(*(unit.but(at=shifted(unit.at)) for unit in state.units.values() if unit.at))
        step.log_edit(f"The mat is now {self.columns}×{self.rows}.")
        _lay(step, board)


class LayMap(Command):
    """Puts a whole map under the units, in place of the old one."""

    board: Board

    def plan(self, state: Encounter) -> Plan:
        if (self.board.solid | self.board.difficult) > self.board.grid.all:
            return impossible("off-mat", "T9", "That map has ground outside its own edges.")
        return FREE

    def resolve(self, step: Step, plan: Plan) -> None:
        step.change(mat=True, zones=(), fog=Fog(step.state.fog.mode))
        step.log_edit(f"A map of {self.board.columns}×{self.board.rows} squares is laid.")
        _lay(step, self.board)


class SetPicture(Command):
    picture: Picture | None

    def resolve(self, step: Step, plan: Plan) -> None:
        step.change(board=step.state.board.but(picture=self.picture))
        step.log_edit("The map's picture is changed." if self.picture else "The map's picture is removed.")


class SetFog(Command):
    """Changes the fog's mode, then reveals some squares and covers others."""

    mode: Literal["off", "painted", "sight"] | None = None
    reveal: Squares = 0
    cover: Squares = 0

    def resolve(self, step: Step, plan: Plan) -> None:
        fog, grid = step.state.fog, step.state.board.grid
        step.change(fog=Fog(self.mode or fog.mode, (fog.revealed | self.reveal) & ~self.cover & grid.all))
        step.log_edit("The fog is changed.")


class AddZone(Command):
    zone: Zone

    def plan(self, state: Encounter) -> Plan:
        if type(self.zone.effect) is not game_of(state).effect:
            return impossible("other-game", "T19", "That effect belongs to another game.")
        return _over(len(state.zones) + 1, limits.ZONES, "zones") or FREE

    def resolve(self, step: Step, plan: Plan) -> None:
        step.change(zones=(*step.state.zones, self.zone))
        step.log_edit(f"A zone of {self.zone.effect.name} is laid.")


class LiftZone(Command):
    index: int

    def plan(self, state: Encounter) -> Plan:
        return FREE if 0 <= self.index < len(state.zones) else impossible("no-zone", "T19", "That zone is gone.")

    def resolve(self, step: Step, plan: Plan) -> None:
        zones = step.state.zones
        step.change(zones=zones[: self.index] + zones[self.index + 1 :])
        step.log_edit(f"The zone of {zones[self.index].effect.name} is lifted.")
