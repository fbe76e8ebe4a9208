"""The GM's controls of the player screen."""

from __future__ import annotations

from engine.commands.configuring import Configure
from ui.features.player_screen.broadcast import FRAMED, Broadcast, Calibrate
from ui.kit.dialog import Dialog
from ui.kit.html import Child, h
from ui.kit.page import Page
from ui.kit.widgets import button, checkbox, choices, pan_buttons
from ui.mat import inches
from ui.mat.camera import WAYS


class Steering(Dialog):
    title = "The player screen"
    stays = True
    help = "the-player-screen"

    def __init__(self, page: Page, broadcast: Broadcast, calibrate: Calibrate) -> None:
        super().__init__(page)
        self.broadcast, self._calibrate = broadcast, calibrate

    def blank(self, _: str) -> None:
        if self.broadcast.steering["blank"]:
            self.broadcast.unblank()
        else:
            self.broadcast.steer(blank=True)

    def true_size(self, _: str) -> None:
        steering = self.broadcast.steering
        self.broadcast.steer(
            true=not steering["true"], centre=None if steering["view"] in FRAMED else steering["centre"]
        )

    def numbers(self, _: str) -> None:
        self.page.do(Configure(foe_numbers=not self.page.state.foe_numbers))

    def sound(self, _: str) -> None:
        self.broadcast.steer(sound=not self.broadcast.steering["sound"])

    def turn(self, degrees: int) -> None:
        self.broadcast.steer(turn=degrees)

    def show_view(self, view: str) -> None:
        self.broadcast.steer(view=view, **{"centre": None} if view in FRAMED else self.broadcast.looking)
        self.broadcast.camera_moved()

    def pan(self, way: str) -> None:
        if self.broadcast.steering["view"] != "held":
            self.show_view("held")
        if centre := self.broadcast.steering["centre"]:
            self.broadcast.steer(centre=(centre[0] + WAYS[way][0], centre[1] + WAYS[way][1]))

    def calibrate(self) -> None:
        if screen := self.broadcast.screen:
            self._calibrate(screen, lambda inch: self.broadcast.steer(card=inch))

    def reopen(self) -> None:
        self.broadcast.open_window()

    def body(self) -> Child:
        steering, screen = self.broadcast.steering, self.broadcast.screen
        if screen is None:
            return h("p", "It is not open."), button("Open it", self.reopen, look="primary")
        views = (
            ("fight", "The fight"),
            ("whole", "All that is revealed"),
            ("mine", "Follow my view"),
            ("held", "Hold still"),
        )
        calibrate = button(
            "Calibrate" if inches.is_calibrated(screen, players=True) else "Not calibrated: 96 px",
            self.calibrate,
            symbol="credit-card",
        )
        return (
            checkbox("Blank it", steering["blank"], on_input=self.blank),
            checkbox("Show foes' exact numbers", self.page.state.foe_numbers, on_input=self.numbers),
            checkbox("Sound", steering["sound"], on_input=self.sound),
            h(
                "div.row",
                checkbox("A square is one real inch", steering["true"], on_input=self.true_size),
                calibrate,
            ),
            h("h3", "View"),
            choices("View", views, steering["view"], self.show_view),
            h("div.row", pan_buttons(self.pan)),
            h("h3", "Rotation"),
            choices("Rotation", ((turn, f"{turn}°") for turn in (0, 90, 180, 270)), steering["turn"], self.turn),
        )
