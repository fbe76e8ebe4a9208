"""The gestures of the map's tools. Each makes at most one command, and so one undo step."""

from __future__ import annotations

import itertools
from collections.abc import Callable
from math import ceil, dist

from engine.board import Mark, Portal, Segment, Template, distance
from engine.board.shaping import rounded
from engine.commands.doors import SetPortal
from engine.commands.edit_map import AlignPicture, Draw, Erase, Paint, SetFog, SetLevel
from engine.limits import BadInput
from ui.controller.hand import Tool
from ui.features.map.props import OnProp
from ui.features.map.tools import MapTools
from ui.features.map.tracing import Chaining, Freehand, MovingCorner
from ui.features.map.traps import Trapping
from ui.kit.html import Html, h
from ui.kit.question import Question
from ui.mat import ground
from ui.mat.geometry import Point
from ui.mat.gesture import Gesture, square_of
from ui.mat.pointing import portal_at

_MOST_POINTS = 4_000


def _box(a: Point, b: Point) -> list[Point]:
    return [a, (b[0], a[1]), b, (a[0], b[1]), a]


class _Sketch(Gesture):
    """A drag that shows a sketch of its result until it is dropped."""

    def __init__(self, tools: MapTools, start: Point) -> None:
        super().__init__(start)
        self.tools, self.page, self.layers = tools, tools.page, tools.mat.layers
        self.board, self.kind = tools.page.state.board, tools.kind
        self.points = [self._kept(start)]

    def _kept(self, point: Point) -> Point:
        return round(max(0, min(self.board.columns, point[0])), 2), round(max(0, min(self.board.rows, point[1])), 2)

    def drag(self, point: Point) -> None:
        point = self._kept(point)
        if len(self.points) == _MOST_POINTS:
            self.points.pop()
        if dist(point, self.points[-1]) * self.layers.camera.scale > 2:
            self.points.append(point)
            self.layers.show("sketch", self.sketch())

    def drop(self, point: Point) -> None:
        self.drag(point)
        self.cancel()
        self.finish()

    def cancel(self) -> None:
        self.layers.show("sketch")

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
        return Mark(tuple(points), self.tools.ink, secret=self.page.hand.secret)

    def sketch(self) -> Html:
        return ground.mark(self._mark())

    def finish(self) -> None:
        if self.kind == "label":
            self.page.show(
                Question(self.page, "Label", "Text", lambda text: self.page.do(Draw((self._mark().but(text=text),))))
            )
        else:
            self.page.do(Draw((self._mark(),)))


class Eraser(_Sketch):
    def sketch(self) -> Html:
        return h("path.rubbing", d=ground.through(self.points))

    def finish(self) -> None:
        command = Erase(Mark(tuple(self.points)), min(10, max(0.2, 10 / self.layers.camera.scale)))
        if not command.plan(self.page.state).refusals:
            self.page.do(command)


class Brush(_Sketch):
    def _squares(self) -> int:
        if self.tools.fills_box:
            return self.boxed_squares()
        squares = [square_of(self.points[0])]
        for (x0, y0), (x1, y1) in zip(self.points, self.points[1:], strict=False):
            samples = ceil(2 * max(abs(x1 - x0), abs(y1 - y0), 0.5))
            squares += [
                square_of((x0 + (x1 - x0) * i / samples, y0 + (y1 - y0) * i / samples)) for i in range(1, samples + 1)
            ]
        return self.board.grid.of_squares(squares)

    def sketch(self) -> Html:
        return ground.outlined(
            self.board.grid, self._squares(), "template" if self.kind in ("open", "level") else self.kind
        )

    def finish(self) -> None:
        squares = self._squares()
        if squares and self.kind == "level":
            self.page.do(SetLevel(squares, self.tools.level))
        elif squares:
            self.page.do(Paint(squares, "open").but(ground=self.kind))


class Walls(_Sketch):
    def _lines(self) -> tuple[Segment, ...]:
        a, b = self.points[0], self.points[-1]
        if self.tools.snaps:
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
        """Draw the walls, door or window. A tap uses a square's nearest edge, or changes the door or window there."""
        lines, tapped = self._lines(), portal_at(self.page.state, self.start, self.layers.camera.scale)
        if not lines and tapped is not None and self.kind == "window":
            self.page.do(SetPortal(tapped, kind="window"))
        elif not lines and tapped is not None and (self.kind == "door" or self.board.portals[tapped].kind == "door"):
            self.tools.change_door(tapped)
        elif self.kind in ("door", "window"):
            line = lines[0] if lines else self._nearest_edge()
            portal = Portal(line, secret=self.page.hand.secret) if self.kind == "door" else Portal(line, "window")
            self.page.do(Draw(portals=(portal,)))
        elif lines or self.kind == "wall":
            self.page.do(Draw(walls=lines or (self._nearest_edge(),)))


class Fog(_Sketch):
    def finish(self) -> None:
        fog = SetFog("painted" if self.page.state.fog.mode == "off" else None)
        self.page.do(fog.but(**{self.kind: self.boxed_squares()}))


class Select(_Sketch):
    def finish(self) -> None:
        squares, grid = self.boxed_squares(), self.board.grid
        units = self.page.state.units.values()
        self.page.hand.select(u.id for u in units if u.at and squares & grid.box(*u.at, u.size, u.size))


class Measure(_Sketch):
    tags = True

    def sketch(self) -> Html:
        start, end = (self.board.clamped(square_of(point)) for point in (self.points[0], self.points[-1]))
        rise = self.board.level_at(end) - self.board.level_at(start)
        away = distance(start, end, self.page.state.settings.diagonals, dz=rise)
        if self.kind != "ruler":
            away = distance(start, end, "equal") if self.kind in ("square", "cube") else round(dist(start, end))
            origin, width = start, self.tools.width if self.kind == "line" else 1
            if self.kind == "cube":
                # A cube is dragged from corner to corner, but its template lies round its middle.
                x, y = (a if b >= a else a - away for a, b in zip(start, end, strict=True))
                origin, away = self.board.clamped((x + away // 2, y + away // 2)), away + 1
            self.page.hand.measure(Template("circle", origin, away, end, width=width).but(outline=self.kind))
            self.page.redraw()
        length = self.page.game.scale.words(away)
        self.tools.mat.tag(h("b", length), (end[0] + 0.5, end[1]))
        self.page.speak(length)
        return ground.route([start, end], 1)

    def finish(self) -> None:
        pass


class Ping(Gesture):
    def __init__(self, tools: MapTools, start: Point) -> None:
        super().__init__(start)
        self.mat = tools.mat

    def drop(self, point: Point) -> None:
        self.mat.ping(point)


class Calibrate(_Sketch):
    """A drag over three of the picture's own squares, which lines the picture up with the grid."""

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
        from engine.formats.uvtt import Map

        start, end, picture = self.points[0], self.points[-1], self.board.picture
        span = max(abs(end[0] - start[0]), abs(end[1] - start[1]))
        if picture is None or span < 0.2:
            raise BadInput("Drag across three of the picture's squares, from one corner to the opposite one.")
        ratio = 3 / span
        offset = ((start[0] - picture.x) * ratio, (start[1] - picture.y) * ratio)
        lined_up = Map(picture.width * ratio, picture.height * ratio, offset=offset).board(
            self.tools.scale, picture.image
        )
        self.page.hand.choose_tool("play")
        self.page.do(AlignPicture(lined_up.picture or picture, lined_up.columns, lined_up.rows))


_BY_TOOL: dict[Tool, Callable[[MapTools, Point], Gesture]] = {
    "marker": Marker,
    "ground": Brush,
    "walls": Walls,
    "trap": Trapping,
    "fog": Fog,
    "select": Select,
    "measure": Measure,
    "calibrate": Calibrate,
}


def begin(tools: MapTools, point: Point) -> Gesture:
    if tools.kind == "eraser":
        return Eraser(tools, point)
    if tools.kind == "chain":
        return Chaining(tools.chain, point, tools.snaps)
    if tools.kind == "freehand":
        return Freehand(tools.mat, point)
    if tools.kind == "move-ends":
        return MovingCorner(tools.mat, point, tools.snaps)
    if tools.page.hand.tool == "prop":
        return OnProp(tools.props, point)
    if tools.kind == "ping":
        return Ping(tools, point)
    return _BY_TOOL[tools.page.hand.tool](tools, point)
