"""What importing a roster and importing stat blocks share: the sheets go into the encounter or into the library."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Iterable, Sequence
from functools import partial

from engine import limits
from engine.commands.add_units import Recruit
from engine.model.units import FOES, NEUTRAL, PARTY, Sheet
from engine.words import counted, titled
from ui.features.units.joining import Joining
from ui.kit.html import Html, h
from ui.kit.notice import Notice
from ui.kit.page import Page
from ui.kit.widgets import choices
from ui.mat.framing import Framing
from ui.storage.sheets import StoredSheets, key_of


def captioned_choice(
    caption: str, options: Iterable[tuple[str, str]], chosen: str, choose: Callable[[str], None]
) -> Html:
    return h("div.field", h("span.caption", caption), choices(caption, options, chosen, choose))


def side_choice(chosen: str, choose: Callable[[str], None]) -> Html:
    return captioned_choice("Side", ((side, titled(side)) for side in (PARTY, FOES, NEUTRAL)), chosen, choose)


class SheetImport(Joining):
    look = "wide roster"

    def __init__(
        self, page: Page, framing: Framing, sheets: StoredSheets, show_library: Callable[[], Awaitable[None]]
    ) -> None:
        super().__init__(page, framing)
        self.sheets, self.show_library = sheets, show_library
        self.place_for = "encounter"
        self.storing = False

    def choose_place(self, place: str) -> None:
        self.place_for = place
        self.page.dismiss_notice()

    @property
    def on_mat(self) -> bool:
        return self.place_for == "encounter"

    def place_choice(self) -> Html:
        places = (("encounter", "This encounter"), ("library", "The library"))
        return captioned_choice("Put them in", places, self.place_for, self.choose_place)

    def tally(self, units: int, sheets: int) -> str:
        if self.on_mat:
            return f"{counted(units, 'creature')} for this encounter"
        return f"{counted(sheets, 'sheet')} for the library"

    def imported(self) -> None:
        """Take note that the import has been accepted."""

    async def bring(self, recruits: Sequence[Recruit], sheets: Sequence[Sheet]) -> None:
        """Add the recruits to the encounter, or the sheets to the library, as the GM has chosen."""
        if not self.on_mat:
            await self._keep(sheets)
        elif (total := sum(each.count for each in recruits) + len(self.page.state.units)) > limits.UNITS:
            too_many = f"That makes {total:,} creatures, past the limit of {limits.UNITS:,}."
            self.page.tell(Notice(too_many, (("Put them in the library", partial(self._keep, sheets)),)))
        elif self.enlist(recruits):
            self.imported()
            self.ask_where()

    async def _keep(self, sheets: Sequence[Sheet]) -> None:
        # A second tap may come while the first is still writing.
        if self.storing:
            return
        self.storing = True
        try:
            new = await self.sheets.keep_all(sheets)
        finally:
            self.storing = False
        self.imported()

        async def take_out() -> None:
            await self.sheets.remove(map(key_of, new))
            await self.show_library()

        await self.show_library()
        known = len(sheets) - len(new)
        said = f"{counted(len(new), 'new sheet')} in your library." + (f" It had the other {known:,}." if known else "")
        self.page.inform(said, *([("Take them out", take_out)] if new else []))
