"""Importing stat blocks, into the encounter or into the library."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from engine.commands.add_units import Recruit
from engine.fifth.blocks import StatBlock, read_stat_blocks
from engine.fifth.fitting import takes_monsters
from engine.fifth.icons import with_icon
from engine.limits import BadInput
from engine.model.units import FOES, PARTY
from engine.words import counted
from ui.browser import dom
from ui.features.units import stat_block_preview
from ui.features.units.fifth_rules import FifthRules
from ui.features.units.sheet_import import SheetImport, side_choice
from ui.kit.bestiary_file import fetch_bestiary
from ui.kit.html import Child, h
from ui.kit.notice import Notice
from ui.kit.page import Page
from ui.kit.widgets import icon_button, select, submit
from ui.mat.framing import Framing
from ui.storage.sheets import StoredSheets

# More kinds of monster than this are a bestiary, and not an encounter.
_BESTIARY = 12
_MOST_NAMED = 20


class ReadBlocks(NamedTuple):
    """The blocks of a text that could be read, and the reason for each that was `skipped`."""

    blocks: list[StatBlock]
    skipped: list[str]


async def read_blocks(page: Page, text: str) -> ReadBlocks:
    """Read stat blocks with the bestiary's spells, under a notice, as hundreds take a moment."""
    if not takes_monsters(page.state):
        raise BadInput(
            f"This is a stat block, which {page.game.title} cannot use. "
            "Bring it to an encounter of Any game, with the Fifth edition preset."
        )
    page.tell(reading := Notice("Reading the stat blocks…", alert=False, busy=True))
    try:
        await dom.painted()
        spells, skipped = (await fetch_bestiary()).spells, list[str]()
        return ReadBlocks([with_icon(block) for block in read_stat_blocks(text, spells, skipped)], skipped)
    finally:
        if page.notice is reading:
            page.notice = None


class StatBlockImport(SheetImport):
    look = "wide roster steady stat-blocks"
    help = "stat-blocks"
    # It outlasts the switch to Fifth edition, and closes itself after the import.
    stays = True

    def __init__(
        self,
        page: Page,
        framing: Framing,
        sheets: StoredSheets,
        show_library: Callable[[], Awaitable[None]],
        read: ReadBlocks,
    ) -> None:
        super().__init__(page, framing, sheets, show_library)
        blocks, self.skipped = read
        self.blocks, self.at, self.rules = blocks, 0, FifthRules(page)
        self.title = "Import a stat block" if len(blocks) == 1 else f"Import {len(blocks):,} stat blocks"
        self.place_for = "library" if len(blocks) > _BESTIARY else "encounter"
        # Heroes from another tracker have neither a type nor a challenge.
        self.side = FOES if any(block.kind or block.challenge for block in blocks) else PARTY

    def choose_side(self, side: str) -> None:
        self.side = side

    def turn_to(self, place: str) -> None:
        self.at = int(place)

    def previous(self) -> None:
        self.at = (self.at - 1) % len(self.blocks)

    def following(self) -> None:
        self.at = (self.at + 1) % len(self.blocks)

    def _chooser(self) -> Child:
        names = (
            block.sheet.name + (f" · {len(left)} left to you" if (left := block.left_to_gm) else "")
            for block in self.blocks
        )
        return len(self.blocks) > 1 and h(
            "div.row.sticky.leafing",
            icon_button("Previous block", self.previous, "chevron-left"),
            select(enumerate(names), self.at, id="block", aria_label="Stat block", on_input=self.turn_to),
            icon_button("Next block", self.following, "chevron-right"),
        )

    def _left_out(self) -> Child:
        named, more = self.skipped[:_MOST_NAMED], len(self.skipped) - _MOST_NAMED
        return bool(named) and h(
            "div.caution",
            h("p", h("b", f"{counted(len(self.skipped), 'block')} could not be read, and will be left out.")),
            (h("p", reason) for reason in named),
            more > 0 and h("p", f"And {more:,} more."),
        )

    def body(self) -> Child:
        block, on_mat = self.blocks[self.at], self.on_mat
        return (
            h(
                "div.options",
                self.place_choice(),
                on_mat and (side_choice(self.side, self.choose_side), self.place_field()),
            ),
            on_mat and self.rules.offer(),
            self._left_out(),
            self._chooser(),
            h(
                "div.compared",
                stat_block_preview.as_written(block),
                stat_block_preview.as_sheet(block, self.page.state, self.side),
            ),
        )

    def footer(self) -> Child:
        count, left = len(self.blocks), sum(len(block.left_to_gm) for block in self.blocks)
        rest = f"{counted(left, 'part')} left to you" if left else "nothing left to you"
        return h("span.says", f"{self.tally(count, count)}, with {rest}", role="status"), submit(
            "Import", autofocus=True
        )

    async def submit(self) -> None:
        if self.page.dialog is self:
            sheets = [block.sheet for block in self.blocks]
            await self.bring([Recruit(sheet, self.side) for sheet in sheets], sheets)

    def imported(self) -> None:
        if self.on_mat:
            self.page.show(None)
