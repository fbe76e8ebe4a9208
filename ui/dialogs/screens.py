"""True inches: on this screen, on the players' and on paper."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Literal

from engine.core.editing import Configure
from engine.limits import BadInput
from engine.records import Field, Record
from engine.records.codec import BadValue
from engine.records.typed import read_number

from .. import inches
from ..browser import device, dom
from ..gestures.keys import WAYS
from ..html import Child, h
from ..views import paper
from ..views.widgets import bank_card, button, checkbox, choices, icon_button, labelled, pan_buttons, submit
from . import Dialog
from .forms import Form

if TYPE_CHECKING:
    from ..app import App
    from ..screen.broadcast import Broadcast


class Calibration(Dialog):
    """Of this screen or, given a broadcast, of the players'."""

    look = "wide"

    def __init__(self, app: App, broadcast: Broadcast | None = None) -> None:
        super().__init__(app)
        self.broadcast, self.screen = broadcast, (broadcast and broadcast.screen) or device.screen()
        self.title = "Calibrate the player screen" if broadcast else "Calibrate this screen"
        self.back = app.dialog if broadcast else None
        self.diagonal, self.error = "", ""
        self.before = inches.pixels_per_inch(self.screen)

    def shown(self) -> None:
        self._set(self.before, keep=False)

    def _set(self, pixels: float, keep: bool = True) -> None:
        if keep:
            inches.calibrate(self.screen, max(10.0, min(600.0, pixels)))
        self.app.display.framing.keep_true_size()
        if self.broadcast:
            self.broadcast.steer(card=True)

    def slid(self, _: str, pixels: str) -> None:
        self._set(float(pixels))

    def nudge(self, by: str) -> None:
        self._set(inches.pixels_per_inch(self.screen) + float(by))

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
        self._set(inches.pixels_per_inch(self.screen))
        self.close()

    def close(self, _: str = "") -> None:
        if self.broadcast:
            self.broadcast.steer(card=False)
        super().close()

    def body(self) -> Child:
        pixels = inches.pixels_per_inch(self.screen)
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


class Steering(Dialog):
    title = "The player screen"
    stays = True

    def __init__(self, app: App, broadcast: Broadcast) -> None:
        super().__init__(app)
        self.broadcast = broadcast

    def toggle(self, name: str, _: str = "") -> None:
        self.broadcast.steer(**{name: not self.broadcast.steering[name]})

    def numbers(self, *_: str) -> None:
        self.app.do(Configure(foe_numbers=not self.app.state.foe_numbers))

    def turn(self, degrees: str) -> None:
        self.broadcast.steer(turn=int(degrees))

    def show_view(self, view: str) -> None:
        self.broadcast.steer(view=view, **{"centre": None, "span": 0} if view == "whole" else {})
        self.broadcast.camera_moved()

    def pan(self, way: str) -> None:
        board, (dx, dy) = self.app.state.board, WAYS[way]
        x, y = self.broadcast.steering["centre"] or (board.columns / 2, board.rows / 2)
        self.broadcast.steer(view="held", centre=(x + dx, y + dy))

    def calibrate(self, _: str) -> None:
        self.app.show(Calibration(self.app, self.broadcast))

    def reopen(self, _: str) -> None:
        self.broadcast.open_window()

    def body(self) -> Child:
        steering, screen = self.broadcast.steering, self.broadcast.screen
        if screen is None:
            return h("p", "It is not open."), button("Open it", ".reopen", look="primary")
        views = (("whole", "All that is revealed"), ("mine", "Follow my view"), ("held", "Hold still"))
        calibrate = button(
            "Calibrate" if inches.is_calibrated(screen) else "Not calibrated: 96 px", ".calibrate", symbol="credit-card"
        )
        return (
            checkbox("Blank it", steering["blank"], data_input=".toggle", data_arg="blank"),
            checkbox("Show foes' exact numbers", self.app.state.foe_numbers, data_input=".numbers"),
            h(
                "div.row",
                checkbox("A square is one real inch", steering["true"], data_input=".toggle", data_arg="true"),
                calibrate,
            ),
            h("h3", "View"),
            choices("View", views, steering["view"], ".show_view"),
            h("div.row", pan_buttons(".pan")),
            h("h3", "Rotation"),
            choices("Rotation", ((turn, f"{turn}°") for turn in (0, 90, 180, 270)), steering["turn"], ".turn"),
        )


class _Print(Record):
    what: Annotated[Literal["the-mat", "a-blank-grid", "paper-miniatures"], Field("Print")] = "the-mat"
    size: Annotated[Literal["A4", "Letter"], Field("Paper")] = "A4"
    secrets: Annotated[bool, Field("Include secrets", help="What is under fog, and hidden units.")] = False


class Printing(Form[_Print]):
    title = "Print"

    def __init__(self, app: App) -> None:
        super().__init__(app, _Print())

    def body(self) -> Child:
        across, down = paper.tiling(self.app.state.board, self.value.size)
        pages = self.value.what != "paper-miniatures" and h(
            "p", f"The mat takes {across}×{down} sheets, after one that shows how they join."
        )
        return (
            self.fields(look="explained"),
            pages,
            h("p.aside", "Print at 100%, not “fit to page”. Each sheet has a line for checking the scale."),
        )

    def footer(self) -> Child:
        return submit("Print")

    async def submit(self, _: str) -> None:
        app, asked = self.app, self.value
        if asked.what == "paper-miniatures":
            sheets = paper.miniatures(app.fight, asked.size, asked.secrets, app.shelf.address)
        else:
            sheets = paper.mat(app.fight, asked.size, asked.secrets, asked.what == "a-blank-grid", app.shelf.address)
        self.close()
        await dom.print_pages(sheets)
