"""What players have asked, and the GM has yet to answer."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from ui.remote.roll_calls import RollCall
from ui.remote.seats import Seat

# "dice" asks permission to roll real dice, "rolls" is a deed that waits for some, and "reaction" for an answer.
Topic = Literal["seat", "play", "dice", "rolls", "reaction", "sheet", "portrait"]
Answer = tuple[str, Callable[[], object]]


class Request(NamedTuple):
    """A question for the GM, which lapses once it is no longer current.

    `why` is what the rules have against it, and only the GM is told.
    A `firm` request cannot be withdrawn, and its `unit` does nothing else until it is answered. Its seat is not
    told of a `secret` one. `points` and the address of a `picture` say what a change of a sheet holds.
    """

    seat: Seat
    topic: Topic
    text: str
    answers: tuple[Answer, ...]
    is_current: Callable[[], bool]
    why: str = ""
    unit: str = ""
    firm: bool = False
    call: RollCall | None = None
    secret: bool = False
    points: tuple[str, ...] = ()
    picture: str = ""
    number: int = 0


class Requests:
    """The open requests. A seat has at most one for each topic and unit, so nobody can bury the GM in them."""

    def __init__(self) -> None:
        self._open: list[Request] = []
        self._count = 0

    def __iter__(self) -> Iterator[Request]:
        return iter(list(self._open))

    def add(self, request: Request) -> None:
        self._count += 1
        self._drop(lambda old: (old.seat, old.topic, old.unit) == (request.seat, request.topic, request.unit))
        self._drop(lambda old: old.call is not None and old.call is request.call)
        self._open.append(request._replace(number=self._count))

    def of(self, seat: Seat) -> Request | None:
        return next((request for request in reversed(self._open) if request.seat is seat), None)

    def holds_up(self, unit: str) -> bool:
        return any(request.firm and request.unit == unit for request in self._open)

    def holds_up_in_secret(self, unit: str) -> bool:
        return any(request.secret and request.unit == unit for request in self._open)

    def for_call(self, call: RollCall) -> Request | None:
        return next((request for request in self._open if request.call is call), None)

    def take(self, number: int) -> Request | None:
        return next(iter(self._drop(lambda request: request.number == number)), None)

    def drop(self, seat: Seat, topic: Topic | None = None) -> None:
        self._drop(lambda request: request.seat is seat and topic in (None, request.topic))

    def withdraw(self, seat: Seat) -> None:
        self._drop(lambda request: request.seat is seat and not request.firm)

    def lapse(self) -> list[Request]:
        """Drop the requests that are no longer current, and return them."""
        return self._drop(lambda request: not request.is_current())

    def _drop(self, goes: Callable[[Request], bool]) -> list[Request]:
        gone = list(filter(goes, self._open))
        self._open = [request for request in self._open if request not in gone]
        return gone
