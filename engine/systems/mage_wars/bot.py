"""Picks a Mage Wars unit's next command. It only guesses at worth: the plans say what is allowed."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, partial
from math import inf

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
from .budget import cast_price
from .checks import guess_hit
from .deeds import Cast
from .offers import continuation, sheet_offers
from .powers import POWERS
from .state import Turn, current_ac, sheet_of, status_of, turn_of


def choose(state: Encounter, unit: Unit) -> Command:
    turn, offers = turn_of(state, unit.id), sheet_offers(unit)
    unfinished = continuation(unit)
    if unfinished and not turn.actions:
        return EndTurn(unit.id)
    if unfinished and _still_wanted(state, unfinished.command):
        return unfinished.command
    situation = tactics.Situation(state, unit)
    attacks = [offer for offer in offers if offer.role == "attack"]
    if turn.actions and (healing := situation.healing(offers)):
        return healing
    powered = attack_offers(state, unit) if unit.sheet.repertoire and turn.actions else ()
    main = max((*attacks, *powered), key=lambda offer: offer.power / _actions(unit, offer))
    if turn.actions > 2 and not turn.moved and (away := situation.keep_range(main)):
        return away
    plain = cache(partial(_best_attack, situation, turn, attacks))
    # Powers were weighed before the turn's first blow. They are weighed again once there is nobody left to strike.
    weighs = unit.sheet.repertoire and not (turn.main_attacks and plain()[0])
    if weighs and (use := best_power(situation, partial(_forgone, turn, attacks[0], plain))):
        return use
    # A weak attack from afar is not worth the actions that would close in for a strong one.
    if turn.actions > 1 and not situation.can_reach(main) and (closer := situation.close_in(main, only_to_arrive=True)):
        return closer
    if attack := plain()[0]:
        return attack
    if turn.actions:
        # A power that is in range, but not worth using, is no reason to hang back.
        main = (
            max(attacks, key=lambda offer: offer.power / _actions(unit, offer)) if situation.can_reach(main) else main
        )
        move = None if situation.can_reach(main) else situation.close_in(main)
        if command := move or _boost(situation, offers):
            return command
    return EndTurn(unit.id)


def _still_wanted(state: Encounter, command: Command) -> bool:
    plan = command.plan(state)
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


def _forgone(turn: Turn, weapon: Offer, plain: Callable[[], tuple[Command | None, float]], power: Power) -> float:
    """What the same actions would do with a weapon or a spell. Out of reach, they would only close in."""
    if power.price == "free":
        return 0.0
    if not turn.actions:
        return inf
    actions = POWERS.cast_price(power) or int(power.price or 1)
    return (plain()[1] or 0.2 * weapon.power) * actions * (2 if actions > turn.actions else 1)


def _best_attack(situation: tactics.Situation, turn: Turn, attacks: list[Offer]) -> tuple[Command | None, float]:
    """With what one action of any attack is worth."""
    unit, av = situation.unit, situation.unit.number("av")

    def share(foe: Unit, rolled: bool) -> float:
        """How much of a blow gets through: lowered DV makes a foe the better target."""
        chance = guess_hit(situation.state, av, foe) if rolled else 1.0
        return chance * max(0.05, 1 - current_ac(foe) / 100)

    best, best_worth, an_action = None, 0.0, 0.0
    for offer in attacks:
        spell = isinstance(offer.command, Cast)
        # A spell that could not beat the best so far, even if all of it got through, is not worth planning.
        if spell and (not turn.actions or (not offer.area and offer.power / _actions(unit, offer) <= best_worth)):
            continue
        aimed = situation.aim(offer, partial(share, rolled=not spell))
        if aimed:
            command, plan, worth = aimed
            cost = _actions(unit, offer) if spell else plan.cost or 0.25
            an_action = max(an_action, worth / max(1, cost))
            # A cast that spans turns can be interrupted, and its targets can walk away.
            worth /= cost * (2 if cost > turn.actions and spell else 1)
            if worth > best_worth:
                best, best_worth = command, worth
    return best, an_action


def _boost(situation: tactics.Situation, offers: tuple[Offer, ...]) -> Command | None:
    unit = situation.unit
    if unit.effects or status_of(unit).primed:
        return None
    boosts = (offer.aimed(unit.id) if offer.aim else offer.command for offer in offers if offer.role == "boost")
    return next(filter(situation.allows, boosts), None)
