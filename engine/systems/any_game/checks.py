"""Attack rolls and saves (A10-A16)."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial

from ... import dice
from ...dice.notation import spelt_out
from ...kernel.cues import Attempt
from ...kernel.step import Roll, Step
from ...limits import BadInput
from ...model.events import Hit, Missed
from ...model.powers import Power
from ...model.state import Encounter
from ...model.summary import named
from ...model.throws import Contest, Verdict
from ...model.units import Unit
from ...rules.effects import foregone
from ...rules.powers.modifiers import CRITICAL as CRITICAL
from ...rules.powers.modifiers import confirm_hit, tilt_of
from ...rules.powers.saves import FAILS as FAILS
from ...rules.powers.saves import PASSES, Test, decide, throw
from ...rules.powers.saves import chances as chances
from ...words import titled
from .settings import Settings
from .sheet import STATS
from .state import Turn, base_number, number, settings_of, sheet_of, status_of

_ALWAYS_THERE = ("", *STATS)
_POOL = re.compile(r"([0-9]*) ?(d ?(?:[0-9]+|%|f)(?:!|(?:r[0-9]+)?>=[0-9]+)?)( ?(?:kh|kl|dh|dl|k|d)[0-9]*)?")
# Tests are interned: there are few, and looking one up is quicker than building it.
_test = lru_cache(maxsize=512)(Test)


def plain_test(
    settings: Settings, unit: Unit, stat: str, needs: int = 0, penalty: int = 0, criticals: bool = False
) -> Test:
    """Return the test of one of the unit's numbers. `stat` is empty for a roll without one."""
    own, advantage = number(settings, unit, stat) - penalty, status_of(unit).advantage
    if settings.attacks == "under":
        return _test(settings.dice, True, advantage, 0, own, criticals)
    return _test(settings.dice, False, advantage, own, needs, criticals)


def repeat_penalty(state: Encounter, unit: Unit) -> int:
    turn, settings = state.turns.get(unit.id), settings_of(state)
    return (
        settings.repeat_penalty * min(2, turn.attacks) if isinstance(turn, Turn) and settings.attacks != "typed" else 0
    )


def attack_test(state: Encounter, unit: Unit, target: Unit, power: Power) -> Test:
    settings = settings_of(state)
    defence = number(settings, target, power.against or "defence")
    penalty = repeat_penalty(state, unit) if settings.repeat_penalty else 0
    return plain_test(settings, unit, power.skill or "attack", defence, penalty, settings.criticals)


def save_test(state: Encounter, target: Unit, power: Power) -> Test:
    return plain_test(settings_of(state), target, power.against, power.difficulty)


def missing_numbers(state: Encounter, unit: Unit, power: Power, caught: Sequence[Unit]) -> Iterator[str]:
    """Yield a warning for each named number that the power's check needs and a sheet lacks (A19)."""
    settings = settings_of(state)
    if not power.check or power.contest or (settings.attacks == "typed" and not power.save):
        return
    if power.skill in _ALWAYS_THERE and power.against in _ALWAYS_THERE:
        return
    targets = [other for other in caught if other.hp and not (other.id == unit.id and power.area == "none")]
    needs = [] if power.save else [(power.skill, [unit] if targets else [])]
    if power.save or settings.attacks == "bonus":
        needs.append((power.against, [other for other in targets if state.knows_numbers_of(other.id)]))
    for stat, units in needs:
        lacking = [each for each in units if stat and stat not in STATS and sheet_of(each).written(stat) is None]
        if lacking:
            instead = base_number(settings, sheet_of(lacking[0]), stat)
            verb = "has" if len(lacking) == 1 else "have"
            yield f"{named(lacking)} {verb} no {titled(stat)}, so it counts as {instead or '+0'}."


def attack_roll(step: Step, attempt: Attempt, power: Power, cause: int | None) -> int:
    """Roll an attack, log it, and return `FAILS`, `PASSES` or `CRITICAL`."""
    by, target_id = attempt.actor, attempt.target
    unit, target, mode = step.unit(by), step.unit(target_id), settings_of(step.state).attacks
    settled = foregone(unit, target)
    rule, contest = "P11" if settled else {"bonus": "A11", "under": "A12", "typed": "A13"}[mode], None
    if settled or mode == "typed":
        hits, words = settled or (True, "")
        verdict = step.decide(lambda: (int(hits), ""), (PASSES,))[0]
    else:
        tilt = tilt_of(step, attempt, "attack", power.skill or "attack", cause)
        test = attack_test(step.state, unit, target, power).tilted(tilt)
        verdict, roll = decide(step, by, "attack", test, cause, saves=False)

        def retest(state: Encounter, shift: int) -> Test:
            return attack_test(state, unit, state.units[target_id], power).tilted(tilt, shift)

        def judge(state: Encounter, shift: int, _: object) -> Callable[[Roll], int]:
            again = retest(state, shift)
            return lambda thrown: again.result(thrown.total)

        def contest_of(verdict: int, test: Test) -> Contest:
            called: Verdict = "critical" if verdict == CRITICAL else "hit" if verdict else "miss"
            owner = by if test.under else target_id
            return Contest(power.name, called, roll.thrown(test.bonus), needs=test.needs, needs_of=owner)

        def so_far(shift: int) -> Contest:
            return contest_of(verdict, retest(step.state, shift))

        if verdict:
            rethrow = partial(throw, step, by, "attack", test, cause)
            verdict, shift = confirm_hit(step, attempt, tilt, verdict, roll, rethrow, judge, so_far)
            test = retest(step.state, shift) if step.narrates else test
        if step.narrates:
            words, contest = tilt.told(test.words(roll)), contest_of(verdict, test)
    if step.narrates:
        means = "" if power.name == "Attack" else f" with {power.name}"
        ending = ", a critical hit" if verdict == CRITICAL else ""
        text = f"{unit.name} {'hits' if verdict else 'misses'} {target.name}{means}{ending}."
        event = Hit if verdict else Missed
        step.log(event(text, words, "A14" if ending else rule, unit=by, target=target_id, contest=contest))
    return verdict


def use_up_advantage(step: Step, unit: str) -> None:
    if status_of(step.unit(unit)).advantage != "none":
        step.put(step.unit(unit).with_status(advantage="none"))


@lru_cache(maxsize=256)
def doubled(notation: str) -> tuple[str, int]:
    """Return a critical hit's dice and multiplier: twice the dice (A14) or, if that passes a limit, twice the total."""

    def twice(pool: re.Match[str]) -> str:
        return f"({pool[0]}+{pool[0]})" if pool[3] else f"{2 * int(pool[1] or 1)}{pool[2]}"

    written = _POOL.sub(twice, spelt_out(notation).partition(" #")[0])
    try:
        dice.parse(written)
    except BadInput:
        return notation, 2
    return written, 1
