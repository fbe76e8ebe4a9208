"""What armour and resistance leave of a blow (P7)."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ..kernel.cues import Attempt
from ..kernel.damage import DamageRules
from ..kernel.step import Roll
from ..model.effects import ALL_TYPES, in_force
from ..model.state import Encounter
from ..model.triggers import Circumstance
from ..model.units import Unit
from .circumstances import hold
from .health import HpChange

# Says whether a resistance's circumstances hold. Without one, only resistances that have none count.
Holds = Callable[[Sequence[Circumstance]], bool]
_NO_DEED = Attempt()


def holding(state: Encounter, unit: Unit, attempt: Attempt) -> Holds:
    return lambda only_if: hold(state, only_if, unit, attempt, "")


def resistances(rules: DamageRules, unit: Unit, damage_type: str, holds: Holds | None) -> list[int]:
    """Return the percentages that come off damage of this type, in turn. One below 0 is a weakness (P7, A22)."""
    sources = unit.sheet.resists
    for effect in in_force(unit.effects):
        sources += effect.resists
    if not sources:
        return []
    percents = [
        each.percent
        for each in sources
        if rules.type_of(each.type) in (damage_type, ALL_TYPES)
        and (not each.only_if or (holds and holds(each.only_if)))
    ]
    most = 0 if damage_type in rules.irresistible else 100
    in_turn = [sum(percents)] if rules.resistances_add else [max([0, *percents]), min([0, *percents])]
    return [percent for each in in_turn if (percent := max(-100, min(most, each)))]


def resisted(rules: DamageRules, unit: Unit, roll: Roll, damage_type: str, holds: Holds | None = None) -> Roll:
    for percent in resistances(rules, unit, damage_type, holds):
        if roll.total > 0:
            left = max(rules.least_resisted * (percent < 100), roll.total * (100 - percent) // 100)
            change = f"less {percent}% resistance" if percent > 0 else f"plus {-percent}% weakness"
            roll = Roll(left, f"{roll.text} {change} = {left}")
    return roll


def damage_to(
    rules: DamageRules,
    unit: Unit,
    roll: Roll,
    written_type: str = "",
    holds: Holds | None = None,
    attempt: Attempt = _NO_DEED,
) -> HpChange:
    damage_type = rules.type_of(written_type)
    left, words = rules.past_armour(unit, roll.total, damage_type) if roll.total > 0 else (0, "")
    text = f"{roll.text} {words} = {left}" if words else roll.text
    after: tuple[str, ...] = ("armour",) if left < roll.total else ()
    if unit.may_resist:
        unresisted = left
        left, text, _ = resisted(rules, unit, Roll(left, text), damage_type, holds)
        if left != unresisted:
            after += ("resistance" if left < unresisted else "weakness",)
    return HpChange(
        left, rules.rule, detail=text, damage_type=written_type, throws=roll.throws, after=after, attempt=attempt
    )


def multiplied(roll: Roll, factor: int, why: str) -> Roll:
    if factor > 1 and roll.total:
        return Roll(roll.total * factor, f"{roll.text} × {factor} {why}", roll.throws)
    return roll


def added(first: Roll | None, second: Roll) -> Roll:
    """Return two rolls as one sum."""
    if first is None:
        return second
    text = f"{first.text} + {second.text}" if first.text or second.text else ""
    return Roll(first.total + second.total, text, first.throws + second.throws)
