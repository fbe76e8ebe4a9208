"""The turn's rows of the table of actions. A player's page has `turn_keys` and `selection_keys` too."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from ui.features.turn.dock import PLAY_FOES, PLAY_TURN
from ui.features.turn.unit_actions import UnitActions
from ui.kit.action_table import ActionSpec, BarButton
from ui.mat.altitude import change_height

if TYPE_CHECKING:
    from ui.features.turn.actions import TurnActions


def rows(turn: TurnActions) -> list[ActionSpec]:
    page, controller = turn.page, turn.page.controller
    # fmt: off
    return [
        ActionSpec("Undo", "undo-2", controller.undo, key="ctrl+z",
                   button=BarButton("top", enabled=lambda: controller.fight.can_undo)),
        ActionSpec("Redo", "redo-2", controller.redo, key="ctrl+y",
                   button=BarButton("top", enabled=lambda: controller.fight.can_redo)),
        *turn_keys(turn),
        ActionSpec("Next of the creatures that act or explore together", "users", turn.next_actor, key="n"),
        ActionSpec(PLAY_TURN, "bot", turn.play_by_bot, key="b"),
        ActionSpec(PLAY_FOES, "fast-forward", turn.foes.play, key="f"),
        ActionSpec("While exploring: whether the party follows", "footprints", page.hand.toggle_together, key="t"),
        ActionSpec("Take a message's first choice, such as “Allow anyway”", "check", turn.say_yes, key="y"),
        *selection_keys(turn),

        # Before and after a fight
        ActionSpec("Roll initiative", "dices", turn.start, when=lambda: page.state.phase != "fight"),
        ActionSpec("Choose who fights", "swords", turn.choose_fighters, when=lambda: page.state.phase != "fight"),
        ActionSpec("Fight these: the selection against the party", "dices", turn.start_with_selected,
                   when=lambda: page.state.phase != "fight" and bool(page.hand.selected)),
        ActionSpec("Join the fight", "dices", turn.join_selected,
                   when=lambda: page.state.phase == "fight" and not all(map(page.state.slot_of, page.hand.selected))),
        ActionSpec("Set up", "pencil-ruler", turn.set_up, when=lambda: page.state.phase == "exploring"),
        ActionSpec("Play on", "play", turn.play_on, when=lambda: bool(page.state.paused)),
        ActionSpec("Rest", "tent", turn.rest, when=lambda: page.state.phase != "fight" and bool(page.state.party())),
        ActionSpec("Explore", "compass", turn.explore, "This encounter", key="x",
                   purpose="Let the party move without turns", when=lambda: page.state.phase != "exploring"),
    ]
    # fmt: on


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
