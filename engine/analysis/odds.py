"""Exact odds of a deed, found by running the real rules down every way that the dice can fall."""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from typing import Any, NamedTuple, TypeVar

from .. import dice
from ..commands.deeds import Deed
from ..kernel.game import game_of
from ..kernel.step import Roll, Step
from ..model.state import Encounter

V = TypeVar("V", bound=Hashable)
T = TypeVar("T")

_MOST_RUNS = 2_000
_MOST_ROLLS = 50_000


class Odds(NamedTuple):
    """`damage` is the HP that the target can expect to lose: below 0 for healing."""

    hit: float
    damage: float
    fell: float


class _TooMany(Exception):
    pass


class _Path:
    """One way through a tree of chances. Replaying it and turning its last choice visits every leaf."""

    def __init__(self) -> None:
        self.choices: list[tuple[int, Sequence[tuple[Any, float]]]] = []
        self.depth = 0
        self.chance = 1.0

    def choose(self, options: Callable[[], Sequence[tuple[T, float]]]) -> T:
        if self.depth == len(self.choices):
            self.choices.append((0, options()))
        index, known = self.choices[self.depth]
        self.depth += 1
        self.chance *= known[index][1]
        chosen: T = known[index][0]
        return chosen

    def leaves(self, run: Callable[[], T], most: int) -> Iterator[tuple[T, float]]:
        for _ in range(most):
            self.depth, self.chance = 0, 1.0
            result = run()
            yield result, self.chance
            while self.choices and self.choices[-1][0] + 1 == len(self.choices[-1][1]):
                self.choices.pop()
            if not self.choices:
                return
            index, known = self.choices.pop()
            self.choices.append((index + 1, known))
        raise _TooMany


def _totals(notation: str) -> list[tuple[Roll, float]]:
    weights = dice.parse(notation).weights
    if weights is None:
        raise _TooMany
    ways = sum(weights.values())
    return [(Roll(total), weight / ways) for total, weight in weights.items()]


class _Branching(Step):
    narrates = False

    def __init__(self, state: Encounter, path: _Path) -> None:
        super().__init__(state)
        self.path = path
        self.hit = True

    def roll(self, unit: str, purpose: str, notation: str, cause: int | None = None) -> Roll:
        return self.path.choose(lambda: _totals(notation))

    def decide(self, judge: Callable[[], tuple[V, str]], hits: Collection[Hashable]) -> tuple[V, str]:
        verdict = self.path.choose(lambda: self._verdicts(judge))
        self.hit &= verdict in hits
        return verdict, ""

    def _verdicts(self, judge: Callable[[], tuple[V, str]]) -> list[tuple[V, float]]:
        outer, self.path = self.path, _Path()
        chances: dict[V, float] = {}
        for (verdict, _), chance in self.path.leaves(judge, _MOST_ROLLS):
            chances[verdict] = chances.get(verdict, 0) + chance
        self.path = outer
        return list(chances.items())


def odds(state: Encounter, deed: Deed[Any], target: str) -> Odds | None:
    """What the deed would do to the target if it landed now. None if there are too many cases to count."""
    plan, path = deed.plan(state), _Path()
    if plan.final:
        return None
    before = state.units[target].hp

    def run() -> tuple[bool, int]:
        step = _Branching(state, path)
        deed.perform(step, plan.but(caught=(target,) if target in plan.caught else ()))
        game_of(step.state).land_now(step, deed.by, target)
        return step.hit, step.unit(target).hp

    hit = damage = fell = 0.0
    try:
        for (landed, hp), chance in path.leaves(run, _MOST_RUNS):
            hit += chance if landed else 0
            damage += chance * (before - hp)
            fell += chance if before > 0 and not hp else 0
    except _TooMany:
        return None
    return Odds(hit, damage, fell)
