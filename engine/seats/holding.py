"""Which units a seat holds. It holds them by name, so that it keeps them from one encounter to the next."""

from __future__ import annotations

from collections.abc import Collection

from ..model.state import Encounter
from ..model.units import PARTY, Unit
from ..visibility.fog import is_shown


def claimable(state: Encounter) -> list[Unit]:
    return [unit for unit in state.party() if not unit.summoned and is_shown(state, unit)]


def held(state: Encounter, names: Collection[str]) -> tuple[str, ...]:
    """The ids of those of the party with these names, and of what they have summoned."""
    own = [unit.id for unit in claimable(state) if unit.name in names] if names else []
    for unit in state.units.values() if own else ():
        if unit.summoned and unit.summoned.by in own and unit.side == PARTY and is_shown(state, unit):
            own.append(unit.id)
    return tuple(own)
