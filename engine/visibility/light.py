"""What is lit, and what a unit sees by it (X5, X6)."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from ..board import Board, Segment, Square, Template
from ..board.bits import Grid
from ..board.shaping import overlaps
from ..board.templates import caught_squares, squares_under
from ..model.props import MAGELIGHT, TORCHLIGHT, Light
from ..model.state import Encounter
from ..model.units import Unit
from ..records import cached

_MOST_KEPT = 3_000
# With more changed walls than this, it is quicker to light the map afresh.
_MOST_CHANGES = 200


class Source(NamedTuple):
    """A shining light, from a footprint `size` squares across. `colour` is None if it adds no tint."""

    at: Square
    size: int
    radius: int
    colour: int | None


def carried_by(unit: Unit) -> Source | None:
    """Return the brightest of the unit's own light and its effects' lights, or None if it sheds none."""
    magic = max([effect.light for effect in unit.effects if not effect.lent_by], default=0) if unit.effects else 0
    if not (unit.light or magic) or unit.at is None or unit.secret:
        return None
    return Source(unit.at, unit.size, max(unit.light, magic), MAGELIGHT if magic > unit.light else TORCHLIGHT)


def _fixed_sources(board: Board, lights: tuple[Light, ...]) -> Iterator[Source]:
    for light in lights:
        if light.on and not light.secret:
            yield Source(light.at, 1, light.radius, None if light.baked and board.picture else light.colour)


def sources(state: Encounter) -> list[Source]:
    return [*_fixed_sources(state.board, state.lights), *filter(None, map(carried_by, state.units.values()))]


class _LitSquares:
    """A cache of the squares that each light shines on. An edit of the map evicts only the lights near it."""

    def __init__(self) -> None:
        self.board = Board()
        self.known: dict[Source, int] = {}
        self._barriers: set[tuple[Segment, bool, bool]] = set()

    def follow(self, board: Board) -> None:
        old, self.board = self.board, board
        # Even a portal that stops nothing has joints (T11).
        barriers = {(portal.line, portal.stops_sight, portal.secret) for portal in board.portals}
        lines = [line for line, _, _ in barriers ^ self._barriers]
        self._barriers = barriers
        if self.known and board.walls is not old.walls:
            lines += set(board.walls).symmetric_difference(old.walls)
        if board.size != old.size or len(lines) > _MOST_CHANGES or len(self.known) > _MOST_KEPT:
            self.known = {}
            return
        if rock := board.solid ^ old.solid:
            lines.append(board.grid.bounds(rock))
        if lines:
            self.known = {light: lit for light, lit in self.known.items() if not _is_near_any(light, lines)}


def _is_near_any(source: Source, lines: list[Segment]) -> bool:
    (x, y), size, radius, _ = source
    box = (x - radius - 1, y - radius - 1, x + size + radius + 1, y + size + radius + 1)
    return any(overlaps(line, box) for line in lines)


_lit_squares = _LitSquares()


def lit_by(board: Board, source: Source) -> int:
    cache = _lit_squares
    if board is not cache.board or len(cache.known) > _MOST_KEPT:
        cache.follow(board)
    if source not in cache.known:
        cache.known[source] = _shone_on(board, source)
    return cache.known[source]


def _shone_on(board: Board, source: Source) -> int:
    from ..board.sight import seen_within

    at, size, radius, _ = source
    if size == 1 and board.holds(at):
        return circle(board.grid, at, 1, radius) & seen_within(board, at, radius)
    return caught_squares(board, Template("circle", at, radius, across=size))


@cached(keep=2)
def _lit_by_the_map(board: Board, lights: tuple[Light, ...]) -> int:
    squares = 0
    for source in _fixed_sources(board, lights):
        squares |= lit_by(board, source)
    return squares


@cached
def lit(state: Encounter, apart_from: str = "") -> int:
    """Return the lit squares, perhaps without the light of one unit."""
    if not state.is_dark:
        return state.board.grid.all
    squares = _lit_by_the_map(state.board, state.lights)
    for unit in state.units.values():
        if unit.id != apart_from and (source := carried_by(unit)):
            squares |= lit_by(state.board, source)
    return squares


def in_line_with(board: Board, at: Square, size: int) -> int:
    from ..board.sight import seen_from

    if size == 1:
        return seen_from(board, *at)
    # Corners, mid-sides and middle: every square up to 3×3, and enough beyond.
    eyes, seen = {0, size // 2, size - 1}, 0
    for dx, dy in product(eyes, eyes):
        seen |= seen_from(board, at[0] + dx, at[1] + dy)
    return seen


@cached(keep=2)
def _clouded(board: Board, clouds: int) -> Board:
    return board.but(solid=board.solid | clouds)


def in_view_of(state: Encounter, at: Square, size: int) -> int:
    """Return the squares in line with a footprint that no zone hides. It always sees those next to it (R14)."""
    board = state.board
    line = in_line_with(board, at, size)
    if not (clouds := state.zone_squares("obscures") & line):
        return line
    clear = in_line_with(_clouded(board, state.zone_squares("obscures")), at, size) & ~clouds
    return line & (clear | board.grid.box(at[0] - 1, at[1] - 1, size + 2, size + 2))


def is_obscured(state: Encounter, unit: Unit, other: Unit) -> bool:
    """Return whether a zone that blocks sight is all that hides the other from the unit."""
    if not (unit.at and other.at and state.zone_squares("obscures")):
        return False
    there = state.board.grid.box(*other.at, other.size, other.size) & in_line_with(state.board, unit.at, unit.size)
    return bool(there) and not there & in_view_of(state, unit.at, unit.size)


@lru_cache(256)
def circle(grid: Grid, at: Square, size: int, radius: int) -> int:
    """Return the mask of a circle round a footprint.

    A torch needs one for each square of a move, so one cached circle is shifted about if the mat has room for it.
    """
    if 2 * radius + size > min(grid.columns, grid.rows):
        return squares_under(grid, Template("circle", at, radius, across=size))
    return grid.moved(_in_the_corner(grid, size, radius), at[0] - radius, at[1] - radius)


@lru_cache(32)
def _in_the_corner(grid: Grid, size: int, radius: int) -> int:
    return squares_under(grid, Template("circle", (radius, radius), radius, across=size))


def sight_without_light(unit: Unit) -> int:
    """Return how far the unit sees without light: its darkvision, or else the adjacent squares."""
    return max(1, unit.granted("darkvision"))


def needing_no_light(grid: Grid, unit: Unit, at: Square) -> int:
    return circle(grid, at, unit.size, sight_without_light(unit))


def seen_by(state: Encounter, unit: Unit) -> int:
    if unit.at is None:
        return 0
    seen = in_view_of(state, unit.at, unit.size)
    return seen & (lit(state) | needing_no_light(state.board.grid, unit, unit.at)) if state.is_dark else seen


def is_in_the_dark(state: Encounter, unit: Unit, other: Unit) -> bool:
    """Return whether the unit lacks the light to see the other."""
    if not state.is_dark or unit.at is None or other.at is None:
        return False
    grid = state.board.grid
    there = grid.box(*other.at, other.size, other.size)
    visible = there & (lit(state) | needing_no_light(grid, unit, unit.at))
    if visible in (0, there):
        return not visible
    # The part of a large unit that is lit may be the part that is out of line.
    return not visible & in_line_with(state.board, unit.at, unit.size)
