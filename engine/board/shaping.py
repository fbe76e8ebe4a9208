"""Geometry for editing a map: cutting openings, erasing, clipping and resizing."""

from __future__ import annotations

from collections.abc import Sequence
from math import dist, hypot

from .. import limits
from .board import Board, Mark, Point, Portal, Segment
from .nearby import Nearby
from .walls import fine, touches

# A wall this close to a door, in squares, and along it, is taken to run across it.
_ALONG = 0.1
_BLOCK = 8


def rounded(x1: float, y1: float, x2: float, y2: float) -> Segment:
    return round(x1, 4), round(y1, 4), round(x2, 4), round(y2, 4)


def part_of(line: Segment, start: float, end: float) -> Segment:
    x1, y1, x2, y2 = line
    dx, dy = x2 - x1, y2 - y1
    return rounded(x1 + dx * start, y1 + dy * start, x1 + dx * end, y1 + dy * end)


def gap_to(point: Point, line: Segment) -> float:
    x1, y1, x2, y2 = line
    dx, dy = x2 - x1, y2 - y1
    along = ((point[0] - x1) * dx + (point[1] - y1) * dy) / (dx * dx + dy * dy or 1)
    along = max(0.0, min(1.0, along))
    return dist(point, (x1 + dx * along, y1 + dy * along))


def clipped(line: Segment, columns: float, rows: float) -> Segment | None:
    """The part that lies on the mat, though both ends be outside."""
    x1, y1, x2, y2 = line
    start, end = 0.0, 1.0
    for origin, change, size in ((x1, x2 - x1, columns), (y1, y2 - y1, rows)):
        if change:
            enters, leaves = sorted((-origin / change, (size - origin) / change))
            start, end = max(start, enters), min(end, leaves)
        elif not 0 <= origin <= size:
            return None
    part = part_of(line, start, end)
    return part if start < end and part[:2] != part[2:] else None


def cut_openings(walls: tuple[Segment, ...], portals: Sequence[Portal]) -> tuple[Segment, ...]:
    if not portals:
        return walls
    nearby = Nearby((portal.line for portal in portals), _BLOCK, _ALONG)
    kept: list[Segment] = []
    for wall in walls:
        pieces = [wall]
        for opening in nearby.to(wall):
            pieces = [part for piece in pieces for part in _cut(piece, opening)]
        kept += pieces
    return tuple(kept)


def _cut(wall: Segment, opening: Segment) -> list[Segment]:
    x1, y1, x2, y2 = wall
    dx, dy, length = x2 - x1, y2 - y1, hypot(x2 - x1, y2 - y1)
    ends = (opening[:2], opening[2:])
    if not length or any(abs((x - x1) * dy - (y - y1) * dx) > _ALONG * length for x, y in ends):
        return [wall]
    (start, first), (end, last) = sorted((((x - x1) * dx + (y - y1) * dy) / length**2, (x, y)) for x, y in ends)
    if (min(end, 1) - max(start, 0)) * length <= _ALONG:
        return [wall]
    # What is left is joined to the opening's own ends, so that no line slips between them.
    return [(x1, y1, *first)] * (start > 0) + [(*last, x2, y2)] * (end < 1)


def mark_lines(mark: Mark) -> list[Segment]:
    points = mark.points
    if mark.text:
        (x, y), half = points[0], len(mark.text) * 0.15
        return [(x - half, y, x + half, y)]
    return [(*a, *b) for a, b in zip(points, points[1:] or points, strict=False)]


def _gap_between(a: Segment, b: Segment) -> float:
    if touches(*fine((a, b))):
        return 0.0
    return min(gap_to(a[:2], b), gap_to(a[2:], b), gap_to(b[:2], a), gap_to(b[2:], a))


def erased(board: Board, stroke: Mark, radius: float) -> Board:
    nearby = Nearby(mark_lines(stroke), _BLOCK, radius)

    def met(line: Segment) -> bool:
        return any(_gap_between(line, rub) <= radius for rub in nearby.to(line))

    return board.but(
        marks=tuple(mark for mark in board.marks if not any(map(met, mark_lines(mark)))),
        walls=tuple(wall for wall in board.walls if not met(wall)),
        portals=tuple(portal for portal in board.portals if not met(portal.line)),
    )


def resized(board: Board, columns: int, rows: int, dx: int, dy: int) -> Board:
    """Walls and marks that end up outside are kept, and come back if the mat grows again."""
    far = 10 * limits.MAT

    def point(x: float, y: float) -> Point:
        return max(-far, min(far, round(x + dx, 4))), max(-far, min(far, round(y + dy, 4)))

    def segment(line: Segment) -> Segment:
        return (*point(*line[:2]), *point(*line[2:]))

    grid, picture = Board(columns, rows).grid, board.picture
    if picture:
        x, y = point(picture.x, picture.y)
        picture = picture.but(x=x, y=y)
    return Board(
        columns,
        rows,
        grid.carried(board.solid, board.grid, dx, dy),
        grid.carried(board.difficult, board.grid, dx, dy),
        tuple(map(segment, board.walls)),
        tuple(portal.but(line=segment(portal.line)) for portal in board.portals),
        tuple(mark.but(points=tuple(point(*p) for p in mark.points)) for mark in board.marks),
        picture,
    )
