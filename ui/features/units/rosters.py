"""Rosters from and to a spreadsheet."""

from __future__ import annotations

from collections.abc import Awaitable, Callable

from engine.formats import rosters
from engine.history.fight import Fight
from engine.model.units import FOES, NEUTRAL, PARTY
from engine.words import counted, listed
from ui.browser import files
from ui.features.units.joining import Joining
from ui.kit.dialog import Dialog
from ui.kit.html import Child, h
from ui.kit.notice import Notice
from ui.kit.page import Page
from ui.kit.widgets import button, labelled, submit
from ui.mat.framing import Framing

_MOST_ROWS = 100


class Spreadsheets(Dialog):
    title = "Units from a spreadsheet"
    stays = True
    help = "formats-rosters"

    def __init__(self, page: Page, framing: Framing, latest_fight: Callable[[], Awaitable[Fight]]) -> None:
        super().__init__(page)
        self.framing, self.latest_fight = framing, latest_fight
        self.text = ""

    def typed(self, text: str) -> None:
        self.text = text

    def template(self) -> None:
        files.download(f"{self.page.game.key} roster template", ".csv", rosters.template(self.page.game), "text/csv")

    async def export(self) -> None:
        state = (await self.latest_fight()).state
        files.download(f"{state.name} roster", ".csv", rosters.write(state.units.values()), "text/csv")

    def submit(self) -> None:
        self.page.show(RosterImport(self.page, self.framing, self.text))

    def body(self) -> Child:
        return (
            h(
                "p",
                "The columns are name, side, count, hp, speed and any other field of the sheet. Only name is needed.",
            ),
            labelled(
                "Paste cells, with their header row", h("textarea", self.text, rows=6, id="cells", on_input=self.typed)
            ),
            h(
                "div.grid",
                button("Open a CSV or TSV", files.pick, symbol="upload"),
                button("Get a template", self.template, symbol="table"),
                button("Export these units", self.export, symbol="download"),
            ),
        )

    def footer(self) -> Child:
        return submit("Read the cells")


class RosterImport(Joining):
    help = "formats-rosters"

    def __init__(self, page: Page, framing: Framing, cells: bytes | str) -> None:
        super().__init__(page, framing)
        self.roster = roster = rosters.read(cells, page.game)
        self.title = f"A roster of {counted(sum(recruit.count for recruit in roster.recruits), 'unit')}"

    def _unknown(self) -> str:
        names = self.roster.unknown_columns
        return (
            f"Left out, as a {self.page.game.title} sheet has no such thing: {listed(f'“{name}”' for name in names)}."
            if names
            else ""
        )

    def body(self) -> Child:
        recruits = self.roster.recruits
        rows = (
            h("tr", h("th", r.sheet.name, scope="row"), h("td", r.side), h("td", r.count), h("td", r.sheet.hp))
            for r in recruits[:_MOST_ROWS]
        )
        table = h(
            "table", h("thead", h("tr", (h("th", name) for name in ("Name", "Side", "Count", "HP")))), h("tbody", rows)
        )
        more = len(recruits) > _MOST_ROWS and h("p.aside", f"And {counted(len(recruits) - _MOST_ROWS, 'more row')}.")
        known = {PARTY, FOES, NEUTRAL, *(unit.side for unit in self.page.state.units.values())}
        new = listed(f"“{side}”" for side in dict.fromkeys(r.side for r in recruits) if side not in known)
        cautions = (self._unknown(), new and f"A side of its own, hostile to both the party and the foes: {new}.")
        return [h("p.caution", words) for words in cautions if words], table, more, self.place_field()

    def footer(self) -> Child:
        return submit("Import", autofocus=True)

    def submit(self) -> None:
        if not self.enlist(self.roster.recruits):
            return
        self.ask_where()
        if self._unknown():
            self.page.tell(Notice(f"The units are added. {self._unknown()}"))
