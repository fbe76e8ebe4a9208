"""Exact odds of a deed, found by running the real rules down every way that the dice can fall."""

from __future__ import annotations

from collections.abc import Callable, Container, Hashable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeVar

from .. import dice
from ..commands.deeds import Deed
from ..kernel.game import game_of
from ..kernel.step import Chances, Roll, Step
from ..model.state import Encounter

V = TypeVar("V", bound=Hashable)
T = TypeVar("T")

_MOST_RUNS = 2_000
_MOST_ROLLS = 50_000
_MOST_STAGES = 12_000

# The state, whether a check has hit, and a landing's notes.
_Branch = tuple[Encounter, bool | None, V]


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

    def __init__(self, state: Encounter, path: _Path, watched: str) -> None:
        super().__init__(state)
        self.path, self.watched = path, watched
        # Whether any check so far has hit. None before the first.
        self.hit: bool | None = None

    def roll(self, unit: str, purpose: str, notation: str, cause: int | None = None) -> Roll:
        return self.path.choose(lambda: _totals(notation))

    def roll_aside(self, unit: str, purpose: str, notation: str, cause: int | None = None) -> Roll:
        return Roll(round(dice.parse(notation).mean))

    def decide(
        self, judge: Callable[[], tuple[V, str]], hits: Container[Hashable], chances: Chances[V] | None = None
    ) -> tuple[V, str]:
        verdict = self.path.choose(lambda: list((chances() if chances else self._verdicts(judge)).items()))
        self.hit = self.hit or verdict in hits
        return verdict, ""

    def _verdicts(self, judge: Callable[[], tuple[V, str]]) -> dict[V, float]:
        outer, self.path = self.path, _Path()
        chances: dict[V, float] = {}
        for (verdict, _), chance in self.path.leaves(judge, _MOST_ROLLS):
            chances[verdict] = chances.get(verdict, 0) + chance
        self.path = outer
        return chances

    def give_up(self) -> None:
        raise _TooMany

    def in_stages(self, stages: Iterable[Callable[[V], V]], notes: V) -> V:
        self.state, self.hit, notes = self.path.choose(lambda: self._endings(stages, notes))
        return notes

    def _endings(self, stages: Iterable[Callable[[V], V]], notes: V) -> list[tuple[_Branch[V], float]]:
        def run(stage: Callable[[V], V], branch: _Branch[V]) -> _Branch[V]:
            self.state, self.hit, before = branch
            after = stage(before)
            return self.state, self.hit, after

        outer, runs = self.path, _MOST_STAGES
        branches: list[tuple[_Branch[V], float]] = [((self.state, self.hit, notes), 1.0)]
        for stage in stages:
            joined: dict[Hashable, tuple[_Branch[V], float]] = {}
            for branch, share in branches:
                self.path = _Path()
                for (state, hit, noted), chance in self.path.leaves(partial(run, stage, branch), runs):
                    unit, runs = state.units[self.watched], runs - 1
                    key = (unit.hp, unit.effects, unit.status, hit, noted)
                    joined[key] = (state, hit, noted), share * chance + (joined[key][1] if key in joined else 0)
            branches = list(joined.values())
        self.path = outer
        return branches


def odds(state: Encounter, deed: Deed[Any], target: str) -> Odds | None:
    """What the deed would do to the target if it landed now. None if there are too many cases to count.

    Of several beams, `hit` is the chance that any does.
    """
    plan, path = deed.plan(state), _Path()
    if plan.final or not state.knows_numbers_of(target):
        return None
    before = state.units[target].hp

    def run() -> tuple[bool, int]:
        step = _Branching(state, path, target)
        deed.perform(step, plan.but(caught=(target,) if target in plan.caught else ()))
        game_of(step.state).land_now(step, deed.by, target)
        return step.hit is not False, step.unit(target).hp

    hit = damage = fell = 0.0
    try:
        for (landed, hp), chance in path.leaves(run, _MOST_RUNS):
            hit += chance if landed else 0
            damage += chance * (before - hp)
            fell += chance if before > 0 and not hp else 0
    except _TooMany:
        return None
    return Odds(hit, damage, fell)
