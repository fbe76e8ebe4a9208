"""Rosters from and to a spreadsheet. Stat blocks come in by the same doors."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from functools import partial

from engine.fifth.fitting import plays_fifth_edition, takes_monsters
from engine.formats import rosters
from engine.history.fight import Fight
from ui.browser import files
from ui.kit.dialog import Dialog
from ui.kit.html import Child, h
from ui.kit.page import Page
from ui.kit.widgets import button, labelled, submit


class Spreadsheets(Dialog):
    stays = True

    def __init__(self, page: Page, take: Callable[[str], object], latest_fight: Callable[[], Awaitable[Fight]]) -> None:
        super().__init__(page)
        self.take, self.latest_fight = take, latest_fight
        self.text = ""
        # A GM of the Fifth edition more often has stat blocks.
        self.expect("stat blocks" if plays_fifth_edition(page.state) else "a spreadsheet")

    def expect(self, source: str) -> None:
        self._is_for_blocks = source == "stat blocks"
        self.title = f"Creatures from {source}"
        self.help = "stat-blocks" if self._is_for_blocks else "rosters-rosters"

    def typed(self, text: str) -> None:
        self.text = text

    def template(self) -> None:
        files.download(f"{self.page.game.key} roster template", ".csv", rosters.template(self.page.game), "text/csv")

    async def export(self) -> None:
        state = (await self.latest_fight()).state
        files.download(f"{state.name} roster", ".csv", rosters.write(state.units.values()), "text/csv")

    def submit(self) -> object:
        return self.take(self.text)

    def body(self) -> Child:
        pasted = "Paste stat blocks" if self._is_for_blocks else "Paste cells, with their header row"
        return (
            h("p", "Bring one stat block or hundreds, as text, Markdown or JSON.")
            if self._is_for_blocks
            else h(
                "p",
                "Bring a party, an encounter or a whole bestiary, as you keep it. Only names are needed. You will see "
                "what each column is taken for.",
                takes_monsters(self.page.state) and " Stat blocks can be pasted or opened here too.",
            ),
            labelled(pasted, h("textarea", self.text, rows=6, id="cells", on_input=self.typed)),
            h(
                "div.grid",
                button("Open a file" if self._is_for_blocks else "Open a workbook or CSV", files.pick, symbol="upload"),
                button("A spreadsheet instead", partial(self.expect, "a spreadsheet"), symbol="table")
                if self._is_for_blocks
                else (
                    button("Get a template", self.template, symbol="table"),
                    button("Export these creatures", self.export, symbol="download"),
                ),
            ),
        )

    def footer(self) -> Child:
        return submit("Read them" if self._is_for_blocks else "Read the cells")
