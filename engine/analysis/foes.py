"""The foes that a bot may aim at, by where they stand. It holds until one of them moves or falls."""

from __future__ import annotations

from functools import lru_cache, partial

from ..board import Board, Square, distance
from ..board.lines import in_line
from ..model.census import Band, Census, Place, squares_of
from ..model.state import Encounter, Slot
from ..model.units import NEUTRAL
from ..records import remembered_last

# A foe's distance, and its id.
Gap = tuple[int, str]


class Seating:
    """`ranks` has each fighter's place in the order."""

    def __init__(self, fighters: tuple[str, ...]) -> None:
        self.ranks = {key: rank for rank, key in enumerate(fighters)}


_seating = lru_cache(maxsize=64)(Seating)


@remembered_last
def seating(order: tuple[Slot, ...]) -> Seating:
    return _seating(tuple([key for slot in order for key in slot.units]))


class Foes:
    def __init__(
        self, board: Board, diagonals: str, seated: Seating, bands: tuple[Band, ...], spared: tuple[str, ...]
    ) -> None:
        self._board, self._diagonals, self._bands = board, diagonals, bands
        self._ranks = ranks = seated.ranks
        self.places = [place for band in bands for place in band.places if place[0] in ranks]
        if spared:
            self.places = [place for place in self.places if place[0] not in spared]
        self.any_off_mat = None in [place[1] for place in self.places]
        self._within: dict[tuple[Square | None, int, int], list[Gap]] = {}
        self._threatened: dict[tuple[Square, int, int], bool] = {}

    def squares(self) -> int:
        grid, squares = self._board.grid, 0
        if len(self.places) < sum([len(band.places) for band in self._bands]):
            return squares_of(grid, self.places)
        for band in self._bands:
            squares |= band.squares(grid)
        return squares

    def _about(self, at: Square, size: int, reach: int) -> list[Place]:
        """Those that would be in reach if a diagonal counted as 1, and those off the mat."""
        left, top, right, bottom = at[0] - reach, at[1] - reach, at[0] + size + reach, at[1] + size + reach
        return [
            place
            for place in self.places
            if not (there := place[1]) or (top - place[2] < there[1] < bottom and left - place[2] < there[0] < right)
        ]

    def within(self, at: Square | None, size: int, reach: int) -> list[Gap]:
        """In the order of play. The distance is 0 if either is off the mat (T4)."""
        found = self._within.get((at, size, reach))
        if found is None:
            ranks, diagonals = self._ranks, self._diagonals
            near = sorted([(ranks[place[0]], place) for place in (self._about(at, size, reach) if at else self.places)])
            found = self._within[at, size, reach] = [
                (away, key)
                for _, (key, there, across) in near
                if (away := distance(at, there, diagonals, size, across) if at and there else 0) <= reach
            ]
        return found

    def any_within(self, at: Square, size: int, reach: int) -> bool:
        """Of those on the mat."""
        return any(
            there and distance(at, there, self._diagonals, size, across) <= reach for _, there, across in self.places
        )

    def are_threatened_from(self, at: Square, size: int, reach: int) -> bool:
        """Whether any on the mat is in range and in line."""
        found = self._threatened.get((at, size, reach))
        if found is None:
            found = self._threatened[at, size, reach] = any(
                there
                and distance(at, there, self._diagonals, size, across) <= reach
                and in_line(self._board, at, there, size, across)
                for _, there, across in self._about(at, size, reach)
            )
        return found


def foes_of(state: Encounter, counted: Census, side: str) -> Foes:
    units, board = state.units, state.board
    bands = [band for other, band in counted.bands().items() if other != side and other != NEUTRAL]
    spared = [key for key in counted.watched if units[key].granting("untargetable")]
    # Bots meet the same foes in the same places fight after fight.
    known = board.recall(Foes, lambda: lru_cache(256)(partial(Foes, board)))
    return known(state.settings.diagonals, seating(state.order), () if side == NEUTRAL else tuple(bands), tuple(spared))
