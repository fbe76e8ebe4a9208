"""Numbers the snapshots that guests are sent, and says whether a command made on an earlier one is still current."""

from __future__ import annotations

from typing import Any

from engine.records.codec import encode
from engine.records.patches import difference
from engine.seats.snapshot import SeatSnapshot
from ui.remote.messages import Revision

# Stands in for a unit, for a command that is about a door.
DOORS = ""


class Revisions:
    """The latest snapshot and its number. A secret edit makes no revision, and one unit's move outdates no other's."""

    def __init__(self, visit: int) -> None:
        self.now: Revision = (visit, 0)
        self.snapshot: SeatSnapshot | None = None
        self._raw: dict[str, Any] = {}
        # The last revision that outdated every command, and the revision at which each unit last changed.
        self._all_outdated_at = 0
        self._since: dict[str, int] = {}

    def advance(
        self, new: SeatSnapshot, outdates_all: bool, acted: set[str], has_scene: bool
    ) -> list[list[Any]] | None:
        """Take a new snapshot, and return the edits that lead to it, or None if players have nothing to learn.

        `outdates_all` makes every command stale, as an undo does.
        `acted` has the units that have acted since the last revision.
        """
        old, raw = self.snapshot, encode(new)
        patch = list(difference(self._raw, raw))
        if old and not (patch or acted or has_scene):
            return None
        self.now, self.snapshot, self._raw = (self.now[0], self.now[1] + 1), new, raw
        if old is None or outdates_all or (old.phase, old.view.round) != (new.phase, new.view.round):
            self._all_outdated_at, self._since = self.now[1], {}
            return patch
        touched = {key for key, unit in new.units.items() if unit is not old.units.get(key)}.union(old.turns, new.turns)
        changed = {key for key in touched if _position(old, key) != _position(new, key)}
        doors = {DOORS} if old.view.board.portals != new.view.board.portals else set()
        self._since |= dict.fromkeys(changed | acted | doors, self.now[1])
        return patch

    def is_current(self, revision: Revision, unit: str) -> bool:
        return (
            revision[0] == self.now[0]
            and max(self._all_outdated_at, self._since.get(unit, 0)) <= revision[1] <= self.now[1]
        )


def _position(snapshot: SeatSnapshot, key: str) -> object:
    unit = snapshot.units.get(key)
    return unit and (unit.at, snapshot.turns.get(key))
