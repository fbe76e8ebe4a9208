"""Draws what floats over the mat, the drawer and the dialog. The features fill them."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from engine.limits import BadInput
from engine.model.summary import verdict
from ui.browser import archives, dom
from ui.browser.regions import Region
from ui.kit.actions import Action
from ui.kit.html import Child, Html, h, join
from ui.kit.notice import DOWNLOADING, Notice, notice_view
from ui.kit.page import OpenDialog, Page, Tab
from ui.kit.widgets import button, icon, icon_button

_TABS: dict[Tab, str] = {"log": "Log", "sheet": "Sheet", "notes": "Notes", "forecast": "Forecast"}


class Fillings(NamedTuple):
    """The callbacks that fill each part of the display. A persistent notice stays for as long as its cause does."""

    bar: Callable[[], Html | None]
    corner: Callable[[], Child]
    panel: Callable[[Tab], Html]
    persistent_notice: Callable[[], Notice | None]
    tabs: tuple[Tab, ...] = tuple(_TABS)
    # What a press on a tab does, if that is more than to open it.
    open_tab: Callable[[Tab], None] | None = None


class Display:
    def __init__(self, page: Page, fillings: Fillings) -> None:
        self._page, self._fillings = page, fillings
        self._root = dom.by_id("app")
        names = ("corner", "alert", "status", "prompt", "question", "tabs", "panel", "dialog")
        self._parts = {name: Region(dom.by_id(name)) for name in names}
        self._layout: tuple[object, ...] = ()
        self._dialog: OpenDialog | None = None
        # What stands in for a bar or a panel whose code has not been downloaded.
        self._placeholder: Notice | None = None
        page.drawing.subscribe(self._draw)

    def _draw(self) -> None:
        page, parts = self._page, self._parts
        self._lay_out()
        corner = join(self._fillings.corner())
        parts["corner"].show(corner and h("div.bar", h("div.bar-items", corner)))
        parts["prompt"].show(self._filled(self._fillings.bar) or (page.hint and h("p.hint", page.hint)))
        parts["question"].show(page.strip.view() if page.strip else "")
        self.draw_panel()
        self._draw_messages()

    def _lay_out(self) -> None:
        page, root = self._page, self._root
        state, hand = page.state, page.hand
        in_fight = state.phase == "fight"
        # In a fight, the tab of notes shows only if there is something on the map to read about.
        has_notes = not in_fight or page.drawer == "notes" or bool(state.pins or state.traps)
        selects_other = page.is_gm and in_fight and bool(hand.selected) and hand.actor not in ("", *hand.selected)
        selects_other = selects_other and not hand.aiming
        if (layout := (page.drawer, state.mat, hand.tool, has_notes, selects_other)) == self._layout:
            return
        if self._layout[:1] != (page.drawer,):
            self._parts["panel"].element.scrollTop = 0
        root.dataset.drawer, root.dataset.tool = page.drawer, page.hand.tool
        root.classList.toggle("tracker", not state.mat)
        root.classList.toggle("selecting", selects_other)
        open_tab = self._fillings.open_tab or page.open_drawer
        tabs = (
            button(_TABS[tab], partial(open_tab, tab), role="tab", aria_selected=tab == page.drawer)
            for tab in self._fillings.tabs
            if tab != "notes" or has_notes or not page.is_gm
        )
        close = icon_button("Close the drawer", page.toggle_drawer, "x")
        self._parts["tabs"].show(join(h("div.choices", tabs, role="tablist"), close))
        self._layout = layout

    def draw_panel(self) -> None:
        self._parts["panel"].show(self._filled(partial(self._fillings.panel, self._page.drawer)) or "")

    def _filled(self, fill: Callable[[], Html | None]) -> Html | None:
        try:
            return fill()
        except archives.NotDownloaded:
            if not self._placeholder:
                self.download()
            return notice_view(self._placeholder, self.download)

    def download(self, choice: int = 0) -> None:
        self._placeholder = DOWNLOADING
        self._page.finish_later(self._fetch(), self.download)

    async def _fetch(self) -> None:
        try:
            await archives.fetch_rest()
        except BadInput as error:
            self._placeholder = Notice(str(error), (("Try again", self.download),))

    def answer_persistent(self, choice: int) -> object:
        shown = self._fillings.persistent_notice()
        return shown.take(choice) if shown else None

    def _notice(self, alert: bool) -> Html:
        """Draw the page's notice, if it is of this kind and no open dialog shows it instead."""
        page, notice = self._page, self._page.notice
        fits = notice and notice.alert == alert and not page.dialog
        return notice_view(notice if fits else None, page.answer, page.dismiss_notice)

    def draw_alerts(self) -> None:
        persistent = notice_view(self._fillings.persistent_notice(), self.answer_persistent)
        self._parts["alert"].show(join(persistent, self._notice(alert=True)))

    def _draw_messages(self) -> None:
        page, state = self._page, self._page.state
        banner = state.phase == "fight" and state.outcome and h("p.banner", icon("trophy"), verdict(state.outcome))
        self.draw_alerts()
        self._parts["status"].show(join(banner, self._notice(alert=False)))
        self._draw_dialog(page.dialog)

    def _draw_dialog(self, dialog: OpenDialog | None) -> None:
        region, is_new = self._parts["dialog"], dialog is not self._dialog
        self._dialog = dialog
        if is_new:
            region.show("")
        if dialog is None:
            if is_new:
                region.element.close()
            return
        region.show(dialog.view(self._page.notice))
        region.element.className = dialog.look
        # A second Escape closes a <dialog> whatever the page says, so it may need reopening.
        if not region.element.open:
            region.element.showModal()
        if is_new:
            dom.focus("#dialog .body")
            dom.focus("#dialog [autofocus]")
            dialog.shown()

    def apologise(self, export: Action) -> None:
        """Report an unexpected error. Only the messages are drawn at first, as a full redraw may fail again."""
        page = self._page
        page.hand.put_down()
        text = "Something unexpected went wrong. The fight is as it was before that step."
        page.strip = None
        page.dialog, page.notice = None, Notice(text, (("Export a copy", export),))
        self._draw_messages()
        dom.later(self._try_again)

    def _try_again(self) -> None:
        with suppress(Exception):
            self._page.redraw()
