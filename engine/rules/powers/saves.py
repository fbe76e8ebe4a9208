"""A roll against a fixed number, and the save that every game makes of one (R9, A11-A16)."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from ... import dice
from ...kernel.cues import Attempt
from ...kernel.step import Roll, Step
from ...model.events import Acted
from ...model.throws import Contest
from ...words import signed, titled
from ..cueing import cue
from .modifiers import CRITICAL, Tilt, tilt_of

Advantage = Literal["none", "advantage", "disadvantage"]
FAILS, PASSES = range(2)


class Test(NamedTuple):
    """A roll to make. The dice plus `bonus` must reach `needs` or, if `under`, the dice must not exceed it."""

    dice: str
    under: bool
    advantage: Advantage
    bonus: int = 0
    needs: int = 0
    criticals: bool = False
    critical_from: int = 0

    @property
    def keeps_highest(self) -> bool:
        return (self.advantage == "advantage") != self.under

    def tilted(self, tilt: Tilt, shift: int = 0) -> Test:
        """Return the test with its modifiers. Any advantage and any disadvantage cancel (C2)."""
        by, edges = tilt.by + shift, {self.advantage, *tilt.edges}
        if not (by or tilt.edges):
            return self
        better, worse = "advantage" in edges, "disadvantage" in edges
        test = self._replace(advantage="none" if better == worse else "advantage" if better else "disadvantage")
        test = test._replace(critical_from=tilt.critical_from)
        return test._replace(needs=self.needs + by) if self.under else test._replace(bonus=self.bonus + by)

    def result(self, total: int) -> int:
        rolled = dice.parse(self.dice)
        if self.criticals and rolled.low < rolled.high and total in (rolled.low, rolled.high):
            return CRITICAL if (total == rolled.low) == self.under else FAILS
        if self.criticals and not self.under and 0 < self.critical_from <= total:
            return CRITICAL
        return int(total <= self.needs if self.under else total + self.bonus >= self.needs)

    def words(self, roll: Roll) -> str:
        told = roll.text if self.advantage == "none" else f"{roll.text} with {self.advantage}"
        if self.criticals and not self.result(roll.total) and self._replace(criticals=False).result(roll.total):
            return f"{told}, the worst roll, which always misses"
        if self.under:
            return f"{told}, needing {self.needs} or less"
        return f"{told} {signed(self.bonus)} = {roll.total + self.bonus}, needing {self.needs}"


@lru_cache(maxsize=512)
def chances(test: Test) -> dict[int, float]:
    """Return the chance of each result of the test, or {} if the dice have too many outcomes to count."""
    weights = dice.parse(test.dice).weights or {}
    ways, worse, found = sum(weights.values()), 0, dict[int, float]()
    for total in sorted(weights, reverse=not test.keeps_highest):
        # Of two rolls, this one is kept if neither is better and not both are worse.
        kept = (worse + weights[total]) ** 2 - worse**2
        share = weights[total] / ways if test.advantage == "none" else kept / ways**2
        found[test.result(total)] = found.get(test.result(total), 0) + share
        worse += weights[total]
    return found


def throw(step: Step, unit: str, purpose: str, test: Test, cause: int | None = None) -> Roll:
    """Roll a test's dice. With advantage or disadvantage, keep the better or the worse of two rolls (A16)."""
    if test.advantage == "none":
        return step.roll(unit, purpose, test.dice, cause)
    purpose = f"{purpose}, with {test.advantage}"
    if single := re.fullmatch(r"1?(d[0-9]+)", test.dice):
        return step.roll(unit, purpose, f"2{single[1]}k{'h' if test.keeps_highest else 'l'}1", cause)
    rolls = [step.roll(unit, purpose, test.dice, cause) for _ in range(2)]
    kept, other = sorted(rolls, key=lambda roll: roll.total, reverse=test.keeps_highest)
    return kept._replace(text=f"{kept.text}, and not {other.text},")


def decide(step: Step, unit: str, purpose: str, test: Test, cause: int | None, saves: bool) -> tuple[int, Roll]:
    """Roll a test, and return the verdict on the power with the roll. A passed save counts as a miss."""
    thrown = [Roll(0)]

    def verdict(result: int) -> int:
        return int(not result) if saves else result

    def judge() -> tuple[int, str]:
        thrown[0] = throw(step, unit, purpose, test, cause)
        return verdict(test.result(thrown[0].total)), ""

    def known() -> dict[int, float]:
        if not chances(test):
            step.give_up()
        return {verdict(result): share for result, share in chances(test).items()}

    return step.decide(judge, (PASSES, CRITICAL), known)[0], thrown[0]


def save_name(stat: str) -> str:
    name = titled(stat)
    return name if re.search(r"(?i)\b(save|saving throw)\b", name) else f"{name} save".strip()


def save(step: Step, attempt: Attempt, test: Test, stat: str, what: str, rule: str, cause: int | None) -> bool:
    """Roll the target's save against `what`, log it, and return whether it succeeds."""
    key, name = attempt.target, save_name(stat)
    tilt, unit = tilt_of(step, attempt, "save", stat, cause), step.unit(key)
    if "fails" in tilt.edges:
        failed = step.decide(lambda: (1, ""), (1,))[0]
        step.log(Acted(f"{unit.name} fails the {name}.", tilt.words, "C2", unit=key))
    else:
        test = test.tilted(tilt)
        failed, roll = decide(step, key, f"{name} against {what}", test, cause, saves=True)
        if step.narrates:
            owner = key if test.under else attempt.actor
            called: Literal["failure", "success"] = "failure" if failed else "success"
            contest = Contest(titled(name), called, roll.thrown(test.bonus), needs=test.needs, needs_of=owner)
            # It does not name the power, whose user the players may not see.
            text = f"{unit.name} {'fails' if failed else 'makes'} the {name}."
            step.log(Acted(text, tilt.told(test.words(roll)), rule, unit=key, contest=contest))
    return not failed or cue(step, "fails-save", key, attempt).averted
