"""Drawing many walls at once, as a chain of taps or a freehand stroke, and moving their ends."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import dist

from engine.board import Segment
from engine.board.shaping import ends_of, nearest_corner, rounded, with_corner_moved
from engine.board.strokes import Stroke
from engine.commands.edit_map import Draw, MoveCorner
from engine.history.fight import Fight
from engine.words import counted
from ui.controller.answers import Done
from ui.kit.html import Html, h, join
from ui.mat import ground
from ui.mat.geometry import Point
from ui.mat.gesture import Gesture
from ui.mat.gm_mat import GmMat

# In pixels: how near a wall's end draws a new one onto it, and how near a finger must come to pick one up.
_MAGNET, _GRASP = 12, 22
# How far a freehand wall may stray from the stroke: the larger of so many pixels and this share of a square.
_SLACK_PIXELS, _SLACK = 2.5, 0.08


def _walls(points: Sequence[Point]) -> tuple[Segment, ...]:
    return tuple(rounded(*a, *b) for a, b in pairwise(points) if a != b)


def _dots(points: Iterable[Point]) -> Html:
    path = "".join([f"M{x} {y}h0" for x, y in points])
    return join(h("path", d=path, cls=look) for look in ("wall-ends rim", "wall-ends") if path)


def _on_mat(mat: GmMat, point: Point) -> Point:
    board = mat.page.state.board
    return round(max(0, min(board.columns, point[0])), 2), round(max(0, min(board.rows, point[1])), 2)


def _aimed(mat: GmMat, point: Point, snaps: bool) -> Point:
    """Return where a corner goes: on a wall's end that is close by, or else on the grid if it `snaps`."""
    x, y = _on_mat(mat, point)
    joined = nearest_corner(mat.page.state.board, (x, y), min(0.4, _MAGNET / mat.camera.scale))
    return joined or ((round(x), round(y)) if snaps else (x, y))


class Chain:
    """The corners that have been tapped. Each tap draws its wall at once, and all of them are one undo step."""

    def __init__(self, mat: GmMat) -> None:
        self.page, self.mat = mat.page, mat
        self.corners: list[Point] = []
        # The fight as the last tap left it. Any other change ends the chain.
        self._left: Fight | None = None

    def follow(self, is_in_hand: bool) -> None:
        if not is_in_hand or (self._left is not None and self._left is not self.page.controller.fight):
            self.finish()

    def ends(self) -> Html:
        return _dots(self.corners[:1] + self.corners[-1:])

    def finish(self) -> None:
        self.corners, self._left = [], None

    def add(self, point: Point, snaps: bool) -> None:
        """Add a corner. Tapping the last one again ends the chain, and tapping the first closes it."""
        page, corners, corner = self.page, self.corners, _aimed(self.mat, point, snaps)
        if len(corners) == 1 and dist(point, corners[0]) < min(0.4, _MAGNET / self.mat.camera.scale):
            corner = corners[0]
        if corner in corners[-1:]:
            self.finish()
            page.speak("The chain is finished.")
            return
        is_closed, self.corners, self._left = corner in corners[:1], [*corners, corner], None
        command, is_drawn = Draw(walls=_walls(self.corners)), True
        if len(corners) == 1:
            is_drawn = page.do(command)
        elif corners:
            # If it cannot take the last one's place, `do` says why.
            is_drawn = page.controller.revise(command) == Done() or page.do(Draw(walls=command.walls[-1:]))
        self._left = page.controller.fight
        page.speak(f"{counted(len(command.walls), 'wall')} in the chain.")
        if is_closed or not is_drawn:
            self.finish()
        page.redraw()


class Chaining(Gesture):
    """A press with the chain. A drag shows the next wall before it is drawn."""

    is_instant = True

    def __init__(self, chain: Chain, start: Point, snaps: bool) -> None:
        super().__init__(start)
        self.chain, self.mat, self.snaps = chain, chain.mat, snaps

    def drag(self, point: Point) -> None:
        start = self.chain.corners[-1:] or [_aimed(self.mat, self.start, self.snaps)]
        self.mat.layers.show("sketch", ground.walls(_walls([*start, _aimed(self.mat, point, self.snaps)])))

    def tap(self, with_shift: bool = False) -> None:
        self.chain.add(self.start, self.snaps)

    def drop(self, point: Point) -> None:
        self.cancel()
        if not self.chain.corners:
            self.tap()
        if _aimed(self.mat, point, self.snaps) not in self.chain.corners[-1:]:
            self.chain.add(point, self.snaps)

    def cancel(self) -> None:
        self.mat.layers.show("sketch")


class Freehand(Gesture):
    """A stroke along a cave's edge. It closes if it ends where it began, and joins any wall's end that it meets."""

    def __init__(self, mat: GmMat, start: Point) -> None:
        super().__init__(start)
        self.mat = mat
        self._stroke = Stroke(_aimed(mat, start, False), max(_SLACK, _SLACK_PIXELS / mat.camera.scale))

    def drag(self, point: Point) -> None:
        self._stroke.add(_on_mat(self.mat, point))
        self.mat.layers.show("sketch", ground.walls(_walls(self._stroke.points)))

    def tap(self, with_shift: bool = False) -> None:
        self.mat.page.inform("Drag along the edge to draw a wall freehand.")

    def drop(self, point: Point) -> None:
        self._stroke.add(_on_mat(self.mat, point))
        self.cancel()
        *points, last = self._stroke.points
        closes = len(points) > 2 and dist(last, points[0]) <= max(0.5, _GRASP / self.mat.camera.scale)
        if walls := _walls([*points, last, points[0]] if closes else [*points, _aimed(self.mat, last, False)]):
            self.mat.page.do(Draw(walls=walls))

    def cancel(self) -> None:
        self.mat.layers.show("sketch")


class MovingCorner(Gesture):
    """A drag of a wall's end. A drag from anywhere else slides the mat."""

    def __init__(self, mat: GmMat, start: Point, snaps: bool) -> None:
        super().__init__(start)
        self.mat, self.snaps, self.board = mat, snaps, mat.page.state.board
        # The keyboard's cursor stops only on the grid's corners, so it must reach the middle of a square.
        self.corner = nearest_corner(self.board, start, max(0.75, _GRASP / mat.camera.scale))
        self.pans = self.corner is None

    def _goal(self, point: Point) -> Point:
        goal = _aimed(self.mat, point, self.snaps)
        if goal != self.corner:
            return goal
        # The end in hand must not attract itself, or it could never be nudged.
        x, y = _on_mat(self.mat, point)
        return (round(x), round(y)) if self.snaps else (x, y)

    def drag(self, point: Point) -> None:
        if self.corner:
            goal = self._goal(point)
            moved = with_corner_moved(self.board, self.corner, goal)
            lines = (*moved.walls, *(portal.line for portal in moved.portals))
            ending = [line for line in lines if goal in (line[:2], line[2:])]
            self.mat.layers.show("sketch", join(ground.walls(ending), _dots([goal])))

    def drop(self, point: Point) -> None:
        self.cancel()
        if self.corner is None or point == self.start:
            self.mat.page.inform("Drag the end of a wall to move it.")
        elif (goal := self._goal(point)) != self.corner:
            self.mat.page.do(MoveCorner(self.corner, goal))

    def cancel(self) -> None:
        self.mat.layers.show("sketch")


def corner_dots(walls: Sequence[Segment]) -> Html:
    """Draw a dot on each wall's ends, to show what can be dragged."""
    return _dots(dict.fromkeys(ends_of(walls)))
