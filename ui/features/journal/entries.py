"""The rows of the table of actions that end a fight and tell of it, and what they open."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from engine.commands.order import Finish
from ui.browser import archives
from ui.kit.action_table import ActionSpec
from ui.kit.actions import Action
from ui.kit.gm_page import GmPage
from ui.kit.notice import Notice
from ui.storage.open_journal import OpenJournal


class JournalLinks(NamedTuple):
    """What other features do for this one."""

    save_log: Action
    export: Action
    go_to: Action
    explore: Action
    wake: Callable[..., None]
    last_backup: Callable[[], str]
    why_unseen: Callable[[], Notice | None]


class JournalEntries:
    def __init__(self, page: GmPage, journal: OpenJournal, links: JournalLinks) -> None:
        self._page, self._journal, self._links = page, journal, links

    def rows(self) -> list[ActionSpec]:
        page = self._page
        return [
            ActionSpec(
                "End the fight", "flag", self.finish, "This encounter", when=lambda: page.state.phase == "fight"
            ),
            ActionSpec("Summary", "list", self.summary, when=lambda: page.state.phase == "ended"),
            ActionSpec("Journal", "book-marked", self.show, "This encounter"),
        ]

    def finish(self) -> None:
        # The summary's code must be here before the fight ends, or running this again would end it twice.
        archives.require_rest()
        if self._page.do(Finish()):
            self.summary()

    def summary(self) -> None:
        from ui.features.journal.summary import Summary, WaysOn

        links = self._links
        ways = WaysOn(self.show, links.save_log, links.export, links.go_to, links.explore, links.wake)
        self._page.show(Summary(self._page, self._journal, ways, links.last_backup))

    async def show(self) -> None:
        from ui.features.journal.dialog import JournalDialog

        await self._journal.catch_up()
        self._page.show(JournalDialog(self._page, self._journal, self._links.why_unseen))
