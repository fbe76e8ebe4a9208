"""What an effect does for its bearer in a turn, as far as that follows from the effect and the bearer's sheet."""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

from ..kernel.game import AnyGame, game_named
from ..model.effects import Effect, Resistance
from ..model.triggers import RollModifier
from ..model.units import Sheet
from ..records import cached
from ..rules.powers.results import (
    Damage,
)
from .threats import USUAL_CHANCE, mean_damage, mean_of

_BOONS = {
    "hits": 0.4,
    "evades": 0.5,
    "untargetable": 0.4,
    "undying": 0.1,
    "sees-invisible": 0,
    "evasion": 0.1,
    "hovers": 0,
    "slips-away": 0,
}
# What each state adds to its bearer's danger, as a share of it. One that is controlled fights for the other side.
_STATES = {
    "hiding": 0.3,
    "invisible": 0.4,
    "blind": -0.4,
    "afraid": -0.3,
    "provoked": -0.1,
    "controlled": -2,
    "charmed": -0.3,
}
_EDGES = {"": 0, "advantage": 0.35, "disadvantage": -0.35, "fails": -1, "critical": 0.7}


class Workings(NamedTuple):
    """The parts of an effect's worth for one turn that follow from the effect and its bearer's sheet alone."""

    healing: float
    damage: float
    ticks: float
    numbers: float
    boons: float
    shield: float
    # The full HP that it adds, and the damage that it adds to its bearer's hits.
    hp: float
    extra_damage: float


@cached(keep=256)
def workings_of(effect: Effect, sheet: Sheet, game: AnyGame) -> Workings:
    changes = sum(
        # More speed adds little to a unit's danger.
        (min(25, each.percent) if each.stat == "speed" else each.percent) / 100
        + (each.by + mean_of(each.dice)) / _scale(game.key, each.stat)
        for each in effect.modifiers
        if each.stat != "hp" and (hasattr(sheet, each.stat) or each.stat in sheet.named_numbers)
    )
    resists = min(1.0, max(-1.0, sum(each.percent * _how_often(each) for each in effect.resists) / 200))
    rolls = min(1.0, max(-1.0, sum(_roll_worth(each, game.tactics.roll_span) for each in effect.rolls)))
    extra = (mean_of(e.damage) * _how_often(e) * (-1 if e.rolls == "against" else 1) for e in effect.rolls)
    return Workings(
        healing=max(0, effect.hp) + mean_of(effect.healing),
        damage=mean_of(effect.damage),
        ticks=effect.but(aura=0).leaning if effect.ticks and not (effect.harms or effect.heals) else 0,
        numbers=0.6 * min(1.0, max(-1.0, changes)) + 0.5 * resists + rolls,
        boons=sum(_BOONS[boon] for boon in effect.boons) + sum(_STATES.get(state, 0) for state in effect.states),
        shield=0.8 * min(mean_of(effect.shield_dice) or effect.shield, sheet.hp),
        hp=sum(e.by + mean_of(e.dice) + sheet.hp * e.percent / 100 for e in effect.modifiers if e.stat == "hp"),
        extra_damage=USUAL_CHANCE * sum(extra),
    )


def _how_often(part: Resistance | RollModifier) -> float:
    return 0.5 if part.only_if else 1.0


def _roll_worth(modifier: RollModifier, span: int) -> float:
    """Return what a modifier adds to its bearer's danger, as a share of that."""
    change = (modifier.by + mean_of(modifier.dice)) / span / USUAL_CHANCE + _EDGES[modifier.edge]
    return (
        change
        * _how_often(modifier)
        * {"attacks": 1, "all": 1.2, "saves": 0.3, "checks": 0.05, "against": -1}[modifier.rolls]
    )


def entry_damage(effect: Effect) -> float:
    """Return the damage that an aura or a zone deals to a unit that enters it or starts its turn there."""
    entry = (power for power in effect.powers if power.trigger and power.trigger.when == "enters")
    return USUAL_CHANCE * sum(map(mean_damage, entry))


def granted_worth(effect: Effect, danger: float) -> float:
    """Return what the powers that an effect gives add to a turn of its bearer. `entry_damage` has the rest."""
    total = 0.0
    for power in effect.powers:
        if not power.trigger:
            total += max(0.1 * danger, USUAL_CHANCE * mean_damage(power) - danger)
        elif power.trigger.when != "enters":
            own = sum(mean_of(e.dice) for e in power.results if isinstance(e, Damage) and e.is_only_for_user(power))
            total += -own or 0.4 * max(mean_damage(power), 0.5 * danger)
    return total


@cache
def _scale(game: str, stat: str) -> int:
    """Return the size of change to a stat that counts as decisive, judged by the game's starter sheets."""
    return max([10, *(2 * abs(sheet.base(stat)) for sheet in game_named(game).forms.starters)])
