"""The bar that floats at the foot of the mat: the next thing to tap, or what to do with the selection."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from engine.core.deeds import caught_units
from engine.core.game import game_of
from engine.core.odds import Odds
from engine.core.plan import Plan, Refusal
from engine.core.state import Encounter
from engine.core.summary import named
from engine.core.units import Unit

from ..desk import Aim, Desk
from ..html import Child, Html, h
from .numbers import odds_text
from .tools import tool_options
from .widgets import button, icon_button, rule_link


class Target(NamedTuple):
    unit: Unit
    plan: Plan
    odds: Odds | None = None


def prompt(state: Encounter, desk: Desk, targets: Sequence[Target]) -> Html:
    if desk.aim:
        return _aiming(state, desk, desk.aim, targets)
    if desk.held:
        return _holding(state, desk)
    if desk.gathering:
        who = named(state.units[unit] for unit in desk.selected)
        return _bar("Placing", h("span.says", f"Tap where {who} should stand."), closes=True)
    if desk.selected:
        return _selection(state, desk)
    if desk.tool != "play":
        return _bar("Tool options", tool_options(state, desk), _template(state, desk))
    if rulings := game_of(state).rulings(state, None):
        buttons = (button(offer.label, "play.ruling", offer.key, offer.icon) for offer in rulings)
        return _bar("The GM decides", h("span.says", rulings[0].note), buttons)
    return h("p.hint", desk.hint) if desk.hint else Html()


def _bar(label: str, *parts: Child, closes: bool = False) -> Html:
    close = closes and icon_button("Cancel", "play.cancel", "x")
    return h("div.bar", h("div.bar-items", parts), close, role="group", aria_label=label)


def _holding(state: Encounter, desk: Desk) -> Html:
    moving = desk.held in state.active
    words = f"Choose a square for {state.units[desk.held].name}."
    waypoint = button(
        "Waypoint",
        "play.switch",
        "waypoint",
        "map-pin",
        aria_pressed="waypoint" in desk.switches,
        title="Or press Space",
    )
    rule = game_of(state).plan_move(state, state.units[desk.held], state.turns[desk.held]) if moving else None
    price = h("span.says", h("b.narrow-only", "Move"), h("small", rule.price), rule_link(rule.rule)) if rule else None
    options = icon_button("Damage, effects and sheet", "units.select", "sliders-horizontal", desk.held)
    return _bar("Moving", h("span.says.wide-only", words), price, moving and waypoint, options, closes=True)


def _aiming(state: Encounter, desk: Desk, aim: Aim, targets: Sequence[Target]) -> Html:
    offer = aim.offer
    on_square = offer.aim == "square"
    plan = (offer.aimed(at=desk.cursor) if on_square and desk.cursor else offer.command).plan(state)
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
        if not desk.cursor:
            return _bar("Aiming", says, warning, h("span.says", "Choose a square."), closes=True)
        confirm = button(f"{offer.label} here", "play.confirm_square", look="" if obstacle else "primary", id="confirm")
        caught = [
            h("span.words.caught", h("b", t.unit.name), h("small", t.odds and odds_text(t.odds))) for t in targets
        ]
        nobody = bool(offer.area) and not targets and h("span.says", "Catches nobody.")
        crowd = len(plan.caught) > 3 and h("small.caught", f"Catches {len(plan.caught)} units:")
        return _bar("Aiming", says, confirm, warning, crowd, caught, nobody, closes=True)
    legal = [target for target in targets if not target.plan.refusals]
    buttons = (_target(target, number, offer.chancy, obstacle) for number, target in enumerate(legal or targets[:3], 1))
    return _bar("Targets", says, warning, not targets and h("span.says", "Choose any miniature."), buttons, closes=True)


def _target(target: Target, number: int, priced: bool, said: Refusal | None) -> Html:
    refusal = target.plan.refusal
    odds = target.odds and odds_text(target.odds)
    note = refusal.code.replace("-", " ") * (refusal != said) if refusal else odds or target.plan.price * priced
    return h(
        "button.button.target",
        h("span.words", h("b", target.unit.name, target.unit.hidden and h("i", " (hidden)")), " ", h("small", note)),
        cls=refusal and "spent",
        type="button",
        data_do="play.choose",
        data_arg=target.unit.id,
        data_key=number if number < 10 else None,
    )


def _selection(state: Encounter, desk: Desk) -> Html:
    units = [state.units[unit] for unit in desk.selected]
    hidden = all(unit.hidden for unit in units)
    amount = h(
        "input.amount",
        value=desk.amount,
        inputmode="numeric",
        aria_label="Amount",
        id="amount",
        data_input="units.amount",
    )
    return _bar(
        "Selection",
        h("span.says", h("b", named(units) if len(units) < 3 else f"{len(units)} units")),
        h("span.group", amount, button("Damage", "units.change_hp", "-"), button("Heal", "units.change_hp", "+")),
        button("Effect", "units.effects", symbol="sparkles"),
        icon_button("Show to players" if hidden else "Hide from players", "units.hide", "eye" if hidden else "eye-off"),
        state.mat and icon_button("Gather at a square", "units.gather", "locate-fixed"),
        icon_button("Copy", "units.copy", "copy"),
        icon_button("Remove", "units.remove", "trash-2"),
        len(units) == 1 and button("Sheet", "table.drawer", "sheet!", "scroll-text"),
        closes=True,
    )


def _template(state: Encounter, desk: Desk) -> Child:
    if not desk.template:
        return None
    caught = [state.units[unit] for unit in caught_units(state, desk.template)]
    return (
        h("span.says", f"Catches {named(caught)}." if caught else "Catches nobody.", id="caught"),
        bool(caught) and button("Select them", "mapping.select_caught"),
        button("Keep as zone", "units.effects", "zone"),
    )
