"""Decals as they are drawn, for the GM, the players and paper."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from math import ceil, floor

from engine.board.board import Board, Decal, Scenery
from engine.records import cached
from ui.kit.html import Child, Html, classes, h, join
from ui.mat.scenery import FIRST_DRAWINGS, UNITS, Drawing, road


def drawing_of(kind: Scenery) -> Drawing:
    if kind in FIRST_DRAWINGS:
        return FIRST_DRAWINGS[kind]
    from ui.mat.other_scenery import DRAWINGS

    return DRAWINGS[kind]


@lru_cache(64)
def drawn(kind: Scenery, seed: int = 0) -> tuple[Html, Html]:
    """Return a drawing and its shadow, in `UNITS`. Colours are attributes, so that a print's copy keeps them."""
    layers = drawing_of(kind).layers(seed)
    paths = (
        h("path", d=path, fill=fill, stroke="#2a1d1270" if fill == "none" else "#2a1d12c0" if len(fill) == 7 else None)
        for fill, path in layers
    )
    return h("g", paths, stroke_width=1.1, stroke_linejoin="round"), join(h("path", d=layers[0][1]))


def _placed(decal: Decal, *parts: Child, shift: float = 0, **more: object) -> Html:
    x, y = decal.at
    return h("g", parts, transform=f"translate({x + shift:g} {y + shift:g}) rotate({decal.turn})", **more)


def _box(decal: Decal) -> dict[str, object]:
    return {"x": -decal.width / 2, "y": -decal.height / 2, "width": decal.width, "height": decal.height}


def _seed(decal: Decal) -> int:
    """Return one of a few numbers, so that neighbouring trees differ."""
    return int(7 * decal.at[0] + 3 * decal.at[1]) % 6


def _scenery(decal: Decal, shadow: bool = False) -> Html:
    assert decal.scenery
    usual = drawing_of(decal.scenery)
    scale = f"scale({decal.width / usual.width / UNITS:.4f} {decal.height / usual.height / UNITS:.4f})"
    return h("g", drawn(decal.scenery, _seed(decal))[shadow], transform=scale)


def picture(decal: Decal, address: str = "") -> Child:
    """Draw what a decal shows, about its own middle."""
    if decal.scenery:
        return _scenery(decal)
    return address and h("image", href=address, preserveAspectRatio="none", **_box(decal))


def _tall(decal: Decal) -> float:
    return drawing_of(decal.scenery).tall if decal.scenery else 0


def _is_flat(decal: Decal) -> bool:
    return bool(decal.scenery) and not _tall(decal)


def _decal(decal: Decal, address: str = "") -> Html:
    """Draw a decal. A secret one has a frame, and so has one whose picture is missing."""
    return _placed(
        decal,
        decal.scenery != "road" and picture(decal, address),
        (decal.secret or not (decal.image or decal.scenery)) and h("rect", **_box(decal)),
        cls=classes("decal", secret=decal.secret),
        data_prop=decal.name,
        data_secret=decal.name if decal.secret else None,
    )


def underfoot(placed: Sequence[Decal]) -> Html:
    """Draw the scenery that is part of the floor. Roads come first, and run into one another."""
    roads = [(each, road(each.width, each.height, _seed(each))) for each in placed if each.scenery == "road"]
    passes = (_placed(each, parts[index]) for index in range(3) for each, parts in roads)
    return join(passes, map(_decal, filter(_is_flat, placed)))


def standing(placed: Sequence[Decal], addresses: Sequence[str]) -> Html:
    """Draw the other decals, over all their shadows. Each has its picture's address at its index."""
    shadows = (
        _placed(each, _scenery(each, shadow=True), shift=_tall(each) * share)
        for each in filter(_tall, placed)
        for share in (0.6, 1)
    )
    pictures = (_decal(*pair) for pair in zip(placed, addresses, strict=True) if not _is_flat(pair[0]))
    return join(h("g.shadows", shadows), pictures)


@cached
def dressed(board: Board) -> int:
    """Return the solid squares that scenery such as a tree stands on, and so needs no rock drawn."""
    grid, covered = board.grid, 0
    for decal in board.decals:
        if _tall(decal) and decal.scenery not in ("brazier", "campfire", "pole") and not decal.secret:
            across, down = (decal.height, decal.width) if 45 < decal.turn % 180 < 135 else (decal.width, decal.height)
            # The squares whose middles lie well inside its box.
            left, top = (ceil(at - side / 2 - 0.3) for at, side in zip(decal.at, (across, down), strict=True))
            right, bottom = (floor(at + side / 2 + 0.3) for at, side in zip(decal.at, (across, down), strict=True))
            covered |= grid.box(left, top, right - left, bottom - top) if right > left and bottom > top else 0
    return covered & board.solid


def handle(held: Decal | None, address: str = "") -> Html:
    """Draw the frame round the decal in hand and, while it is dragged, its picture."""
    if held is None:
        return Html()
    frame = h("rect.halo", **_box(held)), h("rect", **_box(held))
    return _placed(held, picture(held, address), frame, cls="prop-handle")
