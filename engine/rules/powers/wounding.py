"""The resolver's damage stages: they roll the dice, sum each type, and halve or add to the sum (P7, C2)."""

from __future__ import annotations

from collections.abc import Mapping

from ...kernel.step import Roll
from ...model.effects import Effect
from ...words import signed
from ..damage import added, multiplied
from .aims import reaches
from .resolution import Resolution, Volley
from .results import Damage
from .results.base import Delivery
from .script import Extra, Line, Notes


def roll_damage(use: Resolution, volley: Volley, line: Line, verdicts: Mapping[str, int], notes: Notes) -> Notes:
    """Roll one damage result for the units in `verdicts`. With the last of its type, deal the sum of them all."""
    result, rules, units = line.result, use.game.damage, use.step.state.units
    assert isinstance(result, Damage)
    keys = [key for key in verdicts if reaches(rules, units[key], (result,))]
    sums = dict(notes.rolled)
    rolls: dict[str, Roll] = {}
    for key in keys:
        dice, factor = rules.dice(result.dice, verdicts[key])
        if dice not in rolls:
            rolls[dice] = use.roll("damage of", dice, keys, line.label)
        part = key, line.halved and not verdicts[key]
        sums[part] = added(sums.get(part), multiplied(rolls[dice], factor, "critical"))
        if amount := use.amount(result.plus, result.share) if result.plus else 0:
            sums[part] = added(sums[part], Roll(amount, str(amount)))
        for extra in notes.extra:
            if extra.unit == key and not extra.type:
                sums[part] = added(sums[part], _roll_extra(use, extra, verdicts[key]))
    if notes.extra:
        notes = notes._replace(extra=tuple([each for each in notes.extra if each.type or each.unit not in keys]))
    if not line.deals:
        return notes._replace(rolled=tuple(sums.items()))
    totals: dict[str, Roll] = {}
    for (key, halved), roll in sums.items():
        evasion = _evasion(use, key) if line.halved else None
        if evasion and halved:
            roll = Roll(0, f"{roll.text} avoided by {evasion.name} = 0", roll.throws)
        elif evasion or halved or key in notes.halved:
            roll = _halved(roll)
        totals[key] = added(totals.get(key), roll)
    for key, roll in totals.items():
        has_bonus = key != use.by and key not in notes.boosted
        if has_bonus and (bonus := rules.bonus(use.step.unit(use.by), result.type)):
            roll = Roll(roll.total + bonus, f"{roll.text} {signed(bonus)}", roll.throws)
        result.apply(use, Delivery(volley, (key,), roll))
    return Notes(notes.verdicts, notes.outcomes, notes.boosted.union(totals), extra=notes.extra, halved=notes.halved)


def deal_typed(use: Resolution, volley: Volley, notes: Notes) -> Notes:
    """Roll and deal the extra dice that have a type of their own."""
    for extra in notes.extra:
        if extra.type:
            roll = _roll_extra(use, extra, dict(notes.verdicts)[extra.unit])
            roll = _halved(roll) if extra.unit in notes.halved else roll
            Damage(extra.dice, extra.type).apply(use, Delivery(volley, (extra.unit,), roll))
    return notes._replace(extra=tuple([each for each in notes.extra if not each.type]))


def _roll_extra(use: Resolution, extra: Extra, verdict: int) -> Roll:
    dice, factor = use.game.damage.dice(extra.dice, verdict)
    roll = use.roll("damage of", dice, (extra.unit,), extra.source)
    return multiplied(roll._replace(text=f"{roll.text} {extra.source}"), factor, "critical")


def _evasion(use: Resolution, key: str) -> Effect | None:
    effect = use.step.unit(key).granting("evasion")
    return effect if effect and effect.save in ("", use.power.against) else None


def _halved(roll: Roll) -> Roll:
    return Roll(roll.total // 2, f"{roll.text} halved = {roll.total // 2}", roll.throws)
