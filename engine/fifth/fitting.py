"""Which encounters the monsters of the fifth edition fit. Asking loads no game that is not in play."""

from __future__ import annotations

from ..model.state import Encounter, Settings


def takes_monsters(state: Encounter) -> bool:
    """Return whether a sheet that was read from a stat block can join this encounter."""
    return state.game == "any-game"


def fifth_edition() -> Settings:
    from ..systems.any_game.fifth_edition import FIFTH_EDITION

    return FIFTH_EDITION


def plays_fifth_edition(state: Encounter) -> bool:
    """Return whether the encounter is on the Fifth edition preset, or on a table's own variant of it.

    A variant is known by having most of the preset's conditions, which no other preset has.
    """
    if not takes_monsters(state):
        return False
    own, preset = ({each.name for each in rules.conditions or ()} for rules in (state.settings, fifth_edition()))
    return 2 * len(own & preset) > len(preset)
