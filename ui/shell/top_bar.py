"""The encounter's name, whether it is saved, and the buttons that are always there."""

from __future__ import annotations

from ui.browser import dom
from ui.browser.regions import Region
from ui.kit.action_table import ActionTable, ButtonState
from ui.kit.actions import Action
from ui.kit.html import Html, h, join
from ui.kit.page import Page
from ui.kit.widgets import icon, icon_button
from ui.storage.open_encounter import OpenEncounter

_SAVES = {
    "saved": ("Saved", "check"),
    "saving": ("Saving", "check"),
    "failed": ("Not saved", "triangle-alert"),
    "elsewhere": ("Read only", "lock"),
}


class TopBar:
    def __init__(self, page: Page, encounter: OpenEncounter, actions: ActionTable, menu: Action) -> None:
        self._page, self._encounter, self._actions, self._menu = page, encounter, actions, menu
        self._title, self._commands = Region(dom.by_id("title")), Region(dom.by_id("commands"))
        page.drawing.subscribe(self._draw)
        encounter.status_changed.subscribe(self._draw_title)

    def _draw(self) -> None:
        always, wide = self._actions.bar("top"), self._actions.bar("top, if wide")
        self._draw_title()
        self._commands.draw(lambda: self._buttons(always, wide), always, wide, self._page.drawer)

    def _buttons(self, always: list[ButtonState], wide: list[ButtonState]) -> Html:
        page, draw = self._page, self._actions.bar_button
        return join(
            map(draw, always),
            h("span.group.wide-only", map(draw, wide)),
            icon_button("Log and sheet", page.toggle_drawer, "panel-right", aria_expanded=bool(page.drawer)),
        )

    def _draw_title(self) -> None:
        state = self._page.state
        self._title.draw(self._titled, state.name, state.game, self._encounter.saver.status)

    def _titled(self) -> Html:
        name, status = self._page.state.name, self._encounter.saver.status
        dom.document.title = f"{name} · Inchmat"
        words, symbol = _SAVES[status]
        saved = h("span.saved", icon(symbol), h("span", words), cls=status, data_save=status)
        about = h("small", h("span.wide-only", f"{self._page.game.title} · "), saved)
        return join(icon_button("Menu", self._menu, "menu"), h("div.words", h("h1", name), about))
