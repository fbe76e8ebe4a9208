"""donjon's random dungeons and caves. Each cell is a set of bits, and the other fields describe what is in them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import groupby
from math import dist
from typing import Any, Literal

from ...limits import BadInput
from ...words import titled
from . import values
from .dungeon import Box, Cell, Door, Dungeon, Note, bounds, check_cells, middle
from .values import entries, mapping, others, words

_FIELDS = (
    *("cell_bit", "cells", "corridor_features", "details", "egress"),
    *("rooms", "settings", "stairs", "wandering_monsters"),
)
_ROOM_FIELDS = (
    *("id", "row", "col", "north", "south", "east", "west", "width", "height", "area", "size", "shape", "polygon"),
    *("contents", "doors", "blocks", "cells", "composite", "offset"),
)
_DOOR_FIELDS = ("row", "col", "type", "desc", "out_id")
# For a file that does not say what its bits mean.
_USUAL_BITS = {
    **{"room": 2, "corridor": 4, "room_id": 0xFFC0, "label": 0xFF << 24},
    **{name: 1 << bit for bit, name in enumerate(("arch", "door", "locked", "trapped", "secret", "portcullis"), 16)},
    **{"stair_down": 1 << 22, "stair_up": 1 << 23},
}
_DOORS = ("door", "locked", "trapped", "secret", "portcullis")
_MOST_SIDES = 24
_UNUSED_BITS = ("nothing", "block", "perimeter", "aperture")
# A trap is named in title case, such as "Ceiling Pendulum: DC 10 to find". Any other feature is a sentence.
_TRAP_NAME = re.compile(r"(?:[A-Z][\w'-]* (?:(?:of|from|the|and) ){0,2}){0,8}[A-Z][\w'-]*(?=$|:| \()")


def is_theirs(document: dict[str, Any]) -> bool:
    return "cell_bit" in document or {"cells", "rooms"} <= document.keys() or {"cells", "settings"} <= document.keys()


class _Cells:
    """The grid of bit sets. It may be padded all round by a `bleed`, which the rooms' rows and columns leave out."""

    def __init__(self, document: dict[str, Any]) -> None:
        self.rows = rows = document.get("cells")
        if not isinstance(rows, list) or not all(isinstance(row, list) for row in rows):
            raise BadInput("The dungeon's “cells” should be a list of rows.")
        check_cells(max(map(len, rows), default=0), len(rows))
        self.bits = _USUAL_BITS | mapping(document.get("cell_bit"))
        if wrong := [name for name, bit in self.bits.items() if type(bit) is not int or bit < 0]:
            raise BadInput(f"The dungeon's “cell_bit” has no whole number for “{words(wrong[0])[:40]}”.")
        is_floor = self.mask("room", "corridor", "arch", "stair_up", "stair_down", *_DOORS)
        self.floor: dict[Cell, int] = {}
        for y, row in enumerate(rows):
            if len(row) != len(rows[0]):
                raise BadInput(f"Row {y + 1} of the dungeon's “cells” has {len(row)} cells, and not {len(rows[0])}.")
            if not all(type(cell) is int and cell >= 0 for cell in row):
                raise BadInput(f"Row {y + 1} of the dungeon's “cells” holds something other than whole numbers.")
            self.floor |= {(x, y): cell for x, cell in enumerate(row) if cell & is_floor}
        self.bleed = values.whole(mapping(document.get("settings")).get("bleed")) or 0

    def mask(self, *names: str) -> int:
        mask = 0
        for name in names:
            mask |= self.bits[name]
        return mask

    def having(self, *names: str) -> list[Cell]:
        mask = self.mask(*names)
        return [cell for cell, bits in self.floor.items() if bits & mask]

    def has(self, cell: Cell, name: str) -> bool:
        return bool(self.floor.get(cell, 0) & self.bits[name])

    def place_of(self, raw: Any, across: str = "col", down: str = "row") -> Cell | None:
        cell = values.cell(raw, across, down)
        return cell and (cell[0] + self.bleed, cell[1] + self.bleed)

    def runs(self) -> Iterator[Box]:
        for _, run in groupby(enumerate(self.floor), lambda pair: (pair[1][1], pair[1][0] - pair[0])):
            cells = [cell for _, cell in run]
            yield *cells[0], len(cells), 1

    def rooms(self) -> dict[int, list[Cell]]:
        """Return the cells of each room, by its id."""
        mask, found = self.bits["room_id"], dict[int, list[Cell]]()
        for cell in self.having("room") if mask else ():
            found.setdefault((self.floor[cell] & mask) // (mask & -mask), []).append(cell)
        return found


def read(document: dict[str, Any]) -> Dungeon:
    cells = _Cells(document)
    bounds(floor := tuple(cells.runs()))
    values.check_count(len(doors := cells.having(*_DOORS)), "doors")
    unread = others(document, _FIELDS)
    rooms = [room for room in entries(document.get("rooms"), "rooms") if room is not None]
    unread += [f"In “rooms”: {words(room)}" for room in rooms if not isinstance(room, dict)]
    rooms = [room for room in rooms if isinstance(room, dict)]
    described = {at: door for room in rooms for _, door in _doors_of(room) if (at := cells.place_of(door))}
    features, traps = _features(cells, document.get("corridor_features"), unread)
    exits = [at for raw in entries(document.get("egress"), "egress") if (at := _exit(cells, raw))]
    ways: tuple[Literal["up", "down"], ...] = ("up", "down")
    stairs = [(cell, way) for way in ways for cell in cells.having(f"stair_{way}")]
    notes = (
        *_room_notes(cells, rooms, unread),
        *features,
        *(Note(middle(at), "Trapped door", _door_text(door)) for at, door in described.items() if door.get("trap")),
        *(Note(middle(at), "Way out", "This passage leads out of the dungeon.") for at in exits),
        *_strange_cells(cells),
    )
    wandering = words(document.get("wandering_monsters"), "\n")
    return Dungeon(
        "donjon",
        words(mapping(document.get("settings")).get("name")),
        10,
        floor,
        way_in=next(iter((*cells.having("stair_up"), *exits, *cells.having("stair_down"))), None),
        rounds=tuple(box for room in rooms if room.get("shape") == "circle" and (box := _box(cells, room))),
        polygons=tuple((box, sides) for room in rooms if (sides := _sides(room)) and (box := _box(cells, room))),
        doors=tuple(_door(cells, cell, described.get(cell, {})) for cell in doors),
        stairs=tuple(stairs),
        notes=notes,
        traps=tuple(traps),
        about=(words(document.get("details"), "\n"), wandering and f"Wandering monsters\n{wandering}"),
        unread=tuple(unread),
    )


def _doors_of(room: dict[str, Any]) -> list[tuple[str, dict[str, Any]]]:
    sides = mapping(room.get("doors")).items()
    return [(side, mapping(door)) for side, doors in sides for door in entries(doors, "doors")]


def _door(cells: _Cells, cell: Cell, described: dict[str, Any]) -> Door:
    x, y = cell
    through = [(dx, dy) for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)) if (x - dx, y - dy) in cells.floor]
    way = max(through, key=lambda way: cells.has((x - way[0], y - way[1]), "room"), default=(1, 0))
    # A cell has one kind of door, so only the description says that a trapped or a secret one is locked too.
    locked = cells.has(cell, "locked") or bool(re.search(r"\blocked\b", words(described.get("desc")), re.IGNORECASE))
    return Door(cell, way, locked, cells.has(cell, "secret"), cells.has(cell, "portcullis"))


def _door_text(door: dict[str, Any]) -> str:
    return ". ".join((words(door.get("desc") or door.get("type")), *others(door, _DOOR_FIELDS)))


def _fields(raw: Any, name: str) -> dict[str, Any]:
    """Return an object as it is, and any other value as an object's one field."""
    return raw if isinstance(raw, dict) else {name: raw}


def _room_text(room: dict[str, Any]) -> str:
    contents = _fields(room.get("contents"), "summary")
    detail = _fields(contents.get("detail"), "detail")
    # The summary only names what the detail describes.
    parts = [words(detail.get("room_features")), *others(detail, ("room_features",))]
    parts = parts if any(parts) else [words(contents.get("summary") or contents.get("inhabited"))]
    parts += others(contents, ("detail", "summary", "inhabited")) + others(room, _ROOM_FIELDS)
    if (shape := words(room.get("shape"))) not in ("", "square", "circle") and not _sides(room):
        sides = words(room.get("polygon"))
        parts.append(f"Shape: {shape}{sides and f' of {sides} sides'}. It is laid square.")
    doors = (
        f"{titled(words(side))}{beyond and f', to room {beyond}'}: {_door_text(door)}"
        for side, door in _doors_of(room)
        for beyond in [words(door.get("out_id"))]
    )
    return "\n\n".join(filter(None, (*parts, "\n".join(doors))))


def _room_notes(cells: _Cells, rooms: list[dict[str, Any]], unread: list[str]) -> Iterator[Note]:
    by_id = cells.rooms()
    for room in rooms:
        number, corner = values.whole(room.get("id")) or 0, cells.place_of(room)
        title, own = f"Room {words(room.get('id'))}".strip(), by_id.pop(number, [corner] if corner else [])
        if own:
            centre = sum(x for x, _ in own) / len(own), sum(y for _, y in own) / len(own)
            yield Note(middle(min(own, key=lambda cell: dist(cell, centre))), title, _room_text(room), number)
        else:
            unread.append(f"{title}, with no place: {_room_text(room)}")


def _sides(room: dict[str, Any]) -> int:
    """Return the number of sides of a polygon room, or 0 for any other. The file does not say how it is turned."""
    sides = values.whole(room.get("polygon")) or 0
    return sides if room.get("shape") == "polygon" and 3 <= sides <= _MOST_SIDES else 0


def _box(cells: _Cells, room: dict[str, Any]) -> Box | None:
    first, last = cells.place_of(room, "west", "north"), cells.place_of(room, "east", "south")
    if first not in cells.floor or last not in cells.floor or not (first and last):
        return None
    return *first, last[0] - first[0] + 1, last[1] - first[1] + 1


def _features(cells: _Cells, raw: Any, unread: list[str]) -> tuple[list[Note], list[Note]]:
    """Return the corridors' features and their traps. Unlike all else, their marks count the bleed."""
    features, traps = list[Note](), list[Note]()
    for feature in entries(list(raw.values()) if isinstance(raw, dict) else raw, "corridor_features"):
        known = mapping(feature)
        text = words(known.get("detail") or known.get("summary") or feature)
        marks = [values.cell(mark, "col", "row") for mark in entries(known.get("marks"), "marks")]
        if not marks or any(mark not in cells.floor for mark in marks):
            unread.append(f"A corridor feature with no place: {text}")
        values.check_count(len(features) + len(traps) + len(marks), "corridor features")
        trap = _TRAP_NAME.match(text)
        for mark in marks:
            if mark and mark in cells.floor:
                (traps if trap else features).append(Note(middle(mark), trap[0] if trap else "Corridor", text))
    return features, traps


def _exit(cells: _Cells, raw: Any) -> Cell | None:
    """Return the last cell of a passage that leaves the dungeon."""
    cell = cells.place_of(raw)
    dx, dy = {"north": (0, -1), "south": (0, 1), "west": (-1, 0), "east": (1, 0)}.get(
        words(mapping(raw).get("dir")), (0, 0)
    )
    while cell and (dx or dy) and (cell[0] + dx, cell[1] + dy) in cells.floor:
        cell = cell[0] + dx, cell[1] + dy
    return cell


def _strange_cells(cells: _Cells) -> Iterator[Note]:
    """Yield a note at the first cell of each kind that the file names, and that this reader does not know."""
    names = [name for name in cells.bits if name not in _USUAL_BITS and name not in _UNUSED_BITS]
    values.check_count(len(names), "unknown kinds of cell", 32)
    for name in names:
        if found := cells.having(name):
            text = f"Not understood: cells marked “{words(name)}”. This is the first of {len(found):,}."
            yield Note(middle(found[0]), titled(words(name)), text)
