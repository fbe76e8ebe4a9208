"""Tooltips for touch: a long press on an icon shows its name, or on an offer its text, and does not press it."""

from __future__ import annotations

from ui.browser import dom
from ui.kit.html import h

_LONG_MS = 500
# In pixels: about half a letter, and half the widest tag.
_HALF_LETTER, _HALF_TAG = 4, 110
# A text of more letters than this is set as a paragraph, which is wider.
_LONG_TEXT, _HALF_PARAGRAPH = 80, 222


class LongPress:
    def __init__(self) -> None:
        self._held: dom.Element | None = None
        self._since = 0.0
        self._was_long = False
        self._timer = dom.Timer(self._name, _LONG_MS)
        dom.listen(dom.document, "pointerdown", self._pressed)
        dom.listen(dom.document, "pointerup", self._released)
        dom.listen(dom.document, "pointercancel", self._released)
        dom.listen(dom.document, "contextmenu", lambda event: self._held is not None and event.preventDefault())

    def swallows(self, click: dom.Event) -> bool:
        """Return whether this is the click that some browsers send after a long press. Key clicks have no `detail`."""
        was_long, self._was_long = self._was_long, False
        return was_long and bool(click.detail)

    def _pressed(self, event: dom.Event) -> None:
        self._released(event)
        self._was_long, self._since = False, event.timeStamp
        self._held = None if event.pointerType == "mouse" else dom.closest(event, ".bare[title], .offer[title]")
        if self._held is not None:
            self._timer.start()

    def _name(self) -> None:
        if self._held is None:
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
        if self._held is None:
            return
        # By the events' own clock, as on a busy page the timer can run before a quick tap's release is heard.
        self._held, self._was_long = None, event.timeStamp - self._since >= _LONG_MS
        if dom.exists(name := dom.by_id("naming")):
            name.remove()
