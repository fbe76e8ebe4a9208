"""Finds free squares for units that have to go somewhere."""

from __future__ import annotations

from collections.abc import Iterable

from ..board import Board, Square, distance
from ..board.footing import Footing
from ..board.reach import Reach, reach_from
from .units import FOES, PARTY, Unit


class Room:
    """Hands out squares, nearest by walking first, so that a group stays on one side of a wall."""

    def __init__(self, board: Board, units: Iterable[Unit]) -> None:
        self.board = board
        self.taken = board.grid.of_squares(square for unit in units for square in unit.squares())
        self._reaches: dict[Square, Reach] = {}

    def claim(self, at: Square, size: int) -> None:
        self.taken |= self.board.grid.box(*at, size, size)

    def free(self, size: int) -> int:
        return Footing.of(self.board, size).fits & ~self.board.grid.covering(self.taken, size, size)

    def take(self, near: Square, size: int) -> Square | None:
        board, free = self.board, self.free(size)
        if not free:
            return None
        near = board.clamped(near)
        if near not in self._reaches:
            self._reaches[near] = reach_from(board, near, 1, "alternating")
        grid, reach = board.grid, self._reaches[near]
        # Names are easier to read with a square between neighbours, while there is room for that close by.
        beside = (
            grid.moved(self.taken, 1, 0)
            | grid.moved(self.taken, -1, 0)
            | grid.moved(self.taken, 0, 1)
            | grid.moved(self.taken, 0, -1)
        )
        roomy = free & ~grid.covering(beside, size, size) & reach.under(6)
        at = reach.nearest(roomy or free)
        at = at or min(board.grid.squares(free), key=lambda square: distance(square, near, "alternating"))
        self.claim(at, size)
        return at


def camp(board: Board, units: Iterable[Unit], side: str) -> Square:
    """Where a side gathers: by one of its own, or else the party on the left and the foes on the right."""
    friend = next((unit.at for unit in units if unit.side == side and unit.at), None)
    return friend or (board.columns * {PARTY: 1, FOES: 3}.get(side, 2) // 4, board.rows // 2)


def relanded(board: Board, units: Iterable[Unit]) -> list[Unit]:
    """The units that no longer fit where they stand, each moved to the nearest free square, if there is one."""
    placed = [unit for unit in units if unit.at]
    astray = {u.id: u for u in placed if u.at and not board.grid.has(Footing.of(board, u.size).fits, u.at)}
    room = Room(board, (unit for unit in placed if unit.id not in astray))
    return [unit.but(at=room.take(unit.at, unit.size)) for unit in astray.values() if unit.at]
