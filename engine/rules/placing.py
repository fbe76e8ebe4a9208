"""Finds free squares for units that have to go somewhere. It never looks beyond a wall (T23)."""

from __future__ import annotations

from collections.abc import Iterable

from ..board import Board, Segment, Square, distance
from ..board.footing import Footing
from ..board.reach import Reach, reach_from
from ..board.shaping import box_round, ends_of, overlaps
from ..kernel.step import Step
from ..model.events import GmNote
from ..model.state import Encounter
from ..model.summary import named
from ..model.units import FOES, PARTY, Unit
from ..records import cached
from ..records.patches import shared_ends
from ..words import counted, square_name

# A side gathers in the nearest room with a third of the floor or this many squares, or else the largest room tried.
_OPEN_FLOOR = 2_500
_ROOMS_TRIED = 40


class FreeSquares:
    """An allocator of free squares. It picks the nearest by walking, so a group stays on one side of a wall."""

    def __init__(self, board: Board, units: Iterable[Unit]) -> None:
        self.board = board
        self.taken = board.grid.of_squares(square for unit in units if not unit.is_due for square in unit.squares())
        self._reaches: dict[Square, Reach | None] = {}

    def claim(self, at: Square, size: int) -> None:
        self.taken |= self.board.grid.box(*at, size, size)

    def free(self, size: int) -> int:
        return Footing.of(self.board, size).fits & ~self.board.grid.covering(self.taken, size, size)

    def take(self, near: Square, size: int) -> Square | None:
        """Claim and return a free square close to `near`, or None if that room is full."""
        grid, free, reach = self.board.grid, self.free(size), self._reach(near)
        if not (free and reach):
            return None
        # Names are easier to read with a square between neighbours, while there is room for that close by.
        beside = (
            grid.moved(self.taken, 1, 0)
            | grid.moved(self.taken, -1, 0)
            | grid.moved(self.taken, 0, 1)
            | grid.moved(self.taken, 0, -1)
        )
        roomy = free & ~grid.covering(beside, size, size) & reach.under(6)
        if at := reach.nearest(roomy or free):
            self.claim(at, size)
        return at

    def step_aside(self, at: Square, size: int, stood_on: Iterable[Square]) -> Square | None:
        """Claim and return the free square nearest to `at` that can be walked to from any square in `stood_on`."""
        free, found = self.free(size), []
        for reach in filter(None, map(self._reach, stood_on)):
            close = free & reach.under(2 * size + 2)
            found.append(self.board.grid.nearest(close, at) if close else reach.nearest(free))
        best = min(filter(None, found), key=lambda square: distance(square, at, "none"), default=None)
        if best:
            self.claim(best, size)
        return best

    def _reach(self, near: Square) -> Reach | None:
        near = self.board.clamped(near)
        if near not in self._reaches:
            start = _floor_near(self.board, near)
            self._reaches[near] = start and reach_from(self.board, start, 1, "alternating")
        return self._reaches[near]


def _floor_near(board: Board, square: Square) -> Square | None:
    """Return the square itself or, if it is solid or under a wall, the nearest floor square."""
    grid, floor = board.grid, Footing.of(board, 1).fits
    if grid.has(floor, square):
        return square
    hollowed = Footing.of(_without_rock(board), 1)
    # Under a wall, a square is on neither side of it.
    if grid.has(hollowed.fits, square):
        floor &= hollowed.connected(grid.bit(square))
    return grid.nearest(floor, square) if floor else None


@cached
def _without_rock(board: Board) -> Board:
    return board.but(solid=0)


def gathering_square(board: Board, units: Iterable[Unit], side: str) -> Square:
    """Return where a side gathers: by one of its units, at the way in, or on open floor, party left and foes right."""
    friend = next((unit.at for unit in units if unit.side == side and unit.at and not unit.is_due), None)
    usual = (board.columns * {PARTY: 1, FOES: 3}.get(side, 2) // 4, board.rows // 2)
    return friend or (side == PARTY and board.way_in) or _open_floor(board, usual)


@cached
def _open_floor(board: Board, near: Square) -> Square:
    footing = Footing.of(board, 1)
    floor, best = footing.fits, (0, near)
    enough = min(_OPEN_FLOOR, floor.bit_count() // 3 + 1)
    for _ in range(_ROOMS_TRIED):
        if not floor or best[0] >= enough:
            break
        start = board.grid.nearest(floor, near)
        room = footing.connected(board.grid.bit(start), enough=enough)
        floor, best = floor & ~room, max(best, (room.bit_count(), start))
    return best[1]


def restore_mat(step: Step) -> None:
    """Bring the mat back, with each unit where it was. Units added since are placed near their side."""
    state = step.state
    step.change(mat=True, parked={})
    away = [unit for unit in state.units.values() if not unit.at]
    step.put(*(unit.but(at=state.parked[unit.id]) for unit in away if unit.id in state.parked))
    units = step.state.units.values()
    free = FreeSquares(state.board, units)
    newcomers = [unit for unit in away if unit.id not in state.parked and not unit.left]
    placed = [unit.but(at=free.take(gathering_square(state.board, units, unit.side), unit.size)) for unit in newcomers]
    step.put(*placed)
    tell_stranded(step, placed)


def tell_stranded(step: Step, units: Iterable[Unit]) -> None:
    """Tell the GM which of these units found no room on the mat."""
    if stranded := [unit for unit in units if unit.at is None]:
        step.log(GmNote(f"There is no room there for {named(stranded)}, now off the mat.", rule="T23"))


def move_misfits(step: Step, suspects: Iterable[Unit], before: Encounter) -> None:
    """Move each of these units that is on a wall, astride one or off the edge, however it came there."""
    board, units = step.state.board, step.state.units
    if not (astray := misfits(board, suspects)):
        return
    lifted = {unit.id for unit in astray}
    free = FreeSquares(board, (unit for unit in units.values() if unit.id not in lifted))

    def landed(unit: Unit) -> Unit:
        assert unit.at
        # A unit that has grown stays on the side of the wall that it was on.
        old = before.units.get(unit.id)
        (x, y), last = unit.at, min(unit.size, old.size if old else unit.size) - 1
        corners = dict.fromkeys((x + dx, y + dy) for dy in (0, last) for dx in (0, last))
        return unit.but(at=free.step_aside(unit.at, unit.size, corners))

    moved = [landed(unit) for unit in astray]
    step.put(*moved)
    if len(moved) == 1 and moved[0].at:
        text = f"{moved[0].name} does not fit there, and stands at {square_name(moved[0].at)}."
        step.log(GmNote(text, rule="T11"))
    elif placed := sum(unit.at is not None for unit in moved):
        step.log(GmNote(f"{counted(placed, 'creature')} did not fit, and stood aside.", rule="T11"))
    tell_stranded(step, moved)


def misfits(board: Board, units: Iterable[Unit]) -> list[Unit]:
    return [
        unit
        for unit in units
        if unit.at and not (board.holds(unit.at) and board.grid.has(Footing.of(board, unit.sheet.size).fits, unit.at))
    ]


def suspects_after_edit(state: Encounter, before: Encounter) -> Iterable[Unit]:
    """Return the units that may no longer fit.

    After a stroke of the wall tool, only units beside it can be affected.
    """
    board, old, units = state.board, before.board, state.units.values()
    if (
        board.walls is old.walls
        or state.units is not before.units
        or (board.size, board.solid) != (old.size, old.solid)
    ):
        return units
    start, end = shared_ends(old.walls, board.walls)
    lines: set[Segment] = set(board.walls[start : len(board.walls) - end]) - set(
        old.walls[start : len(old.walls) - end]
    )
    lines |= {portal.line for portal in set(board.portals) - set(old.portals)}
    if not lines:
        return ()
    box = box_round(ends_of(lines))
    return [
        unit for unit in units if unit.at and overlaps((*unit.at, unit.at[0] + unit.size, unit.at[1] + unit.size), box)
    ]
