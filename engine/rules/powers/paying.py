"""The powers that a unit has, and each as it would be paid for now (R13, R14)."""

from __future__ import annotations

from ... import dice
from ...kernel.game import game_of
from ...model.powers import Power
from ...model.state import Encounter
from ...model.units import Unit
from .raising import raised
from .results import Damage


def further_powers(state: Encounter, unit: Unit) -> list[Power]:
    """Return the powers that are not on the unit's sheet: those that its effects give, and the common actions."""
    found: dict[str, Power] = {}
    for power in (*(power for effect in unit.acting for power in effect.powers), *state.settings.actions):
        if not unit.sheet.power_named(power.name):
            found.setdefault(power.name, power)
    return list(found.values())


def power_of(state: Encounter, unit: Unit, name: str) -> Power | None:
    power = unit.sheet.power_named(name) or next((p for p in further_powers(state, unit) if p.name == name), None)
    return with_strike(state, unit, power) if power and power.strikes else power


def with_strike(state: Encounter, unit: Unit, power: Power) -> Power | None:
    """Return a power that makes the unit's best melee attack, with that attack filled in. None if it has none."""
    rules = game_of(state).powers
    own = (each for each in unit.sheet.repertoire if not (each.is_limited or each.trigger or each.strikes))
    blows = [
        each
        for each in (*rules.plain_attacks(unit), *(rules.shaped(unit, each) for each in own))
        if rules.is_attack(each) and rules.is_melee(each) and "attack" in rules.bars(each, False)
    ]
    if not blows:
        return None
    # A blow for only some targets, such as a stomp on the prone, is made only if there is no other.
    blows = [each for each in blows if not each.needs] or blows
    best = max(blows, key=lambda blow: sum(dice.parse(e.dice).mean for e in blow.results if isinstance(e, Damage)))
    aim = {name: vars(best)[name] for name in ("range", "skill", "against", "bonus", "magical", "tags", "rolls", "needs")}
    results = (*best.results, *power.results)
    return power.but(results=results, kind="attack", aim="unit", check=True, style="melee", strikes=False, **aim)


def as_paid(unit: Unit, power: Power, counter: str = "", option: str = "") -> Power:
    """Return the power with its share of HP worked out, and paid from `counter` or from the lowest that can pay.

    It has only the results for this `option`, or else for its first (R19).
    """
    if options := power.options:
        chosen = ("", option if option in options else options[0])
        power = power.but(results=tuple([each.but(option="") for each in power.results if each.option in chosen]))
    if power.hp_share:
        power = power.but(hp_cost=power.hp_cost + unit.hp * power.hp_share // 100, hp_share=0)
    if not (power.higher and power.costs):
        return power
    cost, stock = power.costs[0], unit.counters
    ladder = (cost.counter, *power.higher)
    can_pay = (level for level, name in enumerate(ladder) if stock.get(name, 0) >= cost.count)
    level = ladder.index(counter) if counter in ladder else next(can_pay, 0)
    return raised(power, level, ladder[level]).but(costs=(cost.but(counter=ladder[level]), *power.costs[1:]), higher=())
