"""Cover and flanking, as geometry (C4, C5)."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial
from itertools import product

from ..records import cached
from .board import Board, Point, Segment, Square
from .nearby import Nearby

NONE, HALF, THREE_QUARTERS = range(3)
# A top-left square and a size.
Footprint = tuple[int, int, int]
_HAIR = 1e-6
_COVERS_KEPT = 4_096


def cover(board: Board, actor: Footprint, target: Footprint, others: Iterable[Footprint]) -> int:
    """Return the target's cover, from the actor's best corner to the target's best square."""
    return _cover_finder(board)(actor, target, tuple(others))


@cached
def _cover_finder(board: Board) -> Callable[[Footprint, Footprint, tuple[Footprint, ...]], int]:
    """Return `_cover` for this board with a cache, as bots meet the same positions fight after fight."""
    return lru_cache(_COVERS_KEPT)(partial(_cover, board))


def _cover(board: Board, actor: Footprint, target: Footprint, others: tuple[Footprint, ...]) -> int:
    left, top = min(actor[0], target[0]), min(actor[1], target[1])
    right, bottom = (max(actor[axis] + actor[2], target[axis] + target[2]) for axis in (0, 1))
    rock = board.solid & board.grid.box(left, top, right - left, bottom - top)
    boxes: list[Segment] = [(x, y, x + size, y + size) for x, y, size in others]
    walls = list(_barriers(board).to((left, top, right, bottom))) if board.walls or board.portals else []
    if not (rock or boxes or walls):
        return NONE
    solid, best = _solid_boxes(set(board.grid.squares(rock))), THREE_QUARTERS
    eye = actor[0] + actor[2] / 2, actor[1] + actor[2] / 2
    for corner, (x, y) in product(_corners(*actor), _rim(*target)):
        ends = _corners(x, y, 1)
        middle = x + 0.5, y + 0.5
        blocked = (_enters_any(corner, end, solid) or _crosses(corner, end, walls, eye, middle) for end in ends)
        walled = sum(blocked) if solid or walls else 0
        if walled > 2:
            continue
        if not walled and not any(_enters_any(corner, end, boxes) for end in ends):
            return NONE
        best = HALF
    return best


def flank(one: Footprint, other: Footprint, target: Footprint) -> bool:
    """Return whether the line between two centres crosses opposite sides or corners of the target."""
    a, b = ((x + size / 2, y + size / 2) for x, y, size in (one, other))
    for along, across in ((0, 1), (1, 0)):
        near, far = target[along], target[along] + target[2]
        if min(a[along], b[along]) <= near and far <= max(a[along], b[along]):
            slope = (b[across] - a[across]) / (b[along] - a[along])
            passes = (a[across] + slope * (side - a[along]) - target[across] for side in (near, far))
            if all(-_HAIR <= offset <= target[2] + _HAIR for offset in passes):
                return True
    return False


@cached
def _barriers(board: Board) -> Nearby[Segment]:
    return Nearby((*board.walls, *(portal.line for portal in board.portals if portal.stops_sight)), 16)


def _corners(x: int, y: int, size: int) -> list[Square]:
    return [(x, y), (x + size, y), (x, y + size), (x + size, y + size)]


def _rim(x: int, y: int, size: int) -> set[Square]:
    """Return the squares at a footprint's corners and mid-sides, which is all of them up to 3×3 but the middle."""
    offsets = {0, size // 2, size - 1}
    return {(x + dx, y + dy) for dx, dy in product(offsets, offsets) if {dx, dy} & {0, size - 1}}


def _solid_boxes(squares: set[Square]) -> list[Segment]:
    """Return a box for each solid square. It takes in its solid neighbours, so that no line runs between two."""
    across: list[Segment] = [(x, y, x + 1 + ((x + 1, y) in squares), y + 1) for x, y in squares]
    return across + [(x, y, x + 1, y + 2) for x, y in squares if (x, y + 1) in squares]


def _enters_any(a: Point, b: Point, boxes: Sequence[Segment]) -> bool:
    """Return whether the line passes through the inside of any of these boxes."""
    (left, right), (top, bottom) = sorted((a[0], b[0])), sorted((a[1], b[1]))
    for box in boxes:
        if box[2] <= left or right <= box[0] or box[3] <= top or bottom <= box[1]:
            continue
        first, last = 0.0, 1.0
        for axis in (0, 1):
            low, high, run = box[axis] - a[axis], box[axis + 2] - a[axis], b[axis] - a[axis]
            if run:
                first, last = max(first, min(low / run, high / run)), min(last, max(low / run, high / run))
            elif not low < 0 < high:
                last = -1
        if last - first > _HAIR:
            return True
    return False


def _side(a: Point, b: Point, point: Point) -> int:
    turn = (b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0])
    return (turn > _HAIR) - (turn < -_HAIR)


def _crosses(a: Point, b: Point, walls: Sequence[Segment], behind_a: Point, behind_b: Point) -> bool:
    """Return whether the line goes through a wall. An end that lies on one is on the side of the point `behind` it."""
    # Two walls that end on the line, one from each side, close it between them.
    touches: set[tuple[Point, int]] = set()
    for wall in walls:
        p, q = wall[:2], wall[2:]
        from_side, to_side = _side(p, q, a), _side(p, q, b)
        if not (from_side or to_side):
            continue
        if (from_side or _side(p, q, behind_a)) * (to_side or _side(p, q, behind_b)) < 0:
            p_side, q_side = _side(a, b, p), _side(a, b, q)
            if p_side * q_side < 0:
                return True
            if not (p_side and q_side):
                touches.add((q if p_side else p, p_side or q_side))
    return any((point, -side) in touches for point, side in touches)
