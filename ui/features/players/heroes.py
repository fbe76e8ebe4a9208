"""The heroes that seats hold, with what the GM's browser stores of them: portraits, and their players' notes."""

from __future__ import annotations

from collections.abc import Callable

from engine.limits import BadInput
from engine.model.units import Unit
from ui.browser import dom, files
from ui.controller.controller import Controller
from ui.remote.heroes import Heroes, Portrait
from ui.storage.open_encounter import OpenEncounter

_PORTRAIT_PIXELS = 384


class StoredHeroes(Heroes):
    def __init__(self, controller: Controller, encounter: OpenEncounter) -> None:
        super().__init__(controller)
        self._encounter = encounter

    def _here(self, hero: str) -> Unit | None:
        """Return the hero's unit in the open encounter. What befalls it in a simulated fight is not real."""
        return None if self._encounter.real_key else super()._here(hero)

    def take_portrait(self, data: bytes, then: Callable[[Portrait | None], object]) -> None:
        async def take() -> None:
            images = self._encounter.images
            try:
                key = images.add((await files.fitted(data, _PORTRAIT_PIXELS))[0])
            except BadInput:
                then(None)
            else:
                then(Portrait(key, images.address(key)))

        dom.spawn(take())
