"""Presses on pins, seals and traps: with the pin tool, and in play with nothing in hand."""

from __future__ import annotations

from functools import partial
from math import dist

from engine.commands.props import PutProp
from engine.model.state import Encounter
from ui.features.notes.actions import Notes
from ui.kit.actions import Action
from ui.mat import ground
from ui.mat.geometry import Point
from ui.mat.gesture import Gesture, square_of
from ui.mat.pointing import trap_at
from ui.mat.secrets import sealed

# The least zoom, in pixels a square, at which seals are drawn.
_SEALS_FROM = 26


def _pin_at(state: Encounter, point: Point, reach: float) -> int | None:
    gaps = [dist(point, (pin.at[0] + 0.5, pin.at[1] + 0.5)) for pin in state.pins]
    return gaps.index(min(gaps)) if gaps and min(gaps) <= reach else None


class Tapping(Gesture):
    """A tap that runs an action. A drag from the same point still pans the mat."""

    pans = True

    def __init__(self, start: Point, action: Action) -> None:
        super().__init__(start)
        self._action = action

    def tap(self, with_shift: bool = False) -> None:
        self._action()


def in_play(notes: Notes, point: Point, touch: bool) -> Gesture | None:
    """Return the gesture for a press in play on a seal, a pin or a trap, or None.

    A seal must be hit squarely, as it reveals a secret to the players. A near miss opens the thing that it is on.
    """
    state, scale = notes.page.state, notes.mat.camera.scale
    seals = sealed(state) if scale >= _SEALS_FROM else ()
    seal = min(seals, key=lambda each: dist(point, each.at), default=None)
    if seal and dist(point, seal.at) <= max(0.21, 10 / scale) and _pin_at(state, point, 0.37) is None:
        return Tapping(point, partial(notes.reveal, seal.kind, seal.number, seal.name))
    if (pin := _pin_at(state, point, max(0.5, (22 if touch else 12) / scale))) is not None:
        return Tapping(point, partial(notes.open, pin))
    if (trap := trap_at(state, point)) is not None:
        return Tapping(point, partial(notes.tell_of_trap, trap))
    return None


class Pinning(Gesture):
    """The pin tool's gesture. A tap places a pin or opens the one that is there, and a drag moves it."""

    def __init__(self, notes: Notes, start: Point) -> None:
        super().__init__(start)
        self.notes, self.page, self.layers = notes, notes.page, notes.mat.layers
        pins = enumerate(self.page.state.pins)
        on_square = next((index for index, pin in pins if pin.at == square_of(start)), None)
        near = _pin_at(self.page.state, start, 12 / self.layers.camera.scale)
        self.index = near if on_square is None else on_square

    def drag(self, point: Point) -> None:
        self.layers.show("sketch", ground.route([self.page.state.board.clamped(square_of(point))], 1))

    def drop(self, point: Point) -> None:
        self.cancel()
        state = self.page.state
        if self.index is None:
            self.notes.add(square_of(point))
        elif square_of(point) == square_of(self.start):
            self.notes.open(self.index)
        else:
            self.page.do(PutProp(state.pins[self.index].but(at=state.board.clamped(square_of(point))), self.index))

    def cancel(self) -> None:
        self.layers.show("sketch")
