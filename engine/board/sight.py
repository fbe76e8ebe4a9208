"""Every square in line with one square (T13)."""

from __future__ import annotations

from .. import limits
from ..records import cached
from .board import Board, Square
from .joints import joined
from .lines import other_barriers
from .shadows import Bands, line_bands, lit_squares, narrow, open_row, shade, solid_bands, together

_STEEPEST = 1e6
_SIGHTS_KEPT = 256

_line_bands, _solid_bands = cached(keep=8)(line_bands), cached(keep=4)(solid_bands)


@cached(keep=2)
def _whole_sights(board: Board) -> dict[Square, int]:
    return {}


def seen_from(board: Board, x: int, y: int) -> int:
    known = _whole_sights(board)
    if (x, y) not in known:
        if len(known) >= _SIGHTS_KEPT:
            del known[next(iter(known))]
        known[x, y] = seen_within(board, (x, y), limits.MAT)
    return known[x, y]


def seen_within(board: Board, eye: Square, far: int) -> int:
    """Return the squares in line with the eye. The mask is exact up to `far` squares, and may omit any beyond."""
    if whole := _whole_sights(board).get(eye):
        return whole
    y, bands = eye[1], _obstacles(board)
    if not (own := open_row(bands.get(y, ()), eye, board.columns)):
        return board.grid.bit(eye)
    above = _swept(board, bands, eye, -1, min(far, y), far)
    below = _swept(board, bands, eye, 1, min(far, board.rows - 1 - y), far)
    return board.grid.of_rows(y - len(above), [*reversed(above), own, *below])


@cached(keep=4)
def _obstacles(board: Board) -> Bands:
    walls, solid = _line_bands(joined(board).walls), _solid_bands(board.solid, board.grid)
    return together(walls, solid, line_bands(other_barriers(board)))


def _swept(board: Board, bands: Bands, eye: Square, way: int, far: int, aside: int) -> list[int]:
    """Return the visible mask of each of `far` rows, nearest first, up to `aside` squares to either side."""
    lit, rows, (x, y), columns = [-_STEEPEST, _STEEPEST], [], eye, board.columns
    left, right = -min(aside, x) - 1, min(aside, columns - 1 - x) + 1
    for away in range(1, far + 1):
        if pieces := bands.get(y + way * away - (way > 0)):
            # Light that has passed out to the side never comes back, so its shadows need not be followed.
            narrow(lit, left / away, right / away)
            if lit:
                shade(lit, pieces, eye, way, away)
            if not lit:
                break
        rows.append(lit_squares(lit, x, away, columns))
    return rows
