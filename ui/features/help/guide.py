"""The GM's guide: a chapter at a time, or a list of the sections that a search finds."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from engine.searching import Searchable, ranked, searches_for
from ui.browser import dom
from ui.kit.dialog import Aside
from ui.kit.excerpts import excerpt, highlighted
from ui.kit.guide_text import Section
from ui.kit.html import Child, Html, h
from ui.kit.page import Page
from ui.kit.widgets import button, search_box


class Guide(Aside):
    title = "GM's guide"
    look = "wide steady guide"

    def __init__(self, page: Page, sections: Sequence[Section], wanted: str) -> None:
        super().__init__(page, leads_back=bool(wanted))
        self.sections = {section.id: section for section in sections}
        self._index = [(Searchable(section.title, section.text), section) for section in sections]
        self.wanted, self.search = self.sections.get(wanted, sections[0]), ""
        # The words of the search that led to this section.
        self._sought: list[str] = []

    def turn_to(self, section: str) -> None:
        self.wanted, self._sought, self.search = self.sections[section], self.search.lower().split(), ""
        # A focused input keeps its text through a redraw, so move the focus away.
        if dom.document.activeElement.matches("input"):
            dom.focus("#dialog .body")
        self.page.redraw()
        self.shown()

    def searched(self, text: str) -> None:
        self.search = text
        dom.by_id("dialog-body").scrollTop = 0

    def submit(self) -> None:
        if self.search.strip() and (found := self._found()):
            self.turn_to(found[0].id)

    def shown(self) -> None:
        dom.scroll_to("#dialog [aria-current]")
        dom.by_id("dialog-body").scrollTop = 0
        for selector, block in ((".wanted", "start"), ("mark", "nearest")):
            if dom.exists(found := dom.document.querySelector(f"#dialog {selector}")):
                found.scrollIntoView(dom.options(block=block))

    def _found(self) -> list[Section]:
        return [section for _, section in ranked(self._index, searches_for(self.search, plurals=False))]

    def _results(self, words: Sequence[str]) -> Html:
        rows = [
            h(
                "li",
                h(
                    "button.item",
                    highlighted(h("span.words", h("b", s.title), " ", h("small", excerpt(s.text, words))), words),
                    type="button",
                    on_press=partial(self.turn_to, s.id),
                ),
            )
            for s in self._found()
        ]
        nothing = "Nothing in the guide matches. The rulebook has the games' own rules."
        return h("ul.list", rows) if rows else h("p.empty", nothing, role="status")

    def _section(self, section: Section) -> Html:
        opens, wanted = section.id == section.chapter, section == self.wanted
        return h(
            "section",
            h("h3" if opens else "h4", section.title),
            # The build made this markup from the project's own docs.
            highlighted(Html(section.html), self._sought if wanted else ()),
            cls=wanted and not opens and "wanted",
        )

    def body(self) -> Child:
        words, everything = self.search.lower().split(), self.sections.values()
        chapter = "" if words else self.wanted.chapter
        chapters = (
            button(section.title, partial(self.turn_to, section.id), aria_current=section.id == chapter or None)
            for section in everything
            if section.id == section.chapter
        )
        pages = (self._section(section) for section in everything if section.chapter == chapter)
        return (
            h(
                "div.contents",
                search_box(self.search, self.searched, "Search the guide", "Search the guide"),
                h("nav", chapters, aria_label="Chapters"),
            ),
            h("div.pages", self._results(words) if words else pages),
        )
