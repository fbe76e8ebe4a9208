"""The rulebook."""

from __future__ import annotations

from itertools import groupby
from typing import Any

from engine.kernel.game import TITLES
from engine.searching import is_found
from ui.browser import dom
from ui.kit import built
from ui.kit.dialog import Aside
from ui.kit.html import Child, Html, h
from ui.kit.page import Page
from ui.kit.widgets import search_box

_MARKS = (
    "Book: the game says so. Reading: the game can be read in more than one way. House: the game is "
    "silent, and this is Inchmat's answer."
)


class Rulebook(Aside):
    title = "Rulebook"
    look = "wide steady"

    def __init__(self, page: Page, rule: str) -> None:
        super().__init__(page, leads_back=bool(rule))
        self.rule, self.search = rule, ""

    def searched(self, text: str) -> None:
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
        search, game = self.search.strip(), self.page.state.game
        entries = [e for e in built.rulebook() if is_found(f"{e['id']} {e['section']} {e['text']}", search)]
        entries = sorted(
            (e for e in entries if search or e["book"] == game or e["book"] not in TITLES or e["id"] == self.rule),
            key=lambda e: e["book"] != game,
        )
        box = search_box(self.search, self.searched, "Search the rules", "Search every game")
        sections = [
            (h("h3", section), [self._entry(e) for e in group])
            for section, group in groupby(entries, key=lambda e: e["section"])
        ]
        return (
            h("div.row.sticky", box),
            h("p.aside", _MARKS),
            h("div.rulebook", sections or h("p.empty", "No rule matches.")),
        )
