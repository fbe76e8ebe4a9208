"""Presses with the other tools. Each is one command, and so one undo step."""

from __future__ import annotations

import itertools
from math import ceil, dist
from typing import TYPE_CHECKING, Any, cast

from engine.board import Mark, Portal, Segment, Template, distance
from engine.board.shaping import rounded
from engine.core.mapping import Draw, Erase, Paint, SetFog, SetPortal
from engine.words import counted

from ..html import Html, h
from ..stage.camera import Point
from ..views import ground, miniatures
from . import playing
from .gesture import Gesture, square_of

if TYPE_CHECKING:
    from ..app import App

_MOST_POINTS = 4_000


def _box(a: Point, b: Point) -> list[Point]:
    return [a, (b[0], a[1]), b, (a[0], b[1]), a]


class _Sketch(Gesture):
    """Shows a sketch while it is dragged."""

    def __init__(self, app: App, start: Point) -> None:
        super().__init__(app, start)
        self.desk, self.board = app.desk, app.state.board
        self.kind = app.desk.options.get(app.desk.tool, "")
        self.points = [self._kept(start)]

    def _kept(self, point: Point) -> Point:
        return round(max(0, min(self.board.columns, point[0])), 2), round(max(0, min(self.board.rows, point[1])), 2)

    def drag(self, point: Point) -> None:
        point = self._kept(point)
        if len(self.points) == _MOST_POINTS:
            self.points.pop()
        if dist(point, self.points[-1]) * self.scene.camera.scale > 2:
            self.points.append(point)
            self.scene.show("sketch", self.sketch())

    def drop(self, point: Point) -> None:
        self.drag(point)
        self.cancel()
        self.finish()

    def cancel(self) -> None:
        self.scene.show("sketch")

    def boxed_squares(self) -> int:
        (x0, y0), (x1, y1) = (self.board.clamped(square_of(p)) for p in (self.points[0], self.points[-1]))
        return self.board.grid.box(min(x0, x1), min(y0, y1), abs(x1 - x0) + 1, abs(y1 - y0) + 1)

    def sketch(self) -> Html:
        return ground.outlined(self.board.grid, self.boxed_squares(), "template")

    def finish(self) -> None:
        raise NotImplementedError


class Marker(_Sketch):
    def _mark(self) -> Mark:
        first, last = self.points[0], self.points[-1]
        points = {"line": [first, last], "box": _box(first, last), "label": [last]}.get(self.kind, self.points)
        return Mark(tuple(points), cast(Any, self.desk.options["ink"]))

    def sketch(self) -> Html:
        return ground.marks([self._mark()])

    def finish(self) -> None:
        if self.kind == "label":
            from ..dialogs.question import Question

            self.app.show(
                Question(self.app, "Label", "Text", lambda text: self.app.do(Draw((self._mark().but(text=text),))))
            )
        else:
            self.app.do(Draw((self._mark(),)))


class Eraser(_Sketch):
    def sketch(self) -> Html:
        return h("path.rubbing", d=ground.through(self.points))

    def finish(self) -> None:
        command = Erase(Mark(tuple(self.points)), min(10, max(0.2, 10 / self.scene.camera.scale)))
        if not command.plan(self.app.state).refusals:
            self.app.do(command)


class Brush(_Sketch):
    def _squares(self) -> int:
        if "box" in self.desk.switches:
            return self.boxed_squares()
        squares = [square_of(self.points[0])]
        for (x0, y0), (x1, y1) in zip(self.points, self.points[1:], strict=False):
            steps = ceil(2 * max(abs(x1 - x0), abs(y1 - y0), 0.5))
            squares += [
                square_of((x0 + (x1 - x0) * i / steps, y0 + (y1 - y0) * i / steps)) for i in range(1, steps + 1)
            ]
        return self.board.grid.of_squares(squares)

    def sketch(self) -> Html:
        return ground.outlined(self.board.grid, self._squares(), "template" if self.kind == "open" else self.kind)

    def finish(self) -> None:
        if squares := self._squares():
            self.app.do(Paint(squares, cast(Any, self.kind)))


class Walls(_Sketch):
    def _lines(self) -> tuple[Segment, ...]:
        a, b = self.points[0], self.points[-1]
        if "snap" in self.desk.switches:
            a, b = ((round(x), round(y)) for x, y in (a, b))
        corners = _box(a, b) if self.kind == "room" and a[0] != b[0] and a[1] != b[1] else [a, b]
        return tuple(rounded(*p, *q) for p, q in itertools.pairwise(corners) if p != q)

    def sketch(self) -> Html:
        return ground.walls(self._lines())

    def _nearest_edge(self) -> Segment:
        (x, y), (left, top) = self.points[0], self.board.clamped(square_of(self.points[0]))
        upright = abs(x - round(x)) < abs(y - round(y))
        return (round(x), top, round(x), top + 1) if upright else (left, round(y), left + 1, round(y))

    def finish(self) -> None:
        """A tap puts one on the nearest edge of a square, or changes the door or window that is there."""
        lines, tapped = self._lines(), playing.portal_at(self.app, self.start)
        if self.kind in ("door", "window"):
            kind = cast(Any, self.kind)
            if not lines and tapped is not None:
                self.app.do(SetPortal(tapped, kind=kind))
            else:
                self.app.do(Draw(portals=(Portal(lines[0] if lines else self._nearest_edge(), kind),)))
        elif lines or self.kind == "wall":
            self.app.do(Draw(walls=lines or (self._nearest_edge(),)))


class Fog(_Sketch):
    def finish(self) -> None:
        mode = "painted" if self.app.state.fog.mode == "off" else None
        self.app.do(SetFog(cast(Any, mode)).but(**{self.kind: self.boxed_squares()}))


class Select(_Sketch):
    def finish(self) -> None:
        squares, grid = self.boxed_squares(), self.board.grid
        units = self.app.state.units.values()
        self.desk.selected = tuple(u.id for u in units if u.at and squares & grid.box(*u.at, u.size, u.size))
        self.app.render()


class Measure(_Sketch):
    tags = True

    def sketch(self) -> Html:
        start, end = (self.board.clamped(square_of(point)) for point in (self.points[0], self.points[-1]))
        away = distance(start, end, self.app.state.settings.diagonals)
        if self.kind != "ruler":
            away = round(dist(start, end)) if self.kind != "square" else distance(start, end, "equal")
            self.desk.template = Template(cast(Any, self.kind), start, away, end)
            self.app.render()
        self.app.display.stage.tag(h("b", counted(away, "square")), (end[0] + 0.5, end[1]))
        self.app.display.speak(counted(away, "square"))
        return ground.route([start, end], 1)

    def finish(self) -> None:
        self.app.render()


class Ping(Gesture):
    def drop(self, point: Point) -> None:
        from ..browser.device import now

        self.scene.show("effects", miniatures.ping(point, now()))
        if self.app.broadcast:
            self.app.broadcast.ping(point)


class Calibrate(_Sketch):
    """A drag over three of the picture's own squares lines it up with the grid."""

    def _kept(self, point: Point) -> Point:
        return point

    def sketch(self) -> Html:
        (x0, y0), (x1, y1) = self.points[0], self.points[-1]
        boxes = (
            _box((x0 + (x1 - x0) * i / 3, y0), (x1, y0 + (y1 - y0) * j / 3))
            for i, j in ((0, 3), (1, 3), (2, 3), (0, 1), (0, 2))
        )
        return h("path.gauge", d="".join(map(ground.through, boxes)))

    def finish(self) -> None:
        from ..actions.mapping import align_picture

        self.app.attempt(align_picture, self.app, self.points[0], self.points[-1])


_BY_TOOL = {
    "marker": Marker,
    "ground": Brush,
    "walls": Walls,
    "fog": Fog,
    "select": Select,
    "measure": Measure,
    "calibrate": Calibrate,
}


def begin(app: App, point: Point, touch: bool) -> Gesture:
    desk = app.desk
    if desk.tool == "select" and (unit := playing.unit_at(app, point, touch)):
        return playing.OnMiniature(app, point, unit)
    special = {"eraser": Eraser, "ping": Ping}.get(desk.options.get(desk.tool, ""))
    return (special or _BY_TOOL[desk.tool])(app, point)
