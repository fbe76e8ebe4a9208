"""Units from a spreadsheet and back. A nested field's column is its path: `main_size`, `spells_1_dice`.

A power is too deep for columns, so each is one cell of JSON, in `repertoire_1` and so on.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from .. import limits
from ..commands.add_units import Recruit
from ..kernel.fitness import unfit
from ..kernel.game import AnyGame
from ..limits import BadInput
from ..model.powers import Counter, Power
from ..model.units import FOES, NEUTRAL, PARTY, Unit
from ..records import Field, Record
from ..records.codec import BadValue, Decoder, checked, encode
from ..records.schema import Shape, editable, shapes
from ..records.typed import read_typed, slug
from ..rules.powers.sense import nonsense
from ..words import counted
from .tables import read_table, write_table
from .text import read_json

Path = tuple[str | int, ...]

_OWN = {"side": "side", "count": "count", "current-hp": "hp", "hidden": "hidden"}
_ALIASES = {
    "hit-points": "hp",
    "max-hp": "hp",
    "footprint": "size",
    "qty": "count",
    "quantity": "count",
    "team": "side",
}
_SIDES = {
    word: side
    for side, words in (
        (PARTY, "pc pcs player players hero heroes"),
        (FOES, "foe enemy enemies monster monsters"),
        (NEUTRAL, "neutrals"),
    )
    for word in (side, *words.split())
}
_MOST_FAULTS = 8
# Dice anywhere in a cell, with any arithmetic after them, or a cell that is only a number.
_ROLL = re.compile(
    r"(?i)(?<![^\W_])(?:\d* ?d(?:\d+|%|f\b)|\d+ ?d \d+)[\w!%]*(?: ?[-+−–*×/] ?\d*(?:d\d+)?[\w!]*)*|^\d+$"
)
# "3 potions", "potions x3" or "potions (3)".
_COUNTED = re.compile(r"(\d[\d,]*) ?[x×]? (.+)|(.+?):? [x×(]? ?(\d[\d,]*)\)?")


class Column(NamedTuple):
    """`path` starts at a `Recruit`."""

    path: Path
    shape: Shape


class Roster(NamedTuple):
    recruits: tuple[Recruit, ...]
    unknown_columns: tuple[str, ...]


def _column(heading: str, game: AnyGame) -> Column | None:
    name = slug(heading)
    name = _ALIASES.get(name) or game.aliases.get(name) or name
    if name in _OWN:
        return Column((_OWN[name],), shapes(Recruit)[_OWN[name]])
    return _within(Shape("record", record=game.sheet), name, ("sheet",)) if name else None


def _within(shape: Shape, rest: str, path: Path) -> Column | None:
    if shape.kind == "list":
        number, _, rest = rest.partition("-")
        fits = number.isascii() and number.isdigit() and len(number) < 4 and int(number) > 0
        return _within(shape.item, rest, (*path, int(number))) if fits else None
    if shape.kind != "record" or shape.record is Power or not rest:
        return None if rest else Column(path, shape)
    for name, inner in editable(shape.record).items():
        # The heading "powers" is taken: it means Entwined's armour powers.
        label = name if inner.field.kind == "powers" else inner.field.label
        for word in dict.fromkeys((slug(name), slug(label), slug(name).removesuffix("s"))):
            for prefix in (f"{word}-", word):
                found = rest.startswith(prefix) and (prefix != word or rest == word)
                if found and (column := _within(inner, rest[len(prefix) :], (*path, name))):
                    return column
    return None


def read(data: bytes | str, game: AnyGame) -> Roster:
    """All of it or, raising `BadInput` with each fault's row and column, none."""
    rows = read_table(data, lambda cell: bool(_column(cell, game)), lambda cell: slug(cell) == "name")
    _, header = next(rows)
    columns = [_column(heading, game) for heading in header]
    for index, column in enumerate(columns):
        if column and column in columns[:index]:
            raise BadInput(f"The columns “{header[columns.index(column)]}” and “{header[index]}” are the same field.")
    recruits: list[Recruit] = []
    faults: list[str] = []
    sides, total = dict(_SIDES), 0
    for number, cells in rows:
        if cells == header or _is_total(cells):
            continue
        try:
            recruit = _recruit(cells, header, columns, game)
        except BadInput as error:
            faults.append(f"Row {number}, {error}")
            if len(faults) == _MOST_FAULTS:
                break
            continue
        recruits.append(recruit.but(side=sides.setdefault(slug(recruit.side) or recruit.side, recruit.side)))
        total += recruit.count
        if total > limits.UNITS:
            raise BadInput(f"By row {number} the roster is past the limit of {counted(limits.UNITS, 'unit')}.")
    if faults or not recruits:
        raise BadInput("\n".join(faults) or "The roster has a header but no units.")
    return Roster(tuple(recruits), tuple(h for h, column in zip(header, columns, strict=True) if h and not column))


def _is_total(cells: list[str]) -> bool:
    """A spreadsheet's row of sums has that word, and otherwise only numbers."""
    words = [slug(cell) for cell in cells if any(map(str.isalpha, cell))]
    return words in (["total"], ["totals"], ["grand-total"])


def _recruit(cells: list[str], header: list[str], columns: list[Column | None], game: AnyGame) -> Recruit:
    tree: dict[Any, Any] = {"sheet": {}}
    for index, cell in enumerate(cells):
        if cell and not "".join(header[index : index + 1]):
            raise BadInput(f"column {index + 1}: “{cell[:40]}” has no heading. Is there a separator too many?")
        if cell and (column := columns[index]):
            try:
                _set(tree, column, cell)
            except BadValue as error:
                raise BadInput(f"column “{header[index]}”: “{cell.splitlines()[0][:40]}” {error.cause}.") from None
    if "name" not in tree["sheet"]:
        raise BadInput("column “name”: it is empty, and every unit needs a name.")
    try:
        sheet = checked(_built(Shape("record", record=game.sheet), tree.pop("sheet")))
    except BadValue as error:
        raise BadInput(str(error)) from None
    if twice := sheet.repeated_name():
        raise BadInput(f"“{twice}” is there twice: give each a name of its own.")
    if (unknown := unfit(game, sheet)) and unknown.refusal:
        raise BadInput(unknown.refusal.message)
    if fault := next(filter(None, (nonsense(game, power) for power in sheet.repertoire)), ""):
        raise BadInput(fault)
    if tree.get("hp", 0) > sheet.hp:
        raise BadInput(f"column “current_hp”: {tree['hp']} is more than the unit's {sheet.hp} HP.")
    return Recruit(sheet, **tree)


def _set(tree: dict[Any, Any], column: Column, cell: str) -> None:
    path, shape = column
    if path[-1] == 1 and cell.casefold() == "none":
        # In place of a list's first item, this leaves the list empty.
        return _put(tree, path, None)
    if shape.kind == "record":
        # A whole weapon in one cell is its size, if it reads as one, or else its name; or its dice; or both.
        fields = editable(shape.record)
        if cell.casefold() in ("none", "-"):
            return _put(tree, path, None)
        if shape.record is Power:
            return _put(tree, path, _power(cell))
        if shape.record is Counter and (found := _COUNTED.fullmatch(cell)):
            _set(tree, Column((*path, "count"), fields["count"]), found[1] or found[4])
            cell = found[2] or found[3]
        if "dice" in fields and (roll := _whole_roll(cell) or _ROLL.search(cell)):
            cell = _set_dice(tree, Column((*path, "dice"), fields["dice"]), cell, roll)
            if not cell:
                return None
        name = next((n for n, f in fields.items() if slug(cell) in f.choices), "name" if "name" in fields else "")
        if not name:
            raise BadValue("needs a column for each of its fields")
        path, shape = (*path, name), fields[name]
    if shape.field.kind == "dice" and cell.casefold() == "none":
        cell = ""
    elif shape.field.kind != "notes" and shape.kind == "text":
        if "\n" in cell and any(separator in cell for separator in ",;\t"):
            raise BadValue("runs over several lines, as if a quotation mark were not closed")
        cell = slug(cell) if shape.field.kind == "icon" else " ".join(cell.split())
    return _put(tree, path, read_typed(cell, shape))


def _power(cell: str) -> Power:
    try:
        raw = read_json(cell)
    except BadInput:
        raise BadValue("is not a power as an exported roster has it: write it in the sheet's editor") from None
    try:
        return Decoder().record(Power, raw)
    except BadValue as error:
        raise BadValue(f"is not a power: {str(error).rstrip('.')}") from None


def _whole_roll(cell: str) -> re.Match[str] | None:
    """A cell with no name in it, such as "(2d6+1)*2"."""
    return re.fullmatch(r"(?i)(?=\(.*d.*\).)[\d\sd()*×/+−–-]+", cell)


def _set_dice(tree: dict[Any, Any], column: Column, cell: str, roll: re.Match[str]) -> str:
    """Gives the name that the cell holds beside its dice."""
    before, after = (part.strip(" ()[]:,;-–") for part in (cell[: roll.start()], cell[roll.end() :]))
    text = roll[0].strip()
    if re.search(r"[-+*/] ?$|^\d+$", cell[: roll.start()].rstrip(" (").removesuffix(" -")):
        raise BadValue("has a sum before its dice: write the dice first, as in “Axe 2d6+3”")
    if re.search(r"[\d+*×/]", after):
        raise BadValue("has a sum after its dice: write it all together, as in “Axe 2d6+3”")
    # Read with the words after them, which may be meant to change the roll.
    read_typed(f"{text} {after}", Shape("text", Field(kind="dice")))
    if column.shape.field.kind == "d6" and not re.fullmatch(r"(?i)\d* ?d6", text):
        raise BadValue("must be a number of d6s, such as 4d6: this game adds any bonus in the column “damage”")
    _set(tree, column, f"1{text}" if column.shape.field.kind == "d6" and not text[0].isdigit() else text)
    return before or after


def _put(tree: dict[Any, Any], path: Path, value: object) -> None:
    for key in path[:-1]:
        tree[key] = tree.get(key) or {}
        tree = tree[key]
    if tree.setdefault(path[-1], value) != value and path[-1] in ("dice", "count"):
        other = "other dice" if path[-1] == "dice" else "another count"
        raise BadValue(f"gives {other} than the {tree[path[-1]]} of an earlier column")


def _built(shape: Shape, tree: Any) -> Any:
    if shape.kind == "list":
        return tuple(_built(shape.item, tree[number]) for number in sorted(tree) if tree[number] is not None)
    if shape.kind != "record" or isinstance(tree, Record) or (tree is None and shape.optional):
        return tree
    known = shapes(shape.record)
    values = {name: _built(known[name], part) for name, part in (tree or {}).items()}
    if "name" in known and "name" not in shape.record.DEFAULTS and "name" not in values:
        what, heading = ("a counter", "name") if shape.record is Counter else ("an effect", "effect_name")
        raise BadInput(f"{what} needs a name: fill in its “{heading}” column.")
    # An empty cell is the usual type of damage, or no number to change, which is refused later.
    return shape.record(**{name: "" for name in known if name not in shape.record.DEFAULTS} | values)


def _cells(record: Record, prefix: str = "") -> Iterator[tuple[str, object]]:
    for name, shape in editable(type(record)).items():
        value, heading = getattr(record, name), prefix + name
        if record.TERSE and value == record.DEFAULTS.get(name):
            continue
        if isinstance(value, Record):
            yield from _cells(value, f"{heading}_")
        elif shape.kind == "list":
            for number, item in enumerate(value, 1):
                if isinstance(item, Power):
                    yield f"{heading}_{number}", json.dumps(encode(item), ensure_ascii=False, separators=(",", ":"))
                elif isinstance(item, Record):
                    yield from _cells(item, f"{heading}_{number}_")
                else:
                    yield f"{heading}_{number}", item
            if not value and record.DEFAULTS.get(name):
                yield f"{heading}_1", "none"
        elif value == "" and record.DEFAULTS.get(name):
            yield heading, "none"
        elif value is not None:
            yield heading, ("yes" if value else "no") if shape.kind == "bool" else value


def write(units: Iterable[Unit]) -> bytes:
    return _written(Recruit(unit.sheet, unit.side, hp=unit.hp, hidden=unit.hidden) for unit in units)


def template(game: AnyGame) -> bytes:
    """Two of the party and a band of foes, from as many starters as the game has. It has no powers."""
    sheets = game.starters or (game.sheet("Hero"), game.sheet("Monster"))
    *party, foe = (sheet.but(repertoire=(), counters=(), slots=None) for sheet in sheets[:6])
    return _written([*(Recruit(sheet, PARTY) for sheet in party[:3:2]), Recruit(foe, count=6)])


def _written(recruits: Iterable[Recruit]) -> bytes:
    rows = []
    for recruit in recruits:
        row: dict[str, object] = {
            "name": "",
            "side": recruit.side,
            "count": recruit.count,
            **dict(_cells(recruit.sheet)),
        }
        if recruit.hp not in (None, recruit.sheet.hp):
            row["current_hp"] = recruit.hp
        rows.append(row | {"hidden": "yes"} if recruit.hidden else row)
    header = list(dict.fromkeys(heading for row in rows for heading in row)) or ["name"]
    return write_table([header, *([row.get(heading, "") for heading in header] for row in rows)])
