"""Every square in line with one square (T13)."""

from __future__ import annotations

from bisect import bisect_left

from .. import limits
from ..records import remembered
from .board import Board, Square
from .joints import joined
from .lines import in_line, other_barriers
from .shadows import Bands, line_bands, lit_squares, shaded, solid_bands

_STEEPEST = 1e6

_line_bands, _solid_bands = remembered(8)(line_bands), remembered(4)(solid_bands)


@remembered(256)
def seen_from(board: Board, x: int, y: int) -> int:
    return seen_within(board, (x, y), limits.MAT)


def seen_within(board: Board, eye: Square, far: int) -> int:
    """It is exact up to `far` squares from the eye, and may leave out what lies beyond."""
    if not in_line(board, eye, eye):
        return board.grid.bit(eye)
    x, y = eye
    leftwards, rightwards = range(max(0, x - far), x), range(x, min(board.columns, x + far + 1))
    left = leftwards.start + bisect_left(leftwards, True, key=lambda other: in_line(board, eye, (other, y)))
    right = x + bisect_left(rightwards, True, key=lambda other: not in_line(board, eye, (other, y)))
    obstacles = (
        _line_bands(joined(board).walls),
        _solid_bands(board.solid, board.grid),
        _line_bands(other_barriers(board)),
    )
    above = _swept(board, obstacles, eye, -1, min(far, y))
    below = _swept(board, obstacles, eye, 1, min(far, board.rows - 1 - y))
    return board.grid.of_rows(y - len(above), [*reversed(above), (1 << right) - (1 << left), *below])


def _swept(board: Board, obstacles: tuple[Bands, ...], eye: Square, way: int, far: int) -> list[int]:
    """What is seen of each row, nearest first."""
    lit, rows = [(-_STEEPEST, _STEEPEST)], []
    for away in range(1, far + 1):
        band = eye[1] + way * away - (way > 0)
        for bands in obstacles:
            if band in bands:
                lit = shaded(lit, bands[band], eye, way)
        if not lit:
            break
        rows.append(lit_squares(lit, eye[0], away, board.columns))
    return rows
