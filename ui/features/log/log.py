"""The log's lines."""

from __future__ import annotations

from collections.abc import Hashable
from functools import partial
from typing import NamedTuple

from engine.history.fight import Fight
from engine.history.reading import Entry, cells, entries
from engine.model.events import Moved
from ui.browser import dom
from ui.browser.regions import Region, Rows
from ui.kit import built
from ui.kit.area_table import area_table
from ui.kit.gm_page import GmPage
from ui.kit.html import Html, h
from ui.kit.widgets import button, icon, rule_link


class Line(NamedTuple):
    """An entry as it is drawn. It `returns` if history can go back to just after it."""

    entry: Entry
    returns: bool
    is_open: bool
    # The name of each unit in its table.
    names: tuple[str, ...]


_SOURCES = {
    "Book": "By the book.",
    "Wiki": "By the game's wiki.",
    "Reading": "One reading of the book.",
    "House": "A house rule.",
}


class Log:
    def __init__(self, page: GmPage) -> None:
        self._page, self._length = page, 60
        # The id of the event whose detail is open.
        self._open = 0
        self._lines, self._earlier = Rows(dom.by_id("log")), Region(dom.by_id("earlier"))
        page.drawing.subscribe(self._draw)

    def _draw(self) -> None:
        fight = self._page.controller.fight
        self._lines.draw(self._show, id(fight), fight, self._length, self._open)

    def _show(self) -> None:
        lines, more = _lines(self._page.controller.fight, self._length, self._open)
        self._lines.show(lines, partial(_line, self))
        self._earlier.show(button("Show earlier lines", self.lengthen) if more else "")

    def lengthen(self) -> None:
        self._length *= 4

    def toggle(self, event_id: int) -> None:
        self._open = 0 if event_id == self._open else event_id

    def go_back(self, event_id: int) -> None:
        controller = self._page.controller
        was, moments = controller.fight.cursor, controller.fight.moments
        found = (index for index, at in enumerate(moments) if any(id(each.event) == event_id for each in entries(at)))
        if controller.go_to(next(found, was)):
            self._page.inform(
                "The fight is back at that line. Redo plays on from it.", ("Return", partial(controller.go_to, was))
            )


def _lines(fight: Fight, least: int, opened: int) -> tuple[list[tuple[Hashable, Line]], bool]:
    """Return the last lines, at least `least` of them, and whether there are earlier ones.

    The first is one of about every ten lines, so most commands only add lines, and the others need no new layout.
    """
    found: list[tuple[Hashable, Line]] = []
    for index in range(fight.cursor, -1, -1):
        moment = fight.moments[index]
        told, units = entries(moment), moment.state.units
        for place in reversed(range(len(told))):
            if len(found) >= least and (moment.state.clock + place) % 10 == 0:
                return found[::-1], True
            entry = told[place]
            returns = index < fight.cursor and (index > 0 or entry is told[-1])
            names = tuple([units[row.unit].name for row in entry.table if row.unit in units]) if entry.table else ()
            found.append((id(entry.event), Line(entry, returns, id(entry.event) == opened, names)))
    return found[::-1], False


def _line(log: Log, shown: Line) -> Html:
    entry, returns, is_open, names = shown
    event = entry.event
    back = returns and h(
        "button.back",
        icon("history"),
        type="button",
        aria_label="Go back to here",
        title="Go back to here",
        on_press=partial(log.go_back, id(event)),
    )
    if event.kind in ("round", "turn") or not (event.detail or event.rule):
        return h("div.line", h("p", event.text), back, data_kind=event.kind)
    # Dice are always shown. A move's detail is shown only on request, as the mat shows where the unit went.
    sums = (is_open or not isinstance(event, Moved)) and event.detail and h("small.sums", event.detail)
    told = h(
        "button.told",
        h("span", event.text, " ", sums),
        type="button",
        aria_expanded=is_open,
        on_press=partial(log.toggle, id(event)),
    )
    if not (event.rule or isinstance(event, Moved)):
        told = h("span", event.text, " ", sums)
    words = h("p", told, is_open and _ruling(event.rule))
    if entry.table:
        # The oldest moment holds the log of units that have since been removed, and only its sentences name them.
        is_named = len(names) == len(entry.table)
        sentences = (h("p", each.text, " ", h("small.sums", each.detail)) for each in entry.folded)
        words = h(
            "div.area", words, is_named and area_table(cells(entry, names)), (is_open or not is_named) and sentences
        )
    return h("div.line", words, back, data_kind=event.kind)


def _ruling(number: str) -> Html:
    """Draw a rule's section and link, and say whether it comes from the game's book or is a house rule."""
    entry = next((entry for entry in built.rulebook() if number and entry["id"] == number), None)
    if entry is None:
        return Html()
    source = _SOURCES.get(next(iter(entry["marks"]), ""), "")
    return h("span.ruling", h("small", f"{entry['section']}. {source}"), rule_link(number, f"Read rule {number}"))
