"""What limits a power, and what using it spends: cooldowns, uses, counters and HP (P3, P4)."""

from __future__ import annotations

from ...kernel.plan import Refusal
from ...kernel.step import Step
from ...model.events import Damaged
from ...model.powers import Power
from ...model.units import Unit
from ...records import cached
from ...words import amount_of, counted
from .paying import as_paid

_UNTIL = {"fight": "in this fight", "day": "until a rest", "turn": "until its next turn", "short-rest": "until a rest"}


def is_ready(unit: Unit, power: Power) -> bool:
    """Return whether the power has no `shortages`. The cooldown is tested first, as a fast path."""
    return power.name not in unit.cooldowns and not shortages(unit, power)


def shortages(unit: Unit, power: Power) -> tuple[Refusal, ...]:
    if not (power.is_limited or unit.cooldowns):
        return ()
    if power.higher or power.hp_share:
        power = as_paid(unit, power)
    refusals, name, slots = [], power.name, unit.sheet.slots
    if power.recharge and name in unit.used:
        refusals.append(Refusal("cooling-down", "R13", f"{name} has not recharged yet."))
    if left := unit.cooldowns.get(name):
        refusals.append(Refusal("cooling-down", "P3", f"{name} is ready in {counted(left, 'round')}."))
    elif power.cooldown and slots is not None and len(unit.cooldowns) >= slots:
        refusals.append(Refusal("no-slot", "P3", f"{unit.name} has no free slot for another cooldown."))
    if power.uses and unit.used.get(name, 0) >= power.uses:
        until = _UNTIL[power.per]
        refusals.append(Refusal("no-uses", "P4", f"{name} has no uses left {until}."))
    for counter, count in _costs_by_counter(power).items():
        if (has := unit.count_of(counter)) < count:
            message = f"{name} costs {amount_of(count, counter)}, and {unit.name} has {has or 'none'}."
            refusals.append(Refusal("cannot-pay", "P4", message))
    if power.hp_cost and power.hp_cost >= unit.hp:
        message = f"{name} costs {power.hp_cost} HP, and {unit.name} cannot pay with the last one."
        refusals.append(Refusal("cannot-pay", "P4", message))
    return tuple(refusals)


@cached
def _costs_by_counter(power: Power) -> dict[str, int]:
    bill: dict[str, int] = {}
    for cost in power.costs:
        bill[cost.counter] = bill.get(cost.counter, 0) + cost.count
    return bill


def spend(step: Step, by: str, power: Power) -> None:
    """Spend a power's cooldown, use and costs. If the GM overrides a shortage, counters stop at 0 and HP at 1 (T18)."""
    unit, name = step.unit(by), power.name
    if not power.is_limited:
        return
    cools = power.cooldown and step.state.phase != "exploring"
    most = power.uses or int(bool(power.recharge) and step.state.phase != "exploring")
    paid = power.hp_cost and min(power.hp_cost, max(0, unit.hp - 1))
    left = {counter: max(0, unit.count_of(counter) - count) for counter, count in _costs_by_counter(power).items()}
    spent = dict.fromkeys(unit.sheet.spent_with(power), min(most, unit.used.get(name, 0) + 1)) if most else {}
    step.put(
        unit.but(
            hp=unit.hp - paid,
            cooldowns={**unit.cooldowns, name: power.cooldown} if cools else unit.cooldowns,
            used={**unit.used, **spent} if most else unit.used,
            stock={**unit.stock, **left},
        )
    )
    if paid:
        step.log(Damaged(f"{unit.name} pays {paid} HP for {name}.", rule="P4", unit=by, amount=paid))


def supply(unit: Unit, power: Power) -> str:
    """Return a few words on the power's cooldown and on what is left to pay for it."""
    left, power = unit.cooldowns.get(power.name), as_paid(unit, power)
    parts = [
        f"recharges on {power.recharge}+" if power.recharge and power.name in unit.used else "",
        f"ready in {left}" if left else f"cooldown {power.cooldown}" if power.cooldown else "",
        f"{max(0, power.uses - unit.used.get(power.name, 0))} of {power.uses} left" if power.uses else "",
        *(f"{amount_of(unit.counters.get(counter, 0), counter)} left" for counter in _costs_by_counter(power)),
        f"{power.hp_cost} HP" if power.hp_cost else "",
    ]
    return " · ".join(filter(None, parts))
