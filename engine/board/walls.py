"""Which steps the walls block (T11). All arithmetic is on integers, so touching is exact."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ..records import remembered
from .bits import Grid
from .board import Board, Segment

# Lengths count in this many parts of a square, from the centre of square (0, 0).
FINE = 10_000
Fine = tuple[int, int, int, int]

# A step and its reverse are blocked alike, so four directions are enough.
DIRECTIONS = ((1, 0), (0, 1), (1, 1), (-1, 1))


def fine(segments: Iterable[Segment]) -> list[Fine]:
    half = FINE // 2
    return [
        (round(a * FINE) - half, round(b * FINE) - half, round(c * FINE) - half, round(d * FINE) - half)
        for a, b, c, d in segments
    ]


def touches(a: Fine, b: Fine) -> bool:
    """Whether two segments share a point, their ends included."""
    ax, ay, ax2, ay2 = a
    bx, by, bx2, by2 = b
    adx, ady, bdx, bdy = ax2 - ax, ay2 - ay, bx2 - bx, by2 - by
    if (adx * (by - ay) - ady * (bx - ax)) * (adx * (by2 - ay) - ady * (bx2 - ax)) > 0:
        return False
    if (bdx * (ay - by) - bdy * (ax - bx)) * (bdx * (ay2 - by) - bdy * (ax2 - bx)) > 0:
        return False
    return (
        min(ax, ax2) <= max(bx, bx2)
        and min(bx, bx2) <= max(ax, ax2)
        and min(ay, ay2) <= max(by, by2)
        and min(by, by2) <= max(ay, ay2)
    )


def blocked_steps(board: Board) -> list[int]:
    """For each of `DIRECTIONS`, the squares from which that step touches a wall, window or closed door."""
    shut = [portal.line for portal in board.portals if portal.kind == "window" or not portal.open]
    fixed = _wall_steps(board.walls, board.grid)
    return [a | b for a, b in zip(fixed, _steps(shut, board.grid), strict=True)]


def _steps(segments: Iterable[Segment], grid: Grid) -> list[int]:
    lines = fine(segments)
    return [grid.of_squares(at for line in lines for at in _crossed(line, *way)) for way in DIRECTIONS]


_wall_steps = remembered(4)(_steps)


def _crossed(line: Fine, dx: int, dy: int) -> Iterator[tuple[int, int]]:
    """Steps in one direction lie end to end on parallel tracks: find where the line meets each track."""
    x1, y1, x2, y2 = line
    (track1, along1), (track2, along2) = sorted(
        ((x1 - dx * y1, y1), (x2 - dx * y2, y2)) if dy else ((y1, x1), (y2, x2))
    )
    span = track2 - track1
    for track in range(-(-track1 // FINE), track2 // FINE + 1):
        if span:
            step, off_centre = divmod(along1 * span + (along2 - along1) * (track * FINE - track1), span * FINE)
            first, last = step - (not off_centre), step
        else:
            first, last = (along1 - 1) // FINE, along2 // FINE
        for step in range(first, last + 1):
            yield (track + dx * step, step) if dy else (step, track)
