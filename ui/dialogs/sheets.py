"""The sheet editor, for a unit in the fight or for the library."""

from __future__ import annotations

from typing import TYPE_CHECKING

from engine.core.editing import Edit
from engine.core.units import PARTY, Sheet, Unit
from engine.limits import BadInput
from engine.records.schema import editable

from ..browser import files
from ..desk import Notice
from ..html import Child, h
from ..views.miniatures import token
from ..views.widgets import button, submit
from .forms import Form

if TYPE_CHECKING:
    from ..app import App

_PORTRAIT_PIXELS = 384


class SheetEditor(Form[Sheet]):
    look = "wide"
    takes_image = True
    side = PARTY

    def __init__(self, app: App, sheet: Sheet) -> None:
        super().__init__(app, sheet)
        self._opened_with = sheet

    @property
    def unsaved(self) -> bool:
        return self.value != self._opened_with or any(error for _, error in self._drafts.values())

    def dismiss(self, _: str = "") -> None:
        if self.unsaved:
            self.app.tell(Notice("This sheet has changes that are not saved.", (("Discard them", self.close),)))
        else:
            self.close()

    async def take_image(self, data: bytes) -> None:
        self.value = self.value.but(portrait=self.app.shelf.images.add((await files.fitted(data, _PORTRAIT_PIXELS))[0]))

    def no_portrait(self, _: str) -> None:
        self.value = self.value.but(portrait="")

    def checked(self) -> Sheet:
        sheet = super().checked()
        if twice := sheet.repeated_name():
            raise BadInput(f"Two things on this sheet are called “{twice}”. Give each a name of its own.")
        return sheet

    def body(self) -> Child:
        app, sheet = self.app, self.value
        later = ("icon", "notes")
        facts = h("ul.facts", (h("li", fact) for fact in app.game.facts(sheet, app.state.settings)), id="facts")
        portrait = h(
            "div.row",
            button("Upload a portrait", "files.pick", symbol="image"),
            sheet.portrait and button("Use the icon", ".no_portrait"),
        )
        return (
            h(
                "div.heading.sticky",
                token(sheet.name, self.side, sheet.icon, app.shelf.images.address(sheet.portrait)),
                facts,
            ),
            self.fields(only=[name for name in editable(type(sheet)) if name not in later]),
            h("h3", "Miniature"),
            portrait,
            self.fields(only=later),
        )


class UnitSheet(SheetEditor):
    title = "Edit the sheet"

    def __init__(self, app: App, unit: Unit) -> None:
        super().__init__(app, unit.sheet)
        self.unit, self.side = unit.id, unit.side

    def footer(self) -> Child:
        return submit("Save")

    def submit(self, _: str) -> None:
        self.app.do(Edit(self.unit, self.checked()))
