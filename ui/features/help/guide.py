"""The GM's guide: a chapter at a time, or the sections that a search finds."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import partial

from ui.browser import dom
from ui.kit.dialog import Aside
from ui.kit.guide_text import Section
from ui.kit.html import Child, Html, h
from ui.kit.page import Page
from ui.kit.widgets import button, search_box


def _marked(markup: str, words: Sequence[str]) -> Html:
    """The build made this markup from the project's own docs. Its tags and entities are left as they are."""
    if not words:
        return Html(markup)
    wanted = "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
    return Html(
        re.sub(f"(<[^>]*>|&#?\\w+;)|{wanted}", lambda found: found[1] or f"<mark>{found[0]}</mark>", markup, flags=re.I)
    )


class Guide(Aside):
    title = "GM's guide"
    look = "wide steady guide"

    def __init__(self, page: Page, sections: Sequence[Section], wanted: str) -> None:
        super().__init__(page, leads_back=bool(wanted))
        self.sections = {section.id: section for section in sections}
        self.wanted, self.search = self.sections.get(wanted, sections[0]), ""

    def turn_to(self, section: str) -> None:
        self.wanted, self.search = self.sections[section], ""
        # A box that has the keyboard keeps its text.
        if dom.document.activeElement.matches("input"):
            dom.focus("#dialog .body")
        self.page.redraw()
        self.shown()

    def searched(self, text: str) -> None:
        self.search = text
        dom.by_id("dialog-body").scrollTop = 0

    def shown(self) -> None:
        dom.scroll_to("#dialog [aria-current]")
        dom.by_id("dialog-body").scrollTop = 0
        if dom.exists(found := dom.document.querySelector("#dialog .wanted")):
            found.scrollIntoView(dom.options(block="start"))

    def _found(self, words: Sequence[str]) -> list[Section]:
        """Those with the words in their titles come first."""
        found = (s for s in self.sections.values() if all(word in f"{s.title} {s.text}".casefold() for word in words))
        return sorted(found, key=lambda section: -sum(word in section.title.casefold() for word in words))

    def _section(self, section: Section, words: Sequence[str]) -> Html:
        opens = section.id == section.chapter
        return h(
            "section",
            bool(words) and not opens and h("small", self.sections[section.chapter].title),
            h("h3" if opens or words else "h4", _marked(h("span", section.title), words)),
            _marked(section.html, words),
            cls=section == self.wanted and not (opens or words) and "wanted",
        )

    def body(self) -> Child:
        words, everything = self.search.casefold().split(), self.sections.values()
        chapter = "" if words else self.wanted.chapter
        showing = self._found(words) if words else [section for section in everything if section.chapter == chapter]
        chapters = (
            button(section.title, partial(self.turn_to, section.id), aria_current=section.id == chapter or None)
            for section in everything
            if section.id == section.chapter
        )
        nothing = h("p.empty", "Nothing in the guide matches. The rulebook has the games' own rules.")
        return (
            h(
                "div.contents",
                search_box(self.search, self.searched, "Search the guide", "Search the guide"),
                h("nav", chapters, aria_label="Chapters"),
            ),
            h("div.pages", [self._section(section, words) for section in showing] or nothing),
        )
