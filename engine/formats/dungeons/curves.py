"""Round rooms and columns, as straight walls and solid squares."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import pairwise
from math import atan2, ceil, cos, floor, hypot, sin, tau

from ...board import Segment
from ...board.bits import Grid
from ...board.board import Point
from ...board.shaping import clipped, rounded
from .dungeon import Box, Cell

# In cells.
_COLUMN_RADIUS = 0.16


def column(at: Point, scale: int) -> list[Segment]:
    radius = _COLUMN_RADIUS * scale
    rim = [(at[0] + radius * cos(tau * (i + 0.5) / 8), at[1] + radius * sin(tau * (i + 0.5) / 8)) for i in range(9)]
    return [rounded(*a, *b) for a, b in pairwise(rim)]


def rim_cells(box: Box) -> list[Cell]:
    """Return the cells just outside a box, without the corners."""
    x, y, width, height = box
    sides = [(x + i, row) for i in range(width) for row in (y - 1, y + height)]
    return sides + [(across, y + i) for i in range(height) for across in (x - 1, x + width)]


class RoundRoom:
    """A round room in a box of cells. It is flat for a cell or two in the middle of each side, as a door needs."""

    def __init__(self, box: Box) -> None:
        self.box = x, y, width, height = box
        self._middle = x + width / 2, y + height / 2
        # Half the length of the flat parts, across and down.
        self._flat = flat_x, flat_y = 1 - width % 2 / 2, 1 - height % 2 / 2
        ends = ((1, 2 * flat_y / height), (2 * flat_x / width, 1))
        (start, first), (end, last) = ((atan2(v, u), hypot(u, v)) for u, v in ends)
        count = min(12, max(width, height) + 1)
        turns = ((start + (end - start) * i / count, first + (last - first) * i / count) for i in range(count + 1))
        # A quarter of the outline, measured from the middle.
        self._arc = [(width / 2 * far * cos(turn), height / 2 * far * sin(turn)) for turn, far in turns]

    def is_flat_at(self, cell: Cell) -> bool:
        return any(abs(cell[axis] + 0.5 - self._middle[axis]) < self._flat[axis] for axis in (0, 1))

    def passage_from(self, cell: Cell) -> Box:
        """Return the cells that lead from one on the rim to the middle of the room."""
        x, y, width, height = self.box
        if x <= cell[0] < x + width:
            return cell[0], y if cell[1] < y else y + height - height // 2, 1, height // 2
        return x if cell[0] < x else x + width - width // 2, cell[1], width // 2, 1

    def rock(self, grid: Grid, scale: int, passages: Iterable[Box]) -> int:
        """Return the squares of the box whose middles are outside the room and its passages."""
        (left, top, width, height), (x, y) = (side * scale for side in self.box), self._middle
        rows = []
        for row in range(top, top + height):
            half = self._half_width(abs((row + 0.5) / scale - y))
            first, last = ceil((x - half) * scale - 0.5), floor((x + half) * scale - 0.5)
            rows.append((1 << width) - 1 << left ^ (1 << last + 1 - first) - 1 << first)
        rock = grid.of_rows(top, rows)
        for passage in passages:
            rock &= ~grid.box(*(side * scale for side in passage))
        return rock

    def _half_width(self, down: float) -> float:
        for (x1, y1), (x2, y2) in pairwise(self._arc):
            if y1 <= down <= y2:
                return x1 + (x2 - x1) * (down - y1) / (y2 - y1)
        return self.box[2] / 2

    def walls(self, scale: int, passages: Iterable[Box]) -> list[Segment]:
        x, y = self._middle
        quarters = ([(x + u * dx, y + v * dy) for u, v in self._arc] for dx in (1, -1) for dy in (1, -1))
        walls = [rounded(*a, *b) for quarter in quarters for a, b in pairwise(quarter)]
        for passage in passages:
            walls = [part for wall in walls for part in _outside(wall, passage)]
        return [rounded(*(length * scale for length in wall)) for wall in walls]


def _outside(wall: Segment, box: Box) -> list[Segment]:
    x, y, width, height = box
    inside = clipped((wall[0] - x, wall[1] - y, wall[2] - x, wall[3] - y), width, height)
    if inside is None:
        return [wall]
    parts = rounded(*wall[:2], inside[0] + x, inside[1] + y), rounded(inside[2] + x, inside[3] + y, *wall[2:])
    return [part for part in parts if part[:2] != part[2:]]
