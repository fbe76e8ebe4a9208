"""An index of where units are. It is updated change by change, so a turn in a crowd need not scan every unit."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache, reduce
from operator import attrgetter, itemgetter, or_
from typing import NamedTuple, Protocol

from ..board import Square
from ..board.bits import Grid
from ..records import cached
from ..records.caching import prime
from .triggers import When
from .units import NEUTRAL, Group, Unit

Units = Mapping[str, Unit]
# A unit's id, its square and its size.
Place = tuple[str, Square | None, int]
CROWD = 12
# With more changes than this at once, rebuilding the index is quicker than updating it.
_FEW = 8
# The fields of a unit, besides its sheet and whether it has HP, on which the index depends.
_INDEXED = attrgetter("at", "effects", "side", "left", "group", "recent", "summoned", "concentrating", "home_side")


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
        self.units = list(map(itemgetter(0), places))
        # A cache for the grid last used: that grid, the band's squares, and whether no two units overlap.
        self._drawn: tuple[Grid | None, int, bool] = (None, 0, False)

    def squares(self, grid: Grid) -> int:
        known, squares, _ = self._drawn
        if known is not grid:
            squares = squares_of(grid, self.places)
            area = sum([size * size for _, at, size in self.places if at])
            self._drawn = grid, squares, squares.bit_count() == area
        return squares

    def squares_without(self, grid: Grid, unit: str) -> int:
        index, squares = self.units.index(unit), self.squares(grid)
        _, at, size = self.places[index]
        if at is None:
            return squares
        if self._drawn[2]:
            return squares ^ grid.box(*at, size, size)
        return squares_of(grid, self.places[:index] + self.places[index + 1 :])

    def after(self, unit: Unit) -> Band:
        """Return the band after this member has moved or fallen."""
        index = self.units.index(unit.id)
        now = ((unit.id, unit.at, unit.sheet.size),) if unit.standing else ()
        places = self.places[:index] + now + self.places[index + 1 :]
        # A crowd's positions never repeat, so interning them would be wasted.
        band = _band(places) if len(places) <= CROWD else Band(places)
        grid, _, are_apart = self._drawn
        if grid and are_apart and band._drawn[0] is not grid:
            others, own = self.squares_without(grid, unit.id), 0
            if now and unit.at:
                own = grid.box(*unit.at, unit.size, unit.size)
            band._drawn = grid, others | own, not others & own
        return band


# Bands are interned by their positions, so what is cached about one is reused between simulated fights.
_band = lru_cache(maxsize=256)(Band)


# What about a unit matters in other units' turns, as bits: an aura or its copy; an effect that ends by its giver's
# turn; a boon that keeps it from being aimed at; something that is kept up; a trigger on an effect; a use once a turn.
AURAS, GIVEN, UNTARGETABLE, SUSTAINED, TRIGGERS, ONCE = (1 << bit for bit in range(6))


def _concerns(unit: Unit) -> int:
    summoned, recent = unit.summoned, unit.recent
    is_kept_up = unit.concentrating or unit.home_side or (summoned and (summoned.sustained or summoned.dismissed))
    found = (SUSTAINED if is_kept_up else 0) | (ONCE if recent.once or recent.entered or recent.may_move else 0)
    for effect in unit.effects:
        if effect.aura or effect.lent_by:
            found |= AURAS
        if effect.lasts in ("giver-turn", "giver-turn-end"):
            found |= GIVEN
        if effect.sustainer or effect.hold or effect.states or effect.flying:
            found |= SUSTAINED
        if effect.powers:
            found |= TRIGGERS
        if effect.boons and "untargetable" in effect.boons:
            found |= UNTARGETABLE
    return found


class Watched(NamedTuple):
    """The units that have any concerns: their ids in order, the concerns of each, and all of those together."""

    units: list[str]
    each: dict[str, int]
    concerns: int

    @classmethod
    def of(cls, units: Units) -> Watched:
        each = {key: concerns for key, unit in units.items() if (concerns := _concerns(unit))}
        return cls(list(each), each, reduce(or_, each.values(), 0))


class Static(NamedTuple):
    """The part of the index that changes only with a unit's sheet, side or group.

    `listeners` has, for each moment, the ids of the units with a trigger for it on their sheets.
    """

    groups: dict[str, Group]
    listeners: dict[When, list[str]]
    fliers: list[str]

    @classmethod
    def of(cls, units: Units) -> Static:
        listeners: dict[When, list[str]] = {}
        for key, unit in units.items():
            for when in unit.sheet.moments if unit.sheet.repertoire else ():
                listeners.setdefault(when, []).append(key)
        groups = {unit.group.name: unit.group for unit in units.values() if unit.group}
        return cls(groups, listeners, [key for key, unit in units.items() if unit.sheet.flying])


class HasUnits(Protocol):
    """A slot of the order."""

    @property
    def units(self) -> tuple[str, ...]: ...


class Occupancy:
    """An index of an encounter's units: each side's positions, the groups, and the `watched` units.

    `watched` lists, in order, the ids of the units that may change in other units' turns: by an aura, by what a giver
    or a concentrating unit keeps up, or by a trigger on an effect.
    """

    def __init__(self, units: Units, static: Static | None = None, watching: Watched | None = None) -> None:
        # It stands for every later set of units that differs from these in nothing that it holds.
        self._units, self.static = units, static or Static.of(units)
        self._watching = watching or Watched.of(units)
        self.watched, _, self.concerns = self._watching
        self._bands: dict[str, Band] | None = None
        # The order that `winner` was last asked about, and its answer.
        self._winner: tuple[object, str | None] = (None, None)

    def bands(self) -> dict[str, Band]:
        """Return the band of each side, keyed by side."""
        if self._bands is None:
            sides: dict[str, list[Place]] = {}
            for unit in self._units.values():
                if unit.standing:
                    sides.setdefault(unit.side, []).append((unit.id, unit.at, unit.sheet.size))
            self._bands = {side: _band(tuple(places)) for side, places in sides.items()}
        return self._bands

    def within(self, left: int, top: int, right: int, bottom: int) -> list[tuple[str, tuple[int, int, int]]]:
        """Return the id and the footprint of each standing unit that overlaps the box between these grid lines."""
        return [
            (key, (at[0], at[1], size))
            for band in self.bands().values()
            for key, at, size in band.places
            if at and left - size < at[0] < right and top - size < at[1] < bottom
        ]

    def winner(self, order: Iterable[HasUnits]) -> str | None:
        """Return the only side, neutrals apart, with a standing unit in this order: "" for none, None for several."""
        if self._winner[0] is not order:
            self._winner = order, self._only_side(order)
        return self._winner[1]

    def _only_side(self, order: Iterable[HasUnits]) -> str | None:
        units, first = self._units, ""
        for slot in order:
            for key in slot.units:
                unit = units[key]
                if unit.hp and (side := unit.home_side or unit.side) not in (first, NEUTRAL) and unit.standing:
                    if first:
                        return None
                    first = side
        return first

    def after(self, before: Units, units: Units, changed: Collection[Unit]) -> Occupancy:
        """Return the index after these units changed. A few moves and falls update it; anything rarer rebuilds it."""
        watching: Watched | None = self._watching
        bands, winner, is_same = self._bands, self._winner, True
        for new in changed:
            old = before.get(new.id)
            if old is None or old.sheet is not new.sheet or old.side != new.side or old.group is not new.group:
                return Occupancy(units)
            is_alike = old.effects is new.effects and old.recent is new.recent and old.summoned is new.summoned
            if not (is_alike and old.concentrating is new.concentrating):
                watching = watching if _concerns(new) == self._watching.each.get(new.id, 0) else None
            if old.left is not new.left or (not old.hp) is not (not new.hp) or old.home_side != new.home_side:
                winner = None, None
            elif old.at == new.at:
                continue
            is_same = False
            if bands and old.standing and len(changed) <= _FEW:
                bands = bands | {new.side: bands[new.side].after(new)}
            elif old.standing or new.standing:
                bands = None
        if is_same and watching:
            return self
        index = Occupancy(units, self.static, watching)
        index._bands, index._winner = bands or None, winner
        return index


@cached(keep=8)
def occupancy(units: Units) -> Occupancy:
    return Occupancy(units)


def follow(before: Units, after: Units, changed: Sequence[Unit]) -> None:
    """Prime the cache for `after`, which differs from `before` only in `changed`. This affects speed only."""
    index = occupancy(before)
    if len(changed) > 1:
        index = index.after(before, after, {unit.id: unit for unit in changed}.values())
    elif changed:
        new = changed[0]
        old = before.get(new.id)
        # Fast path: most changes are to a unit's HP, status or supplies alone.
        if not (old and old.hp and new.hp and _INDEXED(old) == _INDEXED(new) and old.sheet is new.sheet):
            index = index.after(before, after, changed)
    prime(occupancy, after, index)
