"""A long press on a control does not press it. It shows an icon's name or an offer's text, or opens up a unit."""

from __future__ import annotations

import json
from collections.abc import Callable

from ui.browser import dom
from ui.kit.html import h
from ui.kit.taps import LONG_MS

_NAMED = ".bare[title], .offer[title]"
# The controls that stand for a unit. The first argument of each is its id.
_UNITS = "#order .chip[data-arg], #cards .card[data-arg], #dock .portrait"
# In pixels: about half a letter, and half the widest tag.
_HALF_LETTER, _HALF_TAG = 4, 110
# A text of more letters than this is set as a paragraph, which is wider.
_LONG_TEXT, _HALF_PARAGRAPH = 80, 222


class LongPress:
    def __init__(self, open_up: Callable[[str], object] | None) -> None:
        """Listen for long presses. One on a unit's control, or a right-click, passes the unit's id to `open_up`."""
        self._open_up = open_up
        self._holdable = f"{_NAMED}, {_UNITS}" if open_up else _NAMED
        self._held: dom.Element | None = None
        self._since = 0.0
        self._was_long = False
        self._timer = dom.Timer(self._name, LONG_MS)
        dom.listen(dom.document, "pointerdown", self._pressed)
        dom.listen(dom.document, "pointerup", self._released)
        dom.listen(dom.document, "pointercancel", self._let_go)
        dom.listen(dom.document, "contextmenu", self._context_menu)

    def swallows(self, click: dom.Event) -> bool:
        """Return whether this is the click that some browsers send after a long press. Key clicks have no `detail`."""
        was_long, self._was_long = self._was_long, False
        return was_long and bool(click.detail)

    def _context_menu(self, event: dom.Event) -> None:
        if self._held is not None or self._opened_up(dom.closest(event, _UNITS)):
            event.preventDefault()

    def _opened_up(self, control: dom.Element | None) -> bool:
        if control is None or not self._open_up or not control.matches(_UNITS):
            return False
        self._open_up(json.loads(dom.attribute(control, "data-arg"))[0])
        return True

    def _pressed(self, event: dom.Event) -> None:
        self._let_go(event)
        self._was_long, self._since = False, event.timeStamp
        self._held = None if event.pointerType == "mouse" else dom.closest(event, self._holdable)
        if self._held is not None and self._held.matches(_NAMED):
            self._timer.start()

    def _name(self) -> None:
        if self._held is None or not self._held.matches(_NAMED):
            return
        box, wide = self._held.getBoundingClientRect(), dom.window.innerWidth
        words = dom.attribute(self._held, "title")
        is_long = len(words) > _LONG_TEXT
        margin = min(_HALF_PARAGRAPH, wide / 2) if is_long else min(_HALF_TAG, _HALF_LETTER * (len(words) + 5))
        x = max(margin, min(wide - margin, box.left + box.width / 2))
        # Clear of the finger: above it, or well below where there is no room.
        y = box.top if box.top > 80 else box.top + box.height + 90
        name = h("div.tag.naming", words, style=f"left:{x:.0f}px;top:{y:.0f}px", id="naming", cls=is_long and "long")
        # A dialog covers all that is not inside it.
        self._held.closest("dialog, #app").insertAdjacentHTML("beforeend", str(name))

    def _released(self, event: dom.Event) -> None:
        held = self._held
        self._let_go(event)
        if self._was_long:
            self._opened_up(held)

    def _let_go(self, event: dom.Event) -> None:
        if self._held is None:
            return
        # By the events' own clock, as on a busy page the timer can run before a quick tap's release is heard.
        self._held, self._was_long = None, event.timeStamp - self._since >= LONG_MS
        if dom.exists(name := dom.by_id("naming")):
            name.remove()
