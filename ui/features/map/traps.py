"""The trap tool: a drag lays one out or moves one, and a tap opens its form."""

from __future__ import annotations

from engine.board import Square
from engine.commands.props import PutProp
from engine.model.props import Trap
from ui.features.map.tools import MapTools
from ui.mat import ground
from ui.mat.geometry import Point
from ui.mat.gesture import Gesture, square_of
from ui.mat.pointing import trap_at


class Trapping(Gesture):
    def __init__(self, tools: MapTools, start: Point) -> None:
        super().__init__(start)
        self.tools, self.page, self.layers = tools, tools.page, tools.mat.layers
        self.board, self.traps = self.page.state.board, self.page.state.traps
        self.first = self.board.clamped(square_of(start))
        self.index = trap_at(self.page.state, start)

    def _laid(self, last: Square) -> Trap:
        (x0, y0), (x1, y1), board = self.first, last, self.board
        if self.index is None:
            at, size = (min(x0, x1), min(y0, y1)), {"width": abs(x1 - x0) + 1, "height": abs(y1 - y0) + 1}
            return Trap(at, secret=self.page.hand.secret).but(**size)
        trap = self.traps[self.index]
        x = max(0, min(board.columns - trap.width, trap.at[0] + x1 - x0))
        return trap.but(at=(x, max(0, min(board.rows - trap.height, trap.at[1] + y1 - y0))))

    def drag(self, point: Point) -> None:
        grid, last = self.board.grid, self.board.clamped(square_of(point))
        squares = self._laid(last).squares(grid) if self.tools.leading is None else grid.box(*last, 1, 1)
        self.layers.show("sketch", ground.outlined(grid, squares, "template"))

    def drop(self, point: Point) -> None:
        self.cancel()
        last, leading = self.board.clamped(square_of(point)), self.tools.leading
        if leading is not None:
            self.page.do(PutProp(self.traps[leading].but(leads_to=last), leading))
        elif self.index is None:
            self.tools.edit_trap(None, self._laid(last))
        elif last == self.first:
            self.tools.edit_trap(self.index, None)
        else:
            self.page.do(PutProp(self._laid(last), self.index))

    def cancel(self) -> None:
        self.layers.show("sketch")
