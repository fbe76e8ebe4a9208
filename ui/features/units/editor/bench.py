"""What the editor's dialogs hand to one another."""

from __future__ import annotations

from collections.abc import Callable
from typing import Literal, NamedTuple

from engine.limits import BadInput
from engine.model.powers import Power
from engine.model.units import PARTY, Sheet
from ui.kit.dialog import Dialog
from ui.kit.html import Html
from ui.kit.page import Page
from ui.mat.miniatures import token
from ui.storage.sheets import StoredSheets

TakeSheet = Callable[[Sheet], object]


class Bench(NamedTuple):
    """The context that the editor's dialogs share.

    A power may summon a sheet, and its effect may give a power, so those dialogs are passed in to avoid import cycles.
    `summoned` is set while the sheet in hand is one that a power summons. `holder` is what has the power in hand.
    """

    page: Page
    sheets: StoredSheets
    sheet_dialog: Callable[[Bench, Sheet, TakeSheet], Dialog]
    power_dialog: Callable[[Bench, Power, Sheet, int, TakeSheet], Dialog]
    side: str = PARTY
    summoned: bool = False
    holder: Literal["sheet", "effect", "rules"] = "sheet"

    def over(self, dialog: Dialog) -> None:
        """Show a dialog that leads back to the open one."""
        dialog.back = self.page.dialog
        self.page.show(dialog)

    def token(self, sheet: Sheet) -> Html:
        return token(sheet.name, self.side, sheet.icon, self.sheets.images.address(sheet.portrait))

    def edit_summoned(self, sheet: Sheet, take: TakeSheet) -> None:
        self.over(self.sheet_dialog(self._replace(summoned=True, holder="sheet"), sheet, take))

    def check_can_summon(self) -> None:
        if self.summoned:
            raise BadInput("A creature that is summoned cannot summon: it could go on without end.")
