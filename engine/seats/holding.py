"""Which units a seat holds. It holds each hero by a key, so that it keeps them from one encounter to the next."""

from __future__ import annotations

from collections.abc import Collection, Mapping

from ..model.state import Encounter
from ..model.units import Unit
from ..records import cached

# What a key begins with if it is not a name.
IDENTITY = "hero:"


def key_of(unit: Unit) -> str:
    """Return the key by which a seat holds this unit: a campaign's hero has an identity, and any other its name."""
    return IDENTITY + unit.member if unit.member else unit.name


def claimable(state: Encounter) -> list[Unit]:
    return [unit for unit in _visible_party(state.layout) if not (unit.summoned or unit.home_side)]


def held(state: Encounter, heroes: Collection[str]) -> tuple[str, ...]:
    """Return the ids of the party's units with these keys, and of the units that they have summoned or control."""
    by_key, summoned = _index(state.layout)
    own = [unit for hero in heroes for unit in by_key.get(hero, ())]
    return (*own, *(key for key, by in summoned if by in own))


def heroes_by_key(state: Encounter) -> Mapping[str, Unit]:
    """Return the heroes by the key that a seat holds, with those that are hidden or play for another side now."""
    return _heroes(state.layout)


@cached
def _heroes(layout: Encounter) -> dict[str, Unit]:
    own = (unit for unit in layout.units.values() if unit.is_hero)
    return {key_of(unit): unit for unit in own}


@cached
def _visible_party(state: Encounter) -> list[Unit]:
    return [unit for unit in state.party() if not unit.hidden]


@cached
def _index(state: Encounter) -> tuple[dict[str, list[str]], list[tuple[str, str]]]:
    by_key: dict[str, list[str]] = {}
    for unit in claimable(state):
        by_key.setdefault(key_of(unit), []).append(unit.id)
    party = _visible_party(state)
    controlled = [(u.id, effect.giver) for u in party if u.home_side and (effect := u.in_state("controlled"))]
    return by_key, [*((unit.id, unit.summoned.by) for unit in party if unit.summoned), *controlled]
