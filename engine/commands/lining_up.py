"""Carries all that lies on a map's picture along with it, as the picture is moved and stretched."""

from __future__ import annotations

from itertools import product
from math import floor
from operator import itemgetter

from ..board import Board, Picture, Square
from ..board.shaping import stretched, stretching
from ..kernel.step import Step
from ..model.props import Trap
from ..model.state import Zone
from ..rules.carrying import carry_squares
from ..rules.placing import FreeSquares

# Sample points within a square, as fractions from its left or its top.
_MIDDLE = (0.5,)
_NEAR_THE_EDGES = (0.1, 0.9)


class LiningUp:
    """The move of a board's picture to a new place, on a mat of a new size. Radii keep their size in squares."""

    def __init__(self, board: Board, picture: Picture, columns: int, rows: int) -> None:
        self.old, self.mat, self.picture = board, Board(columns, rows), picture
        self._forward = stretching(board.picture or picture, picture)
        self._back = stretching(picture, board.picture or picture)

    def square(self, at: Square, size: int = 1) -> Square:
        """Return where a footprint goes, for its middle to stay on the same spot of the picture."""
        x, y = self._forward(at[0] + size / 2, at[1] + size / 2)
        return self.mat.clamped((floor(x - (size - 1) / 2), floor(y - (size - 1) / 2)), size)

    def left_behind(self) -> int:
        """Return the squares of the old mat that fall outside the new one."""
        left, top = map(round, self._back(0, 0))
        right, bottom = map(round, self._back(*self.mat.size))
        return self.old.grid.all & ~self.old.grid.box(left, top, right - left, bottom - top)

    def _squares(self, mask: int, places: tuple[float, ...] = _MIDDLE) -> int:
        """Map a bit mask to the new mat.

        A square is set if all its sample points, at `places`, fall within the mask.
        """
        (columns, rows), digits = self.old.size, self.old.grid.digits(mask)
        # Each row ends in one more digit, which stands for all that is off the old mat.
        lines = [digits[y * columns : (y + 1) * columns] + "0" for y in range(rows)] + ["0" * (columns + 1)]
        carried = self.mat.grid.all
        for dx, dy in product(places, places) if mask else ():
            xs = (floor(self._back(x + dx, 0)[0]) for x in range(self.mat.columns))
            ys = (floor(self._back(0, y + dy)[1]) for y in range(self.mat.rows))
            picked = itemgetter(*(x if 0 <= x < columns else -1 for x in xs))
            carried &= int("".join("".join(picked(lines[y if 0 <= y < rows else -1])) for y in ys)[::-1], 2)
        return carried if mask else 0

    def _trap(self, trap: Trap) -> Trap:
        (left, top), (x, y) = self._forward(*trap.at), trap.at
        right, bottom = self._forward(x + trap.width, y + trap.height)
        width = max(1, min(self.mat.columns, round(right - left)))
        height = max(1, min(self.mat.rows, round(bottom - top)))
        at = self.mat.clamped((floor((left + right - width + 1) / 2), floor((top + bottom - height + 1) / 2)))
        return trap.but(at=at, width=width, height=height, leads_to=trap.leads_to and self.square(trap.leads_to))

    def _zone(self, zone: Zone) -> Zone:
        area = zone.template
        x, y = self.square(area.origin, area.across)
        towards = area.towards[0] + x - area.origin[0], area.towards[1] + y - area.origin[1]
        return zone.but(template=area.but(origin=(x, y), towards=towards))

    def carry(self, step: Step) -> None:
        state, square = step.state, self.square
        board = (
            stretched(self.old, self.picture)
            .with_ground(self._squares)
            .but(columns=self.mat.columns, rows=self.mat.rows)
        )
        step.change(
            board=board,
            # A square that is partly under fog stays under it.
            fog=state.fog.but(revealed=self._squares(state.fog.revealed, _NEAR_THE_EDGES)),
            zones=tuple(map(self._zone, state.zones)),
            traps=tuple(map(self._trap, state.traps)),
        )
        free, units = FreeSquares(board, ()), []
        for unit in state.units.values():
            if unit.at:
                at, size = square(unit.at, unit.size), unit.size
                if unit.standing and free.taken & board.grid.box(*at, size, size):
                    # On a picture that has shrunk, two may come to one square.
                    at = free.step_aside(at, size, [at]) or at
                if unit.standing:
                    free.claim(at, size)
                units.append(unit.but(at=at))
        step.put(*units)
        carry_squares(step, square)
