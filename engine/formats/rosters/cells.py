"""What one cell gives, in the column that it is in."""

from __future__ import annotations

import re
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from ...commands.add_units import Recruit
from ...dice import Dice
from ...kernel.game import AnyGame
from ...model.units import FOES, NEUTRAL, PARTY, Sheet
from ...records.codec import BadValue, Decoder
from ...records.schema import editable, shapes
from ...records.typed import Ambiguous, NotANumber, read_number, read_typed, slug
from ..tables import Table
from . import numbers
from .fields import (
    COUNT,
    CURRENT_HP,
    DAMAGE,
    FULL_HP,
    FURTHER,
    NAME,
    NOTES,
    SIDE,
    SIZE,
    Column,
    column_named,
    number_beside_name,
)
from .headings import is_full_hp_first, is_hit_dice, letters
from .parts import Value, values_in

NOTHING = frozenset(
    ("", "/", "-", "--", "---", "–", "—", "−", "‒", "n/a", "N/A", "NA", "n.a.", "null", "NULL", "NaN", "nan")
)
# What a spreadsheet shows for a formula that has failed.
ERRORS = frozenset(("#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#ERROR!"))


def _sides(party: str, foes: str, neutral: str) -> dict[str, str]:
    return {word: side for side, words in ((PARTY, party), (FOES, foes), (NEUTRAL, neutral)) for word in words.split()}


_SIDES = _sides(
    "party pc pcs player players hero heroes", "foes foe enemy enemies monster monsters", "neutral neutrals"
)
# Under the heading "side" these are sides of their own.
SIDE_WORDS = _SIDES | _sides("ally allies friend friendly character", "npc npcs mob hostile boss villain", "")
_FLAGS = {
    "yes": True,
    "y": True,
    "true": True,
    "x": True,
    "1": True,
    "no": False,
    "n": False,
    "false": False,
    "0": False,
}
_SAMPLE = 50
_SUM = re.compile(r"(?:grand-|sub-?)?totals?(?:-(?:hp|xp|exp|cr))?|averages?")


class Cell(NamedTuple):
    """One that `says_more` than its values goes into the notes too. `dice` stand for the full HP.

    `each` has the full HP of each unit of the row. `damage` is that of an attack, for want of a column of damage.
    """

    values: tuple[Value, ...] = ()
    says_more: bool = False
    dice: Dice | None = None
    fault: str = ""
    ambiguous: bool = False
    each: tuple[int, ...] = ()
    damage: str = ""


def flagged_side(heading: str) -> str:
    """The side that "yes" means under a heading such as "PC?" or "is_enemy"."""
    return SIDE_WORDS.get(letters(heading).removeprefix("is"), "")


def is_flag(cell: str) -> bool:
    return cell.casefold() in _FLAGS


def is_total(cells: list[str]) -> bool:
    """A spreadsheet's row of sums has that word, and otherwise only numbers."""
    words = list(islice((cell for cell in cells if any(map(str.isalpha, cell))), 2))
    return len(words) == 1 and bool(_SUM.fullmatch(slug(words[0])))


def unit_under(table: Table, index: int) -> str:
    """The unit of length that a column's heading or cells name, if any do."""
    return next(filter(None, map(numbers.unit_in, (table.title(index), *table.cells(index, _SAMPLE)))), "")


class CellReader(dict[str, Cell]):
    """What each text gives in one column. A bestiary repeats itself, so each is read only once.

    `unit` is that of distances, for a column that names none.
    """

    def __init__(self, table: Table, index: int, column: Column, game: AnyGame, unit: str = "") -> None:
        self.heading, self.key = table.title(index), column.key
        # Items that are named by their headings come after any that are numbered.
        path = tuple(1_000 + index if step == FURTHER else step for step in column.path)
        self.column, self.further = column._replace(path=path), FURTHER in column.path
        self.is_own = column_named(self.heading, game) == column
        in_squares = column.shape.field.kind == "distance"
        self.is_length = in_squares or column_named("speed", game) == column or column.path[-1] == "range"
        # A distance that is kept in squares is still written in the game's unit.
        self.per_square = game.scale.size if in_squares else 1
        self.is_bonus = column_named("initiative", game) == column
        self.is_to_hit = column_named("attack", game) == column
        self.damage = column_named("damage", game) if self.is_to_hit else None
        self.counts_dice, self.full_first = is_hit_dice(self.heading), is_full_hp_first(self.heading)
        self.is_space = letters(self.heading) == "space"
        self.unit = (unit_under(table, index) or unit) if self.is_length else ""
        square = numbers.feet_in(game.square)
        self.lengths = square / game.scale.size if column.shape.field.kind == "length" else square, square
        self.sides = dict(_SIDES if self.is_own else SIDE_WORDS)

    def __missing__(self, text: str) -> Cell:
        try:
            cell = self._read(text)
        except BadValue as error:
            cell = Cell(says_more=True, fault=error.cause, ambiguous=isinstance(error, Ambiguous))
        self[text] = cell
        return cell

    def _read(self, text: str) -> Cell:
        column, shape = self.column, self.column.shape
        if self.key == NOTES:
            return Cell(((column.path, text),))
        if "\n" in text and shape.kind == "text" and re.search("[,;\t]", text):
            raise Ambiguous("runs over several lines, as if a quotation mark were not closed")
        if self.key == NAME:
            return self._name(" ".join(text.split()))
        if text in NOTHING and column.path[-1] != "name":
            return Cell(((column.path, None),) if shape.kind == "record" and not self.further else ())
        if self.further:
            return self._named_number(text)
        if self.key == SIDE:
            return self._side(text)
        if shape.kind in ("int", "float") and shape.field.kind != "d6":
            return Cell() if text.casefold() in ("none", "no") or self._is_melee(text) else self._number(text)
        text, says_more = numbers.first_roll(text) if shape.field.kind in ("dice", "d6") else (text, False)
        return Cell(tuple(values_in(text, column)), says_more)

    def _is_melee(self, text: str) -> bool:
        return self.column.path == ("sheet", "range") and text.casefold() in ("melee", "touch", "adjacent")

    def _name(self, name: str) -> Cell:
        longest = int(self.column.shape.field.high or len(name))
        values = ((self.column.path, Decoder().value(name[:longest].strip(), self.column.shape)),)
        return Cell(values, True, fault=f"is cut to {longest} characters") if len(name) > longest else Cell(values)

    def _side(self, text: str) -> Cell:
        if (side := flagged_side(self.heading)) and is_flag(text):
            text = side if _FLAGS[text.casefold()] else FOES if side == PARTY else PARTY
        ((path, side),) = values_in(text, self.column)
        return Cell(((path, self.sides.setdefault(slug(side) or side, side)),))

    def _named_number(self, text: str) -> Cell:
        path, shape, _ = self.column
        field, (value, says_more) = number_beside_name(shape), numbers.leading_number(text)
        given = {"name": self.heading, field: value}
        fields = editable(shape.record)
        return Cell(tuple(((*path, name), Decoder().value(given[name], fields[name])) for name in given), says_more)

    def _number(self, text: str) -> Cell:
        if self.key == FULL_HP and self.counts_dice:
            text = numbers.hit_dice(text)
        elif self.key == SIZE and self.is_space and re.fullmatch(r"[1-9]?[05]|2\.5", text):
            text += " ft."
        if not self.unit and self.per_square == 1:
            with suppress(NotANumber):
                return self._checked(numbers.Number(read_number(text, whole=self.column.shape.kind == "int")))
        if self.key in (FULL_HP, CURRENT_HP):
            return self._hit_points(numbers.hit_points(text, self.full_first))
        if self.key == SIZE:
            return self._checked(numbers.size(text))
        if self.is_length:
            value, says_more = numbers.length(text, self.unit, self.lengths)
            if not (self.unit or numbers.unit_in(text)):
                value /= self.per_square
            return self._checked(numbers.Number(round(value) if self.column.shape.kind == "int" else value, says_more))
        if self.is_to_hit:
            return self._attack(text)
        return self._checked(numbers.bonus(text) if self.is_bonus else numbers.leading_number(text))

    def _attack(self, text: str) -> Cell:
        """A column headed just "Attack" may have the bonus to hit, the damage, or both."""
        only_damage = letters(self.heading) in ("attack", "atk") and numbers.is_damage(text)
        cell = Cell(says_more=True) if only_damage else self._checked(numbers.to_hit(text))
        if cell.says_more and self.damage and self.damage.key == DAMAGE and self.damage.shape.field.kind == "dice":
            with suppress(BadValue):
                return cell._replace(damage=read_typed(numbers.damage_in(text), self.damage.shape))
        if only_damage:
            raise BadValue("has no bonus, such as +4")
        return cell

    def _checked(self, number: numbers.Number) -> Cell:
        path, shape, _ = self.column
        if (self.key == COUNT and number.value == 0) or (self.key == CURRENT_HP and number.value < 0):
            return Cell(((path, 0),), says_more=number.value < 0)
        if self.key == FULL_HP and number.value > 1 and number.value % 1:
            # The average of a roll may end in a half.
            return Cell(((path, Decoder().value(int(number.value), shape)),), True, fault="is rounded down")
        value = int(number.value) if number.value == int(number.value) else number.value
        return Cell(((path, Decoder().value(value, shape)),), number.says_more)

    def _hit_points(self, hp: numbers.HitPoints) -> Cell:
        full_hp = shapes(Sheet)["hp"]
        if hp.dice and self.key == CURRENT_HP:
            raise NotANumber
        if hp.dice:
            Decoder().value(max(1, hp.dice.high), full_hp)
            return Cell(says_more=True, dice=hp.dice)
        if hp.current is None:
            each = tuple(Decoder().value(one, full_hp) for one in hp.each) if self.key == FULL_HP else ()
            return self._checked(numbers.Number(hp.full, hp.says_more))._replace(each=each)
        current = Decoder().value(max(0, hp.current), shapes(Recruit)["hp"])
        return Cell(((("sheet", "hp"), Decoder().value(hp.full, full_hp)), (("hp",), current)), hp.says_more)
