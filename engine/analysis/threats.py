"""The damage that a power, a routine or a whole sheet can be expected to deal. These are the bots' guesses."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from .. import dice
from ..kernel.game import AnyGame, game_of
from ..model.powers import Power, Routine
from ..model.state import Encounter
from ..model.units import FOES, Sheet, Unit
from ..records import cached
from ..rules.powers.aims import reach_of_power
from ..rules.powers.results import (
    Damage,
    with_extra_dice,
)
from ..rules.powers.routines import after_use
from .situation import UNARMED

# The share of blows that are taken to hit, where no target is known.
USUAL_CHANCE = 0.6


@lru_cache(maxsize=512)
def mean_of(notation: str) -> float:
    return dice.parse(notation).mean if notation else 0.0


class Threat(NamedTuple):
    """The damage that a unit deals in a turn, and the range of its best plain attack."""

    danger: float
    range: int


@cached
def threat_of(sheet: Sheet, game: AnyGame) -> Threat:
    tactics, unit = game.tactics, Unit("", sheet, FOES, sheet.hp, game.fresh_status(sheet))
    attacks = [deed.offer for deed in tactics.plain_deeds(unit) if deed.offer.role == "attack"]
    best = max(attacks, key=lambda offer: offer.power, default=UNARMED)
    blows = max([best.power * tactics.blows_a_turn(unit), *(_routine_damage(game, unit, r) for r in sheet.routines)])
    # A caster's best attack may be a spell that it has at will.
    spells = (each for each in sheet.repertoire if each.level == 0 and not each.trigger)
    cantrip = max(spells, key=mean_damage, default=None)
    reach = reach_of_power(cantrip) if cantrip and mean_damage(cantrip) > blows else best.range
    return Threat(max(1.0, USUAL_CHANCE * blows, _best_blow(unit.sheet)), reach or 1)


def _routine_damage(game: AnyGame, unit: Unit, routine: Routine) -> float:
    known = {power.name: mean_damage(power) for power in (*game.powers.plain_attacks(unit), *unit.sheet.repertoire)}
    return sum(part.count * max(known.get(name, 0) for name in part.powers) for part in routine.parts)


def rest_of_routine(state: Encounter, unit: Unit, name: str) -> float:
    """Return the damage to expect from the rest of the routine that using this power would begin, if any (R12)."""
    turn = state.turns.get(unit.id)
    rest = after_use(unit, turn, name) if turn and not turn.routine else None
    return USUAL_CHANCE * _routine_damage(game_of(state), unit, rest) if rest else 0.0


@cached
def mean_damage(power: Power) -> float:
    """Return the damage that the power deals to one unit, without any that needs some circumstance."""
    results = (each for each in with_extra_dice(power).all_results if not each.only_if)
    harm = sum(mean_of(each.dice) for each in results if isinstance(each, Damage) and each.to != "user")
    return harm * (power.count if power.beams else 1)


def _best_blow(sheet: Sheet) -> float:
    deeds = (power for power in sheet.repertoire if not power.trigger)
    return max((mean_damage(p) / (1 + bool(p.cooldown or p.uses or p.recharge or p.level)) for p in deeds), default=0)
