"""A sheet's weapons, spells, counters and powers: from the cells that describe them, to the sheet that has them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import Any

from ...kernel.fitness import unfit
from ...kernel.game import AnyGame
from ...limits import BadInput
from ...model.powers import Counter, Power
from ...model.units import Sheet
from ...records import Field, Record
from ...records.codec import BadValue, Decoder, checked
from ...records.schema import Shape, editable, shapes
from ...records.typed import read_typed, slug
from ...rules.powers.sense import nonsense
from ..migrations.roster_columns import spell_columns, with_spells
from ..text import read_json
from .fields import FIRST_MODIFIER, Column, Path, is_one_cell

Value = tuple[Path, Any]

# Dice anywhere in a cell, with any arithmetic after them, or a cell that is only a number.
_ROLL = re.compile(
    r"(?i)(?<![^\W_])(?:\d* ?d(?:\d+|%|f\b)|\d+ ?d \d+)[\w!%]*(?: ?[-+−–*×/] ?\d*(?:d\d+)?[\w!]*)*|^\d+$"
)
# "3 potions", "potions x3" or "potions (3)".
_COUNTED = re.compile(r"(\d[\d,]*) ?[x×]? (.+)|(.+?):? [x×(]? ?(\d[\d,]*)\)?")


def values_in(cell: str, column: Column) -> Iterator[Value]:
    """Yield the paths and values in a cell that is written as its field would be. Raises `BadValue`."""
    path, shape, _ = column
    empties = path[-1] == 1 and cell.casefold() == "none"
    if empties or (shape.kind == "record" and cell.casefold() in ("none", "-")):
        # In place of a list's first item, this leaves the list empty.
        yield path, None
    elif shape.kind == "record":
        yield from [(path, _from_json(cell, shape.record))] if is_one_cell(column) else _whole_part(cell, column)
    elif shape.field.kind == "dice" and cell.casefold() == "none":
        yield path, read_typed("", shape)
    elif shape.field.kind != "notes" and shape.kind == "text":
        yield path, read_typed(slug(cell) if shape.field.kind == "icon" else " ".join(cell.split()), shape)
    else:
        yield path, read_typed(cell, shape)


def _whole_part(cell: str, column: Column) -> Iterator[Value]:
    """Yield the values of a weapon or other part written in one cell: its size or name, its dice, or both."""
    fields = editable(column.shape.record)
    if column.shape.record is Counter and (found := _COUNTED.fullmatch(cell)):
        yield from values_in(found[1] or found[4], column.inner("count", fields["count"]))
        cell = found[2] or found[3]
    if "dice" in fields and (roll := _whole_roll(cell) or _ROLL.search(cell)):
        dice, cell = _dice_and_name(cell, roll, fields["dice"])
        yield from values_in(dice, column.inner("dice", fields["dice"]))
        if not cell:
            return
    name = next((n for n, f in fields.items() if slug(cell) in f.choices), "name" if "name" in fields else "")
    if not name:
        raise BadValue("needs a column for each of its fields")
    yield from values_in(cell, column.inner(name, fields[name]))


def _from_json(cell: str, kind: type[Record]) -> Record:
    noun = "power" if kind is Power else "trait"
    try:
        raw = read_json(cell)
    except BadInput:
        raise BadValue(f"is not a {noun} as an exported roster has it: write it in the sheet's editor") from None
    try:
        return Decoder().record(kind, raw)
    except BadValue as error:
        raise BadValue(f"is not a {noun}: {str(error).rstrip('.')}") from None


def _whole_roll(cell: str) -> re.Match[str] | None:
    """Match a cell that is a bracketed roll with no name, such as "(2d6+1)*2"."""
    return re.fullmatch(r"(?i)(?=\(.*d.*\).)[\d\sd()*×/+−–-]+", cell)


def _dice_and_name(cell: str, roll: re.Match[str], shape: Shape) -> tuple[str, str]:
    before, after = (part.strip(" ()[]:,;-–") for part in (cell[: roll.start()], cell[roll.end() :]))
    text = roll[0].strip()
    if re.search(r"[-+*/] ?$|^\d+$", cell[: roll.start()].rstrip(" (").removesuffix(" -")):
        raise BadValue("has a sum before its dice: write the dice first, as in “Axe 2d6+3”")
    if re.search(r"[\d+*×/]", after):
        raise BadValue("has a sum after its dice: write it all together, as in “Axe 2d6+3”")
    # Read with the words after them, which may be meant to change the roll.
    read_typed(f"{text} {after}", Shape("text", Field(kind="dice")))
    if shape.field.kind == "d6" and not re.fullmatch(r"(?i)\d* ?d6", text):
        raise BadValue("must be a number of d6s, such as 4d6: this game adds any bonus in the column “damage”")
    return f"1{text}" if shape.field.kind == "d6" and not text[0].isdigit() else text, before or after


def sheet_with(values: Iterable[Value], game: AnyGame) -> Sheet:
    """Return a sheet with these values, and defaults elsewhere. Raises `BadInput` if they do not go together."""
    tree: dict[Any, Any] = {"sheet": {"name": "Unit"}}
    for path, value in values:
        _put(tree, path, value)
    columns = spell_columns(game.sheet)
    spells = {name: tree["sheet"].pop(name) for name in columns.FIELDS if name in tree["sheet"]}
    sheet: Sheet = checked(_built(Shape("record", record=game.sheet), tree["sheet"]))
    written = sheet.repertoire
    if spells:
        sheet = checked(with_spells(sheet, checked(_built(Shape("record", record=columns), spells))))
    if twice := sheet.repeated_name():
        raise BadInput(f"“{twice}” is there twice: give each a name of its own.")
    if (unknown := unfit(game, sheet)) and unknown.refusal:
        raise BadInput(unknown.refusal.message)
    if fault := next(filter(None, (nonsense(game, power) for power in written)), ""):
        raise BadInput(fault)
    return sheet


def _put(tree: dict[Any, Any], path: Path, value: object) -> None:
    for key in path[:-1]:
        tree[key] = tree.get(key) or {}
        tree = tree[key]
    tree.setdefault(path[-1], value)


def _built(shape: Shape, tree: Any) -> Any:
    if shape.kind == "list":
        # An export has an `effect_by` of 0 beside an empty `effect_stat`.
        numbers = (number for number in sorted(tree) if number != FIRST_MODIFIER or "stat" in tree[number])
        return tuple(_built(shape.item, tree[number]) for number in numbers if tree[number] is not None)
    if shape.kind != "record" or isinstance(tree, Record) or (tree is None and shape.optional):
        return tree
    known = shapes(shape.record)
    values = {name: _built(known[name], part) for name, part in (tree or {}).items()}
    if "name" in known and "name" not in shape.record.DEFAULTS and "name" not in values:
        what, heading = ("a slot or charge", "name") if shape.record is Counter else ("an effect", "effect_name")
        raise BadInput(f"{what} needs a name: fill in its “{heading}” column.")
    # An empty cell is the usual type of damage, or no number to change, which is refused later.
    return shape.record(**{name: "" for name in known if name not in shape.record.DEFAULTS} | values)
