"""One row of a table: the sheet that its cells give, and what the GM must be told or asked about them."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ...dice import Dice
from ...kernel.game import AnyGame
from ...limits import BadInput
from ...model.scale import Scale
from ...model.units import Sheet
from ...records.schema import shapes
from ...rules.powers.sense import sheet_nonsense
from ..tables import Quoted, Table, is_error
from .cells import Cell, CellReader, is_total
from .damage import has_dice
from .distances import BareDistances
from .fields import (
    COUNT,
    CURRENT_HP,
    DAMAGE,
    DAMAGE_BONUS,
    DROPPED,
    FULL_HP,
    NAME,
    NOTED,
    SQUARE,
    STOCK,
    USED,
    Path,
    column_named,
    options,
)
from .layouts import ABSENT
from .parts import Value, sheet_with
from .vocabulary import NOTHING, flag

# A cell's place among a table's rows and columns, counted from 0.
Place = tuple[int, int]

# "Goblin x3", "Goblin (×3)" or "3x Goblin".
_SEVERAL = re.compile(r"(.+) \(?[x×] ?([1-9]\d{0,2})\)?|([1-9]\d{0,2}) ?[x×] (.+)")
_LONGEST_NOTES = int(shapes(Sheet)["notes"].field.high or 0)


class Mark(NamedTuple):
    """Something to tell the GM about a cell or, with no column, about a row.

    If an answer can stand in for the cell, `place` is the key for it, and `suggestions` are the likely answers.
    """

    row: int
    column: int | None
    text: str
    place: Place | None = None
    suggestions: tuple[str, ...] = ()


def average(dice: Dice) -> int:
    """Return the average of a plain sum of dice, rounded down, but at least 1."""
    return max(1, (dice.low + dice.high) // 2)


class ReadRow:
    """The values read from one row. `made` is its sheet, or None if the row is not a unit or has `doubts`."""

    def __init__(self, index: int, number: int, cells: list[str]) -> None:
        self.index, self.number, self.cells = index, number, cells
        self.recruit: dict[Any, Any] = {}
        self.sheet: dict[Any, Any] = {}
        self.parts: dict[Path, Any] = {}
        self.spent: dict[Path, int] = {}
        self.damage_bonus = 0
        self.scale: Scale | None = None
        self.notes: list[str] = []
        self.hp_dice: Dice | None = None
        self.count_dice: Dice | None = None
        self.each: tuple[int, ...] = ()
        self.marks: list[Mark] = []
        self.doubts: list[Mark] = []
        self.made: Sheet | None = None
        self.is_total = False


class RowReader:
    """A reader for one table's rows. `keys` says what each column is for, and `remarks` are about whole columns."""

    def __init__(self, table: Table, keys: Sequence[str], game: AnyGame, distances: BareDistances) -> None:
        self._table, self._game, self._distances = table, game, distances
        self._at = {key: at for at, key in enumerate(keys)}
        self._readers = {
            at: None if key == NOTED else CellReader(table, at, options(table.headings[at], game)[key], game)
            for at, key in enumerate(keys)
            if key != DROPPED
        }
        self._titles = {
            at: f"{table.title(at)}: " if reader or table.headings[at] else "" for at, reader in self._readers.items()
        }
        needed = {at: reader for at, reader in self._readers.items() if reader and self._has_made_up_default(reader)}
        self._needed = {at: reader for at, reader in needed.items() if table.cells(at, 1)}
        self.remarks = [
            Mark(table.header, at, f"The column “{table.title(at)}” is empty, so each creature has the default.")
            for at in needed.keys() - self._needed.keys()
            if any(cells[at] is not ABSENT for _, cells in table.rows)
        ]
        # A column of attacks that has the damage of some units must have it for all.
        attacks = (at for at, reader in self._readers.items() if reader and reader.damage and reader.may_be_damage)
        with_dice = (at for at in attacks if DAMAGE not in keys and any(map(has_dice, table.cells(at))))
        self._attacks_at = next(with_dice, None)
        # Checking a whole sheet is slow, so it is done once for all the rows that have the same parts.
        self._with_parts: dict[tuple[tuple[Value, ...], Scale | None], Sheet] = {}

    def _has_made_up_default(self, reader: CellReader) -> bool:
        """Return whether a defence or damage that is left empty would become something other than nothing."""
        path = reader.column.path
        if not (reader.is_defence or reader.is_damage):
            return False
        return bool(self._game.sheet.DEFAULTS[str(path[1])]) if len(path) == 2 else not reader.is_exported

    def read(self, index: int, answers: Mapping[int, str]) -> ReadRow:
        """Read a row, with the GM's `answers` in the place of the cells in those columns."""
        number, written = self._table.rows[index]
        cells = (
            [Quoted(answers[at]) if at in answers else cell for at, cell in enumerate(written)] if answers else written
        )
        row = ReadRow(index, number, cells)
        name = cells[self._at[NAME]]
        if is_total(cells):
            row.is_total = True
        elif name and not is_error(name):
            self._read_cells(row)
            row.notes += [self._titles[at] + written[at] for at in answers if at in self._titles and written[at]]
            self._make(row)
        elif not all(_is_unused(cells[at]) for at in self._readers):
            place = self._table.place(number, self._at[NAME])
            text = f"{place}: it has no name, so it is left out."
            row.marks.append(Mark(number, self._at[NAME], text, (index, self._at[NAME])))
        return row

    def _mark(self, row: ReadRow, at: int, cause: str, suggestions: tuple[str, ...] = ()) -> Mark:
        text = row.cells[at]
        subject = f"“{text.splitlines()[0][:40]}”" if text else "the cell"
        words = f"{self._table.place(row.number, at)}: {subject} {cause}."
        return Mark(row.number, at, words, (row.index, at), suggestions)

    def _read_cells(self, row: ReadRow) -> None:
        for at, reader in self._readers.items():
            text = row.cells[at]
            if reader is None:
                if text not in NOTHING:
                    row.notes.append(self._titles[at] + text)
            elif text or (reader.is_of_visible and text is not ABSENT):
                unit = self._distances.unit(row.cells, at) if reader.is_distance else ""
                self._take(row, at, reader, reader.read(text, unit))
        counted = COUNT in row.recruit or row.count_dice or (COUNT in self._at and row.cells[self._at[COUNT]])
        if not counted and (several := _SEVERAL.fullmatch(row.sheet.get("name", ""))):
            row.sheet["name"], row.recruit[COUNT] = several[1] or several[4], int(several[2] or several[3])
        if len(row.cells) > len(self._table.headings):
            self._overflow(row)

    def _take(self, row: ReadRow, at: int, reader: CellReader, cell: Cell) -> None:
        says_more, fault = cell.says_more, cell.fault
        for path, value in cell.values:
            if path[0] in (STOCK, USED):
                row.spent[path] = value
            elif path == (DAMAGE_BONUS,):
                row.damage_bonus = value
            elif path == (SQUARE,):
                row.scale = value
            elif len(path) == 1:
                row.recruit[path[0]] = value
            elif len(path) == 2 and reader.column.shape.kind != "record":
                row.sheet[path[1]] = value
            elif (earlier := row.parts.setdefault(path, value)) != value and path[-1] in ("dice", "count"):
                says_more, fault = True, f"is overruled by the {earlier} of an earlier column"
        if cell.dice and reader.key == COUNT:
            row.count_dice = cell.dice
        elif cell.dice:
            row.hp_dice, row.sheet["hp"] = cell.dice, average(cell.dice)
        row.each = cell.each or row.each
        if cell.damage:
            row.sheet.setdefault("damage", cell.damage)
        if says_more:
            row.notes.append(self._titles[at] + row.cells[at])
        if fault:
            (row.doubts if cell.waits else row.marks).append(self._mark(row, at, fault, cell.suggestions))

    def _overflow(self, row: ReadRow) -> None:
        """Handle cells past the last heading. Words go into the notes; anything else may be a split cell, so ask."""
        headings, cells = self._table.headings, row.cells
        last = max((at for at, heading in enumerate(headings) if heading), default=0)
        extra = [(at, cell) for at, cell in enumerate(cells) if at > last and cell]
        if not extra:
            return
        at, text = extra[0]
        if row.marks or row.doubts or not all(any(map(str.isalpha, cell)) for cell in (cells[last], text)):
            # Its other cells may all be in the wrong columns, so nothing is asked about them.
            mark = self._mark(row, at, "has no heading, as if there were a separator too many")
            row.marks, row.doubts = [], [mark._replace(place=None)]
        else:
            row.notes += [cell for at, cell in extra if at >= len(headings)]
            row.marks.append(self._mark(row, at, "has no heading, so it goes into the notes")._replace(place=None))

    def _make(self, row: ReadRow) -> None:
        if all(doubt.place for doubt in row.doubts):
            self._settle_hp(row)
            self._ask_for_missing(row)
            self._add_damage_bonus(row)
        if row.doubts:
            row.doubts.sort(key=lambda doubt: doubt.column or 0)
            return
        parts = tuple(row.parts.items()), row.scale
        try:
            if parts not in self._with_parts:
                sheet = sheet_with(row.parts.items(), self._game)
                self._with_parts[parts] = self._game.fitted(sheet.written_in(row.scale) if row.scale else sheet)
        except BadInput as error:
            row.doubts.append(Mark(row.number, None, f"{self._table.place(row.number)}, {error}"))
            return
        notes = "\n".join([row.sheet["notes"], *row.notes] if "notes" in row.sheet else row.notes)
        if len(notes) > _LONGEST_NOTES:
            cut = f"{self._table.place(row.number)}: its notes are cut to {_LONGEST_NOTES:,} characters."
            row.marks.append(Mark(row.number, None, cut))
        for (field, number), count in row.spent.items():
            power = field == USED and row.parts.get(("sheet", "repertoire", number))
            if name := power.name if power else field == STOCK and row.parts.get(("sheet", "counters", number, "name")):
                row.recruit.setdefault(field, {})[name] = count
        row.made = self._with_parts[parts].but(**row.sheet | {"notes": notes[:_LONGEST_NOTES]})
        if fault := sheet_nonsense(self._game, row.made):
            row.made = None
            row.doubts.append(Mark(row.number, None, f"{self._table.place(row.number)}, {fault}"))

    def _settle_hp(self, row: ReadRow) -> None:
        full_at, current_at = self._at.get(FULL_HP), self._at.get(CURRENT_HP)
        at = current_at if full_at is None else full_at
        if at is None or any(doubt.column in (full_at, current_at) for doubt in row.doubts):
            return
        current, full = row.recruit.get("hp"), row.sheet.get("hp")
        if full is None and current:
            row.sheet["hp"] = current
        elif full is None:
            row.doubts.append(self._mark(row, at, "gives no full HP" if row.cells[at] else "is empty"))
        elif current is not None and current > full:
            del row.recruit["hp"]
            row.notes.append(f"Current HP: {current}")
            row.marks.append(self._mark(row, current_at or at, f"is more than the creature's {full} HP"))
        if row.each and (len(row.each) != row.recruit.setdefault(COUNT, len(row.each)) or row.count_dice or current):
            row.doubts.append(self._mark(row, at, "must be one number, or one for each creature of the row"))

    def _add_damage_bonus(self, row: ReadRow) -> None:
        column = column_named("damage", self._game) if row.damage_bonus and not row.doubts else None
        if column is None:
            return
        values: dict[Any, Any] = row.sheet if len(column.path) == 2 else row.parts
        key = column.path[1] if values is row.sheet else column.path
        roll, bonus = values.get(key, "").replace(" ", ""), f"{row.damage_bonus:+}"
        if re.fullmatch(r"\d{0,3}d\d+(?:\+\d{0,3}d\d+){0,9}", roll):
            values[key] = roll + bonus
        elif not roll.endswith(bonus):
            cause = "cannot be added to this row's damage: answer 0 to leave it out"
            row.doubts.append(self._mark(row, self._at[DAMAGE_BONUS], cause, ("0",)))

    def _ask_for_missing(self, row: ReadRow) -> None:
        if (at := self._attacks_at) is not None and "damage" not in row.sheet and row.cells[at] is not ABSENT:
            row.marks = [mark for mark in row.marks if mark.column != at]
            row.doubts.append(self._mark(row, at, "gives no damage: write it as in “+4 (1d8+3)”"))
        for at, reader in self._needed.items():
            path = reader.column.path
            is_given = path[1] in row.sheet if len(path) == 2 else path in row.parts
            if not (is_given or row.cells[at] is ABSENT or any(doubt.column == at for doubt in row.doubts)):
                usual = [str(self._game.sheet.DEFAULTS[str(path[1])])] if len(path) == 2 else []
                likely = (*usual, "0") if reader.is_damage else tuple(usual)
                row.doubts.append(self._mark(row, at, "gives no number" if row.cells[at] else "is empty", likely))


def _is_unused(cell: str) -> bool:
    """Return whether a cell is what formulas and tick boxes leave in a row that is not in use yet."""
    return cell in NOTHING or is_error(cell) or flag(cell) is False
