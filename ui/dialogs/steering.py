"""The GM's controls of the player screen."""

from __future__ import annotations

from typing import TYPE_CHECKING

from engine.core.configuring import Configure

from .. import inches
from ..gestures.keys import WAYS
from ..html import Child, h
from ..screen.broadcast import FRAMED
from ..views.widgets import button, checkbox, choices, pan_buttons
from . import Dialog
from .calibration import Calibration

if TYPE_CHECKING:
    from ..app import App
    from ..screen.broadcast import Broadcast


class Steering(Dialog):
    title = "The player screen"
    stays = True

    def __init__(self, app: App, broadcast: Broadcast) -> None:
        super().__init__(app)
        self.broadcast = broadcast

    def blank(self, *_: str) -> None:
        if self.broadcast.steering["blank"]:
            self.broadcast.unblank()
        else:
            self.broadcast.steer(blank=True)

    def true_size(self, *_: str) -> None:
        steering = self.broadcast.steering
        self.broadcast.steer(
            true=not steering["true"], centre=None if steering["view"] in FRAMED else steering["centre"]
        )

    def numbers(self, *_: str) -> None:
        self.app.do(Configure(foe_numbers=not self.app.state.foe_numbers))

    def turn(self, degrees: str) -> None:
        self.broadcast.steer(turn=int(degrees))

    def show_view(self, view: str) -> None:
        self.broadcast.steer(view=view, **{"centre": None} if view in FRAMED else self.broadcast.looking)
        self.broadcast.camera_moved()

    def pan(self, way: str) -> None:
        if self.broadcast.steering["view"] != "held":
            self.show_view("held")
        if centre := self.broadcast.steering["centre"]:
            self.broadcast.steer(centre=(centre[0] + WAYS[way][0], centre[1] + WAYS[way][1]))

    def calibrate(self, _: str) -> None:
        self.app.show(Calibration(self.app, self.broadcast))

    def reopen(self, _: str) -> None:
        self.broadcast.open_window()

    def body(self) -> Child:
        steering, screen = self.broadcast.steering, self.broadcast.screen
        if screen is None:
            return h("p", "It is not open."), button("Open it", ".reopen", look="primary")
        views = (
            ("fight", "The fight"),
            ("whole", "All that is revealed"),
            ("mine", "Follow my view"),
            ("held", "Hold still"),
        )
        calibrate = button(
            "Calibrate" if inches.is_calibrated(screen, players=True) else "Not calibrated: 96 px",
            ".calibrate",
            symbol="credit-card",
        )
        return (
            checkbox("Blank it", steering["blank"], data_input=".blank"),
            checkbox("Show foes' exact numbers", self.app.state.foe_numbers, data_input=".numbers"),
            h(
                "div.row",
                checkbox("A square is one real inch", steering["true"], data_input=".true_size"),
                calibrate,
            ),
            h("h3", "View"),
            choices("View", views, steering["view"], ".show_view"),
            h("div.row", pan_buttons(".pan")),
            h("h3", "Rotation"),
            choices("Rotation", ((turn, f"{turn}°") for turn in (0, 90, 180, 270)), steering["turn"], ".turn"),
        )
