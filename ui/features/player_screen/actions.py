"""Opens the player screen, or finds one that is open. One tab at a time hosts it."""

from __future__ import annotations

from engine.board.board import Point
from ui.browser import locks
from ui.browser.preferences import prefer
from ui.features.player_screen.controls import Calibrate, ScreenControls
from ui.features.player_screen.screen_host import KeptScreen, ScreenHost, kept_screen
from ui.kit.gm_page import GmPage
from ui.kit.html import Child
from ui.kit.notice import Notice
from ui.kit.widgets import button
from ui.mat.gm_mat import GmMat
from ui.remote.messages import Pinged
from ui.storage.encounters import new_key
from ui.storage.open_encounter import OpenEncounter


class PlayerScreen:
    def __init__(self, page: GmPage, encounter: OpenEncounter, mat: GmMat, calibrate: Calibrate) -> None:
        self.page, self._encounter, self._mat, self._calibrate = page, encounter, mat, calibrate
        self._screen: ScreenHost | None = None

    async def rejoin(self) -> None:
        """Become the host of a player screen that is already open.

        A tab may if it hosted the screen before a reload, or if it saves the encounter that is on that screen.
        Another tab that saves may if no tab holds the screen's lock.
        """
        own, last = kept_screen(this_tab=True), kept_screen(this_tab=False)
        kept = own or last
        if self._screen or kept is None:
            return
        is_writer = self._encounter.saver.status != "elsewhere"
        is_same = last is not None and (last.name, last.encounter) == (kept.name, self._encounter.table_key)
        if not (own or (is_writer and (is_same or locks.are_offered()))):
            return
        lock = locks.Lock(f"screen:{kept.name}", steal=is_same and is_writer)
        if await lock.is_ours() and not self._screen:
            self._host(last if last and is_same else kept, lock, is_stranger=not (own or is_same))
        else:
            lock.release()

    def _host(self, kept: KeptScreen, lock: locks.Lock, is_stranger: bool = False) -> ScreenHost:
        self._screen = ScreenHost(self._encounter, self._mat, kept, is_stranger)
        lock.on_lost = self._give_way
        return self._screen

    def _give_way(self) -> None:
        """Let go of the screen, as another tab has taken its encounter over."""
        if self._screen:
            self._screen.close()
        self._screen = None
        prefer("screen", "", this_tab=True)
        self.page.redraw()

    def show(self) -> None:
        """Open the window or, once it is open, its controls."""
        name = new_key()
        screen = self._screen or self._host(KeptScreen(name), locks.Lock(f"screen:{name}"))
        if screen.display:
            self._show_controls()
        else:
            self.page.show(None)
            screen.open_window()
            words = "Drag the new window to the TV, and click it for full screen."
            steer = ("Steer it", self._show_controls)
            if screen.steering.blank and screen.shows_play:
                self.page.inform(f"{words} It is blank until you start.", steer, ("Show it now", self.unblank))
            else:
                self.page.inform(words, steer)

    def _show_controls(self) -> None:
        if self._screen:
            self.page.show(ScreenControls(self._screen, self._calibrate))

    @property
    def is_blank(self) -> bool:
        return bool(self._screen and self._screen.is_blank)

    @property
    def is_open(self) -> bool:
        return bool(self._screen and self._screen.display)

    @property
    def shows_play(self) -> bool:
        return bool(self._screen and self._screen.shows_play)

    def unblank(self) -> None:
        self.page.dismiss_notice()
        if self._screen:
            self._screen.unblank()

    def ping(self, at: Point) -> None:
        if self._screen:
            self._screen.host.announce(Pinged(at))

    def why_unseen(self) -> Notice | None:
        """Return why the players cannot see what the GM has just put up for them, if they cannot."""
        if not self.is_open:
            return Notice("No player screen is open.", (("Open one", self.show),), alert=False)
        if self.is_blank and not (self.page.state.handout and self.page.state.handout.is_recap):
            return Notice("The player screen is blank.", (("Show it now", self.unblank),), alert=False)
        return None

    def show_code(self, code: str) -> bool:
        """Show the invitation's QR code or, given none, the table again. Return whether a screen is open."""
        if self._screen and self._screen.steering.code != code:
            self._screen.steer(code=code)
        if code and not self.is_open:
            self.page.inform("No player screen is open.")
        return self.is_open

    def buttons(self) -> Child:
        return bool(self._screen and self._screen.is_blank) and button(
            "Unblank", self.unblank, "tv", aria_label="Unblank the player screen"
        )
