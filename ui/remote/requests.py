"""What players have asked, and the GM has yet to answer."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from ui.remote.seats import Seat

Topic = Literal["seat", "play", "dice"]
Answer = tuple[str, Callable[[], object]]


class Request(NamedTuple):
    """`why` is what the rules have against it, and only the GM is told. It lapses once it no longer `stands`."""

    number: int
    seat: Seat
    topic: Topic
    text: str
    why: str
    answers: tuple[Answer, ...]
    stands: Callable[[], bool]


class Requests:
    """A seat has at most one on each topic, so nobody can bury the GM in them."""

    def __init__(self) -> None:
        self._open: list[Request] = []
        self._count = 0

    def __iter__(self) -> Iterator[Request]:
        return iter(list(self._open))

    def add(
        self, seat: Seat, topic: Topic, text: str, *answers: Answer, why: str = "", stands: Callable[[], bool]
    ) -> None:
        self.drop(seat, topic)
        self._count += 1
        self._open.append(Request(self._count, seat, topic, text, why, answers, stands))

    def of(self, seat: Seat) -> Request | None:
        return next((request for request in reversed(self._open) if request.seat is seat), None)

    def take(self, number: int) -> Request | None:
        found = next((request for request in self._open if request.number == number), None)
        self._open = [request for request in self._open if request is not found]
        return found

    def drop(self, seat: Seat, topic: Topic | None = None) -> None:
        self._open = [each for each in self._open if each.seat is not seat or topic not in (None, each.topic)]

    def lapse(self) -> list[Request]:
        """Drops those that no longer stand, and gives them."""
        lapsed = [request for request in self._open if not request.stands()]
        self._open = [request for request in self._open if request not in lapsed]
        return lapsed
