"""The pictures that a device may ask for. A map's goes in tiles, with only its revealed squares on them."""

from __future__ import annotations

from collections.abc import Mapping
from hashlib import sha256
from math import ceil, floor
from re import finditer
from typing import NamedTuple

from engine.board import Square
from engine.board.board import Picture
from engine.records import cached
from engine.visibility.players import PlayersView

# In squares.
TILE = 8


class Tile(NamedTuple):
    """A square piece of the map. `runs` are its revealed squares, from its own corner: each is x, y and a length."""

    at: Square
    runs: tuple[tuple[int, int, int], ...]


@cached
def pictures_of(view: PlayersView) -> Mapping[str, Tile | None]:
    """Return the view's pictures by key. Portraits, decals and a handout go whole, and have no tile."""
    small = {figure.portrait for figure in view.figures} | {decal.image for decal in view.board.decals}
    small -= {view.board.picture and view.board.picture.image}
    whole = (*sorted(small), view.handout.image if view.handout else "")
    return {**dict.fromkeys(filter(None, whole)), **tiles_of(view)}


def tiles_of(view: PlayersView) -> Mapping[str, Tile]:
    """Return the map's tiles by key. A tile's key changes with what is on it."""
    board = view.board
    if board.picture is None or not view.mat:
        return {}
    return _tiles(board.picture, board.columns, board.rows, board.grid.digits(view.revealed))


@cached(keep=2)
def _tiles(picture: Picture, columns: int, rows: int, revealed: str) -> dict[str, Tile]:
    found = {}
    for top in _starts(picture.y, picture.height, rows):
        for left in _starts(picture.x, picture.width, columns):
            ends = ((y * columns + left, y * columns + min(columns, left + TILE)) for y in range(top, top + TILE))
            lines = [revealed[start:end] for start, end in ends]
            if any("1" in line for line in lines):
                runs = tuple([(m.start(), y, len(m[0])) for y, line in enumerate(lines) for m in finditer("1+", line)])
                tile = Tile((left, top), runs)
                found["tile-" + sha256(f"{picture!r}{tile}".encode()).hexdigest()[:24]] = tile
    return found


def _starts(start: float, length: float, most: int) -> range:
    return range(max(0, floor(start)) // TILE * TILE, min(most, ceil(start + length)), TILE)
