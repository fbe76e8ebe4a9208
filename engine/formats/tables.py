"""Spreadsheet text in and out: separators, titles, empty rows and formulas."""

from __future__ import annotations

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence

from ..limits import BadInput
from .text import read_text

Row = tuple[int, list[str]]

_SEPARATORS = "\t;,|"
_HEADER_WITHIN = 50
_UNSEEN = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0b-\x1f\u200b\ufeff]")
# A spreadsheet would run a cell that starts like this. An apostrophe before it makes it text.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")


def read_table(data: bytes | str, known: Callable[[str], bool], key: Callable[[str], bool]) -> Iterator[Row]:
    """The header, then each row that is not empty, with its number as a spreadsheet shows it.

    The header is the row with a `key` heading that has the most `known` ones.
    """
    if isinstance(data, bytes) and data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise BadInput("This is a workbook or an archive. Save the sheet as CSV, or paste its cells.")
    text = re.sub(r"\r+\n|\r", "\n", read_text(data))
    # Cells copied from a chat come fenced. Blank lines in their place keep the rows' numbers.
    text = re.sub(r"(?m)^```\w*$", "", text)
    best, fault = (0, 0, ""), None
    for separator in _SEPARATORS:
        try:
            for number, cells in _rows(text, separator):
                if any(map(key, cells)):
                    best = max(best, (sum(map(known, cells)), -number, separator))
                if number > _HEADER_WITHIN:
                    break
        except BadInput as error:
            fault = fault or error
    score, header, separator = best
    if not score:
        raise fault or BadInput("No row has a “name” heading. A roster needs a header row with that column.")
    return ((number, cells) for number, cells in _rows(text, separator) if number >= -header and any(cells))


def _rows(text: str, separator: str) -> Iterator[Row]:
    lines: list[str] = []

    def each_line() -> Iterator[str]:
        # With a line end after the last row too, a quotation mark left open there also runs over one.
        for line in io.StringIO(f"{text}\n\n"):
            lines.append(line)
            yield line

    reader = csv.reader(each_line(), delimiter=separator, skipinitialspace=separator != "\t")
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            if len(lines) > 1 and not _is_well_quoted("".join(lines), separator):
                raise BadInput(f"Row {number} opens a quotation mark and does not close it.")
            lines.clear()
            yield number, [_cell(cell) for cell in cells]
    except csv.Error:
        raise BadInput(
            f"Row {number + 1} cannot be read: a quotation mark is not closed, or a cell is too long."
        ) from None


def _is_well_quoted(row: str, separator: str) -> bool:
    """A stray quotation mark swallows the rows after it, up to the next one or the end of the file."""
    cell = rf' *"(?:[^"]|"")*+" *|(?! *")[^{re.escape(separator)}\n]*'
    return bool(re.fullmatch(rf"(?:{cell})(?:{re.escape(separator)}(?:{cell}))*+\n", row))


def _cell(text: str) -> str:
    text = _UNSEEN.sub("", unicodedata.normalize("NFC", text)).strip()
    if kept_as_text := re.fullmatch(r'="(.*)"', text):
        return kept_as_text[1]
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def write_table(rows: Iterable[Sequence[object]]) -> bytes:
    """CSV with a byte-order mark, which Excel needs to read it as Unicode."""
    out = io.StringIO()
    safe = ([f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row] for row in rows)
    csv.writer(out).writerows(safe)
    return out.getvalue().encode("utf-8-sig")
