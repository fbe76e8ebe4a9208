"""The sheet editor, for a unit in the fight or for the library."""

from __future__ import annotations

from collections.abc import Awaitable, Callable

from engine.commands.edit_units import Edit
from engine.limits import BadInput
from engine.model.units import PARTY, Sheet, Unit
from engine.records.schema import editable
from ui.browser import files
from ui.kit.forms import Form
from ui.kit.html import Child, h
from ui.kit.notice import Notice
from ui.kit.page import Page
from ui.kit.widgets import button, submit
from ui.mat.miniatures import token
from ui.storage.images import Images

_PORTRAIT_PIXELS = 384


class SheetEditor(Form[Sheet]):
    look = "wide"
    side = PARTY

    def __init__(self, page: Page, images: Images, sheet: Sheet) -> None:
        super().__init__(page, sheet)
        self.images, self._opened_with = images, sheet

    @property
    def unsaved(self) -> bool:
        return self.value != self._opened_with or any(error for _, error in self._drafts.values())

    def dismiss(self) -> None:
        if self.unsaved:
            self.page.tell(Notice("This sheet has changes that are not saved.", (("Discard them", self.close),)))
        else:
            self.close()

    @property
    def take_image(self) -> Callable[[bytes], Awaitable[None]]:
        return self._take_portrait

    async def _take_portrait(self, data: bytes) -> None:
        self.value = self.value.but(portrait=self.images.add((await files.fitted(data, _PORTRAIT_PIXELS))[0]))

    def no_portrait(self) -> None:
        self.value = self.value.but(portrait="")

    def checked(self) -> Sheet:
        sheet = super().checked()
        if twice := sheet.repeated_name():
            raise BadInput(f"Two things on this sheet are called “{twice}”. Give each a name of its own.")
        return sheet

    def body(self) -> Child:
        page, sheet = self.page, self.value
        later = ("icon", "notes")
        facts = h("ul.facts", (h("li", fact) for fact in page.game.facts(sheet, page.state.settings)), id="facts")
        portrait = h(
            "div.row",
            button("Upload a portrait", files.pick, symbol="image"),
            sheet.portrait and button("Use the icon", self.no_portrait),
        )
        return (
            h(
                "div.heading.sticky",
                token(sheet.name, self.side, sheet.icon, self.images.address(sheet.portrait)),
                facts,
            ),
            self.fields(only=[name for name in editable(type(sheet)) if name not in later]),
            h("h3", "Miniature"),
            portrait,
            self.fields(only=later),
        )


class UnitSheet(SheetEditor):
    title = "Edit the sheet"

    def __init__(self, page: Page, images: Images, unit: Unit) -> None:
        super().__init__(page, images, unit.sheet)
        self.unit, self.side = unit.id, unit.side

    def footer(self) -> Child:
        return submit("Save")

    def submit(self) -> None:
        self.page.do(Edit(self.unit, self.checked()))
