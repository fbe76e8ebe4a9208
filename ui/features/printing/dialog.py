"""Printing the mat or its miniatures."""

from __future__ import annotations

from typing import Annotated, Literal

from engine.records import Field, Record
from ui.browser.printer import print_pages
from ui.features.printing import paper
from ui.kit.forms import Form
from ui.kit.html import Child, h
from ui.kit.page import Page
from ui.kit.widgets import submit
from ui.storage.open_encounter import OpenEncounter


class _Print(Record):
    what: Annotated[Literal["the-mat", "a-blank-grid", "paper-miniatures"], Field("Print")] = "the-mat"
    size: Annotated[Literal["A4", "Letter"], Field("Paper")] = "A4"
    secrets: Annotated[bool, Field("Include secrets", help="What is under fog, and hidden units.")] = False


class Printing(Form[_Print]):
    title = "Print"
    help = "printing"

    def __init__(self, page: Page, encounter: OpenEncounter) -> None:
        super().__init__(page, _Print())
        self.encounter = encounter

    def body(self) -> Child:
        across, down = paper.tiling(self.page.state.board, self.value.size)
        pages = self.value.what != "paper-miniatures" and h(
            "p", f"The mat takes {across}×{down} sheets, after one that shows how they join."
        )
        return (
            self.fields(look="explained"),
            pages,
            h(
                "p.aside",
                "Print at 100%, not “fit to page”, with margins of half an inch or less. Each sheet has a line for "
                "checking the scale.",
            ),
        )

    def footer(self) -> Child:
        return submit("Print")

    async def submit(self) -> None:
        address, asked, fight = self.encounter.images.address, self.value, await self.encounter.latest_fight()
        if asked.what == "paper-miniatures":
            sheets = paper.miniatures(fight, asked.size, asked.secrets, address)
        else:
            sheets = paper.mat(fight, asked.size, asked.secrets, asked.what == "a-blank-grid", address)
        self.close()
        await print_pages(sheets)
