"""An invitation that is open in this tab: ties its host to the page, the connection and storage."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from engine.board.board import Point
from engine.visibility.players import PlayersView
from ui.browser import device, dom
from ui.browser.connection import Connection
from ui.browser.preferences import prefer, preference
from ui.controller.controller import Change
from ui.controller.showing import needs_curtain
from ui.features.players.heroes import StoredHeroes
from ui.features.players.pictures import Pictures
from ui.kit.gm_page import GmPage
from ui.mat.feed import Feed
from ui.mat.gm_mat import GmMat
from ui.remote.host import Host, Surroundings
from ui.remote.invitation import Invitation, write
from ui.remote.messages import LONGEST, Picture
from ui.remote.reach import Reach
from ui.remote.roll_calls import RollCall, RollCalls
from ui.storage.open_encounter import OpenEncounter
from ui.storage.open_journal import OpenJournal

KEPT = "invitation"
# The key of the encounter that was last on the table.
_SHOWN = "invitation-encounter"
_WATCH_MS = 2_000
# After this many watcher ticks with every seat silent, suspect the GM's own connection and redial.
_ALL_SILENT = 20
# The invitation's last use is stored this often, so that a reload late in a long session still resumes it.
_NOTED_MS = 600_000


class Table(NamedTuple):
    """The parts of the GM's page that hosting needs. `ping_screen` pings the player screen on this device."""

    page: GmPage
    encounter: OpenEncounter
    journal: OpenJournal
    mat: GmMat
    ping_screen: Callable[[Point], object]
    show_call: Callable[[RollCall, RollCalls], object]


def _seconds() -> float:
    return device.clock() / 1000


class Hosting:
    def __init__(self, table: Table, invitation: Invitation, on_change: Callable[[], object]) -> None:
        """Start hosting, with a new secret if the invitation has none. `on_change` is called when players change."""
        self._table, self.page, self._on_change = table, table.page, on_change
        self.invitation = invitation.but(visit=invitation.visit + 1)
        heroes = StoredHeroes(self.page.controller, table.encounter, table.journal)
        around = Surroundings(self._send, _seconds, self._send_picture, self._show_call, self.page.do, heroes)
        self.host = Host(self.page.controller, around, self.invitation.visit, invitation.seats)
        self.host.paused, self.host.may_show = invitation.paused, self._may_show
        # The rows of the link's QR code, once it has been drawn.
        self.code = ""
        self._is_open = True
        self._reach = Reach(invitation.servers)
        self._silent = 0
        # The warning that the page last drew.
        self._trouble = ""
        # A screen that sleeps takes the table away from every player.
        self._awake = device.WakeLock()
        self._awake.want(True)
        self._pictures = Pictures(table.encounter.images)
        self._connection = Connection(self._heard)
        self._watcher = dom.Timer(self._watch, _WATCH_MS)
        Feed(self.host, table.mat)
        self.host.changed.subscribe(self._seats_changed)
        table.journal.changed.subscribe(self.host.publish)
        self.host.told.subscribe(self._tell)
        self.host.pinged.subscribe(table.mat.point_out)
        self.host.pinged.subscribe(table.ping_screen)
        self.page.controller.subscribe(self._changed)
        dom.listen(dom.window, "online", lambda _: self._dial())
        self._follow_encounter()
        self._dial()
        self._watcher.start()

    @property
    def link(self) -> str:
        secret, only = self.invitation.secret, device.query("relay")
        is_only = only and only == self.invitation.servers.relay
        return secret and self.invitation.link(device.page_address(), only if is_only else "")

    @property
    def trouble(self) -> str:
        """A warning that says why nobody could join now and what to try, or ""."""
        return self._reach.warning()

    @property
    def unshown(self) -> str:
        """The reason why devices are not being shown the table, or ""."""
        if self.invitation.hidden:
            return "The table is hidden from the players."
        if self._table.encounter.real_key:
            return "Players wait while you look at a simulated fight."
        return "Players see the table once you start or explore." if self.page.state.phase == "setup" else ""

    def _may_show(self) -> bool:
        return not self.unshown

    def hide(self, hidden: bool) -> None:
        self.invitation = self.invitation.but(hidden=hidden)
        self._keep()
        self.host.publish()

    def _show_call(self, call: RollCall, at_once: bool) -> None:
        """Show a player's call to the GM. One that is not wanted `at_once` does not replace another's question."""
        if at_once or not self.page.strip:
            self._table.show_call(call, self.host.calls)

    def is_connected(self, key: str) -> bool:
        seat = self.host.seats.get(key)
        return seat is not None and seat.is_connected(_seconds())

    def end(self) -> None:
        """End the invitation. The connection stays a little, so that the players hear of it."""
        self.host.end()
        self._is_open = False
        self._awake.want(False)
        prefer(KEPT, "")
        dom.later(self._connection.hang_up, 5_000)

    def close(self) -> None:
        """Stop hosting, as another tab has taken the invitation over."""
        self._is_open = False
        self._awake.want(False)
        self._connection.hang_up()
        self.host.end()

    # The connection

    def _dial(self) -> None:
        if self._is_open:
            self._reach.dialled()
            for seat in self.host.seats:
                self.host.left(seat.peer)
            self._connection.dial()

    def _send(self, peers: Sequence[str], text: str) -> None:
        self._connection.order("send", text, peers)

    def _heard(self, kind: str, peer: str, text: str) -> None:
        self._reach.heard(kind, peer, text)
        match kind:
            case "heard":
                self.host.heard(peer, text)
            case "left":
                self.host.left(peer)
            case "dropped":
                self._dial()
            case "loaded" if not self.invitation.secret:
                self._connection.order("invent")
            case "loaded" | "invented":
                self.invitation = self.invitation.but(secret=peer, identity=text) if peer else self.invitation
                self._keep()
                self._connection.order("open", self.invitation.room(4 * LONGEST))
                self._connection.order("draw", self.link)
            case "drawn":
                self.code = text
                self._on_change()

    def _watch(self) -> None:
        if not self._is_open:
            return
        self._watcher.start()
        self._reach.tick(_WATCH_MS / 1000)
        self._silent = 0 if any(self.is_connected(seat.key) for seat in self.host.seats) else self._silent + 1
        has_lost_all = bool(self.host.seats.seated) and self._silent >= _ALL_SILENT
        if (has_lost_all or self._reach.cause == "unloaded") and self._reach.may_redial:
            self._dial()
        if device.now() - self.invitation.used > _NOTED_MS:
            self._keep()
        self.host.publish()
        if self._trouble != self.trouble:
            self._trouble = self.trouble
            self._on_change()

    def _send_picture(self, peer: str, key: str, view: PlayersView) -> None:
        async def send() -> None:
            if data := await self._pictures.text_of(view, key):
                self.host.send([peer], Picture(key, data))

        dom.spawn(send())

    # The page

    def _keep(self) -> None:
        if self._is_open and self.invitation.secret:
            self.invitation = self.invitation.but(
                used=device.now(), seats=self.host.seats.kept, paused=self.host.paused
            )
            prefer(KEPT, write(self.invitation))

    def _seats_changed(self) -> None:
        self._keep()
        self._on_change()

    def _tell(self, text: str) -> None:
        """Add to the notice that is showing, as that may be the cause, such as a trap's note."""
        if shown := self.page.notice:
            self.page.tell(shown._replace(text=f"{shown.text}\n{text}"[-2_000:]))
        else:
            self.page.inform(text)

    def _changed(self, change: Change) -> None:
        if not self._is_open:
            return
        if change.kind == "opened":
            self._follow_encounter()
        if needs_curtain(change, self.page.state) and not self.unshown:
            self.hide(True)
            self._on_change()

    def _follow_encounter(self) -> None:
        """Hide the table when another encounter opens already under way.

        One in setup is hidden until it starts anyway.
        """
        key, last = self._table.encounter.table_key, preference(_SHOWN)
        prefer(_SHOWN, key)
        if key != last and self.invitation.secret and not self.unshown:
            self.hide(True)
            self._on_change()
