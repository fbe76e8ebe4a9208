"""Which encounters the monsters of the fifth edition fit. Asking loads no game that is not in play."""

from __future__ import annotations

from ..model.state import Encounter, Settings

# The game of which the Fifth edition is a preset.
GAME = "any-game"


def takes_monsters(state: Encounter) -> bool:
    """Return whether a sheet that was read from a stat block can join this encounter."""
    return state.game == GAME


def fifth_edition() -> Settings:
    from ..systems.any_game.fifth_edition import FIFTH_EDITION

    return FIFTH_EDITION


def is_fifth_edition(settings: Settings) -> bool:
    """Return whether these settings are the Fifth edition preset, or a table's own variant of it."""
    from ..systems.any_game import fifth_edition

    return isinstance(settings, type(fifth_edition.FIFTH_EDITION)) and fifth_edition.is_fifth_edition(settings)


def plays_fifth_edition(state: Encounter) -> bool:
    return takes_monsters(state) and is_fifth_edition(state.settings)
