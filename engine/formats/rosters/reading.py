"""The units of a table, once it is chosen what each column is for."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import NamedTuple

from ... import limits
from ...commands.add_units import Recruit
from ...dice import Dice, Stream, mix
from ...kernel.game import AnyGame
from ...limits import BadInput
from ...model.units import Sheet
from ...words import counted
from ..tables import Row, Table
from .choices import Choices, fills_one_field, guess
from .distances import BareDistances
from .fields import COUNT, NAME
from .rows import Mark, Place, ReadRow, RowReader, average
from .sources import table_in

_MOST_FAULTS = 8


class Roster(NamedTuple):
    """The result of reading a table: its sheets and recruits, and what the GM must be told or asked.

    `sheets` has one for each row. `recruits` is cut off where `units` passes the limit of an encounter. A cell in
    `marks` has taken its default. A row in `doubts` is left out until the GM answers. With a `fault` in the choice of
    columns, all rows are left out. `skipped` are the rows that are not units, such as titles.
    """

    sheets: tuple[Sheet, ...] = ()
    recruits: tuple[Recruit, ...] = ()
    units: int = 0
    marks: tuple[Mark, ...] = ()
    doubts: tuple[Mark, ...] = ()
    has_dice: bool = False
    fault: str = ""
    # For each recruit, the place of its row in the table.
    rows: tuple[int, ...] = ()
    skipped: tuple[Row, ...] = ()

    @property
    def refusal(self) -> str:
        more = len(self.doubts) - _MOST_FAULTS
        lines = [doubt.text for doubt in self.doubts[:_MOST_FAULTS]]
        return self.fault or "\n".join([*lines, f"And {more:,} more."] if more > 0 else lines)


def read(data: bytes | str, game: AnyGame) -> Roster:
    """Return the roster with every guess taken, for an encounter. Raises `BadInput` where the GM must be asked."""
    table = table_in(data, game)
    roster = roster_of(table, guess(table, game), game)
    if roster.refusal:
        raise BadInput(roster.refusal)
    if roster.units > limits.UNITS:
        raise BadInput(f"The roster is past the limit of {counted(limits.UNITS, 'creature')}.")
    return roster


def roster_of(table: Table, choices: Choices, game: AnyGame, answers: Mapping[Place, str] | None = None) -> Roster:
    """Return the roster that these choices give. `answers` take the place of cells."""
    return RosterReader(table, choices, game).roster(answers or {})


def _fault_in(table: Table, choices: Choices) -> str:
    if not table.rows:
        return "The roster has a header but no creatures."
    if NAME not in choices.columns:
        return "No column has a “name” heading. Choose the one that holds the names."
    for at, key in enumerate(choices.columns):
        if fills_one_field(key) and (first := choices.columns.index(key)) < at:
            both = f"Columns {first + 1} and {at + 1}, “{table.title(first)}” and “{table.title(at)}”,"
            return f"{both} are the same field. Choose another for one of them."
    return ""


class RosterReader:
    """A reader of a table's roster. It caches the rows that it has read, so a new answer rereads only its row."""

    def __init__(self, table: Table, choices: Choices, game: AnyGame) -> None:
        self._table, self._choices = table, choices
        self._fault = _fault_in(table, choices)
        self.distances = BareDistances(table, choices.columns, game, choices.unit)
        self._reader = None if self._fault else RowReader(table, choices.columns, game, self.distances)
        self._rows: dict[tuple[int, tuple[tuple[int, str], ...]], ReadRow] = {}

    def roster(self, answers: Mapping[Place, str]) -> Roster:
        if self._reader is None:
            return Roster(fault=self._fault)
        by_row: dict[int, dict[int, str]] = {}
        for (index, at), answer in answers.items():
            by_row.setdefault(index, {})[at] = answer
        rows = []
        for index in range(len(self._table.rows)):
            given = by_row.get(index, {})
            if (key := (index, tuple(given.items()))) not in self._rows:
                self._rows[key] = self._reader.read(index, given)
            rows.append(self._rows[key])
        return self._of_rows(rows, self._reader.remarks)

    def _of_rows(self, rows: list[ReadRow], remarks: list[Mark]) -> Roster:
        sheets, recruits, places, units = list[Sheet](), list[Recruit](), list[int](), 0
        for row in rows:
            if row.made is None:
                continue
            is_rolled = row.hp_dice and self._choices.seed is not None
            sheets.append(
                row.made.but(hp=next(self._totals(row, row.hp_dice))) if row.hp_dice and is_rolled else row.made
            )
            count = next(self._totals(row, row.count_dice, COUNT)) if row.count_dice else row.recruit.get(COUNT, 1)
            units += count
            if count and units <= limits.UNITS:
                recruits += self._recruits(row, sheets[-1], count)
                places += [row.index] * (len(recruits) - len(places))
        marks = [Mark(number, None, text) for number, text in self._table.remarks] + remarks
        doubts = tuple(doubt for row in rows for doubt in row.doubts)
        skipped = (self._table.rows[row.index] for row in rows if row.is_total)
        return Roster(
            tuple(sheets),
            tuple(recruits),
            units,
            (*marks, *(mark for row in rows for mark in row.marks)),
            doubts,
            any(row.hp_dice or row.count_dice for row in rows),
            "" if sheets or doubts else "No row has a name, so the roster has no creatures.",
            tuple(places),
            tuple(sorted([*self._table.skipped, *skipped])),
        )

    def _recruits(self, row: ReadRow, sheet: Sheet, count: int) -> Iterator[Recruit]:
        recruit = Recruit(sheet, self._choices.side).but(**row.recruit | {COUNT: count})
        if side := self._choices.sides.get(row.index):
            recruit = recruit.but(side=side)
        is_rolled = row.hp_dice and self._choices.seed is not None
        each = islice(self._totals(row, row.hp_dice), count) if row.hp_dice and is_rolled else row.each
        yield from [recruit.but(sheet=sheet.but(hp=hp), count=1) for hp in each] or [recruit]

    def _totals(self, row: ReadRow, dice: Dice, of: str = "") -> Iterator[int]:
        """Yield a total for each unit of a row in turn."""
        seed = self._choices.seed
        stream = Stream(mix(seed or 0, row.index + (len(self._table.rows) if of == COUNT else 0)))
        while True:
            yield max(1, average(dice) if seed is None else dice.roll(stream, []))
