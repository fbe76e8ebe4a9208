"""Every square in line with one square (T13), found row by row rather than line by line.

Going away from the eye, the lit directions are ranges of slope (across ÷ away). What lies between
two rows of centres cuts its shadow out of them. Slopes are quotients of integers, which Python
rounds correctly, so equal slopes are equal floats and a line that just touches a wall is caught.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable
from math import ceil, copysign, floor, inf, nextafter

from ..records import remembered
from .bits import Grid
from .board import Board, Segment, Square
from .lines import closed_doors, in_line
from .walls import FINE, Fine, fine

# A corner is (x × scale, y, scale). A piece is the corners of an obstacle within one band, and
# whether a line may graze it. Band n lies between the centres of rows n and n + 1.
Corner = tuple[int, int, int]
Piece = tuple[tuple[Corner, ...], bool]
Bands = dict[int, list[Piece]]

_STEEPEST = 1e6
_HALF = FINE // 2


@remembered(256)
def seen_from(board: Board, x: int, y: int) -> int:
    eye = (x, y)
    if not in_line(board, eye, eye):
        return board.grid.bit(eye)
    obstacles = (_wall_bands(board.walls), _solid_bands(board.solid, board.grid), _door_bands(board))
    left = bisect_left(range(x), True, key=lambda other: in_line(board, eye, (other, y)))
    right = x + bisect_left(range(x, board.columns), True, key=lambda other: not in_line(board, eye, (other, y)))
    seen = board.grid.box(left, y, right - left, 1)
    return seen | _swept(board, obstacles, eye, 1) | _swept(board, obstacles, eye, -1)


def _swept(board: Board, obstacles: tuple[Bands, ...], eye: Square, way: int) -> int:
    x, y = eye
    lit, seen = [(-_STEEPEST, _STEEPEST)], 0
    for away, row in enumerate(range(y + way, board.rows if way > 0 else -1, way), 1):
        for bands in obstacles:
            for corners, grazes in bands.get(row - (way > 0), ()):
                low, high = inf, -inf
                for scaled, down, scale in corners:
                    across, off = scaled - x * FINE * scale, (down - y * FINE) * way
                    slope = across / (off * scale) if off else copysign(inf, across)
                    low, high = slope if slope < low else low, slope if slope > high else high
                if high < lit[0][0] or low > lit[-1][1]:
                    continue
                if not grazes:
                    low, high = nextafter(low, -inf), nextafter(high, inf)
                lit = [(a, min(b, low)) for a, b in lit if a <= low] + [(max(a, high), b) for a, b in lit if b >= high]
                if not lit:
                    return seen
        seen |= _lit_squares(lit, x, away, board.columns) << row * board.columns
    return seen


def _lit_squares(lit: list[tuple[float, float]], x: int, away: int, columns: int) -> int:
    row = 0
    for low, high in lit:
        first, last = floor(low * away), ceil(high * away)
        while first / away < low:
            first += 1
        while last / away > high:
            last -= 1
        first, last = max(x + first, 0), min(x + last, columns - 1)
        if first <= last:
            row |= (2 << last) - (1 << first)
    return row


def _line_bands(lines: Iterable[Fine]) -> Bands:
    bands: Bands = {}
    for x1, y1, x2, y2 in lines:
        if y1 > y2:
            x1, y1, x2, y2 = x2, y2, x1, y1
        rise = y2 - y1
        for band in range((y1 - 1) // FINE, y2 // FINE + 1):
            ends = (max(y1, band * FINE), min(y2, (band + 1) * FINE))
            corners = tuple([(x1 * rise + (x2 - x1) * (y - y1), y, rise) for y in ends])
            bands.setdefault(band, []).append((corners if rise else ((x1, y1, 1), (x2, y1, 1)), False))
    return bands


@remembered(4)
def _wall_bands(walls: tuple[Segment, ...]) -> Bands:
    return _line_bands(fine(walls))


@remembered(4)
def _door_bands(board: Board) -> Bands:
    return _line_bands(fine(closed_doors(board)))


@remembered(4)
def _solid_bands(solid: int, grid: Grid) -> Bands:
    # Where two solid squares meet at a corner, that point blocks as a wall would.
    pinches = [
        (x * FINE + dx * _HALF, y * FINE + _HALF)
        for dx in (1, -1)
        for x, y in grid.squares(
            solid & grid.moved(solid, -dx, -1) & ~grid.moved(solid, -dx, 0) & ~grid.moved(solid, 0, -1)
        )
    ]
    bands = _line_bands((x, y, x, y) for x, y in pinches)
    for x, y, length in grid.runs(solid):
        sides = (x * FINE - _HALF, (x + length) * FINE - _HALF)
        for band, edge in ((y - 1, y * FINE - _HALF), (y, y * FINE + _HALF)):
            corners = tuple([(side, down, 1) for side in sides for down in (edge, y * FINE)])
            bands.setdefault(band, []).append((corners, True))
    return bands
