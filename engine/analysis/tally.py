"""Many fights added up. Only whole numbers are summed, so the order in which they arrive cannot matter."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from math import sqrt
from typing import Any, NamedTuple

from ..commands.order import Start
from ..history.fight import Fight
from ..kernel.game import game_of
from ..kernel.plan import Refusal, Refused
from ..model.state import Encounter
from ..model.summary import side_name
from ..model.units import DRAW, NEUTRAL, PARTY, STALEMATE, Unit
from ..rules.powers.counts import without_raised
from .playing import Result, play_out, seeded

USUAL_FIGHTS = 2_000
_Z = 1.959964
_VERDICTS = (
    (0.97, "A stroll for {}"),
    (0.8, "{} should win"),
    (0.6, "{} has the edge"),
    (0.4, "It could go either way"),
    (0.2, "{} is likely to lose"),
    (0.03, "Deadly for {}"),
    (0.0, "A massacre of {}"),
)


class Chance(NamedTuple):
    """A share of the fights, with its 95% Wilson interval."""

    share: float
    low: float
    high: float


def chance(count: int, fights: int) -> Chance:
    if not fights:
        return Chance(0.0, 0.0, 1.0)
    share, spread = count / fights, _Z**2 / fights
    middle, half = share + spread / 2, sqrt(spread * share * (1 - share) + spread**2 / 4)
    return Chance(share, max(0.0, (middle - half) / (1 + spread)), min(1.0, (middle + half) / (1 + spread)))


class Forecast:
    def __init__(self, state: Encounter, seed: int) -> None:
        """Raises `Refused` if there is no fight to play."""
        if state.phase != "fight" and (refusal := Start().plan(state).refusal):
            raise Refused(refusal)
        if state.phase == "fight" and state.outcome:
            raise Refused(Refusal("fight-over", "T5", "The fight is already decided."))
        self.state, self.seed = state, seed
        self.fights = 0
        self.outcomes: Counter[str] = Counter()
        self.lengths: Counter[int] = Counter()
        self.results: dict[int, tuple[str, int]] = {}
        self._units = [unit for unit in state.units.values() if not unit.summoned]
        self._falls, self._hp = [0] * len(self._units), [0] * len(self._units)

    def add(self, first: int, results: Iterable[Result]) -> None:
        """Results of the fights numbered from `first`. None is counted twice."""
        for number, (outcome, rounds, hp) in enumerate(results, first):
            if number in self.results:
                continue
            self.fights += 1
            self.outcomes[outcome] += 1
            self.lengths[rounds] += outcome != STALEMATE
            self.results[number] = (outcome, rounds)
            for index, left in enumerate(hp):
                self._falls[index] += not left
                self._hp[index] += left

    def sides(self) -> dict[str, Chance]:
        sides = {unit.side for unit in self.state.units.values()} - {NEUTRAL}
        return {side: chance(self.outcomes[side], self.fights) for side in sorted(sides, key=lambda s: (s != PARTY, s))}

    def verdict(self) -> str:
        if self.outcomes[STALEMATE] * 2 > self.fights:
            return "Mostly a stalemate: someone is walled off, or cannot be hurt"
        side, (share, _, _) = next(iter(self.sides().items()))
        name = side_name(side) if side == PARTY else f"the side “{side}”"
        words = next(words for least, words in _VERDICTS if share >= least).format(name[0].lower() + name[1:])
        return words[0].upper() + words[1:]

    def ignored(self) -> str:
        own = game_of(self.state).bots_ignore
        return f"The bots open doors for free. They ignore {own}, retreat, and whatever the GM rules by hand."

    def report(self) -> dict[str, Any]:
        """Plain data, as `inchmat forecast --json` prints it."""
        fights = self.fights or 1
        units = zip(self._units, self._falls, self._hp, strict=True)
        return {
            "encounter": self.state.name,
            "fights": self.fights,
            "seed": self.seed,
            "verdict": self.verdict(),
            "sides": {
                side: {"wins": self.outcomes[side], "chance": c.share, "low": c.low, "high": c.high}
                for side, c in self.sides().items()
            },
            "draws": self.outcomes[DRAW],
            "stalemates": self.outcomes[STALEMATE],
            "rounds": {str(rounds): count for rounds, count in sorted(self.lengths.items()) if count},
            "units": [
                {"id": u.id, "name": u.name, "side": u.side, "falls": f / fights, "hp_left": hp / fights}
                for u, f, hp in units
            ],
            "ignored": self.ignored(),
        }


def play_batch(state: Encounter, seed: int, first: int, count: int) -> list[Result]:
    return [play_out(seeded(state, seed, number)) for number in range(first, first + count)]


def starting_point(fight: Fight, from_the_start: bool = False) -> Encounter:
    """This moment or, if asked or if the fight is decided, the encounter before initiative.

    Units are then as history last saw them before the fight. Any that it did not see start fresh, where they stand.
    """
    now, game = fight.state, game_of(fight.state)
    if now.is_before_a_fight or not (from_the_start or now.outcome or now.phase == "ended"):
        return now
    earlier = (moment.state for moment in reversed(fight.moments[: fight.cursor]))
    before = next(
        (state.units for state in earlier if state.is_before_a_fight and state.board.size == now.board.size), {}
    )
    seated = {unit.id for unit in now.fighters()}

    def at_first(unit: Unit) -> Unit:
        if unit.id in before and before[unit.id].sheet.but(name=unit.name) == unit.sheet:
            return before[unit.id].but(sheet=unit.sheet)
        fresh = unit.but(hp=unit.sheet.hp, left=False, effects=(), status=game.fresh_status(unit.sheet))
        return fresh.but(cooldowns={}, used={}, stock={})

    units = {key: at_first(unit) for key, unit in now.units.items() if key in seated and not unit.summoned}
    return without_raised(now).but(
        paused=False, phase="setup", round=0, order=(), slot=0, due=(), turns={}, play=game.game_state(), units=units
    )
