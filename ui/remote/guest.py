"""The guest's end of the protocol. It holds only what the host has confirmed, so nothing is seen and then lost."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Literal

from engine.limits import BadInput
from engine.records.codec import ViewDecoder
from engine.records.patches import patched
from engine.seats.snapshot import SeatSnapshot
from engine.visibility.beats import Scene
from ui.controller.signal import Signal
from ui.remote import messages
from ui.remote.messages import LONGEST, MOST_WANTED, NO_REVISION, GuestStatus, Patch, Reply, Revision, Ticketed

Link = Literal["connecting", "connected", "reconnecting", "failed"]

# In ticks of about a second, without a word from the GM. A page that sleeps has no ticks, and so concludes nothing.
_DOUBT, _REDIAL, _GIVE_ADVICE = 5, 12, 17
# In ticks: how long a command may take before the player is told, and how long a picture may take.
_TRIES, _PICTURE_TIME = 8, 10
_MOST_EARLY = 50
_STILL_SENDING = "The last thing that you did is still on its way."
_NOT_CONNECTED = "You are not connected, so that was not done."
_LOST = "That did not reach the GM. If it does not show here in a moment, do it again."
_CUT_OFF = "The connection dropped before the answer came. If nothing happens once it is back, do it again."


class Guest:
    def __init__(self, key: str, send: Callable[[str], object], redial: Callable[[], object]) -> None:
        self.key, self._send, self._redial = key, send, redial
        self.status: GuestStatus | None = None
        self.snapshot: SeatSnapshot | None = None
        self.revision: Revision = NO_REVISION
        # What has been sent and not yet answered, and what was last sent.
        self.sending: Ticketed | None = None
        self.latest: Ticketed | None = None
        self.changed: Signal[[]] = Signal()
        # Sent with each new snapshot, along with the scene if play led to it.
        self.updated: Signal[[Scene | None]] = Signal()
        self.replied: Signal[[Reply]] = Signal()
        # Sent with every message, for those that leave nothing behind here, such as a ping.
        self.received: Signal[[messages.FromHost]] = Signal()
        self.pictured: Signal[[str, str]] = Signal()
        self._raw: dict[str, Any] = {}
        self._early: dict[Revision, Patch] = {}
        self._ticks = self._silent = self._tries = self._ticket = 0
        self._asleep = False
        # The last reply, if the GM's page has since taken it back.
        self._retracted = ""
        self._wanted: list[str] = []
        # The tick at which each picture was asked for.
        self._asked: dict[str, int] = {}

    @property
    def link(self) -> Link:
        if self._silent >= _GIVE_ADVICE:
            return "failed"
        if self.status is None:
            return "connecting"
        return "reconnecting" if self._silent >= _DOUBT else "connected"

    @property
    def table(self) -> SeatSnapshot | None:
        """The snapshot that a player's page draws: the table's or, while that is not shown, their own sheets."""
        if self.status is None:
            return None
        return self.snapshot if self.status.showing else self.status.sheets

    @property
    def is_over(self) -> bool:
        return self.status is not None and self.status.admission in ("ended", "removed")

    @property
    def is_slow(self) -> bool:
        """Whether what was sent has waited long for its answer."""
        return self.sending is not None and self._tries > _TRIES

    def is_outdated(self, text: str) -> bool:
        """Return whether this is something that the player was told, and that is no longer true."""
        if text == _STILL_SENDING:
            return self.sending is None
        if text == _NOT_CONNECTED:
            return self.link == "connected"
        if text in (_LOST, _CUT_OFF):
            return bool(self.status and self.latest and self.status.ticket >= self.latest.ticket)
        return text == self._retracted

    # Speaking

    def say(self, message: messages.FromGuest) -> None:
        self._send(messages.text_of(message))

    def greet(self) -> None:
        """Send a heartbeat. Call it too when the transport has just connected."""
        self.say(messages.Here(self.key, self.revision, self.status.serial if self.status else NO_REVISION))

    def lose_host(self) -> None:
        """Note that the transport has seen the host leave. The link is down until a host is heard again."""
        self._silent = max(self._silent, _DOUBT)
        self.changed.send()

    def wake(self) -> None:
        """Give the host a few seconds to answer: the page has been asleep, and its link is probably dead."""
        self._silent = max(self._silent, _DOUBT - 1)
        self._asleep = True
        self.greet()

    def ask(self, kind: type[Ticketed], *fields: object) -> None:
        """Send a message until it is answered. Raise `BadInput` if it cannot be sent now."""
        if self.status is None or self.link != "connected":
            raise BadInput(_NOT_CONNECTED)
        if self.sending:
            raise BadInput(_STILL_SENDING)
        message = kind(self.key, max(self._ticket, self.status.ticket) + 1, *fields)
        if len(messages.text_of(message)) > LONGEST:
            raise BadInput(f"That is longer than the limit of {LONGEST:,} characters.")
        self.sending = self.latest = message
        self._ticket, self._tries = message.ticket, 0
        self.say(message)

    def want(self, pictures: list[str]) -> None:
        """Ask for these pictures, a few at a time. List all that are lacking, the most needed first."""
        self._wanted = pictures
        self._asked = {k: at for k, at in self._asked.items() if k in pictures and self._ticks - at < _PICTURE_TIME}
        if fresh := [key for key in pictures if key not in self._asked][: MOST_WANTED - len(self._asked)]:
            self._asked |= dict.fromkeys(fresh, self._ticks)
            self.say(messages.Want(self.key, tuple(fresh)))

    def tick(self) -> None:
        """Count a second, and repeat whatever has had no answer."""
        if self.is_over:
            return
        before = self.link, self.sending, self.is_slow
        self._ticks, self._silent = self._ticks + 1, self._silent + 1
        if self._ticks % 2 == 0:
            self.greet()
        if self.sending:
            self._try_again(self.sending)
        self.want(self._wanted)
        if self._silent % _REDIAL == 0 or (self._asleep and self._silent > _DOUBT + 1):
            self._asleep = False
            self._redial()
        if before != (self.link, self.sending, self.is_slow):
            self.changed.send()

    def _try_again(self, message: Ticketed) -> None:
        self._tries += 1
        # A host that is heard may be holding the command while the GM decides something secret (R8).
        if not self.is_slow or self.link == "connected":
            self.say(message)
        else:
            self.sending = None
            self.replied.send(Reply(text=_LOST if self._tries == _TRIES + 1 else _CUT_OFF))

    # Hearing

    def heard(self, text: str) -> None:
        """Handle a message. An unreadable one is dropped, and the next heartbeat makes the host fill any gap."""
        before = self.link
        try:
            self._take(messages.read_from_host(text))
        except BadInput:
            return
        self._silent, self._asleep = 0, False
        if self.link != before:
            self.changed.send()

    def _take(self, message: messages.FromHost) -> None:
        match message:
            case GuestStatus():
                self._take_status(message)
            case messages.Whole() if message.revision > self.revision:
                self._adopt(message.revision, message.snapshot, None)
                self._take_early()
            case Patch() if message.revision > self.revision and len(self._early) < _MOST_EARLY:
                self._early[message.revision] = message
                self._take_early()
            case messages.Picture() if message.key in self._wanted:
                self._wanted.remove(message.key)
                self.pictured.send(message.key, message.data)
                self.want(self._wanted)
        self.received.send(message)

    def _take_early(self) -> None:
        while patch := self._early.pop((self.revision[0], self.revision[1] + 1), None):
            self._adopt(patch.revision, patched(self._raw, patch.edits), patch.scene)

    def _adopt(self, revision: Revision, raw: dict[str, Any], scene: Scene | None) -> None:
        if self.is_over:
            return
        self.snapshot = ViewDecoder().record(SeatSnapshot, raw, (self._raw, self.snapshot))
        self.revision, self._raw = revision, raw
        self._early = {later: message for later, message in self._early.items() if later > revision}
        self.updated.send(scene)

    def _take_status(self, status: GuestStatus) -> None:
        old = self.status
        if old and status.serial <= old.serial:
            return
        self.status = status
        if old and status.reply != old.reply:
            self._retracted = "" if status.reply.text else old.reply.text
        answered = self.sending is not None and (status.ticket >= self.sending.ticket or self.is_over)
        if answered:
            self.sending = None
        if self.is_over:
            self.snapshot, self._raw = None, {}
        if answered or old is None or status != old.but(serial=status.serial):
            self.changed.send()
        if old and status.showing and not old.showing:
            self.greet()
        if old and old.asked and not status.asked and old.serial[0] != status.serial[0] and not self.is_over:
            self.replied.send(Reply(text="The GM's page was reloaded before the GM could answer. Ask again."))
        # A reply in the first status was made before this page loaded, so it is not shown.
        if old and status.reply.text and (status.reply, status.serial[0]) != (old.reply, old.serial[0]):
            self.replied.send(status.reply)
