"""Each theme's floor, difficult ground and solid ground, as patterns that are drawn here. mat.css colours them."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache
from itertools import product
from math import cos, sin, tau

from engine.board.board import Theme
from ui.kit.html import Child, Html, h, join
from ui.mat.ground import Point, through

# Squares across a pattern.
_TILE = 4


def _noise(*keys: float) -> float:
    """Return a pseudo-random number from 0 to 1, always the same for the same keys."""
    return sin(sum(key * (12.9898 + 65.243 * index) for index, key in enumerate(keys)) + 1) * 43758.5453 % 1


def _scattered(across: int, salt: int) -> Iterator[tuple[float, float, float]]:
    """Yield a point in each cell of a grid over the pattern, with a pseudo-random number for it."""
    cell = _TILE / across
    for column in range(across):
        for row in range(across):
            dx, dy, own = (_noise(column, row, salt + index) for index in range(3))
            yield (column + 0.25 + dx / 2) * cell, (row + 0.25 + dy / 2) * cell, own


def _wrapped(x: float, y: float, reach: float) -> list[Point]:
    """Return the point and its wrapped copies, so that a shape over one edge of the pattern comes in at the other."""
    xs, ys = ([at + by for by in (-_TILE, 0, _TILE) if -reach < at + by < _TILE + reach] for at in (x, y))
    return [(across, down) for across in xs for down in ys]


def _shaded(shapes: list[tuple[str, float]]) -> Child:
    """Draw each outline in one of three shades, chosen by its number."""
    return [h(f"path.shade-{n}", d="".join([d for d, own in shapes if int(own * 3) == n])) for n in range(3)]


def _courses(height: float, length: float, salt: int, staggered: bool = True) -> Child:
    """Draw rows of flagstones, bricks or planks."""
    shapes = []
    for row in range(round(_TILE / height)):
        start, count = (row * 0.5 + row // 2 * 0.25) % 1 * length if staggered else 0, round(_TILE / length)
        for index in range(-1, count):
            box = f"M{start + index * length:.3f} {row * height:.3f}h{length}v{height:.3f}h-{length}z"
            shapes.append((box, _noise(row, index % count, salt)))
    return _shaded(shapes)


def _lumps(across: int, radius: float, corners: int, salt: int, leafy: bool = False) -> Child:
    """Draw pebbles, boulders or, if `leafy`, bushes with bulging sides."""
    shapes = []
    for x, y, own in _scattered(across, salt):
        size = radius * (0.65 + 0.5 * _noise(own, salt))
        rim = [(size * (0.8 + 0.3 * _noise(own, i)), tau * (i / corners + own)) for i in (*range(corners), 0)]
        for left, top in _wrapped(x, y, radius * 1.5):
            path = through((left + far * cos(turn), top + far * sin(turn)) for far, turn in rim)
            shapes.append((path.replace("L", f"A{size / 3:.3f} {size / 3:.3f} 0 0 1 ") if leafy else path, own))
    return _shaded(shapes)


def _strewn(across: int, salt: int, *strokes: str) -> Html:
    """Draw scattered strokes: cracks, grain or blades of grass."""
    drawn = (f"M{x:.2f} {y:.2f}{strokes[int(own * len(strokes))]}" for x, y, own in _scattered(across, salt))
    return h("path.detail", d="".join(drawn))


def hatching() -> Html:
    """Draw patches of parallel pen strokes, each at its own angle."""
    strokes, across = [], 10
    for column, row in product(range(across), repeat=2):
        # Neighbours lie roughly across each other.
        turn = tau * ((column + row) % 2 / 4 + _noise(column, row, 14) / 5)
        x, y, dx, dy = (column + 0.5) * _TILE / across, (row + 0.5) * _TILE / across, cos(turn), sin(turn)
        for (left, top), aside in product(_wrapped(x, y, 0.3), (-0.12, 0, 0.12)):
            half = 0.16 + 0.07 * _noise(column, row, aside) - abs(aside) / 5
            start = left - aside * dy - half * dx, top + aside * dx - half * dy
            strokes.append(f"M{start[0]:.2f} {start[1]:.2f}l{2 * half * dx:.2f} {2 * half * dy:.2f}")
    return h("path.pen-stroke", d="".join(strokes))


def paper_hatching() -> Html:
    """Return the hatching for prints, which cannot reach the mat's own patterns."""
    return h("pattern", hatching(), id="paper-rock", patternUnits="userSpaceOnUse", width=_TILE, height=_TILE)


_THEMES: dict[Theme, Callable[[], tuple[Child, Child, Child]]] = {
    "stone": lambda: (
        (_courses(1, 1, 1, False), _strewn(3, 2, "l.1 .06l.03 .12l.11 .05", "l-.08 .1l.02 .1", "h.01m.1 .06h.01")),
        _lumps(11, 0.11, 5, 3),
        _courses(1 / 3, 0.8, 4),
    ),
    "wood": lambda: (
        (_courses(1 / 3, 2, 5), _strewn(7, 6, "m-.14 0h.28", "m-.1 0q.1-.04.24 0", "q.05-.05.1 0q-.05.05-.1 0")),
        (_lumps(7, 0.17, 4, 7), _strewn(7, 8, "m-.1-.06l.22 .1", "m-.08 .08l.16-.16")),
        _courses(1 / 4, 4, 9),
    ),
    "grass": lambda: (
        (
            _lumps(4, 0.6, 9, 10, True),
            _strewn(7, 11, "l-.04-.1m.08 .1v-.13m.04 .13l.05-.09", "l-.02-.09m.06 .09l.03-.1"),
        ),
        _lumps(8, 0.2, 7, 12, True),
        _lumps(7, 0.36, 6, 13),
    ),
    "ink": lambda: (
        (
            h("path.pencil", d="".join(f"M0 {line}H{_TILE}M{line} 0V{_TILE}" for line in range(_TILE + 1))),
            _strewn(4, 15, "h.01m.07 .05h.01", "l.06 .03l.02 .07", "h.01", "h.01m-.06 .04h.01m.1 .03h.01"),
        ),
        _lumps(9, 0.1, 5, 16),
        hatching(),
    ),
}


@cache
def patterns(theme: Theme) -> Html:
    box = {"width": _TILE, "height": _TILE}
    return join(
        h("pattern", h("rect", **box), drawn, id=name, patternUnits="userSpaceOnUse", **box)
        for name, drawn in zip(("floor", "clutter", "rock"), _THEMES[theme](), strict=True)
    )
