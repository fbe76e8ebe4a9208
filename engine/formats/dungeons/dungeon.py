"""A dungeon as its generator describes it. Lengths are in the generator's cells, which may be several squares wide."""

from __future__ import annotations

from typing import Literal, NamedTuple

from ... import limits
from ...limits import BadInput

Cell = tuple[int, int]
# Left, top, width and height.
Box = tuple[int, int, int, int]

# Cells of rock that are laid round the floor.
MARGIN = 1
MOST_CELLS = limits.MAT - 2 * MARGIN


class Door(NamedTuple):
    """A door that fills a cell. `way` is the direction of a step through it."""

    cell: Cell
    way: Cell
    locked: bool = False
    secret: bool = False
    grating: bool = False


class Note(NamedTuple):
    """The text for a pin or a trap. A pin whose `number` is 0 gets the next free one."""

    at: tuple[float, float]
    title: str
    text: str
    number: int = 0


class Dungeon(NamedTuple):
    """A dungeon whose cells are `feet` across.

    `rounds` are the boxes of round rooms, and `polygons` those of other shapes, each with its number of sides.
    `steps` are the cell and direction of each flight that stays on this floor.
    `about` has paragraphs on the whole dungeon, and `unread` a line for each thing that was not understood.
    """

    source: str
    title: str
    feet: int
    floor: tuple[Box, ...]
    way_in: Cell | None = None
    rounds: tuple[Box, ...] = ()
    polygons: tuple[tuple[Box, int], ...] = ()
    doors: tuple[Door, ...] = ()
    stairs: tuple[tuple[Cell, Literal["up", "down"]], ...] = ()
    steps: tuple[tuple[Cell, Cell], ...] = ()
    water: tuple[Cell, ...] = ()
    columns: tuple[tuple[float, float], ...] = ()
    notes: tuple[Note, ...] = ()
    traps: tuple[Note, ...] = ()
    about: tuple[str, ...] = ()
    unread: tuple[str, ...] = ()


def bounds(floor: tuple[Box, ...]) -> Box:
    """Return the box round all the floor. Raises `BadInput` if there is none, or if no mat could hold it."""
    if not floor:
        raise BadInput("The dungeon has no floor.")
    left, top = min(box[0] for box in floor), min(box[1] for box in floor)
    width, height = max(x + w for x, _, w, _ in floor) - left, max(y + h for _, y, _, h in floor) - top
    check_cells(width, height)
    return left, top, width, height


def check_cells(width: int, height: int) -> None:
    if max(width, height) > MOST_CELLS:
        raise BadInput(f"The dungeon is {width:,}×{height:,} cells, past the limit of {MOST_CELLS}×{MOST_CELLS}.")


def middle(cell: Cell) -> tuple[float, float]:
    return cell[0] + 0.5, cell[1] + 0.5
