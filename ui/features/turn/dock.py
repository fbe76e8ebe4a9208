"""The bar along the bottom: whose turn it is, what they have left, and what they can do."""

from __future__ import annotations

from functools import partial

from engine.commands.order import Start
from engine.commands.power_offers import offers_in_phase
from engine.kernel.game import game_of
from engine.kernel.offers import Meter, Offer
from engine.model.state import Encounter
from engine.model.summary import survivors, verdict
from engine.model.units import Unit
from engine.rules.powers.routines import routine_begun_by
from engine.visibility.badges import dock_badges, movement_meter
from ui.browser import dom
from ui.browser.regions import Region
from ui.features.turn.actions import TurnActions
from ui.features.turn.docking import Docked, docked
from ui.features.turn.playing_foes import foe_to_play
from ui.features.turn.power_text import by_hand_mark, power_behind, with_text
from ui.features.turn.unit_actions import UnitActions
from ui.kit.action_table import ActionTable
from ui.kit.actions import Action
from ui.kit.html import Child, Html, classes, h, join
from ui.kit.numbers import hindrance, vitals
from ui.kit.widgets import button, icon
from ui.mat.miniatures import badge_view, shortenable, unit_token
from ui.storage.images import Images

_MOST_PIPS = 10
_FEW_NUMBERS = 5
# The labels of two rows in the table of actions.
PLAY_TURN = "Let the bot play this turn"
PLAY_FOES = "Play foes: bots play until one of the party is up"


class Dock:
    def __init__(self, turn: TurnActions, images: Images, actions: ActionTable) -> None:
        self._turn, self._images, self._actions = turn, images, actions
        self._region = Region(dom.by_id("dock"))
        turn.page.drawing.subscribe(self._draw)

    def _draw(self) -> None:
        turn, state, hand = self._turn, self._turn.page.state, self._turn.hand
        portrait = self._images.address(state.units[hand.actor].sheet.portrait) if hand.actor else ""
        # Records compare slowly when they differ, so the id goes first.
        data = (
            id(state),
            state,
            hand.actor,
            hand.aiming and hand.aiming.offer,
            portrait,
            turn.foes.playing,
            hand.together,
        )
        self._region.draw(lambda: _dock(state, turn, self._actions, portrait), *data)


def _dock(state: Encounter, turn: TurnActions, actions: ActionTable, portrait: str) -> Html:
    hand = turn.hand
    if state.phase == "setup":
        ready = not Start().plan(state).refusals
        explores = bool(state.party()) and state.has_more_to_explore
        first = "explore" if explores else "start" if ready else "add"
        placing = f"Drag miniatures into place, then {first}."
        looks = dict.fromkeys(("explore", "start", "add"), "") | {first: "primary"}
        return between(
            "Set the scene",
            _what_is_lacking(state) if first == "add" else placing if state.mat else "Start when everyone is here.",
            actions.button("Add creatures", look=looks["add"]),
            ready and actions.button("Choose who fights", "Who fights…"),
            state.mat and bool(state.party()) and actions.button("Explore", look=looks["explore"]),
            actions.button("Roll initiative", "Start", looks["start"], title="Roll initiative"),
        )
    if state.phase == "exploring":
        return _exploring(state, turn, actions, portrait)
    if state.phase == "ended":
        return between(
            verdict(state.outcome) if state.outcome else "The fight is over",
            survivors(state) or f"It ended in round {state.round}.",
            bool(state.party()) and actions.button("Rest"),
            actions.button("Summary"),
            actions.button("Roll initiative", "Start again"),
            actions.button("Explore", look="primary" if state.has_more_to_explore else ""),
            actions.button("Go to…", "Next encounter…", look="" if state.has_more_to_explore else "primary"),
        )
    finish = actions.button("End the fight", look="primary")
    if state.outcome:
        ways = [finish]
        if state.has_more_to_explore:
            ways = [actions.button("End the fight"), actions.button("Explore", "Explore on", "primary")]
        return between(verdict(state.outcome), survivors(state) or f"Decided in round {state.round}.", *ways)
    if state.paused:
        return between(
            "A round has passed with nobody able to act",
            "End a condition, or let time go by.",
            actions.button("Play on"),
            finish,
        )
    if turn.foes.playing and hand.actor:
        stop = button("Stop", turn.foes.stop, symbol="pause", look="primary")
        return between(
            f"The foes are playing: {state.units[hand.actor].name} is next",
            "Any tap or key stops them. Each turn can be undone.",
            stop,
        )
    if not hand.actor:
        return between("Nobody can act", "Free, heal or add a creature, and play goes on.", finish)
    return _acting(state, state.units[hand.actor], turn, actions, portrait)


def _what_is_lacking(state: Encounter) -> str:
    """Return what the GM must do before a fight can start."""
    if not state.party():
        return "Add the party." if state.units else "Add the party and its foes."
    if not any(unit.standing for unit in state.party()):
        return "Nobody in the party is standing: heal someone, or add a hero."
    return "The party is here. Add its foes."


def between(title: str, text: str, *buttons: Child) -> Html:
    return h("div.between", h("div.words", h("h2", title), h("p", text)), h("div.row", buttons))


def usual_offers(state: Encounter, unit: Unit) -> list[Offer]:
    offers = [offer for offer in offers_in_phase(state, unit) if offer.usual]
    if state.phase != "exploring":
        return offers
    # Outside a fight, harmful offers are left under "More".
    return [o for o in offers if o.role != "attack" and o.aim != "foe"]


def _exploring(state: Encounter, turn: TurnActions, actions: ActionTable, portrait: str) -> Html:
    from ui.features.turn.exploring import torch, ways_on

    ways = ways_on(state, actions)
    if not turn.hand.actor:
        add = actions.button("Add creatures")
        return between("Nobody is exploring", "Heal or add one of the party.", add, ways)
    unit = state.units[turn.hand.actor]
    together = button(
        "Party follows",
        turn.hand.toggle_together,
        "users" if turn.hand.together else "user",
        "together",
        aria_pressed=turn.hand.together,
        title="The rest of the party follows whoever is moved",
    )
    return join(
        actor_view(state, unit, turn, portrait, (len(state.in_play) > 1 and together, torch(turn, unit))),
        offers_view(state, unit, turn),
        h("div.closing.ways", ways),
    )


def actor_view(state: Encounter, unit: Unit, turn: UnitActions, portrait: str, below: Child) -> Html:
    # The first of many saves and skills is no more telling than the rest, and "Str 7" would pass for a score.
    many = own.values() if len(own := unit.sheet.named_numbers) > _FEW_NUMBERS else ()
    numbers = (h("span", h("small", name), " ", value) for name, value in vitals(state, unit)[:3] if name not in many)
    return h(
        "div.actor",
        h(
            "button.portrait",
            unit_token(unit, portrait),
            type="button",
            on_press=partial(turn.select, unit.id),
            aria_label=f"Select {unit.name}",
        ),
        h(
            "div.words",
            h("div.who", h("h2", shortenable(unit.name)), h("span.numbers", numbers)),
            h("div.meters", below),
        ),
    )


def offers_view(state: Encounter, unit: Unit, turn: UnitActions) -> Html:
    aim = turn.hand.aiming
    armed = aim.offer.key if aim else ""
    by_number = unit.at is None and unit.id in state.turns
    return h(
        "div.offers",
        by_number and _offer_button("Move", "footprints", "say how far", turn.move_by_number),
        (
            # While aiming, the digits belong to the targets.
            _offer(state, unit, each, turn, None if aim or number > 9 else number, each.offer.key == armed)
            for number, each in enumerate(docked(unit, usual_offers(state, unit), turn.offers.taken_by(unit.id)), 1)
        ),
        _switches(state, unit, turn),
        _offer_button("More", "ellipsis", "all actions", turn.offers.show_all_offers, cls="more"),
        role="group",
        aria_label="Actions",
        # A new id is a new element, which starts unscrolled.
        id=f"offers-{unit.id}",
    )


def meters_view(state: Encounter, unit: Unit) -> Child:
    game, budget = game_of(state), state.turns[unit.id]
    meters = [movement_meter(state, budget), *game.forms.meters(state, unit, budget)]
    if routine := budget.routine:
        meters.append(Meter(routine.name, "checks", routine.size, items=((f"{routine.sentence} left", False),)))
    return map(_meter, meters), (h("span.meter", badge_view(badge)) for badge in dock_badges(state, unit))


def end_turn_button(turn: UnitActions) -> Html:
    return button("End turn", turn.end_turn, look="primary end", id="end-turn", aria_keyshortcuts="E")


def _acting(state: Encounter, unit: Unit, turn: TurnActions, actions: ActionTable, portrait: str) -> Html:
    return join(
        actor_view(state, unit, turn, portrait, meters_view(state, unit)),
        offers_view(state, unit, turn),
        h(
            "div.closing",
            actions.icon_button(PLAY_TURN, "Play this turn", "Play this turn"),
            bool(foe_to_play(state))
            and actions.button(
                PLAY_FOES,
                "Play foes",
                "foes-button",
                aria_keyshortcuts="F",
                title="Bots play until one of the party is up",
            ),
            end_turn_button(turn),
        ),
    )


def _switches(state: Encounter, unit: Unit, turn: UnitActions) -> Child:
    return [
        h(
            "button.offer.toggle",
            icon(each.icon),
            h("small", each.label),
            type="button",
            on_press=partial(turn.offers.flip_switch, each.key),
            aria_pressed=each.on,
            title=each.note,
        )
        for each in game_of(state).forms.switches(state, unit)
    ]


def _offer(state: Encounter, unit: Unit, placed: Docked, turn: UnitActions, digit: int | None, armed: bool) -> Html:
    offer, power = placed.offer, power_behind(state, unit, placed.offer)
    plan = offer.command.plan(state)
    obstacle = plan.obstacle
    says = obstacle.message if obstacle else " · ".join(filter(None, (offer.note, plan.why and plan.explained)))
    return _offer_button(
        offer.label,
        offer.icon,
        (plan.price, by_hand_mark(power)),
        partial(turn.offers.take_offer, offer.key),
        hindrance(obstacle) or offer.supply or ("" if obstacle else _routine_hint(state, unit, offer)),
        cls=classes(spent=bool(obstacle), spare=placed.spare),
        data_key=digit,
        aria_pressed=armed if offer.aim else None,
        title=with_text(says, power) if power else says,
    )


def _routine_hint(state: Encounter, unit: Unit, offer: Offer) -> str:
    """Return how often a routine gives this offer, such as "Multiattack ×2", until a routine has begun."""
    if unit.id not in state.turns or state.turns[unit.id].routine:
        return ""
    if (routine := routine_begun_by(unit, offer.label)) is None:
        return ""
    return f"{routine.name} ×{sum(part.count for part in routine.parts if offer.label in part.powers)}"


def _offer_button(label: str, symbol: str, price: Child, do: Action, supply: str = "", **more: object) -> Html:
    return h(
        "button.offer",
        icon(symbol),
        h("span.words", h("b", label), " ", h("small", price), supply and (" ", h("span.supply", supply))),
        type="button",
        on_press=do,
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
        body = h("b", meter.shown(meter.left), meter.style == "bar" and h("small", f"/{meter.shown(meter.total)}"))
    return h("span.meter", h("small", meter.label), " ", body, data_meter=meter.label, data_left=meter.left)
