"""What a power gains when it is paid from a higher counter, such as a spell cast from a higher slot (R13)."""

from __future__ import annotations

from ...model.effects import Effect
from ...model.powers import MOST_AREA, MOST_LEVEL, MOST_TARGETS, Power, Result
from .results import Damage, ExtraDice, Give, Heal, LayZone, Save

# An effect that lasts more turns than this is not counted down: it ends with a long rest.
LONGEST_COUNT = 100


def raised(power: Power, steps: int, source: str = "") -> Power:
    """Return the power as it is this many steps up. With a `source`, its own added dice are rolled under that name."""
    if not steps:
        return power
    results = power.results
    if dice := "+".join([power.higher_dice] * (steps // power.higher_every)) if power.higher_dice else "":
        results = tuple([_within(each, dice) for each in results])
        results = (*results, ExtraDice(dice, source)) if source and power.has(Damage, Heal) else _first(results, dice)
    if power.higher_lasts:
        results = tuple([_longer(each, 10**steps) for each in results])
    return power.but(
        results=results,
        count=min(MOST_TARGETS, power.count + steps * power.higher_targets),
        area_size=min(MOST_AREA, power.area_size + steps * power.higher_size),
        level=power.level and min(MOST_LEVEL, power.level + steps),
    )


def has_dice_to_raise(power: Power) -> bool:
    return raised(power.but(higher_dice="1", higher_every=1), 1).results != power.results


def _longer(result: Result, factor: int) -> Result:
    if not (isinstance(result, Give) and result.effect.lasts == "turns"):
        return result
    effect, turns = result.effect, result.effect.turns * factor
    return result.but(effect=effect.but(turns=turns) if turns <= LONGEST_COUNT else effect.but(lasts="day"))


def _joined(dice: str, more: str) -> str:
    return f"{dice}+{more}" if dice else more


def _first(results: tuple[Result, ...], dice: str) -> tuple[Result, ...]:
    """Return the results with these dice added to the first damage or healing."""
    for index, each in enumerate(results):
        if isinstance(each, (Damage, Heal, ExtraDice)):
            return (*results[:index], each.but(dice=_joined(each.dice, dice)), *results[index + 1 :])
    return results


def _within(result: Result, dice: str) -> Result:
    """Return a result with the dice added to the amounts that it holds."""
    if isinstance(result, Save):
        return result.but(failed=_first(result.failed, dice))
    if isinstance(result, Give) and result.pool:
        return result.but(pool=_joined(result.pool, dice))
    return result.but(effect=_stronger(result.effect, dice)) if isinstance(result, (Give, LayZone)) else result


def _stronger(effect: Effect, dice: str) -> Effect:
    powers = (each.but(results=_first(tuple([_within(r, dice) for r in each.results]), dice)) for each in effect.powers)
    modifiers = (e.but(dice=_joined(e.dice, dice)) if e.stat == "hp" and e.by > 0 else e for e in effect.modifiers)
    shield = effect.shield_dice and _joined(effect.shield_dice, dice)
    return effect.but(powers=tuple(powers), modifiers=tuple(modifiers), shield_dice=shield)
