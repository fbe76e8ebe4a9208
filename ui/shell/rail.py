"""The rail of tools beside the mat. A fight folds away its building tools, and a narrow screen all of them."""

from __future__ import annotations

from ui.browser import device, dom
from ui.browser.regions import Region
from ui.controller.signal import Signal
from ui.kit.action_table import ActionTable, ButtonState
from ui.kit.html import Html, classes, h, join
from ui.kit.page import NARROW, Page
from ui.kit.widgets import icon_button


class Rail:
    def __init__(self, page: Page, actions: ActionTable, camera_moved: Signal[[]]) -> None:
        self._page, self._actions = page, actions
        self._region = Region(dom.by_id("rail"))
        self._unfolded = False
        page.drawing.subscribe(self._draw)
        camera_moved.subscribe(self._draw)
        page.interrupted.subscribe(self._fold)

    @property
    def _is_building(self) -> bool:
        """True while one of the tools that fold away is in hand. It keeps the others in reach."""
        in_hand = (tool for tool in self._actions.bar("tools") if tool.pressed and tool.folded)
        return self._page.hand.tool != "play" and any(in_hand)

    def toggle(self) -> None:
        if self._is_building and not device.matches(NARROW):
            self._page.hand.choose_tool("play")
            self._fold()
        else:
            self._unfolded = not self._unfolded

    def _fold(self) -> None:
        self._unfolded = False

    def _draw(self) -> None:
        fixed, tools = self._actions.bar("rail"), self._actions.bar("tools")
        self._region.draw(lambda: self._view(fixed, tools), fixed, tools, self._unfolded, self._page.state.phase)

    def _view(self, fixed: list[ButtonState], tools: list[ButtonState]) -> Html:
        state, draw = self._page.state, self._actions.bar_button
        # While the tools are folded away, their button shows the one that is drawing.
        in_use = [tool.action.icon for tool in tools if tool.pressed and self._page.hand.tool not in ("play", "select")]
        symbol = in_use[0] if in_use and device.matches(NARROW) else "pencil-ruler"
        in_fight, is_open = state.phase == "fight", self._unfolded or (self._is_building and not device.matches(NARROW))
        is_short = in_fight and not (self._unfolded or self._is_building)
        if is_short:
            # The way back to play comes last, so that taking the ruler moves no other button.
            tools = [tool for tool in (*tools[1:], *tools[:1]) if not tool.folded]
        return join(
            map(draw, fixed),
            state.mat
            and icon_button("Tools", self.toggle, symbol, "" if in_fight else "narrow-only", aria_expanded=is_open),
            h("div.tools", map(draw, tools), cls=classes(open=self._unfolded or not state.mat, short=is_short)),
        )
