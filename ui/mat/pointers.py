"""Turns mouse, pen and fingers into gestures, pans and pinches."""

from __future__ import annotations

from collections.abc import Callable
from copy import copy
from functools import partial
from math import copysign, dist, exp, inf
from typing import NamedTuple

from ui.browser import dom
from ui.kit.actions import Action
from ui.kit.page import Page
from ui.kit.taps import LONG_MS, Tap
from ui.mat.altitude import change_height, wheeled_flier
from ui.mat.geometry import Point
from ui.mat.gesture import Gesture
from ui.mat.mat import Mat
from ui.mat.wheel import Wheel

# How far a press may wander, in pixels, and still be a tap.
_SLACK = {"mouse": 4, "pen": 6, "touch": 9}
# A wheel that rests this long has ended a zoom. One that spins freely lifts a flier no faster than this.
_ZOOM_PAUSE_MS, _LIFT_PAUSE_MS = 400, 60


class Presses(NamedTuple):
    """The features' pointer handlers. `begin` and `held` are also told whether the pointer is a finger."""

    begin: Callable[[Point, bool], Gesture]
    hover: Callable[[Point], None]
    right_click: Action
    # It returns what a long press or a right-click at this point does, if that is not what a tap does.
    held: Callable[[Point, bool], Action | None] = lambda point, touch: None


class Pointers:
    def __init__(self, page: Page, mat: Mat, presses: Presses) -> None:
        self.page, self.mat, self.presses = page, mat, presses
        self.camera, self.framing = mat.camera, mat.framing
        self._down: dict[int, Point] = {}
        self._start = self._corner = (0.0, 0.0)
        self._slack = 0
        self._wheel, self._pinched_to = Wheel(), 1.0
        self._zoomed_at = self._lifted_at = -inf
        self._before_wheel = copy(self.camera)
        self._tap: Tap | None = None
        self._dragging = self._panning = False
        window = self._window = mat.layers.window
        dom.listen(window, "pointerdown", self._pressed)
        dom.listen(window, "pointermove", self._moved)
        dom.listen(window, "pointerup", self._released)
        dom.listen(window, "pointercancel", lambda _: self.abort())
        dom.listen(window, "pointerenter", lambda _: self._measure())
        dom.listen(window, "wheel", self._wheeled, passive=False)
        # Without this, the browser may take a quick drag for a fling, and swallow the next tap on a button.
        dom.listen(window, "touchstart", lambda event: event.preventDefault(), passive=False)
        dom.listen(window, "contextmenu", self._right_clicked)
        # Safari's trackpad pinch comes as events of its own.
        dom.listen(window, "gesturestart", self._safari_pinched)
        dom.listen(window, "gesturechange", self._safari_pinched)
        # Focusing a door must not scroll the window behind the camera's back.
        dom.listen(window, "scroll", lambda _: window.scrollTo(0, 0))
        dom.listen(dom.window, "blur", lambda _: self.abort() if self.mat.gesture else None)
        page.interrupted.subscribe(self.cancel)

    def cancel(self) -> None:
        gesture, self.mat.gesture = self.mat.gesture, None
        self._dragging = self._panning = False
        if gesture:
            gesture.cancel()

    def abort(self) -> None:
        self._down.clear()
        self.cancel()
        self.page.redraw()

    def _measure(self) -> None:
        box = self._window.getBoundingClientRect()
        self._corner = (box.left, box.top)

    def _point(self, event: dom.Event) -> Point:
        return event.clientX - self._corner[0], event.clientY - self._corner[1]

    def _pressed(self, event: dom.Event) -> None:
        kind = event.pointerType
        if self.framing.locked and kind == "touch":
            return
        self._measure()
        if event.isPrimary and kind != "pen" and not self.mat.gesture:
            # A release may have been missed.
            self._down.clear()
        point = self._down[event.pointerId] = self._point(event)
        if event.isTrusted:
            self._window.setPointerCapture(event.pointerId)
        if self.mat.gesture:
            self.cancel()
            self.page.redraw()
        self._start, self._slack = point, _SLACK.get(kind, 4)
        if len(self._down) > 1 or event.button:
            self._dragging = self._panning = True
        else:
            hand = self.page.hand
            meaning = (self.page.state.clock, hand.tool, hand.held, hand.aiming and hand.aiming.offer, hand.selected)
            self._tap = Tap(event.timeStamp, (event.clientX, event.clientY), kind, None, meaning)
            self.mat.gesture = self.presses.begin(self.camera.on_mat(point), kind == "touch")
            self._dragging, self._panning = False, self.mat.gesture.pans

    def _moved(self, event: dom.Event) -> None:
        pointer, point = event.pointerId, self._point(event)
        last = self._down.get(pointer)
        if last is None:
            if not self._down:
                self.presses.hover(self.camera.on_mat(point))
            return
        if not self._dragging and dist(point, self._start) <= self._slack:
            return
        self._dragging, self._down[pointer] = True, point
        if len(self._down) > 1:
            self._pinch(last, point, next(other for key, other in self._down.items() if key != pointer))
        elif self._panning:
            self.framing.pan(point[0] - last[0], point[1] - last[1])
        elif self.mat.gesture:
            self.mat.gesture.drag(self.camera.on_mat(point))

    def _released(self, event: dom.Event) -> None:
        if self._down.pop(event.pointerId, None) is None:
            return
        gesture, self.mat.gesture = self.mat.gesture, None
        taps = self.page.taps
        if gesture and self._tap and not self._dragging:
            if not taps.is_stray(self._tap):
                taps.last = self._tap
                is_long = event.pointerType != "mouse" and event.timeStamp - self._tap.time >= LONG_MS
                held = self.presses.held(self.camera.on_mat(self._start), True) if is_long else None
                self.page.run(held or partial(gesture.tap, event.shiftKey))
                taps.done(self._tap)
            return
        taps.forget()
        if gesture and not self._panning:
            self.page.run(partial(gesture.drop, self.camera.on_mat(self._point(event))))
        # A right-click counts at its release, as that button also pans.
        is_right_click = event.button == 2 and dist(self._point(event), self._start) <= self._slack
        if is_right_click and (held := self.presses.held(self.camera.on_mat(self._start), False)):
            self.page.run(held)

    def _right_clicked(self, event: dom.Event) -> None:
        event.preventDefault()
        if event.button == 2:
            self.page.run(self.presses.right_click)

    def _pinch(self, last: Point, now: Point, other: Point) -> None:
        self.camera.pan((now[0] - last[0]) / 2, (now[1] - last[1]) / 2)
        self.framing.zoom(
            max(1, dist(now, other)) / max(1, dist(last, other)), ((now[0] + other[0]) / 2, (now[1] + other[1]) / 2)
        )

    def _wheeled(self, event: dom.Event) -> None:
        event.preventDefault()
        lines = 30 if event.deltaMode else 1
        dx, dy = event.deltaX * lines, event.deltaY * lines
        if event.ctrlKey:
            # A trackpad's pinch.
            self.framing.zoom(exp(-max(-0.25, min(0.25, dy * 0.01))), self._point(event))
            return
        source = self._wheel.judge(dx, dy, bool(event.deltaMode), event.timeStamp)
        if source == "wheel" and self._lifts_a_flier(event, dy):
            return
        if source == "wheel" and not self.framing.locked:
            self._before_wheel = copy(self.camera)
            self.framing.zoom(exp(-copysign(max(0.1, min(0.25, abs(dy) * 0.0016)), dy)), self._point(event))
            return
        if source == "mistaken" and not self.framing.locked:
            self.camera.take(self._before_wheel)
        self.framing.pan(-dx, -dy)

    def _lifts_a_flier(self, event: dom.Event, dy: float) -> bool:
        """Let a turn of the wheel change a flier's height, and return whether it was meant for that."""
        # A zoom that brings a flier under the pointer goes on being a zoom.
        is_zooming = event.timeStamp - self._zoomed_at < _ZOOM_PAUSE_MS
        flier = None if is_zooming else wheeled_flier(self.page, self.camera.on_mat(self._point(event)))
        if flier is None:
            self._zoomed_at = event.timeStamp
        elif event.timeStamp - self._lifted_at > _LIFT_PAUSE_MS and (dy < 0 or flier.altitude > 0):
            self._lifted_at = event.timeStamp
            self.page.run(partial(change_height, self.page, 1 if dy < 0 else -1))
        return flier is not None

    def _safari_pinched(self, event: dom.Event) -> None:
        event.preventDefault()
        if event.type == "gesturechange" and not self._down:
            self.framing.zoom(event.scale / self._pinched_to, self._point(event))
        self._pinched_to = event.scale
