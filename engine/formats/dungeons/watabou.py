"""Watabou's One Page Dungeon. It has no specification, so this follows the files that it exports."""

from __future__ import annotations

from typing import Any, Literal

from ... import limits
from ...limits import BadInput
from . import values
from .dungeon import MOST_CELLS, Box, Cell, Door, Dungeon, Note, bounds, middle
from .values import entries, mapping, others, words

_FIELDS = ("version", "title", "story", "rects", "doors", "notes", "columns", "water")
_OPEN, _DOOR, _ARCH, _WAY_OUT, _PORTCULLIS, _DOUBLE, _SECRET, _STEEL, _STAIRS_DOWN, _STEPS = range(10)
_WAYS = ((1, 0), (-1, 0), (0, 1), (0, -1))


def is_theirs(document: dict[str, Any]) -> bool:
    return "rects" in document or {"story", "doors"} <= document.keys()


def read(document: dict[str, Any]) -> Dungeon:
    unread = others(document, _FIELDS)
    floor, rounds = [], []
    for index, raw in enumerate(entries(document.get("rects"), "rects"), 1):
        floor.append(box := _box(raw, index))
        if raw.get("rotunda"):
            rounds.append(box)
        unread += [f"A room's {line}" for line in others(raw, ("x", "y", "w", "h", "rotunda", "ending"))]
    bounds(tuple(floor))
    dungeon = Dungeon(
        "One Page Dungeon",
        words(document.get("title")),
        5,
        tuple(floor),
        rounds=tuple(rounds),
        water=tuple(_each(document, "water", values.cell, unread, MOST_CELLS**2)),
        columns=tuple(_each(document, "columns", values.point, unread, limits.WALLS // 10)),
        notes=tuple(_each(document, "notes", _note, unread, limits.PROPS)),
        about=(words(document.get("story")),),
    )
    return _with_doors(dungeon._replace(unread=tuple(unread)), entries(document.get("doors"), "doors"))


def _box(raw: Any, index: int) -> Box:
    corner, size = values.cell(raw), values.cell(raw, "w", "h")
    if corner is None or size is None or min(size) < 1:
        raise BadInput(
            f"Entry {index} of the dungeon's “rects” needs whole numbers for x and y, and a w and h above 0."
        )
    return *corner, *size


def _each(document: dict[str, Any], name: str, parse: Any, unread: list[str], most: int) -> list[Any]:
    """Return the parsed entries of a list. Those that cannot be parsed are added to `unread`."""
    parsed = [(parse(raw), raw) for raw in entries(document.get(name), name, most)]
    unread += [f"In “{name}”, with no place: {words(raw)}" for value, raw in parsed if value is None]
    return [value for value, _ in parsed if value is not None]


def _note(raw: Any) -> Note | None:
    if (at := values.point(mapping(raw).get("pos"))) is None:
        return None
    ref, text = words(raw.get("ref")), (words(raw.get("text")), *others(raw, ("pos", "ref", "text")))
    return Note(at, f"Room {ref}".strip(), "\n".join(text), values.whole(ref) or 0)


def _with_doors(dungeon: Dungeon, listed: list[Any]) -> Dungeon:
    floor, notes = list(dungeon.floor), list(dungeon.notes)
    doors, steps = list[Door](), list[tuple[Cell, Cell]]()
    stairs: list[tuple[Cell, Literal["up", "down"]]] = []
    for index, raw in enumerate(listed, 1):
        cell, way = values.cell(raw), values.cell(mapping(raw).get("dir"))
        if cell is None or way is None or way not in _WAYS:
            raise BadInput(f"Entry {index} of the dungeon's “doors” needs whole numbers for x and y, and a “dir”.")
        floor.append((*cell, 1, 1))
        kind = values.whole(raw.get("type", _DOOR))
        said = others(raw, ("x", "y", "dir", "type", "id"))
        if kind in (_WAY_OUT, _STAIRS_DOWN):
            stairs.append((cell, "up" if kind == _WAY_OUT else "down"))
        elif kind == _STEPS:
            steps.append((cell, way))
        elif kind not in (_OPEN, _ARCH):
            # The generator hides the keys to a double door in other rooms, and bars a steel one.
            doors.append(Door(cell, way, kind in (_DOUBLE, _STEEL), kind == _SECRET, kind == _PORTCULLIS))
            if kind == _STEEL:
                said.append("A steel door, barred.")
            elif kind not in (_DOOR, _PORTCULLIS, _DOUBLE, _SECRET):
                said.append(f"Not understood: a door of type “{words(raw['type'])}”. It is laid as a plain door.")
        if said:
            notes.append(Note(middle(cell), "Door", "\n".join(said)))
    ways_out = [cell for cell, way in stairs if way == "up"]
    # The generator grows a dungeon from its main entrance, at the origin.
    way_in = min(ways_out, key=lambda cell: abs(cell[0]) + abs(cell[1]), default=(0, 0))
    return dungeon._replace(
        floor=tuple(floor),
        doors=tuple(doors),
        stairs=tuple(stairs),
        steps=tuple(steps),
        notes=tuple(notes),
        way_in=way_in,
    )
