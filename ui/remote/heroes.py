"""The heroes that seats hold, as the GM's page knows them, whether or not they are on the table."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import NamedTuple

from engine.commands.edit_units import Edit
from engine.kernel.plan import Refused
from engine.model.state import Encounter
from engine.model.units import Sheet, Unit
from engine.seats.holding import IDENTITY, heroes_by_key
from ui.controller.answers import Done
from ui.controller.controller import Controller


class Found(NamedTuple):
    """A hero, and an encounter that has the rules under which its sheet is read."""

    unit: Unit
    rules: Encounter


class Portrait(NamedTuple):
    """A picture that the GM's page holds: its key, and an address that the page can show."""

    key: str
    address: str


class Heroes:
    """The heroes of the open encounter and its campaign, by a seat's keys. A subclass adds what needs storage."""

    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        # Each hero as it was last seen, for while the GM has another encounter open.
        self._last: dict[str, Found] = {}
        self._notes: dict[str, str] = {}

    def _here(self, hero: str) -> Unit | None:
        return heroes_by_key(self._controller.state).get(hero)

    def _away(self, hero: str) -> Unit | None:
        """Return a hero of the open campaign, who may be in another encounter or sitting out."""
        campaign = self._controller.campaign
        member = campaign.members.get(hero.removeprefix(IDENTITY)) if campaign else None
        return member.unit if member else None

    def is_at_hand(self, hero: str) -> bool:
        """Return whether the hero is of the open encounter or its campaign. A seat also keeps those of others."""
        return bool(self._here(hero) or self._away(hero))

    def find(self, hero: str) -> Found | None:
        if unit := self._here(hero) or self._away(hero):
            self._last[hero] = Found(unit, self._controller.state)
        return self._last.get(hero)

    def names(self, heroes: Iterable[str]) -> tuple[str, ...]:
        """Return the names of these heroes, leaving out any of a campaign that has not been open."""
        names = (found.unit.name if (found := self.find(hero)) else hero for hero in heroes)
        return tuple([name for name in names if not name.startswith(IDENTITY)])

    def put_sheet(self, hero: str, sheet: Sheet) -> str:
        """Give a hero this sheet. Return why that cannot be done now, or ""."""
        if (unit := self._here(hero)) is None:
            if away := self._away(hero):
                return self._put_away(away, sheet)
            return "That hero is not in this encounter. Accept it where the party is."
        edit = Edit(unit.id, sheet)
        answer = self._controller.submit(edit, warned=self._controller.fight.plan(edit).warning, remote=True)
        return "" if isinstance(answer, Done) else getattr(answer, "text", "That cannot be done now.")

    def _put_away(self, hero: Unit, sheet: Sheet) -> str:
        try:
            return "" if self._controller.change_hero(hero.member, sheet) else "That cannot be done now."
        except Refused as refused:
            return refused.refusal.message

    def notes_of(self, hero: str) -> str | None:
        """Return what the hero's player has written, or None while that is still being read."""
        return self._notes.get(hero, "")

    def keep_notes(self, hero: str, text: str) -> None:
        self._notes[hero] = text

    def carry_notes(self, old: str, new: str) -> None:
        """Let a hero's notes follow it to a new key, unless that has notes already."""
        self._notes.setdefault(new, self._notes.get(old, ""))

    def take_portrait(self, data: bytes, then: Callable[[Portrait | None], object]) -> None:
        """Check a picture and hold it. Then call `then`, with None if it cannot be shown."""
        then(None)
