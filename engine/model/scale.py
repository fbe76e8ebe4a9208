"""What a square stands for. The rules count in squares, and the GM reads and types the game's own unit."""

from __future__ import annotations

from typing import NamedTuple

from ..words import capitalised

# Room for the error of dividing decimals.
_SLACK = 1e-6


def decimal(number: float) -> str:
    return f"{number:,.3f}".rstrip("0").rstrip(".")


class Scale(NamedTuple):
    """A square is `size` of the unit, which is called `one` or `many`."""

    size: float = 1
    one: str = "square"
    many: str = "squares"

    @property
    def is_squares(self) -> bool:
        return self.one == "square"

    @property
    def title(self) -> str:
        return capitalised(self.many)

    def number(self, squares: float) -> str:
        return decimal(squares * self.size)

    def words(self, squares: float) -> str:
        """Such as "30 feet"."""
        number = self.number(squares)
        return f"{number} {self.one if number == '1' else self.many}"

    def brief(self, squares: int) -> str:
        """For where squares go without saying, but no other unit does."""
        return str(squares) if self.is_squares else self.words(squares)

    def squares(self, length: float) -> int:
        """The whole squares in a length."""
        return int(length / self.size + _SLACK)


SQUARES = Scale()
