"""What armour and resistance leave of a blow (P7)."""

from __future__ import annotations

from ..kernel.powers import PowerRules
from ..kernel.step import Roll
from ..model.effects import in_force
from ..model.units import Unit
from .health import HpChange


def resistance(rules: PowerRules, unit: Unit, damage_type: str) -> int:
    """A percentage, from the sheet and from effects."""
    if not (unit.sheet.resists or unit.effects):
        return 0
    sources = (*unit.sheet.resists, *(each for effect in in_force(unit.effects) for each in effect.resists))
    total = sum(each.percent for each in sources if rules.damage_type(each.type) == damage_type)
    return max(-100, min(0 if damage_type in rules.irresistible else 100, total))


def resisted(rules: PowerRules, unit: Unit, roll: Roll, damage_type: str) -> Roll:
    percent = resistance(rules, unit, damage_type)
    if not percent or roll.total <= 0:
        return roll
    left = max(int(percent < 100), roll.total * (100 - percent) // 100)
    change = f"less {percent}% resistance" if percent > 0 else f"plus {-percent}% weakness"
    return Roll(left, f"{roll.text} {change} = {left}")


def damage_to(rules: PowerRules, unit: Unit, roll: Roll, written_type: str = "") -> HpChange:
    damage_type = rules.damage_type(written_type)
    left, words = rules.past_armour(unit, roll.total, damage_type) if roll.total > 0 else (0, "")
    text = f"{roll.text} {words} = {left}" if words else roll.text
    if unit.sheet.resists or unit.effects:
        left, text, _ = resisted(rules, unit, Roll(left, text), damage_type)
    return HpChange(left, rules.damage_rule, detail=text, damage_type=written_type, throws=roll.throws)


def multiplied(roll: Roll, factor: int, why: str) -> Roll:
    if factor > 1 and roll.total:
        return Roll(roll.total * factor, f"{roll.text} × {factor} {why}", roll.throws)
    return roll
