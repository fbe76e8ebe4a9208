"""Counts the changes of what players know, and says whether a command that was made on an earlier one still stands."""

from __future__ import annotations

from typing import Any

from engine.records.codec import encode
from engine.records.patches import difference
from engine.seats.outlook import Outlook
from ui.remote.messages import Step

# Stands in for a unit, for a command that is about a door.
DOORS = ""


class Steps:
    """A secret edit is no step. Nor does one player's move make stale what another is doing at the same time."""

    def __init__(self, visit: int) -> None:
        self.now: Step = (visit, 0)
        self.outlook: Outlook | None = None
        self._raw: dict[str, Any] = {}
        # The step at which all was last upset, and at which each unit last changed.
        self._upset = 0
        self._since: dict[str, int] = {}

    def advance(self, new: Outlook, upset: bool, acted: set[str], has_scene: bool) -> list[list[Any]] | None:
        """Gives the patch, or None if that is no step. `upset` is for undo and its like, and `acted` has who did."""
        old, raw = self.outlook, encode(new)
        patch = list(difference(self._raw, raw))
        if old and not (patch or acted or has_scene):
            return None
        self.now, self.outlook, self._raw = (self.now[0], self.now[1] + 1), new, raw
        if old is None or upset or (old.phase, old.view.round) != (new.phase, new.view.round):
            self._upset, self._since = self.now[1], {}
            return patch
        touched = {key for key, unit in new.units.items() if unit is not old.units.get(key)}.union(old.turns, new.turns)
        changed = {key for key in touched if _position(old, key) != _position(new, key)}
        doors = {DOORS} if old.view.board.portals != new.view.board.portals else set()
        self._since |= dict.fromkeys(changed | acted | doors, self.now[1])
        return patch

    def stands(self, step: Step, unit: str) -> bool:
        return step[0] == self.now[0] and max(self._upset, self._since.get(unit, 0)) <= step[1] <= self.now[1]


def _position(outlook: Outlook, key: str) -> object:
    unit = outlook.units.get(key)
    return unit and (unit.at, outlook.turns.get(key))
