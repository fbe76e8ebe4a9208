"""Powers that could be run, but would not do what they seem to. They are refused where they are typed."""

from __future__ import annotations

from collections.abc import Iterator

from ... import dice
from ...kernel.fitness import unfit
from ...kernel.game import AnyGame
from ...model.powers import Power, Result
from ...model.results import Damage, Give, Heal, LayZone, Pull, Push, Revive


def nonsense(game: AnyGame, power: Power) -> str:
    """What is wrong with it, or ""."""
    if (plan := unfit(game, power)) and plan.refusal:
        return plan.refusal.message
    paid = [cost.counter for cost in power.costs]
    faults = [f"it costs {name} twice" for index, name in enumerate(paid) if name in paid[:index]]
    faults += [fault for result in power.results for fault in _faults(power, result)]
    return f"{power.name}: {faults[0]}." if faults else ""


def _faults(power: Power, result: Result) -> Iterator[str]:
    alone = power.area == "none"
    if result.on == "miss" and not power.check:
        yield "it makes no check, so it never misses"
    if result.to == "others" and alone and not result.ONCE:
        yield "it has no area, so there are no others"
    to_user = result.to == "user" or (power.aim == "self" and (alone or result.to == "target"))
    match result:
        case Push() | Pull() if to_user:
            yield "a user cannot push or pull itself"
        case Revive() if to_user and not power.while_fallen:
            yield "it revives its user, so mark it as one that its fallen owner can use"
        case Damage() if dice.parse(result.dice).high < 1:
            yield f"{result.dice} can never deal damage"
        case Heal() if not result.percent and dice.parse(result.dice or "0").high < 1:
            yield "its healing needs dice or a percentage"
        case Give() if _longest(result) < 1:
            yield f"{result.effect.name} must last at least 1 turn"
        case LayZone() if not result.effect.ticks:
            yield "a zone needs something to do each turn"
        case LayZone() if alone:
            yield "a zone needs an area"


def _longest(give: Give) -> int:
    if give.turns:
        return dice.parse(give.turns).high
    return give.effect.turns if give.effect.lasts == "turns" else 1
