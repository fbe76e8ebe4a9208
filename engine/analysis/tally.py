"""Many fights added up. Only whole numbers are summed, so the order in which they arrive cannot matter."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from math import ceil, sqrt
from typing import Any, NamedTuple

from ..board import Board
from ..commands.edit_units import Edit
from ..commands.order import Start
from ..history.fight import Fight
from ..kernel.game import game_of
from ..kernel.plan import FREE, Refusal, Refused
from ..kernel.step import QuietStep
from ..model.props import Trap
from ..model.state import Encounter
from ..model.summary import side_name
from ..model.units import DRAW, NEUTRAL, PARTY, STALEMATE, Sheet, Unit
from ..rules.placing import move_misfits
from ..rules.powers.counts import without_raised
from .lineup import awakened, due_with, lined_up
from .playing import Result, play_out, seeded
from .wishes import WISHES

USUAL_FIGHTS = 2_000
# A forecast stops by itself once the 95% interval of each chance reaches no further than this to either side.
PRECISION = 0.02
# It first looks after this many fights, and then only at multiples of half as many.
_FIRST_LOOK = 200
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

    @property
    def margin(self) -> float:
        """How far the interval reaches from the share, on its longer side."""
        return max(self.share - self.low, self.high - self.share)


def chance(count: int, fights: int) -> Chance:
    if not fights:
        return Chance(0.0, 0.0, 1.0)
    share, spread = count / fights, _Z**2 / fights
    middle, half = share + spread / 2, sqrt(spread * share * (1 - share) + spread**2 / 4)
    return Chance(share, max(0.0, (middle - half) / (1 + spread)), min(1.0, (middle + half) / (1 + spread)))


def fights_needed(chances: Iterable[Chance]) -> int:
    """Return how many fights bring every margin within `PRECISION`, if the shares stay as they are."""
    share = min((each.share for each in chances), key=lambda share: abs(share - 0.5))
    share, step = min(share, 1 - share), _FIRST_LOOK // 2
    # The fights at which a score test tells the share from one that is `PRECISION` nearer to a half.
    edge = min(0.5, share + PRECISION)
    return max(_FIRST_LOOK, ceil(edge * (1 - edge) * (_Z / PRECISION) ** 2 / step) * step)


def next_goal(fights: int, chances: Iterable[Chance]) -> int:
    """Return how many fights to have played before looking again. No more than `fights` means that it is time to stop.

    The looks follow from the results alone, so a forecast stops at the same fight with any number of workers.
    """
    return min(fights_needed(chances), max(_FIRST_LOOK, 2 * fights))


def verdict_on(side: str, share: float) -> str:
    name = side_name(side) if side == PARTY else f"the side “{side}”"
    words = next(words for least, words in _VERDICTS if share >= least).format(name[0].lower() + name[1:])
    return words[0].upper() + words[1:]


def ignored_by_bots(state: Encounter) -> str:
    barred = any(door.locked or door.secret for door in state.board.portals)
    doors = f"The bots open doors for free{', unless they are locked or secret' if barred else ''}."
    return f"{doors} They ignore {game_of(state).tactics.ignores}, retreat, and whatever the GM rules by hand."


class Forecast:
    def __init__(self, state: Encounter, seed: int) -> None:
        """Raise `Refused` if there is no fight to play."""
        if state.phase != "fight" and (refusal := Start().plan(state).refusal):
            raise Refused(refusal)
        if state.phase == "fight" and state.outcome:
            raise Refused(Refusal("fight-over", "T5", "The fight is already decided."))
        state = lined_up(state)
        self.state, self.seed = state, seed
        self.fights = 0
        self.outcomes: Counter[str] = Counter()
        self.lengths: Counter[int] = Counter()
        self.results: dict[int, tuple[str, int]] = {}
        self.units = [unit for unit in state.units.values() if not unit.summoned]
        # The indexes in `units` of the party's members who begin above 0 HP.
        self.heroes = [index for index, unit in enumerate(self.units) if unit.side == PARTY and unit.hp]
        self._heroes_lost = 0
        self._falls, self._hp = [0] * len(self.units), [0] * len(self.units)

    def add(self, first: int, results: Iterable[Result]) -> None:
        """Add the results of the fights numbered from `first`. A fight that is already counted is skipped."""
        for number, result in enumerate(results, first):
            if number not in self.results:
                self.results[number] = (result.outcome, result.rounds)
                self.count(result)

    def count(self, result: Result) -> None:
        self.fights += 1
        self.outcomes[result.outcome] += 1
        self.lengths[result.rounds] += result.outcome != STALEMATE
        self._heroes_lost += self.loses_a_hero(result)
        for index, left in enumerate(result.hp):
            self._falls[index] += not left
            self._hp[index] += left

    def loses_a_hero(self, result: Result) -> bool:
        return not all(result.hp[index] for index in self.heroes)

    @property
    def hero_lost(self) -> Chance:
        """The chance that a hero who is standing now is at 0 HP when the fight ends."""
        return chance(self._heroes_lost, self.fights)

    def chances(self) -> list[Chance]:
        """Return the chances that the forecast leads with, which decide when it stops."""
        return [*self.sides().values(), self.hero_lost]

    def sides(self) -> dict[str, Chance]:
        sides = {unit.side for unit in self.state.units.values()} - {NEUTRAL}
        return {side: chance(self.outcomes[side], self.fights) for side in sorted(sides, key=lambda s: (s != PARTY, s))}

    def verdict(self) -> str:
        if self.outcomes[STALEMATE] * 2 > self.fights:
            return "Mostly a stalemate: someone is walled off, or cannot be hurt"
        side, (share, _, _) = next(iter(self.sides().items()))
        # A fight that often costs a hero is no stroll, however surely it is won.
        is_costly = self.hero_lost.share > WISHES["easy"].lose_a_hero[1]
        return verdict_on(side, min(share, _VERDICTS[1][0]) if is_costly else share)

    def ignored(self) -> str:
        return ignored_by_bots(self.state)

    def report(self) -> dict[str, Any]:
        """Return the forecast as plain data, as `inchmat forecast --json` prints it."""
        fights = self.fights or 1
        units = zip(self.units, self._falls, self._hp, strict=True)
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


def with_same_wounds(unit: Unit, sheet: Sheet) -> Edit:
    """Return the edit that gives a unit this sheet, and leaves it as far below full HP. It neither falls nor rises."""
    return Edit(unit.id, sheet, hp=unit.hp and max(1, unit.hp + sheet.hp - unit.sheet.hp))


def starting_point(fight: Fight, from_the_start: bool = False) -> Encounter:
    """Return the current state or, if asked or if the fight is decided, the encounter before initiative.

    Units, doors and traps are then as history last saw them before the fight, and each unit has its present sheet.
    A unit that history did not see starts fresh, where it stands.
    """
    now, game = fight.state, game_of(fight.state)
    if now.is_before_a_fight or not (from_the_start or now.outcome or now.phase == "ended"):
        return now
    transitions = reversed(list(pairwise(moment.state for moment in fight.moments[: fight.cursor + 1])))
    before, begun = next(
        ((old, new) for old, new in transitions if old.is_before_a_fight and old.board.size == now.board.size),
        (now.but(units={}), now),
    )
    seated = {unit.id for unit in now.fighters()}
    awaited = {unit.id for unit in due_with(now, seated)}

    def at_first(unit: Unit) -> Unit:
        if old := before.units.get(unit.id):
            if unit.id in awaited:
                return old.but(group=unit.group)
            # Those who arrived in its course are due again.
            return old if old.is_due and not begun.slot_of(unit.id) else awakened(old)
        fresh = unit.but(
            hp=unit.sheet.hp, left=False, effects=unit.sheet.borne_traits, status=game.fresh_status(unit.sheet)
        )
        return fresh.but(cooldowns={}, used={}, stock={})

    kept = seated | awaited
    units = {key: at_first(unit) for key, unit in now.units.items() if key in kept and not unit.summoned}
    start = without_raised(now).but(
        paused=False, phase="setup", round=0, order=(), slot=0, due=(), turns={}, play=game.game_state(), units=units
    )
    step = QuietStep(start.but(board=_doors_as(start.board, before.board), traps=_armed_as(now.traps, before.traps)))
    for key, unit in units.items():
        if unit.sheet != (sheet := now.units[key].sheet):
            # Under its present name already, so that the edit renames no other unit.
            step.put(unit.but(sheet=unit.sheet.but(name=sheet.name)))
            with_same_wounds(unit, sheet).resolve(step, FREE)
    # A unit may have grown, or a wall been drawn where it stood.
    move_misfits(step, step.state.units.values(), step.state.but(units=units))
    return step.state


def _doors_as(board: Board, before: Board) -> Board:
    was_open = {portal.line: portal.open for portal in before.portals}
    portals = tuple(portal.but(open=was_open.get(portal.line, portal.open)) for portal in board.portals)
    return board if portals == board.portals else board.but(portals=portals)


def _armed_as(traps: tuple[Trap, ...], before: tuple[Trap, ...]) -> tuple[Trap, ...]:
    earlier = {(trap.at, trap.width, trap.height): trap for trap in before}
    pairs = ((trap, earlier.get((trap.at, trap.width, trap.height), trap)) for trap in traps)
    return tuple(trap.but(armed=old.armed, secret=old.secret) for trap, old in pairs)
