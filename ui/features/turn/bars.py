"""The bar that floats at the foot of the mat: the next thing to tap for what is in hand."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from engine.kernel.game import game_of
from engine.kernel.plan import Refusal
from engine.model.state import Encounter
from engine.model.summary import named
from ui.controller.modes import Aiming, Holding, Placing
from ui.features.turn.actions import TurnActions
from ui.kit.html import Html, h
from ui.kit.numbers import odds_text
from ui.kit.widgets import bar, button, icon_button, rule_link
from ui.mat.targets import Target


def hand_bar(turn: TurnActions, targets: Sequence[Target]) -> Html | None:
    state, mode = turn.page.state, turn.hand.mode
    if isinstance(mode, Aiming):
        return _aiming(state, turn, mode, targets)
    if isinstance(mode, Holding):
        return _holding(state, turn, mode)
    if isinstance(mode, Placing):
        who = named(state.units[unit] for unit in mode.groups[0])
        return bar("Placing", h("span.says", f"Tap where {who} should stand."), cancel=turn.cancel)
    return None


def rulings_bar(turn: TurnActions) -> Html | None:
    rulings = turn.page.game.rulings(turn.page.state, None)
    buttons = (button(offer.label, partial(turn.take_ruling, offer.key, ""), offer.icon) for offer in rulings)
    return bar("The GM decides", h("span.says", rulings[0].note), buttons) if rulings else None


def _holding(state: Encounter, turn: TurnActions, holding: Holding) -> Html:
    moving = holding.unit in state.active
    words = f"Choose a square for {state.units[holding.unit].name}."
    waypoint = button(
        "Waypoint",
        turn.hand.toggle_waypoint,
        "map-pin",
        aria_pressed=holding.adds_waypoint,
        title="Or press Space",
    )
    rule = game_of(state).plan_move(state, state.units[holding.unit], state.turns[holding.unit]) if moving else None
    price = h("span.says", h("b.narrow-only", "Move"), h("small", rule.price), rule_link(rule.rule)) if rule else None
    options = icon_button("Damage, effects and sheet", partial(turn.select, holding.unit), "sliders-horizontal")
    return bar("Moving", h("span.says.wide-only", words), price, moving and waypoint, options, cancel=turn.cancel)


def _aiming(state: Encounter, turn: TurnActions, aim: Aiming, targets: Sequence[Target]) -> Html:
    offer = aim.offer
    on_square = offer.aim == "square"
    plan = (offer.aimed(at=aim.cursor) if on_square and aim.cursor else offer.command).plan(state)
    obstacle = plan.obstacle
    says = h(
        "span.says",
        h("b", offer.label),
        h("small", plan.explained if offer.chancy else offer.note),
        rule_link((obstacle or plan).rule),
    )
    caution = f"{obstacle.message} {plan.warning}".strip() if obstacle else plan.warning
    warning = caution and h("span.says.warning", caution)
    if on_square:
        if not aim.cursor:
            return bar("Aiming", says, warning, h("span.says", "Choose a square."), cancel=turn.cancel)
        confirm = button(f"{offer.label} here", turn.confirm_square, look="" if obstacle else "primary", id="confirm")
        caught = [
            h("span.words.caught", h("b", t.unit.name), h("small", t.odds and odds_text(t.odds))) for t in targets
        ]
        nobody = bool(offer.area) and not targets and h("span.says", "Catches nobody.")
        crowd = len(plan.caught) > 3 and h("small.caught", f"Catches {len(plan.caught)} units:")
        return bar("Aiming", says, confirm, warning, crowd, caught, nobody, cancel=turn.cancel)
    legal = [target for target in targets if not target.plan.refusals]
    buttons = (
        _target(turn, target, number, offer.chancy, obstacle) for number, target in enumerate(legal or targets[:3], 1)
    )
    return bar(
        "Targets", says, warning, not targets and h("span.says", "Choose any miniature."), buttons, cancel=turn.cancel
    )


def _target(turn: TurnActions, target: Target, number: int, priced: bool, said: Refusal | None) -> Html:
    refusal = target.plan.refusal
    odds = target.odds and odds_text(target.odds)
    if refusal:
        note = "" if refusal == said else refusal.code.replace("-", " ")
    else:
        note = odds or (target.plan.price if priced else "")
    return h(
        "button.button.target",
        h("span.words", h("b", target.unit.name, target.unit.hidden and h("i", " (hidden)")), " ", h("small", note)),
        cls=refusal and "spent",
        type="button",
        on_press=partial(turn.choose, target.unit.id),
        data_key=number if number < 10 else None,
    )
