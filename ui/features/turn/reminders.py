"""Shows the GM what a power has left to them, over the mat, until it is dealt with."""

from __future__ import annotations

from functools import partial

from engine.model.events import LeftToGm
from ui.browser import dom
from ui.browser.regions import Region
from ui.controller.controller import Change
from ui.kit.html import Html, h
from ui.kit.page import Page
from ui.kit.widgets import button, icon

# Older ones are still in the log.
_MOST_KEPT = 20


class Reminders:
    """The parts that wait for the GM. The oldest is shown, and play goes on under it.

    Unlike a notice, one outlasts the commands that deal with it, such as giving an effect. They go when the GM ends
    the turn or undoes a step. A player who ends a turn takes none away.
    """

    def __init__(self, page: Page) -> None:
        self._page = page
        # Each as its heading and its text.
        self._waiting: list[tuple[str, str]] = []
        self._region = Region(dom.by_id("reminders"))
        page.controller.subscribe(self._changed)

    def _changed(self, change: Change) -> None:
        if change.kind == "amended":
            return
        is_over = change.kind != "played" or (change.new_turn and not change.remote)
        units = self._page.state.units
        new = (
            (f"{units[event.unit].name}: {event.power}" if event.unit in units else event.power, event.text)
            for event in change.events
            if isinstance(event, LeftToGm)
        )
        self._show(list(dict.fromkeys((*(() if is_over else self._waiting), *new)))[-_MOST_KEPT:])

    def done(self, heading: str) -> None:
        self._show([each for each in self._waiting if each[0] != heading])

    def _show(self, waiting: list[tuple[str, str]]) -> None:
        self._waiting = waiting
        self._region.show(self._view() if waiting else "")

    def _view(self) -> Html:
        (heading, text), more = self._waiting[0], len(self._waiting) - 1
        return h(
            "div.notice.left-to-gm",
            icon("hand"),
            h("p", h("b", heading), "\n", h("small", "Left to you: "), text, tabindex=0),
            button(f"Next ({more})" if more else "Done", partial(self.done, heading)),
        )
