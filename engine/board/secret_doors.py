"""Disguising and revealing secret doors (X2). Until revealed, one lies on unbroken wall or rock, so no seam shows."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import reduce
from math import ceil, dist, floor
from operator import or_

from ..records import cached
from .board import Board, Point, Portal, Segment
from .shaping import box_round, cut_openings, ends_of, gap_to, overlaps

# Ends this close meet, and a wall that bends by less is straight.
_MEETS, _STRAIGHT = 0.1, 0.05


def disguised(board: Board) -> Board:
    """Return the board with the opening of each secret door filled in with whatever is around it."""
    return _with_doors_filled(board) or board


@cached
def _with_doors_filled(board: Board) -> Board | None:
    filled = reduce(_filled, [door for door in board.portals if door.secret], board)
    return None if filled is board else filled


def uncovered(board: Board, door: Portal) -> Board:
    """Return the board with the door's opening cut through the wall, or through the rock on each side of it."""
    rock = reduce(or_, (_tunnel(board, door.line, side) for side, _ in _sides(board, door.line)), 0)
    return board.but(walls=cut_openings(board.walls, [door]), solid=board.solid & ~rock)


def _tunnel(board: Board, line: Segment, side: int) -> int:
    """Return the squares beside a door, and the rock behind them if it is no thicker than the door is wide."""
    if not side & board.solid:
        return side
    grid, (left, top, _, _) = board.grid, board.grid.bounds(side)
    away = (1 if left >= line[0] else -1, 0) if line[0] == line[2] else (0, 1 if top >= line[1] else -1)
    dug = face = side
    for _ in range(side.bit_count()):
        face = grid.moved(face, *away)
        if not face & board.solid:
            return dug if face else side
        dug |= face
    return side


def _length(walls: Iterable[Segment]) -> float:
    return sum(dist(wall[:2], wall[2:]) for wall in walls)


def _filled(board: Board, door: Portal) -> Board:
    box = box_round(ends_of([door.line]), _MEETS)
    near = tuple([wall for wall in board.walls if overlaps(wall, box)])
    if _length(near) - _length(cut_openings(near, [door])) > _length([door.line]) - _MEETS:
        return board
    # A slanted wall, as of a round room, is no sign that this door is set in a wall.
    in_a_wall = any(x1 == x2 or y1 == y2 for x1, y1, x2, y2 in near)
    sides = [] if in_a_wall else list(_sides(board, door.line))
    if any(side and not side & ~board.solid for side, _ in sides):
        return board
    if rock := sum(side for side, flanks in sides if not flanks & ~board.solid):
        return board.painted(rock, "solid")
    return board.but(walls=_joined(list(cut_openings(board.walls, [door])), door.line))


def _sides(board: Board, line: Segment) -> Iterator[tuple[int, int]]:
    """Yield each run of squares that a vertical or horizontal line borders or crosses, and its two flanking squares."""
    left, top, right, bottom = box_round(ends_of([line]))
    box = board.grid.box
    if left == right:
        first, count = floor(top), ceil(bottom) - floor(top)
        for x in {ceil(left) - 1, floor(left)}:
            yield box(x, first, 1, count), box(x, first - 1, 1, 1) | box(x, first + count, 1, 1)
    elif top == bottom:
        first, count = floor(left), ceil(right) - floor(left)
        for y in {ceil(top) - 1, floor(top)}:
            yield box(first, y, count, 1), box(first - 1, y, 1, 1) | box(first + count, y, 1, 1)


def _joined(walls: list[Segment], line: Segment) -> tuple[Segment, ...]:
    """Return the walls plus the line, merged with the pieces that continue straight on from its ends."""
    ends: list[Point] = [line[:2], line[2:]]
    for side, end in enumerate(tuple(ends)):
        for wall in walls:
            close, far = sorted((wall[:2], wall[2:]), key=lambda point: dist(point, end))
            if dist(close, end) <= _MEETS and gap_to(end, (*far, *ends[1 - side])) <= _STRAIGHT:
                ends[side] = far
                walls.remove(wall)
                break
    return (*walls, (*ends[0], *ends[1]))
