"""A player's turn, where it differs from the GM's: only their own units are picked up, and a door is tried."""

from __future__ import annotations

from engine.board import distance
from engine.commands.doors import TryDoor
from engine.limits import BadInput
from engine.model.units import Unit
from ui.features.turn import gestures
from ui.features.turn.offers import WriteStunt
from ui.features.turn.unit_actions import UnitActions
from ui.kit.html import h
from ui.mat import ground
from ui.mat.framing import Framing
from ui.mat.geometry import Point, middle_of
from ui.mat.gesture import Gesture, square_of
from ui.mat.mat import Mat
from ui.mat.miniatures import described
from ui.seat.page import SeatPage


class SeatTurn(UnitActions):
    def __init__(self, page: SeatPage, framing: Framing, write_stunt: WriteStunt) -> None:
        super().__init__(page, framing, write_stunt)
        self._seat = page.seat

    def is_own(self, unit: Unit) -> bool:
        return unit.id in self._seat.known.own

    def pick_up(self) -> None:
        if (unit := self.hand.subject(self.page.state)) and not self.is_own(unit):
            raise BadInput(f"{unit.name} is not yours to move.")
        super().pick_up()

    def say_where(self) -> None:
        unit = self.hand.subject(self.page.state)
        for figure in self._seat.view.figures:
            if unit and figure.id == unit.id:
                self.page.speak(described(figure))
                self.framing.bring_into_view(middle_of(unit))

    def use_portal(self, index: int) -> None:
        if self.page.state.board.portals[index].kind == "door":
            self.page.do(TryDoor(index))
        else:
            self.page.inform("That does not open.")


def begin(turn: SeatTurn, mat: Mat, point: Point, touch: bool) -> Gesture:
    gesture = gestures.begin(turn, mat, point, touch)
    if isinstance(gesture, gestures.OnMiniature) and not turn.is_own(gesture.unit):
        # A drag that begins on somebody else's miniature slides the mat.
        gesture.pans = True
    return gesture or Pointing(mat, point)


class Pointing(Gesture):
    """The pointing gesture: a tap pings for everyone to see, and a drag measures."""

    tags = True

    def __init__(self, mat: Mat, start: Point) -> None:
        super().__init__(start)
        self._mat = mat

    def drag(self, point: Point) -> None:
        page = self._mat.page
        start, end = (page.state.board.clamped(square_of(each)) for each in (self.start, point))
        length = page.game.scale.words(distance(start, end, page.state.settings.diagonals))
        self._mat.layers.show("sketch", ground.route([start, end], 1))
        self._mat.tag(h("b", length), (end[0] + 0.5, end[1]))
        page.speak(length)

    def drop(self, point: Point) -> None:
        self.cancel()
        if square_of(point) == square_of(self.start):
            self._mat.ping(self.start)

    def cancel(self) -> None:
        self._mat.layers.show("sketch")
