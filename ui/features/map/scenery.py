"""The dialog in which the GM chooses one of the props that the app draws itself."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import get_args

from engine.board.board import Scenery
from ui.kit.dialog import Dialog
from ui.kit.html import Child, h
from ui.kit.page import Page
from ui.kit.widgets import button
from ui.mat.decals import drawing_of, drawn
from ui.mat.scenery import UNITS


class SceneryPicker(Dialog):
    title, help = "Scenery", "pictures-on-the-mat"

    def __init__(self, page: Page, add: Callable[[Scenery], None]) -> None:
        super().__init__(page)
        self._add = add

    def choose(self, kind: Scenery) -> None:
        self.close()
        self._add(kind)

    def _choice(self, kind: Scenery) -> Child:
        half = 0.6 * UNITS * drawing_of(kind).width
        picture = h("svg", drawn(kind)[0], viewBox=f"{-half} {-half} {2 * half} {2 * half}", aria_hidden=True)
        return button((picture, kind.title()), partial(self.choose, kind))

    def body(self) -> Child:
        advice = "Scenery is only for show. To make a tree block the way, paint solid ground under it."
        return h("div.scenery", map(self._choice, get_args(Scenery))), h("p.aside", advice)
