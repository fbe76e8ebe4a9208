"""Finding out how long an inch is on a screen."""

from __future__ import annotations

from typing import TYPE_CHECKING

from engine.limits import BadInput
from engine.records.codec import BadValue
from engine.records.typed import read_number

from .. import inches
from ..browser import device
from ..html import Child, h
from ..views.bank_card import bank_card
from ..views.widgets import icon_button, labelled, submit
from . import Dialog

if TYPE_CHECKING:
    from ..app import App
    from ..screen.broadcast import Broadcast


class Calibration(Dialog):
    """Of this screen or, given a broadcast, of the players'. Nothing is kept before Done."""

    look = "wide"

    def __init__(self, app: App, broadcast: Broadcast | None = None) -> None:
        super().__init__(app)
        self.broadcast, self.screen = broadcast, (broadcast and broadcast.screen) or device.screen()
        self.title = "Calibrate the player screen" if broadcast else "Calibrate this screen"
        self.back = app.dialog if broadcast else None
        self.diagonal, self.error = "", ""
        self.pixels = inches.pixels_per_inch(self.screen, players=bool(broadcast))

    def shown(self) -> None:
        self._set(self.pixels)

    def _set(self, pixels: float) -> None:
        self.pixels = max(10.0, min(600.0, pixels))
        if self.broadcast:
            self.broadcast.steer(card=self.pixels)

    def slid(self, _: str, pixels: str) -> None:
        self._set(float(pixels))

    def nudge(self, by: str) -> None:
        self._set(self.pixels + float(by))

    def typed(self, _: str, text: str) -> None:
        self.diagonal, self.error = text, ""
        try:
            diagonal = read_number(text.strip(' "″in'))
        except BadValue:
            diagonal = 0
        if 3 <= diagonal <= 200:
            self._set(inches.from_diagonal(self.screen, diagonal))
        elif text:
            self.error = "Type a number of inches from 3 to 200."

    def submit(self, _: str) -> None:
        if self.error:
            raise BadInput(self.error)
        inches.calibrate(self.screen, self.pixels, players=bool(self.broadcast))
        self.app.display.framing.keep_true_size()
        self.close()

    def close(self, _: str = "") -> None:
        if self.broadcast:
            self.broadcast.steer(card=0)
        super().close()

    def body(self) -> Child:
        pixels = self.pixels
        slider = h(
            "input",
            type="range",
            min=20,
            max=260,
            step=0.25,
            value=f"{pixels:.2f}",
            id="inch",
            aria_label="Pixels an inch",
            data_input=".slid",
        )
        diagonal = h("input", value=self.diagonal, inputmode="decimal", id="diagonal", data_input=".typed")
        return (
            h(
                "p",
                "Hold a bank card or a ruler to the yellow card on the screen, and slide until they match.",
            ),
            h(
                "div.row.slider",
                icon_button("Smaller", ".nudge", "minus", -0.25),
                slider,
                icon_button("Larger", ".nudge", "plus", 0.25),
            ),
            labelled(
                "Or type the screen's diagonal, in inches",
                diagonal,
                h("small", self.error or f"An inch is {pixels:.1f} pixels."),
            ),
            not self.broadcast and bank_card(pixels),
        )

    def footer(self) -> Child:
        return submit("Done")
