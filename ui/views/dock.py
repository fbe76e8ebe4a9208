"""The bar along the bottom: whose turn it is, what they have left, and what they can do."""

from __future__ import annotations

from engine.core.game import game_of
from engine.core.moving import squares_left
from engine.core.offers import Meter, Offer
from engine.core.order import Start
from engine.core.state import Encounter
from engine.core.summary import survivors, verdict
from engine.core.units import Unit

from ..desk import Desk
from ..html import Child, Html, h, join
from .miniatures import shortenable, unit_token
from .numbers import vitals
from .widgets import button, icon, icon_button

_MOST_PIPS = 10


def dock(state: Encounter, desk: Desk, portrait: str) -> Html:
    if state.phase == "setup":
        ready = not Start().plan(state).refusals
        all_stand = all(unit.standing for unit in state.units.values())
        lack = "Add units from two sides." if all_stand else "Two sides need someone standing: heal or add a unit."
        return _between(
            "Set the scene",
            "Drag miniatures into place, then start." if ready else lack,
            button("Add units", "units.library", symbol="user-plus", look="" if ready else "primary"),
            ready and button("Who fights…", "play.choose_fighters"),
            button("Start", "play.start", symbol="dices", look="primary" if ready else "", title="Roll initiative"),
        )
    if state.phase == "ended":
        return _between(
            verdict(state.outcome) if state.outcome else "The fight is over",
            survivors(state) or f"It ended in round {state.round}.",
            button("Summary", "encounters.summary"),
            button("Start again", "play.start"),
            button("Next encounter", "encounters.next_one", look="primary"),
        )
    finish = button("End the fight", "play.finish", symbol="flag", look="primary")
    if state.outcome:
        return _between(verdict(state.outcome), survivors(state) or f"Decided in round {state.round}.", finish)
    if not desk.actor:
        return _between("Nobody can act", "Free, heal or add a unit, and play goes on.", finish)
    return _turn(state, state.units[desk.actor], desk, portrait)


def _between(title: str, text: str, *buttons: Child) -> Html:
    return h("div.between", h("div.words", h("h2", title), h("p", text)), h("div.row", buttons))


def usual_offers(state: Encounter, unit: Unit) -> list[Offer]:
    return [offer for offer in game_of(state).offers(state, unit) if offer.usual]


def _turn(state: Encounter, unit: Unit, desk: Desk, portrait: str) -> Html:
    game, turn = game_of(state), state.turns[unit.id]
    meters = [Meter("Squares", "bar", squares_left(state, turn), turn.allowance), *game.meters(state, unit, turn)]
    numbers = vitals(state, unit)[:3]
    armed = desk.aim.offer.key if desk.aim else ""
    return join(
        h(
            "div.actor",
            h(
                "button.portrait",
                unit_token(unit, portrait),
                type="button",
                data_do="units.select",
                data_arg=unit.id,
                aria_label=f"Select {unit.name}",
            ),
            h(
                "div.words",
                h(
                    "div.who",
                    h("h2", shortenable(unit.name)),
                    h("span.numbers", (h("span", h("small", k), " ", v) for k, v in numbers)),
                ),
                h("div.meters", map(_meter, meters)),
            ),
        ),
        h(
            "div.offers",
            unit.at is None and _offer_button("Move", "footprints", "type squares", "play.move_by_number"),
            (
                # While aiming, the digits belong to the targets.
                _offer(state, offer, None if desk.aim or number > 9 else number, offer.key == armed)
                for number, offer in enumerate(usual_offers(state, unit), 1)
            ),
            _offer_button("More", "ellipsis", "all actions", "play.more", cls="more"),
            role="group",
            aria_label="Actions",
            # A new id is a new element, which starts unscrolled.
            id=f"offers-{unit.id}",
        ),
        h(
            "div.closing",
            icon_button("Play this turn", "play.bot", "bot"),
            button("End turn", "play.end_turn", look="primary end", id="end-turn", aria_keyshortcuts="E"),
        ),
    )


def _offer(state: Encounter, offer: Offer, digit: int | None, armed: bool) -> Html:
    plan = offer.command.plan(state)
    obstacle = plan.obstacle
    return _offer_button(
        offer.label,
        offer.icon,
        plan.price,
        "play.offer",
        cls=obstacle and "spent",
        data_arg=offer.key,
        data_key=digit,
        aria_pressed=armed if offer.aim else None,
        title=obstacle.message
        if obstacle
        else " · ".join(filter(None, (offer.note, plan.why and plan.explained, plan.rule))),
    )


def _offer_button(label: str, symbol: str, price: str, do: str, **more: object) -> Html:
    return h(
        "button.offer",
        icon(symbol),
        h("span.words", h("b", label), " ", h("small", price)),
        type="button",
        data_do=do,
        **more,
    )


def _meter(meter: Meter) -> Html:
    body: Child
    if meter.style == "steps":
        now = next((i for i, (_, done) in enumerate(meter.items) if not done), len(meter.items) - 1)
        dots = (
            h("i", cls="on" if done else i == now and "now", title=name) for i, (name, done) in enumerate(meter.items)
        )
        body = (h("span.steps", dots, aria_hidden=True), h("b", f"{now + 1}: {meter.items[now][0].lower()}"))
    elif meter.style == "checks":
        body = [
            h(
                "span.deed",
                icon("check") if done else None,
                name,
                done and h("span.unseen", " (done)"),
                cls=done and "done",
            )
            for name, done in meter.items
        ]
    elif meter.style == "pips" and 0 < meter.total <= _MOST_PIPS:
        pips = (h("i", cls=i < meter.left and "on") for i in range(meter.total))
        body = (h("span.pips", pips, aria_hidden=True), h("span.unseen", meter.left))
    else:
        body = h("b", meter.left, meter.style == "bar" and h("small", f"/{meter.total}"))
    return h("span.meter", h("small", meter.label), " ", body, data_meter=meter.label, data_left=meter.left)
