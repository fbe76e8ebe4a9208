"""The rows of the table of actions that the GM's page and a player's share."""

from __future__ import annotations

from functools import partial

from ui.features.turn.unit_actions import UnitActions
from ui.kit.action_table import ActionSpec
from ui.mat.altitude import change_height


def turn_keys(turn: UnitActions) -> list[ActionSpec]:
    """Return the actions of the unit that is acting or in hand."""
    return [
        ActionSpec("End the turn", "check", turn.end_turn, key="e"),
        ActionSpec("Pick up the miniature", "hand", turn.pick_up, key="m"),
        ActionSpec("Raise the flier", "arrow-up-from-line", partial(change_height, turn.page, 1), key="u"),
        ActionSpec("Lower the flier", "arrow-down-to-line", partial(change_height, turn.page, -1), key="v"),
        ActionSpec("All of its actions", "list", turn.offers.show_all_offers, key="o"),
    ]


def selection_keys(turn: UnitActions) -> list[ActionSpec]:
    return [
        ActionSpec("Select the next creature", "arrow-right", partial(turn.select_next, 1), key="]"),
        ActionSpec("Select the previous creature", "arrow-left", partial(turn.select_next, -1), key="["),
        ActionSpec("Say where the miniature is", "locate-fixed", turn.say_where, key="w"),
    ]
