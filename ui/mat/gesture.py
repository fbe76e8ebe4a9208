"""What one press on the mat does. Points are in squares."""

from __future__ import annotations

from math import floor

from engine.board import Square
from ui.mat.geometry import Point


def square_of(point: Point) -> Square:
    return floor(point[0]), floor(point[1])


class Gesture:
    """The handler of one press on the mat. A press ends in exactly one of `tap`, `drop` and `cancel`."""

    # Whether dragging slides the mat instead, and whether it writes its own tag.
    pans = False
    tags = False
    # Whether Enter is a whole tap, and not the start of a drag.
    is_instant = False

    def __init__(self, start: Point) -> None:
        self.start = start

    def drag(self, point: Point) -> None: ...

    def drop(self, point: Point) -> None: ...

    def tap(self, with_shift: bool = False) -> None:
        self.drop(self.start)

    def cancel(self) -> None: ...
