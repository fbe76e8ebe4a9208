"""Where the mat lies in its window. Lengths on the mat are in squares; `scale` is pixels a square."""

from __future__ import annotations

Point = tuple[float, float]

# Wide enough for the largest mat on a phone, and for a true inch on any screen.
_SMALLEST, _LARGEST = 0.5, 2_000.0
# Below this a miniature is too small to read or to touch.
_PLAYABLE = 38.0


class Camera:
    def __init__(self) -> None:
        self.x = self.y = 0.0
        self.scale = 48.0
        self.width = self.height = 1.0
        # What floats over the window's left, top, right and bottom.
        self.margins = (0.0, 0.0, 0.0, 0.0)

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

    def fit(self, columns: int, rows: int, playable: bool = False) -> None:
        """The whole mat or, if that would not be `playable` and must be, its middle."""
        whole = min(self.room[0] / columns, self.room[1] / rows, 96)
        self.zoom(_PLAYABLE if playable and whole < _PLAYABLE * 0.75 else whole)
        self.centre((columns / 2, rows / 2))

    def fill(self, columns: int, rows: int) -> None:
        """Shows no more bare table than it must."""

        def placed(at: float, size: float, start: float, room: float) -> float:
            return start + (room - size) / 2 if size <= room else max(start + room - size, min(start, at))

        self.x = placed(self.x, columns * self.scale, self.margins[0], self.room[0])
        self.y = placed(self.y, rows * self.scale, self.margins[1], self.room[1])

    def keep_near(self, columns: int, rows: int) -> None:
        """Some of the mat always stays on screen."""
        self.x = max(40 - columns * self.scale, min(self.width - 40, self.x))
        self.y = max(40 - rows * self.scale, min(self.height - 40, self.y))

    def stays_near(self, dx: float, dy: float, columns: int, rows: int) -> bool:
        x, y = self.x + dx, self.y + dy
        return 40 - columns * self.scale <= x <= self.width - 40 and 40 - rows * self.scale <= y <= self.height - 40

    def shows(self, point: Point, border: float = 0.5) -> bool:
        (x, y), (middle_x, middle_y), pad = self.on_screen(point), self.middle, border * self.scale - 1
        return abs(x - middle_x) <= self.room[0] / 2 - pad and abs(y - middle_y) <= self.room[1] / 2 - pad
