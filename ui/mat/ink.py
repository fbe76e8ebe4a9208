"""The ink theme's ground: floor on paper, outlined in ink, with a band of hatching in the rock round it.

It is drawn from the board that it is given and nothing else, so the players' copy cannot show what they have not seen.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from math import floor

from engine.board import Segment, Square
from engine.board.bits import Grid
from engine.board.shaping import box_round, clipped, ends_of
from ui.kit.html import Html, h
from ui.mat import ground
from ui.mat.geometry import Point

# A slanted wall that spans more squares than this is no curve, and the rock keeps its steps beside it.
_LONGEST_CURVE = 12
_CORNERS = ((0, 0), (1, 0), (1, 1), (0, 1))


def inked(grid: Grid, solid: int, walls: tuple[Segment, ...], revealed: int | None = None) -> Html:
    """Draw the outline first and the floor over it, so that ink shows only where the floor ends."""
    if not solid:
        return h("g.inked", ground.area(grid, grid.all, "paved"))
    shown = grid.all if revealed is None else revealed
    open_ground = shown & ~solid
    cut = {at: shape for at, shape in _cut_squares(grid, solid, open_ground, walls) if grid.has(shown, at)}
    whole = open_ground & ~grid.of_squares(cut)
    path = _rectangles(grid, whole) + "".join([ground.through(shape) + "z" for shape in cut.values()])
    return h("g.inked", (h("path", d=path, cls=look) for look in ("hatching", "inkline", "paved")))


def _rectangles(grid: Grid, squares: int) -> str:
    """Return a path of the squares in few rectangles, as the browser strokes every one again at each repaint."""
    # The top and the bottom of each stack of equal runs, by their left edge and their length.
    stacks = defaultdict[tuple[int, int], list[list[int]]](list)
    for x, y, length in grid.runs(squares):
        spans = stacks[x, length]
        if spans and spans[-1][1] == y:
            spans[-1][1] += 1
        else:
            spans.append([y, y + 1])
    return "".join([f"M{x} {top}h{n}V{bottom}h-{n}z" for (x, n), spans in stacks.items() for top, bottom in spans])


def _cut_squares(
    grid: Grid, solid: int, open_ground: int, walls: tuple[Segment, ...]
) -> Iterator[tuple[Square, list[Point]]]:
    """Yield each square in which a slanted wall parts floor from rock, with the shape of its floor."""
    crossing = defaultdict[Square, list[Segment]](list)
    for x1, y1, x2, y2 in walls:
        if x1 != x2 and y1 != y2 and abs(x2 - x1) + abs(y2 - y1) <= _LONGEST_CURVE:
            left, top, right, bottom = map(floor, box_round(ends_of([(x1, y1, x2, y2)])))
            for x, y in product(range(left, right + 1), range(top, bottom + 1)):
                if clipped((x1 - x, y1 - y, x2 - x, y2 - y), 1, 1):
                    crossing[x, y].append((x1, y1, x2, y2))
    for (x, y), lines in crossing.items():
        is_rock = grid.has(solid, (x, y))
        other, square = open_ground if is_rock else solid, [(x + dx, y + dy) for dx, dy in _CORNERS]
        shape: list[Point] = [*square]
        for line in lines:
            own_side = 1 if _side(line, (x + 0.5, y + 0.5)) > 0 else -1
            beyond = [
                other & grid.box(u - 1, v - 1, 2, 2) for u, v in square if _side(line, (u, v)) * own_side < -0.001
            ]
            # A wall with the same ground on both sides, such as a column's, parts nothing.
            if beyond and (any if is_rock else all)(beyond):
                shape = _kept(shape, line, -own_side if is_rock else own_side)
        if shape and shape != square:
            yield (x, y), shape


def _side(line: Segment, point: Point) -> float:
    """Return a number that is positive on one side of the line, and negative on the other."""
    x1, y1, x2, y2 = line
    return (x2 - x1) * (point[1] - y1) - (y2 - y1) * (point[0] - x1)


def _kept(shape: list[Point], line: Segment, side: int) -> list[Point]:
    """Return the part of a convex shape that is on one side of a line."""
    kept = []
    for a, b in zip(shape, shape[1:] + shape[:1], strict=True):
        here, there = _side(line, a) * side, _side(line, b) * side
        if here >= 0:
            kept.append(a)
        if here * there < 0:
            share = here / (here - there)
            kept.append((a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share))
    return kept
