"""The log's lines."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from functools import partial

from engine.history.fight import Fight
from engine.model.events import Event
from ui.browser import dom
from ui.browser.regions import Region, Rows
from ui.kit.html import Html, h
from ui.kit.page import Page
from ui.kit.widgets import button, icon, rule_link

# An event, and whether history can go back to just after it.
Line = tuple[Event, bool]


class Log:
    def __init__(self, page: Page) -> None:
        self._page, self._length = page, 60
        self._lines, self._earlier = Rows(dom.by_id("log")), Region(dom.by_id("earlier"))
        page.drawing.subscribe(self._draw)

    def _draw(self) -> None:
        fight = self._page.controller.fight
        self._lines.draw(self._show, id(fight), fight, self._length)

    def _show(self) -> None:
        lines, more = _lines(self._page.controller.fight, self._length)
        self._lines.show(lines, partial(_line, self.go_back))
        self._earlier.show(button("Show earlier lines", self.lengthen) if more else "")

    def lengthen(self) -> None:
        self._length *= 4

    def go_back(self, event_id: int) -> None:
        controller = self._page.controller
        was, moments = controller.fight.cursor, controller.fight.moments
        found = (index for index, moment in enumerate(moments) if any(id(event) == event_id for event in moment.events))
        if controller.go_to(next(found, was)):
            self._page.inform("Gone back. Redo steps forward again.", ("Return", partial(controller.go_to, was)))


def _lines(fight: Fight, most: int) -> tuple[list[tuple[Hashable, Line]], bool]:
    """The last lines, and whether there are more."""
    found: list[tuple[Hashable, Line]] = []
    for index in range(fight.cursor, -1, -1):
        events = fight.moments[index].events
        for event in reversed(events):
            if len(found) == most:
                return found[::-1], True
            found.append((id(event), (event, index < fight.cursor and (index > 0 or event is events[-1]))))
    return found[::-1], False


def _line(go_back: Callable[[int], None], shown: Line) -> Html:
    event, returns = shown
    plain = event.kind in ("round", "turn")
    back = returns and h(
        "button.back",
        icon("history"),
        type="button",
        aria_label="Go back to here",
        title="Go back to here",
        on_press=partial(go_back, id(event)),
    )
    sums = (
        not plain
        and bool(event.detail or event.rule)
        and h("small", event.detail, " ", rule_link(event.rule, False), cls=event.detail and "sums")
    )
    return h("div.line", h("p", event.text, " ", sums), back, data_kind=event.kind)
