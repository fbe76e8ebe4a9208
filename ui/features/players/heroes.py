"""The heroes that seats hold, with what the GM's browser stores of them: portraits, and their players' notes."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from engine.formats.images import PORTRAIT_PIXELS
from engine.journal.record import Text
from engine.journal.writing import with_first_players_notes, with_players_notes
from engine.limits import BadInput
from engine.model.units import Unit
from ui.browser import dom, files
from ui.controller.controller import Controller
from ui.remote.heroes import Heroes, Portrait
from ui.storage.open_encounter import OpenEncounter
from ui.storage.open_journal import OpenJournal


class StoredHeroes(Heroes):
    def __init__(self, controller: Controller, encounter: OpenEncounter, journal: OpenJournal) -> None:
        super().__init__(controller)
        self._encounter, self._journal = encounter, journal
        # By hero: the key of the journal that has its player's notes. It stays while the GM has another open.
        self._journals: dict[str, str] = {}

    def _here(self, hero: str) -> Unit | None:
        """Return the hero's unit in the open encounter. What befalls it in a simulated fight is not real."""
        return None if self._encounter.real_key else super()._here(hero)

    def _journal_of(self, hero: str) -> str:
        old, new = self._journals.setdefault(hero, self._journal.key), self._journal.key
        if old != new and (self._here(hero) or self._away(hero)):
            self.carry_notes(hero, hero)
        return self._journals[hero]

    def notes_of(self, hero: str) -> str | None:
        journal = self._journal.held_under(self._journal_of(hero))
        return journal.players_notes.get(hero, Text()).text if journal else None

    def keep_notes(self, hero: str, text: str) -> None:
        self._journal.write(partial(with_players_notes, hero, text), self._journal_of(hero))

    def carry_notes(self, old: str, new: str) -> None:
        """Let a hero's notes follow it to a new key or to the open journal, unless that has notes already."""
        source = self._journal.held_under(self._journals.get(old, self._journal.key))
        self._journals[new] = self._journal.key
        if source and (notes := source.players_notes.get(old)):
            self._journal.write(partial(with_first_players_notes, new, notes.text))

    def take_portrait(self, data: bytes, then: Callable[[Portrait | None], object]) -> None:
        async def take() -> None:
            images = self._encounter.images
            try:
                key = images.add((await files.fitted(data, PORTRAIT_PIXELS))[0])
            except BadInput:
                then(None)
            else:
                then(Portrait(key, images.address(key)))

        dom.spawn(take())
