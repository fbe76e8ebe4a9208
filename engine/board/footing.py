"""Where a footprint of one size can be and step, ignoring units (T7-T9, T11, H1, H3)."""

from __future__ import annotations

from collections.abc import Callable
from copy import copy
from functools import cached_property, lru_cache, partial
from typing import NamedTuple

from ..records import cached
from .bits import shifted
from .board import Board, Square
from .levels import by_height
from .walls import DIRECTIONS, walled


class Gait(NamedTuple):
    """How a unit gets over the ground.

    `stride` is the most levels that one step may go up or down. A flier keeps to the height `aloft` wherever the ground
    is lower. `slowed` has the squares that zones make difficult.
    """

    stride: int = 1
    swims: bool = False
    aloft: int | None = None
    slowed: int = 0


WALKING = Gait()
# A step between levels: its bit offset, whether it is diagonal, the squares that it starts from, and its height.
Ledge = tuple[int, bool, int, int]


def step_cost(price: float, is_difficult: bool, climb: int) -> float:
    """Return the cost of a step that costs `price` on open ground, and goes `climb` levels up or down (T8, H1)."""
    return 2 * price + climb - 1 if climb else 2 * price if is_difficult else price


class Window(NamedTuple):
    """A footing with its first `low` bits cut off, as short masks are quicker.

    `straight`, `slanted` and `either` pair each step with its reverse: the offset, and the legal starts of both.
    Steps between levels are in `ledges` alone.
    """

    low: int
    difficult: int
    steps: list[tuple[int, bool, int]]
    straight: list[tuple[int, int, int]]
    slanted: list[tuple[int, int, int]]
    either: list[tuple[int, int, int]]
    ledges: list[Ledge]


class Footing:
    """The legal positions and steps for a footprint of one size, as bit masks of its top-left square.

    `steps` has, for each direction, its bit offset, whether it is diagonal, and the squares that it may start from.
    `heights` has the squares at each height, and is empty on level ground.
    """

    def __init__(self, board: Board, size: int, diagonal: bool) -> None:
        self.grid = grid = board.grid
        inside = grid.box(0, 0, board.columns - size + 1, board.rows - size + 1)
        clear = inside & ~grid.covering(board.solid, size, size)
        crossing, on_a_wall = walled(board)
        self.fits = clear & ~on_a_wall
        if size > 1:
            self.fits &= ~(grid.covering(crossing[0], size - 1, size) | grid.covering(crossing[1], size, size - 1))
        self.difficult = grid.covering(board.difficult, size, size)
        self.steps: list[tuple[int, bool, int]] = []
        for (x, y), blocked in zip(DIRECTIONS[: 4 if diagonal else 2], crossing, strict=False):
            blocked = grid.covering(blocked, size, size)
            for dx, dy, stopped in ((x, y, blocked), (-x, -y, grid.moved(blocked, x, y))):
                starts = grid.moved(self.fits, -dx, -dy) & ~stopped
                if dx and dy:
                    starts &= grid.moved(clear, -dx, 0) & grid.moved(clear, 0, -dy)
                self.steps.append((dy * board.columns + dx, bool(dx and dy), starts))
        self.heights: dict[int, int] = {}
        self._level_steps, self._ledges = self.steps, list[Ledge]()
        self._windows: dict[int, Window] = {}

    @staticmethod
    def of(board: Board, size: int, diagonals: str = "equal", gait: Gait | None = None) -> Footing:
        """Return the board's footing. Without a gait it ignores levels and water, as placing a unit does."""
        if gait is None or (gait == WALKING and not (board.levels or board.water)):
            return _footing(board, size, diagonals != "none")
        return _for_gaits(board)(size, diagonals != "none", gait)

    def _with_heights(self, heights: dict[int, int], stride: int) -> None:
        """Split the steps into level ones and ledges, and drop those that go further up or down than `stride`."""
        steps, self.heights, self.steps, self._level_steps, self._ledges = self.steps, heights, [], [], []
        for offset, slanted, starts in steps:
            by_climb = {0: 0}
            for end, squares in heights.items():
                onto = starts & shifted(squares, -offset)
                for start, others in heights.items():
                    if (climb := abs(end - start)) <= stride and (found := onto & others):
                        by_climb[climb] = by_climb.get(climb, 0) | found
            self.steps.append((offset, slanted, sum(by_climb.values())))
            self._level_steps.append((offset, slanted, by_climb.pop(0)))
            self._ledges += [(offset, slanted, found, climb) for climb, found in by_climb.items()]

    def height(self, at: Square) -> int:
        return next((height for height, squares in self.heights.items() if self.grid.has(squares, at)), 0)

    def from_row(self, row: int) -> Window:
        if row not in self._windows:
            low = row * self.grid.columns
            steps = [(offset, slanted, starts >> low) for offset, slanted, starts in self._level_steps]
            ledges = [(offset, slanted, starts >> low, climb) for offset, slanted, starts, climb in self._ledges]
            pairs = [(on[0], on[2], back[2]) for on, back in zip(steps[::2], steps[1::2], strict=True)]
            self._windows[row] = Window(low, self.difficult >> low, steps, pairs[:2], pairs[2:], pairs, ledges)
        return self._windows[row]

    def allows(self, at: Square, dx: int, dy: int) -> bool:
        """Return whether this step is legal. A leap, which a route allowed by the GM may hold, is not."""
        for index, way in enumerate(DIRECTIONS[: len(self.steps) // 2]):
            if way in ((dx, dy), (-dx, -dy)):
                return self.grid.has(self.steps[2 * index + (way != (dx, dy))][2], at)
        return False

    @cached_property
    def sealed(self) -> int:
        """The squares where the footprint fits but can take no step."""
        stuck = self.fits
        for _, _, starts in self.steps:
            stuck &= ~starts
        return stuck

    @cached_property
    def digits(self) -> tuple[list[str], str]:
        """The starts of `steps`, and difficult ground, as digit strings for looking up square by square."""
        return [self.grid.digits(starts) for _, _, starts in self.steps], self.grid.digits(self.difficult)

    @cached_property
    def height_list(self) -> list[int]:
        """The height of each square, by its bit's index. It is empty on level ground."""
        columns = self.grid.columns
        found = [0] * (columns * self.grid.rows if self.heights else 0)
        for height, squares in self.heights.items():
            for x, y, length in self.grid.runs(squares):
                found[y * columns + x : y * columns + x + length] = [height] * length
        return found

    def connected(self, origins: int, barred: int = 0, enough: int = 0) -> int:
        """Flood-fill from `origins`, ignoring cost, and return the squares reached. Stop early at `enough` squares.

        Strides double in length, so open ground floods in a few passes.
        """
        strides = []
        for offset, slanted, starts in self.steps:
            starts &= ~shifted(barred, -offset)
            while starts:
                strides.append((offset, starts))
                starts = 0 if slanted else starts & shifted(starts, -offset)
                offset *= 2
        flood, before = origins, 0
        while flood != before and not (enough and flood.bit_count() >= enough):
            before = flood
            for offset, starts in strides:
                flood |= shifted(flood & starts, offset)
        return flood


_footing = cached(Footing)


@cached
def _for_gaits(board: Board) -> Callable[[int, bool, Gait], Footing]:
    return lru_cache(32 if board.is_small else 4)(partial(_for_gait, board))


def _for_gait(board: Board, size: int, diagonal: bool, gait: Gait) -> Footing:
    footing = copy(_footing(board, size, diagonal))
    footing._windows = {}
    for name in ("sealed", "digits", "height_list"):
        vars(footing).pop(name, None)
    footing.difficult |= board.grid.covering(gait.slowed | (0 if gait.swims else board.water), size, size)
    heights = by_height(board, size)
    if (aloft := gait.aloft) is not None:
        above = {height: squares for height, squares in heights.items() if height >= aloft}
        grounded = sum(above.values())
        footing.difficult &= grounded
        heights = above | {aloft: above.get(aloft, 0) | board.grid.all & ~grounded}
    if len(heights) > 1:
        footing._with_heights(heights, gait.stride)
    return footing
