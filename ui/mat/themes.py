"""Each theme's floor, difficult ground and solid ground, as patterns that are drawn here. themes.css colours them."""

from __future__ import annotations

from collections.abc import Iterator
from math import cos, sin, tau
from operator import mul

from engine.board.board import Theme
from ui.kit.html import Child, Html, h, join
from ui.mat.geometry import Point
from ui.mat.ground import WILD, gradient, through

# Squares across a pattern.
TILE, _WILD_TILE = 4, 8
# One for each key of `noise`.
_WEIGHTS = [12.9898 + 65.243 * index for index in range(8)]
# What is drawn on a theme's floor, its difficult ground and its solid ground.
Grounds = tuple[Child, Child, Child]


def noise(*keys: float) -> float:
    """Return a pseudo-random number from 0 to 1, always the same for the same keys."""
    return sin(sum(map(mul, keys, _WEIGHTS)) + 1) * 43758.5453 % 1


def scattered(across: int, salt: int, tile: int = TILE) -> Iterator[tuple[float, float, float]]:
    """Yield a point in each cell of a grid over the pattern, with a pseudo-random number for it."""
    cell = tile / across
    for column in range(across):
        for row in range(across):
            dx, dy, own = noise(column, row, salt), noise(column, row, salt + 1), noise(column, row, salt + 2)
            yield (column + 0.25 + dx / 2) * cell, (row + 0.25 + dy / 2) * cell, own


def wrapped(x: float, y: float, reach: float, tile: int = TILE) -> list[Point]:
    """Return the point and its wrapped copies, so that a shape over one edge of the pattern comes in at the other."""
    xs, ys = ([at + by for by in (-tile, 0, tile) if -reach < at + by < tile + reach] for at in (x, y))
    return [(across, down) for across in xs for down in ys]


def shaded(shapes: list[tuple[str, float]]) -> Child:
    """Draw each outline in one of three shades, chosen by its number."""
    return [h(f"path.shade-{n}", d="".join([d for d, own in shapes if int(own * 3) == n])) for n in range(3)]


def courses(height: float, length: float, salt: int, staggered: bool = True) -> Child:
    """Draw rows of flagstones, bricks or planks."""
    shapes = []
    for row in range(round(TILE / height)):
        start, count = (row * 0.5 + row // 2 * 0.25) % 1 * length if staggered else 0, round(TILE / length)
        for index in range(-1, count):
            box = f"M{start + index * length:.3f} {row * height:.3f}h{length}v{height:.3f}h-{length}z"
            shapes.append((box, noise(row, index % count, salt)))
    return shaded(shapes)


def lump(x: float, y: float, size: float, corners: int, seed: float, leafy: bool = False) -> str:
    """Return the path of a stone or, if `leafy`, of a bush with bulging sides."""
    rim = [(size * (0.84 + 0.22 * noise(seed, i)), tau * (i / corners + seed)) for i in range(corners)]
    points, bulge = [(x + far * cos(turn), y + far * sin(turn)) for far, turn in rim], 3.3 * size / corners
    path = through([*points, points[0]])
    return path.replace("L", f"A{bulge:.2f} {bulge:.2f} 0 0 1 ") if leafy else path


def _bushes() -> Child:
    """Draw a few bushes inside each square, so that none is cut by the edge of difficult ground."""
    drawn: list[Child] = []
    for far, turned, size in ((0.27, 0.36, 0.17), (0.25, 0.64, 0.2), (0.13, 0, 0.31)):
        spots = [
            (x // 1 + 0.5 + far * cos(tau * (own + turned)), y // 1 + 0.5 + far * sin(tau * (own + turned)), own)
            for x, y, own in scattered(TILE, 12)
        ]
        under, leaves, lit = (
            [(lump(x + shift, y + shift, size * share, 7, own + share, True), own) for x, y, own in spots]
            for share, shift in ((0.9, 0.05), (1, 0), (0.55, -size / 5))
        )
        shadows, lights = ("".join([path for path, _ in each]) for each in (under, lit))
        drawn += h("path.under", d=shadows), shaded(leaves), h("path.lit", d=lights)
    return drawn


def strewn(across: int, salt: int, *strokes: str, tile: int = TILE) -> Html:
    """Draw scattered strokes: cracks, grain or blades of grass."""
    drawn = (f"M{x:.2f} {y:.2f}{strokes[int(own * len(strokes))]}" for x, y, own in scattered(across, salt, tile))
    return h("path.detail", d="".join(drawn))


def meadow() -> Child:
    """Draw open ground: soft patches of sun and shade, under blades of grass."""
    patches = (
        h("circle", cx=f"{left:.2f}", cy=f"{top:.2f}", r=r, fill=f"url(#{'sunny' if own > 0.5 else 'shady'})")
        for across, r in ((3, 2), (6, 0.7))
        for x, y, own in scattered(across, across, _WILD_TILE)
        for left, top in wrapped(x, y, r, _WILD_TILE)
    )
    blades = "l-.04-.1m.08 .1v-.13m.04 .13l.05-.09", "l-.02-.09m.06 .09l.03-.1", "l.02-.07", "l-.02-.06"
    return patches, strewn(15, 11, *blades, tile=_WILD_TILE)


def grass() -> Grounds:
    return meadow(), _bushes(), courses(1 / 3, 0.5, 13)


def patterns(theme: Theme, grounds: Grounds) -> Html:
    tiles = _WILD_TILE if theme in WILD else TILE, TILE, TILE
    drawn = (
        h("pattern", h("rect", width=n, height=n), parts, id=name, patternUnits="userSpaceOnUse", width=n, height=n)
        for name, n, parts in zip(("floor", "clutter", "rock"), tiles, grounds, strict=True)
    )
    return join(
        drawn,
        gradient("sunny", (0, "#f4eea055"), (1, "#f4eea000")),
        gradient("shady", (0, "#2f6a3430"), (1, "#2f6a3400")),
        gradient(
            "daylight",
            (0, "#ffe9a82e"),
            (0.5, "#ffe9a800"),
            (0.55, "#10241c00"),
            (1, "#10241c5c"),
            cx=0.45,
            cy=0.42,
            r=0.8,
        ),
    )
