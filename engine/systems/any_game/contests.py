"""Checks that are not attacks or saves: against a difficulty, or against another unit (R15)."""

from __future__ import annotations

from ...kernel.cues import Attempt
from ...kernel.step import Roll, Step
from ...model.events import Acted
from ...model.powers import Power
from ...model.state import Encounter
from ...model.summary import named
from ...model.throws import Contest, Verdict
from ...model.units import Unit
from ...rules.positions import cover_of, sees
from ...rules.powers.modifiers import tilt_of
from ...rules.powers.saves import PASSES, Test, decide, throw
from ...words import signed, titled
from .checks import plain_test, use_up_advantage
from .state import number, passive_number, settings_of


def tilted_test(step: Step, attempt: Attempt, stat: str, needs: int = 0, cause: int | None = None) -> tuple[Test, str]:
    """Return the actor's check of one of its numbers with all its modifiers, and those in words."""
    tilt = tilt_of(step, attempt, "check", stat, cause)
    return plain_test(settings_of(step.state), step.unit(attempt.actor), stat, needs).tilted(tilt), tilt.words


def _purpose(stat: str) -> str:
    return f"{titled(stat)} check".strip()


def roll_against_difficulty(step: Step, attempt: Attempt, stat: str, needs: int, cause: int | None) -> bool:
    test, counted = tilted_test(step, attempt, stat, needs, cause)
    passed, roll = decide(step, attempt.actor, _purpose(stat), test, cause, saves=False)
    if step.narrates:
        contest = Contest(_purpose(stat), _verdict(passed), roll.thrown(test.bonus), needs=test.needs)
        _log(step, attempt, bool(passed), " · ".join(filter(None, (test.words(roll), counted))), contest)
    use_up_advantage(step, attempt.actor)
    return bool(passed)


def roll_openly(step: Step, attempt: Attempt, stat: str, cause: int | None) -> None:
    """Roll a check that has nothing to beat, and log its total."""
    test, counted = tilted_test(step, attempt, stat, 0, cause)
    roll = throw(step, attempt.actor, _purpose(stat), test, cause)
    text = f"{step.unit(attempt.actor).name} rolls {roll.total + test.bonus} on the {_purpose(stat)}."
    sums = test.words(roll) if test.under else f"{roll.text} {signed(test.bonus)}"
    step.log(Acted(text, " · ".join(filter(None, (sums, counted))), "R15", unit=attempt.actor))
    use_up_advantage(step, attempt.actor)


def roll_against_unit(step: Step, attempt: Attempt, stat: str, against: str, cause: int | None) -> bool:
    """Have both units roll, and return whether the actor's margin is the better. A tie changes nothing."""
    rolls: list[Roll] = []
    sides = ((attempt.actor, attempt.target, stat), (attempt.target, attempt.actor, against))
    tests = [tilted_test(step, attempt._replace(actor=a, target=b), name, 0, cause)[0] for a, b, name in sides]

    def judge() -> tuple[int, str]:
        rolls[:] = [
            throw(step, key, _purpose(name), test, cause) for (key, _, name), test in zip(sides, tests, strict=True)
        ]
        own, other = (t.needs - r.total if t.under else r.total + t.bonus for t, r in zip(tests, rolls, strict=True))
        return int(own > other), ""

    won = step.decide(judge, (PASSES,))[0]
    if step.narrates:
        sums = (
            test.words(roll) if test.under else f"{roll.text} {signed(test.bonus)} = {roll.total + test.bonus}"
            for test, roll in zip(tests, rolls, strict=True)
        )
        own, other = (roll.thrown(test.bonus) for test, roll in zip(tests, rolls, strict=True))
        _log(step, attempt, bool(won), " against ".join(sums), Contest(_purpose(stat), _verdict(won), own, other))
    use_up_advantage(step, attempt.actor)
    use_up_advantage(step, attempt.target)
    return bool(won)


def _verdict(passed: int) -> Verdict:
    return "success" if passed else "failure"


def _log(step: Step, attempt: Attempt, passed: bool, sums: str, contest: Contest) -> None:
    name = attempt.power.name if attempt.power else "check"
    text = f"{step.unit(attempt.actor).name}'s {name} {'succeeds' if passed else 'fails'}."
    step.log(Acted(text, sums, "R15", unit=attempt.actor, target=attempt.target, contest=contest))


def _enemies(state: Encounter, unit: Unit) -> list[Unit]:
    present = state.fighters() or state.units.values()
    return [each for each in present if each.standing and unit.is_enemy_of(each) and not each.secret]


def roll_contest(step: Step, attempt: Attempt, power: Power, cause: int | None) -> bool:
    """Roll a power's contest. One that is aimed at its user is against the enemy with the best number."""
    state, settings = step.state, settings_of(step.state)
    is_own = attempt.target == attempt.actor
    rivals = _enemies(state, step.unit(attempt.actor)) if is_own else [step.unit(attempt.target)]
    rival = max(rivals, key=lambda each: number(settings, each, power.against), default=None)
    if rival is None or not rival.hp or rival.barred_from("act"):
        return True
    if power.contest == "rolled":
        return roll_against_unit(step, attempt._replace(target=rival.id), power.skill, power.against, cause)
    passive = passive_number(settings, rival, power.against)
    return roll_against_difficulty(step, attempt._replace(target=""), power.skill, passive, cause)


def plain_view_warning(state: Encounter, unit: Unit, power: Power) -> str:
    """Return a warning if the unit tries to get past its enemies' notice while any sees it without cover."""
    if not (power.contest == "passive" and power.aim == "self" and unit.at):
        return ""
    watchers = [each for each in _enemies(state, unit) if sees(state, each, unit) and not cover_of(state, each, unit)]
    return f"{unit.name} is in plain view of {named(watchers, 3)}." if watchers else ""
