"""What a short or a long rest gives back (X15, R13, F8)."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from math import inf

from .. import dice
from ..kernel.game import AnyGame
from ..kernel.step import Step
from ..model.effects import Effect
from ..model.powers import Counter, Power
from ..model.units import Unit
from ..words import amount_of, listed
from .effects import with_effects


def _outlasts_a_rest(game: AnyGame, unit: Unit) -> tuple[Effect, ...]:
    """Return the unit's effects without temporary HP, those that last a day, and the last dose of each."""
    temporary = game.damage.temporary_hp
    kept = [e for e in unit.effects if e.lasts != "day" and not (temporary and e.is_called(temporary.name))]
    highest = {each.name: index for index, each in enumerate(kept) if each.has_doses and not each.trait}
    return tuple([each for index, each in enumerate(kept) if index not in highest.values()])


def rested(game: AnyGame, unit: Unit) -> Unit:
    """Return the unit after a long rest, which also begins a new day (P4). The dead get nothing from it."""
    if unit.is_dead:
        return unit
    halves = {
        each.name: min(each.count, unit.stock[each.name] + max(1, each.count // 2))
        for each in unit.sheet.counters
        if each.refills == "half" and unit.stock.get(each.name, each.count) < each.count
    }
    unit = with_effects(unit, _outlasts_a_rest(game, unit)).but(used={}, cooldowns={}, stock={**unit.stock, **halves})
    unit = unit.renewed(*unit.sheet.renewed_by("turn", "short-rest", "long-rest"))
    if not (unit.hp or game.damage.rest_wakes_the_fallen):
        return unit
    return game.damage.woken(unit.but(hp=unit.full_hp, status=game.fresh_status(unit.sheet)))


def hit_dice(game: AnyGame, unit: Unit) -> list[Counter]:
    """Return the dice that the unit could spend in a short rest: a counter for each die, the largest first."""
    if unit.is_dead or not (unit.hp or game.damage.heals_the_fallen):
        return []
    counters = sorted((each for each in unit.sheet.counters if each.heals), key=lambda e: -dice.parse(e.heals).mean)
    return [each for each in counters for _ in range(min(100, unit.counters[each.name]))]


def usual_dice(game: AnyGame, unit: Unit) -> int:
    """Return how many hit dice the unit would spend: as many as would not, on average, heal past its full HP."""
    missing, count = float(unit.full_hp - unit.hp), 0
    for die in hit_dice(game, unit):
        missing -= max(1, dice.parse(die.heals).mean)
        if missing < 0:
            break
        count += 1
    return count


def spend_hit_dice(step: Step, game: AnyGame, key: str, count: int) -> list[str]:
    """Roll up to `count` of a unit's hit dice, stopping at full HP. Return each roll in words."""
    rolls = []
    for die in hit_dice(game, step.unit(key))[:count]:
        unit = step.unit(key)
        if unit.hp >= unit.full_hp:
            break
        roll = step.roll(key, "healing of a hit die", die.heals)
        stock = {**unit.stock, die.name: unit.counters[die.name] - 1}
        step.put(unit.but(hp=min(unit.full_hp, unit.hp + max(0, roll.total)), stock=stock))
        rolls.append(roll.text)
    return rolls


def left_to_gm_in_a_short_rest(unit: Unit) -> list[Power]:
    """Return the unit's unspent powers whose reminder for the GM speaks of a short rest, as Arcane Recovery's does."""
    spoken_of = (each for each in unit.sheet.repertoire if "short rest" in each.by_hand.lower() and not each.results)
    return [each for each in spoken_of if not unit.is_dead and unit.used.get(each.name, 0) < (each.uses or inf)]


def came_back(before: Unit, after: Unit) -> Iterator[str]:
    """Yield in words what a rest has refilled or ended, apart from HP."""
    for name, count in after.counters.items():
        if count > before.counters.get(name, 0):
            yield amount_of(count - before.counters.get(name, 0), name)
    yield from (name for name in before.used if name not in after.used)
    ended = (each.name for each in before.effects if not each.quiet and each not in after.effects)
    yield from (f"an end to {name}" for name in dict.fromkeys(ended))


def gains_in_words(hp: int, back: Iterable[str]) -> str:
    """Return the HP and all else that a rest gives back as a phrase, or "" if there is nothing."""
    return listed([f"{hp} HP", *back] if hp > 0 else back)


def hit_dice_in_words(count: int) -> str:
    return f"{count} hit {'die' if count == 1 else 'dice'}"
