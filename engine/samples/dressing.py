"""Lays scenery on the samples' maps."""

from __future__ import annotations

from itertools import pairwise
from math import atan2, degrees, dist

from ..board.board import Decal, Point, Scenery


def props(kind: Scenery, width: float, *places: Point, height: float = 0, turn: int = 0) -> tuple[Decal, ...]:
    """Return a prop of this kind with its middle at each place. It is square, unless it has a `height`."""
    return tuple(Decal("", at, width, height or width, turn, kind.title(), scenery=kind) for at in places)


def road(width: float, *way: Point) -> tuple[Decal, ...]:
    """Return the stretches of a road that passes through these points."""
    return tuple(
        stretch
        for (a, b), (c, d) in pairwise(way)
        for length, turn in [(round(dist((a, b), (c, d)) + width, 1), round(degrees(atan2(d - b, c - a))) % 360)]
        for stretch in props("road", length, (round((a + c) / 2, 1), round((b + d) / 2, 1)), height=width, turn=turn)
    )
