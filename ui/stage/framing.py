"""Which part of the mat the GM sees, when the GM is not moving it by hand."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import TYPE_CHECKING

from engine.core.deeds import gap
from engine.core.state import Encounter
from engine.core.units import Unit

from .. import inches
from ..browser import device, dom
from ..browser.preferences import prefer, preference
from ..desk import UNDER_MINIATURES
from .camera import PLAYABLE, READABLE, Point
from .scene import Scene

if TYPE_CHECKING:
    from ..app import App

NARROW = "(max-width: 900px)"


def middle_of(unit: Unit) -> Point | None:
    return unit.at and (unit.at[0] + unit.size / 2, unit.at[1] + unit.size / 2)


class Framing:
    def __init__(self, app: App, scene: Scene) -> None:
        self.app, self.scene, self.camera = app, scene, scene.camera
        # Until the GM moves the camera, it keeps the mat fitted to the window.
        self.fitted: str | None = "play"
        # The scale to go back to, after drawing back to show a far target.
        self._close: float | None = None
        self._corner: Point | None = None
        dom.on_resize(scene.window, self._resized)
        dom.listen(dom.window, "resize", lambda _: self._resized())
        dom.listen(dom.window, "pagehide", lambda _: self._note_place())

    def _note_place(self) -> None:
        camera, switches = self.camera, sorted(self.app.desk.switches & UNDER_MINIATURES)
        place = [device.query("encounter"), switches, camera.x, camera.y, camera.scale]
        prefer("place", json.dumps(place), this_tab=True)

    def resume(self) -> None:
        """After a reload, the grid is back under the real miniatures that stand on it."""
        key, switches, *place = json.loads(preference("place", this_tab=True) or '["", []]')
        if switches and key == self.app.keeper.key:
            self.app.desk.switches |= set(switches)
            self.camera.x, self.camera.y, self.camera.scale = place
            self.fitted = None
            self.keep_true_size()

    def _measure(self) -> None:
        self.scene.measure()
        box = self.scene.window.getBoundingClientRect()
        was, self._corner = self._corner, (box.left, box.top)
        if was and self.app.desk.under_miniatures:
            # The bars round the mat have changed their size, and the grid must not.
            self.camera.pan(was[0] - box.left, was[1] - box.top)
        narrow = (8, 72, 8, 104) if self.camera.height > 400 else (8, 8, 8, 64)
        self.camera.margins = narrow if device.matches(NARROW) else (72, 16, 20, 72)

    def frame(self, whole: bool = False) -> None:
        """Fits the mat to the window or, if that would be too small to play on, the fighters, or else whoever acts."""
        state, desk = self.app.state, self.app.desk
        self._measure()
        if "locked" in desk.switches:
            self.keep_true_size()
            return
        camera, units = self.camera, state.fighters() or list(state.units.values())
        footprints = [(unit.at, unit.size) for unit in units if unit.at]
        camera.fit((0, 0, *state.board.size))
        if footprints and not whole and camera.scale < READABLE:
            camera.fit_round(footprints, 1.5)
            if camera.scale < READABLE:
                camera.zoom(PLAYABLE)
                self._look_at(state.units.get(desk.actor) or units[0])
            camera.fill(*state.board.size)
        self.fitted, self._close = "whole" if whole else "play", None
        if whole:
            desk.switches -= {"true-size"}
        self.keep_true_size()

    def _look_at(self, unit: Unit) -> None:
        """Centres between a unit and its nearest enemy, as far as that keeps the unit well in view."""
        state, camera = self.app.state, self.camera
        enemies = (other for other in state.units.values() if unit.is_enemy_of(other) and other.standing and other.at)
        if own := middle_of(unit):
            other = middle_of(min(enemies, key=lambda enemy: gap(state, unit, enemy), default=unit)) or own
            slack = [max(0, length / camera.scale / 2 - 3) for length in camera.room]
            x, y = (a + max(-most, min(most, (b - a) / 2)) for a, b, most in zip(own, other, slack, strict=True))
            camera.centre((x, y))

    def keep_true_size(self) -> None:
        self.camera.pinned = self.app.desk.under_miniatures
        if "true-size" in self.app.desk.switches:
            self.camera.zoom(inches.pixels_per_inch(device.screen()))
        self.scene.place()

    def _resized(self) -> None:
        if not hasattr(self.app, "fight"):
            return
        if self.fitted and not self.app.desk.under_miniatures:
            self.frame(self.fitted == "whole")
        else:
            middle = self.camera.on_mat(self.camera.middle)
            self._measure()
            if not self.app.desk.under_miniatures:
                self.camera.centre(middle)
            self.keep_true_size()
        self.app.display.reveal_actor()

    def moved_by_hand(self, zoomed: bool = False) -> None:
        self.fitted, self._close = None, None if zoomed else self._close
        self.camera.pinned = False
        self.scene.place(in_gesture=True)
        if zoomed and "true-size" in self.app.desk.switches:
            self.app.desk.switches -= {"true-size"}
            self.app.render()
        if self.app.broadcast:
            self.app.broadcast.camera_moved()

    def bring_into_view(self, point: Point | None) -> None:
        if point and not self.camera.shows(point) and not self.app.desk.under_miniatures:
            self.camera.centre(point)
            self.camera.fill(*self.scene.size)
            self.scene.place()

    def show_targets(self, unit: Unit, targets: Sequence[Unit], all_of_them: bool) -> None:
        """Draws back to show them beside the unit, unless one is in view already, or if need be all are."""
        middles = list(filter(None, map(middle_of, targets)))
        if (
            middles
            and not (all if all_of_them else any)(map(self.camera.shows, middles))
            and not self.app.desk.under_miniatures
        ):
            scale = self.camera.scale
            self.camera.fit_round([(each.at, each.size) for each in (unit, *targets) if each.at], 2)
            self.camera.zoom(min(scale, self.camera.scale))
            self._close = self._close or scale
            self.scene.place()

    def _hides_fighters(self) -> bool:
        middles = filter(None, map(middle_of, self.app.state.fighters()))
        return self.camera.scale < READABLE or not all(map(self.camera.shows, middles))

    def show_newcomers(self, units: Sequence[Unit]) -> None:
        unseen = [middle for middle in map(middle_of, units) if middle and not self.camera.shows(middle)]
        if unseen and self.app.state.phase == "setup" and not self.app.desk.under_miniatures:
            self.frame(whole=True)
        elif unseen:
            self.bring_into_view(unseen[0])

    def follow(self, before: Encounter, new_turn: bool) -> None:
        state, actor = self.app.state, self.app.desk.actor
        started = before.phase != state.phase == "fight" and not self.app.desk.under_miniatures
        resized = (before.board.size, before.origin) != (state.board.size, state.origin)
        if resized and self.app.desk.under_miniatures:
            self.camera.pan(
                *((old - new) * self.camera.scale for old, new in zip(before.origin, state.origin, strict=True))
            )
            self.keep_true_size()
        elif resized or before.mat != state.mat or (started and self._hides_fighters()):
            self.frame()
        elif actor and new_turn and self._close and not self.app.desk.under_miniatures:
            self.camera.zoom(self._close)
            self._close = None
            self._look_at(state.units[actor])
            self.camera.fill(*self.scene.size)
            self.scene.place()
        elif actor and (new_turn or before.units.get(actor, state.units[actor]).at != state.units[actor].at):
            self.bring_into_view(middle_of(state.units[actor]))
