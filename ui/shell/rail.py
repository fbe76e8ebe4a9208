"""The rail of tools beside the mat. On a narrow screen it folds away."""

from __future__ import annotations

from functools import partial

from ui.browser import dom
from ui.browser.regions import Region
from ui.controller.hand import Tool
from ui.kit.actions import Action
from ui.kit.html import Html, h, join
from ui.kit.page import Page
from ui.kit.widgets import icon_button

# A name, an icon, and the word under it.
_TOOLS: dict[Tool, tuple[str, str, str]] = {
    "play": ("Move and play", "mouse-pointer-2", "Play"),
    "select": ("Select several", "square-dashed-mouse-pointer", "Select"),
    "marker": ("Marker", "pencil", "Marker"),
    "ground": ("Ground", "paintbrush", "Ground"),
    "walls": ("Walls and doors", "brick-wall", "Walls"),
    "pin": ("Pins", "map-pin", "Pin"),
    "trap": ("Traps", "triangle-alert", "Trap"),
    "measure": ("Ruler and templates", "ruler", "Ruler"),
    "fog": ("Fog", "cloud-fog", "Fog"),
}


class Rail:
    def __init__(self, page: Page, add_units: Action, edit_mat: Action, dice_box: Action, fit: Action) -> None:
        self._page, self._add_units, self._edit_mat, self._dice_box, self._fit = (
            page,
            add_units,
            edit_mat,
            dice_box,
            fit,
        )
        self._region = Region(dom.by_id("rail"))
        self._unfolded = False
        page.drawing.subscribe(self._draw)
        page.interrupted.subscribe(self._fold)

    def toggle(self) -> None:
        self._unfolded = not self._unfolded

    def _fold(self) -> None:
        self._unfolded = False

    def choose(self, tool: Tool) -> None:
        self._page.show(None)
        self._page.hand.choose_tool(tool)
        self._page.hint = ""

    def tools(self) -> dict[Tool, tuple[str, Action, str]]:
        """For the palette, each with its name, what chooses it and its icon."""
        tools = _TOOLS if self._page.state.mat else {}
        return {key: (name, partial(self.choose, key), symbol) for key, (name, symbol, _) in tools.items()}

    def items(self) -> list[tuple[str, Action, str]]:
        return [*self.tools().values(), ("Dice box", self._dice_box, "dices"), ("Fit the mat", self._fit, "scan")]

    def _draw(self) -> None:
        state = self._page.state
        self._region.draw(self._view, self._page.hand.tool, state.mat, state.phase, self._unfolded)

    def _view(self) -> Html:
        state, tool = self._page.state, self._page.hand.tool
        tools = (
            icon_button(name, partial(self.choose, key), symbol, word=word, aria_pressed=key == tool)
            for key, (name, symbol, word) in _TOOLS.items()
        )
        folded = "pencil-ruler" if tool in ("play", "select", "calibrate") else _TOOLS[tool][1]
        return join(
            state.phase != "setup" and icon_button("Add units", self._add_units, "user-plus"),
            state.mat and icon_button("Tools", self.toggle, folded, "narrow-only", aria_expanded=self._unfolded),
            h(
                "div.tools",
                state.mat and (tools, icon_button("Map", self._edit_mat, "map")),
                icon_button("Dice box", self._dice_box, "dices"),
                state.mat and icon_button("Fit the mat", self._fit, "scan"),
                cls=(self._unfolded or not state.mat) and "open",
            ),
        )
