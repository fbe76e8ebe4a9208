"""The GM's edits of the map. Each is one gesture, and so one undo step."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING, Annotated, Literal

from .. import limits
from ..board import Board, Mark, Picture, Portal, Segment, Square
from ..board.board import Height, Point, Squares, Theme
from ..board.shaping import coincide, cut_openings, erased, merged, resized, with_corner_moved
from ..kernel.command import Command
from ..kernel.fitness import unfit
from ..kernel.game import game_of
from ..kernel.plan import FREE, Plan, impossible
from ..kernel.step import Step
from ..model.events import MapEdited
from ..model.props import Light, Pin, Stairs, Trap
from ..model.state import Encounter, Fog, Zone
from ..model.summary import named
from ..model.units import PARTY
from ..records import Field, cached
from ..rules.carrying import carry_squares
from ..rules.placing import FreeSquares, restore_mat, tell_stranded
from ..words import counted, listed

if TYPE_CHECKING:
    from .lining_up import LiningUp

Shift = Annotated[int, Field(low=-limits.MAT, high=limits.MAT)]


def _over(count: int, limit: int, what: str) -> Plan | None:
    if count > limit:
        return impossible("limit", "T11", f"That makes {count:,} {what}, past the limit of {limit:,}.")
    return None


def _segments(board: Board) -> int:
    return len(board.walls) + len(board.portals)


class Paint(Command, tag="table/paint"):
    squares: Squares
    ground: Literal["solid", "difficult", "water", "open"]

    def resolve(self, step: Step, plan: Plan) -> None:
        step.log(MapEdited(f"{counted(self.squares.bit_count(), 'square')} made {self.ground}."))
        step.change(board=step.state.board.painted(self.squares, self.ground))


class SetLevel(Command, tag="table/set-level"):
    """A command that puts the ground of some squares at a level. Units on them rise or sink with it (H1)."""

    squares: Squares
    level: Height

    def resolve(self, step: Step, plan: Plan) -> None:
        step.log(MapEdited(f"{counted(self.squares.bit_count(), 'square')} put at level {self.level}."))
        step.change(board=step.state.board.levelled(self.squares, self.level))


class Draw(Command, tag="table/draw"):
    """A command that adds marks, walls, doors and windows.

    A door or window replaces any on the same line, and cuts an opening in the wall there unless it is secret.
    """

    marks: tuple[Mark, ...] = ()
    walls: tuple[Segment, ...] = ()
    portals: tuple[Portal, ...] = ()

    def plan(self, state: Encounter) -> Plan:
        if self.marks and (over := _over(len(state.board.marks + self.marks), limits.MARKS, "marks")):
            return over
        if self.walls or self.portals:
            return _over(_segments(_drawn(state.board, self)), limits.WALLS, "walls") or FREE
        return FREE

    def resolve(self, step: Step, plan: Plan) -> None:
        step.change(board=_drawn(step.state.board, self))
        step.log(
            MapEdited(f"{self.portals[0].kind.title() if self.portals else 'Wall' if self.walls else 'Mark'} drawn.")
        )


@cached(keep=1)
def _drawn(board: Board, draw: Draw) -> Board:
    portals, walls = board.portals, board.walls
    if new := merged(draw.portals):
        portals = (*(old for old in portals if not any(coincide(old.line, portal.line) for portal in new)), *new)
    if draw.walls or new:
        fresh, every = ([portal for portal in some if not portal.secret] for some in (new, portals))
        walls = cut_openings(walls, fresh) + cut_openings(draw.walls, every)
    return board.but(marks=board.marks + draw.marks, walls=walls, portals=portals)


class MoveCorner(Command, tag="table/move-corner"):
    """A command that moves the end of a wall, a door or a window, and all the ends that are joined to it."""

    corner: Point
    to: Point

    def plan(self, state: Encounter) -> Plan:
        if with_corner_moved(state.board, self.corner, self.to) == state.board:
            return impossible("nothing-there", "T16", "No wall has an end to move there.")
        return FREE

    def resolve(self, step: Step, plan: Plan) -> None:
        step.change(board=with_corner_moved(step.state.board, self.corner, self.to))
        step.log(MapEdited("Wall moved."))


class Erase(Command, tag="table/erase"):
    """A command that removes the marks, walls, doors and windows within `radius` of a stroke."""

    stroke: Mark
    radius: Annotated[float, Field(low=0, high=10)] = 0.3

    def plan(self, state: Encounter) -> Plan:
        if _erased(state.board, self) == state.board:
            return impossible("nothing-there", "T16", "The eraser met no mark, wall, door or window.")
        return FREE

    def resolve(self, step: Step, plan: Plan) -> None:
        step.change(board=_erased(step.state.board, self))
        step.log(MapEdited("Part of the map is erased."))


@cached(keep=1)
def _erased(board: Board, erase: Erase) -> Board:
    return erased(board, erase.stroke, erase.radius)


class Resize(Command, tag="table/resize"):
    """A command that resizes the mat. Everything on it moves by `shift`, so that it can grow to the left or the top."""

    WARNS = True

    columns: int
    rows: int
    shift: tuple[Shift, Shift] = (0, 0)

    def plan(self, state: Encounter) -> Plan:
        if too_large := _over_the_mat_limit(self.columns, self.rows):
            return too_large
        (dx, dy), board, new = self.shift, state.board, Board(self.columns, self.rows)
        beyond = board.grid.all & ~board.grid.box(-dx, -dy, self.columns, self.rows)
        squares = ((unit, unit.at or state.parked.get(unit.id)) for unit in state.units.values())
        moved = [unit for unit, at in squares if at and not new.holds(self._shifted(at), unit.size)]
        return FREE.warned(
            _loss_warning(state, beyond),
            f"{named(moved)} will have to move." if moved else "",
        )

    def _shifted(self, at: Square) -> Square:
        return at[0] + self.shift[0], at[1] + self.shift[1]

    def resolve(self, step: Step, plan: Plan) -> None:
        state, shifted = step.state, self._shifted
        board = resized(state.board, self.columns, self.rows, *self.shift)
        areas = [
            z.template.but(origin=shifted(z.template.origin), towards=shifted(z.template.towards)) for z in state.zones
        ]
        step.change(
            board=board,
            zones=tuple(zone.but(template=area) for zone, area in zip(state.zones, areas, strict=True)),
            fog=state.fog.but(revealed=board.grid.carried(state.fog.revealed, state.board.grid, *self.shift)),
            origin=shifted(state.origin),
            traps=tuple(t.but(at=shifted(t.at), leads_to=t.leads_to and shifted(t.leads_to)) for t in state.traps),
        )
        step.put(*(unit.but(at=shifted(unit.at)) for unit in state.units.values() if unit.at))
        carry_squares(step, shifted)
        step.log(MapEdited(f"The mat is now {self.columns}×{self.rows}."))


def _over_the_mat_limit(columns: int, rows: int) -> Plan | None:
    try:
        limits.check_mat(columns, rows)
    except limits.BadInput as error:
        return impossible("limit", "T9", str(error))
    return None


def _loss_warning(state: Encounter, squares: int) -> str:
    lost = _squares_lost(state, squares)
    return f"The smaller mat loses {listed(lost)}, which only Undo brings back." if lost else ""


def _squares_lost(state: Encounter, squares: int) -> list[str]:
    board = state.board
    kinds = {"solid": board.solid, "difficult": board.difficult, "water": board.water}
    kinds |= {"raised or sunken": board.uneven, "revealed": state.fog.revealed}
    return [counted((mask & squares).bit_count(), f"{kind} square") for kind, mask in kinds.items() if mask & squares]


class AlignPicture(Command, tag="table/align-picture"):
    """A command that moves and stretches the picture on a resized mat. Everything keeps its place on the picture."""

    WARNS = True

    picture: Picture
    columns: int
    rows: int

    def plan(self, state: Encounter) -> Plan:
        if too_large := _over_the_mat_limit(self.columns, self.rows):
            return too_large
        return FREE.warned(_loss_warning(state, self._lining_up(state).left_behind()))

    def _lining_up(self, state: Encounter) -> LiningUp:
        from .lining_up import LiningUp

        return LiningUp(state.board, self.picture, self.columns, self.rows)

    def resolve(self, step: Step, plan: Plan) -> None:
        self._lining_up(step.state).carry(step)
        step.log(MapEdited(f"The map's picture is lined up, on a mat of {self.columns}×{self.rows}."))


class LayMap(Command, tag="table/lay-map"):
    """A command that replaces the whole map under the units. It may bring props, a `light` and a `fog`.

    If the board has a way in, the party is put there.
    """

    board: Board
    lights: Annotated[tuple[Light, ...], Field("Lights", high=limits.PROPS)] = ()
    light: Literal["day", "dark"] | None = None
    pins: Annotated[tuple[Pin, ...], Field("Pins", high=limits.PROPS)] = ()
    traps: Annotated[tuple[Trap, ...], Field("Traps", high=limits.PROPS)] = ()
    stairs: Annotated[tuple[Stairs, ...], Field("Stairs", high=limits.PROPS)] = ()
    fog: Literal["off", "painted", "sight"] | None = None

    def plan(self, state: Encounter) -> Plan:
        if self.board.ground > self.board.grid.all:
            return impossible("off-mat", "T9", "That map has ground outside its own edges.")
        if not self.board.has_sound_levels:
            return impossible("off-mat", "H1", "That map gives a square two levels.")
        return _over(_segments(self.board), limits.WALLS, "walls") or FREE

    def resolve(self, step: Step, plan: Plan) -> None:
        state = step.state
        step.change(board=self.board, zones=(), fog=Fog(self.fog or state.fog.mode))
        step.change(pins=self.pins, traps=self.traps, lights=self.lights, stairs=self.stairs)
        if state.phase == "exploring":
            # The party's old squares would lift the new map's fog for good.
            step.change(phase="setup")
        if self.light:
            SetLight(self.light).apply(step)
        step.log(MapEdited(f"A map of {self.board.columns}×{self.board.rows} squares is laid."))
        if not step.state.mat:
            restore_mat(step)
        if self.board.way_in:
            self._bring_party(step, self.board.way_in)

    def _bring_party(self, step: Step, way_in: Square) -> None:
        units = step.state.units.values()
        party = [unit for unit in units if unit.side == PARTY and not (unit.left or unit.waits)]
        free = FreeSquares(self.board, (unit for unit in units if unit.side != PARTY or unit.waits))
        for stairs in self.stairs:
            free.claim(stairs.at, 1)
        for trap in self.traps:
            free.taken |= trap.squares(self.board.grid)
        placed = [unit.but(at=free.take(way_in, unit.size)) for unit in party]
        # Those for whom the first room is too small wait beyond its doors.
        beyond = FreeSquares(self.board.opened(), ())
        beyond.taken = free.taken
        placed = [unit if unit.at else unit.but(at=beyond.take(way_in, unit.size)) for unit in placed]
        step.put(*placed)
        tell_stranded(step, placed)


def lost_with_map(state: Encounter) -> list[str]:
    """Return phrases for everything that laying another map would remove."""
    board = state.board
    kinds = Counter(portal.kind for portal in board.portals)
    counts = {"wall": len(board.walls) + kinds["wall"], "door": kinds["door"], "window": kinds["window"]}
    counts |= {"mark": len(board.marks), "prop": len(board.decals), "zone": len(state.zones)}
    counts |= {"pin": len(state.pins), "light": len(state.lights), "trap": len(state.traps)}
    counts |= {"staircase": len(state.stairs)}
    drawn = [counted(count, noun) for noun, count in counts.items() if count]
    return [*(["the picture"] if board.picture else []), *drawn, *_squares_lost(state, board.grid.all)]


class SetPicture(Command, tag="table/set-picture"):
    picture: Picture | None

    def resolve(self, step: Step, plan: Plan) -> None:
        step.change(board=step.state.board.but(picture=self.picture))
        step.log(MapEdited("The map's picture is changed." if self.picture else "The map's picture is removed."))


class SetTheme(Command, tag="table/set-theme"):
    """A command that sets how the ground and the walls are drawn. No rule reads the theme."""

    theme: Theme

    def resolve(self, step: Step, plan: Plan) -> None:
        step.change(board=step.state.board.but(theme=self.theme))
        step.log(MapEdited(f"The mat is now {self.theme}."))


class SetFog(Command, tag="table/set-fog"):
    """A command that changes the fog's mode, then reveals some squares and covers others."""

    mode: Literal["off", "painted", "sight"] | None = None
    reveal: Squares = 0
    cover: Squares = 0

    def resolve(self, step: Step, plan: Plan) -> None:
        fog, grid = step.state.fog, step.state.board.grid
        step.change(fog=Fog(self.mode or fog.mode, (fog.revealed | self.reveal) & ~self.cover & grid.all))
        step.log(MapEdited("The fog is changed."))


class SetLight(Command, tag="table/set-light"):
    """A command that sets day or dark. Dark turns fog from "off" to "sight", or players would see through the dark."""

    light: Literal["day", "dark"]

    def apply(self, step: Step) -> None:
        state = step.state
        fog = state.fog.but(mode="sight") if self.light == "dark" and state.fog.mode == "off" else state.fog
        step.change(settings=state.settings.but(light=self.light), fog=fog)

    def resolve(self, step: Step, plan: Plan) -> None:
        self.apply(step)
        step.log_edit(f"It is now {self.light}.")


class AddZone(Command, tag="table/add-zone"):
    zone: Zone

    def plan(self, state: Encounter) -> Plan:
        if type(self.zone.effect) is not game_of(state).effect:
            return impossible("other-game", "T19", "That effect belongs to another game.")
        return unfit(game_of(state), self.zone) or _over(len(state.zones) + 1, limits.ZONES, "zones") or FREE

    def resolve(self, step: Step, plan: Plan) -> None:
        step.change(zones=(*step.state.zones, self.zone))
        step.log_edit(f"A zone of {self.zone.effect.name} is laid.")


class LiftZone(Command, tag="table/lift-zone"):
    index: int

    def plan(self, state: Encounter) -> Plan:
        return FREE if 0 <= self.index < len(state.zones) else impossible("no-zone", "T19", "That zone is gone.")

    def resolve(self, step: Step, plan: Plan) -> None:
        zones = step.state.zones
        step.change(zones=zones[: self.index] + zones[self.index + 1 :])
        step.log_edit(f"The zone of {zones[self.index].effect.name} ends.")
