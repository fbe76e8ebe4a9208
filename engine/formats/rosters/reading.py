"""The units of a table, once it is chosen what each column is for."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from ... import limits
from ...commands.add_units import Recruit
from ...dice import Dice, Stream, mix
from ...kernel.game import AnyGame
from ...limits import BadInput
from ...model.units import Sheet
from ...records.schema import shapes
from ...records.typed import slug
from ...words import counted
from ..tables import Table
from .cells import ERRORS, NOTHING, CellReader, is_total
from .choices import Choices, fills_one_field, guess
from .fields import COUNT, CURRENT_HP, DROPPED, NAME, NOTED, Path, options
from .layouts import table_in
from .parts import Value, sheet_with

_MOST_FAULTS = 8
# Formulas and tick boxes leave these in the rows that are not in use yet.
_UNUSED = NOTHING | ERRORS | {"0", "FALSE"}
# "Goblin x3", "Goblin (×3)" or "3x Goblin".
_SEVERAL = re.compile(r"(.+) \(?[x×] ?([1-9]\d{0,2})\)?|([1-9]\d{0,2}) ?[x×] (.+)")
_LONGEST_NOTES = int(shapes(Sheet)["notes"].field.high or 0)


class Mark(NamedTuple):
    """Something to tell the GM about a cell or, with no column, about a row."""

    row: int
    column: int | None
    text: str


class Roster(NamedTuple):
    """`sheets` has one for each row. `recruits` ends where `units` passes the limit of an encounter.

    A cell in `marks` has taken its default. A row in `doubts` has two readings, and is left out. With a `fault` in the
    choice of columns, all are.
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

    @property
    def refusal(self) -> str:
        more = len(self.doubts) - _MOST_FAULTS
        lines = [doubt.text for doubt in self.doubts[:_MOST_FAULTS]]
        return self.fault or "\n".join([*lines, f"And {more:,} more."] if more > 0 else lines)


def read(data: bytes | str, game: AnyGame) -> Roster:
    """With every guess taken, for an encounter. Raises `BadInput` if anything is ambiguous."""
    table = table_in(data, game)
    roster = roster_of(table, guess(table, game), game)
    if roster.refusal:
        raise BadInput(roster.refusal)
    if roster.units > limits.UNITS:
        raise BadInput(f"The roster is past the limit of {counted(limits.UNITS, 'unit')}.")
    return roster


def roster_of(table: Table, choices: Choices, game: AnyGame) -> Roster:
    if fault := _fault_in(table, choices):
        return Roster(fault=fault)
    reader = _Reader(table, choices, game)
    for index, (number, cells) in enumerate(table.rows):
        reader.take(_Row(index, number), cells)
    fault = "" if reader.sheets or reader.doubts else "No row has a name, so the roster has no units."
    made, remarks = (tuple(reader.sheets), tuple(reader.recruits)), (tuple(reader.marks), tuple(reader.doubts))
    return Roster(*made, reader.units, *remarks, reader.has_dice, fault, tuple(reader.rows))


def _fault_in(table: Table, choices: Choices) -> str:
    if not table.rows:
        return "The roster has a header but no units."
    if NAME not in choices.columns:
        return "No column has a “name” heading. Choose the one that holds the names."
    for at, key in enumerate(choices.columns):
        if fills_one_field(key) and (first := choices.columns.index(key)) < at:
            both = f"Columns {first + 1} and {at + 1}, “{table.title(first)}” and “{table.title(at)}”,"
            return f"{both} are the same field. Choose another for one of them."
    return ""


class _Row:
    """What the cells of one row have given."""

    def __init__(self, index: int, number: int) -> None:
        self.index, self.number = index, number
        self.recruit: dict[Any, Any] = {}
        self.sheet: dict[Any, Any] = {}
        self.parts: dict[Path, Any] = {}
        self.notes: list[str] = []
        self.dice: Dice | None = None
        self.each: tuple[int, ...] = ()
        self.marks: list[Mark] = []
        self.doubts: list[Mark] = []


class _Reader:
    def __init__(self, table: Table, choices: Choices, game: AnyGame) -> None:
        self.table, self.choices, self.game = table, choices, game
        self.columns = [
            (at, f"{table.title(at)}: " if table.headings[at] else "", None)
            if key == NOTED
            else (
                at,
                f"{table.title(at)}: ",
                CellReader(table, at, options(table.headings[at], game)[key], game, choices.unit),
            )
            for at, key in enumerate(choices.columns)
            if key != DROPPED
        ]
        self.name_at = choices.columns.index(NAME)
        self.current_at = choices.columns.index(CURRENT_HP) if CURRENT_HP in choices.columns else None
        self.sheets: list[Sheet] = []
        self.recruits: list[Recruit] = []
        self.rows: list[int] = []
        self.marks: list[Mark] = []
        self.doubts: list[Mark] = []
        self.units, self.has_dice = 0, False
        # Checking a whole sheet is slow, so it is done once for all the rows that have the same parts.
        self._with_parts: dict[tuple[Value, ...], Sheet] = {}

    def take(self, row: _Row, cells: list[str]) -> None:
        number, name = row.number, cells[self.name_at]
        if is_total(cells):
            return
        if not name or name in ERRORS:
            if not _UNUSED.issuperset(cells[at] for at, _, _ in self.columns):
                place = self.table.place(number, self.name_at)
                self.marks.append(Mark(number, self.name_at, f"{place}: it has no name, so it is left out."))
            return
        self._read(row, cells)
        if COUNT not in self.choices.columns and (several := _SEVERAL.fullmatch(row.sheet.get("name", ""))):
            row.sheet["name"], row.recruit["count"] = several[1] or several[4], int(several[2] or several[3])
        if len(cells) > len(self.table.headings):
            self._overflow(row, cells)
        try:
            if not row.doubts:
                self._add(row)
        except BadInput as error:
            row.doubts.append(Mark(number, None, f"{self.table.place(number)}, {error}"))
        self.doubts += row.doubts
        self.marks += () if row.doubts else row.marks

    def _mark(self, number: int, at: int, text: str, cause: str) -> Mark:
        return Mark(number, at, f"{self.table.place(number, at)}: “{text.splitlines()[0][:40]}” {cause}.")

    def _read(self, row: _Row, cells: list[str]) -> None:
        for at, title, reader in self.columns:
            text = cells[at]
            if reader is None:
                if text not in NOTHING:
                    row.notes.append(title + text)
            elif text:
                values, says_more, dice, fault, ambiguous, each, damage = reader[text]
                for path, value in values:
                    if len(path) == 1:
                        row.recruit[path[0]] = value
                    elif len(path) == 2 and reader.column.shape.kind != "record":
                        row.sheet[path[1]] = value
                    elif (earlier := row.parts.setdefault(path, value)) != value and path[-1] in ("dice", "count"):
                        says_more, fault = True, f"is overruled by the {earlier} of an earlier column"
                row.dice, row.each = dice or row.dice, each or row.each
                if damage:
                    row.sheet.setdefault("damage", damage)
                if says_more:
                    row.notes.append(title + text)
                if fault:
                    (row.doubts if ambiguous else row.marks).append(self._mark(row.number, at, text, fault))

    def _overflow(self, row: _Row, cells: list[str]) -> None:
        """Words may run on past the last heading. Otherwise there is no telling which cell was split."""
        last = max((at for at, heading in enumerate(self.table.headings) if heading), default=0)
        extra = [(at, cell) for at, cell in enumerate(cells) if at > last and cell]
        if not extra:
            return
        at, text = extra[0]
        if row.marks or not all(any(map(str.isalpha, cell)) for cell in (cells[last], text)):
            row.doubts.append(self._mark(row.number, at, text, "has no heading, as if there were a separator too many"))
        else:
            row.notes += [cell for at, cell in extra if at >= len(self.table.headings)]
            row.marks.append(self._mark(row.number, at, text, "has no heading, so it goes into the notes"))

    def _add(self, row: _Row) -> None:
        parts = tuple(row.parts.items())
        if parts not in self._with_parts:
            self._with_parts[parts] = sheet_with(parts, self.game)
        if row.dice:
            self.has_dice, row.sheet["hp"] = True, next(self._hp(row, row.dice))
        self._settle_current_hp(row)
        notes = "\n".join([row.sheet["notes"], *row.notes] if "notes" in row.sheet else row.notes)
        if len(notes) > _LONGEST_NOTES:
            cut = f"{self.table.place(row.number)}: its notes are cut to {_LONGEST_NOTES:,} characters."
            row.marks.append(Mark(row.number, None, cut))
        row.sheet["notes"] = notes[:_LONGEST_NOTES]
        self.sheets.append(sheet := self._with_parts[parts].but(**row.sheet))
        count = row.recruit.get("count", 1)
        self.units += count
        if count and self.units <= limits.UNITS:
            recruit = Recruit(sheet, self.choices.side).but(**row.recruit)
            if side := self.choices.sides.get(row.index):
                recruit = recruit.but(side=side)
            if row.dice and self.choices.seed is not None:
                rolls = islice(self._hp(row, row.dice), count)
                self.recruits += (recruit.but(sheet=sheet.but(hp=hp), count=1) for hp in rolls)
            elif len(row.each) == count and recruit.hp is None:
                self.recruits += (recruit.but(sheet=sheet.but(hp=hp), count=1) for hp in row.each)
            else:
                self.recruits.append(recruit)
            self.rows += [row.index] * (len(self.recruits) - len(self.rows))

    def _hp(self, row: _Row, dice: Dice) -> Iterator[int]:
        """For each unit of a row in turn. Its dice are plain sums, whose average is half way."""
        seed = self.choices.seed
        stream = Stream(mix(seed or 0, row.index))
        while True:
            yield max(1, (dice.low + dice.high) // 2 if seed is None else dice.roll(stream, []))

    def _settle_current_hp(self, row: _Row) -> None:
        current, at = row.recruit.get("hp"), self.current_at
        if current is None:
            return
        full = row.sheet.get("hp", self.game.sheet.DEFAULTS["hp"])
        # Under its own heading, an empty cell of full HP has always meant the default.
        beside_default = at is not None and slug(self.table.headings[at]) == "current-hp" and current <= full
        if "hp" not in row.sheet and current and not beside_default:
            row.sheet["hp"] = current
        elif current > full:
            del row.recruit["hp"]
            place = self.table.place(row.number, at)
            row.notes.append(f"Current HP: {current}")
            row.marks.append(Mark(row.number, at, f"{place}: {current} is more than the unit's {full} HP."))
