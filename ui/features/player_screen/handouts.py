"""A pin's text or picture, as large as the screen allows."""

from __future__ import annotations

from engine.model.props import Handout
from ui.kit.html import Html, h

# Text sizes in ems of the screen's font. Anything smaller is unreadable across a room, so longer text scrolls.
_SIZES = (3.4, 3.0, 2.6, 2.3, 2.0, 1.8)
# The room for text on a 16:9 screen, in those ems. Then a letter's width and a line's height, in the text's ems.
_WIDE, _TALL = 66, 33
_LETTER, _LINE = 0.52, 1.4
_SECONDS_A_LINE = 3


def _lines(text: str, size: float) -> int:
    across = int(_WIDE / (size * _LETTER))
    return sum(len(line) // across + 1 for line in text.split("\n"))


def handout(shown: Handout | None, picture: str) -> Html:
    """Return a handout's markup. `picture` is the address of its image."""
    if shown is None:
        return Html()
    title = shown.title and h("h2", shown.title)
    if shown.image:
        return h("figure.handout.pictorial", picture and h("img", src=picture, alt=shown.title or "A handout"), title)
    text = shown.text.strip()
    size = next((size for size in _SIZES if _lines(text, size) * size * _LINE <= _TALL), _SIZES[-1])
    style = f"font-size:{size}em;--reading:{_lines(text, size) * _SECONDS_A_LINE}s"
    return h("div.handout.written", title, h("div.scroll", h("p", text, style=style)), cls=shown.is_recap and "recap")
