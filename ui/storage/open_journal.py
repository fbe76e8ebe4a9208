"""The journal of the open encounter or its campaign: notes each step of play in it, and stores it.

This module is part of the first download, so it imports the journal's own code only once that has come.
"""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from engine.history.fight import Fight
from engine.history.moments import Moment
from engine.limits import BadInput
from engine.model.state import Encounter
from ui.browser import archives, device, dom
from ui.browser.database import StorageError
from ui.controller.controller import Change, Controller
from ui.controller.signal import Signal
from ui.storage.encounters import new_mark
from ui.storage.open_encounter import OpenEncounter

if TYPE_CHECKING:
    from engine.journal.record import Journal, Stamp

    Edit = Callable[[Journal, Stamp], Journal]

# What is typed is stored after a pause this long, in milliseconds.
_PAUSE_MS = 500


class OpenJournal:
    """A journal is changed in memory, and then merged into the stored one, so no other tab's work is overwritten."""

    def __init__(self, encounter: OpenEncounter, controller: Controller, is_seen: Callable[[], bool]) -> None:
        """`is_seen` says whether the players can see the table at this moment."""
        self._encounter, self._controller, self._is_seen = encounter, controller, is_seen
        # Why the journal could not be read or stored, or "".
        self.fault = ""
        # Sent when a journal has been read, or has changed other than by `write`.
        self.changed: Signal[[]] = Signal()
        self._key, self._writer = "", new_mark()
        self._held: dict[str, Journal] = {}
        self._wanted: set[str] = set()
        self._unsaved: set[str] = set()
        # Edits that wait for the journal's code or for its text, each with its journal's key and its time.
        self._waiting: list[tuple[str, Edit, float]] = []
        self._working, self._is_following = asyncio.Lock(), False
        self._timer = dom.Timer(self.catch_up_soon, _PAUSE_MS)
        controller.subscribe(self._note)
        dom.listen(dom.window, "beforeunload", self._leaving)

    @property
    def key(self) -> str:
        """The key of the journal at the table. It stays that of the real fight while a simulated one is open."""
        if not (self._encounter.real_key and self._key):
            self._key = self._controller.state.campaign or self._encounter.identity
        return self._key

    @property
    def place(self) -> str:
        """The open encounter's key in the journal."""
        return self._encounter.identity

    @property
    def held(self) -> Journal | None:
        """The journal, or None until `catch_up` has read it."""
        return self._held.get(self.key)

    def held_under(self, key: str) -> Journal | None:
        """Return the journal of this key. If it has not been read, return None and begin to read it."""
        if key not in self._held and key not in self._wanted:
            self._wanted.add(key)
            self.catch_up_soon()
        return self._held.get(key)

    def write(self, edit: Edit, key: str = "") -> None:
        """Change the journal at the table, or that of this key, at once. It is stored after a pause."""
        self._waiting.append((key or self.key, edit, device.now()))
        self._apply()
        self._timer.start()

    async def catch_up(self) -> None:
        """Read the journal if need be, note all that waits, and store it. A failure is left in `fault`."""
        await archives.fetch_rest()
        async with self._working:
            self._follow_other_tabs()
            for key in {self.key, *self._wanted, *(key for key, _, _ in self._waiting)} - self._held.keys():
                await self._merge(key)
                self.changed.send()
            if self._apply():
                self.changed.send()
            for key in list(self._unsaved):
                await self._merge(key)

    def _note(self, change: Change) -> None:
        key, state, fight = self.key, self._controller.state, self._controller.fight
        if self._encounter.real_key:
            return
        if change.kind == "played":
            moment = Moment(state, change.events)
            self._waiting.append((key, partial(_after_step, self.place, change, moment, self._is_seen()), device.now()))
        elif change.kind == "rewound" or (change.kind == "amended" and state.name != change.before.name):
            self._waiting.append((key, partial(_after_undo, self.place, change.before, fight), device.now()))
        else:
            return
        self.catch_up_soon()

    def note_showing(self) -> None:
        """Note what the players see, now that their screens show the table again."""
        self._waiting.append((self.key, partial(_after_curtain, self.place, self._controller.fight), device.now()))
        self.catch_up_soon()

    def catch_up_soon(self) -> None:
        async def quietly() -> None:
            # If the code cannot be downloaded, the edits wait for the next step.
            with suppress(BadInput):
                await self.catch_up()

        dom.spawn(quietly())

    def _apply(self) -> bool:
        """Make the waiting edits to the journals that have been read. Return whether that changed any."""
        from engine.journal.record import Stamp

        ready = [each for each in self._waiting if each[0] in self._held]
        self._waiting, before = [each for each in self._waiting if each[0] not in self._held], dict(self._held)
        for key, edit, now in ready:
            self._held[key] = edit(self._held[key], Stamp(self._writer, now))
        changed = {key for key, journal in self._held.items() if journal is not before[key]}
        self._unsaved |= changed
        return bool(changed)

    async def _merge(self, key: str) -> None:
        """Merge the held journal and the stored one into each other."""
        from engine.journal.record import Journal

        own, shelf = self._held.get(key), self._encounter.journals
        is_unsaved, stored = key in self._unsaved, None
        self._unsaved.discard(key)
        try:
            if own and is_unsaved:
                stored = await shelf.change(key, lambda old: old.merged(own) if old else own)
            else:
                stored = await shelf.read(key)
            self.fault = ""
        except (StorageError, BadInput) as error:
            self.fault = error.cause if isinstance(error, StorageError) else str(error)
            self._unsaved |= {key} if is_unsaved else set()
        self._held[key] = self._held.get(key, Journal()).merged(stored or Journal())

    def _follow_other_tabs(self) -> None:
        async def follow(key: str) -> None:
            async with self._working:
                before = self._held[key]
                await self._merge(key)
            if self._held[key] != before:
                self.changed.send()

        if not self._is_following:
            self._is_following = True
            self._encounter.journals.changed.subscribe(
                lambda key: dom.spawn(follow(key)) if key in self._held else None
            )

    def _leaving(self, event: dom.Event) -> None:
        """Store what has just been typed, and have the browser ask first so that the write can finish."""
        if self._unsaved and not self.fault:
            event.preventDefault()
            self.catch_up_soon()


def _after_step(place: str, change: Change, moment: Moment, is_seen: bool, journal: Journal, stamp: Stamp) -> Journal:
    from engine.journal.keeping import after_step

    return after_step(journal, place, change.before, moment, stamp, change.command, is_seen)


def _after_curtain(place: str, fight: Fight, journal: Journal, stamp: Stamp) -> Journal:
    from engine.journal.keeping import after_curtain

    return after_curtain(journal, place, fight, stamp)


def _after_undo(place: str, before: Encounter, fight: Fight, journal: Journal, stamp: Stamp) -> Journal:
    from engine.journal.keeping import after_undo

    return after_undo(journal, place, before, fight, stamp)
