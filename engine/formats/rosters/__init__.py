"""Units from a spreadsheet and back.

`table_in` finds a file's headings and rows, `guess` says what each column is, and `roster_of` makes the units.
"""

from .choices import Choices, guess
from .layouts import table_in
from .reading import Mark, Roster, read, roster_of
from .writing import template, write

__all__ = ["Choices", "Mark", "Roster", "guess", "read", "roster_of", "table_in", "template", "write"]
