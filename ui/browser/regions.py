"""Parts of the page that are redrawn only where they differ."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cache
from html import unescape
from itertools import compress
from operator import ne
from typing import Any

import js
from pyscript import document

from .dom import Element, is_typing, options


@cache
def _parser() -> Element:
    return document.createElement("template")


@cache
def _how(style: str, typing: bool) -> Any:
    return options(morphStyle=style, ignoreActiveValue=typing)


def _morph(element: Element, markup: str, style: str) -> None:
    typing = is_typing()
    # Given text, Idiomorph would make a whole document to parse it in.
    _parser().innerHTML = markup
    js.Idiomorph.morph(element, _parser().content, _how(style, typing))


def _attributes(opening_tag: str) -> dict[str, str]:
    """Return the attributes of a tag that `ui.kit.html` wrote, still escaped."""
    parts = opening_tag.split('"')
    return {name.rpartition(" ")[2][:-1]: value for name, value in zip(parts[::2], parts[1::2], strict=False)}


def _update(element: Element, before: str, markup: str) -> None:
    """Bring an element up to date. If only its own attributes differ, as after a move, set those: that is quicker."""
    (old_tag, _, old_rest), (new_tag, _, new_rest) = before.partition(">"), markup.partition(">")
    if old_rest != new_rest:
        _morph(element, markup, "outerHTML")
        return
    old, new = _attributes(old_tag), _attributes(new_tag)
    for name in old.keys() - new.keys():
        element.removeAttribute(name)
    for name, value in new.items():
        if old.get(name) != value:
            element.setAttribute(name, unescape(value))


class Region:
    """An element whose contents are redrawn only if they differ. Morphing keeps focus and typed text."""

    def __init__(self, element: Element, morph: bool = True) -> None:
        self.element, self._morphs = element, morph
        self._markup = ""
        self._drawn_from: tuple[object, ...] | None = None

    def draw(self, view: Callable[[], str], *data: object) -> None:
        """Call the view and show its markup, but only if `data` has changed since the last call."""
        if data != self._drawn_from:
            self.show(view())
            self._drawn_from = data

    def show(self, markup: str) -> None:
        if markup != self._markup:
            # Should drawing fail half way, the next call starts afresh.
            morphs = self._morphs and markup and self._markup
            self._markup, self._drawn_from = "?", None
            if morphs:
                _morph(self.element, str(markup), "innerHTML")
            else:
                self.element.innerHTML = str(markup)
            self._markup = markup


class Rows:
    """An element with a child for each key, of which only those whose data changed are drawn again."""

    _AT_ONCE = 40

    def __init__(self, element: Element) -> None:
        self.element = element
        self._shown: dict[Hashable, Any] = {}
        # Data often changes in a way that does not show, and morphing costs far more than comparing.
        self._markup: dict[Hashable, str] = {}
        self._drawn_from: tuple[object, ...] | None = None

    def draw(self, show: Callable[[], None], *data: object) -> None:
        """Call `show`, which draws the rows and whatever goes with them, but only if `data` has changed."""
        if data != self._drawn_from:
            self._drawn_from = None
            show()
            self._drawn_from = data

    def show(self, rows: Mapping[Any, Any] | Sequence[tuple[Hashable, Any]], draw: Callable[[Any], str]) -> None:
        old, new = self._shown, dict(rows)
        if list(old) == list(new):
            # Most often only a row or two differ, which is quickly seen in a crowd too.
            changed = list(compress(enumerate(new), map(ne, old.values(), new.values())))
            gone, in_order = [], True
        else:
            changed = [(i, key) for i, (key, data) in enumerate(new.items()) if key not in old or old[key] != data]
            gone = [index for index, key in enumerate(old) if key not in new]
            in_order = [key for key in old if key in new] == [key for key in new if key in old]
        # Should drawing fail half way, the next call starts afresh.
        self._shown = {}
        if not old or not in_order or len(changed) + len(gone) > self._AT_ONCE:
            self._markup = {key: draw(data) for key, data in new.items()}
            self.element.innerHTML = "".join(self._markup.values())
        else:
            children = self.element.children
            for index in reversed(gone):
                children.item(index).remove()
            if gone:
                self._markup = {key: markup for key, markup in self._markup.items() if key in new}
            # Neighbouring new rows are inserted together, by the index of the first.
            runs: dict[int, str] = {}
            start, last, kept = 0, -2, []
            for index, key in changed:
                before, self._markup[key] = self._markup.get(key, ""), str(draw(new[key]))
                if key not in old:
                    start, last = start if index == last + 1 else index, index
                    runs[start] = runs.get(start, "") + self._markup[key]
                elif before != self._markup[key]:
                    kept.append((index, before, self._markup[key]))
            for index, markup in runs.items():
                if index:
                    children.item(index - 1).insertAdjacentHTML("afterend", markup)
                else:
                    self.element.insertAdjacentHTML("afterbegin", markup)
            for index, before, markup in kept:
                _update(children.item(index), before, markup)
        self._shown = new
