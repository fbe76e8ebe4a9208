"""Printing the mat or its miniatures."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Literal

from engine.records import Field, Record

from ..browser.printer import print_pages
from ..html import Child, h
from ..keeping.tabs import latest_fight
from ..views import paper
from ..views.widgets import submit
from .forms import Form

if TYPE_CHECKING:
    from ..app import App


class _Print(Record):
    what: Annotated[Literal["the-mat", "a-blank-grid", "paper-miniatures"], Field("Print")] = "the-mat"
    size: Annotated[Literal["A4", "Letter"], Field("Paper")] = "A4"
    secrets: Annotated[bool, Field("Include secrets", help="What is under fog, and hidden units.")] = False


class Printing(Form[_Print]):
    title = "Print"

    def __init__(self, app: App) -> None:
        super().__init__(app, _Print())

    def body(self) -> Child:
        across, down = paper.tiling(self.app.state.board, self.value.size)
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

    async def submit(self, _: str) -> None:
        app, asked, fight = self.app, self.value, await latest_fight(self.app)
        if asked.what == "paper-miniatures":
            sheets = paper.miniatures(fight, asked.size, asked.secrets, app.shelf.images.address)
        else:
            sheets = paper.mat(fight, asked.size, asked.secrets, asked.what == "a-blank-grid", app.shelf.images.address)
        self.close()
        await print_pages(sheets)
