"""Picks an Entwined unit's next command. It only guesses at worth: the plans say what is allowed."""

from __future__ import annotations

from functools import partial
from math import inf
from typing import NamedTuple

from ...analysis import tactics
from ...analysis.choosing import attack_offers, best_power
from ...commands.deeds import EndTurn
from ...kernel.command import Command
from ...kernel.offers import Offer
from ...model.powers import Power
from ...model.state import Encounter
from ...model.units import Unit
from .actions import actions_of
from .deeds import Act, Begin, StandUp
from .offers import action_offers
from .state import Turn, game_state_of, marks, turn_of


class _Kit(NamedTuple):
    """What a unit's actions offer, sorted once. `attacks` are the strongest first, by what a wand is boosted by."""

    heals: list[Offer]
    attacks: dict[int, list[Offer]]
    without_magic: list[Offer]


def _kit(unit: Unit) -> _Kit:
    offers, actions = action_offers(unit), actions_of(unit)
    attacks = [offer for offer in offers if offer.role == "attack"]

    def ranked(boost: int) -> list[Offer]:
        return sorted(attacks, key=lambda offer: -offer.power * (boost if actions[offer.key].wand else 1))

    plain = [offer for offer in ranked(1) if not actions[offer.key].wand]
    return _Kit([offer for offer in offers if offer.role == "heal"], {1: ranked(1), 2: ranked(2)}, plain)


def choose(state: Encounter, unit: Unit) -> Command:
    turn = turn_of(state, unit.id)
    if turn.acted:
        more = unit.sheet.repertoire and best_power(tactics.Situation(state, unit), partial(_forgone, turn, 0, 1))
        return more or EndTurn(unit.id)
    if not turn.begun and (unit.effects or state.zones):
        return Begin(unit.id)
    situation, is_disarmed = tactics.Situation(state, unit), bool(unit.effects and marks(unit, "disarmed"))
    kit = unit.sheet.recall((_kit, unit.id, is_disarmed), lambda: _kit(unit))
    if unit.effects and marks(unit, "prone") and situation.allows(stand_up := StandUp(unit.id)):
        return stand_up
    if turn.major and (healing := situation.healing(kit.heals)):
        return healing
    boost = _wand_boost(state, unit)
    attacks = kit.attacks[boost] if unit.number("combat_magic") > 0 else kit.without_magic
    main = attacks[0] if attacks else None
    if unit.sheet.repertoire:
        main = max((*attacks[:1], *attack_offers(state, unit)), key=lambda offer: offer.power, default=None)
    if main and not turn.moved:
        move = situation.keep_range(main) if situation.can_reach(main) else situation.close_in(main)
        if move:
            return move
    aimed = None
    for offer in attacks:
        if aimed := situation.aim(offer, partial(_share, offer)):
            break
    if unit.sheet.repertoire and (
        use := best_power(situation, partial(_forgone, turn, aimed[2] if aimed else 0, boost))
    ):
        return use
    if aimed:
        return aimed[0]
    # A power that is in range, but not worth using, is no reason to hang back.
    if attacks and main is not attacks[0] and not turn.moved and (move := situation.close_in(attacks[0])):
        return move
    for action in ("rearm", "dodge") if is_disarmed else ("dodge",):
        if situation.allows(fallback := Act(unit.id, action)):
            return fallback
    return EndTurn(unit.id)


def _forgone(turn: Turn, attack: float, wand_boost: int, power: Power) -> float:
    """Any action, even a minor one, takes the place of the attack (E13)."""
    if power.price == "free":
        return 0.0
    return attack / (wand_boost if power.kind == "wand" else 1) if turn.minors else inf


def _has_spells(unit: Unit) -> bool:
    return any(a.wand for a in actions_of(unit).values()) or any(p.kind == "wand" for p in unit.sheet.repertoire)


def _wand_boost(state: Encounter, unit: Unit) -> int:
    """A wand is worth twice as much if a cast is held, or a friend in the slot may follow with one."""
    game_state = game_state_of(state)
    if len(state.turns) == 1 and not game_state.held:
        return 1
    friends = (state.units[other] for other in state.turns if other != unit.id)
    follows = any(f.side == unit.side and _has_spells(f) for f in friends)
    return 2 if not game_state.broken and (follows or any(held.may_entwine for held in game_state.held)) else 1


def _share(offer: Offer, foe: Unit) -> float:
    chance = min(1.0, max(0.05, 0.6 - foe.number("dodge") / 30))
    return chance * max(0.05, 1 - foe.number("armour") / (offer.power or 1))
