"""The powers that a unit has, and each as it would be paid for now (R13, R14)."""

from __future__ import annotations

from collections.abc import Sequence

from ... import dice
from ...kernel.game import game_of
from ...kernel.powers import PowerRules
from ...model.powers import Power
from ...model.state import Encounter, Settings
from ...model.units import Sheet, Unit
from ...records import cached
from .raising import raised
from .results import Damage, Dispel


def further_powers(state: Encounter, unit: Unit) -> Sequence[Power]:
    """Return the powers that are not on the unit's sheet: those that its effects give, and the common actions."""
    for effect in unit.effects:
        if effect.powers:
            given = [power for effect in unit.acting for power in effect.powers]
            return _not_on(unit.sheet, (*given, *state.settings.actions))
    return common_actions(unit.sheet, state.settings) if state.settings.actions else ()


@cached
def common_actions(sheet: Sheet, settings: Settings) -> Sequence[Power]:
    """Return the common actions that no power of this sheet replaces."""
    return _not_on(sheet, settings.actions)


def _not_on(sheet: Sheet, powers: Sequence[Power]) -> Sequence[Power]:
    found: dict[str, Power] = {}
    for power in powers:
        if not sheet.power_named(power.name):
            found.setdefault(power.name, power)
    return tuple(found.values())


def power_of(state: Encounter, unit: Unit, name: str) -> Power | None:
    power = unit.sheet.power_named(name) or next((p for p in further_powers(state, unit) if p.name == name), None)
    return with_strike(state, unit, power) if power and power.strikes else power


def with_strike(state: Encounter, unit: Unit, power: Power) -> Power | None:
    """Return a power that makes the unit's best melee attack, with that attack filled in. None if it has none."""
    rules = game_of(state).powers
    own = [rules.shaped(unit, each) for each in _at_will(unit.sheet)]
    blow = _best_blow(unit.sheet, rules, *rules.plain_attacks(unit), *[each for each in own if rules.is_attack(each)])
    return blow and _with_blow(blow, power)


@cached
def _at_will(sheet: Sheet) -> list[Power]:
    return [each for each in sheet.repertoire if not (each.is_limited or each.trigger or each.strikes)]


@cached
def _best_blow(sheet: Sheet, rules: PowerRules, *powers: Power) -> Power | None:
    """Return the melee attack with the most damage among these powers, which are the sheet's."""
    blows = [e for e in powers if rules.is_attack(e) and rules.is_melee(e) and "attack" in rules.bars(e, False)]
    # A blow for only some targets, such as a stomp on the prone, is made only if there is no other.
    return max([each for each in blows if not each.needs] or blows, key=_mean_dice, default=None)


def _mean_dice(power: Power) -> float:
    return sum(dice.parse(each.dice).mean for each in power.results if isinstance(each, Damage))


@cached
def _with_blow(blow: Power, power: Power) -> Power:
    aim = {
        name: vars(blow)[name] for name in ("range", "skill", "against", "bonus", "magical", "tags", "rolls", "needs")
    }
    results = (*blow.results, *power.results)
    return power.but(results=results, kind="attack", aim="unit", check=True, style="melee", strikes=False, **aim)


def counters_to_choose(unit: Unit, power: Power) -> tuple[str, ...]:
    """Return the counters that could pay for the power, if there are several and the choice matters (R13)."""
    if not (power.higher and power.costs):
        return ()
    is_by_level = power.has(Dispel) or (power.trigger and power.trigger.when == "sees-cast")
    gains = power.higher_dice or power.higher_targets or power.higher_size or power.higher_lasts or is_by_level
    # A spell that gains nothing from a higher slot takes the lowest, with no question.
    ladder = (power.costs[0].counter, *power.higher) if gains or power.level is None else ()
    payable = tuple([name for name in ladder if unit.counters.get(name, 0) >= power.costs[0].count])
    return payable if len(payable) > 1 else ()


def as_paid(unit: Unit, power: Power, counter: str = "", option: str = "") -> Power:
    """Return the power with its share of HP worked out, and paid from `counter` or from the lowest that can pay.

    It has only the results for this `option`, or else for its first (R19).
    """
    if options := power.options:
        power = _with_option(power, option if option in options else options[0])
    if power.hp_share:
        power = power.but(hp_cost=power.hp_cost + unit.hp * power.hp_share // 100, hp_share=0)
    if not (power.higher and power.costs):
        return power
    ladder = (power.costs[0].counter, *power.higher)
    if counter in ladder:
        return _paid_at(power, ladder.index(counter))
    for level, name in enumerate(ladder):
        if unit.count_of(name) >= power.costs[0].count:
            return _paid_at(power, level)
    return _paid_at(power, 0)


@cached
def _with_option(power: Power, option: str) -> Power:
    return power.but(results=tuple([each.but(option="") for each in power.results if each.option in ("", option)]))


@cached
def _paid_at(power: Power, level: int) -> Power:
    """Return the power as it is paid from the counter that is this many steps above its own."""
    cost = power.costs[0]
    counter = power.higher[level - 1] if level else cost.counter
    return raised(power, level, counter).but(costs=(cost.but(counter=counter), *power.costs[1:]), higher=())
