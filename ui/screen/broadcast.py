"""Sends the player screen the engine's players' view, and nothing else."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any

from engine.board import Square
from engine.core.players import players_view, shown_route
from engine.core.state import Encounter
from engine.core.units import Unit
from engine.limits import BadInput
from engine.records.codec import encode
from engine.records.patches import difference

from .. import inches
from ..browser import device, dom, locks
from ..browser.preferences import prefer, preference
from ..desk import Notice
from ..stage.camera import Point

if TYPE_CHECKING:
    from ..app import App

# The views in which the screen chooses its own centre.
FRAMED = ("fight", "whole")
_USUAL = {"blank": False, "curtain": False, "turn": 0, "view": "fight", "true": False, "centre": None, "span": 0}


async def rejoin(app: App) -> None:
    """A screen follows its own tab, or else whichever tab saves its encounter, or else any new one."""
    own, last = preference("screen", this_tab=True), json.loads(preference("last-screen") or "{}")
    name = own or last.get("name", "")
    same = last.get("name") == name and last.get("encounter") == (app.real_key or app.keeper.key)
    writer = app.keeper.status != "elsewhere"
    if not (own or (writer and (same or locks.are_offered()))):
        return
    lock = locks.Lock(f"screen:{name}", steal=same and writer)
    if await lock.is_ours() and not app.broadcast:
        steering = last["steering"] if same or not own else json.loads(preference("steering", this_tab=True) or "{}")
        app.broadcast = Broadcast(app, name, lock, steering, stranger=not (own or same))
    else:
        lock.release()


class Broadcast:
    """`steering` outlives this tab, so that a blanked screen stays blank.

    A `stranger` has found a screen that was showing another encounter.
    """

    def __init__(self, app: App, name: str, lock: locks.Lock, steering: dict[str, Any], stranger: bool = False) -> None:
        self.app, self.name = app, name
        self.screen: device.Screen | None = None
        self.steering: dict[str, Any] = _USUAL | steering | {"card": 0, "serial": 0}
        # The centre and the span of what the screen shows now.
        self.looking: dict[str, Any] = {}
        self._stranger = stranger
        self._channel = device.Channel(f"screen:{name}", self._heard)
        self._sent: dict[str, Any] | None = None
        self._shown: tuple[str, Encounter] | None = None
        self._route: tuple[Square, ...] = ()
        self._timer = dom.Timer(self._send_view, 0)
        lock.on_lost = self._give_way
        prefer("screen", name, this_tab=True)
        dom.listen(dom.window, "pagehide", lambda _: self._send("gone"))
        dom.listen(dom.window, "pageshow", lambda _: self._send("call"))
        self._send("call")

    @property
    def is_blank(self) -> bool:
        return bool(self.screen and self.steering["blank"])

    def open_window(self) -> None:
        self._stranger = False
        if not device.open_window(f"?screen={self.name}", self.name):
            raise BadInput("The browser blocked the new window. Allow pop-ups for this page, and try again.")

    def _give_way(self) -> None:
        """Another tab has taken the encounter over, and the screen with it."""
        self._channel.close()
        self.app.broadcast = self.screen = None
        prefer("screen", "", this_tab=True)
        self.app.render()

    def _send(self, kind: str, **parts: Any) -> None:
        self._channel.send(json.dumps({"kind": kind, **parts}))

    def _heard(self, text: str) -> None:
        match json.loads(text):
            case {"kind": "here", "screen": screen}:
                self.screen, self._sent = device.Screen(*screen), None
                if self._stranger:
                    self._stranger = False
                    self.draw_curtain()
                self.steer()
                self._send_view()
            case {"kind": "looking", "serial": serial, "at": looking}:
                self.looking = looking
                # Real miniatures stand on it, so from now on it must not drift.
                if serial == self.steering["serial"] and self.steering["true"] and not self.steering["centre"]:
                    self.steer(**looking)
                return
            case {"kind": "gone"}:
                self.screen = None
                prefer("last-screen", "")
            case _:
                self.app.desk.notice = Notice(
                    "The player screen could not draw this, and has gone blank. Reload its window."
                )
        self.app.render()

    def draw_curtain(self) -> bool:
        """What comes next is not for the players' eyes until the GM has prepared it. Whether the screen went blank."""
        if not self.screen or self.steering["blank"] or self.app.real_key:
            return False
        in_fight = self.app.state.phase == "fight"
        self.steer(blank=True, curtain=True, until_start=not in_fight)
        self.app.inform(
            f"The player screen is blank until you {'show it' if in_fight else 'start'}.",
            ("Show it now", self.unblank),
        )
        return True

    def unblank(self) -> None:
        if self.steering["curtain"]:
            self._reframe()
        self.steer(blank=False)

    def _reframe(self) -> None:
        if self.steering["view"] in FRAMED:
            self.steer(centre=None)

    def follow(self) -> None:
        if self.screen and not (self._shown and self._shown[1] is self.app.state):
            self._timer.start()

    def stored(self) -> None:
        """The screen takes pictures from storage, where a new one may not have been when it was announced."""
        if self.screen:
            self._send("stored")

    def _send_view(self) -> None:
        app, state, before = self.app, self.app.state, self._shown
        if app.real_key:
            return
        self._shown = (app.keeper.key, state)
        view = encode(players_view(app.fight))
        if self._sent is None:
            self._send("view", view=view)
        else:
            self._send("patch", patch=list(difference(self._sent, view)))
        self._sent = view
        if before and before[0] != app.keeper.key:
            self._reframe()
            self._remember()
        elif before and before[1].origin != state.origin and (centre := self.steering["centre"]):
            self.steer(
                centre=[at + new - old for at, new, old in zip(centre, state.origin, before[1].origin, strict=True)]
            )
        if self.steering.get("until_start") and state.phase == "fight":
            self.unblank()
            app.render()

    def steer(self, **changes: Any) -> None:
        lifted = {"until_start": False, "curtain": False} if "blank" in changes else {}
        self.steering |= lifted | changes | {"serial": self.steering["serial"] + 1}
        self._remember()
        inch = inches.pixels_per_inch(self.screen, players=True) if self.screen else inches.UNCALIBRATED
        self._send("steer", steering=self.steering | {"inch": inch})

    def _remember(self) -> None:
        prefer("steering", json.dumps(self.steering), this_tab=True)
        if self.screen:
            encounter = self.app.real_key or self.app.keeper.key
            prefer("last-screen", json.dumps({"name": self.name, "encounter": encounter, "steering": self.steering}))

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
        if not self.app.real_key:
            self._send("ping", point=point)
