"""The rows of the table of actions that add creatures or work on the selected ones, and what they open."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING, NamedTuple

from engine.model.units import Sheet
from ui.kit.action_table import ActionSpec, BarButton
from ui.kit.actions import Action
from ui.kit.gm_page import GmPage
from ui.kit.html import Html
from ui.mat.framing import Framing
from ui.storage.open_encounter import OpenEncounter

if TYPE_CHECKING:
    from ui.features.units.selection import Selection
    from ui.features.units.sheet import SheetPanel
    from ui.kit.sight import Sense

# What can be done to the selection: a label, an icon and the name of the method of `Selection`.
_ON_SELECTION = (
    ("Damage or heal the selection", "heart-pulse", "type_amount"),
    ("Put a condition or an effect on the selection", "sparkles", "add_effect"),
    ("Hide the selection from players, or show it", "eye-off", "hide"),
    ("Move the selection to a square", "locate-fixed", "gather"),
    ("Make the selection a group", "boxes", "group"),
    ("Copy the selection", "copy", "copy"),
)
# What can be done to the creature whose sheet would show: a label, an icon and the name of the method of `SheetPanel`.
_ON_SHEET = (
    ("Edit sheet", "pencil", "edit_sheet"),
    ("Add a power", "sparkles", "add_power"),
    ("Side, HP, actions", "sliders-horizontal", "edit_state"),
    ("Save to library", "bookmark", "keep"),
)


class UnitLinks(NamedTuple):
    """What other features do for this one. `offers` draws the turn's buttons for the selection."""

    cancel: Action
    offers: Callable[[], list[Html]]
    take_ruling: Callable[[str, str], None]
    pick_file: Action
    send_sheet: Callable[[Sheet], Awaitable[None]]
    wake: Callable[..., None]
    forecast_group: Callable[[str], None]
    balance: Callable[..., None]


class UnitEntries:
    def __init__(self, page: GmPage, encounter: OpenEncounter, framing: Framing, links: UnitLinks) -> None:
        self._page, self._encounter, self._framing, self._links = page, encounter, framing, links

    def rows(self) -> list[ActionSpec]:
        page = self._page
        # fmt: off
        return [
            ActionSpec("Add creatures", "user-plus", self.add, "Prepare", key="a",
                       button=BarButton("rail", shown=lambda: page.state.phase != "setup")),
            ActionSpec("Groups", "boxes", self.list_groups, "Prepare"),
            *(ActionSpec(label, icon, partial(self._on_selection, method), when=lambda: bool(page.hand.selected))
              for label, icon, method in _ON_SELECTION),
            *(ActionSpec(label, icon, partial(self._on_sheet, method), when=self._has_subject)
              for label, icon, method in _ON_SHEET),
            ActionSpec("Place in order", "list-ordered", partial(self._on_sheet, "reorder"),
                       when=lambda: self._has_subject() and page.state.phase == "fight"),
            ActionSpec("Take off the mat, or put on the mat", "move", partial(self._on_sheet, "lift"),
                       when=lambda: self._has_subject() and page.state.mat),
            ActionSpec("Torch: light it or put it out", "flame", partial(self._toggle_sense, "light"),
                       when=lambda: self._has_subject() and page.state.mat),
            ActionSpec("Darkvision: give it or take it away", "moon", partial(self._toggle_sense, "darkvision"),
                       when=lambda: self._has_subject() and page.state.mat),
        ]
        # fmt: on

    @cached_property
    def selection(self) -> Selection:
        from ui.features.units.selection import Selection

        links = self._links
        return Selection(self._page, links.cancel, links.offers, self._encounter.sheets, links.balance)

    @cached_property
    def sheet_panel(self) -> SheetPanel:
        from ui.features.units.sheet import SheetPanel

        return SheetPanel(self._page, self._encounter.sheets, self._links.take_ruling)

    def _has_subject(self) -> bool:
        return self._page.hand.subject(self._page.state) is not None

    def _on_sheet(self, method: str) -> object:
        return getattr(self.sheet_panel, method)()

    def _toggle_sense(self, sense: Sense) -> None:
        from ui.kit.sight import SightSwitches

        hand = self._page.hand
        SightSwitches(self._page).toggle(sense, "" if hand.selected else hand.held or hand.actor)

    def open_up(self, unit: str) -> None:
        self.selection.open_up(unit)

    def _on_selection(self, method: str) -> None:
        getattr(self.selection, method)()

    async def add(self, side: str = "") -> None:
        from ui.features.units.library import Library

        library = Library(self._page, self._framing, self._encounter.sheets, self.spreadsheets, self._links.send_sheet)
        library.side = side or library.side
        self._page.show(library)
        await library.refresh()

    def list_groups(self) -> None:
        from ui.features.units.groups import GroupList

        links = self._links
        self._page.show(GroupList(self._page, self._framing, links.wake, links.forecast_group, links.balance))

    def spreadsheets(self) -> None:
        from ui.features.units.rosters import Spreadsheets

        self._page.show(Spreadsheets(self._page, self.take_roster, self._encounter.latest_fight))

    def ask_for_roster(self) -> None:
        """Open the file picker over the spreadsheet dialog, so that cancelling shows other ways to bring a roster."""
        self.spreadsheets()
        self._links.pick_file()

    def take_roster(self, given: bytes | str) -> Awaitable[None] | None:
        """Show the preview of what was pasted or opened: a roster, or stat blocks, which take a while to read."""
        from engine.fifth.detecting import stat_blocks_in
        from ui.features.units.roster_import import RosterImport

        if text := stat_blocks_in(given):
            return self._take_stat_blocks(text)
        self._page.show(RosterImport(self._page, self._framing, self._encounter.sheets, self.add, given))
        return None

    async def _take_stat_blocks(self, text: str) -> None:
        from ui.features.units.stat_block_import import StatBlockImport, read_blocks

        blocks = await read_blocks(self._page, text)
        self._page.show(StatBlockImport(self._page, self._framing, self._encounter.sheets, self.add, blocks))
