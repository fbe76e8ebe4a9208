"""Sets up the fight with some chosen foes, wherever on the map they and the party are."""

from __future__ import annotations

from collections.abc import Collection

from ..model.state import Encounter
from ..model.units import NEUTRAL, PARTY, Group, Unit
from ..rules.groups import members
from .tours import against

_CHOSEN = Group("The chosen foes")


def is_foe(unit: Unit) -> bool:
    return unit.side not in (PARTY, NEUTRAL) and bool(unit.hp) and not (unit.left or unit.summoned)


def fight_with(state: Encounter, keys: Collection[str]) -> Encounter:
    """Return the state for a `Forecast` of the fight with these foes. Raise `Refused` if there is no party to fight.

    In a fight that is under way, or on an open map, all are where they stand. In a dungeon the party walks up to the
    foes, and the other rooms are left out.
    """
    foes = [state.units[key] for key in keys]
    if state.phase == "fight" and not state.outcome and any(state.slot_of(key) for key in keys):
        return state
    if state.phase == "setup" and not any(foe.waits for foe in foes) and _is_one_scene(state):
        return state
    # Reinforcements are judged in the fight that they join.
    hosts = members(state, {foe.group.joins for foe in foes if foe.group and foe.is_due})
    first = [unit for unit in (*foes, *hosts) if not unit.is_due and is_foe(unit)] or foes
    names = list(dict.fromkeys(unit.group.name for unit in first if unit.group))
    group = Group(names[0]) if names else _CHOSEN
    together = {unit.id: unit.but(group=group) for unit in (*first, *members(state, names))}
    return against(state.but(units={**state.units, **together}), group.name)


def _is_one_scene(state: Encounter) -> bool:
    """Return whether the party is on the map, and no fog or shut door parts the map into rooms."""
    shut = any(portal.kind == "door" and not portal.open for portal in state.board.portals)
    return not state.mat or (state.fog.mode == "off" and not shut and all(unit.at for unit in state.party()))
