"""What the dock and the bar offer while exploring, and the questions about groups."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from engine.commands.order import Start
from engine.model.state import Encounter
from engine.model.summary import named
from engine.model.units import Group, Unit
from engine.rules.effects import lasting_bar
from engine.rules.groups import asked_about, expected, groups, members, still_to_come
from engine.words import listed
from ui.features.turn.actions import TurnActions
from ui.kit.action_table import ActionTable
from ui.kit.html import Child, Html, h
from ui.kit.sight import SightSwitches
from ui.kit.widgets import bar, button


def ways_on(state: Encounter, actions: ActionTable) -> Child:
    in_sight = not Start().plan(state).refusals
    return (
        actions.icon_button("Set up", word="Set up"),
        bool(state.party()) and actions.icon_button("Rest"),
        bool(groups(state)) and actions.icon_button("Groups"),
        actions.button(
            "Roll initiative" if in_sight else "Choose who fights",
            "Fight" if in_sight else "Fight…",
            "primary end" if in_sight else "end",
            title="Roll initiative with whoever is in sight" if in_sight else "Choose who fights",
        ),
    )


def torch(turn: TurnActions, unit: Unit) -> Child:
    return turn.page.state.is_dark and SightSwitches(turn.page).torch_of(unit)


def question_bar(turn: TurnActions, forecast_group: Callable[[str], object]) -> Html | None:
    state = turn.page.state
    if asked := asked_about(state):
        return _asking(turn, asked, forecast_group)
    if state.outcome and (late := expected(state)):
        bring = button("Bring them in now", partial(turn.wake, *(group.name for group in late)), "swords")
        return bar("Still to come", h("span.says", still_to_come(state)), bring)
    return _held_up(turn, state) if state.phase == "exploring" else None


def _asking(turn: TurnActions, asked: Sequence[Group], forecast_group: Callable[[str], object]) -> Html:
    state, names = turn.page.state, [group.name for group in asked]
    who = named(unit for unit in members(state, names) if unit.hp)
    due, fighting = all(group.stance == "due" for group in asked), state.phase == "fight"
    yes = "Bring them in" if due else "They join the fight" if fighting else "Start the fight"
    return bar(
        "A meeting",
        h("span.says.meeting", h("b", f"{'Due now' if due else 'In sight'}: {listed(names)}"), h("small", who)),
        button(yes, partial(turn.wake, *names), "swords", "primary", aria_keyshortcuts="Y"),
        button("Not now", partial(turn.put_off, *names)),
        not fighting and button("Their odds", partial(forecast_group, names[0]), "chart-column"),
    )


def _held_up(turn: TurnActions, state: Encounter) -> Html | None:
    """Offer to lift a lasting condition that keeps one of the party from moving."""
    for unit in state.party():
        if unit.standing and (effect := lasting_bar(state, unit, "move")) and not effect.lent_by:
            lift = button("End it", partial(turn.lift, unit.id, effect.name), look="primary")
            return bar("Held up", h("span.says", f"{unit.name} cannot move: {effect.name}."), lift)
    return None
