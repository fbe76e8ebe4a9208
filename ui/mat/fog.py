"""Fog with soft edges. It is laid over what the mat draws, so it can only hide more than the squares do."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from math import dist

from engine.board import Board, Square
from engine.board.bits import Grid
from engine.records import cached
from ui.kit.html import Html, h, join
from ui.mat import ground
from ui.mat.geometry import Point
from ui.mat.outlines import STARTS, Edge, is_traceable, loops, towards, turns_right

# How far a wall may lie from a line of the grid, and still be on it.
_ON_THE_LINE = 0.15
# In squares: how far a big corner is rounded, and the longest stair that is smoothed into a slope.
_ROUNDING, _LONGEST_STAIR = 0.8, 5
# A blur would slow every repaint. So faint strokes are laid one on another, each narrower than the last.
_FEATHERS = (0.96, 0.82, 0.68, 0.55, 0.42, 0.3, 0.19, 0.09)
# On the GM's mat, this tells what players have never seen from what they saw before.
_HATCHING = h(
    "pattern",
    h("path.never-line", d="M-.1 .1l.2-.2M0 .5L.5 0M.4 .6l.2-.2"),
    id="never-seen",
    width=0.5,
    height=0.5,
    patternUnits="userSpaceOnUse",
)


def veils(board: Board, revealed: int, sight: int, look: str) -> Html:
    """Draw two veils: one over all that is not in sight now, and one over all that has never been seen."""
    return join(sight != revealed and veil(board, sight & revealed, f"{look} remembered"), veil(board, revealed, look))


def veil(board: Board, clear: int, look: str) -> Html:
    grid = board.grid
    if clear == grid.all:
        return Html()
    if not is_traceable(grid, clear):
        return h("g.veil", ground.area(grid, grid.all & ~clear), cls=look)
    outlines, soft = [f"M0 0H{grid.columns}V{grid.rows}H0z"], []
    sharp = {way: walled | _necks(grid, clear, *way) for way, walled in _walled(board).items()}
    for loop in loops(grid, clear, sharp):
        corners = list(_eased(loop))
        # Each piece rounds its corner and runs on to where the next begins.
        pieces = [
            (start, f"{turn}L{following[0]}", edge[2])
            for (start, turn), following, edge in zip(corners, corners[1:] + corners[:1], loop, strict=True)
        ]
        outlines.append(_joined(pieces))
        soft += [_joined(list(chain)) for crisp, chain in groupby(pieces, key=lambda piece: piece[2]) if not crisp]
    fringe = "".join(soft)
    feathers = (
        h("path.feather", d=fringe, stroke_width=width, stroke_opacity=f"{0.07 + 0.055 * index:.2f}")
        for index, width in enumerate(_FEATHERS if fringe else ())
    )
    outline = "".join(outlines)
    hatched = look == "fogged" and (_HATCHING, h("path.never-seen", d=outline))
    return h("g.veil", h("path", d=outline), feathers, hatched, cls=look)


def _joined(pieces: list[tuple[str, str, bool]]) -> str:
    return f"M{pieces[0][0]}" + "".join([path for _, path, _ in pieces])


@cached(keep=2)
def _walled(board: Board) -> dict[Square, int]:
    """Return, for each direction of an outline, a bit mask of squares with a wall, shut door or rim on that side."""
    grid = board.grid
    level = [(x, y) for x in range(grid.columns) for y in (0, grid.rows)]
    upright = [(x, y) for x in (0, grid.columns) for y in range(grid.rows)]
    for x1, y1, x2, y2 in (*board.walls, *(portal.line for portal in board.portals if portal.stops_sight)):
        if max(abs(y1 - (y := round(y1))), abs(y2 - y)) <= _ON_THE_LINE:
            level += [(x, y) for x in range(round(min(x1, x2)), round(max(x1, x2)))]
        if max(abs(x1 - (x := round(x1))), abs(x2 - x)) <= _ON_THE_LINE:
            upright += [(x, y) for y in range(round(min(y1, y2)), round(max(y1, y2)))]
    return {
        (dx, dy): grid.of_squares((x - (dy > 0), y - (dx < 0)) for x, y in (level if dx else upright))
        for dx, dy in STARTS
    }


def _necks(grid: Grid, clear: int, dx: int, dy: int) -> int:
    """Return the passages one square wide along (dx, dy), with their tips. Feathering would pinch them shut."""
    narrow = clear & ~grid.moved(clear, dy, -dx) & ~grid.moved(clear, -dy, dx)
    return narrow & grid.grown(narrow & grid.moved(clear, dx, dy) & grid.moved(clear, -dx, -dy))


def _eased(loop: list[Edge]) -> Iterator[tuple[str, str]]:
    """Yield, for each corner, where the path meets it and the SVG that gets round it. Jutting corners are cut off."""
    jutting = [turns_right(loop[index - 1], edge) for index, edge in enumerate(loop)]
    # Two corners that both jut share the edge between them. An edge also meets a wall squarely, or it would smudge it.
    held = [juts or loop[index - 1][2] or loop[index][2] for index, juts in enumerate(jutting)]
    spare = [
        dist(edge[0], edge[1]) / (2 if held[index] and held[(index + 1) % len(loop)] else 1)
        for index, edge in enumerate(loop)
    ]
    for index, (corner, end, _) in enumerate(loop):
        if not jutting[index]:
            yield _text(corner), ""
            continue
        back, on = min(spare[index - 1], _LONGEST_STAIR), min(spare[index], _LONGEST_STAIR)
        is_stair = min(back, on) <= 1 and not (jutting[index - 1] and jutting[(index + 1) % len(loop)])
        if not is_stair:
            back, on = min(back, _ROUNDING), min(on, _ROUNDING)
        first, last = _text(towards(corner, loop[index - 1][0], back)), _text(towards(corner, end, on))
        yield first, f"L{last}" if is_stair else f"Q{_text(corner)} {last}"


# Cached, because a move leaves most of an outline where it was.
@lru_cache(8_000)
def _text(point: Point) -> str:
    return f"{point[0]:g} {point[1]:g}"
