"""The encounter's name, whether it is saved, and the buttons that are always there."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ui.browser import dom
from ui.browser.regions import Region
from ui.kit.actions import Action
from ui.kit.html import Html, h, join
from ui.kit.page import Page
from ui.kit.widgets import icon, icon_button
from ui.storage.open_encounter import OpenEncounter

_SAVES = {
    "saved": ("Saved", "check"),
    "saving": ("Saving", "ellipsis"),
    "failed": ("Not saved", "triangle-alert"),
    "elsewhere": ("Read only", "lock"),
}


class WideButton(NamedTuple):
    """One that a narrow screen leaves to the menu."""

    label: str
    action: Action
    symbol: str
    pressed: bool | None = None


class TopBar:
    def __init__(
        self, page: Page, encounter: OpenEncounter, menu: Action, wide_buttons: Callable[[], Sequence[WideButton]]
    ) -> None:
        self._page, self._encounter, self._menu, self._wide_buttons = page, encounter, menu, wide_buttons
        self._title, self._commands = Region(dom.by_id("title")), Region(dom.by_id("commands"))
        page.drawing.subscribe(self._draw)
        encounter.status_changed.subscribe(self._draw_title)

    def _draw(self) -> None:
        fight, wide = self._page.controller.fight, self._wide_buttons()
        self._draw_title()
        self._commands.draw(lambda: self._buttons(wide), fight.can_undo, fight.can_redo, self._page.drawer, wide)

    def _buttons(self, wide: Sequence[WideButton]) -> Html:
        page, fight = self._page, self._page.controller.fight
        others = (icon_button(b.label, b.action, b.symbol, word=b.label, aria_pressed=b.pressed) for b in wide)
        return join(
            icon_button("Undo", page.controller.undo, "undo-2", disabled=not fight.can_undo),
            icon_button("Redo", page.controller.redo, "redo-2", disabled=not fight.can_redo),
            h("span.group.wide-only", others),
            icon_button("Log and sheet", page.toggle_drawer, "panel-right", aria_expanded=bool(page.drawer)),
        )

    def _draw_title(self) -> None:
        state = self._page.state
        self._title.draw(self._titled, state.name, state.game, self._encounter.saver.status)

    def _titled(self) -> Html:
        name, status = self._page.state.name, self._encounter.saver.status
        dom.document.title = f"{name} · Inchmat"
        words, symbol = _SAVES[status]
        saved = h("span.saved", icon(symbol), words, cls=status, data_save=status)
        about = h("small", h("span.wide-only", f"{self._page.game.title} · "), saved)
        return join(icon_button("Menu", self._menu, "menu"), h("div.words", h("h1", name), about))
