"""Where a zone that a unit has laid stands, and where it would go if its owner moved it (P15)."""

from __future__ import annotations

from ...board import Square
from ...model.powers import Using
from ...model.state import Encounter, Zone


def own_zone(state: Encounter, by: str, name: str) -> Zone | None:
    return next((zone for zone in reversed(state.zones) if zone.effect.giver == by and zone.effect.name == name), None)


def destination(state: Encounter, using: Using, start: Square) -> Square | None:
    """Return the square aimed at or, for a unit, the square beside it that is nearest to `start`."""
    target = next((state.units[key] for key in using.targets if key in state.units), None)
    if not (target and target.at):
        return using.at
    (left, top), size = target.at, target.size
    ring = ((x, y) for x in range(left - 1, left + size + 1) for y in range(top - 1, top + size + 1))
    beside = [at for at in ring if state.board.holds(at) and at not in target.squares()] or [target.at]
    return min(beside, key=lambda at: (at[0] - start[0]) ** 2 + (at[1] - start[1]) ** 2)
