"""What the GM has in hand. It is always exactly one of these, so "aiming while placing" cannot be written."""

from __future__ import annotations

from engine.board import Square, Template
from engine.kernel.offers import Offer
from engine.records import Record


class Idle(Record):
    pass


class Holding(Record):
    """A miniature. With `adds_waypoint`, the next square that is chosen is passed through."""

    unit: str
    cursor: Square | None = None
    waypoints: tuple[Square, ...] = ()
    adds_waypoint: bool = False


class Aiming(Record):
    """An offer that waits for its target or its square."""

    unit: str
    offer: Offer
    cursor: Square | None = None

    @property
    def at_square(self) -> bool:
        return self.offer.aim == "square"


class Placing(Record):
    """Groups of units that wait for a square, first to last. On a `new_map`, where they stood means nothing."""

    groups: tuple[tuple[str, ...], ...]
    new_map: bool = False


class Drawing(Record):
    """One of the map's tools. `template` is the area that was last measured."""

    cursor: Square | None = None
    template: Template | None = None


Mode = Idle | Holding | Aiming | Placing | Drawing
