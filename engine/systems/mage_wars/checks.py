"""The attack roll: with a d20, or with pools of d12 (M12, M13, M26, M27)."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache, partial

from ... import dice, limits
from ...kernel.cues import Attempt
from ...kernel.step import Roll, Step, contest_sum
from ...model.events import Hit, Missed
from ...model.state import Encounter
from ...model.throws import Contest, Throw, Verdict
from ...model.units import Unit
from ...rules.effects import foregone
from ...rules.powers.modifiers import LEVEL, Tilt, confirm_hit, tilt_of
from .state import current_dv, settings_of, sheet_of, status_of

# A hit multiplies its damage by its verdict.
_HITS = range(1, limits.DICE)


def pool_size(number: int, unit: Unit) -> int:
    return max(0, min(limits.DICE, max(0, number) // 10 + status_of(unit).extra_dice))


def pool(size: int) -> str:
    return f"{size}d12r12>=8"


def _verdict(own: int, other: int, criticals: bool) -> int:
    if own <= other:
        return 0
    if other or not criticals:
        return 1
    return 2 if own % 8 else 2 + own // 8


@lru_cache(maxsize=256)
def pool_chances(attack: int, defence: int, criticals: bool) -> dict[int, float]:
    """Return the chance of each verdict. Weights are summed as integers, so only the final division rounds."""
    own, other = (dice.parse(pool(size)).weights or {} for size in (attack, defence))
    ways, beaten = {0: 0, 1: 0}, 0
    every = sum(other.values())
    for successes, weight in own.items():
        if successes:
            best = _verdict(successes, 0, criticals)
            ways[best] = ways.get(best, 0) + weight * other[0]
            ways[1] += weight * (beaten - other[0])
        ways[0] += weight * (every - beaten)
        beaten += other.get(successes, 0)
    total = every * sum(own.values())
    return {verdict: count / total for verdict, count in ways.items() if count}


def guess_hit(state: Encounter, av: int, target: Unit) -> float:
    if settings_of(state).hit_roll == "pools":
        return max(
            0.02, 1 - pool_chances(min(100, max(0, av // 10)), min(100, current_dv(target) // 10), False).get(0, 0)
        )
    return min(1.0, max(0.05, 0.5 + (av - current_dv(target)) / 25))


_Rolls = tuple[Roll, Roll]
_UNROLLED = (Roll(0), Roll(0))
_NO_FURTHER = (0, Roll(0))


class _Attack:
    """One attack roll, against the defender as it is when the roll is made."""

    def __init__(self, step: Step, attacker: Unit, defender: Unit, tilt: Tilt) -> None:
        settings = settings_of(step.state)
        self.step, self.attacker, self.defender = step, attacker, defender
        self.pools, self.criticals = settings.hit_roll == "pools", settings.criticals
        self.av, self.dv = attacker.number("av") + tilt.by, current_dv(defender)
        self.sizes = (pool_size(self.av, attacker), pool_size(self.dv, defender)) if self.pools else (0, 0)
        self.rolls = _UNROLLED
        # How many dice a reaction has since added to the defence's pool, and their roll.
        self.further = _NO_FURTHER

    def throw(self) -> _Rolls:
        step, by, target = self.step, self.attacker, self.defender
        own, other = map(pool, self.sizes) if self.pools else (sheet_of(by).attack_dice, sheet_of(target).defence_dice)
        return step.roll(by.id, "attack", own), step.roll(target.id, "defence", other)

    def verdict(self, rolls: _Rolls, more: int = 0) -> int:
        """Return the verdict on these rolls, with `more` added to the defence's total or to its successes."""
        own, other = rolls
        if self.pools:
            return _verdict(own.total, other.total + more, self.criticals)
        return int(own.total + self.av > other.total + self.dv + more)

    def decide(self) -> int:
        def judge() -> tuple[int, str]:
            self.rolls = self.throw()
            return self.verdict(self.rolls), ""

        chances = partial(pool_chances, *self.sizes, self.criticals) if self.pools else None
        return self.step.decide(judge, _HITS, chances)[0]

    def _dv_gained(self, state: Encounter, shift: int) -> int:
        """Return the DV that a reaction has added. What it has added to the attack, `shift`, counts against that."""
        return current_dv(self.defender.but(effects=state.units[self.defender.id].effects)) - shift - self.dv

    def judge_again(self, state: Encounter, shift: int, roll: Callable[[str], Roll]) -> Callable[[_Rolls], int]:
        """Return the judge once the defender has reacted. With pools, each die of DV that it has gained is rolled."""
        more = self._dv_gained(state, shift)
        if self.pools:
            gained = pool_size(self.dv + more, self.defender) - self.sizes[1]
            self.further = (gained, roll(pool(gained))) if gained > 0 else _NO_FURTHER
            more = self.further[1].total
        return partial(self.verdict, more=more)

    def contest(self, what: str, verdict: int, shift: int) -> Contest:
        outcome: Verdict = "critical" if verdict > 1 else "hit" if verdict else "miss"
        return Contest(what, outcome, *self.told(shift)[1:])

    def told(self, shift: int) -> tuple[str, Throw, Throw]:
        """Return the sums in words, and the two throws. The defence includes what a reaction has added."""
        own, other = self.rolls
        if not self.pools:
            dv = self.dv + self._dv_gained(self.step.state, shift)
            return contest_sum(own, self.av, "AV", other, dv, "DV"), own.thrown(self.av), other.thrown(dv)
        attack, defence = own.thrown().but(dice=f"{self.sizes[0]}d12"), other.thrown().but(dice=f"{self.sizes[1]}d12")
        gained, further = self.further
        # A reaction that was only considered has thrown nothing.
        for more in further.throws:
            defence = more.but(
                dice=f"{self.sizes[1] + gained}d12", total=defence.total + more.total, faces=defence.faces + more.faces
            )
        successes = f"{attack.total} {'success' if attack.total == 1 else 'successes'}"
        return f"{successes} ({_pool_words(attack)}) against {defence.total} ({_pool_words(defence)})", attack, defence


def _pool_words(throw: Throw) -> str:
    """Return a pool's dice in words, highest first, without the twelves that were rolled again."""
    if throw.real:
        return f"{throw.dice}, real dice"
    faces = sorted((number for _, number, mark in throw.faces if mark != "again"), reverse=True)
    return f"{throw.dice}: {' '.join(map(str, faces))}" if faces else "no dice"


def attack_roll(step: Step, attempt: Attempt, what: str) -> int:
    """Roll an attack and log it. Return 0 for a miss, 1 for a hit, and for a critical hit its damage multiplier."""
    by, target, settings = attempt.actor, attempt.target, settings_of(step.state)
    attacker, before = step.unit(by), step.unit(target)
    after = before.with_status(attacked=status_of(before).attacked + 1)
    step.put(after)
    pools, attack, tilt = settings.hit_roll == "pools", None, LEVEL
    shift = 0
    if settled := foregone(attacker, before):
        verdict = step.decide(lambda: (int(settled[0]), ""), _HITS)[0]
    else:
        tilt = tilt_of(step, attempt, "attack", "av")
        attack = _Attack(step, attacker, after if settings.dv_drop == "before" else before, tilt)
        for unit in (attacker, before) if pools else ():
            if status_of(unit).extra_dice:
                step.put(step.unit(unit.id).with_status(extra_dice=0))
        if verdict := attack.decide():
            rolled = partial(attack.contest, what, verdict)
            verdict, shift = confirm_hit(
                step, attempt, tilt, verdict, attack.rolls, attack.throw, attack.judge_again, rolled
            )
    if step.narrates:
        verb = "hits" if verdict else "misses"
        text = f"{attacker.name} {verb} {before.name} with {what}{', a critical hit' if verdict > 1 else ''}."
        rule = "P11" if settled else "M27" if verdict > 1 else "M26" if pools else "M13"
        words, contest = settled[1] if settled else "", None
        if attack:
            words, contest = attack.told(shift)[0], attack.contest(what, verdict, shift)
        detail = f"{tilt.told(words)} · DV now {current_dv(step.unit(target))}"
        step.log((Hit if verdict else Missed)(text, detail, rule, unit=by, target=target, contest=contest))
    return verdict
