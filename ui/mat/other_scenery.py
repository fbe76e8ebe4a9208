"""The scenery that the first sample does not have, and that is therefore downloaded later."""

from __future__ import annotations

from collections.abc import Sequence

from engine.board.board import Scenery
from ui.mat.outlines import rounded
from ui.mat.scenery import SHADE, STONE, WOOD, Drawing, Layer, disc, ring, slab
from ui.mat.themes import lump, noise

_SHINE = "#fff6d840"


def _puddle(seed: int) -> Sequence[Layer]:
    shore = [(x * by, y * by) for x, y in ring(11, 40, seed) for by in [0.9 + 0.2 * noise(x, y)]]
    stones = "".join([lump(x, y, 2.6, 6, x) for x, y in ring(7, 24, seed)])
    return ("#68a6c6c8", rounded(shore, 40)), ("#e4f6ff24", rounded(ring(7, 30, seed), 40)), ("#b9b7abff", stones)


def _boulder(seed: int) -> Sequence[Layer]:
    faces = ((0, 20, "#77776e"), (2, 15, "#9b9a8fff"), (4, 9, "#b9b7abff"))
    stone = [(colour, lump(-shift, -shift, size, 7, seed + shift / 50)) for shift, size, colour in faces]
    return *stone, ("#5f8a3cb0", lump(7, 8, 6, 6, seed, True))


def _boards(width: int, height: int) -> Sequence[Layer]:
    starts = range(-width // 2, width // 2, 10)
    return (
        (WOOD, slab(width, height)),
        (SHADE, "".join([slab(10, height, x + 5) for x in starts if noise(x) > 0.6])),
        ("none", "".join([f"M{x} {-height / 2}v{height}" for x in starts])),
    )


DRAWINGS: dict[Scenery, Drawing] = {
    "boulder": Drawing(1, 1, 0.16, _boulder),
    "puddle": Drawing(2, 2, 0, _puddle),
    "planks": Drawing(5, 2, 0, lambda _: _boards(200, 80)),
    "rug": Drawing(
        3, 2, 0, lambda _: (("#8c3a34", slab(112, 72)), ("#e2b86a70", f"{slab(100, 60)}M-40 0L0 24L40 0L0 -24z"))
    ),
    "pillar": Drawing(1, 1, 0.3, lambda _: (("#85868a", slab(36, 36)), (STONE, disc(15)), (_SHINE, disc(10, -2, -2)))),
    "table": Drawing(2, 1, 0.12, lambda _: (*_boards(70, 30), ("#efe6d0", disc(5, -16, 2) + disc(5, 13, -3)))),
    "tomb": Drawing(
        2,
        1,
        0.16,
        lambda _: (("#85868a", slab(74, 34)), (STONE, slab(64, 25)), (SHADE, slab(46, 4) + slab(4, 16, -12))),
    ),
}
