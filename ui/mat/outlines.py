"""Traces the outline of a set of squares, and rounds it into a smooth shape."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from math import dist

from engine.board import Square
from engine.board.bits import Grid
from ui.mat.geometry import Point, runs_path

# A stretch of an outline, from corner to corner, and whether it is crisp, and so is not to be rounded.
Edge = tuple[Square, Square, bool]

# For each direction of an edge, the corner of its square at which it starts.
STARTS = {(1, 0): (0, 0), (0, 1): (1, 0), (-1, 0): (1, 1), (0, -1): (0, 1)}
# A set of squares in more pieces than this is left square, as tracing it would hold up the page.
_MOST_RUNS = 3_000
# In squares. A slope that replaced a longer step would stray too far from it.
_LONGEST_STEP = 3


def is_traceable(grid: Grid, squares: int) -> bool:
    return (squares & ~grid.moved(squares, 1, 0)).bit_count() <= _MOST_RUNS


def _edges(grid: Grid, squares: int, sharp: Mapping[Square, int]) -> Iterator[tuple[Square, Edge]]:
    """Yield each straight edge with its direction. Only the ends are looked at, as most edges are long."""
    for (dx, dy), (left, top) in STARTS.items():
        sides = squares & ~grid.moved(squares, -dy, dx)
        for crisp, some in ((True, sides & sharp[dx, dy]), (False, sides & ~sharp[dx, dy])):
            firsts, lasts = (grid.squares(some & ~grid.moved(some, by * dx, by * dy)) for by in (1, -1))
            for (x, y), (u, v) in zip(sorted(firsts) if dy else firsts, sorted(lasts) if dy else lasts, strict=True):
                yield (dx, dy), ((x + left, y + top), (u + left + dx, v + top + dy), crisp)


def loops(grid: Grid, squares: int, sharp: Mapping[Square, int]) -> Iterator[list[Edge]]:
    """Yield each closed outline of the squares, running with them on its right.

    `sharp` has, for each direction of an edge, the squares whose edge is crisp.
    """
    leaving: defaultdict[Square, dict[Square, Edge]] = defaultdict(dict)
    for way, edge in _edges(grid, squares, sharp):
        leaving[edge[0]][way] = edge
    # Sorting makes each loop start at a corner.
    for start in sorted(leaving):
        if not leaving[start]:
            continue
        loop: list[Edge] = []
        at, way = start, (0, 0)
        while not loop or at != start:
            onward, right = leaving[at], (-way[1], way[0])
            way = right if right in onward else next(iter(onward))
            loop.append(onward.pop(way))
            at = loop[-1][1]
        yield loop


def turns_right(before: Edge, after: Edge) -> bool:
    """Return whether the squares stick out where two edges meet, and neither edge is crisp."""
    (a, b, crisp), (_, c, crisp_after) = before, after
    return not (crisp or crisp_after) and (b[0] - a[0]) * (c[1] - b[1]) > (b[1] - a[1]) * (c[0] - b[0])


def towards(start: Point, end: Point, far: float) -> Point:
    share = far / (dist(start, end) or 1)
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def rounded(corners: Sequence[Point], most: float) -> str:
    """Return the closed path of a polygon, rounded up to `most` from each corner. A corner given twice stays sharp."""
    parts = []
    for index, corner in enumerate(corners):
        neighbours = corners[index - 1], corners[(index + 1) % len(corners)]
        (a, b), (c, d) = (towards(corner, each, min(most, dist(corner, each) / 2)) for each in neighbours)
        parts.append(f"{a:.2f} {b:.2f}Q{corner[0]:.2f} {corner[1]:.2f} {c:.2f} {d:.2f}")
    return f"M{'L'.join(parts)}z"


def _sloped(loop: list[Edge]) -> Iterator[Point]:
    """Yield an outline's corners, with each short step of a stair replaced by its middle."""
    edges = [(loop[index - 1], edge, loop[(index + 1) % len(loop)]) for index, edge in enumerate(loop)]
    steps = [
        turns_right(before, edge) != turns_right(edge, after)
        and not (before[2] or edge[2] or after[2])
        and dist(*edge[:2]) <= _LONGEST_STEP
        for before, edge, after in edges
    ]
    for index, (before, (start, end, crisp), _) in enumerate(edges):
        if steps[index]:
            # Between two long steps, a slope would pass over the middle of the corner's square.
            if steps[index - 1] and min(dist(start, end), dist(*before[:2])) > 1:
                yield start
            yield towards(start, end, dist(start, end) / 2)
            continue
        yield towards(start, end, 0.45) if steps[index - 1] else start
        if crisp or before[2]:
            yield start
        if steps[(index + 1) % len(loop)]:
            yield towards(end, start, 0.45)


def smooth(grid: Grid, squares: int, rounding: float = 0.9, against: int = 0) -> str:
    """Return a smooth path round the squares. The middle of each is inside it, and that of any other is outside.

    It stays square where it meets the rim of the mat, or the squares that it lies `against`.
    """
    if not is_traceable(grid, squares):
        return runs_path(grid.runs(squares))
    rim = {(dx, dy): grid.all & ~grid.moved(grid.all & ~against, -dy, dx) for dx, dy in STARTS}
    return "".join([rounded(list(_sloped(loop)), rounding) for loop in loops(grid, squares, rim)])
