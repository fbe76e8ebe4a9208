"""Circles, cones, lines and squares laid on the mat, and the squares that they catch (T19)."""

from __future__ import annotations

from functools import lru_cache, partial
from math import hypot
from typing import Annotated, Literal

from .. import limits
from ..records import Field, Record
from .board import Board, Square

_REMEMBERED = 400

Outline = Literal["circle", "cone", "line", "square"]


class Template(Record):
    """A circle or square reaches `size` squares from its origin. A cone or line runs that far, `towards` a square."""

    outline: Outline
    origin: Square
    size: Annotated[int, Field(low=0, high=2 * limits.MAT)]
    towards: Square = (0, 0)

    def covers(self, square: Square) -> bool:
        dx, dy = square[0] - self.origin[0], square[1] - self.origin[1]
        if self.outline == "square":
            return max(abs(dx), abs(dy)) <= self.size
        if hypot(dx, dy) > self.size + 0.5:
            return False
        if self.outline == "circle":
            return True
        tx, ty = self.towards[0] - self.origin[0], self.towards[1] - self.origin[1]
        ahead, aside = dx * tx + dy * ty, abs(dx * ty - dy * tx)
        # A cone is as wide as it is long; a line is one square wide.
        return ahead > 0 and 2 * aside <= (ahead if self.outline == "cone" else hypot(tx, ty))


def caught_squares(board: Board, template: Template) -> int:
    """The squares under the template that are in line with its origin."""
    # Zones ask at every turn, and bots fight after fight.
    return board.recall(caught_squares, lambda: lru_cache(_REMEMBERED)(partial(_caught, board)))(template)


def _caught(board: Board, template: Template) -> int:
    from .sight import seen_from

    if not board.holds(template.origin):
        return 0
    (x, y), size = template.origin, template.size
    around = board.grid.box(x - size, y - size, 2 * size + 1, 2 * size + 1) & seen_from(board, x, y)
    return board.grid.of_squares(filter(template.covers, board.grid.squares(around)))
