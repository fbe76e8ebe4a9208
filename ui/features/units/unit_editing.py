"""Editing a unit that is in the fight: its whole sheet, or one row of it. Each is one undo step."""

from __future__ import annotations

from engine.commands.edit_units import Edit
from engine.model.units import Sheet, Unit
from engine.records.edits import joined
from engine.rules.powers.sense import playable
from ui.features.units.editor.bench import Bench, TakeSheet
from ui.features.units.editor.power import add_power, edit_power
from ui.features.units.sheet_editor import SheetEditor, bench_for, edit_gear, edit_trait_or_routine
from ui.kit.html import Child
from ui.kit.page import Page
from ui.kit.widgets import submit
from ui.storage.sheets import StoredSheets


class UnitEditing:
    def __init__(self, page: Page, sheets: StoredSheets, unit: Unit) -> None:
        self.page, self.unit, self.bench = page, unit, bench_for(page, sheets, unit.side)

    def sheet(self) -> None:
        self.page.show(UnitSheet(self.bench, self.unit.sheet, self._put))

    def gear(self, path: str) -> None:
        edit_gear(self.bench, self.unit.sheet, path, self._put)

    def power(self, index: int) -> None:
        edit_power(self.bench, self.unit.sheet, index, self._put)

    def trait_or_routine(self, path: str) -> None:
        edit_trait_or_routine(self.bench, self.unit.sheet, path, self._put)

    async def new_power(self) -> None:
        await add_power(self.bench, self.unit.sheet, self._put)

    def _put(self, sheet: Sheet) -> bool:
        # A hero's sheet may have been changed in another tab since the editor opened.
        if now := self.page.state.units.get(self.unit.id):
            sheet = joined(self.unit.sheet, sheet, now.sheet)
        return self.page.do(Edit(self.unit.id, playable(self.page.game, sheet)))


class UnitSheet(SheetEditor):
    title = "Edit the sheet"

    def __init__(self, bench: Bench, sheet: Sheet, take: TakeSheet) -> None:
        super().__init__(bench, sheet)
        self.take = take

    def footer(self) -> Child:
        return submit("Save")

    def submit(self) -> None:
        self.take(self.checked())
