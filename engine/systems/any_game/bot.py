"""Picks the next command of a unit in any game. It only guesses at worth: the plans say what is allowed."""

from __future__ import annotations

from functools import partial
from math import inf

from ...analysis import tactics
from ...analysis.choosing import attack_offers, best_power
from ...commands.deeds import EndTurn
from ...kernel.command import Command
from ...kernel.game import game_of
from ...kernel.offers import Offer
from ...model.powers import Power
from ...model.state import Encounter
from ...model.units import Unit
from ...rules.movement import squares_left
from . import budget
from .deeds import Attack, MoveAgain
from .offers import attack_offer
from .powers import plain_attack
from .state import settings_of, sheet_of, turn_of


def choose(state: Encounter, unit: Unit) -> Command:
    if not unit.hp:
        return EndTurn(unit.id)
    settings, sheet, turn = settings_of(state), sheet_of(unit), turn_of(state, unit.id)
    situation = tactics.Situation(state, unit)
    plain, blow = sheet.recall((choose, unit.id, game_of(state)), lambda: _plain(state, unit))
    # Where nothing limits a turn, a bot does one thing in it.
    can_act = bool(budget.left(settings, unit, 0)) if settings.budgets else not (turn.attacks or turn.powers)
    main = max((plain, *(attack_offers(state, unit) if can_act else ())), key=lambda offer: offer.power)
    if can_act and not situation.can_reach(main) and (closer := situation.close_in(main, only_to_arrive=True)):
        return closer
    share = partial(game_of(state).powers.guess_hit, state, unit, power=blow)
    aimed = situation.aim(plain, share) if can_act else None
    worth = aimed[2] if aimed else 0.2 * plain.power
    if sheet.repertoire and (use := best_power(situation, partial(_forgone, state, unit, can_act, worth))):
        return use
    if aimed:
        return aimed[0]
    if not situation.can_reach(plain) and (can_act or (main is plain and plain.range == 1)):
        if move := situation.close_in(plain):
            return move
        if turn.allowance and not squares_left(state, turn) and situation.allows(MoveAgain(unit.id)):
            return MoveAgain(unit.id)
    return EndTurn(unit.id)


def _plain(state: Encounter, unit: Unit) -> tuple[Offer, Power]:
    settings, sheet = settings_of(state), sheet_of(unit)
    # With its dice given, nobody is asked for the damage.
    offer = attack_offer(settings, unit).but(command=Attack(unit.id, damage=sheet.damage))
    return offer, plain_attack(settings, sheet)


def _forgone(state: Encounter, unit: Unit, can_act: bool, attack: float, power: Power) -> float:
    """Only the first budget could have bought an attack instead."""
    settings = settings_of(state)
    if power.price == "free":
        return 0.0
    if not settings.budgets:
        return attack if can_act else inf
    place, amount = budget.price_of(settings, power.price)
    if budget.left(settings, unit, place) < amount:
        return inf
    return 0.0 if place else attack * amount
