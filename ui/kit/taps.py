"""Detects the accidental second half of a double tap, so that one intention gives one command."""

from __future__ import annotations

from collections.abc import Callable
from math import dist

# Nobody reads a control and taps it sooner than this after it has changed.
_TOO_SOON_MS = 300
# A finger that stays down this long makes a long press.
LONG_MS = 500
_SAME_PLACE = {"touch": 24, "pen": 12}


class Tap:
    """A press on a control or the mat. `point` is None for a key press, and `meaning` is what the tap would do."""

    def __init__(
        self, time: float, point: tuple[float, float] | None, pointer: str, control: object, meaning: object
    ) -> None:
        self.time, self.point, self.pointer, self.control, self.meaning = time, point, pointer, control, meaning
        self.working = 0

    def lands_on(self, other: Tap) -> bool:
        if self.control is not None and self.control == other.control:
            return True
        return bool(self.point and other.point and dist(self.point, other.point) <= _SAME_PLACE.get(self.pointer, 8))


class Taps:
    """A filter for stray taps. A tap is timed from the end of its work, so one queued behind it is too soon."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self.last: Tap | None = None
        self._clock = clock

    def is_stray(self, tap: Tap) -> bool:
        last = self.last
        if last is None or not tap.lands_on(last):
            return False
        return bool(last.working) or (tap.meaning != last.meaning and tap.time - last.time < _TOO_SOON_MS)

    def done(self, tap: Tap | None) -> None:
        if tap:
            tap.time = self._clock()

    def forget(self) -> None:
        """Forget the last tap. A key or a drag since then shows that the next tap is deliberate."""
        self.last = None
