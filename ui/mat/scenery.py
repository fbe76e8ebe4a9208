"""The props that the app draws itself, seen from above and lit from the top left."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import cos, sin, tau
from typing import NamedTuple

from engine.board.board import Scenery
from ui.kit.html import Html, h
from ui.mat.outlines import rounded
from ui.mat.themes import lump, noise

# A fill and a path, in fortieths of a square from the middle. Only a plain colour of six digits is outlined, so a
# translucent one shades what is under it. The fill "none" draws lines.
Layer = tuple[str, str]
UNITS = 40
WOOD, _DARK_WOOD, STONE, SHADE = "#b98a52", "#7a5230", "#a9a79d", "#1d120630"


class Drawing(NamedTuple):
    """A kind of scenery at its usual size, in squares. Its first layer casts a shadow that is `tall` squares long.

    `layers` is given a number that varies the drawing. What is not tall lies under the grid.
    """

    width: float
    height: float
    tall: float
    layers: Callable[[int], Sequence[Layer]]


def disc(r: float, x: float = 0, y: float = 0) -> str:
    return f"M{x - r:.1f} {y:.1f}a{r} {r} 0 1 0 {2 * r} 0a{r} {r} 0 1 0 {-2 * r} 0"


def slab(width: float, height: float, x: float = 0, y: float = 0) -> str:
    return f"M{x - width / 2:.1f} {y - height / 2:.1f}h{width}v{height}h-{width}z"


def ring(count: int, far: float, seed: int) -> list[tuple[float, float]]:
    turns = (tau * (index + noise(index, seed) / 2) / count for index in range(count))
    return [(far * cos(turn), far * sin(turn)) for turn in turns]


def _tree(seed: int) -> Sequence[Layer]:
    def leaves(count: int, far: float, size: float, shift: float) -> str:
        return "".join([lump(x - shift, y - shift, size, 8, x + y, True) for x, y in ring(count, far, seed + count)])

    greens = (("#2c5a2e", "#3f7436ff", "#5b9140ff", "#86b256ff"), ("#3d5c24", "#587a2bff", "#7c9a38ff", "#a9bd55ff"))
    crowns = lump(0, 0, 41, 15, seed, True), leaves(7, 22, 15, 2), leaves(5, 15, 13, 6), leaves(4, 12, 7, 11)
    return tuple(zip(greens[seed % 2], crowns, strict=True))


def _roof(_: int) -> Sequence[Layer]:
    courses = "".join([slab(side, side) for side in range(14, 80, 14)])
    return (
        ("#b0573a", slab(82, 82)),
        ("#ffd9a03c", "M-41 41V-41H41z"),
        (SHADE, "M0 0L41 -41V41H-41zM0 0L41 41H-41z"),
        ("none", f"{courses}M-41 -41L41 41M41 -41L-41 41"),
        (SHADE, slab(16, 16, 23, -9)),
        (STONE, slab(14, 14, 19, -13)),
        ("#2a2320", slab(7, 7, 19, -13)),
    )


def _fire(size: int) -> Sequence[Layer]:
    flames = (("#e2551cff", 1.0), ("#ffa62bff", 0.72), ("#fff2b0ff", 0.38))
    return ("url(#firelight)", disc(95)), *((colour, lump(0, 0, size * by, 7, by, True)) for colour, by in flames)


def _paving(seed: int) -> Sequence[Layer]:
    cells = [(x + y % 24 * 0.7, y, noise(x, y, seed)) for x in range(-72, 60, 16) for y in range(-60, 61, 12)]
    laid = [(x, y, own) for x, y, own in cells if x * x + y * y < 1400 + 2400 * own]
    stones = [slab(13 + round(own * 2), 10.5, x, y + own) for x, y, own in laid]
    joints = "".join([slab(18, 14, x, y + own) for x, y, own in laid])
    return ("#5f533e90", joints), *(
        (f"#{c}ff", "".join(stones[n::3])) for n, c in enumerate(("bdb7a6", "a9a494", "b3ab98"))
    )


def _flowers(seed: int) -> Sequence[Layer]:
    heads = ring(5, 14, seed) + ring(3, 6, seed + 1)
    petals = ("#fffbeaff", "#ffe27aff", "#ff9d8aff")[seed % 3]
    parts = (("#4d7a3566", 3.4, 1), (petals, 1.9, 0), ("#e09a1eff", 0.7, 0))
    return [(colour, "".join([disc(r, x + by, y + by) for x, y in heads])) for colour, r, by in parts]


def _cart(_: int) -> Sequence[Layer]:
    wheels = slab(26, 5, 10, -17) + slab(26, 5, 10, 17) + slab(30, 3, -25, -9) + slab(30, 3, -25, 9)
    sacks = disc(7, 2, -4) + disc(6, 13, 5) + disc(7, 25, -3)
    bed = slab(54, 29, 11), slab(48, 23, 11)
    return (_DARK_WOOD, wheels + bed[0]), (WOOD, bed[0]), (SHADE, bed[1]), ("#e3d3a8", sacks)


FIRST_DRAWINGS: dict[Scenery, Drawing] = {
    "tree": Drawing(2, 2, 0.42, _tree),
    "flowers": Drawing(1, 1, 0, _flowers),
    # On the mat, `decals.underfoot` draws it with `road`, so that stretches join.
    "road": Drawing(6, 2, 0, lambda _: [("#cdb283ff", rounded([(-120, -40), (120, -40), (120, 40), (-120, 40)], 40))]),
    "paving": Drawing(3, 3, 0, _paving),
    "roof": Drawing(2, 2, 0.4, _roof),
    "pole": Drawing(
        2.5,
        0.25,
        0.12,
        lambda _: (
            ("#f1e7d0", slab(96, 6)),
            ("#b3342aff", "".join([slab(11, 5, x) for x in (-24, -2, 20, 42)])),
            (_DARK_WOOD, slab(10, 10, -45)),
        ),
    ),
    "cart": Drawing(2, 1, 0.16, _cart),
    "barrel": Drawing(
        0.75,
        0.75,
        0.13,
        lambda _: (("#55504a", disc(14)), (WOOD, disc(11)), ("none", "M-4 -10v20M4 -10v20")),
    ),
    "crate": Drawing(
        0.75,
        0.75,
        0.13,
        lambda _: ((WOOD, slab(28, 28)), (_DARK_WOOD, slab(20, 20)), (WOOD, "M-10 6L6 -10h4v4L-6 10h-4z")),
    ),
    "bones": Drawing(
        1,
        1,
        0,
        lambda _: (
            ("#efe6d0", f"M-15 8L8 14l-1 3L-16 11zM2 9L15 -6l2 2L4 11z{disc(7, -5, -6)}"),
            ("#2a2320ff", disc(1.8, -8, -5) + disc(1.8, -2, -5)),
        ),
    ),
    "campfire": Drawing(
        1,
        1,
        0.04,
        lambda n: (
            ("#3a2f28ff", disc(14)),
            (STONE, "".join([lump(x, y, 4.4, 5, x) for x, y in ring(9, 14, n)])),
            *_fire(9),
        ),
    ),
    "brazier": Drawing(0.75, 0.75, 0.14, lambda _: (("#3c3a3c", disc(12)), *_fire(8))),
}


def road(width: float, height: float, seed: int) -> tuple[Html, Html, Html]:
    """Return a stretch of road, in squares, as three layers: verge, dirt and ruts.

    Draw each layer for every road before the next layer, so that roads merge.
    """
    half, length = height / 2, max(0, width - height) / 2
    count = min(60, int(length * 2.5) + 1)
    side = [(length * (2 * step / count - 1), -half) for step in range(count + 1)]
    side += [(length + half * sin(tau * step / 8), -half * cos(tau * step / 8)) for step in (1, 2, 3)]
    rim = side + [(-x, -y) for x, y in side]

    def ragged(spread: float) -> str:
        return rounded([(x, y * (spread + 0.22 * noise(x, y, seed, spread))) for x, y in rim], 1)

    ruts = "".join([f"M{-length:.2f} {y:.2f}H{length:.2f}" for y in (-half / 3, half / 3)])
    return (
        h("path", d=ragged(1.02), fill="#a8935e", fill_opacity=0.45),
        h("path.dirt", d=ragged(0.8), fill="url(#dirt)"),
        h("path.ruts", d=ruts),
    )
