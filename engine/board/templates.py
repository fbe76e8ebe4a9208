"""Areas laid on the mat, and the squares that they catch (T19, R14)."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache, partial
from itertools import islice
from math import dist, hypot, isqrt
from typing import Annotated, Literal

from .. import limits
from ..records import Field, Record, cached
from .bits import Grid, without
from .board import Board, Square, squares_apart
from .footing import Gait
from .lines import in_line
from .reach import reach_from

_ANSWERS_KEPT = 2_000
# For more squares than this, all that a template catches is quicker to find than a line to each.
_MOST_LINES = 10

Outline = Literal["circle", "cone", "line", "square", "half-circle", "cube"]
# The outlines that run from their user towards a square. The others lie on a square or round a unit.
POINTED = ("cone", "line", "half-circle")


class Template(Record):
    """An area: a circle or square that reaches `size` squares from its origin, or a cone or line of that length.

    A half circle's `size` is its radius, and a cube's is its side. A `POINTED` outline points `towards` a square, and a
    line is `width` squares wide. An area round a large unit is measured from its whole footprint, which is `across`
    squares wide. One that `flows` also spreads round corners.

    The origin is `altitude` squares above its ground, and the square that it points towards is `rise` higher (H2).
    """

    outline: Outline
    origin: Square
    size: Annotated[int, Field(low=0, high=2 * limits.MAT)]
    towards: Square = (0, 0)
    across: Annotated[int, Field(low=1, high=limits.FOOTPRINT)] = 1
    width: Annotated[int, Field(low=1, high=limits.MAT)] = 1
    altitude: Annotated[int, Field(low=-limits.MAT, high=limits.MAT)] = 0
    rise: Annotated[int, Field(low=-2 * limits.MAT, high=2 * limits.MAT)] = 0
    flows: bool = False

    def span(self, row: int) -> range:
        """Return the columns that the template covers in one row, ignoring walls and the mat's edges."""
        x, dy, size = self.origin[0], row - self.origin[1], self.size
        if self.outline == "cube":
            before = (size - self.across) // 2
            return range(x - before, x - before + size) if 0 <= dy + before < size else range(0)
        if dy > 0:
            dy = max(0, dy - self.across + 1)
        if abs(dy) > size:
            return range(0)
        # Within the radius and half a square: in whole numbers, dx² + dy² ≤ size² + size.
        has_corners = self.outline == "square" or (self.outline == "line" and self.width > 1)
        last = size if has_corners else isqrt(size * size + size - dy * dy)
        first = -last
        for factor, rest in self._sides(dy):
            if factor > 0:
                first = max(first, -(rest // factor))
            elif factor < 0:
                last = min(last, rest // -factor)
            elif rest < 0:
                return range(0)
        return range(x + first, x + last + self.across)

    def _sides(self, dy: int) -> tuple[tuple[int, int], ...]:
        """Return a pointed area's half-planes as (factor, rest). It covers dx if each has factor × dx + rest ≥ 0."""
        if self.outline not in POINTED:
            return ()
        tx, ty = self.towards[0] - self.origin[0], self.towards[1] - self.origin[1]
        ahead, squared = (tx, dy * ty - 1), tx * tx + ty * ty
        if not squared:
            return (ahead,)
        if self.outline == "half-circle":
            return ((tx, dy * ty),)
        if self.outline == "cone":
            # A cone is as wide as it is long.
            return ahead, (tx - 2 * ty, dy * ty + 2 * dy * tx), (tx + 2 * ty, dy * ty - 2 * dy * tx)
        # A line of even width leaves out the squares on one edge, or it would be a square too wide.
        wide = self.width**2 * squared
        sides = ahead, (-2 * ty, isqrt(wide - 1 + self.width % 2) + 2 * dy * tx), (2 * ty, isqrt(wide) - 2 * dy * tx)
        far_end = (-2 * tx, isqrt((2 * self.size + 1) ** 2 * squared) - 2 * dy * ty)
        return (*sides, far_end) if self.width > 1 else sides


def catches(board: Board, template: Template, at: Square, size: int, altitude: int = 0) -> bool:
    """Return whether the template catches any square of a footprint that is `altitude` above its ground."""
    if not reaches_height(board, template, at, size, altitude):
        return False
    (x, y), origin = at, template.origin
    spans = ((row, template.span(row)) for row in range(y, y + size))
    under = ((column, row) for row, span in spans for column in range(max(x, span.start), min(x + size, span.stop)))
    first = list(islice(under, _MOST_LINES))
    if not board.holds(origin):
        return False
    if any(in_line(board, origin, square) for square in first if square != origin or template.outline not in POINTED):
        return True
    unsure = len(first) == _MOST_LINES or template.across > 1 or (template.flows and bool(first))
    return unsure and bool(caught_squares(board, template) & board.grid.box(x, y, size, size))


def reaches_height(board: Board, template: Template, at: Square, size: int, altitude: int) -> bool:
    """Return whether a template that lies over a footprint also reaches up or down to it (H2)."""
    if not (board.levels or altitude or template.altitude or template.rise):
        return True
    (x, y), across, reach = template.origin, template.across, template.size
    up = board.level_at(at, size) + altitude - board.level_at(template.origin, across) - template.altitude
    if template.outline == "cube":
        below = (reach - across) // 2
        return -below - size < up < reach - below
    dx, dy, dz = (squares_apart(offset, across, size) for offset in (at[0] - x, at[1] - y, up))
    if template.outline == "square":
        return dz <= reach
    if dz and dx * dx + dy * dy + dz * dz > reach * reach + reach:
        return False
    if template.outline in ("circle", "half-circle"):
        return True
    # A cone or a line tilts towards its aim, and is as tall as it is wide.
    away = hypot(dx, dy)
    middle = template.rise * away / (dist(template.origin, template.towards) or 1)
    half = max(1, hypot(away, middle) if template.outline == "cone" else template.width) / 2
    return up - half <= middle <= up + size - 1 + half


def caught_squares(board: Board, template: Template) -> int:
    """Return the squares under the template that are in line with its origin, or that it flows to."""
    return _on_board(board, _caught)(template)


@cached
def _on_board(board: Board, work: Callable[..., int]) -> Callable[..., int]:
    """Return `work` for this board, with its latest answers cached. Bots ask the same fight after fight."""
    return lru_cache(_ANSWERS_KEPT)(partial(work, board))


def _caught(board: Board, template: Template) -> int:
    from .sight import seen_within

    if not board.holds(template.origin):
        return 0
    (x, y), size, last = template.origin, template.size, template.across - 1
    # All the cones from one square are cut from the same sight.
    seen, seen_from = 0, _on_board(board, seen_within)
    for corner in {board.clamped((x + dx, y + dy)) for dx in (0, last) for dy in (0, last)}:
        seen |= seen_from(corner, size + last)
    under = squares_under(board.grid, template)
    if template.flows and without(under, seen):
        outside = without(board.grid.box(0, 0, board.columns, board.rows), under)
        seen |= reach_from(board, template.origin, 1, "equal", outside, Gait(2 * limits.MAT, swims=True)).connected
    return under & seen


def squares_under(grid: Grid, template: Template) -> int:
    """Return the squares that the template covers, ignoring walls."""
    y, size = template.origin[1], template.size
    top, rows = max(0, y - size), []
    for span in map(template.span, range(top, min(grid.rows, y + template.across + size))):
        first, stop = max(0, span.start), min(grid.columns, span.stop)
        rows.append((1 << stop) - (1 << first) if first < stop else 0)
    squares = grid.of_rows(top, rows)
    return without(squares, grid.box(*template.origin, 1, 1)) if template.outline == "half-circle" else squares
