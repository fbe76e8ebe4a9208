"""The odds of single deeds, worked out between frames so that a drag never waits for them."""

from __future__ import annotations

from collections.abc import Callable

from engine.analysis.odds import Odds, odds
from engine.commands.deeds import Deed
from engine.commands.engaging import Engage
from engine.kernel.command import Command
from engine.model.state import Encounter
from ui.browser import dom


class Chances:
    def __init__(self, on_odds: Callable[[], object]) -> None:
        self._on_odds = on_odds
        self._state: Encounter | None = None
        self._known: dict[tuple[Command, str], Odds | None] = {}
        self._pending: list[tuple[Command, str]] = []
        self._timer = dom.Timer(self._work, 25)

    def of(self, state: Encounter, deed: Command, target: str) -> Odds | None:
        """Return the deed's odds, or None until they have been worked out. `on_odds` is called then."""
        if state is not self._state:
            self.forget()
            self._state = state
        if (deed, target) not in self._known:
            self._known[deed, target] = None
            self._pending.append((deed, target))
            self._timer.start()
        return self._known[deed, target]

    def forget(self) -> None:
        """Drop the odds that are known, and those that are yet to be worked out."""
        self._known, self._pending = {}, []

    def _work(self) -> None:
        if self._pending and self._state:
            deed, target = self._pending.pop(0)
            state, attack = deed.on_arrival(self._state) if isinstance(deed, Engage) else (self._state, deed)
            self._known[deed, target] = odds(state, attack, target) if isinstance(attack, Deed) else None
            self._timer.start()
            self._on_odds()
