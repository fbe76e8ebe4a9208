"""Whether one footprint is in line with another (T13)."""

from __future__ import annotations

from functools import lru_cache, partial

from ..records import remembered
from .board import Board, Segment, Square
from .nearby import Nearby
from .walls import FINE, Fine, fine, touches

_BLOCK = 16 * FINE
_REMEMBERED_PAIRS = 20_000


def closed_doors(board: Board) -> list[Segment]:
    return [portal.line for portal in board.portals if portal.kind == "door" and not portal.open]


def in_line(board: Board, a: Square, b: Square, a_size: int = 1, b_size: int = 1) -> bool:
    if not (board.solid or board.walls or board.portals):
        return True
    # Bots ask about the same pairs fight after fight.
    asked = board.recall(in_line, lambda: lru_cache(_REMEMBERED_PAIRS)(partial(_any_line, board)))
    return asked(a, b, a_size, b_size)


def _any_line(board: Board, a: Square, b: Square, a_size: int, b_size: int) -> bool:
    box = (
        min(a[0], b[0]) * FINE,
        min(a[1], b[1]) * FINE,
        (max(a[0] + a_size, b[0] + b_size) - 1) * FINE,
        (max(a[1] + a_size, b[1] + b_size) - 1) * FINE,
    )
    walls = _indexed(board.walls).to(box) + _doors(board)
    solid = _solid(board)
    for start in _footprint(a, a_size):
        for end in _footprint(b, b_size):
            line = (start[0] * FINE, start[1] * FINE, end[0] * FINE, end[1] * FINE)
            for place, wall in enumerate(walls):
                if touches(line, wall):
                    # The wall that stopped this line will most likely stop the next.
                    walls[0], walls[place] = wall, walls[0]
                    break
            else:
                if not board.solid or _clear_of_solid(solid, board.columns, start, end):
                    return True
    return False


def _footprint(at: Square, size: int) -> list[Square]:
    return [(at[0] + x, at[1] + y) for y in range(size) for x in range(size)]


@remembered(4)
def _indexed(walls: tuple[Segment, ...]) -> Nearby[Fine]:
    return Nearby(fine(walls), _BLOCK)


@remembered(4)
def _doors(board: Board) -> list[Fine]:
    return fine(closed_doors(board))


@remembered(4)
def _solid(board: Board) -> str:
    return board.grid.digits(board.solid)


def _clear_of_solid(solid: str, columns: int, start: Square, end: Square) -> bool:
    dx, dy = abs(end[0] - start[0]), abs(end[1] - start[1])
    across, down = 1 if end[0] > start[0] else -1, columns if end[1] > start[1] else -columns
    index, x, y = start[1] * columns + start[0], 0, 0
    while solid[index] == "0":
        if x == dx and y == dy:
            return True
        # Which grid line comes first: an upright one, a level one, or both at a corner.
        lead = (2 * x + 1) * dy - (2 * y + 1) * dx
        if lead == 0 and solid[index + across] == solid[index + down] == "1":
            return False
        if lead <= 0:
            index, x = index + across, x + 1
        if lead >= 0:
            index, y = index + down, y + 1
    return False
