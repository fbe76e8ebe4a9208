"""Universal VTT maps (.dd2vtt, .df2vtt, .uvtt), which have no formal specification."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from math import ceil, dist, isfinite
from typing import Any, NamedTuple

from .. import limits
from ..board import Board, Picture, Portal, Segment
from ..board.board import Point
from ..board.joints import joints_of
from ..board.shaping import clipped, cut_openings, merged, rounded
from ..limits import BadInput
from .images import from_base64

# Outlines of objects stop just short of where they began.
_CLOSES_WITHIN = 0.05


class Map(NamedTuple):
    """Lengths are in the map's own squares."""

    width: float
    height: float
    walls: tuple[Segment, ...] = ()
    portals: tuple[Portal, ...] = ()
    image: bytes = b""
    # Where the grid's first lines fall in the picture, if not on its edges.
    offset: Point = (0, 0)

    def board(self, scale: int = 1, image: str = "") -> Board:
        """`image` is the key under which the picture is stored."""
        # The mat starts on a grid line, at or before the picture's edge.
        x, y = (round(-edge * scale % 1, 4) % 1 for edge in self.offset)
        width, height = self.width * scale, self.height * scale
        columns, rows = max(1, ceil(x + width - 0.02)), max(1, ceil(y + height - 0.02))
        limits.check_mat(columns, rows)

        def scaled(line: Segment) -> Segment:
            return rounded(line[0] * scale, line[1] * scale, line[2] * scale, line[3] * scale)

        # A hairline gap must not grow into a real one.
        walls = self.walls + (joints_of(self.walls, self.portals) if scale > 1 else ())
        return Board(
            columns,
            rows,
            walls=tuple(map(scaled, walls)),
            portals=tuple(portal.but(line=scaled(portal.line)) for portal in self.portals),
            picture=Picture(image, x, y, max(0.01, width), max(0.01, height), scale) if image else None,
        )


def is_map(document: Any) -> bool:
    return isinstance(document, dict) and not {"resolution", "line_of_sight", "portals"}.isdisjoint(document)


def from_document(document: dict[str, Any]) -> Map:
    resolution = document.get("resolution")
    if not isinstance(resolution, dict):
        raise BadInput("The map has no “resolution”, so its size is unknown.")
    width, height = _point(resolution.get("map_size"), "resolution.map_size")
    limits.check_mat(width, height)
    origin = _point(resolution.get("map_origin") or {"x": 0, "y": 0}, "resolution.map_origin")

    def polyline(points: Any, where: str) -> list[Point]:
        return [(x - origin[0], y - origin[1]) for x, y in (_point(p, where) for p in _list(points, where))]

    def lines() -> Iterator[Segment]:
        for field in ("line_of_sight", "objects_line_of_sight"):
            for raw in _list(document.get(field), field):
                points = polyline(raw, field)
                if field != "line_of_sight" and len(points) > 2 and dist(points[0], points[-1]) < _CLOSES_WITHIN:
                    points.append(points[0])
                yield from ((*a, *b) for a, b in itertools.pairwise(points))

    portals: list[Portal] = []
    walls = []
    for raw in _list(document.get("portals"), "portals"):
        bounds = polyline(raw.get("bounds") if isinstance(raw, dict) else None, "portals.bounds")
        if len(bounds) < 2:
            raise BadInput("One of the map's “portals” lacks the two points of its “bounds”.")
        if line := clipped((*bounds[0], *bounds[-1]), width, height):
            portals.append(Portal(line, "door" if raw.get("closed", True) else "window"))
        _check_count(len(portals))
    portals = merged(portals)
    for wall in filter(None, (clipped(line, width, height) for line in lines())):
        walls.append(wall)
        _check_count(len(walls) + len(portals))
    cut = cut_openings(tuple(walls), portals)
    _check_count(len(cut) + len(portals))
    image = from_base64(document["image"]) if document.get("image") else b""
    return Map(width, height, cut, tuple(portals), image)


def _check_count(segments: int) -> None:
    if segments > limits.WALLS:
        raise BadInput(f"The map is past the limit of {limits.WALLS:,} wall segments.")


def _list(raw: Any, where: str) -> list[Any]:
    if raw is not None and not isinstance(raw, list):
        raise BadInput(f"The map's “{where}” should be a list.")
    return raw or []


def _point(raw: Any, where: str) -> Point:
    try:
        x, y = float(raw["x"]), float(raw["y"])
        if isfinite(x) and isfinite(y) and abs(x) + abs(y) < 1e9:
            return x, y
    except (LookupError, TypeError, ValueError, OverflowError):
        pass
    raise BadInput(f"The map's “{where}” has a point without numbers for x and y.")
