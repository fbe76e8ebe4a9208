"""The party against one group, wherever that is, or against all of them in turn with its wounds carried on."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice

from ..board import Square
from ..commands.campaign import after_any_fight
from ..commands.order import Start, usual_fighters
from ..kernel.plan import Refusal, Refused
from ..model.state import Encounter
from ..model.units import FOES, NEUTRAL, PARTY, STALEMATE, Unit
from ..records import cached
from ..visibility.lookout import in_contact
from .approach import able, approaches, places
from .lineup import fight_between
from .playing import Result, played, seeded
from .tally import Chance, chance, verdict_on


def hostile_groups(state: Encounter, due_too: bool = False) -> list[str]:
    """Return the names of the unbeaten hostile groups. Due groups join other fights, so they need `due_too`."""
    foes = (unit for unit in state.units.values() if unit.side not in (PARTY, NEUTRAL) and unit.hp and not unit.left)
    return list(dict.fromkeys(unit.group.name for unit in foes if unit.group and (due_too or not unit.is_due)))


class Tour:
    """A series of fights with groups, nearest first.

    `start` is the encounter with no fight and the doors to them open.
    """

    def __init__(self, state: Encounter, names: Collection[str]) -> None:
        if not (names and any(unit.hp for unit in state.party())):
            raise Refused(Refusal("no-enemies", "X12", "That needs a party that is standing, and a group to fight."))
        over = after_any_fight(state)
        back = {unit.id: unit.but(left=False) for unit in over.party() if unit.left}
        over = over.but(phase="exploring", order=(), round=0, units={**over.units, **back})
        board, self._ways = approaches(over, names)
        self.start, self.names = over.but(board=board), list(self._ways)
        self._places: dict[str, dict[str, Square | None]] = {}
        # The party faces the first from where it stands, if they have met.
        if self._ways[self.names[0]] and self.names[0] in in_contact(over):
            self._places[self.names[0]] = {}

    @staticmethod
    @cached
    def of_all(state: Encounter) -> Tour:
        return Tour(state, hostile_groups(state))

    def fight_with(self, name: str, state: Encounter) -> Encounter:
        """Return the state set up to fight one group, with the party and any awake units in its sight."""
        if name not in self._places:
            self._places[name] = places(self.start, name, self._ways[name])
        party, own = state.party(), able(state, name)
        placed = {unit.id: unit.but(at=self._places[name].get(unit.id, unit.at)) for unit in party}
        state = state.but(units={**state.units, **placed})
        keys = dict.fromkeys(unit.id for unit in (*party, *own))
        if any(unit.standing and not unit.waits and unit.id not in keys for unit in state.units.values()):
            keys |= dict.fromkeys(key for key in usual_fighters(state) if not state.units[key].waits)
        return fight_between(state, keys)

    def fights(self, seed: int, number: int) -> Iterator[tuple[Encounter, Encounter]]:
        """Yield each fight's first and last state, up to and including the first that the party does not win."""
        state = self.start
        for index, name in enumerate(self.names):
            start = seeded(self.fight_with(name, state), seed + index, number)
            # The group may have been drawn into an earlier fight, or that may have been won by summons alone.
            end = start if not able(state, name) or Start().plan(start).refusals else played(start)
            yield start, end
            if _outcome(end) != PARTY:
                return
            over = after_any_fight(end)
            others = {key: unit for key, unit in state.units.items() if key not in start.units}
            kept = {field: getattr(over, field) for field in ("board", "traps", "zones", "serial")}
            state = state.but(units=others | dict(over.units), **kept)


def _outcome(end: Encounter) -> str:
    if end.phase == "fight":
        return end.outcome or STALEMATE
    return PARTY if any(unit.hp for unit in end.party()) else FOES


def _heroes(state: Encounter) -> list[Unit]:
    return [unit for unit in state.party() if not unit.summoned]


def against(state: Encounter, name: str) -> Encounter:
    """Return the state set up to fight one group, for a `Forecast`. Raise `Refused` if there is no such fight."""
    tour = Tour(state, [name] if name in hostile_groups(state, due_too=True) else [])
    return tour.fight_with(name, tour.start)


def play_tours(state: Encounter, seed: int, first: int, count: int) -> list[list[Result]]:
    """Play `count` tours, and return a list for each with the result of each fight. `hp` covers only the party."""
    tour = Tour.of_all(state)
    heroes = [unit.id for unit in _heroes(tour.start)]
    return [
        [
            Result(_outcome(end), end.round, tuple(end.units[key].hp for key in heroes))
            for _, end in tour.fights(seed, number)
        ]
        for number in range(first, first + count)
    ]


class Stage:
    """The totals for one group's fights. `hp` sums the party's remaining HP over the fights that it won."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.wins = self.defeats = self.stalemates = self.hp = 0


class TourForecast:
    """The totals of many tours. `fights` counts tours, and `results` has each one's outcome and number of fights."""

    def __init__(self, state: Encounter, seed: int) -> None:
        """Raise `Refused` if there is no fight to play."""
        self.state, self.seed, self.tour = state, seed, Tour.of_all(state)
        self.fights = 0
        self.results: dict[int, tuple[str, int]] = {}
        self.stages = [Stage(name) for name in self.tour.names]
        self.heroes = _heroes(self.tour.start)
        self.falls: Counter[str] = Counter()

    def add(self, first: int, tours: Iterable[Sequence[Result]]) -> None:
        for number, results in enumerate(tours, first):
            if number in self.results:
                continue
            self.fights += 1
            self.results[number] = (results[-1].outcome, len(results))
            for stage, (outcome, _, hp) in zip(self.stages, results, strict=False):
                stage.wins += outcome == PARTY
                stage.stalemates += outcome == STALEMATE
                stage.defeats += outcome not in (PARTY, STALEMATE)
                stage.hp += sum(hp) if outcome == PARTY else 0
            self.falls.update(unit.id for unit, hp in zip(self.heroes, results[-1].hp, strict=True) if not hp)

    def clears(self) -> Chance:
        return chance(self.stages[-1].wins, self.fights)

    def chances(self) -> list[Chance]:
        """Return the chances that decide when the forecast stops: that of getting past each group."""
        return [chance(stage.wins, self.fights) for stage in self.stages]

    def verdict(self) -> str:
        stuck = max(self.stages, key=lambda stage: stage.stalemates)
        if stuck.stalemates * 2 > self.fights:
            return f"Mostly a stalemate with {stuck.name}"
        return verdict_on(PARTY, self.clears().share)

    def deadliest(self) -> Stage | None:
        """Return the stage at which the party is defeated most often, if it ever is."""
        return max((stage for stage in self.stages if stage.defeats), key=lambda stage: stage.defeats, default=None)

    def health_after(self, stage: Stage) -> float:
        """Return the party's mean HP after winning this stage, as a share of its full HP."""
        return stage.hp / (stage.wins * sum(unit.sheet.hp for unit in self.heroes)) if stage.wins else 0.0

    def first_defeat(self, stage: Stage) -> tuple[int, Encounter]:
        """Return the number of the first tour that was lost at this stage, and the state as that fight began."""
        count = self.stages.index(stage) + 1
        lost = (n for n, (end, fights) in self.results.items() if fights == count and end not in (PARTY, STALEMATE))
        number = min(lost)
        return number, next(islice(self.tour.fights(self.seed, number), count - 1, None))[0]
