"""The library: the GM's own sheets and the starters, and adding units from them."""

from __future__ import annotations

from contextlib import suppress
from functools import partial

from engine.commands.add_units import Recruit
from engine.model.units import FOES, NEUTRAL, PARTY, Sheet
from engine.words import counted, titled
from ui.browser.database import StorageError
from ui.features.units.joining import Joining
from ui.kit.actions import Action
from ui.kit.html import Child, Html, h
from ui.kit.page import Page
from ui.kit.widgets import button, checkbox, choices, icon_button, search_box
from ui.mat.framing import Framing
from ui.mat.miniatures import token
from ui.storage.sheets import StoredSheets


class Library(Joining):
    title = "Add units"
    look = "wide steady"
    stays = True
    help = "preparing"

    def __init__(self, page: Page, framing: Framing, sheets: StoredSheets, spreadsheets: Action) -> None:
        super().__init__(page, framing)
        self.sheets, self.spreadsheets = sheets, spreadsheets
        self.own: list[Sheet] = []
        self.search, self.hidden, self.added = "", False, ""
        self.side = FOES if any(unit.side == PARTY for unit in page.state.units.values()) else PARTY

    async def refresh(self) -> None:
        # The starters serve even where storage does not.
        with suppress(StorageError):
            self.own = [sheet for sheet in await self.sheets.all() if type(sheet) is self.page.game.sheet]

    def _sheet(self, key: str) -> Sheet:
        """A key is "own" or "starter", and the name."""
        kind, _, name = key.partition(" ")
        return next(sheet for sheet in (self.own if kind == "own" else self.page.game.starters) if sheet.name == name)

    def searched(self, text: str) -> None:
        self.search = text

    def choose_side(self, side: str) -> None:
        self.side = side

    def toggle_hidden(self, _: str) -> None:
        self.hidden = not self.hidden

    def add_sheet(self, sheet: Sheet, count: int = 1) -> None:
        if self.enlist([Recruit(sheet, self.side, count=count, hidden=self.hidden)]):
            self.added = f"Added {count} × {sheet.name}. "

    def add(self, key: str, count: int) -> None:
        self.add_sheet(self._sheet(key), count)

    def edit(self, key: str) -> None:
        from ui.features.units.library_sheet import LibrarySheet
        from ui.features.units.sheet_editor import bench_for

        sheet = self._sheet(key) if key else self.page.game.sheet("New unit")

        async def keep(edited: Sheet) -> None:
            await self.sheets.keep(edited, sheet if key.startswith("own ") else None)
            await self.refresh()

        bench = bench_for(self.page, self.sheets, self.side)
        bench.over(LibrarySheet(bench, sheet, keep, self.add_sheet))

    async def delete(self, key: str) -> None:
        sheet = self._sheet(key)

        async def restore() -> None:
            await self.sheets.keep(sheet)
            await self.refresh()

        await self.sheets.remove(sheet)
        await self.refresh()
        self.page.inform(f"{sheet.name} is out of the library.", ("Put it back", restore))

    def _row(self, kind: str, sheet: Sheet) -> Html:
        page, key = self.page, f"{kind} {sheet.name}"
        facts = " · " + "".join(page.game.facts(sheet, page.state.settings)[:1])
        adding = (
            button(f"+{count}", partial(self.add, key, count), aria_label=f"Add {count} {sheet.name}", look="square")
            for count in (1, 3, 6)
        )
        return h(
            "li",
            token(sheet.name, self.side, sheet.icon, self.sheets.images.address(sheet.portrait)),
            h("span.words", h("b", sheet.name), h("small", f"{sheet.hp} HP", h("span.wide-only", facts))),
            kind == "own" and icon_button(f"Delete {sheet.name}", partial(self.delete, key), "trash-2"),
            icon_button(f"Edit {sheet.name}", partial(self.edit, key), "pencil"),
            adding,
        )

    def body(self) -> Child:
        page, wanted = self.page, self.search.casefold().strip()
        sides = dict.fromkeys([PARTY, FOES, NEUTRAL, *(unit.side for unit in page.state.units.values())])
        search = search_box(self.search, self.searched, "Search the library", "Search")
        lists = []
        for kind, title, sheets in (("own", "Your sheets", self.own), ("starter", "Starters", page.game.starters)):
            if rows := [
                self._row(kind, sheet) for sheet in sheets if wanted in f"{sheet.name} {sheet.notes}".casefold()
            ]:
                lists.append((h("h3", title), h("ul.list", rows)))
        side = choices("Side", ((side, titled(side)) for side in sides), self.side, self.choose_side)
        return (
            h("div.row.sticky", side, checkbox("Hidden", self.hidden, on_input=self.toggle_hidden), search),
            self.place_field(),
            h("div", lists or h("p.empty", "No sheet matches.")),
        )

    def footer(self) -> Child:
        tally = h("span.says", self.added, counted(len(self.page.state.units), "unit"), " in all", role="status")
        return (
            tally,
            button("Spreadsheet", self.spreadsheets, symbol="table"),
            button("New sheet", partial(self.edit, ""), "plus"),
            button("Done", self.close, look="primary"),
        )
