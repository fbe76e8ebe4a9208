"""Printing the mat or its miniatures."""

from __future__ import annotations

from typing import Annotated, Literal

from engine.history.fight import Fight
from engine.records import Field, Record
from engine.visibility.players import players_view
from ui.browser.printer import print_pages
from ui.features.printing import paper
from ui.features.printing.pictures import revealed_tiles
from ui.kit.forms import Form
from ui.kit.html import Child, Html, h
from ui.kit.page import Page
from ui.kit.widgets import choices, submit
from ui.storage.open_encounter import OpenEncounter

_COPIES = {
    False: ("Players' copy", "Only what the player screen shows now: no secret, and nothing under fog."),
    True: ("GM's copy", "Everything, with its secrets. The notes of the pins and traps follow the map."),
}


class _Print(Record):
    what: Annotated[Literal["the-mat", "the-map-on-one-sheet", "a-blank-grid", "paper-miniatures"], Field("Print")] = (
        "the-mat"
    )
    size: Annotated[Literal["A4", "Letter"], Field("Paper")] = "A4"


class Printing(Form[_Print]):
    title = "Print"
    help = "printing"

    def __init__(self, page: Page, encounter: OpenEncounter) -> None:
        super().__init__(page, _Print())
        self.encounter, self.secrets = encounter, False
        # Cutting a large picture into tiles takes a moment.
        self._is_preparing = False

    def choose_copy(self, secrets: bool) -> None:
        self.secrets = secrets
        if secrets:
            # Start loading the pins' pictures, so that they are ready to print.
            for pin in self.page.state.pins:
                self.encounter.images.address(pin.image)

    def body(self) -> Child:
        across, down = paper.tiling(self.page.state.board, self.value.size)
        pages = self.value.what in ("the-mat", "a-blank-grid") and h(
            "p", f"The mat takes {across}×{down} sheets, after one that shows how they join."
        )
        copies = choices("Copy", ((key, name) for key, (name, _) in _COPIES.items()), self.secrets, self.choose_copy)
        return (
            self.fields(look="explained"),
            self.value.what != "a-blank-grid" and (copies, h("p.aside", _COPIES[self.secrets][1])),
            pages,
            h(
                "p.aside",
                "Print at 100%, not “fit to page”, with margins of half an inch or less. Each sheet has a line for "
                "checking the scale.",
            ),
        )

    def footer(self) -> Child:
        return submit("Preparing…" if self._is_preparing else "Print", aria_disabled=self._is_preparing)

    async def _copy(self, fight: Fight) -> paper.Copy:
        if self.secrets:
            return paper.gm_copy(fight, self.encounter.images.address)
        view = players_view(fight)
        return paper.players_copy(
            view, await revealed_tiles(view, self.encounter.images), self.encounter.images.address
        )

    async def _sheets(self) -> Html:
        address, asked, fight = self.encounter.images.address, self.value, await self.encounter.latest_fight()
        if asked.what == "paper-miniatures":
            return paper.miniatures(fight, asked.size, self.secrets, address)
        if asked.what == "a-blank-grid":
            return paper.blank(fight.state.board, asked.size)
        return paper.mat(await self._copy(fight), asked.size, tiled=asked.what == "the-mat")

    async def submit(self) -> None:
        if self._is_preparing:
            return
        self._is_preparing = True
        self.page.redraw()
        try:
            sheets = await self._sheets()
        finally:
            self._is_preparing = False
        if self.page.dialog is self:
            self.close()
            await print_pages(sheets)
