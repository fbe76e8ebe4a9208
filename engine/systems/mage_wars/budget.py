"""Prices in actions, and paying them (M6-M11, M15, M16, M24)."""

from __future__ import annotations

from typing import NamedTuple

from ...kernel.plan import Plan, Refusal
from ...kernel.step import Step
from ...model.events import Acted
from ...model.units import Unit
from ...words import counted
from .sheet import Settings, Sheet, Spell, Weapon
from .state import Turn, status_of, turn_of

_MODIFIER = {"small": -1, "medium": 0, "large": 1, "very-large": 4}
_OFF_HAND_EXTRA = {"small": 0, "medium": 0, "large": 1, "very-large": 2}


class AttackPrice(NamedTuple):
    """`spare` is whether a small weapon's spare attack is left afterwards."""

    cost: int
    rule: str
    spare: bool


def actions_for(speed: int, settings: Settings) -> int:
    return min(10_000, max(1, speed // settings.speed_divisor))


def attack_price(sheet: Sheet, weapon: Weapon, off_hand: bool, turn: Turn, settings: Settings) -> AttackPrice:
    small, modifier = weapon.size == "small", _MODIFIER[weapon.size]
    if off_hand:
        matched = settings.free_off_hand == "matched" and _MODIFIER[sheet.main.size] >= modifier
        free = 2 if small else 1 if modifier == 0 or matched else 0
        if turn.off_attacks < free:
            return AttackPrice(0, "M11", turn.spare_attack)
    elif not turn.main_attacks + turn.off_attacks:
        return AttackPrice(0 if small else 1, "M10" if small else "M9", turn.spare_attack)
    if small:
        return AttackPrice(0 if turn.spare_attack else 1, "M10", not turn.spare_attack)
    if off_hand:
        return AttackPrice(1 + modifier + _OFF_HAND_EXTRA[weapon.size], "M11", turn.spare_attack)
    return AttackPrice(1 + modifier, "M9", turn.spare_attack)


def cast_price(spell: Spell) -> int:
    return 4 if spell.cast == "spellbook" else 2 if spell.cast == "memory" or spell.does == "weave" else 1


def available(turn: Turn, deed: str) -> int:
    """The actions that may pay for a deed, named as a flourish would list it."""
    return turn.actions + (turn.flourish if deed in turn.deeds else 0)


def priced(unit: Unit, turn: Turn, deed: str, cost: int, rule: str, refusals: tuple[Refusal, ...] = ()) -> Plan:
    has = available(turn, deed)
    if cost > has:
        message = f"That takes {counted(cost, 'action')}, and {unit.name} has {has or 'none'} left."
        refusals += (Refusal("no-actions", "M6", message),)
    warning = ""
    if casting := status_of(unit).casting:
        warning = f"This abandons {casting.spell} (M16). "
    if turn.flourish and deed not in turn.deeds:
        warning += f"This is not in the flourish, and ends it: {counted(turn.flourish, 'action')} lost (M24)."
    return Plan(refusals, cost, counted(cost, "action") if cost else "free", rule, warning=warning.strip())


def pay(step: Step, unit_id: str, deed: str, cost: int, keep_casting: bool = False, **changes: object) -> None:
    unit, turn = step.unit(unit_id), turn_of(step.state, unit_id)
    if (casting := status_of(unit).casting) and not keep_casting:
        step.put(unit.with_status(casting=None))
        step.log(Acted(f"{unit.name} abandons {casting.spell}.", rule="M16", unit=unit_id))
    if deed in turn.deeds:
        index = turn.deeds.index(deed)
        changes |= {
            "flourish": max(0, turn.flourish - max(0, cost - turn.actions)),
            "deeds": turn.deeds[:index] + turn.deeds[index + 1 :],
            "done": (*turn.done, deed),
        }
    elif turn.flourish or turn.deeds:
        changes |= {"flourish": 0, "deeds": (), "done": ()}
        step.log(Acted(f"{unit.name}'s flourish ends.", rule="M24", unit=unit_id))
    step.put_turn(unit_id, turn.but(actions=max(0, turn.actions - cost), **changes))
