"""Picks a Mage Wars unit's next command. It only guesses at worth: the plans say what is allowed."""

from __future__ import annotations

from functools import partial
from math import inf
from typing import NamedTuple

from ...analysis import tactics
from ...analysis.choosing import attack_offers, best_power
from ...commands.deeds import EndTurn
from ...commands.powers import Use
from ...kernel.command import Command
from ...kernel.offers import Offer
from ...model.powers import Power
from ...model.results import LayZone, Revive, Summon, Teleport, Wall
from ...model.state import Encounter
from ...model.units import Unit
from ...rules.turns import foreseen
from .budget import Blow, blow_price, cast_price
from .checks import guess_hit
from .deeds import Attack, Cast
from .offers import continuation, sheet_offers
from .powers import POWERS
from .state import Turn, current_ac, settings_of, sheet_of, status_of, turn_of

_TURNS_KEPT = 256


class _Option(NamedTuple):
    """An attack that is on the sheet. `actions` is roughly what it costs, and a spell has no `blow`."""

    offer: Offer
    actions: float
    blow: Blow | None


class _Kit(NamedTuple):
    """What a sheet offers, sorted once. `main` is the attack that does most for its price.

    `affordable` has the attacks that fit, by how a turn stands.
    """

    attacks: list[_Option]
    main: Offer
    heals: list[Offer]
    boosts: list[Offer]
    affordable: dict[tuple[object, ...], list[_Option]]


def _kit(unit: Unit) -> _Kit:
    offers, attacks = sheet_offers(unit), []
    for offer in (offer for offer in offers if offer.role == "attack"):
        command = offer.command
        blow = Blow("", command.hand == "off", bool(command.ability)) if isinstance(command, Attack) else None
        attacks.append(_Option(offer, _actions(unit, offer), blow))
    main = max(attacks, key=lambda option: option.offer.power / option.actions).offer
    heals, boosts = ([offer for offer in offers if offer.role == role] for role in ("heal", "boost"))
    return _Kit(attacks, main, heals, boosts, {})


def choose(state: Encounter, unit: Unit) -> Command:
    turn, unfinished = turn_of(state, unit.id), continuation(unit)
    if unfinished and not turn.actions:
        return EndTurn(unit.id)
    if unfinished and _still_wanted(state, unfinished.command):
        return unfinished.command
    kit, has_powers = unit.sheet.recall((_kit, unit.id), lambda: _kit(unit)), bool(unit.sheet.repertoire)
    attacks = _affordable(state, unit, turn, kit)
    if not (turn.actions or attacks or has_powers):
        return EndTurn(unit.id)
    situation, main = tactics.Situation(state, unit), kit.main
    if turn.actions and kit.heals and (healing := situation.healing(kit.heals)):
        return healing
    if turn.actions and has_powers and (powered := attack_offers(state, unit)):
        main = max((main, *powered), key=lambda offer: offer.power / _actions(unit, offer))
    if turn.actions > 2 and not turn.moved and (away := situation.keep_range(main)):
        return away
    plain = _PlainAttack(situation, turn, attacks)
    # Powers were weighed before the turn's first blow. They are weighed again once there is nobody left to strike.
    weighs = has_powers and not (turn.main_attacks and plain.best()[0])
    if weighs and (use := best_power(situation, partial(_forgone, turn, kit.attacks[0].offer, plain))):
        return use
    # A weak attack from afar is not worth the actions that would close in for a strong one.
    if turn.actions > 1 and not situation.can_reach(main) and (closer := situation.close_in(main, only_to_arrive=True)):
        return closer
    if attack := plain.best()[0]:
        return attack
    if turn.actions:
        # A power that is in range, but not worth using, is no reason to hang back.
        main = kit.main if situation.can_reach(main) else main
        move = None if situation.can_reach(main) else situation.close_in(main)
        if command := move or _boost(situation, kit.boosts):
            return command
    return EndTurn(unit.id)


def _affordable(state: Encounter, unit: Unit, turn: Turn, kit: _Kit) -> list[_Option]:
    """With the prices of this moment. It spares planning what the turn has no room for."""
    settings = settings_of(state)
    key = (turn.actions, turn.flourish, turn.main_attacks, turn.off_attacks, turn.spare_attack, settings.free_off_hand)
    if key not in kit.affordable:
        if len(kit.affordable) >= _TURNS_KEPT:
            kit.affordable.clear()
        options = (o._replace(actions=blow_price(state, unit, turn, o.blow).cost) if o.blow else o for o in kit.attacks)
        has = turn.actions + turn.flourish
        kit.affordable[key] = [option for option in options if (option.actions <= has if option.blow else turn.actions)]
    return kit.affordable[key]


def _still_wanted(state: Encounter, command: Command) -> bool:
    plan = foreseen(command, state)
    using = command.shaped(state) if isinstance(command, Use) else None
    needs_nobody = using is not None and using.power.has(Revive, Summon, Wall, LayZone, Teleport)
    return not plan.refusals and (needs_nobody or any(state.units[unit].standing for unit in plan.caught))


def _actions(unit: Unit, offer: Offer) -> float:
    """Roughly what an offer costs, before any plan is made."""
    command = offer.command
    if isinstance(command, Use) and (power := command.written(unit)):
        return POWERS.cast_price(power) or 1.0
    if not isinstance(command, Cast):
        return 1.0
    return next(cast_price(spell) for spell in sheet_of(unit).spells if spell.name == command.spell)


def _forgone(turn: Turn, weapon: Offer, plain: _PlainAttack, power: Power) -> float:
    """What the same actions would do with a weapon or a spell. Out of reach, they would only close in."""
    if power.price == "free":
        return 0.0
    if not turn.actions:
        return inf
    actions = POWERS.cast_price(power) or int(power.price or 1)
    return (plain.best()[1] or 0.2 * weapon.power) * actions * (2 if actions > turn.actions else 1)


class _PlainAttack:
    """The best attack that is no power. It is looked for only if it is asked for."""

    def __init__(self, situation: tactics.Situation, turn: Turn, attacks: list[_Option]) -> None:
        self._situation, self._turn, self._attacks = situation, turn, attacks
        self._av = situation.unit.number("av")
        self._key = f"share of {self._av} with {settings_of(situation.state).hit_roll}"
        self._command: Command | None = None
        self._worth = self._an_action = 0.0

    def best(self) -> tuple[Command | None, float]:
        """With what one action of any attack is worth, for a unit that has powers to weigh against it."""
        attacks, self._attacks = self._attacks, []
        for option in attacks:
            self._try(option)
        return self._command, self._an_action

    def _try(self, option: _Option) -> None:
        situation, turn, (offer, cost, blow) = self._situation, self._turn, option
        if blow:
            cost = delay = cost or 0.25
        elif not offer.area and offer.power / cost <= self._worth:
            # It could not beat the best so far, even if all of it got through.
            return
        else:
            # A cast that spans turns can be interrupted, and its targets can walk away.
            delay = cost * (2 if cost > turn.actions else 1)

        def matters(worth: float) -> bool:
            weighed = bool(situation.unit.sheet.repertoire) and worth / max(1, cost) > self._an_action
            return weighed or worth / delay > self._worth

        if aimed := situation.aim(offer, self._share if blow else _past_armour, matters):
            self._an_action = max(self._an_action, aimed[2] / max(1, cost))
            if aimed[2] / delay > self._worth:
                self._command, self._worth = aimed[0], aimed[2] / delay

    def _share(self, foe: Unit) -> float:
        """How much of a blow gets through: lowered DV makes a foe the better target."""
        # Most foes are as they were at the last look.
        known, key = foe.memo(), self._key
        share: float | None = known.get(key)
        if share is None:
            share = known[key] = guess_hit(self._situation.state, self._av, foe) * _past_armour(foe)
        return share


def _past_armour(foe: Unit) -> float:
    return max(0.05, 1 - current_ac(foe) / 100)


def _boost(situation: tactics.Situation, offers: list[Offer]) -> Command | None:
    unit = situation.unit
    if unit.effects or status_of(unit).primed:
        return None
    boosts = (offer.aimed(unit.id) if offer.aim else offer.command for offer in offers)
    return next(filter(situation.allows, boosts), None)
