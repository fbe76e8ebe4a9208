"""Damage and healing, told as they really fell out (T1)."""

from __future__ import annotations

from typing import NamedTuple

from ..kernel.game import game_of
from ..kernel.step import Step
from ..model.events import Audience, Damaged, Fell, Healed, Revived
from ..model.units import Unit


class HpChange(NamedTuple):
    """`amount` is 0 or more. `cause` ends the sentence in the log, and `detail` has the sum."""

    amount: int
    rule: str
    heals: bool = False
    detail: str = ""
    cause: str = ""
    by_gm: bool = False


def change_hp(step: Step, unit_id: str, *changes: HpChange) -> int:
    """Applies changes that land together as one sum, and gives the change that was made."""
    net = 0
    for change in changes:
        net += change.amount if change.heals else -change.amount
    if step.narrates:
        unit = step.unit(unit_id)
        # What does not fit between 0 and full HP is taken off the last changes that pushed that way.
        excess, made = net - max(-unit.hp, min(unit.sheet.hp - unit.hp, net)), []
        for change in reversed(changes):
            wasted = min(change.amount, abs(excess)) if change.heals == (excess > 0) else 0
            excess -= wasted if change.heals else -wasted
            made.append(change.amount - wasted)
        for change, amount in zip(changes, reversed(made), strict=True):
            _tell(step, unit, change, amount)
    return _apply(step, step.unit(unit_id), net)


def _apply(step: Step, unit: Unit, by: int) -> int:
    """Keeps HP within its bounds, and gives the change that was made."""
    hp = max(0, min(unit.sheet.hp, unit.hp + by))
    if hp != unit.hp:
        step.put(unit.but(hp=hp))
        if not hp:
            step.log(Fell(f"{unit.name} {game_of(step.state).fallen}.", unit=unit.id))
        elif not unit.hp:
            step.log(Revived(f"{unit.name} is back on their feet.", unit=unit.id))
    return hp - unit.hp


def _tell(step: Step, unit: Unit, change: HpChange, made: int) -> None:
    detail, capped = change.detail, made < change.amount
    what = f"regains {made} HP" if change.heals else f"takes {made} damage"
    text = f"{unit.name} {what}{change.cause}."
    if capped:
        bound = "full HP" if change.heals else "0 HP"
        detail = " · ".join(filter(None, (detail, f"{change.amount - made} more would pass {bound}")))
        if not made:
            text = f"{unit.name} is already at {bound}."
    event = Healed if change.heals else Damaged
    audience: Audience = "gm" if change.by_gm else "everyone"
    step.log(event(text, detail, change.rule, audience, unit=unit.id, amount=made, capped=capped, by_gm=change.by_gm))
