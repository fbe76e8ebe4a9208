"""Round and many-sided rooms, and columns, as straight walls and solid squares."""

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
# Allows for rounding, in cells.
_SLACK = 1e-6


def column(at: Point, scale: int) -> list[Segment]:
    radius = _COLUMN_RADIUS * scale
    rim = [(at[0] + radius * cos(tau * (i + 0.5) / 8), at[1] + radius * sin(tau * (i + 0.5) / 8)) for i in range(9)]
    return [rounded(*a, *b) for a, b in pairwise(rim)]


def rim_cells(box: Box) -> list[Cell]:
    """Return the cells just outside a box, without the corners."""
    x, y, width, height = box
    sides = [(x + i, row) for i in range(width) for row in (y - 1, y + height)]
    return sides + [(across, y + i) for i in range(height) for across in (x - 1, x + width)]


class ShapedRoom:
    """A convex room in a box of cells, alike to the left and the right. Passages lead into it from the box's rim."""

    def __init__(self, box: Box, outline: list[Point]) -> None:
        """`outline` has the corners in order, measured from the middle of the box."""
        self.box = x, y, width, height = box
        self._middle = x + width / 2, y + height / 2
        self._edges = list(pairwise([*outline, outline[0]]))

    def _half_width(self, down: float) -> float:
        """Return how far the room reaches to each side, at this distance below its middle."""
        crossing = ((a, b) for a, b in self._edges if min(a[1], b[1]) - _SLACK <= down <= max(a[1], b[1]) + _SLACK)
        return max(
            (
                abs(x1 if abs(y2 - y1) < _SLACK else x1 + (x2 - x1) * (down - y1) / (y2 - y1))
                for (x1, y1), (x2, y2) in crossing
            ),
            default=0,
        )

    def _holds(self, cell: Cell) -> bool:
        x, y = cell[0] - self._middle[0], cell[1] - self._middle[1]
        return max(abs(x), abs(x + 1)) <= min(self._half_width(y), self._half_width(y + 1)) + _SLACK

    def _inside(self, rim: Cell) -> Cell:
        x, y, width, height = self.box
        return min(max(rim[0], x), x + width - 1), min(max(rim[1], y), y + height - 1)

    def is_flat_at(self, rim: Cell) -> bool:
        """Return whether the room comes right up to this cell of the rim, so that it needs no passage."""
        return self._holds(self._inside(rim))

    def passage_from(self, rim: Cell) -> list[Box]:
        """Return the cells that lead from one on the rim into the room: straight on, and then towards its middle."""
        cell, (x, y) = list(self._inside(rim)), self._middle
        way, goal = [(cell[0], cell[1])], (floor(x), floor(y))
        for axis in (1, 0) if cell[0] == rim[0] else (0, 1):
            while cell[axis] != goal[axis] and not self._holds(way[-1]):
                cell[axis] += 1 if goal[axis] > cell[axis] else -1
                way.append((cell[0], cell[1]))
        return [(*each, 1, 1) for each in way if not self._holds(each)]

    def rock(self, grid: Grid, scale: int, passages: Iterable[Box]) -> int:
        """Return the squares of the box whose middles are outside the room and its passages."""
        (left, top, width, height), (x, y) = (side * scale for side in self.box), self._middle
        rows = []
        for row in range(top, top + height):
            half = self._half_width((row + 0.5) / scale - y) - _SLACK
            first, last = ceil((x - half) * scale - 0.5), floor((x + half) * scale - 0.5)
            rows.append((1 << width) - 1 << left ^ (1 << max(0, last + 1 - first)) - 1 << first)
        rock = grid.of_rows(top, rows)
        for passage in passages:
            rock &= ~grid.box(*(side * scale for side in passage))
        return rock

    def walls(self, scale: int, passages: Iterable[Box]) -> list[Segment]:
        """Return the outline, but for the passages and what lies along the box, where the rock is wall enough."""
        (x, y), (_, _, width, height) = self._middle, self.box
        walls = [
            rounded(x + x1, y + y1, x + x2, y + y2)
            for (x1, y1), (x2, y2) in self._edges
            if abs(x1 + x2) < width - _SLACK and abs(y1 + y2) < height - _SLACK
        ]
        for passage in passages:
            walls = [part for wall in walls for part in _outside(wall, passage)]
        return [rounded(*(length * scale for length in wall)) for wall in walls]


def round_room(box: Box) -> ShapedRoom:
    """Return a round room. It is flat for a cell or two in the middle of each side, as a door needs."""
    _, _, width, height = box
    # Half the length of the flat parts, across and down.
    flat_x, flat_y = 1 - width % 2 / 2, 1 - height % 2 / 2
    ends = ((1, 2 * flat_y / height), (2 * flat_x / width, 1))
    (start, first), (end, last) = ((atan2(v, u), hypot(u, v)) for u, v in ends)
    count = min(12, max(width, height) + 1)
    turns = ((start + (end - start) * i / count, first + (last - first) * i / count) for i in range(count + 1))
    quarter = [(width / 2 * far * cos(turn), height / 2 * far * sin(turn)) for turn, far in turns]
    half = [*quarter, *((-x, y) for x, y in reversed(quarter))]
    return ShapedRoom(box, [*half, *((-x, -y) for x, y in half)])


def polygon_room(box: Box, sides: int) -> ShapedRoom:
    """Return a regular polygon that stands on one of its sides, stretched to fill the box."""
    _, _, width, height = box
    corners = [(sin(tau * (i + 0.5) / sides), cos(tau * (i + 0.5) / sides)) for i in range(sides)]
    right, top, bottom = max(x for x, _ in corners), min(y for _, y in corners), corners[0][1]
    return ShapedRoom(box, [(x / right * width / 2, ((y - top) / (bottom - top) - 0.5) * height) for x, y in corners])


def _outside(wall: Segment, box: Box) -> list[Segment]:
    x, y, width, height = box
    inside = clipped((wall[0] - x, wall[1] - y, wall[2] - x, wall[3] - y), width, height)
    if inside is None:
        return [wall]
    parts = rounded(*wall[:2], inside[0] + x, inside[1] + y), rounded(inside[2] + x, inside[3] + y, *wall[2:])
    return [part for part in parts if part[:2] != part[2:]]
