"""Decals as they are drawn, for the GM, the players and paper."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from engine.board.board import Decal
from ui.kit.html import Child, Html, classes, h, join


def _placed(decal: Decal, *parts: Child, **more: object) -> Html:
    return h("g", parts, transform=f"translate({decal.at[0]:g} {decal.at[1]:g}) rotate({decal.turn})", **more)


def _box(decal: Decal) -> dict[str, object]:
    return {"x": -decal.width / 2, "y": -decal.height / 2, "width": decal.width, "height": decal.height}


def _picture(decal: Decal, address: str) -> Child:
    return address and h("image", href=address, preserveAspectRatio="none", **_box(decal))


def decal(drawn: Decal, address: str) -> Html:
    """Draw a decal. A secret one has a frame, and so has one whose picture is missing."""
    return _placed(
        drawn,
        _picture(drawn, address),
        (drawn.secret or not drawn.image) and h("rect", **_box(drawn)),
        cls=classes("decal", secret=drawn.secret),
        data_prop=drawn.name,
        data_secret=drawn.name if drawn.secret else None,
    )


def decals(placed: Sequence[Decal], address: Callable[[str], str]) -> Html:
    return join(decal(each, address(each.image)) for each in placed)


def handle(held: Decal | None, address: str = "") -> Html:
    """Draw the frame round the decal in hand and, while it is dragged, its picture."""
    if held is None:
        return Html()
    frame = h("rect.halo", **_box(held)), h("rect", **_box(held))
    return _placed(held, _picture(held, address), frame, cls="prop-handle")
