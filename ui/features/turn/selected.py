"""What the turn adds to the bar of the selection: an attack on it, or its way into the fight."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import islice

from engine.analysis.odds import is_a_save
from engine.commands.engaging import Engage, attacks_of, engagement
from engine.kernel.offers import Offer
from engine.kernel.plan import Plan
from engine.model.units import NEUTRAL, PARTY, Unit
from ui.features.turn.actions import TurnActions
from ui.features.turn.modifiers import chips_view, modifier_chips
from ui.features.turn.unit_actions import UnitActions
from ui.kit.html import Child, Html, h
from ui.kit.numbers import brief_odds
from ui.kit.widgets import button
from ui.mat.chances import Chances

_MOST_ATTACKS = 3


def selection_offers(turn: TurnActions, chances: Chances) -> list[Html]:
    """Return the controls that lead the selection's bar, the likeliest first."""
    state, selected = turn.page.state, turn.hand.selected
    units = [state.units[key] for key in selected]
    if state.phase != "fight":
        foes = any(unit.side not in (PARTY, NEUTRAL) and unit.hp and not unit.left for unit in units)
        label = "Fight these" if len(units) > 1 else "Fight it"
        return [button(label, turn.start_with_selected, "dices", "primary")] if foes else []
    if any(unit.hp and not unit.left and not state.slot_of(unit.id) for unit in units):
        return [button("Join the fight", turn.join_selected, "dices", "primary")]
    actor = state.units.get(turn.hand.actor)
    if not (actor and len(units) == 1 and units[0].standing):
        return []
    strikes, chips = _strikes(turn, chances, actor, units[0]) if actor.is_enemy_of(units[0]) else ([], [])
    return [*strikes, *chips, *reaction_buttons(turn, units[0])]


def _strikes(turn: UnitActions, chances: Chances, actor: Unit, foe: Unit) -> tuple[list[Html], list[Html]]:
    """Return the buttons of the attacks on a foe, and the chips of what counts for their rolls."""
    attacks = list(islice(_attacks(turn, actor, foe), _MOST_ATTACKS))
    rolls = ((*engage.on_arrival(turn.page.state), foe.id) for _, engage, _ in attacks)
    return [_strike(turn, chances, *each) for each in attacks], modifier_chips(turn.page, rolls)


def strikes_on(turn: UnitActions, chances: Chances, actor: Unit, foe: Unit) -> Child:
    buttons, chips = _strikes(turn, chances, actor, foe)
    counts = chips_view(chips)
    return bool(buttons) and h("span.group.strikes", buttons, counts, role="group", aria_label=f"{actor.name} attacks")


def reaction_buttons(turn: UnitActions, unit: Unit) -> Iterator[Html]:
    for offer in turn.page.offered(turn.page.game.forms.rulings(turn.page.state, unit)):
        if offer.usual:
            yield button(offer.label, partial(turn.offers.take_ruling, offer.key, unit.id), "reply", title=offer.note)


def _attacks(turn: UnitActions, actor: Unit, foe: Unit) -> Iterator[tuple[Offer, Engage, Plan]]:
    """Yield each possible attack: the usual weapon even after a walk, and others without moving."""
    state = turn.page.state
    for index, offer in enumerate(attacks_of(state, actor)):
        engage = Engage(actor.id, foe.id, key=offer.key) if index else engagement(state, actor, foe)
        if not (plan := engage.plan(state)).refusals:
            yield offer, engage.but(without=turn.hand.without), plan


def _strike(turn: UnitActions, chances: Chances, offer: Offer, engage: Engage, plan: Plan) -> Html:
    found = chances.of(turn.page.state, engage, engage.target)
    save = is_a_save(turn.page.state, offer.aimed(engage.target))
    label = f"Walk up, {offer.label}" if engage.to else offer.label
    return h(
        "button.button.strike",
        h("span.words", h("b", label), " ", h("small", brief_odds(found, save) if found else plan.price)),
        type="button",
        title=plan.explained,
        on_press=partial(turn.engage, engage.target, engage.key),
    )
