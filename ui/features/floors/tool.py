"""The Stairs tool. A tap puts stairs down or opens those that are there, and a drag moves them."""

from __future__ import annotations

from functools import partial

from engine.board import Square
from engine.commands.props import PutProp
from engine.model.props import Stairs
from engine.rules.stairs import stairs_at
from ui.features.floors.actions import Floors
from ui.features.floors.dialog import KINDS, WAYS
from ui.kit.help_link import help_link
from ui.kit.html import Html, h
from ui.kit.secret_switch import secret_switch
from ui.kit.widgets import bar, choices
from ui.mat import ground
from ui.mat.geometry import Point
from ui.mat.gesture import Gesture, square_of
from ui.mat.layers import Layers


class StairsTool:
    def __init__(self, floors: Floors, layers: Layers) -> None:
        self.floors, self.page, self.layers = floors, floors.page, layers
        self._model = Stairs((0, 0))

    def choose(self, field: str, value: str) -> None:
        self._model = self._model.but(**{field: value})

    def bar(self) -> Html:
        return bar(
            "Tool options",
            choices("Kind", KINDS, self._model.kind, partial(self.choose, "kind")),
            choices("Leads", WAYS, self._model.way, partial(self.choose, "way")),
            secret_switch(self.page.hand),
            h("span.says.wide-only", "Tap a square. Drag stairs to move them."),
            help_link("floors"),
        )

    def begin(self, point: Point) -> Gesture:
        return _Placing(self, point)

    async def put(self, at: Square) -> None:
        if self.page.do(PutProp(self._model.but(at=at, secret=self.page.hand.secret))):
            await self.floors.open(*at)


class _Placing(Gesture):
    def __init__(self, tool: StairsTool, start: Point) -> None:
        super().__init__(start)
        self.tool, self.page = tool, tool.page

    def drag(self, point: Point) -> None:
        self.tool.layers.show("sketch", ground.route([self.page.state.board.clamped(square_of(point))], 1))

    def drop(self, point: Point) -> None:
        self.cancel()
        state, at = self.page.state, square_of(point)
        held = stairs_at(state, square_of(self.start))
        if held is not None and at != square_of(self.start):
            self.page.do(PutProp(state.stairs[held].but(at=state.board.clamped(at)), held))
        elif stairs_at(state, at) is None:
            self.page.run(partial(self.tool.put, at))
        else:
            self.page.run(partial(self.tool.floors.open, *at))

    def cancel(self) -> None:
        self.tool.layers.show("sketch")
