"""Who is at the table, as the GM's page keeps it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from itertools import count
from math import inf
from unicodedata import normalize

from engine.records import Record
from ui.remote.messages import MOST_SEATS, NO_REVISION, Admission, GuestStatus, Reply, Revision

# Seconds of silence after which a device counts as disconnected. It sends a heartbeat every 2.
SILENCE = 7
_BURST, _EACH_SECOND = 40, 15
_numbers = count()


class KeptSeat(Record):
    """The part of a seat that survives a reload of the GM's page."""

    key: str
    name: str
    units: tuple[str, ...]
    screen: bool
    removed: bool


class Seat:
    """A guest's place. `units` are those that it holds, and `claimed` those that it has asked for, both by key."""

    def __init__(self, key: str) -> None:
        self.key = key
        self.number = next(_numbers)
        self.name = ""
        self.screen = False
        self.admission: Admission = "new"
        self.units: tuple[str, ...] = ()
        self.claimed: tuple[str, ...] = ()
        # The transport's name for the device that last spoke with this key.
        self.peer = ""
        self.heard_at = -inf
        self.ticket = 0
        self.reply = Reply()
        self._is_true: Callable[[], bool] | None = None
        # The status that was last sent.
        self.status = GuestStatus(NO_REVISION, "new", ticket=-1)
        # The table's revision at this seat's last heartbeat.
        self.revision_then: Revision = NO_REVISION
        # Heartbeats to let pass before the whole snapshot is sent again, and how many that was last time.
        self.patience = self.last_patience = 0

    @property
    def is_seated(self) -> bool:
        return self.admission == "seated"

    def is_connected(self, now: float) -> bool:
        return bool(self.peer) and now - self.heard_at < SILENCE

    def say(self, text: str, rule: str = "", alert: bool = True, can_ask: bool = False) -> None:
        self.reply, self._is_true = Reply(self.reply.number + 1, text, rule, alert, can_ask), None

    def say_while(self, is_true: Callable[[], bool], text: str) -> None:
        """Say something that is taken off the player's screen once it is no longer true."""
        self.say(text)
        self._is_true = is_true

    def review_reply(self) -> None:
        if self._is_true and not self._is_true():
            self.say("")


def plain_name(name: str) -> str:
    """Return the name without invisible characters, by which it could pass for another."""
    return " ".join("".join(filter(str.isprintable, normalize("NFKC", name))).split())[:40]


class Seats:
    def __init__(self, kept: Iterable[KeptSeat] = ()) -> None:
        self._by_key: dict[str, Seat] = {}
        for each in kept:
            seat = self._by_key[each.key] = Seat(each.key)
            seat.name, seat.units, seat.claimed, seat.screen = each.name, each.units, each.units, each.screen
            seat.admission = "removed" if each.removed else "seated"

    def __iter__(self) -> Iterator[Seat]:
        return iter(list(self._by_key.values()))

    def get(self, key: str) -> Seat | None:
        return self._by_key.get(key)

    @property
    def seated(self) -> list[Seat]:
        return [seat for seat in self if seat.is_seated]

    @property
    def kept(self) -> tuple[KeptSeat, ...]:
        kept = (seat for seat in self if seat.admission in ("seated", "removed"))
        return tuple(KeptSeat(s.key, s.name, s.units, s.screen, not s.is_seated) for s in kept)

    def of(self, key: str, peer: str) -> Seat:
        """Return this key's seat, and bind the peer to it alone. Only the latest few unadmitted seats are kept."""
        for other in self:
            if other.peer == peer and other.key != key:
                other.peer = ""
                if other.admission in ("new", "waiting"):
                    del self._by_key[other.key]
        if key not in self._by_key:
            strangers = [seat for seat in self if seat.admission in ("new", "waiting")]
            if len(strangers) >= MOST_SEATS:
                del self._by_key[min(strangers, key=lambda seat: (seat.admission == "waiting", seat.heard_at)).key]
            self._by_key[key] = Seat(key)
        seat = self._by_key[key]
        if seat.peer != peer:
            seat.peer, seat.patience, seat.last_patience = peer, 0, 0
        return seat

    def free_name(self, wanted: str, seat: Seat) -> str:
        """Return the wanted name, numbered if need be, so that nobody passes for another or for the GM."""
        taken = {"gm", "the gm", *(other.name.casefold() for other in self if other is not seat and other.is_seated)}
        names = (f"{wanted} {number}" if number > 1 else wanted for number in range(1, MOST_SEATS + 4))
        return next(name for name in names if name.casefold() not in taken)


class Allowance:
    """A token-bucket rate limit for each device. A long message costs more tokens."""

    def __init__(self) -> None:
        self._left: dict[str, tuple[float, float]] = {}

    def spend(self, peer: str, characters: int, now: float) -> bool:
        left, then = self._left.pop(peer, (_BURST, now))
        left, price = min(_BURST, left + (now - then) * _EACH_SECOND), 1 + characters // 4_000
        self._left[peer] = (left - price if left >= price else left), now
        if len(self._left) > 4 * MOST_SEATS:
            del self._left[next(iter(self._left))]
        return left >= price
