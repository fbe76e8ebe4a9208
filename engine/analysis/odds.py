"""Exact odds of a deed, found by running the real rules down every way that the dice can fall."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Container, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from time import process_time
from typing import Any, NamedTuple, TypeVar

from .. import dice
from ..commands.deeds import Deed
from ..commands.powers import PowerDeed, Reaction
from ..kernel.game import game_of
from ..kernel.questions import Answer, Question
from ..kernel.step import Chances, Roll, Step
from ..model.props import Trap
from ..model.state import Encounter
from ..records import cached
from ..rules.turns import drop_fliers
from .interference import Interference

V = TypeVar("V", bound=Hashable)
T = TypeVar("T")

# The most work for one count, in runs of a power's stage. A deed and a check are weighted by their relative time.
_MOST_WORK = 16_000
_WORK_OF_A_DEED, _WORK_OF_A_CHECK = 3, 0.17
# A time limit too, for when each run is slow, as among 1,000 effects or traps.
_MOST_SECONDS = 0.7

# The state, whether a check has hit, and the resolver's notes.
_Branch = tuple[Encounter, bool | None, V]


class Odds(NamedTuple):
    """The chances to `hit` and to `fell` a target, and the expected `damage`, which is negative for healing."""

    hit: float
    damage: float
    fell: float


class _TooMany(Exception):
    pass


class _Budget:
    """A limit on the work and time of one count of odds, which runs on the page's main thread and must not block it."""

    def __init__(self) -> None:
        self.left: float = _MOST_WORK
        self.deadline = process_time() + _MOST_SECONDS

    def spend(self, work: float) -> None:
        self.left -= work
        # A check's runs are too quick to read the clock for each.
        if self.left < 0 or (work >= 1 and process_time() > self.deadline):
            raise _TooMany


class _Path:
    """A path through a tree of random choices. Replaying it while advancing its last choice visits every leaf."""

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

    def leaves(self, run: Callable[[], T], budget: _Budget, work: float) -> Iterator[tuple[T, float]]:
        while True:
            budget.spend(work)
            self.depth, self.chance = 0, 1.0
            result = run()
            yield result, self.chance
            while self.choices and self.choices[-1][0] + 1 == len(self.choices[-1][1]):
                self.choices.pop()
            if not self.choices:
                return
            index, known = self.choices.pop()
            self.choices.append((index + 1, known))


@lru_cache(maxsize=64)
def _totals(notation: str) -> list[tuple[Roll, float]]:
    weights = dice.parse(notation).weights
    if weights is None:
        raise _TooMany
    ways = sum(weights.values())
    return [(Roll(total), weight / ways) for total, weight in weights.items()]


@lru_cache(maxsize=64)
def _signs(notation: str) -> list[tuple[Roll, float]]:
    """Return one roll above 0 and one that is not, each with the summed chance of all totals on its side of 0."""
    rolled = dice.parse(notation)
    if rolled.low > 0 or rolled.high <= 0:
        return [(Roll(rolled.low), 1.0)]
    above = sum(chance for roll, chance in _totals(notation) if roll.total > 0)
    return [(Roll(rolled.low), 1 - above), (Roll(rolled.high), above)]


class _Branching(Step):
    """A step whose rolls are chosen by a `_Path`."""

    narrates = knows_rolls = False
    sets_off = True

    def __init__(self, state: Encounter, path: _Path, budget: _Budget, scope: Interference) -> None:
        super().__init__(state)
        self.path, self.budget, self.scope = path, budget, scope
        self.watched = "" if scope.follows_all else scope.target.id
        # Whether any check so far has hit. None before the first.
        self.hit: bool | None = None
        # A one-item cache for the verdicts of the current stage's first check.
        self._checks: list[Any] = []
        # Whether stages may be joined. Those of traps may not, as a chain of traps is kept outside the state.
        self.joins = True

    def roll(self, unit: str, purpose: str, notation: str, cause: int | None = None) -> Roll:
        return self.path.choose(partial(_totals, notation))

    def roll_aside(self, unit: str, purpose: str, notation: str, cause: int | None = None) -> Roll:
        """Branch only on the roll's sign, which still matters: an effect rolled to last no turns is not given."""
        return self.path.choose(partial(_signs if self.watched else _totals, notation))

    def answer(self, question: Question) -> Answer:
        """Decline: odds count the triggers that go off by themselves, and no choice that is yet to be made."""
        return question.no()

    def checked(self, verdicts: Mapping[str, int]) -> None:
        target = self.scope.target.id
        # An earlier beam may end the power before the target's own check. That counts as a miss.
        if not self.watched and (target in verdicts or target in self.scope.caught):
            self.hit = self.hit or verdicts.get(target, 0) > 0

    def decide_again(
        self, verdict: int, thrown: T, throw: Callable[[], T], first: Callable[[T], int], again: Callable[[T], int]
    ) -> int:
        def both() -> tuple[tuple[int, int], str]:
            rolled = throw()
            return (first(rolled), again(rolled)), ""

        def options() -> list[tuple[int, float]]:
            alike = {then: chance for (was, then), chance in self._verdicts(both).items() if was == verdict}
            return [(then, chance / sum(alike.values())) for then, chance in alike.items()]

        return self.path.choose(options)

    def decide(
        self, judge: Callable[[], tuple[V, str]], hits: Container[Hashable], chances: Chances[V] | None = None
    ) -> tuple[V, str]:
        def options() -> list[tuple[V, float]]:
            return list((chances() if chances else self._verdicts(judge)).items())

        def cached() -> list[tuple[V, float]]:
            if not self._checks:
                self._checks.append(options())
            first: list[tuple[V, float]] = self._checks[0]
            return first

        # What comes after a roll differs from branch to branch, so only a check before any is cached.
        verdict = self.path.choose(options if self.path.depth or not self.watched else cached)
        if self.watched:
            self.hit = self.hit or verdict in hits
        return verdict, ""

    def _verdicts(self, judge: Callable[[], tuple[V, str]]) -> dict[V, float]:
        outer, self.path = self.path, _Path()
        chances: dict[V, float] = {}
        for (verdict, _), chance in self.path.leaves(judge, self.budget, _WORK_OF_A_CHECK):
            chances[verdict] = chances.get(verdict, 0) + chance
        self.path = outer
        return chances

    def give_up(self) -> None:
        raise _TooMany

    def in_stages(self, stages: Iterable[Callable[[V], V]], notes: V) -> V:
        if not self.joins:
            return super().in_stages(stages, notes)
        self.joins = False
        self.state, self.hit, notes = self.path.choose(lambda: self._endings(stages, notes))
        self.joins = True
        return notes

    def _situation(self, state: Encounter) -> Hashable:
        """Return all that can bear on the rest of a power, apart from the target's exact HP."""
        target, user = state.units[self.watched], state.units[self.scope.user.id]
        numbers = (target.hp > 0, target.effects, target.status, user.hp > 0, user.effects, user.status)
        if not self.scope.target_may_spring_a_trap:
            return numbers
        return numbers, target.at, user.at, _disarmed(state.traps), len(state.units), len(state.board.portals)

    def _endings(self, stages: Iterable[Callable[[V], V]], notes: V) -> list[tuple[_Branch[V], float]]:
        """Run the stages down every branch, and merge the branches that can no longer be told apart.

        Branches are numbered. Each branch's outcomes are cached by stage, since beams at one target share their stages.
        """
        branches: list[tuple[_Branch[V], Hashable]] = []
        numbers: dict[Hashable, int] = {}
        leads_to: dict[Hashable, dict[int, dict[int, float]]] = {}
        # No check looks at the target's exact HP, so branches that differ in that alone share their verdicts.
        checks: dict[Hashable, list[Any]] = {}

        def numbered(notes: V) -> int:
            situation = self._situation(self.state), notes
            number = numbers.setdefault((situation, self.unit(self.watched).hp, self.hit), len(branches))
            if number == len(branches):
                branches.append(((self.state, self.hit, notes), situation))
            return number

        def run(stage: Callable[[V], V], branch: _Branch[V]) -> int:
            self.state, self.hit, before = branch
            return numbered(stage(before))

        def outcomes(stage: Callable[[V], V], number: int) -> dict[int, float]:
            branch, situation = branches[number]
            self.path, self._checks = _Path(), checks.setdefault((stage, situation), [])
            found: defaultdict[int, float] = defaultdict(float)
            for after, chance in self.path.leaves(partial(run, stage, branch), self.budget, 1):
                found[after] += chance
            return found

        outer = self.path, self._checks
        shares = {numbered(notes): 1.0}
        for stage in stages:
            known = leads_to.setdefault(stage, {})
            joined: defaultdict[int, float] = defaultdict(float)
            for number, share in shares.items():
                if number not in known:
                    known[number] = outcomes(stage, number)
                for after, chance in known[number].items():
                    joined[after] += share * chance
            shares = joined
        self.path, self._checks = outer
        return [(branches[number][0], share) for number, share in shares.items()]


@cached(keep=8)
def _disarmed(traps: tuple[Trap, ...]) -> frozenset[int]:
    return frozenset(index for index, trap in enumerate(traps) if not trap.armed)


def is_a_save(state: Encounter, deed: object) -> bool:
    """Return whether the deed's targets roll a save, so that its chance to `hit` is their chance to fail."""
    using = deed.shaped(state) if isinstance(deed, PowerDeed) else None
    return bool(using and using.power.save)


def reaction_odds(state: Encounter, question: Question) -> tuple[str, Odds] | None:
    """Return the unit that an offered power would be aimed at, and its odds. `state` is that of the question."""
    target = next(iter(question.using.targets), "")
    found = odds(state, Reaction(question.unit, question.using), target) if target not in ("", question.unit) else None
    return (target, found) if found else None


def odds(state: Encounter, deed: Deed[Any], target: str) -> Odds | None:
    """Return what the deed would do to the target if it landed now. With beams, `hit` is the chance that any hits.

    Return None if that cannot be counted exactly, or not quickly.
    """
    budget, plan, path = _Budget(), deed.plan(state), _Path()
    if plan.final or not state.knows_numbers_of(target):
        return None
    scope = Interference(state, deed, plan.caught, target)
    before = state.units[target].hp
    if not scope.follows_all:
        plan = plan.but(caught=(target,) if target in plan.caught else ())

    def run() -> tuple[bool, int]:
        step = _Branching(state, path, budget, scope)
        # On a route, whatever lands is a trap.
        step.joins = not (plan.route or scope.follows_all)
        deed.resolve(step, plan)
        game_of(step.state).powers.land_now(step, deed.by, target)
        drop_fliers(step, [(scope.target, step.unit(target))])
        after = step.unit(target)
        return step.hit is not False, min(after.hp, after.full_hp)

    hit = damage = fell = 0.0
    try:
        for (landed, hp), chance in path.leaves(run, budget, _WORK_OF_A_DEED):
            hit += chance if landed else 0
            damage += chance * (before - hp)
            fell += chance if before > 0 and not hp else 0
    except _TooMany:
        return None
    return Odds(hit, damage, fell)
