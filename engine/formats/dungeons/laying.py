"""Turns a dungeon into the command that lays it, with each of its cells a whole number of squares across."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import count
from math import floor

from ... import limits
from ...board import Board, Mark, Portal, Segment, Square
from ...board.board import Point
from ...board.footing import Footing
from ...commands.edit_map import LayMap
from ...model.props import Pin, Stairs, Trap
from ...model.scale import Scale
from ...words import square_name
from .curves import column, polygon_room, rim_cells, round_room
from .dungeon import MARGIN, Box, Cell, Door, Dungeon, Note, bounds, middle
from .values import check_count

# The length of a square in a game that does not give one in feet, as for any other map.
_USUAL_FEET = 5
_LONGEST_TITLE, _LONGEST_TEXT = 80, 10_000
_MOST_ROUND_ROOMS, _MOST_OPENINGS = 500, 40


def usual_scale(dungeon: Dungeon, square: Scale) -> int:
    """Return the squares across a cell that keep its length, or as many as a mat has room for."""
    return max(1, min(round(dungeon.feet / (square.feet or _USUAL_FEET)), _largest_scale(dungeon)))


def scales(dungeon: Dungeon, square: Scale) -> list[int]:
    """Return the scales that are worth offering. Each fits on a mat."""
    largest = _largest_scale(dungeon)
    return sorted({scale for scale in (1, 2, 5, dungeon.feet, usual_scale(dungeon, square)) if scale <= largest})


def _largest_scale(dungeon: Dungeon) -> int:
    return limits.MAT // (max(bounds(dungeon.floor)[2:]) + 2 * MARGIN)


def laid(dungeon: Dungeon, scale: int) -> LayMap:
    """Return the command that lays the dungeon. Raises `BadInput` if that would pass a limit."""
    check_count(len(dungeon.notes), "pins", limits.PROPS - 1)
    check_count(len(dungeon.traps), "traps", limits.PROPS)
    check_count(len(dungeon.stairs), "flights of stairs", limits.PROPS)
    check_count(len(dungeon.steps), "flights of steps", limits.PROPS)
    check_count(len(dungeon.rounds) + len(dungeon.polygons), "round rooms", _MOST_ROUND_ROOMS)
    return _Layout(dungeon, scale).command()


class _Layout:
    """A dungeon being laid. It moves cells so that the top left of the margin is the mat's corner."""

    def __init__(self, dungeon: Dungeon, scale: int) -> None:
        left, top, width, height = bounds(dungeon.floor)
        self.dungeon, self.scale, self._origin = dungeon, scale, (left - MARGIN, top - MARGIN)
        size = (width + 2 * MARGIN) * scale, (height + 2 * MARGIN) * scale
        limits.check_mat(*size)
        self.mat = Board(*size)
        self.grid = self.mat.grid
        self.floor = self._mask(dungeon.floor)
        self.unread = list(dungeon.unread)

    def _cell(self, cell: Cell) -> Cell:
        return cell[0] - self._origin[0], cell[1] - self._origin[1]

    def _point(self, at: Point) -> Point:
        return (at[0] - self._origin[0]) * self.scale, (at[1] - self._origin[1]) * self.scale

    def _square(self, at: Point) -> Square:
        x, y = self._point(at)
        return self.mat.clamped((floor(x), floor(y)))

    def _mask(self, boxes: Iterable[Box]) -> int:
        scale, rows = self.scale, [0] * (self.mat.rows // self.scale)
        for left, top, width, height in boxes:
            x, y = self._cell((left, top))
            if self.mat.holds((x * scale, y * scale)):
                run = (1 << width * scale) - 1 << x * scale
                for row in range(y, y + height):
                    rows[row] |= run
        return self.grid.of_rows(0, [row for row in rows for _ in range(scale)])

    def command(self) -> LayMap:
        dungeon, scale = self.dungeon, self.scale
        doors = {door.cell: door for door in dungeon.doors}.values()
        secret = [door.cell for door in doors if door.secret]
        walls, rock = self._shaped_rooms(set(map(self._cell, secret)))
        # Until it is found, a secret door's cell is rock like that on each side of it (X2).
        self.floor &= ~(rock | self._mask((*cell, 1, 1) for cell in secret))
        if not self.floor:
            raise limits.BadInput("The dungeon has no floor.")
        walls += [wall for at in self._columns() for wall in column(at, scale)]
        check_count(len(walls) + len(doors), "walls and doors", limits.WALLS)
        board = self.mat.but(
            solid=self.grid.all & ~self.floor,
            water=self._mask((*cell, 1, 1) for cell in dungeon.water) & self.floor,
            walls=tuple(walls),
            portals=tuple(map(self._portal, doors)),
            marks=tuple(mark for cell, way in dungeon.steps for mark in self._treads(cell, way)),
            theme="ink",
        )
        way_in = self._way_in(board)
        stairs = tuple(Stairs(self._square(middle(cell)), way=way) for cell, way in dungeon.stairs)
        pins = self._pins(way_in, [each.at for each in stairs])
        traps = tuple(map(self._trap, dungeon.traps))
        return LayMap(board.but(way_in=way_in), pins=pins, traps=traps, stairs=stairs, fog="sight")

    def _shaped_rooms(self, secret: set[Cell]) -> tuple[list[Segment], int]:
        """Return the walls of the round and many-sided rooms, and the rock in the corners of their boxes."""
        walls, rock, scale, digits = list[Segment](), 0, self.scale, self.grid.digits(self.floor)
        for (left, top, width, height), sides in (
            dict.fromkeys(self.dungeon.rounds, 0) | dict(self.dungeon.polygons)
        ).items():
            if min(width, height) < 3:
                continue
            box = (*self._cell((left, top)), width, height)
            room, shape = (polygon_room(box, sides), f"{sides}-sided") if sides else (round_room(box), "round")
            openings = [(x, y) for x, y in rim_cells(room.box) if digits[(y * self.mat.columns + x) * scale] == "1"]
            if len(openings) > _MOST_OPENINGS or any(at in secret and not room.is_flat_at(at) for at in openings):
                self.unread.append(
                    f"The {shape} room at {square_name(self._square((left, top)))} is laid square, to fit its doors."
                )
                continue
            passages = {each: None for cell in openings for each in room.passage_from(cell)}
            walls += room.walls(scale, passages)
            rock |= room.rock(self.grid, scale, passages)
        return walls, rock

    def _columns(self) -> list[Point]:
        columns = dict.fromkeys(self.dungeon.columns)
        standing = [self._point(at) for at in columns if self.grid.has(self.floor, self._square(at))]
        if len(standing) < len(columns):
            self.unread.append(f"Columns that stand in rock are left out: {len(columns) - len(standing):,}.")
        return standing

    def _across(self, cell: Cell, way: Cell, depth: float, inset: float = 0) -> Segment:
        """Return a line across a cell, `depth` squares in from where a step in this direction enters it."""
        (x, y), scale = self._point(cell), self.scale
        along = depth if sum(way) > 0 else scale - depth
        if way[0]:
            return x + along, y + inset, x + along, y + scale - inset
        return x + inset, y + along, x + scale - inset, y + along

    def _portal(self, door: Door) -> Portal:
        # On a line of the grid, as a door through the middle of a square would leave nobody room to stand there.
        line = self._across(door.cell, door.way, self.scale // 2)
        return Portal(line, locked=door.locked, secret=door.secret, grating=door.grating)

    def _treads(self, cell: Cell, way: Cell) -> Iterator[Mark]:
        for depth, inset in ((0.2, 0.12), (0.5, 0.2), (0.8, 0.28)):
            x1, y1, x2, y2 = (round(n, 2) for n in self._across(cell, way, depth * self.scale, inset * self.scale))
            yield Mark(((x1, y1), (x2, y2)))

    def _way_in(self, board: Board) -> Square:
        """Return the floor nearest to the file's own way in. A cave has none, so take the top of its largest part."""
        if self.dungeon.way_in:
            return self.grid.nearest(self.floor, self._square(middle(self.dungeon.way_in)))
        footing, largest = Footing.of(board.opened(locked_too=True), 1), 0
        left = footing.fits
        for _ in range(100):
            if left.bit_count() <= largest.bit_count():
                break
            part = footing.connected(left & -left)
            left, largest = left & ~part, max(largest, part, key=int.bit_count)
        return next(self.grid.squares(largest or self.floor))

    def _trap(self, note: Note) -> Trap:
        at, side = self._square((floor(note.at[0]), floor(note.at[1]))), self.scale
        return Trap(at, note.title[:_LONGEST_TITLE].strip(), side, side, note.text[:_LONGEST_TEXT])

    def _pins(self, way_in: Square, taken: list[Square]) -> tuple[Pin, ...]:
        """Return a pin for each note, on floor of its own, and one for the whole dungeon in the rock by the way in."""
        dungeon, grid = self.dungeon, self.grid
        unread = "\n".join(dict.fromkeys(self.unread))
        about = "\n\n".join(filter(None, (*dungeon.about, unread and f"Not understood\n{unread}")))
        notes = [(self._square(note.at), self.floor, note) for note in dungeon.notes]
        if about:
            notes.append((way_in, grid.all & ~self.floor, Note(way_in, dungeon.title or "The dungeon", about)))
        check_count(sum(len(note.text) // _LONGEST_TEXT + 1 for _, _, note in notes), "pins", limits.PROPS)
        own = {note.number for note in dungeon.notes if 0 < note.number < 10_000}
        spare, free, pins = count(max(own, default=0) + 1), grid.all & ~grid.of_squares(taken), []
        for near, ground, note in notes:
            # A text that is too long for one pin goes on in the next.
            for start in range(0, len(note.text) or 1, _LONGEST_TEXT):
                room = ground & free
                at = near if grid.has(room, near) or not room else grid.nearest(room, near)
                number = note.number if note.number in own else next(spare)
                own.discard(number)
                free &= ~grid.bit(at)
                title, text = note.title[:_LONGEST_TITLE], note.text[start : start + _LONGEST_TEXT]
                pins.append(Pin(at, title, text, number=number))
        return tuple(sorted(pins, key=lambda pin: pin.number))
