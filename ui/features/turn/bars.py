"""The bar that floats at the foot of the mat: the next thing to tap for what is in hand."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from engine.analysis.odds import is_a_save
from engine.commands.power_offers import PowerOffer, last_resorts
from engine.kernel.game import game_of
from engine.kernel.offers import Offer
from engine.kernel.plan import Refusal
from engine.model.state import Encounter
from engine.model.summary import named
from engine.rules.groups import groups
from ui.controller.modes import Aiming, Holding, Placing
from ui.features.turn.actions import TurnActions
from ui.features.turn.modifiers import modifiers_view
from ui.features.turn.unit_actions import UnitActions
from ui.kit.html import Html, h
from ui.kit.numbers import hindrance, odds_text
from ui.kit.widgets import bar, button, icon_button, rule_link
from ui.mat.targets import Target


def hand_bar(turn: UnitActions, targets: Sequence[Target]) -> Html | None:
    state, mode = turn.page.state, turn.hand.mode
    if isinstance(mode, Aiming):
        return _aiming(state, turn, mode, targets)
    if isinstance(mode, Holding):
        return _holding(state, turn, mode)
    if isinstance(mode, Placing):
        who = named(state.units[unit] for unit in mode.groups[0])
        return bar("Placing", h("span.says", f"Tap where {who} should stand."), cancel=turn.cancel)
    return None


def rulings_bar(turn: TurnActions, forecast_group: Callable[[str], object]) -> Html | None:
    if groups(turn.page.state) or turn.page.state.phase == "exploring":
        from ui.features.turn.exploring import question_bar

        if question := question_bar(turn, forecast_group):
            return question
    rulings = turn.page.game.forms.rulings(turn.page.state, None)
    buttons = (button(offer.label, partial(turn.offers.take_ruling, offer.key, ""), offer.icon) for offer in rulings)
    return (
        bar("The GM decides", h("span.says", rulings[0].note), buttons)
        if rulings
        else _last_resort(turn) or _given_move(turn.page.state)
    )


def _given_move(state: Encounter) -> Html | None:
    """Draw the news of a move out of turn, such as a legendary one, which lapses as this turn ends."""
    unit = next((unit for unit in state.units.values() if unit.recent.may_move and unit.hp), None)
    if unit is None or state.phase != "fight":
        return None
    far = game_of(state).scale.words(unit.recent.may_move)
    return bar("A move out of turn", h("span.says", f"Drag {unit.name} up to {far}, before this turn ends."))


def _last_resort(turn: UnitActions) -> Html | None:
    state = turn.page.state
    for unit in state.units.values() if state.phase == "fight" else ():
        if not unit.hp and unit.id not in turn.offers.passed_over and (offers := last_resorts(state, unit)):
            buttons = (
                button(o.label, partial(turn.offers.take_ruling, o.key, unit.id), o.icon, "primary", title=o.note)
                for o in offers
            )
            says = h("span.says", f"{unit.name} is down, but can still use:")
            return bar("A last resort", says, buttons, cancel=partial(turn.offers.pass_over, unit.id))
    return None


def _holding(state: Encounter, turn: UnitActions, holding: Holding) -> Html:
    moving = holding.unit in state.in_play
    words = f"Choose a square for {state.units[holding.unit].name}."
    waypoint = button(
        "Waypoint",
        turn.hand.toggle_waypoint,
        "map-pin",
        aria_pressed=holding.adds_waypoint,
        title="Or press Space",
    )
    budget = state.turns.get(holding.unit) if moving else None
    rule = budget and game_of(state).plan_move(state, state.units[holding.unit], budget)
    price = h("span.says", h("b.narrow-only", "Move"), h("small", rule.price), rule_link(rule.rule)) if rule else None
    options = icon_button(
        "Damage, effects and sheet", partial(turn.select, holding.unit), "sliders-horizontal", word="Sheet"
    )
    return bar("Moving", h("span.says.wide-only", words), price, moving and waypoint, options, cancel=turn.cancel)


def _aiming(state: Encounter, turn: UnitActions, aim: Aiming, targets: Sequence[Target]) -> Html:
    offer, tentative = aim.offer, aim.tentative
    plan = (tentative or offer.command).plan(state)
    obstacle = plan.obstacle
    says = h(
        "span.says",
        h("b", offer.label),
        h("small", plan.explained if offer.chancy else offer.note),
        rule_link((obstacle or plan).rule),
        isinstance(offer, PowerOffer) and h("small.reminder.wide-only", offer.note.partition(". ")[2]),
    )
    caution = f"{obstacle.message} {plan.warning}".strip() if obstacle else plan.warning
    warning = caution and h("span.says.warning", caution)
    if aim.at_square and (tentative is None or offer.after(state, tentative)):
        return bar("Aiming", says, warning, h("span.says", offer.prompt or "Choose a square."), cancel=turn.cancel)
    aims = ((state, tentative or offer.aimed(each.unit.id), each.unit.id) for each in targets if not each.plan.refusals)
    counts = modifiers_view(turn.page, aims)
    if tentative:
        where = " here" if aim.at_square else f" on {state.units[aim.target].name}" if aim.target else ""
        confirm = button(offer.label + where, turn.offers.confirm_aim, look="" if obstacle else "primary", id="confirm")
        other = aim.target and button("Another target", partial(turn.hand.consider, ""))
        save = is_a_save(state, tentative)
        caught = [
            h("span.words.caught", h("b", t.unit.name), h("small", t.odds and odds_text(t.odds, save))) for t in targets
        ]
        nobody = bool(offer.area) and not targets and h("span.says", "Catches nobody.")
        crowd = len(plan.caught) > 3 and h("small.caught", f"Catches {len(plan.caught)} creatures:")
        return bar("Aiming", says, confirm, other, warning, crowd, caught, nobody, counts, cancel=turn.cancel)
    legal = [target for target in targets if not target.plan.refusals or target.unit.id in offer.chosen]
    buttons = (_target(turn, offer, target, number, obstacle) for number, target in enumerate(legal or targets[:3], 1))
    prompt = offer.prompt or ("" if targets else "Choose any miniature.")
    stop = offer.can_stop and button("No more targets", turn.offers.stop_choosing, look="primary")
    choice = h("div.targets", buttons, stop)
    return bar("Targets", says, warning, prompt and h("span.says.prompt", prompt), choice, counts, cancel=turn.cancel)


def _target(turn: UnitActions, offer: Offer, target: Target, number: int, said: Refusal | None) -> Html:
    refusal = target.plan.refusal
    helps = offer.aim == "friend" and target.unit.id == turn.hand.actor
    odds = target.odds and odds_text(target.odds, is_a_save(turn.page.state, offer.aimed(target.unit.id)), helps)
    if refusal:
        note = "" if refusal == said else hindrance(refusal) or refusal.code.replace("-", " ")
    else:
        note = odds or (target.plan.price if offer.chancy else "")
    return h(
        "button.button.target",
        h("span.words", h("b", target.unit.name, target.unit.hidden and h("i", " (hidden)")), " ", h("small", note)),
        cls=refusal and "spent",
        type="button",
        aria_pressed=target.unit.id in offer.chosen if offer.prompt else None,
        on_press=partial(turn.choose, target.unit.id),
        data_key=number if number < 10 else None,
    )
