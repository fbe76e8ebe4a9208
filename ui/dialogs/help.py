"""The rulebook and the list of keys."""

from __future__ import annotations

from itertools import groupby
from typing import TYPE_CHECKING, Any

from ..browser import dom
from ..built import rulebook
from ..gestures.keys import SHORTCUTS
from ..html import Child, Html, h
from ..views.widgets import search_box
from . import Dialog

if TYPE_CHECKING:
    from ..app import App

_MARKS = (
    "Book: the game says so. Reading: the game can be read in more than one way. House: the game is "
    "silent, and this is Inchmat's answer."
)
_ON_THE_MAT = (
    ("Arrows", "Choose a square for the miniature, an area or a tool"),
    ("Enter", "Move or aim there; start or finish a tool's stroke"),
    ("Space", "Add a waypoint, also while dragging"),
    ("1 to 9", "Choose an action, and then its target"),
    ("Escape", "Put down, cancel or close"),
    ("Ctrl+Z, Ctrl+Y", "Undo, redo"),
    ("Shift+arrows", "Pan"),
)


class Rulebook(Dialog):
    title = "Rulebook"
    look = "wide steady"

    def __init__(self, app: App, rule: str) -> None:
        super().__init__(app)
        self.rule, self.search = rule, ""
        # A rule looked up from a dialog or a refusal leads back to it.
        self.back, self.notice = app.dialog if rule else None, app.desk.notice

    def close(self, _: str = "") -> None:
        super().close()
        self.app.tell(self.notice)

    def searched(self, _: str, text: str) -> None:
        self.search = text

    def shown(self) -> None:
        if dom.exists(found := dom.document.querySelector("#dialog .wanted")):
            found.scrollIntoView(dom.options(block="center"))

    def _entry(self, entry: dict[str, Any]) -> Html:
        marks = entry["id"] and h(
            "div.marks", h("b", entry["id"]), (h("span.badge", mark, cls=mark.lower()) for mark in entry["marks"])
        )
        # The build made this markup from the project's own docs.
        return h(
            "article",
            marks,
            h("div", Html(entry["html"])),
            cls=bool(self.rule) and entry["id"] == self.rule and "wanted",
        )

    def body(self) -> Child:
        words, game = self.search.casefold().split(), self.app.state.game
        entries = [
            e for e in rulebook() if all(word in f"{e['id']} {e['section']} {e['text']}".casefold() for word in words)
        ]
        entries = sorted(
            (e for e in entries if words or e["book"] in (game, "table") or e["id"] == self.rule),
            key=lambda e: e["book"] != game,
        )
        search = search_box(self.search, "Search the rules", "Search both games")
        sections = [
            (h("h3", section), [self._entry(e) for e in group])
            for section, group in groupby(entries, key=lambda e: e["section"])
        ]
        return (
            h("div.row.sticky", search),
            h("p.aside", _MARKS),
            h("div.rulebook", sections or h("p.empty", "No rule matches.")),
        )


class Keys(Dialog):
    title = "Keys"

    def body(self) -> Child:
        keys = (*_ON_THE_MAT, *((key.title(), purpose) for key, purpose, _, _ in SHORTCUTS))
        return h("dl.keys", ((h("dt", h("kbd", key)), h("dd", purpose)) for key, purpose in keys))
