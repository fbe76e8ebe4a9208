"""The rows of the table of actions that open the guide, the rulebook and the list of keys."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ui.kit.action_table import ActionSpec, ActionTable
from ui.kit.page import Page

if TYPE_CHECKING:
    from ui.kit.guide_text import Section


class HelpEntries:
    def __init__(self, page: Page, actions: ActionTable) -> None:
        self._page, self._actions = page, actions
        self._sections: list[Section] = []

    def rows(self) -> list[ActionSpec]:
        return [
            ActionSpec("Guide", "circle-help", self.guide, "Help", key="g"),
            ActionSpec("Rulebook", "book-open", self.rulebook, "Help", key="r"),
            ActionSpec("Keys", "keyboard", self.list_keys, "Help", key="?"),
        ]

    async def guide_sections(self) -> list[Section]:
        from ui.kit.guide_text import fetch_guide

        self._sections = self._sections or await fetch_guide()
        return self._sections

    async def guide(self, section: str = "") -> None:
        from ui.features.help.guide import Guide

        sections = await self.guide_sections()
        if isinstance(reading := self._page.dialog, Guide):
            reading.turn_to(section or sections[0].id)
        else:
            self._page.show(Guide(self._page, sections, section))

    def rulebook(self, rule: str = "") -> None:
        from ui.features.help.rulebook import Rulebook

        self._page.show(Rulebook(self._page, rule))

    def list_keys(self) -> None:
        from ui.features.help.keys import KeyList

        self._page.show(KeyList(self._page, self._actions.key_list()))
