"""Water, and levels drawn as ledges: higher ground is lighter, has a rocky face, and casts a shadow."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise, product

from engine.board.bits import Grid
from engine.board.board import Level
from ui.kit.html import Html, h, join
from ui.mat.ground import area, lettering
from ui.mat.outlines import smooth

# With more separate patches than this at one level, numbers would only be clutter.
_MOST_LABELS = 60
_SIDES = ((0, -1), (0, 1), (-1, 0), (1, 0))


def relief(grid: Grid, levels: Sequence[Level], water: int, solid: int) -> Html:
    shore = smooth(grid, water, against=solid)
    pools = bool(water) and h("g.water", (h("path", d=shore, cls=look) for look in ("bank", "inside", "foam", "edge")))
    return join(pools, _ledges(grid, levels))


def _ledges(grid: Grid, levels: Sequence[Level]) -> Html:
    if not levels:
        return Html()
    masks = {level.height: level.squares for level in levels}
    masks[0] = grid.all & ~sum(masks.values())
    tints = (
        h("g", area(grid, squares), cls="high" if height > 0 else "low", style=f"--level:{min(6, abs(height))}")
        for height, squares in masks.items()
        if height
    )
    return h("g.levels", tints, _faces(grid, masks), (_labels(grid, level) for level in levels))


def _faces(grid: Grid, masks: dict[int, int]) -> Html:
    """Draw every edge between two levels. One that is too steep to walk is deeper and darker."""
    gentle, steep = dict.fromkeys(_SIDES, 0), dict.fromkeys(_SIDES, 0)
    below = 0
    for lower, height in pairwise(sorted(masks)):
        far_below = below if height - lower == 1 else below | masks[lower]
        below |= masks[lower]
        for dx, dy in _SIDES:
            steep[dx, dy] |= masks[height] & grid.moved(far_below, -dx, -dy)
            gentle[dx, dy] |= masks[height] & grid.moved(below & ~far_below, -dx, -dy)
    return join(_face(grid, gentle, "ledge", 0.14), _face(grid, steep, "ledge steep", 0.28))


def _face(grid: Grid, edges: dict[tuple[int, int], int], look: str, depth: float) -> Html:
    """Draw the edges on each side of some squares. The face lies on the lower square, and the lit lip on the higher."""
    lines = [
        (x1, y1, x2, y2, *side) for side, squares in edges.items() for x1, y1, x2, y2 in _edges(grid, squares, *side)
    ]

    def along(out: float, lit_only: bool = False) -> str:
        kept = (line for line in lines if not lit_only or line[4] + line[5] > 0)
        return "".join(
            [f"M{a + dx * out:g} {b + dy * out:g}L{c + dx * out:g} {d + dy * out:g}" for a, b, c, d, dx, dy in kept]
        )

    parts = (
        h("path.shadow", d=along(depth * 1.35, lit_only=True), stroke_width=depth * 0.7),
        h("path.face", d=along(depth / 2), stroke_width=depth),
        h("path.corner", d="".join(_corners(grid, edges, depth))),
        h("path.hachure", d=along(depth * 0.4), stroke_width=depth * 0.8),
        h("path.lip", d=along(-0.045)),
        h("path.brink", d=along(0)),
    )
    return h("g", parts, cls=look) if lines else Html()


def _corners(grid: Grid, edges: dict[tuple[int, int], int], depth: float) -> Iterator[str]:
    """Yield a triangle for each outer corner, to join the two faces that meet there."""
    for dx, dy in product((-1, 1), repeat=2):
        for x, y in grid.squares(edges[dx, 0] & edges[0, dy]):
            yield f"M{x + (dx > 0)} {y + (dy > 0)}h{dx * depth}l{-dx * depth} {dy * depth}z"


def _edges(grid: Grid, squares: int, dx: int, dy: int) -> Iterator[tuple[int, int, int, int]]:
    if dy:
        return ((x, y + (dy > 0), x + length, y + (dy > 0)) for x, y, length in grid.runs(squares))
    return ((x + (dx > 0), y, x + (dx > 0), y + 1) for x, y in grid.squares(squares))


def _labels(grid: Grid, level: Level) -> Html:
    """Write the level in each top-left corner of its ground."""
    squares = level.squares
    beside = (
        grid.moved(squares, 1, 0) | grid.moved(squares, 0, 1) | grid.moved(squares, -1, 1) | grid.moved(squares, 1, 1)
    )
    corners = squares & ~beside
    if corners.bit_count() > _MOST_LABELS:
        return Html()
    text, inset = (f"▲{level.height}", 0.32) if level.height > 0 else (f"▼{-level.height}", 0.6)
    return join(lettering(text, x + inset, y + inset, "level") for x, y in grid.squares(corners))
