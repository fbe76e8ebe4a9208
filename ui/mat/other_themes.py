"""The patterns of every theme but grass. The first sample does not need them, so they are downloaded later."""

from __future__ import annotations

from collections.abc import Callable
from itertools import product
from math import cos, sin, tau

from engine.board.board import Theme
from ui.kit.html import Child, Html, h
from ui.mat.themes import TILE, Grounds, courses, lump, meadow, noise, scattered, shaded, strewn, wrapped


def _lumps(across: int, radius: float, corners: int, salt: int) -> Child:
    """Draw pebbles or boulders."""
    shapes = [
        (lump(*at, radius * (0.65 + 0.5 * noise(own, salt)), corners, own), own)
        for x, y, own in scattered(across, salt)
        for at in wrapped(x, y, radius * 1.5)
    ]
    return shaded(shapes)


def hatching() -> Html:
    """Draw patches of parallel pen strokes, each at its own angle."""
    strokes, across = [], 10
    for column, row in product(range(across), repeat=2):
        # Neighbours lie roughly across each other.
        turn = tau * ((column + row) % 2 / 4 + noise(column, row, 14) / 5)
        x, y, dx, dy = (column + 0.5) * TILE / across, (row + 0.5) * TILE / across, cos(turn), sin(turn)
        for (left, top), aside in product(wrapped(x, y, 0.3), (-0.12, 0, 0.12)):
            half = 0.16 + 0.07 * noise(column, row, aside) - abs(aside) / 5
            start = left - aside * dy - half * dx, top + aside * dx - half * dy
            strokes.append(f"M{start[0]:.2f} {start[1]:.2f}l{2 * half * dx:.2f} {2 * half * dy:.2f}")
    return h("path.pen-stroke", d="".join(strokes))


def paper_hatching() -> Html:
    """Return the hatching for prints, which cannot reach the mat's own patterns."""
    return h("pattern", hatching(), id="paper-rock", patternUnits="userSpaceOnUse", width=TILE, height=TILE)


THEMES: dict[Theme, Callable[[], Grounds]] = {
    "stone": lambda: (
        (courses(1, 1, 1, False), strewn(3, 2, "l.1 .06l.03 .12l.11 .05", "l-.08 .1l.02 .1", "h.01m.1 .06h.01")),
        _lumps(11, 0.11, 5, 3),
        courses(1 / 3, 0.8, 4),
    ),
    "wood": lambda: (
        (courses(1 / 3, 2, 5), strewn(7, 6, "m-.14 0h.28", "m-.1 0q.1-.04.24 0", "q.05-.05.1 0q-.05.05-.1 0")),
        (_lumps(7, 0.17, 4, 7), strewn(7, 8, "m-.1-.06l.22 .1", "m-.08 .08l.16-.16")),
        courses(1 / 4, 4, 9),
    ),
    "fen": lambda: (
        meadow(),
        strewn(8, 17, "l-.07-.2m.11 .2v-.27m.05 .27l.08-.19", "l-.03-.2m.08 .2l.04-.24", "m-.1 0q.1 .06.2 0"),
        _lumps(7, 0.36, 6, 13),
    ),
    "ink": lambda: (
        (
            h("path.pencil", d="".join(f"M0 {line}H{TILE}M{line} 0V{TILE}" for line in range(TILE + 1))),
            strewn(4, 15, "h.01m.07 .05h.01", "l.06 .03l.02 .07", "h.01", "h.01m-.06 .04h.01m.1 .03h.01"),
        ),
        _lumps(9, 0.1, 5, 16),
        hatching(),
    ),
}
