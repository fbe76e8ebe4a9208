"""Turns a freehand stroke into a few straight walls, while it is being drawn."""

from __future__ import annotations

from .board import Point
from .shaping import gap_to

# A long straight run keeps only this many of its points, so each new point costs little.
_LONGEST_TAIL = 64


class Stroke:
    """A polyline that keeps within `slack` of the points that it is given. A corner, once made, never moves."""

    def __init__(self, start: Point, slack: float) -> None:
        self._corners, self._slack = [start], slack
        # The points since the last corner.
        self._tail: list[Point] = []

    def add(self, point: Point) -> None:
        tail = self._tail
        line = (*self._corners[-1], *point)
        if any(gap_to(each, line) > self._slack for each in tail):
            # The previous point was the last that one straight wall could reach.
            self._corners.append(tail[-1])
            tail.clear()
        elif len(tail) == _LONGEST_TAIL:
            del tail[::2]
        tail.append(point)

    @property
    def points(self) -> list[Point]:
        return self._corners + self._tail[-1:]
