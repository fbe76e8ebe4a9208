"""What the GM is told while this tab cannot save, and how it comes to save again."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

from engine.limits import BadInput
from ui.browser import dom
from ui.controller.answers import READ_ONLY
from ui.features.encounters.opening import Opening
from ui.kit.actions import Action
from ui.kit.notice import Notice


class Tabs:
    def __init__(self, opening: Opening, on_writing: Callable[[], Awaitable[None]]) -> None:
        """Guard changes in this tab. `on_writing` is called when it takes over saving from another tab."""
        self.page, self.encounter, self.opening = opening.page, opening.encounter, opening
        self._on_writing = on_writing
        self._reclaiming = asyncio.Lock()
        self.page.controller.may_change = self._may_change
        dom.listen(dom.window, "focus", lambda _: self.page.run(self._reclaim) if self._is_elsewhere else None)

    @property
    def _is_elsewhere(self) -> bool:
        return self.encounter.saver.status == "elsewhere"

    def notice(self) -> Notice | None:
        saver, take_over = self.encounter.saver, ("Take over", self.take_over)
        if saver.overtaken:
            text = "This encounter was changed while open in another tab, so your last change here is not saved."
            return Notice(text, (("Keep mine as a copy", self.opening.keep_as_copy), take_over))
        if self._is_elsewhere:
            return Notice("This encounter is open in another tab, which is the one that saves it.", (take_over,))
        if saver.status == "failed":
            choices = (("Export a copy", self.opening.rescues.export), ("Try again", self.encounter.save))
            return Notice(f"This fight is not saved. {saver.fault}", choices)
        return None

    async def take_over(self) -> None:
        if not await self.encounter.open_stored(self.encounter.key, steal=True):
            self.encounter.open(self.page.controller.recorded)
        await self._on_writing()

    def _may_change(self, change: Action) -> bool:
        if self._is_elsewhere:
            self.page.run(partial(self._reclaim_for, change))
        return not self._is_elsewhere

    async def _reclaim(self) -> None:
        """Become the tab that saves, if the other tab has gone."""
        async with self._reclaiming:
            if self._is_elsewhere and not self.encounter.saver.has_unsaved and await self.encounter.become_writer():
                await self._on_writing()

    async def _reclaim_for(self, change: Action) -> None:
        controller = self.page.controller
        shown = controller.visit or controller.fight
        await self._reclaim()
        if self._is_elsewhere:
            raise BadInput(READ_ONLY.text)
        if (controller.visit or controller.fight) is shown:
            change()
        else:
            self.page.inform("Nothing was changed, as another tab had played on. This is the fight as it left it.")
