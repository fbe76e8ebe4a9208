"""Who stands where, and who is under an effect. It follows each change, so a turn in a crowd need not look at all."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import lru_cache

from ..board import Square
from ..board.bits import Grid
from ..records import remembered
from .units import Unit

Units = Mapping[str, Unit]
# A unit's id, its square and its size.
Place = tuple[str, Square | None, int]


def squares_of(grid: Grid, places: Sequence[Place]) -> int:
    columns, rows, single, large = grid.columns, grid.rows, [], 0
    for _, at, size in places:
        if at is None:
            continue
        x, y = at
        if size > 1:
            large |= grid.box(x, y, size, size)
        elif 0 <= x < columns and 0 <= y < rows:
            single.append(y * columns + x)
    return grid.of_indices(single) | large


class Band:
    """The standing units of one side."""

    def __init__(self, places: tuple[Place, ...]) -> None:
        self.places = places
        self.units = [place[0] for place in places]
        self._squares: tuple[Grid | None, int] = (None, 0)
        self._are_apart = False

    def squares(self, grid: Grid) -> int:
        known, squares = self._squares
        if known is not grid:
            squares = squares_of(grid, self.places)
            self._are_apart = squares.bit_count() == sum([size * size for _, at, size in self.places if at])
            self._squares = grid, squares
        return squares

    def squares_without(self, grid: Grid, unit: str) -> int:
        index, squares = self.units.index(unit), self.squares(grid)
        _, at, size = self.places[index]
        if at is None:
            return squares
        if self._are_apart:
            return squares ^ grid.box(*at, size, size)
        return squares_of(grid, self.places[:index] + self.places[index + 1 :])

    def after(self, unit: Unit) -> Band:
        """Once this one of them has moved or fallen."""
        index = self.units.index(unit.id)
        now = ((unit.id, unit.at, unit.sheet.size),) if unit.standing else ()
        return _band(self.places[:index] + now + self.places[index + 1 :])


# Bands that stand alike are one object, so what is worked out about one serves fight after fight.
_band = lru_cache(maxsize=256)(Band)


class Census:
    """`affected` has the ids of the units with effects, in the encounter's order."""

    def __init__(self, units: Units, affected: list[str] | None = None, bands: dict[str, Band] | None = None) -> None:
        self.units, self._bands = units, bands
        self.affected = [key for key, unit in units.items() if unit.effects] if affected is None else affected

    def bands(self) -> dict[str, Band]:
        """By side."""
        if self._bands is None:
            sides: dict[str, list[Place]] = {}
            for unit in self.units.values():
                if unit.standing:
                    sides.setdefault(unit.side, []).append((unit.id, unit.at, unit.sheet.size))
            self._bands = {side: _band(tuple(places)) for side, places in sides.items()}
        return self._bands

    def after(self, units: Units, changed: Sequence[Unit]) -> Census:
        """Moves and falls are followed. After anything rarer, the units are counted afresh."""
        affected: list[str] | None = self.affected
        bands = self._bands if len(changed) == 1 or len({unit.id for unit in changed}) == len(changed) else None
        for new in changed:
            old = self.units.get(new.id)
            if old is None or old.sheet is not new.sheet or old.side != new.side or old.group is not new.group:
                return Census(units)
            if (not old.effects) is not (not new.effects):
                affected = None
            if bands and (old.at != new.at or not (old.hp and new.hp) or old.left or new.left):
                if old.standing:
                    bands = bands | {new.side: bands[new.side].after(new)}
                elif new.standing:
                    bands = None
        return Census(units, affected, bands or None)


_taken = remembered(4)(Census)
_latest = Census({})


def census(units: Units) -> Census:
    global _latest
    known = _latest
    if known.units is not units:
        known = _latest = _taken(units)
    return known


def follow(before: Units, after: Units, changed: Sequence[Unit]) -> None:
    """Says that two sets of units differ only in these. It saves time, and changes no answer."""
    global _latest
    known = _latest
    if known.units is before:
        _latest = known.after(after, changed)
