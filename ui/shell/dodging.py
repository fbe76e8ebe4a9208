"""Moves a notice to an edge of the mat where it covers no miniature."""

from __future__ import annotations

from ui.browser import dom
from ui.kit.page import Page
from ui.mat.camera import Camera

# The values of `data-place` in layout.css, the best first.
_PLACES = ("top", "top left", "top right", "bottom", "bottom left", "bottom right")
_SOLID = "#messages :is(.notice, .banner)"


class Dodging:
    def __init__(self, page: Page, camera: Camera) -> None:
        self._page, self._camera, self._messages = page, camera, dom.by_id("messages")
        self._place = _PLACES[0]
        page.drawing.subscribe(self._dodge)

    def _dodge(self) -> None:
        """Leave a notice where it is if that is clear, or else move it to where it covers the fewest."""
        if not dom.exists(dom.document.querySelector(_SOLID)) or not self._page.state.mat:
            if self._place != _PLACES[0]:
                self._move(_PLACES[0])
            return
        # At the bottom it stands on the bar or the hint.
        self._messages.style.setProperty("--prompt", f"{dom.by_id('prompt').offsetHeight}px")
        covered: dict[str, int] = {}
        for place in dict.fromkeys((self._place, *_PLACES)):
            self._move(place)
            covered[place] = self._count_covered()
            if not covered[place]:
                return
        self._move(min(covered, key=covered.__getitem__))

    def _move(self, place: str) -> None:
        self._place = self._messages.dataset.place = place

    def _count_covered(self) -> int:
        window, count = dom.by_id("window").getBoundingClientRect(), 0
        for notice in dom.document.querySelectorAll(_SOLID):
            box = notice.getBoundingClientRect()
            x, y = box.left - window.left, box.top - window.top
            left, top = self._camera.on_mat((x, y))
            right, bottom = self._camera.on_mat((x + box.width, y + box.height))
            for unit in self._page.state.units.values():
                if unit.at and left - unit.size < unit.at[0] < right and top - unit.size < unit.at[1] < bottom:
                    count += 1
        return count
