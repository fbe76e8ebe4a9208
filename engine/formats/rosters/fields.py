"""The fields that a column can fill. A nested field's heading is its path: `main_size`, `spells_1_dice`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from ...commands.add_units import Recruit
from ...kernel.game import AnyGame
from ...model.effects import Effect
from ...model.powers import MOST_COUNT, Power
from ...records import Field, Record, cached
from ...records.schema import Shape, editable, shapes
from ...records.typed import slug
from ..migrations.roster_columns import spell_columns
from ..tables import Table

Path = tuple[str | int, ...]

# What a column is for: the key of a field, or one of these two.
NOTED, DROPPED = "noted", "dropped"
NAME, FULL_HP, SIZE, NOTES = "sheet.name", "sheet.hp", "sheet.size", "sheet.notes"
DAMAGE, DARKVISION = "sheet.damage", "sheet.darkvision"
SIDE, COUNT, CURRENT_HP, HIDDEN = "side", "count", "hp", "hidden"
# What a unit has left of a counter, the uses of a power that it has spent, and the scale of its powers' distances.
STOCK, USED, SQUARE = "stock", "used", "square"
# The key of a column whose number is added to the dice of the damage column.
DAMAGE_BONUS = "damage-bonus"
# In place of an item's number: a further item, named by the column's heading.
FURTHER = "+"
# In place of a modifier's number: the one in the columns `effect_stat` and `effect_by`.
FIRST_MODIFIER = 0

_OWN = {"side": SIDE, "count": COUNT, "current-hp": CURRENT_HP, "hidden": HIDDEN}
_ALIASES = {
    "hit-points": "hp",
    "max-hp": "hp",
    "footprint": "size",
    "qty": "count",
    "quantity": "count",
    "team": "side",
}


class Column(NamedTuple):
    """A field that a column can fill. `path` leads to it from a `Recruit`."""

    path: Path
    shape: Shape
    label: str = ""

    @property
    def key(self) -> str:
        return ".".join(map(str, self.path))

    def inner(self, part: str | int, shape: Shape) -> Column:
        label = f"{self.label} {part}" if isinstance(part, int) else f"{self.label} › {shape.field.label}"
        return Column((*self.path, part), shape, label.removeprefix(" › "))


def is_exported(table: Table) -> bool:
    """Return whether the table has the first headings of Inchmat's own exports, whose cells mean what they say."""
    return table.headings[:3] == ["name", "side", "count"]


def defences(game: AnyGame) -> set[str]:
    """Return the keys of the fields that say how hard a unit is to hit or to hurt."""
    named = (column_named(word, game) for word in ("ac", "defence", "armour", *game.forms.defenceless))
    return {column.key for column in named if column}


def _sheet(game: AnyGame) -> Column:
    return Column(("sheet",), Shape("record", record=game.sheet))


def _own(name: str) -> Column:
    shape = shapes(Recruit)[name]
    return Column((name,), shape, shape.field.label)


# Each heading is looked up many times in the course of one guess.
@cached(keep=1_000)
def column_named(heading: str, game: AnyGame) -> Column | None:
    """Return the field that a heading names, by its name, its label or one of the game's aliases."""
    name = slug(heading)
    name = _ALIASES.get(name) or game.forms.aliases.get(name) or name
    if name in _OWN:
        return _own(_OWN[name])
    if name == DAMAGE_BONUS and (damage := column_named("damage", game)):
        # In a game whose damage is itself a bonus, the two are one field.
        bonus = Column((DAMAGE_BONUS,), Shape("int", Field("Damage bonus", -10_000, 10_000)), "Damage bonus")
        return bonus if damage.shape.field.kind == "dice" else damage
    if name == "powers-square":
        return Column((SQUARE,), Shape("text"), "The square of its powers")
    if spent := re.fullmatch(r"counters?-([1-9]\d?)-left|repertoire-([1-9]\d{0,2})-used", name):
        path, label = ((STOCK, int(spent[1])), "Charges left") if spent[1] else ((USED, int(spent[2])), "Uses spent")
        return Column(path, Shape("int", Field(label, 0, MOST_COUNT)), label)
    if not name:
        return None
    relabelled = (slug(label) for label, called in game.forms.labels.items() if slug(called) == name)
    spells = Column(("sheet",), Shape("record", record=spell_columns(game.sheet)))
    return _within(_sheet(game), name) or _within(_sheet(game), next(relabelled, "-")) or _within(spells, name)


@cached(keep=100)
def _spellings(record: type[Record]) -> list[tuple[str, str, Shape]]:
    found = []
    for name, shape in editable(record).items():
        # The heading "powers" is taken: a game may have a field of that name.
        label = name if shape.field.kind == "powers" else shape.field.label
        found += [
            (word, name, shape) for word in dict.fromkeys((slug(name), slug(label), slug(name).removesuffix("s")))
        ]
    return found


def is_one_cell(column: Column) -> bool:
    """Return whether the column is for a power or a trait, which is too deep for columns and so is a cell of JSON."""
    return column.shape.record is Power or column.path[1:2] == ("traits",)


def _within(column: Column, rest: str) -> Column | None:
    shape = column.shape
    if shape.kind == "list":
        number, _, rest = rest.partition("-")
        fits = number.isascii() and number.isdigit() and len(number) < 4 and int(number) > 0
        return _within(column.inner(int(number), shape.item), rest) if fits else None
    if shape.kind != "record" or is_one_cell(column) or not rest:
        return None if rest else column
    for word, name, inner in _spellings(shape.record):
        begins = rest == word or rest.startswith(f"{word}-")
        if begins and (found := _within(column.inner(name, inner), rest[len(word) + 1 :])):
            return found
    if issubclass(shape.record, Effect):
        # `effect_stat` and `effect_by` are short for a modifier, which comes before any that are numbered.
        modifiers = shapes(Effect)["modifiers"]
        return _within(Column((*column.path, "modifiers", FIRST_MODIFIER), modifiers.item, column.label), rest)
    return None


def number_beside_name(shape: Shape) -> str:
    """Return the number field of a record that is only a name and a number, such as a counter, or else ""."""
    fields = editable(shape.record) if shape.kind == "record" else {}
    numbers = [name for name, inner in fields.items() if inner.kind == "int"]
    is_a_pair = len(fields.keys() - {"refills"}) == 2
    return numbers[0] if is_a_pair and "name" in fields and numbers else ""


def _any_column(game: AnyGame) -> Iterator[Column]:
    """Yield the fields that the GM can choose for any column. A deeper field is reached only by its own heading."""
    sheet = _sheet(game)
    fields = [sheet.inner(name, shape) for name, shape in editable(game.sheet).items()]
    yield from fields[:2]
    yield from map(_own, (CURRENT_HP, SIDE, COUNT, HIDDEN))
    for column in fields[2:]:
        shape = column.shape
        if shape.kind == "list" and number_beside_name(shape.item):
            yield Column((*column.path, FURTHER), shape.item, f"One of its {column.label.lower()}")
        elif shape.kind == "list" and game.sheet.DEFAULTS[str(column.path[-1])]:
            yield from _with_its_dice(column.inner(1, shape.item))
        elif shape.kind != "list" and column.key != NOTES:
            yield from _with_its_dice(column)


def _with_its_dice(column: Column) -> Iterator[Column]:
    yield column
    if column.shape.kind == "record" and (dice := editable(column.shape.record).get("dice")):
        yield column.inner("dice", dice)


def options(heading: str, game: AnyGame) -> dict[str, Column]:
    """Return the fields that the column under this heading can fill, by key."""
    own = column_named(heading, game)
    return {**_offered(game), own.key: own} if own else _offered(game)


@cached(keep=8)
def _offered(game: AnyGame) -> dict[str, Column]:
    called = (column_named(alias, game) for alias in (*game.forms.aliases, DAMAGE_BONUS))
    return {column.key: column for column in (*_any_column(game), *called) if column}
