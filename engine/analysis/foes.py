"""A spatial index of the foes that a bot may aim at. It is valid until one of them moves or falls."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable
from functools import lru_cache, partial
from itertools import chain
from operator import itemgetter
from typing import TypeVar

from ..board import Board, Square, distance
from ..board.lines import in_line
from ..model.occupancy import CROWD, Band, Place, occupancy, squares_of
from ..model.state import Encounter, Slot
from ..model.units import NEUTRAL, Unit
from ..records import cached
from ..rules.positions import gap

K = TypeVar("K")
V = TypeVar("V")

ANYWHERE = 1_000_000
# A reach that takes in most of a crowd.
_LONG = 20
_ID = itemgetter(0)

# A foe's distance, and its id.
Gap = tuple[int, str]
# A square, the size of the unit on it, and a range.
Aim = tuple[Square | None, int, int]


class Seating:
    """The order of play as a lookup: `ranks` maps each fighter's id to its place."""

    def __init__(self, order: tuple[Slot, ...]) -> None:
        self.ranks = {key: rank for rank, key in enumerate([key for slot in order for key in slot.units])}
        self.fighters = _interned(frozenset(self.ranks))


@lru_cache(maxsize=64)
def _interned(fighters: frozenset[str]) -> frozenset[str]:
    return fighters


@cached(keep=2)
def seating(order: tuple[Slot, ...]) -> Seating:
    return Seating(order)


class BoundedCache(dict[K, V]):
    """A bounded cache, which is cleared when full. It would otherwise grow without end for foes that never move."""

    def __init__(self, most: int = 64) -> None:
        self._most = most

    def keep(self, question: K, answer: V) -> V:
        if len(self) >= self._most:
            self.clear()
        self[question] = answer
        return answer


class Foes:
    """An index of the units in some `bands` that are `fighters`, except those in `spared`.

    It knows nothing of the order of play, which differs in every simulated fight, so that all of them can share it.
    """

    def __init__(
        self, board: Board, diagonals: str, fighters: frozenset[str], bands: tuple[Band, ...], spared: tuple[str, ...]
    ) -> None:
        self._board, self._diagonals, self._bands = board, diagonals, bands
        self.places = list(chain.from_iterable([band.places for band in bands]))
        self._is_whole = not spared and fighters.issuperset(map(_ID, self.places))
        if not self._is_whole:
            self.places = [place for place in self.places if place[0] in fighters and place[0] not in spared]
        self.off_mat = [place for place in self.places if place[1] is None]
        self._rows: dict[int, list[Place]] = {}
        self._within: BoundedCache[Aim, list[Gap]] = BoundedCache()
        self._nearest: BoundedCache[Aim, list[Gap]] = BoundedCache()
        self._in_range: BoundedCache[Aim, list[str]] = BoundedCache()
        self._threatened: BoundedCache[Aim, bool] = BoundedCache()
        # A cache of where bots chose to move, keyed by everything else that the choice depends on.
        self.moves: BoundedCache[Hashable, Square | None] = BoundedCache()

    def squares(self) -> int:
        grid, squares = self._board.grid, 0
        if not self._is_whole:
            return squares_of(grid, self.places)
        for band in self._bands:
            squares |= band.squares(grid)
        return squares

    def _about(self, at: Square, size: int, reach: int) -> list[Place]:
        """Return the places of the foes that would be in reach if a diagonal counted as 1, and of those off the mat."""
        left, top, right, bottom = at[0] - reach, at[1] - reach, at[0] + size + reach, at[1] + size + reach
        places = self.places
        if 3 * (bottom - top) < len(places):
            rows = self._by_row()
            places = [*{place: 0 for row in range(top, bottom) if row in rows for place in rows[row]}, *self.off_mat]
        return [
            place
            for place in places
            if not (there := place[1]) or (top - place[2] < there[1] < bottom and left - place[2] < there[0] < right)
        ]

    def _by_row(self) -> dict[int, list[Place]]:
        """Return the foes' places by row. A large foe is listed in each of its rows."""
        if not self._rows:
            rows = defaultdict(list)
            for place in self.places:
                _, at, size = place
                if at:
                    for row in (at[1],) if size == 1 else range(at[1], at[1] + size):
                        rows[row].append(place)
            self._rows = rows
        return self._rows

    def within(self, at: Square | None, size: int, reach: int) -> list[Gap]:
        """Return the distance and id of each foe in reach, sorted by id. Off the mat, the distance is 0 (T4)."""
        found = self._within.get((at, size, reach))
        if found is None:
            diagonals = self._diagonals
            near = sorted(self._about(at, size, reach) if at and reach < ANYWHERE else self.places)
            found = [
                (away, key)
                for key, there, across in near
                if (away := distance(at, there, diagonals, size, across) if at and there else 0) <= reach
            ]
            self._within.keep((at, size, reach), found)
        return found

    def in_range(self, at: Square | None, size: int, reach: int) -> list[str]:
        """Return the ids of the foes in reach, sorted. It can be quicker than `within`."""
        found = self._in_range.get((at, size, reach))
        if found is None:
            if at and self._diagonals == "equal":
                found = sorted(map(_ID, self._about(at, size, reach)))
            else:
                found = [key for _, key in self.within(at, size, reach)]
            self._in_range.keep((at, size, reach), found)
        return found

    def nearest(self, at: Square | None, size: int, count: int) -> list[Gap]:
        """Return the distance and id of the `count` nearest foes and of any that tie with them, nearest first."""
        found = self._nearest.get((at, size, count))
        if found is None:
            near: list[Gap] = []
            # In a crowd, the far ones need not be measured.
            for reach in (2, 5, 12, ANYWHERE) if len(self.places) > CROWD else (ANYWHERE,):
                if len(near := self.within(at, size, reach)) >= count:
                    break
            near = sorted(near)
            found = self._nearest.keep((at, size, count), [each for each in near if each[0] <= near[:count][-1][0]])
        return found

    def any_within(self, at: Square, size: int, reach: int) -> bool:
        """Return whether any foe on the mat is in reach."""
        return any(
            there and distance(at, there, self._diagonals, size, across) <= reach for _, there, across in self.places
        )

    def are_threatened_from(self, at: Square, size: int, reach: int) -> bool:
        """Return whether any foe on the mat is in range and in line from this square."""
        found = self._threatened.get((at, size, reach))
        if found is None:
            found = any(
                there
                and distance(at, there, self._diagonals, size, across) <= reach
                and in_line(self._board, at, there, size, across)
                # With a long reach, one of the first is likely to do.
                for _, there, across in (self.places if reach > _LONG else self._about(at, size, reach))
            )
            self._threatened.keep((at, size, reach), found)
        return found


def foes_of(state: Encounter, side: str, seeker: Unit | None = None) -> Foes:
    """Return the index of a side's foes. For a `seeker`, it has only those whom that unit should go for."""
    counted = occupancy(state.units)
    bands = [band for other, band in counted.bands().items() if NEUTRAL != side != other != NEUTRAL]
    spared: tuple[str, ...] = ()
    if counted.watched and seeker:
        spared = _spared(state, seeker, counted.watched, bands)
    return _foes_cache(state.board, len(state.units) > 2 * CROWD)(
        state.settings.diagonals, seating(state.order).fighters, tuple(bands), spared
    )


def _spared(state: Encounter, seeker: Unit, watched: list[str], bands: list[Band]) -> tuple[str, ...]:
    """Return the ids of the foes to leave alone: the untargetable and, if one has provoked the seeker, all others.

    Those who hide out of reach are left alone too, for as long as there is anyone else.
    """
    units, ranks = state.units, seating(state.order).ranks
    spared, hiding = [], []
    for key in watched:
        for effect in units[key].effects:
            if "untargetable" in effect.boons or "hiding" in effect.states:
                spared += [key] * bool(units[key].granting("untargetable"))
                hiding += [key] * is_hiding_from(state, seeker, units[key])
                break
    provocation = seeker.effects and seeker.in_state("provoked")
    if not (hiding or provocation):
        return tuple(spared)
    foes = [key for band in bands for key in band.units if key in ranks and key not in spared]
    if provocation and provocation.giver in foes:
        return (*spared, *(key for key in foes if key != provocation.giver))
    return (*spared, *hiding) if set(foes).difference(hiding) else tuple(spared)


def is_hiding_from(state: Encounter, seeker: Unit, other: Unit) -> bool:
    return bool(other.in_state("hiding")) and seeker.is_enemy_of(other) and gap(state, seeker, other) > 1


@cached
def _foes_cache(board: Board, is_crowded: bool) -> Callable[..., Foes]:
    """Return a cached `Foes` constructor for the board, as bots meet the same positions fight after fight."""
    # A crowd's positions never come again, and take far more memory.
    return lru_cache(8 if is_crowded else 1_024)(partial(Foes, board))
