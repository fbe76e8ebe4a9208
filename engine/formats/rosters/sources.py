"""A roster as it arrives: pasted cells, a text file in some encoding, or a workbook of several sheets."""

from __future__ import annotations

from contextlib import suppress

from ...kernel.game import AnyGame
from ...limits import BadInput
from ...words import listed
from ..tables import Table
from ..text import read_text
from ..workbooks import is_workbook, sheets_in
from .choices import guess
from .fields import FULL_HP, NAME
from .headings import is_over_names
from .layouts import table_of

# Enough of a sheet to find its headings in.
_START = 20_000


class Source:
    """A roster's raw data. `sheets` has a workbook's texts by name, and is otherwise empty. Raises `BadInput`."""

    def __init__(self, data: bytes | str) -> None:
        self._data = data
        self.sheets = sheets_in(data) if isinstance(data, bytes) and is_workbook(data) else {}

    @property
    def has_encoding(self) -> bool:
        """True if choosing another encoding could give other letters."""
        data = self._data
        if not isinstance(data, bytes) or self.sheets:
            return False
        # Only UTF-16 has zero bytes in text, as it does beside each line end.
        return b"\n\0" in data or b"\0\n" in data if b"\0" in data else not data.isascii()

    def roster_sheets(self, game: AnyGame) -> list[str]:
        """Return the names of the sheets that look like rosters. Those with HP come first."""
        found = {}
        for name, text in self.sheets.items():
            with suppress(BadInput):
                table = table_of(text[: text.rfind("\r\n", 0, _START)] if len(text) > _START else text, game)
                columns = guess(table, game).columns
                if table.rows and NAME in columns and (FULL_HP in columns or any(map(is_over_names, table.headings))):
                    found[name] = FULL_HP not in columns
        return sorted(found, key=found.__getitem__)

    def first_sheet(self, game: AnyGame) -> str:
        """Return the name of the sheet to offer first, or "" if this is no workbook."""
        return next(iter((len(self.sheets) > 1 and self.roster_sheets(game)) or self.sheets), "")

    def table(self, game: AnyGame, sheet: str = "", encoding: str = "", header: int | None = None) -> Table:
        """Return the table, guessing whatever is not given. Raises `BadInput`."""
        if not self.sheets:
            return table_of(read_text(self._data, encoding), game, header)
        table = table_of(self.sheets[sheet or self.first_sheet(game)], game, header)
        if others := [] if sheet or len(self.sheets) == 1 else self.roster_sheets(game)[1:]:
            remark = f"The workbook has more creatures, in {listed(f'“{name}”' for name in others)}."
            return table._replace(remarks=[*table.remarks, (0, remark)])
        return table


def table_in(data: bytes | str, game: AnyGame) -> Table:
    """Return the table with every guess taken. Raises `BadInput`."""
    return Source(data).table(game)
