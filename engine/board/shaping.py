"""Geometry for editing a map: cutting openings, erasing, clipping and resizing."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from math import dist, floor, hypot

from .. import limits
from ..records import cached
from .board import Board, Decal, Mark, Picture, Point, Portal, Segment
from .nearby import Nearby
from .segments import fine, touches

# A wall this close to a door, in squares, and along it, is taken to run across it.
_ALONG = 0.1
_BLOCK = 8
# Two portals whose ends are this close are one.
_SAME_PLACE = 0.2
# Ends this close are joined, as they are for the rules.
_JOINED = 0.1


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
    """Return the part of the line that lies on the mat, or None. Both of its ends may be outside."""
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


def box_round(points: Iterable[Point], margin: float = 0) -> Segment:
    """Return the points' bounding box as left, top, right and bottom."""
    xs, ys = zip(*points, strict=True)
    return min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin


def ends_of(lines: Iterable[Segment]) -> list[Point]:
    return [end for line in lines for end in (line[:2], line[2:])]


def overlaps(line: Segment, box: Segment) -> bool:
    """Return whether a line's bounding box meets another box: a quick test to put before a slow one."""
    (x1, y1, x2, y2), (left, top, right, bottom) = line, box
    beside = (x1 < left and x2 < left) or (x1 > right and x2 > right)
    return not (beside or (y1 < top and y2 < top) or (y1 > bottom and y2 > bottom))


def coincide(a: Segment, b: Segment) -> bool:
    slack = min(_SAME_PLACE, dist(a[:2], a[2:]) / 4)
    return any(dist(a[:2], one) <= slack >= dist(a[2:], other) for one, other in ((b[:2], b[2:]), (b[2:], b[:2])))


def merged(portals: Iterable[Portal]) -> list[Portal]:
    """Return the portals with only one of any that coincide, preferring a door."""
    kept: list[Portal] = []
    by_middle: dict[tuple[int, int], list[int]] = {}
    for portal in portals:
        x1, y1, x2, y2 = portal.line
        x, y = round(x1 + x2), round(y1 + y2)
        near = (index for dx in (0, -1, 1) for dy in (0, -1, 1) for index in by_middle.get((x + dx, y + dy), ())[:8])
        twin = next((index for index in near if coincide(kept[index].line, portal.line)), None)
        if twin is None:
            by_middle.setdefault((x, y), []).append(len(kept))
            kept.append(portal)
        elif kept[twin].kind != "door":
            kept[twin] = portal
    return kept


def cut_openings(walls: tuple[Segment, ...], portals: Sequence[Portal]) -> tuple[Segment, ...]:
    if not portals:
        return walls
    nearby = Nearby((portal.line for portal in portals), _BLOCK, _ALONG)
    box = box_round(ends_of(portal.line for portal in portals), _ALONG)
    kept: list[Segment] = []
    for wall in walls:
        pieces = [wall]
        for opening in nearby.to(wall) if overlaps(wall, box) else ():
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
    before = [(x1, y1, *first)] if start > 0 else []
    after = [(*last, x2, y2)] if end < 1 else []
    return before + after


@cached
def _box_of(mark: Mark) -> Segment:
    return box_round(_points(mark))


def _points(mark: Mark) -> Sequence[Point]:
    if mark.text:
        (x, y), half = mark.points[0], len(mark.text) * 0.15
        return (x - half, y), (x + half, y)
    return mark.points


def _lines(points: Sequence[Point]) -> list[Segment]:
    return [(*a, *b) for a, b in zip(points, points[1:] or points, strict=False)]


def _gap_between(a: Segment, b: Segment) -> float:
    if touches(*fine((a, b))):
        return 0.0
    return min(gap_to(a[:2], b), gap_to(a[2:], b), gap_to(b[:2], a), gap_to(b[2:], a))


def erased(board: Board, stroke: Mark, radius: float) -> Board:
    nearby, box = Nearby(_lines(stroke.points), _BLOCK, radius), box_round(stroke.points, radius)

    def rubs_near(line: Segment) -> list[Segment]:
        """Return the parts of the stroke that come near the bounding circle of a line or a box."""
        middle, far = ((line[0] + line[2]) / 2, (line[1] + line[3]) / 2), dist(line[:2], line[2:]) / 2 + radius + 0.001
        return [rub for rub in nearby.to(line) if gap_to(middle, rub) <= far]

    def met(line: Segment) -> bool:
        return overlaps(line, box) and any(_gap_between(line, rub) <= radius for rub in rubs_near(line))

    def rubbed(mark: Mark) -> bool:
        around = _box_of(mark)
        return overlaps(around, box) and bool(rubs_near(around)) and any(map(met, _lines(_points(mark))))

    # Erasing a secret door spares the wall that it lies on.
    secret = [portal.line for portal in board.portals if portal.secret and met(portal.line)]
    walls = tuple([w for w in board.walls if not met(w) or any(_cut(w, door) != [w] for door in secret)])
    return board.but(
        marks=tuple([mark for mark in board.marks if not rubbed(mark)]),
        # Caches are keyed on the identity of `walls`, so an unchanged tuple is reused.
        walls=walls if len(walls) < len(board.walls) else board.walls,
        portals=tuple([portal for portal in board.portals if not met(portal.line)]),
    )


def with_corner_moved(board: Board, corner: Point, to: Point) -> Board:
    """Return the board with every wall, door and window that ends at `corner` ending at `to` instead.

    One whose other end is there already is dropped.
    """

    def moved(line: Segment) -> Segment | None:
        close, far = sorted((line[:2], line[2:]), key=lambda end: dist(end, corner))
        if dist(close, corner) >= _JOINED:
            return line
        return None if far == to else (*to, *far) if close == line[:2] else (*far, *to)

    box = box_round([corner], _JOINED)
    walls = (moved(wall) if overlaps(wall, box) else wall for wall in board.walls)
    portals = ((each, moved(each.line) if each.rounds is None else each.line) for each in board.portals)
    return board.but(
        walls=tuple(filter(None, walls)), portals=tuple([each.but(line=line) for each, line in portals if line])
    )


def nearest_corner(board: Board, point: Point, reach: float) -> Point | None:
    """Return the nearest end of a wall, a door or a window, if one is within reach of the point."""
    box, lines = box_round([point], reach), (*board.walls, *(p.line for p in board.portals if p.rounds is None))
    ends = ends_of(line for line in lines if overlaps(line, box))
    return min((end for end in ends if dist(end, point) <= reach), key=lambda end: dist(end, point), default=None)


def resized(board: Board, columns: int, rows: int, dx: int, dy: int) -> Board:
    """Return the board resized and shifted. Walls and marks left outside are kept, in case the mat grows again."""
    grid, picture = Board(columns, rows).grid, board.picture
    if dx or dy:
        board = _redrawn(board, lambda x, y: (x + dx, y + dy))
        picture = picture and picture.but(x=_bounded(picture.x + dx), y=_bounded(picture.y + dy))
    carried = board.with_ground(lambda squares: grid.carried(squares, board.grid, dx, dy))
    return carried.but(columns=columns, rows=rows, picture=picture)


def stretched(board: Board, new: Picture) -> Board:
    """Return the board with its picture moved or scaled, and all that is drawn on it following the picture."""
    return _redrawn(board, stretching(board.picture or new, new)).but(picture=new)


def stretching(old: Picture, new: Picture) -> Callable[[float, float], Point]:
    """Return a function that maps a point on the old picture to the same point on the new one."""
    across, down = new.width / old.width, new.height / old.height
    return lambda x, y: (new.x + (x - old.x) * across, new.y + (y - old.y) * down)


def _bounded(length: float) -> float:
    far = 10 * limits.MAT
    return max(-far, min(far, round(length, 4)))


def _redrawn(board: Board, move: Callable[[float, float], Point]) -> Board:
    def point(old: Point) -> Point:
        x, y = move(*old)
        return _bounded(x), _bounded(y)

    def segment(line: Segment) -> Segment:
        return (*point(line[:2]), *point(line[2:]))

    def decal(old: Decal) -> Decal:
        (x, y), (right, _) = move(*old.at), move(old.at[0] + 1, old.at[1])
        width, height = (max(0.01, min(limits.MAT, round(side * (right - x), 4))) for side in (old.width, old.height))
        return old.but(at=(_bounded(x), _bounded(y)), width=width, height=height)

    way_in = board.way_in and point((board.way_in[0] + 0.5, board.way_in[1] + 0.5))
    return board.but(
        decals=tuple(map(decal, board.decals)),
        way_in=way_in and (floor(way_in[0]), floor(way_in[1])),
        walls=tuple(map(segment, board.walls)),
        portals=tuple(portal.but(line=segment(portal.line)) for portal in board.portals),
        marks=tuple(mark.but(points=tuple(map(point, mark.points))) for mark in board.marks),
    )
