"""The top of a player's device: who they are, the order, and the buttons that are always there."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from engine.model.units import PARTY
from engine.visibility.players import Figure
from engine.words import listed
from ui.browser import dom
from ui.browser.regions import Region, Rows
from ui.kit.actions import Action
from ui.kit.html import Html, classes, h, join
from ui.kit.stretch import near_the_turn
from ui.kit.widgets import icon, icon_button
from ui.mat.miniatures import figure_token, shortenable
from ui.seat.page import SeatPage
from ui.storage.images import Images


class _Chip(NamedTuple):
    figure: Figure
    portrait: str
    is_own: bool
    is_done: bool


class Buttons(NamedTuple):
    menu: Action
    take_back: Action
    my_sheet: Action


class Top:
    def __init__(self, page: SeatPage, images: Images, choose: Callable[[str], object], buttons: Buttons) -> None:
        self._page, self._images, self._choose, self._buttons = page, images, choose, buttons
        self._parts = {name: Region(dom.by_id(name)) for name in ("title", "round", "commands")}
        self._order = Rows(dom.by_id("order"))
        page.drawing.subscribe(self._draw)
        page.controller.subscribe(lambda _: dom.after_paint(lambda: dom.scroll_to("#order .active")))

    def _draw(self) -> None:
        page, known, view = self._page, self._page.seat.known, self._page.seat.view
        has_hero = bool(page.guest.status and page.guest.status.heroes)
        self._parts["title"].show(self._title())
        self._parts["commands"].show(
            join(
                bool(known.own) and icon_button("Take back", self._buttons.take_back, "undo-2", word="Take back"),
                has_hero and icon_button("My sheet", self._buttons.my_sheet, "scroll-text", word="My sheet"),
                icon_button("Log and sheet", page.toggle_drawer, "panel-right", aria_expanded=bool(page.drawer)),
            )
        )
        exploring = h("b.exploring", icon("compass"), "Exploring")
        self._parts["round"].show(exploring if view.exploring else h("b", f"Round {view.round}"))
        self._order.draw(self._show_order, id(known), known, len(self._images.held))

    def _title(self) -> Html:
        guest, known = self._page.guest, self._page.seat.known
        units = listed(known.units[key].name for key in known.own if not known.units[key].summoned)
        dom.document.title = f"{'Your turn' if known.in_play and known.turns else units or 'Watching'} · Inchmat"
        is_lost = guest.link != "connected"
        words, symbol = (
            ("Reconnecting", "wifi-off")
            if is_lost
            else ("Sending", "ellipsis")
            if guest.sending
            else ("Connected", "check")
        )
        link = h("span.saved", icon(symbol), words, cls=is_lost and "failed", data_link=words.lower())
        name = guest.status.name if guest.status else ""
        return join(icon_button("Menu", self._buttons.menu, "menu"), h("div.words", h("h1", name), h("small", link)))

    def _show_order(self) -> None:
        known, view = self._page.seat.known, self._page.seat.view
        figures = {figure.id: figure for figure in view.figures}
        order = [(f.id,) for f in view.figures if f.side == PARTY] if view.exploring else view.living_order
        coming = {*known.due, *known.turns, *(key for slot in known.order for key in slot.waiters)}

        def chip(key: str) -> _Chip:
            is_done = known.phase == "fight" and key not in coming
            return _Chip(figures[key], self._images.address(figures[key].portrait), key in known.own, is_done)

        self._order.show([(slot, tuple(map(chip, slot))) for slot in near_the_turn(order, known.active)], self._slot)

    def _slot(self, chips: tuple[_Chip, ...]) -> Html:
        return h("li.slot", map(self._chip, chips), cls=len(chips) > 1 and "shared")

    def _chip(self, chip: _Chip) -> Html:
        figure = chip.figure
        note = figure.fate.label if figure.fate else "" if figure.hp is None else f"{figure.hp} HP"
        return h(
            "button.chip",
            figure_token(figure, chip.portrait),
            h("span.words", h("b", shortenable(figure.name)), " ", h("small", note)),
            figure.active and h("span.unseen", ", acting now"),
            cls=classes(active=figure.active, down=not figure.standing, done=chip.is_done, own=chip.is_own),
            type="button",
            on_press=partial(self._choose, figure.id),
        )
