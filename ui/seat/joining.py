"""Follows an invitation's link: keeps the connection up, and shows the lobby, the table or the player screen."""

from __future__ import annotations

import os
from typing import Protocol

from engine.limits import BadInput
from ui.browser import connection, device, dom
from ui.browser.connection import Connection
from ui.browser.locks import Lock
from ui.browser.preferences import prefer, preference
from ui.remote.guest import Guest
from ui.remote.invitation import from_link
from ui.remote.reach import Reach
from ui.seat.images import SentImages
from ui.seat.lobby import Lobby, show_ending, show_refusal

# In bytes: a snapshot of a great map, or a handout's picture.
_LONGEST = 40_000_000
_TICK_MS = 1_000
# How the last invitation ended for this browser: its secret, "ended" or "removed", and the key of the seat.
_OVER = "over"


class _Showing(Protocol):
    is_screen: bool


class Joining:
    async def start(self) -> None:
        dom.listen(dom.window, "hashchange", lambda _: device.reload())
        try:
            self._invitation = from_link(device.fragment(), device.query("relay"))
            if not connection.is_possible():
                raise BadInput(
                    "This browser cannot connect from this address. It needs https://, and WebRTC turned on."
                )
        except BadInput as error:
            show_refusal(str(error))
            return
        if ending := _ending(self._invitation.secret):
            show_ending(ending)
            return
        key = await _seat_key(self._invitation.secret)
        # The transport's name for the GM's page, once that has proved who it is.
        self._gm = ""
        self._showing: _Showing | None = None
        self._connection = Connection(self._heard)
        self._reach = Reach(self._invitation.servers)
        self._dial()
        guest = self._guest = Guest(key, self._send, self._redial)
        self._images, self._lobby = SentImages(guest), Lobby(guest, self._reach, self._dial)
        guest.changed.subscribe(self._follow)
        guest.updated.subscribe(lambda _: self._follow() if self._showing is None else None)
        dom.on_unexpected_error(self._lobby.apologise)
        dom.listen(dom.document, "visibilitychange", lambda _: None if dom.document.hidden else self._wake())
        dom.listen(dom.window, "online", lambda _: self._wake())
        self._ticker = dom.Timer(self._tick, _TICK_MS)
        self._ticker.start()
        guest.greet()

    def _tick(self) -> None:
        self._ticker.start()
        self._reach.tick()
        self._guest.tick()
        if self._guest.link == "failed":
            self._lobby.draw()

    def _wake(self) -> None:
        self._reach.hurry()
        self._guest.wake()

    def _redial(self) -> None:
        if self._reach.may_redial:
            self._dial()

    def _dial(self) -> None:
        self._gm = ""
        self._reach.dialled()
        self._connection.dial()

    def _send(self, text: str) -> None:
        if self._gm:
            self._connection.order("send", text, [self._gm])

    def _heard(self, kind: str, peer: str, text: str) -> None:
        self._reach.heard(kind, peer, text)
        match kind:
            case "heard":
                self._guest.heard(text)
            case "loaded":
                self._connection.order("open", self._invitation.room(_LONGEST))
            case "joined":
                self._gm = peer
                self._guest.greet()
            case "dropped":
                self._dial()

    def _follow(self) -> None:
        guest, status = self._guest, self._guest.status
        if guest.is_over:
            self._connection.hang_up()
            if status:
                prefer(_OVER, f"{self._invitation.secret} {status.admission} {guest.key}")
        elif status and status.admission == "seated" and (guest.snapshot or guest.table):
            if self._showing is None:
                self._showing = self._screen() if status.screen else self._table()
                self._lobby.draw()
            elif self._showing.is_screen != status.screen:
                device.reload()

    def _screen(self) -> _Showing:
        from ui.seat.far_screen import FarScreen

        return FarScreen(self._guest, self._images)

    def _table(self) -> _Showing:
        from ui.seat.wiring import SeatWiring

        table = SeatWiring(self._guest, self._images, self._lobby.choose_again)
        self._lobby.cover(table.page, table.show_my_sheet)
        return table


def _ending(secret: str) -> str:
    """Return "ended" or "removed" if this browser has heard so. A removal spares a tab that has a seat of its own."""
    table, ending, key = (*preference(_OVER).split(), "", "", "")[:3]
    own_table, _, own_key = preference("seat", this_tab=True).partition(" ")
    is_spared = ending == "removed" and own_table == secret and own_key != key
    return ending if table == secret and not is_spared else ""


async def _seat_key(secret: str) -> str:
    """Return this tab's key, or else this browser's, unless another tab is in that seat now."""
    for this_tab in (True, False):
        table, _, key = preference("seat", this_tab).partition(" ")
        if table == secret and await Lock(f"seat:{key}").is_ours():
            break
    else:
        key = os.urandom(16).hex()
        Lock(f"seat:{key}")
    for this_tab in (True, False):
        prefer("seat", f"{secret} {key}", this_tab)
    return key
