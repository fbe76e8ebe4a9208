"""The palette itself: a combobox. The keyboard stays in its box while the arrow keys move through the list."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING

from engine.limits import BadInput
from engine.words import counted
from ui.browser import archives, dom
from ui.features.palette import sources
from ui.features.palette.finding import Entry, Group, find
from ui.kit.actions import Action
from ui.kit.dialog import Aside
from ui.kit.excerpts import excerpt
from ui.kit.html import Child, Html, h
from ui.kit.page import Page
from ui.kit.widgets import icon

if TYPE_CHECKING:
    from ui.kit.guide_text import Section

# A search first shows `_FEW` rows of each group. Each "more" adds a `_PAGE`.
_FEW, _PAGE = 6, 30
_ROWS_BY_KEY = {"arrowdown": 1, "arrowup": -1, "pagedown": _FEW, "pageup": -_FEW}


class Palette(Aside):
    title = "Find anything"
    look = "steady palette"
    of_the_turn = True
    help = "finding-anything"

    def __init__(self, page: Page, groups: Iterable[Group]) -> None:
        super().__init__(page, leads_back=True)
        self.groups = list(groups)
        self.typed, self.active = "", 0
        self._most: dict[str, int] = {}
        self._list()

    async def add_late_groups(
        self, groups: Iterable[Group], guide: Callable[[], Awaitable[Iterable[Section]]], read: Callable[[str], object]
    ) -> None:
        """Add `groups` once the late code has loaded, and then insert the guide before the last group."""
        try:
            await archives.fetch_rest()
            self.groups += groups
            if self.typed:
                self._list_again()
                self.page.redraw()
            self.groups.insert(-1, sources.guide(await guide(), read))
        except BadInput:
            if self.page.dialog is self:
                raise
        self._list_again()

    def _list_again(self) -> None:
        """Rebuild the list with any new groups. The row that the GM has moved to stays chosen."""
        chosen = self.listed[self.active] if self.active else None
        self._list()
        self.active = self.listed.index(chosen) if chosen in self.listed else 0

    def searched(self, text: str) -> None:
        self.typed, self.active, self._most = text, 0, {}
        self._list()
        dom.by_id("dialog-body").scrollTop = 0

    def _list(self) -> None:
        self.listed: list[Entry] = []
        self._spans: list[tuple[str, range]] = []
        # The rows that lengthen a group, and so leave the palette open.
        self._more: set[int] = set()
        self._count = 0
        for title, entries in find(self.groups, self.typed):
            start, most = len(self.listed), self._most.get(title, _FEW if self.typed.strip() else 3 * _PAGE)
            if len(entries) == most + 1:
                # "1 more" would take the room of the row that it hides.
                most += 1
            self.listed += entries[:most]
            if len(entries) > most:
                self._more.add(len(self.listed))
                more = partial(self._lengthen, title, most + _PAGE)
                self.listed.append(Entry(f"{len(entries) - most:,} more", more, "ellipsis"))
            self._spans.append((title, range(start, len(self.listed))))
            self._count += len(entries)
        self._rows = [self._row(index, False) for index in range(len(self.listed))]

    def _lengthen(self, title: str, most: int) -> None:
        self._most[title] = most
        self._list()
        dom.focus("#search")

    def move(self, by: int) -> None:
        """Move the highlight. A move of one row wraps round the ends, and a longer one stops at them."""
        count = len(self.listed)
        if count:
            self.active = (self.active + by) % count if abs(by) == 1 else max(0, min(count - 1, self.active + by))
            self.page.redraw()
            dom.focus("#search")
            dom.scroll_to(f"#found-{self.active}")

    def action_for(self, key: str) -> Action | None:
        if key in ("ctrl+k", "escape"):
            return self.close
        return partial(self.move, _ROWS_BY_KEY[key]) if key in _ROWS_BY_KEY else None

    def choose(self, index: int) -> None:
        self.active = index
        if index not in self._more and self.back:
            # The dialog beneath may need to clean up.
            self.back.dismiss()
            self.page.show(None)
        elif index not in self._more:
            self.close()
        self.page.run(self.listed[index].action)

    def submit(self) -> None:
        if self.listed:
            self.choose(self.active)

    def _row(self, index: int, active: bool) -> Html:
        entry = self.listed[index]
        note = excerpt(entry.text, self.typed.lower().split()) if entry.quoted else entry.note
        return h(
            "div.item",
            icon(entry.symbol),
            h("span.words", h("b", entry.label), " ", note and h("small", note)),
            entry.price and (" ", h("span.price", entry.price)),
            entry.key and (" ", h("kbd", entry.key)),
            id=f"found-{index}",
            role="option",
            aria_selected=active,
            cls=entry.spent and "spent",
            on_press=partial(self.choose, index),
        )

    def body(self) -> Child:
        box = h(
            "input",
            id="search",
            value=self.typed,
            placeholder="An action, a creature, a rule or the guide",
            role="combobox",
            aria_label="Find",
            aria_autocomplete="list",
            aria_expanded=bool(self.listed),
            aria_controls="found",
            aria_activedescendant=f"found-{self.active}" if self.listed else None,
            autofocus=True,
            autocapitalize="off",
            spellcheck="false",
            enterkeyhint="go",
            on_input=self.searched,
        )
        groups = (
            h(
                "div",
                h("p.heading", title, aria_hidden=True),
                (self._row(index, True) if index == self.active else self._rows[index] for index in span),
                role="group",
                aria_label=title,
            )
            for title, span in self._spans
        )
        said = counted(self._count, "result") if self.listed else "Nothing matches. Try fewer words."
        return (
            h("div.sticky", box),
            h("div", groups, id="found", role="listbox", aria_label="Results", hidden=not self.listed),
            h("p", said, role="status", cls="unseen" if self.listed else "empty"),
        )
