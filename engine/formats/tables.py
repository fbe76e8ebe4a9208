"""Spreadsheet text in and out: separators, titles, empty rows and formulas."""

from __future__ import annotations

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import islice, zip_longest
from typing import NamedTuple

from ..limits import BadInput

# A row's number, as a spreadsheet shows it, and its cells.
Row = tuple[int, list[str]]

_SEPARATORS = "\t;,|"
_HEADER_WITHIN = 51
_UNSEEN = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0b-\x1f\u200b\ufeff]")
# A cell that starts like this would be run by a spreadsheet, or be read as a comment.
# An apostrophe before it makes it text.
_MARKED = re.compile(r"'*(?:[=+\-@\t\r#]|//|Err:)")
_NUMBER = re.compile(r"[+-]?\d")
_FENCE = re.compile(r"```\w*")
# A list of these needs no header.
_BARE_NAME = re.compile(r"[^\W\d_][\w'’-]{0,30}(?: [\w'’()×-]{1,30}){0,4}")
# What Markdown puts under a header.
_RULE = re.compile(r"(?::?-{2,}:?|:-:?|-:)?")
_COMMENT = re.compile(r"#+(?:\s+[^\d\s]|[^\W\d_])|//")
# What a spreadsheet shows for a formula that has failed, in any language.
_ERROR = re.compile(r"#(?:N/[ADV]|NV|N/B|Н/Д|ERROR|[¡¿]?[^\W\d_][\w/ ]{1,14}[!?])|Err:\d{3}|#{3,}")
_JSON = re.compile(r'\s*(?:\[\s*)*(?:\{\s*["\'}]|\[\s*["\'{]|\{\s*\w+ ?:|"[^"\n]+" ?:)')
_EMPHASIS = re.compile(r"\*\*([^*]+)\*\*|\[\[([^\[\]]+)\]\]")


class Quoted(str):
    """A cell that is no comment or failed formula, whatever it looks like. In a file it follows an apostrophe."""


class Heading(NamedTuple):
    """A cell that reads as the heading of a `field`. A `sure` one makes its row a header, whatever else is in it."""

    field: str
    sure: bool
    of_names: bool
    of_hp: bool


Known = Callable[[str], Heading | None]


class Table(NamedTuple):
    """A parsed table. If it is `turned`, its headings ran down the side, so its rows were the file's columns.

    `header` is the number of the headings' row, if they had one. `above` are the rows before that. `skipped` are the
    file's rows that are neither headings nor in `rows`. `remarks` are what the GM should check about the layout, each
    with the number of its row.
    """

    headings: list[str]
    rows: list[Row]
    turned: bool = False
    header: int = 0
    above: Sequence[Row] = ()
    skipped: Sequence[Row] = ()
    remarks: Sequence[tuple[int, str]] = ()

    def title(self, column: int) -> str:
        return " ".join(self.headings[column].split()) or f"{'Row' if self.turned else 'Column'} {column + 1}"

    def place(self, row: int, column: int | None = None) -> str:
        across, down = ("Column", "row") if self.turned else ("Row", "column")
        if column is None:
            return f"{across} {row}"
        heading = " ".join("".join(self.headings[column : column + 1]).split())
        return f"{across} {row}, {down} {f'“{heading}”' if heading else column + 1}"

    def cells(self, column: int, most: int | None = None) -> list[str]:
        """Return a column's non-empty cells, up to `most` of them."""
        return list(islice((cells[column] for _, cells in self.rows if cells[column]), most))


def read_table(text: str, known: Known, header: int | None = None) -> Table:
    """Return the table, in which each row has at least a cell for each heading. Raises `BadInput`.

    `header` is the number of the headings' row, and is guessed if not given. With 0 the headings are empty.
    """
    if _JSON.match(text):
        raise BadInput("This is JSON, not a table. A roster has a row for each creature, as in a spreadsheet.")
    lines, known, is_guessed = _lines(text), cache(known), header is None
    separator, guessed = _layout(lines, known)
    header = guessed if header is None else header
    rows = [row for row in _rows(lines, separator) if not all(map(_RULE.fullmatch, row[1]))]
    comments = [row for row in rows if row[0] != header and is_comment(row[1])]
    rows = [row for row in rows if row[0] == header or not is_comment(row[1])]
    if not any(number >= header for number, _ in rows):
        raise BadInput("The roster has no creatures.")
    if separator == "|" and any(line.startswith("|") for line in lines):
        rows = [(number, [_EMPHASIS.sub(r"\1\2", cell) for cell in cells]) for number, cells in rows]
    wide = [row for row in rows if any(row[1][1:])]
    above = [row for row in rows if row[0] < header]
    if turned := is_guessed and _runs_down_the_side(wide, header, known):
        columns = zip_longest(*(cells for _, cells in wide), fillvalue="")
        rows = [(number, list(cells)) for number, cells in enumerate(columns, 1) if any(cells)]
    else:
        del rows[: len(above)]
    headings = rows.pop(0)[1] if header or turned else [""] * max(len(cells) for _, cells in rows)
    if rows and all(len(cells) == len(headings) + 1 and cells[0] == str(at) for at, (_, cells) in enumerate(rows, 1)):
        # Some programs number the rows, and write no heading over the numbers.
        headings = ["", *headings]
    for _, cells in rows:
        cells += [""] * (len(headings) - len(cells))
    if turned:
        return Table(headings, rows, turned, skipped=comments)
    is_unsure = is_guessed and header and not _is_surely_header(headings, known)
    remarks = [(header, f"Row {header} is taken for the headings, and not for a creature.")] if is_unsure else []
    return Table(headings, rows, False, header, above, comments, remarks)


def is_error(cell: str) -> bool:
    return cell.startswith(("#", "Err")) and not isinstance(cell, Quoted) and bool(_ERROR.fullmatch(cell))


def is_comment(cells: list[str]) -> bool:
    first = cells[0] if cells else ""
    return bool(_COMMENT.match(first)) and not isinstance(first, Quoted) and not is_error(first)


def filled(cells: list[str]) -> int:
    return len(cells) - cells.count("")


def has_number(cells: list[str]) -> bool:
    return any(map(_NUMBER.match, cells))


def _lines(text: str) -> list[str]:
    text = re.sub(r"\r\r*\n", "\n", text).replace("\r", "\n")
    text = _UNSEEN.sub("", unicodedata.normalize("NFC", text))
    # Cells copied from a chat come fenced. Blank lines in their place keep the rows' numbers.
    # With a line end after the last row too, a quotation mark left open there also runs over one.
    return ["\n" if _FENCE.fullmatch(line) else f"{line}\n" for line in (*text.split("\n"), "")]


def _layout(lines: list[str], known: Known) -> tuple[str, int]:
    """Guess the separator, and the number of the header's row, which is 0 if there is none."""
    starts: dict[str, list[Row]] = {}
    fault = None
    for separator in _SEPARATORS:
        starts[separator] = []
        try:
            for row in islice(_rows(lines, separator), _HEADER_WITHIN):
                starts[separator].append(row)
        except BadInput as error:
            fault = fault or error
    plain = [found for separator, rows in starts.items() if (found := _without_known_headings(separator, rows))]
    headers = [
        (not is_comment(cells) or score[1] > 1, score, not is_comment(cells), -number, len(cells) > 1, separator)
        for separator, rows in starts.items()
        for at, (number, cells) in enumerate(rows)
        if (score := _as_header(cells, known)) and (score[0] or _stands_as_header(rows, at, known, bool(plain)))
    ]
    if headers and max(headers)[0]:
        *_, number, _, separator = max(headers)
        return separator, -number
    if plain:
        return max(plain)[2:]
    names = [line.strip() for line in lines if not line.isspace() and not is_comment([line.strip()])]
    if len(names) > 1 and all(map(_BARE_NAME.fullmatch, names)):
        return "\t", 0
    raise fault or BadInput("No row has a “name” heading. A roster needs a header row with that column.")


def _as_header(cells: list[str], known: Known) -> tuple[bool, float, int] | None:
    """Return a sortable score for how much a row looks like the header, or None if it does not."""
    words = [cell for cell in cells if cell and not _NUMBER.match(cell)]
    found = {heading.field: heading for heading in map(known, words) if heading}
    if any(heading and heading.sure for heading in map(known, words)):
        return True, len(found), 0
    # One such word among numbers is more likely a unit's, as in "Hero, 12".
    among_numbers = len(words) < len(cells) - cells.count("") and not any("name" in word.lower() for word in words)
    if len(found) <= among_numbers:
        return None
    return False, sum(1.5 if heading.of_names else 1 for heading in found.values()), len(words)


def _stands_as_header(rows: list[Row], at: int, known: Known, has_table: bool) -> bool:
    """Return whether a row with a word such as "Monster" in it stands where a header does, and is no unit or title."""
    cells = rows[at][1]
    found = [heading for heading in map(known, filter(None, cells)) if heading]
    if filled(cells) == 1 and has_table:
        return False
    if any(heading.of_hp for heading in found):
        return True
    above = [other for _, other in rows[:at] if filled(other) >= filled(cells) and not is_comment(other)]
    over_numbers = not has_number(cells) and any(has_number(other) for _, other in rows[at + 1 : at + 3])
    return not above or (len(found) > 1 and over_numbers)


def _is_surely_header(cells: list[str], known: Known) -> bool:
    found = [known(cell) for cell in cells if cell]
    if any(heading and (heading.sure or heading.of_hp) for heading in found):
        return True
    fields = {heading.field for heading in found if heading}
    return not has_number(cells) and bool(found and (found[0] or 3 * len(fields) > 2 * len(found)))


def _without_known_headings(separator: str, rows: list[Row]) -> tuple[bool, int, str, int] | None:
    """Detect a table with no known heading, and return whether it has numbers, its width, separator and header.

    Rows of one width count as a table if they have a column of numbers, or are many.
    """
    rows = [row for row in rows if any(row[1]) and not is_comment(row[1])]
    width = max(widths := Counter(len(cells) for _, cells in rows), key=widths.__getitem__, default=0)
    alike = [row for row in rows if len(row[1]) == width]
    if width < 2 or len(alike) < 2 or len(alike) < 0.6 * len(rows):
        return None
    (first, top), *rest = alike
    if any(all(_NUMBER.match(cells[at]) for _, cells in rest) for at in range(width)):
        return True, width, separator, 0 if has_number(top) else first
    return (False, width, separator, first) if len(alike) == len(rows) > 3 and filled(top) > 1 else None


def _runs_down_the_side(rows: list[Row], header: int, known: Known) -> bool:
    """Return whether the headings run down the first column, as on a party's sheet with a column for each hero."""
    top = rows[:_HEADER_WITHIN]
    if any(any(map(known, cells[1:])) for number, cells in top if number == header):
        return False
    return any((heading := known(first)) and heading.of_hp and has_number(rest) for _, (first, *rest) in top)


def _rows(lines: list[str], separator: str) -> Iterator[Row]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=separator != "\t")
    number = done = 0
    try:
        for number, cells in enumerate(reader, 1):
            row = "".join(lines[done : reader.line_num])
            if reader.line_num > done + 1 and not _is_well_quoted(row, separator):
                raise BadInput(f"Row {number} opens a quotation mark and does not close it.")
            done, stripped = reader.line_num, map(str.strip, cells)
            yield number, list(map(_as_text, stripped) if "'" in row or "=" in row else stripped)
    except csv.Error:
        raise BadInput(
            f"Row {number + 1} cannot be read: a quotation mark is not closed, or a cell is too long."
        ) from None


def _is_well_quoted(row: str, separator: str) -> bool:
    """Return whether a row's quotation marks pair up. A stray one swallows the rows after it."""
    cell = rf' *"(?:[^"]|"")*+" *|(?! *")[^{re.escape(separator)}\n]*'
    return bool(re.fullmatch(rf"(?:{cell})(?:{re.escape(separator)}(?:{cell}))*+\n", row))


def _as_text(text: str) -> str:
    """Return a cell without the escaping that keeps a spreadsheet from running it as a formula."""
    if text.startswith('="') and text.endswith('"') and len(text) > 2 and "\n" not in text:
        return text[2:-1]
    if text.startswith("'") and _MARKED.match(text):
        return Quoted(text[1:])
    return text


def write_table(rows: Iterable[Sequence[object]]) -> bytes:
    """Return the rows as CSV with a byte-order mark, which Excel needs to read it as Unicode."""
    out = io.StringIO()
    safe = ([f"'{cell}" if isinstance(cell, str) and _MARKED.match(cell) else cell for cell in row] for row in rows)
    csv.writer(out).writerows(safe)
    return out.getvalue().encode("utf-8-sig")


def plain_number(number: float) -> str:
    """Return a number as a cell with one reading: 1.125 gets a fourth decimal, lest it be taken for 1125."""
    text = f"{number:.6f}".rstrip("0").rstrip(".")
    return f"{text}0" if re.search(r"\.\d{3}$", text) else text
