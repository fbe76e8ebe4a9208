"""Joins the GM's page to those who watch it: the player screen, players' own devices and the journal."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from engine.kernel.command import Command
from ui.browser import archives, device
from ui.browser.preferences import preference
from ui.kit.gm_page import GmPage
from ui.kit.html import Child
from ui.kit.notice import Notice
from ui.mat.geometry import Point
from ui.mat.gm_mat import GmMat
from ui.storage.open_encounter import OpenEncounter
from ui.storage.open_journal import OpenJournal

if TYPE_CHECKING:
    from ui.features.player_screen.actions import PlayerScreen
    from ui.features.players.actions import Players
    from ui.remote.roll_calls import OnReady, RollCall, RollCalls


class Audience:
    def __init__(self, page: GmPage, encounter: OpenEncounter, mat: GmMat) -> None:
        self._page, self._encounter, self._mat = page, encounter, mat
        self.journal = OpenJournal(encounter, page.controller, self._sees_the_table)
        self.journal.changed.subscribe(lambda: page.redraw() if page.dialog else None)
        self._screen: PlayerScreen | None = None
        self._players: Players | None = None

    def show_screen(self) -> None:
        self._page.with_user_gesture("Open the player screen", self._loaded_screen().show)

    def invite(self) -> None:
        self._loaded_players().invite()

    async def rejoin_screen(self) -> None:
        """Reconnect to a screen that this tab had before a reload, or that another tab has left behind."""
        if preference("screen", this_tab=True) or preference("last-screen"):
            await archives.fetch_rest()
            await self._loaded_screen().rejoin()

    async def rejoin_players(self) -> None:
        if preference("invitation"):
            await archives.fetch_rest()
            await self._loaded_players().resume()

    def buttons(self) -> Child:
        return [part.buttons() for part in (self._screen, self._players) if part]

    def keep_showing(self) -> Callable[[], None]:
        """Return a function that shows the table again to those who see it now, once opening a map has hidden it."""
        screen = self._screen if self._screen and not self._screen.is_blank else None
        hosting = self._players.hosting if self._players else None
        watching = hosting if hosting and not hosting.invitation.hidden else None

        def show_again() -> None:
            if screen:
                screen.unblank()
            if watching:
                watching.hide(False)
            if self._sees_the_table():
                self.journal.note_showing()

        return show_again

    def _sees_the_table(self) -> bool:
        """Return whether any of the players' screens shows the table. With none, they are taken to watch the GM's."""
        hosting = self._players.hosting if self._players else None
        screens = [self._screen.shows_play] if self._screen and self._screen.is_open else []
        screens += [not hosting.invitation.hidden] if hosting and hosting.host.seats.seated else []
        return any(screens) or not screens

    def why_unseen(self) -> Notice | None:
        return self._loaded_screen().why_unseen()

    def ask(self, command: Command, on_ready: OnReady) -> None:
        """Ask for what the GM's own command waits for: the players for their part, and the GM for the rest."""
        from ui.features.asking.waiting import Waiting
        from ui.remote.roll_calls import RollCall, RollCalls

        host = self._players.hosting.host if self._players and self._players.hosting else None
        call, calls = RollCall(self._page.controller, command, on_ready, {}), host.calls if host else RollCalls()
        calls.add(call, Waiting(self._page, call, calls, is_own=True).is_open)
        if host:
            host.publish()

    def _show_call(self, call: RollCall, calls: RollCalls) -> None:
        from ui.features.asking.waiting import Waiting

        Waiting(self._page, call, calls, is_own=False)

    def _loaded_screen(self) -> PlayerScreen:
        from ui.features.player_screen.actions import PlayerScreen

        self._screen = self._screen or PlayerScreen(self._page, self._encounter, self._mat, self._calibrate)
        return self._screen

    def _loaded_players(self) -> Players:
        from ui.features.players.actions import Players
        from ui.features.players.hosting import Table

        table = Table(self._page, self._encounter, self.journal, self._mat, self._ping_screen, self._show_call)
        self._players = self._players or Players(table, lambda code: self._loaded_screen().show_code(code))
        return self._players

    def _calibrate(self, screen: device.Screen, show_card: Callable[[float], None]) -> None:
        from ui.features.true_size.calibration import Calibration

        self._page.show(Calibration(self._page, screen, self._mat.framing.keep_true_size, show_card))

    def _ping_screen(self, point: Point) -> None:
        if self._screen:
            self._screen.ping(point)
