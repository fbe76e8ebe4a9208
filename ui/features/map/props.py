"""The prop tool, which moves, turns, resizes and hides the pictures on the map. The engine calls them decals."""

from __future__ import annotations

from functools import partial
from math import ceil, cos, radians, sin

from engine import limits
from engine.board import Board
from engine.board.board import Decal, Scenery
from engine.commands.decals import PutDecal, TakeDecal
from engine.words import square_name
from ui.browser import files
from ui.controller.controller import Change
from ui.features.map.scenery import SceneryPicker
from ui.kit.help_link import help_link
from ui.kit.html import Child, Html, h
from ui.kit.widgets import bar, button, icon_button
from ui.mat import decals, ground
from ui.mat.geometry import Point
from ui.mat.gesture import Gesture
from ui.mat.gm_mat import GmMat

_TURN = 45
# Half of the smallest prop that a finger can hit, in pixels.
_FINGER = 16


def prop_at(board: Board, point: Point, scale: float, scenery: bool = False) -> int | None:
    """Return the index of the prop under the point. Where props overlap, the last one laid wins, and a road loses.

    In play, a press on scenery is a press on the mat. So it is found only if it is asked for, or is secret.
    """
    laid = [(index, each) for index, each in enumerate(board.decals) if scenery or each.secret or not each.scenery]
    for index, decal in sorted(laid, key=lambda pair: (pair[1].scenery == "road", -pair[0])):
        dx, dy, turn = point[0] - decal.at[0], point[1] - decal.at[1], radians(decal.turn)
        along, across = dx * cos(turn) + dy * sin(turn), dy * cos(turn) - dx * sin(turn)
        # At least half a square, which is the step of the keyboard's cursor.
        least = max(0.5, _FINGER / scale)
        if abs(along) <= max(least, decal.width / 2) and abs(across) <= max(least, decal.height / 2):
            return index
    return None


def snapped(board: Board, point: Point) -> Point:
    """Return the nearest middle, edge or corner of a square, inside the mat's rim."""
    x, y = (max(0.5, min(side - 0.5, round(at * 2) / 2)) for at, side in zip(point, board.size, strict=True))
    return x, y


class PropTool:
    def __init__(self, mat: GmMat) -> None:
        self.page, self.mat = mat.page, mat
        # The index of the prop in hand.
        self.index: int | None = None
        self.page.drawing.subscribe(self._draw)
        self.page.controller.subscribe(self._changed)

    @property
    def held(self) -> Decal | None:
        placed = self.page.state.board.decals
        return placed[self.index] if self.index is not None and self.index < len(placed) else None

    def _changed(self, change: Change) -> None:
        # The index may now be another prop's.
        if self.index is not None and len(change.before.board.decals) != len(self.page.state.board.decals):
            self.index = None
            self.page.redraw()

    def _draw(self) -> None:
        if self.page.hand.tool != "prop":
            self.index = None
        self.mat.layers.draw("handle", decals.handle, None if self.mat.previewing else self.held)

    def hold(self, index: int) -> None:
        """Take the tool, with this prop in hand."""
        page, self.index = self.page, index
        if page.hand.tool != "prop":
            page.hand.choose_tool("prop")
        if held := self.held:
            page.speak(f"{held.name}, at {square_name(held.square)}.")

    def hold_next(self) -> None:
        self.hold((0 if self.index is None else self.index + 1) % len(self.page.state.board.decals))
        if held := self.held:
            self.page.hand.point_at(self.page.state.board.clamped(held.square))
            self.mat.framing.bring_into_view(held.at)

    def add(self, decal: Decal) -> None:
        if self.page.do(PutDecal(decal)):
            self.hold(len(self.page.state.board.decals) - 1)

    def choose_scenery(self) -> None:
        self.page.show(SceneryPicker(self.page, self.add_scenery))

    def add_scenery(self, kind: Scenery) -> None:
        """Lay a piece of scenery on the squares in the middle of the view."""
        usual, camera = decals.drawing_of(kind), self.mat.camera
        x, y = camera.on_mat(camera.middle)
        at = snapped(self.page.state.board, (int(x) + ceil(usual.width) % 2 / 2, int(y) + ceil(usual.height) % 2 / 2))
        self.add(Decal("", at, usual.width, usual.height, name=kind.title(), scenery=kind))
        self.page.redraw()

    def change(self, **changes: object) -> None:
        if (held := self.held) and held.but(**changes) != held:
            self.page.do(PutDecal(held.but(**changes), self.index))

    def turn(self, by: int) -> None:
        if held := self.held:
            self.change(turn=(held.turn + by) % 360)

    def resize(self, way: int) -> None:
        """Make the prop's longer side the next size up or down: half a square, or a number of whole ones."""
        if held := self.held:
            now = max(held.width, held.height)
            whole = round(now) + way * max(1, round(now) // 4)
            ratio = max(0.5, min(limits.MAT, whole)) / now
            width, height = (max(0.01, round(side * ratio, 4)) for side in (held.width, held.height))
            # A road grows longer, but no wider.
            self.change(width=width, height=min(held.height, width) if held.scenery == "road" else height)

    def toggle_secret(self) -> None:
        if held := self.held:
            self.change(secret=not held.secret)

    def remove(self) -> None:
        if self.held and self.index is not None:
            self.page.do(TakeDecal(self.index))

    def finish(self) -> None:
        self.page.hand.choose_tool("play")

    def bar(self) -> Html:
        held, count = self.held, len(self.page.state.board.decals)
        return bar(
            "Tool options",
            self._for_held(held) if held else self._for_none(count),
            button("Add scenery", self.choose_scenery, "trees"),
            count > bool(held) and icon_button("Next prop", self.hold_next, "arrow-right"),
            icon_button("Done with props", self.finish, "check"),
            help_link("pictures-on-the-mat"),
        )

    def _for_none(self, count: int) -> Child:
        advice = "Tap a prop to change it, or drag it." if count else "A prop is a picture on the map."
        return h("span.says", advice), button("Add a picture", files.pick, "image")

    def _for_held(self, held: Decal) -> Child:
        return (
            h("span.says", h("b", ground.shortened(held.name, 20))),
            icon_button("Turn left", partial(self.turn, -_TURN), "rotate-ccw", word="Left"),
            icon_button("Turn right", partial(self.turn, _TURN), "rotate-cw", word="Right"),
            icon_button("Smaller", partial(self.resize, -1), "minus"),
            icon_button("Larger", partial(self.resize, 1), "plus"),
            button("Secret", self.toggle_secret, "eye-off", "secret-switch", aria_pressed=held.secret),
            icon_button("Delete the prop", self.remove, "trash-2"),
        )


class OnProp(Gesture):
    """A press with the prop tool, or on a prop in play. In play a drag slides the mat, so no slip moves a prop."""

    def __init__(self, tool: PropTool, start: Point) -> None:
        super().__init__(start)
        self.tool, self.layers, self.board = tool, tool.mat.layers, tool.page.state.board
        self.index = prop_at(self.board, start, self.layers.camera.scale, tool.page.hand.tool == "prop")
        self.pans = self.index is None or tool.page.hand.tool != "prop"

    def _moved(self, index: int, point: Point) -> Decal:
        decal = self.board.decals[index]
        x, y = (at + now - start for at, now, start in zip(decal.at, point, self.start, strict=True))
        return decal.but(at=snapped(self.board, (x, y)))

    def drag(self, point: Point) -> None:
        if self.index is not None:
            moved = self._moved(self.index, point)
            self.layers.show("sketch", decals.handle(moved, self.layers.address(moved.image)))

    def drop(self, point: Point) -> None:
        self.cancel()
        if self.index is None:
            self.tool.finish()
            return
        self.tool.hold(self.index)
        if point != self.start:
            self.tool.change(at=self._moved(self.index, point).at)

    def cancel(self) -> None:
        self.layers.show("sketch")
