"""Points at a real button, or along a drag on the mat. Nothing is measured, so it follows any pan or resize."""

from __future__ import annotations

from math import atan2, degrees, dist

from engine.model.units import Unit
from ui.browser import dom
from ui.browser.regions import Region
from ui.kit.actions import Action, selector_of
from ui.kit.html import Html, h
from ui.mat.geometry import middle_of
from ui.mat.miniatures import SQUARE


def _arrow(unit: Unit, foe: Unit) -> Html:
    """Draw an arrow from a unit to a foe. It is laid along the x axis, in squares, and then rotated."""
    (x, y), end = middle_of(unit) or (0, 0), middle_of(foe) or (0, 0)
    length, near, far = dist((x, y), end), unit.size / 2 + 0.12, foe.size / 2 + 0.12
    tip = length - far - 0.1
    return h(
        "g",
        h("circle", r=near),
        h("circle", cx=length, r=far),
        tip - near > 0.5
        and (h("path.way", d=f"M{near + 0.1} 0H{tip - 0.3}"), h("path.tip", d=f"M{tip} 0l-.4 -.24v.48z")),
        transform=f"scale({SQUARE}) translate({x} {y}) rotate({degrees(atan2(end[1] - y, end[0] - x))})",
    )


class Pointing:
    def __init__(self) -> None:
        dom.by_id("mat").insertAdjacentHTML("beforeend", str(h("svg.layer", id="pointing", aria_hidden=True)))
        self._layer = Region(dom.by_id("pointing"), morph=False)

    def at(self, control: Action | None, drag: tuple[Unit, Unit] | None) -> None:
        """Point at a button or along a drag. The button is found by its action, whatever its label and position."""
        self._layer.show(_arrow(*drag) if drag else "")
        if dom.exists(old := dom.document.querySelector("[data-pointed]")):
            old.toggleAttribute("data-pointed", False)
        if control and dom.exists(new := dom.document.querySelector(f"#app {selector_of(control)}")):
            new.toggleAttribute("data-pointed", True)

    def remove(self) -> None:
        self.at(None, None)
        self._layer.element.remove()
