"""Sends the player screen the engine's players' view, and nothing else."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any

from engine.board import Square
from engine.core.players import players_view, shown_route
from engine.core.units import Unit
from engine.limits import BadInput
from engine.records.codec import encode
from engine.records.patches import difference

from .. import inches
from ..browser import device, dom
from ..browser.preferences import prefer, preference
from ..keeping.shelf import new_key
from ..stage.camera import Point

if TYPE_CHECKING:
    from ..app import App


class Broadcast:
    """`steering` outlives a reload of this tab, so that a blanked screen stays blank."""

    def __init__(self, app: App) -> None:
        self.app = app
        self.name = preference("screen", this_tab=True) or new_key()
        prefer("screen", self.name, this_tab=True)
        self.screen: inches.Screen | None = None
        self.steering: dict[str, Any] = {
            "blank": False,
            "turn": 0,
            "view": "fight",
            "true": False,
            "centre": None,
            "span": 0,
        }
        self.steering |= json.loads(preference("steering", this_tab=True) or "{}") | {"card": False}
        self._channel = device.Channel(f"screen:{self.name}", self._heard)
        self._sent: dict[str, Any] | None = None
        self._shown: object = None
        self._route: tuple[Square, ...] = ()
        self._timer = dom.Timer(self._send_view, 0)
        self._send("call")

    def open_window(self) -> None:
        if not device.open_window(f"?screen={self.name}", self.name):
            raise BadInput("The browser blocked the new window. Allow pop-ups for this page, and try again.")

    def _send(self, kind: str, **parts: Any) -> None:
        self._channel.send(json.dumps({"kind": kind, **parts}))

    def _heard(self, text: str) -> None:
        """The screen says what it is when it starts, is called or changes, and null when it closes."""
        said = json.loads(text)
        self.screen, self._sent = said and (said[0], said[1], said[2]), None
        if self.screen:
            self.steer()
            self._send_view()
        self.app.render()

    def draw_curtain(self) -> None:
        """Another encounter is about to be prepared, which is not for the players' eyes."""
        if self.screen and not (self.steering["blank"] or self.app.real_key):
            self.steer(blank=True, until_start=True)
            self.app.inform(
                "The player screen is blank until you start.", ("Show it now", lambda: self.steer(blank=False))
            )

    def follow(self) -> None:
        if self.screen and self._shown is not self.app.fight:
            self._timer.start()

    def _send_view(self) -> None:
        if self.app.real_key:
            return
        self._shown = self.app.fight
        view = encode(players_view(self.app.fight))
        if self._sent is None:
            self._send("view", view=view)
        else:
            self._send("patch", patch=list(difference(self._sent, view)))
        self._sent = view
        if self.steering.get("until_start") and self.app.state.phase != "setup":
            self.steer(blank=False)

    def steer(self, **changes: Any) -> None:
        self.steering |= ({"until_start": False} if "blank" in changes else {}) | changes
        prefer("steering", json.dumps(self.steering), this_tab=True)
        inch = inches.pixels_per_inch(self.screen) if self.screen else inches.UNCALIBRATED
        self._send("steer", steering=self.steering | {"inch": inch})

    def camera_moved(self) -> None:
        if self.steering["view"] == "mine" and not self.app.real_key:
            camera = self.app.display.stage.camera
            self.steer(centre=camera.on_mat(camera.middle), span=camera.room[0] / camera.scale)

    def route(self, unit: Unit | None, squares: tuple[Square, ...]) -> None:
        shown = shown_route(self.app.state, unit, squares) if unit and not self.app.real_key else ()
        if shown != self._route:
            self._route = shown
            self._send("route", squares=shown, size=unit.size if unit and shown else 1)

    def ping(self, point: Point) -> None:
        self._send("ping", point=point)
