"""Where the mat lies in its window. Lengths on the mat are in squares; `scale` is pixels a square."""

from __future__ import annotations

from collections.abc import Sequence
from math import ceil, copysign

from engine.board.board import Place
from ui.mat.geometry import Box, Point, box_around

WAYS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}

# Wide enough for the largest mat on a phone, and for a true inch on any screen.
_SMALLEST, _LARGEST = 0.5, 2_000.0
# Scales: below LABELLED a miniature loses its labels, and framing keeps above READABLE if it can.
LABELLED, READABLE = 26.0, 28.0
# PLAYABLE is easy to touch, and `fit_round` goes no closer than _ROOMY unless it is told to.
PLAYABLE, _ROOMY = 38.0, 52.0
# So many pixels of the mat always stay in the window.
_KEPT_IN_VIEW = 40


class Camera:
    def __init__(self) -> None:
        self.x = self.y = 0.0
        self.scale = 48.0
        self.width = self.height = 1.0
        # The pixels that bars cover at the window's left, top, right and bottom.
        self.margins = (0.0, 0.0, 0.0, 0.0)
        # Whether real miniatures are on the screen, so that `keep_near` may shift only by whole squares.
        self.pinned = False

    def on_mat(self, point: Point) -> Point:
        return (point[0] - self.x) / self.scale, (point[1] - self.y) / self.scale

    def on_screen(self, point: Point) -> Point:
        return point[0] * self.scale + self.x, point[1] * self.scale + self.y

    @property
    def room(self) -> Point:
        left, top, right, bottom = self.margins
        return max(1.0, self.width - left - right), max(1.0, self.height - top - bottom)

    @property
    def middle(self) -> Point:
        return self.margins[0] + self.room[0] / 2, self.margins[1] + self.room[1] / 2

    def take(self, other: Camera) -> None:
        self.x, self.y, self.scale = other.x, other.y, other.scale

    def pan(self, dx: float, dy: float) -> None:
        self.x, self.y = self.x + dx, self.y + dy

    def zoom(self, scale: float, about: Point | None = None) -> None:
        about = about or self.middle
        fixed = self.on_mat(about)
        self.scale = max(_SMALLEST, min(_LARGEST, scale))
        self.x, self.y = about[0] - fixed[0] * self.scale, about[1] - fixed[1] * self.scale

    def centre(self, point: Point) -> None:
        x, y = self.on_screen(point)
        self.pan(self.middle[0] - x, self.middle[1] - y)

    def fit(self, box: Box, largest: float = 96) -> None:
        left, top, right, bottom = box
        self.zoom(min(self.room[0] / (right - left), self.room[1] / (bottom - top), largest))
        self.centre(((left + right) / 2, (top + bottom) / 2))

    def fit_round(self, footprints: Sequence[Place], margin: float, largest: float = _ROOMY) -> None:
        """Fit all the footprints in view, no closer than `largest`."""
        self.fit(box_around(footprints, margin), largest)

    def fill(self, columns: int, rows: int) -> None:
        """Pan so that as little as possible of the window lies outside the mat."""

        def placed(at: float, size: float, start: float, room: float) -> float:
            return start + (room - size) / 2 if size <= room else max(start + room - size, min(start, at))

        self.x = placed(self.x, columns * self.scale, self.margins[0], self.room[0])
        self.y = placed(self.y, rows * self.scale, self.margins[1], self.room[1])

    def cover(self, columns: int, rows: int, keeping: Sequence[Point]) -> None:
        """Pan the mat under the bars too, to the window's edges, unless that would hide a point to keep in view."""
        was = self.x, self.y
        self.x, self.y = (
            max(length - size, min(0, at)) if size >= length - 1 else at
            for at, size, length in (
                (self.x, columns * self.scale, self.width),
                (self.y, rows * self.scale, self.height),
            )
        )
        if not all(map(self.shows, keeping)):
            self.x, self.y = was

    def keep_near(self, columns: int, rows: int) -> None:
        """Pan back, if need be, so that some of the mat stays on screen."""

        def near(at: float, squares: int, room: float) -> float:
            way = self._nearest(at, squares, room) - at
            return at + (copysign(ceil(abs(way) / self.scale), way) * self.scale if self.pinned else way)

        self.x, self.y = near(self.x, columns, self.width), near(self.y, rows, self.height)

    def stays_near(self, dx: float, dy: float, columns: int, rows: int) -> bool:
        x, y = self.x + dx, self.y + dy
        return (self._nearest(x, columns, self.width), self._nearest(y, rows, self.height)) == (x, y)

    def _nearest(self, at: float, squares: int, room: float) -> float:
        """Return the offset nearest to `at`, along one axis, at which some of the mat is in the window."""
        return max(_KEPT_IN_VIEW - squares * self.scale, min(room - _KEPT_IN_VIEW, at))

    def shows(self, point: Point, border: float = 0.5) -> bool:
        (x, y), (middle_x, middle_y), pad = self.on_screen(point), self.middle, border * self.scale - 1
        return abs(x - middle_x) <= self.room[0] / 2 - pad and abs(y - middle_y) <= self.room[1] / 2 - pad
