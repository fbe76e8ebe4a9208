"""Points and boxes, measured in squares."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from engine.board.board import Place
from engine.model.units import Unit

Point = tuple[float, float]
# Left, top, right and bottom.
Box = tuple[float, float, float, float]


def middle(place: Place) -> Point:
    x, y, size = place
    return x + size / 2, y + size / 2


def middle_of(unit: Unit) -> Point | None:
    return unit.at and middle((*unit.at, unit.size))


def places_of(units: Iterable[Unit]) -> list[Place]:
    """Return the footprints of those units that are on the mat."""
    return [(*unit.at, unit.size) for unit in units if unit.at]


def box_around(places: Sequence[Place], margin: float) -> Box:
    left, top = (min(place[axis] for place in places) - margin for axis in (0, 1))
    right, bottom = (max(place[axis] + place[2] for place in places) + margin for axis in (0, 1))
    return left, top, right, bottom


def runs_path(runs: Iterable[tuple[int, int, int]]) -> str:
    """Return the SVG path that covers some runs of squares, as `Grid.runs` gives them."""
    return "".join([f"M{x} {y}h{length}v1h-{length}z" for x, y, length in runs])
