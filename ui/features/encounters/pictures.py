"""A small picture of each stored encounter's map.

Loading an encounter can take a second, so its picture is sketched once for each revision, and the sketch is stored.
"""

from __future__ import annotations

import json
import re
from contextlib import suppress
from typing import NamedTuple

from engine.board.board import Picture
from engine.limits import BadInput
from engine.model.state import Encounter
from engine.model.units import PARTY
from ui.browser import dom
from ui.browser.database import StorageError
from ui.kit.html import Html, h
from ui.kit.page import Page
from ui.kit.widgets import icon
from ui.mat import ground
from ui.storage.encounters import PICTURES, Entry, StoredEncounters, picture_key

# More could not be told apart at this size.
_MOST_WALLS, _MOST_ROWS = 2_000, 120


class _Sketch(NamedTuple):
    """A map as the data of SVG paths. It has no `columns` if the encounter uses no mat."""

    revision: int
    columns: int = 0
    rows: int = 0
    theme: str = ""
    solid: str = ""
    water: str = ""
    walls: str = ""
    party: str = ""
    others: str = ""
    picture: tuple[str, float, float, float, float] | None = None


def _area(squares: int, columns: int, rows: int) -> str:
    bits, step = f"{squares:b}"[::-1], -(-rows // _MOST_ROWS)
    runs = ((y, run) for y in range(0, rows, step) for run in re.finditer("1+", bits[y * columns : (y + 1) * columns]))
    return "".join(f"M{run.start()} {y}h{len(run[0])}v{step}h-{len(run[0])}z" for y, run in runs)


def _sketch(state: Encounter, revision: int) -> _Sketch:
    if not state.mat:
        return _Sketch(revision)
    board, picture, dots = state.board, state.board.picture, ["", ""]
    walls = () if picture else board.walls[:: len(board.walls) // _MOST_WALLS + 1]
    for unit in state.units.values():
        if unit.at and unit.hp:
            dots[unit.side != PARTY] += f"M{unit.at[0] + unit.size / 2:g} {unit.at[1] + unit.size / 2:g}h.01"
    solid, water = (_area(0 if picture else each, board.columns, board.rows) for each in (board.solid, board.water))
    lines = "".join(f"M{x1:.1f} {y1:.1f}L{x2:.1f} {y2:.1f}" for x1, y1, x2, y2 in walls)
    placed = (picture.image, picture.x, picture.y, picture.width, picture.height) if picture else None
    return _Sketch(revision, board.columns, board.rows, board.theme, solid, water, lines, dots[0], dots[1], placed)


class MapPictures:
    def __init__(self, page: Page, stored: StoredEncounters) -> None:
        self._page, self._stored = page, stored
        self._sketches: dict[str, _Sketch] = {}
        self._asked: set[tuple[str, int]] = set()
        self._wanted: list[Entry] = []

    def of(self, entry: Entry) -> Html:
        """Draw an encounter's map. One that is not known yet is blank, and the page is redrawn once it is."""
        if (entry.key, entry.revision) not in self._asked:
            self._asked.add((entry.key, entry.revision))
            self._wanted.append(entry)
            if len(self._wanted) == 1:
                self._page.finish_later(self._fetch(), self._fetch)
        sketch = self._sketches.get(entry.key)
        if not (sketch and sketch.columns):
            return h("span.map-picture", sketch and icon("list-ordered"))
        placed = Picture(*sketch.picture) if sketch.picture else None
        dot = max(0.9, max(sketch.columns, sketch.rows) / 36)
        return h(
            "svg.map-picture",
            h("rect.paper", width=sketch.columns, height=sketch.rows),
            ground.picture(placed, self._stored.images.address(placed.image)) if placed else None,
            h("path.pool", d=sketch.water),
            h("path.rock", d=sketch.solid),
            h("path.lines", d=sketch.walls),
            h("path.dots", d=sketch.others, stroke_width=dot),
            h("path.dots.own", d=sketch.party, stroke_width=dot),
            viewBox=f"0 0 {sketch.columns} {sketch.rows}",
            data_ground=sketch.theme,
            aria_hidden=True,
        )

    async def _fetch(self) -> None:
        await dom.pause()
        entries, self._wanted = self._wanted, []
        # A list without its pictures can still be used.
        with suppress(StorageError):
            kept = await self._stored.database.get_each(PICTURES, [picture_key(entry.key) for entry in entries])
            for entry in entries:
                with suppress(KeyError, ValueError, TypeError):
                    self._sketches[entry.key] = _Sketch(*json.loads(kept[picture_key(entry.key)]))
            for entry in entries:
                if entry.key not in self._sketches or self._sketches[entry.key].revision != entry.revision:
                    self._page.redraw()
                    await dom.pause()
                    await self._sketch_anew(entry)

    async def _sketch_anew(self, entry: Entry) -> None:
        with suppress(BadInput):
            if found := await self._stored.load(entry.key):
                sketch = self._sketches[entry.key] = _sketch(found[0].state, found[1].revision)
                await self._stored.database.write([(PICTURES, picture_key(entry.key), json.dumps(sketch))])
