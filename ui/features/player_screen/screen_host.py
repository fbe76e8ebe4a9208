"""Hosts the player screen on this computer, and steers it."""

from __future__ import annotations

import json
from contextlib import suppress
from typing import Any, Literal

from engine.formats.text import read_json
from engine.limits import BadInput
from engine.records import Record
from engine.records.codec import decode, encode
from ui.browser import device
from ui.browser.channel import Channel
from ui.browser.preferences import prefer, preference
from ui.controller.controller import Change
from ui.controller.showing import needs_curtain
from ui.kit.notice import Notice
from ui.mat import inches
from ui.mat.feed import Feed
from ui.mat.gm_mat import GmMat
from ui.remote.host import Host, Surroundings
from ui.remote.messages import NO_REVISION, FromHost, Looking, Measured, ScreenReport, Steered, Stored
from ui.remote.seats import KeptSeat
from ui.remote.steering import LOCAL_KEY, Steering
from ui.storage.open_encounter import OpenEncounter

_PEER = "window"
_PLAYING = ("fight", "exploring")


class KeptScreen(Record):
    """The screen's stored state, which lets the GM's next tab find the screen and keep a blanked one blank."""

    name: str
    encounter: str = ""
    steering: Steering = Steering()
    # If the screen went blank by itself, the event that will unblank it.
    curtain: Literal["", "until shown", "until start"] = ""


def kept_screen(this_tab: bool) -> KeptScreen | None:
    """Return the screen that this tab had before a reload, or the last one that any tab had."""
    with suppress(BadInput):
        return decode(KeptScreen, read_json(preference("screen" if this_tab else "last-screen", this_tab)))
    return None


class ScreenHost:
    def __init__(self, encounter: OpenEncounter, mat: GmMat, kept: KeptScreen, is_stranger: bool = False) -> None:
        """Listen for the screen. `is_stranger` says that it was showing another encounter, so it must go blank."""
        self.page, self._encounter, self._camera = mat.page, encounter, mat.camera
        self._name, self._curtain, self._is_stranger = kept.name, kept.curtain, is_stranger
        self.steering = kept.steering.but(card=0, code="")
        # The display that the screen's window is on. None while the window is closed.
        self.display: device.Screen | None = None
        self.looking: Looking | None = None
        # The encounter and the mat's origin as last published, and the revision whose pictures are in storage.
        self._shown, self._stored = (encounter.table_key, self.page.state.origin), NO_REVISION
        around = Surroundings(lambda _, text: self._channel.send(text), lambda: device.clock() / 1000)
        seat = KeptSeat(LOCAL_KEY, "Player screen", units=(), screen=True, removed=False)
        # Tabs share no count of visits, so the time is used as the visit's number.
        host = self.host = Host(self.page.controller, around, int(device.now() / 10) + 1, [seat])
        host.allowance = None
        # Nothing is shown before the screen has been steered, as it may have to be blank.
        host.may_show = lambda: self.display is not None and not encounter.real_key
        host.screen_reported.subscribe(self._reported)
        Feed(host, mat).published.subscribe(self._published)
        self.page.controller.subscribe(self._changed)
        encounter.opened.subscribe(lambda is_detour: None if is_detour else self._draw_curtain())
        encounter.status_changed.subscribe(self._tell_of_storage)
        mat.framing.moved.subscribe(self.follow_camera)
        self._channel = Channel(
            f"screen:{kept.name}", lambda text: host.heard(_PEER, text), lambda: host.left(_PEER), self._left
        )
        self._keep()

    @property
    def is_blank(self) -> bool:
        return bool(self.display and self.steering.blank)

    @property
    def shows_play(self) -> bool:
        """True unless the screen is blank and will stay so in a fight or while exploring."""
        return not self.steering.blank or self._curtain == "until start"

    def open_window(self) -> None:
        """Open the screen's window. During set-up it opens blank, as the foes may not be hidden yet."""
        self._is_stranger = False
        if not device.open_window(f"?screen={self._name}", self._name):
            raise BadInput("The browser blocked the new window. Allow pop-ups for this page, and try again.")
        if self.page.state.phase == "setup" and not self.steering.blank:
            self._curtain = "until start"
            self.steer(blank=True)

    def close(self) -> None:
        self._channel.close()
        self.host.end()
        self.display = None

    def steer(self, **changes: Any) -> None:
        """Change these fields of the steering, and tell the screen."""
        inch = inches.pixels_per_inch(self.display, players=True) if self.display else inches.UNCALIBRATED
        self.steering = self.steering.but(**changes, inch=inch, serial=self.steering.serial + 1)
        self._keep()
        self._send(Steered(self.steering))

    def unblank(self) -> None:
        curtain, self._curtain = self._curtain, ""
        self.steer(blank=False, centre=None if curtain and self.steering.is_framed else self.steering.centre)

    def follow_camera(self) -> None:
        if self.steering.view == "mine" and not self._encounter.real_key:
            camera = self._camera
            self.steer(centre=camera.on_mat(camera.middle), span=camera.room[0] / camera.scale)

    def _send(self, message: FromHost) -> None:
        self.host.send([_PEER], message)

    def _keep(self) -> None:
        if not self.host.ended:
            text = json.dumps(encode(KeptScreen(self._name, self._encounter.table_key, self.steering, self._curtain)))
            prefer("screen", text, this_tab=True)
            if self.display:
                prefer("last-screen", text)

    def _reported(self, report: ScreenReport) -> None:
        steering = self.steering
        if isinstance(report, Looking):
            self.looking = report
            # Real miniatures are placed on the screen, so from now on the view must not drift.
            if report.serial == steering.serial and steering.true_size and not steering.centre:
                self.steer(centre=report.centre, span=report.span)
            return
        if isinstance(report, Measured):
            self.display = device.Screen(report.short, report.long, report.ratio, report.zoom)
            if self._is_stranger:
                self._is_stranger = False
                self._draw_curtain()
            self.steer()
        else:
            self.page.notice = Notice("The player screen could not draw this, and has gone blank. Reload its window.")
        self.page.redraw()

    def _left(self) -> None:
        self.display = None
        self.host.left(_PEER)
        prefer("last-screen", "")
        self.page.redraw()

    def _changed(self, change: Change) -> None:
        if needs_curtain(change, self.page.state):
            self._draw_curtain()

    def _draw_curtain(self) -> None:
        """Blank the screen, as what comes next is not for the players' eyes until the GM has prepared it."""
        if not self.host.is_showing or self.steering.blank:
            return
        is_playing = self.page.state.phase in _PLAYING
        self._curtain = "until shown" if is_playing else "until start"
        self.steer(blank=True)
        until = "show it" if is_playing else "start"
        self.page.inform(f"The player screen is blank until you {until}.", ("Show it now", self.unblank))

    def _published(self) -> None:
        """Steer the screen to suit the snapshot that it has just been sent."""
        if not self.host.is_showing:
            return
        state, centre = self.page.state, self.steering.centre
        key, origin = self._shown
        self._shown = self._encounter.key, state.origin
        self._tell_of_storage()
        if key != self._encounter.key:
            self.steer(centre=None if self.steering.is_framed else centre)
        elif centre and origin != state.origin:
            self.steer(centre=tuple(at + new - old for at, new, old in zip(centre, state.origin, origin, strict=True)))
        if self._curtain == "until start" and state.phase in _PLAYING:
            self.unblank()
            self.page.redraw()

    def _tell_of_storage(self) -> None:
        """Tell the screen once a revision is saved, as a new picture may have been announced before it was stored."""
        if self._stored != self.host.revisions.now and self._encounter.saver.status == "saved":
            self._stored = self.host.revisions.now
            self.host.announce(Stored())
