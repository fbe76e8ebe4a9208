"""What lies on the mat, as data."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache, partial, reduce
from math import floor, sqrt
from operator import or_
from typing import Annotated, Literal

from .. import limits
from ..records import Field, Public, Record, cached
from ..records.caching import prime
from .bits import Grid, without

Square = tuple[int, int]
# A footprint: its top-left square, and its size.
Place = tuple[int, int, int]
Length = Annotated[float, Field(low=-10 * limits.MAT, high=10 * limits.MAT)]
Point = tuple[Length, Length]
Segment = tuple[Length, Length, Length, Length]
Squares = Annotated[int, Field(kind="squares")]
MOST_LEVELS = 20
_FOOTPRINTS_KEPT = 4_096
Height = Annotated[int, Field("Level", -MOST_LEVELS, MOST_LEVELS)]
Diagonals = Literal["equal", "alternating", "exact", "none"]
Ink = Literal["black", "red", "blue", "green"]
Theme = Literal["vellum", "stone", "wood", "grass", "fen", "ink"]
# The props that the app draws itself.
Scenery = Literal[
    "tree", "boulder", "flowers", "road", "paving", "puddle", "planks", "rug", "roof", "pillar", "pole",
    "cart", "barrel", "crate", "table", "tomb", "bones", "campfire", "brazier",
]  # fmt: skip

DIAGONAL_COST = {"equal": 1.0, "alternating": 1.5, "exact": sqrt(2), "none": 2.0}


class Portal(Record):
    """A door, a window, or a wall that a power has raised.

    Only a raised portal has `rounds`: how many are left, or 0 for the whole fight (P15). Players know that a door is
    `locked` once they have `tried` it (X3). A `grating`, such as a portcullis, is a door that can be seen through.
    """

    line: Public[Segment]
    kind: Public[Literal["door", "window", "wall"]] = "door"
    open: Public[bool] = False
    rounds: Public[Annotated[int, Field(low=0)] | None] = None
    locked: Public[bool] = False
    tried: Public[bool] = False
    secret: bool = False
    # The id of the unit whose concentration keeps it up (R10).
    sustainer: str = ""
    grating: Public[bool] = False

    @property
    def stops_steps(self) -> bool:
        return self.kind != "door" or self.secret or not self.open

    @property
    def opens_freely(self) -> bool:
        return self.kind == "door" and not (self.locked or self.secret)

    @property
    def stops_sight(self) -> bool:
        return self.secret or (self.kind != "window" and not self.grating and self.stops_steps)


class Mark(Record):
    """A marker's stroke through its points, or a label at the first of them."""

    points: Public[Annotated[tuple[Point, ...], Field(low=1, high=5_000)]]
    ink: Public[Ink] = "black"
    text: Public[Annotated[str, Field(high=200)]] = ""
    secret: bool = False


class Picture(Record):
    """A map image, placed in squares rather than pixels so that downscaling cannot shift it.

    Each of the squares drawn on it is `scale` squares of the mat across.
    """

    image: Public[Annotated[str, Field(kind="image", low=1, high=64)]]
    x: Public[Length]
    y: Public[Length]
    width: Public[Annotated[float, Field(low=0.01, high=10 * limits.MAT)]]
    height: Public[Annotated[float, Field(low=0.01, high=10 * limits.MAT)]]
    scale: Public[Annotated[int, Field(low=1, high=limits.MAT)]] = 1


class Decal(Record):
    """A small picture that lies on the map, such as a table or a chest. The page calls it a prop. No rule reads it.

    `at` is its middle, about which it is turned clockwise by `turn` degrees. `image` is empty if a link left it out,
    or if the decal is `scenery`.
    """

    image: Public[Annotated[str, Field(kind="image", high=64)]]
    at: Public[Point]
    width: Public[Annotated[float, Field(low=0.01, high=limits.MAT)]] = 1.0
    height: Public[Annotated[float, Field(low=0.01, high=limits.MAT)]] = 1.0
    turn: Public[Annotated[int, Field(low=0, high=359)]] = 0
    name: Annotated[str, Field("Name", 1, 80)] = "Prop"
    secret: bool = False
    scenery: Public[Scenery | None] = None

    @property
    def square(self) -> Square:
        return floor(self.at[0]), floor(self.at[1])


class Level(Record):
    """The squares whose ground lies `height` squares above the floor or, below 0, beneath it (H1)."""

    height: Public[Height]
    squares: Public[Squares]


class Board(Record):
    """A map: its size, ground, walls, portals, marks and picture. Sets of squares are bit masks: see `Grid`."""

    columns: Public[Annotated[int, Field(low=1, high=limits.MAT)]] = 24
    rows: Public[Annotated[int, Field(low=1, high=limits.MAT)]] = 16
    solid: Public[Squares] = 0
    difficult: Public[Squares] = 0
    # In format 1, the last door drawn could cut every wall in two.
    walls: Public[Annotated[tuple[Segment, ...], Field(high=limits.WALLS, stored_high=2 * limits.WALLS)]] = ()
    portals: Public[Annotated[tuple[Portal, ...], Field(high=limits.WALLS)]] = ()
    marks: Public[Annotated[tuple[Mark, ...], Field(high=limits.MARKS)]] = ()
    picture: Public[Picture | None] = None
    theme: Public[Theme] = "vellum"
    # Lowest first. No square has two levels.
    levels: Public[Annotated[tuple[Level, ...], Field(high=2 * MOST_LEVELS)]] = ()
    water: Public[Squares] = 0
    decals: Public[Annotated[tuple[Decal, ...], Field(high=limits.PROPS)]] = ()
    # Where a party that is new to the map gathers.
    way_in: Square | None = None

    @classmethod
    def drawn(cls, text: str) -> Board:
        """Parse a board from rows of `.` (open), `#` (solid), `~` (difficult), `w` (water) and levels 1 to 9."""
        rows = text.split()
        if strange := set("".join(rows)) - set(".#~w123456789"):
            raise limits.BadInput(f"A board is drawn with “.”, “#”, “~”, “w” and 1 to 9, not “{min(strange)}”.")
        columns = max(map(len, rows), default=0)
        limits.check_mat(columns, len(rows))
        squares = "".join(row.ljust(columns, ".") for row in rows)[::-1]
        masks = {sign: int("".join("01"[c == sign] for c in squares), 2) for sign in {*"#~w", *squares}}
        levels = tuple(Level(int(sign), masks[sign]) for sign in sorted(masks) if sign.isdigit())
        return cls(columns, len(rows), masks["#"], masks["~"], levels=levels, water=masks["w"])

    @property
    def grid(self) -> Grid:
        return Grid.of(self.columns, self.rows)

    @property
    def size(self) -> tuple[int, int]:
        return self.columns, self.rows

    @property
    def is_small(self) -> bool:
        """True if the board's masks take so little memory that many can be cached."""
        return self.columns * self.rows <= 2_500

    def holds(self, at: Square, size: int = 1) -> bool:
        return 0 <= at[0] <= self.columns - size and 0 <= at[1] <= self.rows - size

    def clamped(self, at: Square, size: int = 1) -> Square:
        return max(0, min(at[0], self.columns - size)), max(0, min(at[1], self.rows - size))

    def opened(self, locked_too: bool = False) -> Board:
        """Return the board with every door open that is neither secret nor locked."""
        return self._opened(locked_too)

    @cached
    def _opened(self, locked_too: bool) -> Board:
        return self.but(portals=tuple(p.but(open=p.open or locked_too or not p.locked) for p in self.portals))

    def with_raised(self, raised: Sequence[Portal]) -> Board:
        """Return the board with these portals in place of those that powers have raised.

        With none left, the result is the identical original board, so everything cached about it is still valid.
        """
        bare = self._without_raised() or self
        return bare._raiser()(tuple(raised)) if raised else bare

    @cached
    def _without_raised(self) -> Board | None:
        own = tuple([portal for portal in self.portals if portal.rounds is None])
        return self.but(portals=own) if len(own) < len(self.portals) else None

    @cached
    def _raiser(self) -> Callable[[tuple[Portal, ...]], Board]:
        # Bots raise the same few walls fight after fight.
        @lru_cache(32 if self.is_small else 1)
        def raising(raised: tuple[Portal, ...]) -> Board:
            board = self.but(portals=(*self.portals, *raised))
            prime(Board._without_raised, board, self)
            return board

        return raising

    @property
    def raised(self) -> list[Portal]:
        return [portal for portal in self.portals if portal.rounds is not None]

    def painted(self, squares: int, ground: str) -> Board:
        squares &= self.grid.all
        return self.but(
            solid=self.solid | squares if ground == "solid" else self.solid & ~squares,
            difficult=self.difficult | squares if ground == "difficult" else self.difficult & ~squares,
            water=self.water | squares if ground == "water" else self.water & ~squares,
        )

    def levelled(self, squares: int, height: int) -> Board:
        """Return the board with these squares at this level."""
        squares &= self.grid.all
        masks = {level.height: level.squares & ~squares for level in self.levels}
        masks[height] = masks.get(height, 0) | squares
        return self.but(levels=tuple(Level(*pair) for pair in sorted(masks.items()) if all(pair)))

    def with_ground(self, change: Callable[[int], int]) -> Board:
        """Return the board with a change made to each of its masks of ground, as for a resize."""
        levels, taken = [], 0
        for level in self.levels:
            if squares := change(level.squares) & ~taken:
                levels.append(Level(level.height, squares))
                taken |= squares
        masks = {name: change(getattr(self, name)) for name in ("solid", "difficult", "water")}
        return self.but(levels=tuple(levels), **masks)

    @property
    def ground(self) -> int:
        """The squares that are anything but open floor."""
        return self.solid | self.difficult | self.water | self.uneven

    @property
    def uneven(self) -> int:
        """The squares that have a level."""
        return reduce(or_, (level.squares for level in self.levels), 0)

    @property
    @cached
    def has_sound_levels(self) -> bool:
        """True unless a square or a height is listed twice, or the floor is listed."""
        heights = {level.height for level in self.levels} - {0}
        return len(heights) == len(self.levels) and sum(level.squares for level in self.levels) == self.uneven

    def level_at(self, at: Square | None, size: int = 1) -> int:
        """Return the level that a footprint stands on, which is the highest under it."""
        if not self.levels or at is None:
            return 0
        return self.level_finder(at, size)

    @property
    @cached
    def level_finder(self) -> Callable[[Square, int], int]:
        """`level_at` for a footprint on the mat, with a cache, as every distance between units asks for two levels."""
        return lru_cache(_FOOTPRINTS_KEPT)(partial(_highest_level, self.grid, self.levels))


def _highest_level(grid: Grid, levels: tuple[Level, ...], at: Square, size: int) -> int:
    bare, found = grid.box(*at, size, size), []
    for level in levels:
        if level.squares & bare:
            bare = without(bare, level.squares)
            found.append(level.height)
    return max([*found, 0] if bare or not found else found)


def open_cost(dx: int, dy: int, diagonals: str) -> float:
    return abs(dx - dy) + (dx if dx < dy else dy) * DIAGONAL_COST[diagonals]


def squares_apart(offset: int, a_size: int, b_size: int) -> int:
    """Return the distance along one direction between two spans, of which the second starts `offset` further on."""
    return max(0, offset - a_size + 1, 1 - offset - b_size)


def distance(a: Square, b: Square, diagonals: str, a_size: int = 1, b_size: int = 1, dz: int = 0) -> int:
    """Return the distance between the nearest squares of two footprints, over open ground (T12).

    `dz` is how much higher the second is than the first. Each is as tall as it is wide (H2).
    """
    dx, dy = b[0] - a[0], b[1] - a[1]
    dx = dx - a_size + 1 if dx >= a_size else 1 - dx - b_size if -dx >= b_size else 0
    dy = dy - a_size + 1 if dy >= a_size else 1 - dy - b_size if -dy >= b_size else 0
    if dz and (dz := squares_apart(dz, a_size, b_size)):
        least, middle, most = sorted((dx, dy, dz))
        if diagonals == "exact":
            return int(open_cost(most - least, middle - least, diagonals) + least * sqrt(3))
        return dx + dy + dz if diagonals == "none" else int(open_cost(most, middle, diagonals))
    if diagonals == "equal":
        return dx if dx > dy else dy
    return int(open_cost(dx, dy, diagonals))
