"""A player's notes on their way to the GM's page. Until it has them this device keeps them, even over a reload."""

from __future__ import annotations

import json
from contextlib import suppress

from engine.limits import BadInput
from ui.browser import dom
from ui.browser.preferences import prefer, preference
from ui.remote.guest import Guest
from ui.remote.messages import LONGEST_NOTES, Noted, OwnHero

_PAUSE_MS = 800
_KEPT = "unsent-notes"


class Notes:
    def __init__(self, guest: Guest) -> None:
        self._guest = guest
        # What has been typed and is not yet with the GM, by hero.
        self._drafts: dict[str, str] = {}
        with suppress(ValueError):
            self._drafts = json.loads(preference(_KEPT))
        self._timer = dom.Timer(self.send, _PAUSE_MS)
        guest.changed.subscribe(self._follow)
        self._follow()

    def of(self, hero: OwnHero) -> str | None:
        """Return the hero's notes, or None while the GM's page has yet to read them."""
        return self._drafts.get(hero.key, hero.notes)

    def typed(self, hero: str, text: str) -> None:
        self._keep({**self._drafts, hero: text[:LONGEST_NOTES]})
        self._timer.start()

    def _keep(self, drafts: dict[str, str]) -> None:
        if drafts != self._drafts:
            self._drafts = drafts
            prefer(_KEPT, json.dumps(drafts))

    def _unsent(self) -> list[tuple[str, str]]:
        heroes = self._guest.status.heroes if self._guest.status else ()
        return [(hero.key, text) for hero in heroes if (text := self.of(hero)) is not None and text != hero.notes]

    def _follow(self) -> None:
        if self._guest.status and not self._guest.sending:
            arrived = {(hero.key, hero.notes) for hero in self._guest.status.heroes}
            self._keep({hero: text for hero, text in self._drafts.items() if (hero, text) not in arrived})
            if self._unsent():
                self._timer.start()

    def send(self) -> None:
        """Send one hero's draft. If the link is busy or down, its next change starts the timer again."""
        with suppress(BadInput):
            for hero, text in self._unsent()[:1]:
                self._guest.ask(Noted, hero, text)
