"""Speeds, ranges and other distances: their units, and the unit of a number that names none."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from ...kernel.game import AnyGame
from ...model.scale import Scale
from ...records.codec import BadValue
from ...records.typed import Ambiguous, read_number
from ..tables import Table, plain_number
from .fields import DARKVISION, Column, column_named, is_exported, options
from .numbers import DIGITS, Number, plain

FEET, METRES, YARDS, INCHES, SQUARES = "feet", "metres", "yards", "inches", "squares"
# Used in place of a unit when the GM must be asked.
UNKNOWN = "?"

_SPELLINGS = {
    FEET: "ft|feet|foot|pies|pieds?|pés|piedi|fuss|voet|fot|stóp|фт|фут(?:ов|а)?|['’′]",
    METRES: "m|mts?|met(?:er|re|ro)s?|mètres?|metri|metrów|м",
    YARDS: "yds?|yards?",
    INCHES: 'inch(?:es)?|zoll|pouces?|["”″]',
    SQUARES: "sq|squares?|hex(?:es)?|spaces?|tiles?|c|cases?|feld(?:er)?|casillas?|caselle|quadrados?|клет[окиа]+",
}
_UNIT = rf"(?<![^\W\d_])(?:{'|'.join(_SPELLINGS.values())})(?![^\W\d_])"
_LENGTH = re.compile(rf"({DIGITS})[ -]?({_UNIT})?")
_OTHER_UNIT = re.compile(r"\d ?(?:km|cm|mm|mph|kph|mi|miles?|zones?|%)(?![a-z])")
_STRANGE_WORD = re.compile(r" ?(?!walk|land|fly|swim|climb|burrow|hover|melee|reach|range|normal|or\b)[^\W\d_]")
_DARKVISION = re.compile(
    r"dark ?(?:vision|sight)|\bdv\b|infravisi[oó]n|dunkelsicht|vision (?:dans le noir|nocturne)|scurovisione"
    r"|visión en la oscuridad|visão no escuro|т[её]мное зрение"
)
SQUARE_FEET = 5


def _unit_called(word: str) -> str:
    return next(unit for unit, spellings in _SPELLINGS.items() if re.fullmatch(spellings, word))


@lru_cache(maxsize=4096)
def unit_in(text: str) -> str:
    """Return the first unit of length that a cell or a heading names, or ""."""
    found = re.search(rf"(?:\d[ -]?|^[^\d'’\"]*)({_UNIT})", plain(text).replace("_", " "))
    return _unit_called(found[1]) if found else ""


def is_unit(cell: str) -> bool:
    """Return whether a cell is only a unit of length, such as "(ft.)"."""
    return bool(re.fullmatch(_UNIT, plain(cell).strip("()[].")))


def scale_in(text: str) -> Scale | None:
    """Return the scale whose square is a length such as "1.5 metres", or None for any other text."""
    found = _LENGTH.fullmatch(plain(text))
    if not found or not found[2]:
        return None
    unit = _unit_called(found[2])
    return Scale() if unit == SQUARES else Scale(read_number(found[1]), unit, unit)


def square_of(game: AnyGame) -> Scale:
    """Return the real length of the game's square, even if the game shows its distances in squares."""
    return (game.scale.is_squares and scale_in(game.forms.square)) or game.scale


def feet_in(unit: str, game: AnyGame) -> float:
    """Return the length in feet of one of this unit.

    A square with no real length counts as 5 feet. An inch on the table is a square, unless the game differs.
    """
    if unit == INCHES == game.scale.many:
        return SQUARE_FEET / game.scale.size
    return Scale(1, unit, unit).feet or square_of(game).feet or SQUARE_FEET


def written(amount: float, scale: Scale) -> str:
    """Return a length in the scale's unit as a cell that names the unit."""
    if scale.many == INCHES and scale.size != 1:
        return written(amount / scale.size, Scale())
    return f"{plain_number(amount)} {scale.one if amount == 1 else scale.many}"


def is_distance(column: Column, game: AnyGame) -> bool:
    kind = column.shape.field.kind
    return kind in ("distance", "length") or column.path[-1] == "range" or column == column_named("speed", game)


def _plain_length(cell: str) -> str:
    """Return the cell in plain text, with a number such as 3.0E+01 written out."""
    text = plain(cell)
    return plain_number(read_number(text)) if re.fullmatch(r"\d[.,]?\d{0,18}e[-+]?\d\d?", text) else text


def length(cell: str, usual_unit: str, unit: str, game: AnyGame) -> Number:
    """Return a cell's length in `unit`. If it lists several speeds, take the walking speed, unless that is 0."""
    text = _plain_length(cell)
    found = list(_LENGTH.finditer(text))
    if not found or re.search(r"^-\d|\d-$|\d ?[-+d*x×] ?\d|^\d+:\d|^\(\d+:", text) or _OTHER_UNIT.search(text):
        raise BadValue("must be a number or a length, such as 30 feet")
    on_foot = re.search(r"\b(?:walk|walking|land)\W*(?=\d)", text)
    found.sort(key=lambda each: (not each[1].strip("0.,"), bool(on_foot and each.start() != on_foot.end())))
    amount = read_number(found[0][1], whole=True)
    # In "80/320 ft." the unit comes only once.
    given = _unit_called(found[0][2]) if found[0][2] else unit_in(text) or usual_unit
    if not unit_in(text) and _STRANGE_WORD.match(text, found[0].end(1)):
        raise BadValue("is in a unit that Inchmat does not know: write it in feet, metres, yards or squares")
    if given == UNKNOWN and amount:
        raise Ambiguous("names no unit, and the rest of the file does not settle it")
    says_more = bool(text.replace(found[0][0], "", 1).strip(". "))
    if amount and feet_in(given, game) != feet_in(unit, game):
        amount = round(amount * feet_in(given, game) / feet_in(unit, game), 2)
    return Number(amount, says_more)


def names_darkvision(cell: str) -> bool:
    return bool(_DARKVISION.search(plain(cell)))


def darkvision_among(senses: str) -> str:
    """Return the "60 ft." of "Blindsight 10 ft., darkvision 60 ft.", or "0" if the senses do not include it."""
    for sense in re.split(r"[;\n]|,(?!\d)", senses):
        if names_darkvision(sense):
            before, after = _DARKVISION.split(plain(sense), maxsplit=1)
            if found := re.match(rf"\W*(?:(?:out|up|to|of|range|bis|de|à|a) )*({_LENGTH.pattern})", after) or re.search(
                rf"({_LENGTH.pattern})\W*$", before
            ):
                return found[1]
            raise BadValue("does not say how far its darkvision reaches")
    return "0"


class BareDistances:
    """The unit for each distance in a table that names none itself.

    In order of preference: the heading's unit, the GM's `chosen` one, or the one that the column, the row or the file
    plainly uses. With no such sign it is the game's own, unless the numbers are implausible in it. Signs that disagree
    give `UNKNOWN`.
    """

    def __init__(self, table: Table, keys: Sequence[str], game: AnyGame, chosen: str = "") -> None:
        self._game, self._own = game, game.scale.many
        fields = ((at, options(table.headings[at], game).get(key)) for at, key in enumerate(keys))
        self._columns = {at: column for at, column in fields if column and is_distance(column, game)}
        self._headed = {at: unit_in(table.headings[at]) for at in self._columns}
        cells = {at: set(table.cells(at)) for at in self._columns}
        self._bare = {at: _bare_numbers(cells[at]) for at in self._columns if not self._headed[at]}
        named = {at: self._signs(at, cells[at]) for at in self._columns}
        in_file = set[str]().union(*named.values())
        self.names_a_unit = bool(in_file)
        by_size = {at: "" if is_exported(table) else self._by_size(at) for at in self._bare}
        # The unit by column. None means that each row decides.
        self._units: dict[int, str | None] = dict(self._headed)
        for at in self._bare:
            signs = named[at] or in_file or {by_size[at]} - {""} or set(by_size.values()) - {""} or {self._own}
            if chosen or len(signs) > 1:
                self._units[at] = chosen or None
            elif by_size[at] == SQUARES and signs == {FEET} and not named[at]:
                self._units[at] = SQUARES
            else:
                self._units[at] = self._if_likely(at, min(signs), self._bare[at], by_size[at])

    def unit(self, cells: Sequence[str], at: int) -> str:
        """Return the unit for a bare number in this column of this row."""
        if (unit := self._units.get(at, "")) is not None:
            return unit
        in_row = set[str]().union(*(self._signs(other, [cells[other]]) for other in self._columns if other != at))
        return self._if_likely(at, min(in_row), _bare_numbers([cells[at]])) if len(in_row) == 1 else UNKNOWN

    @property
    def usual(self) -> str:
        """The unit that all bare numbers are read in: `UNKNOWN` if there are several, and "" if none is bare."""
        units = {self._units[at] or UNKNOWN for at, numbers in self._bare.items() if numbers}
        return UNKNOWN if len(units) > 1 else "".join(units)

    def _signs(self, at: int, cells: Iterable[str]) -> set[str]:
        units = {self._headed[at], *map(unit_in, cells)} - {""}
        # Older exports give darkvision in squares beside bare speeds in the game's unit.
        return units - {SQUARES} if self._columns[at].shape.field.kind == "distance" else units

    def _is_speed(self, at: int) -> bool:
        return self._columns[at] == column_named("speed", self._game)

    def _is_own(self, unit: str) -> bool:
        return feet_in(unit, self._game) == feet_in(self._own, self._game)

    def _by_size(self, at: int) -> str:
        """Return the unit that a column's numbers call for, if any: nobody walks 6 feet or 30 squares."""
        numbers = self._bare[at]
        if not numbers:
            return ""
        if self._columns[at].key == DARKVISION:
            return FEET if max(numbers) >= 60 and _are_multiples(numbers, 30) else ""
        if not self._is_speed(at) or (self._own != FEET and self._is_own(FEET)):
            return ""
        if self._own != FEET:
            if self._own in (METRES, YARDS):
                if max(numbers) < 20 or not _are_multiples(numbers, 5):
                    return ""
                return FEET if max(numbers) > 20 else UNKNOWN
            if max(numbers) >= 15 and _are_multiples(numbers, 5):
                return FEET
            return UNKNOWN if self._own == SQUARES and min(numbers) > 15 else ""
        if max(numbers) > 18 or _are_multiples(numbers, 5):
            return ""
        if _are_multiples(numbers, 1.5) and max(numbers) > 6:
            return UNKNOWN if _are_multiples(numbers, 1) else METRES
        return SQUARES if max(numbers) <= 12 else ""

    def _if_likely(self, at: int, unit: str, numbers: Sequence[float], by_size: str = "") -> str:
        """Return `unit`, or `UNKNOWN` if these numbers do not look as if they were in it."""
        if not numbers or unit == UNKNOWN:
            return unit
        if unit == FEET:
            return unit if self._is_own(FEET) or _are_multiples(numbers, 5) else UNKNOWN
        like_feet = max(numbers) >= 25 and _are_multiples(numbers, 5)
        is_far = self._is_speed(at) or unit == SQUARES
        return UNKNOWN if by_size == FEET or (like_feet and is_far and not self._is_own(unit)) else unit


def _bare_numbers(cells: Iterable[str]) -> list[float]:
    found = (re.match(r"\d{1,6}(?:[.,]\d\d?\b)?", _plain_length(cell)) for cell in cells if not unit_in(cell))
    return [number for each in found if each and (number := float(each[0].replace(",", ".")))]


def _are_multiples(numbers: Iterable[float], of: float) -> bool:
    return not any(number % of for number in numbers)
