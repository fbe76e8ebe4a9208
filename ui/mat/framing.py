"""Which part of the mat the GM sees: moved by hand, or following the fight."""

from __future__ import annotations

import json
from collections.abc import Sequence

from engine.board.board import Place
from engine.model.state import Encounter
from engine.model.units import Unit
from engine.rules.positions import gap
from ui.browser import device, dom
from ui.browser.preferences import prefer, preference
from ui.controller.signal import Signal
from ui.kit.page import NARROW, Page
from ui.mat import inches
from ui.mat.camera import PLAYABLE, READABLE, WAYS
from ui.mat.geometry import Point, middle_of, places_of
from ui.mat.layers import Layers

# As in screens.css: the rail has two columns.
_TWO_COLUMNS = "(max-height: 860px)"
_TABLET = "(orientation: portrait)"
# In pixels: of the window, and of a square.
_NARROWEST_TABLET, _CLOSEST_ON_A_TABLET = 600, 96


class Framing:
    def __init__(self, page: Page, layers: Layers) -> None:
        self.page, self.layers, self.camera = page, layers, layers.camera
        # Until the GM moves the camera, it keeps the mat fitted to the window.
        self.fitted: str | None = "play"
        # The scale to go back to, after drawing back to show a far target.
        self._scale_to_restore: float | None = None
        self._corner: Point | None = None
        # The pan that a locked mat has accumulated, short of a whole square.
        self._unspent = (0.0, 0.0)
        self.true_size = self.locked = False
        self.moved: Signal[[]] = Signal()
        dom.on_resize(layers.window, self._resized)
        dom.listen(dom.window, "resize", lambda _: self._resized())
        dom.listen(dom.window, "pagehide", lambda _: self._note_place())

    @property
    def under_miniatures(self) -> bool:
        """True if real miniatures may be on the screen, so that the mat must not move by itself."""
        return self.true_size or self.locked

    def _note_place(self) -> None:
        camera, switches = (
            self.camera,
            [name for name, on in (("locked", self.locked), ("true-size", self.true_size)) if on],
        )
        place = [device.query("encounter"), switches, camera.x, camera.y, camera.scale]
        prefer("place", json.dumps(place), this_tab=True)

    def resume(self) -> None:
        """Restore the camera after a reload, so that the grid is back under any real miniatures."""
        key, switches, *place = json.loads(preference("place", this_tab=True) or '["", []]')
        if switches and key == device.query("encounter"):
            self.locked, self.true_size = "locked" in switches, "true-size" in switches
            self.camera.x, self.camera.y, self.camera.scale = place
            self.fitted = None
            self.keep_true_size()

    def _measure(self) -> None:
        self.layers.measure()
        box = self.layers.window.getBoundingClientRect()
        was, self._corner = self._corner, (box.left, box.top)
        if was and self.under_miniatures:
            # The bars round the mat have changed their size, and the grid must not.
            self.camera.pan(was[0] - box.left, was[1] - box.top)
        narrow = (8, 72, 8, 104) if self.camera.height > 400 else (8, 8, 8, 64)
        self.camera.margins = (
            narrow if device.matches(NARROW) else (118 if device.matches(_TWO_COLUMNS) else 72, 16, 20, 72)
        )

    def frame(self, whole: bool = False) -> None:
        """Fit the mat to the window or, if that would be too small to play on, the fighters, or else whoever acts."""
        state, hand = self.page.state, self.page.hand
        self._measure()
        if self.locked:
            self.keep_true_size()
            return
        camera, units = self.camera, state.fighters() or list(state.units.values())
        footprints = places_of(units)
        first = state.units.get(hand.actor or next(iter(state.active), "")) or next(iter(units), None)
        camera.fit((0, 0, *state.board.size))
        if first and footprints and not whole and camera.scale < READABLE:
            camera.fit_round(footprints, 1.5)
            if camera.scale < READABLE:
                camera.zoom(PLAYABLE)
                self._look_at(first)
            camera.fill(*state.board.size)
        if first and first.at and not whole and state.phase in ("fight", "exploring") and self._is_upright_tablet:
            self._fill_tablet(first, footprints)
        self.fitted, self._scale_to_restore = "whole" if whole else "play", None
        if whole:
            self.true_size = False
        self.keep_true_size()

    def _fill_tablet(self, first: Unit, footprints: Sequence[Place]) -> None:
        """Zoom in, as a wide map would be a strip across the screen.

        All the fighters stay in view if they are then large enough to play, or else `first` and its nearest enemy.
        """
        camera, state = self.camera, self.page.state
        least = camera.scale
        filling = max(least, min(_CLOSEST_ON_A_TABLET, camera.height / state.board.rows))
        camera.fit_round(footprints, 0, filling)
        if state.phase != "fight" or camera.scale < max(least, PLAYABLE):
            camera.fit_round(places_of((first, self._nearest_enemy(first))), 1.5, filling)
            camera.zoom(max(camera.scale, least, min(PLAYABLE, filling)))
            self._look_at(first)
        camera.fill(*state.board.size)
        seen = [middle for unit in (first, *state.fighters()) if (middle := middle_of(unit)) and camera.shows(middle)]
        camera.cover(*state.board.size, seen)

    @property
    def _is_upright_tablet(self) -> bool:
        return _NARROWEST_TABLET <= self.camera.width < self.camera.height and device.matches(_TABLET)

    def _fill(self, keeping: Point | None) -> None:
        self.camera.fill(*self.page.state.board.size)
        if self._is_upright_tablet:
            self.camera.cover(*self.page.state.board.size, [keeping] if keeping else [])

    def _nearest_enemy(self, unit: Unit) -> Unit:
        """Return the unit's nearest enemy on the mat or, if it has none, the unit itself."""
        state = self.page.state
        # Explorers may go any way, and a foe who sleeps rooms away is no reason to push them to the edge.
        others = () if state.phase == "exploring" else state.units.values()
        enemies = (other for other in others if unit.is_enemy_of(other) and other.standing and other.at)
        return min(enemies, key=lambda enemy: gap(state, unit, enemy), default=unit)

    def _look_at(self, unit: Unit) -> None:
        """Centre between a unit and its nearest enemy, as far as that keeps the unit well in view."""
        camera = self.camera
        if own := middle_of(unit):
            other = middle_of(self._nearest_enemy(unit)) or own
            slack = [max(0, length / camera.scale / 2 - 3) for length in camera.room]
            x, y = (a + max(-most, min(most, (b - a) / 2)) for a, b, most in zip(own, other, slack, strict=True))
            camera.centre((x, y))

    def keep_true_size(self) -> None:
        self.camera.pinned = self.under_miniatures
        if self.true_size:
            self.camera.zoom(inches.pixels_per_inch(device.screen()))
        self.layers.place()

    def _resized(self) -> None:
        # A phone's dock makes way for a selection. The miniature that was tapped must stay under the finger.
        keeps_width = self.layers.window.clientWidth == self.camera.width
        if self.fitted and not (self.under_miniatures or (keeps_width and self.page.hand.selected)):
            self.frame(self.fitted == "whole")
        else:
            middle = self.camera.on_mat(self.camera.middle)
            self._measure()
            if not (self.under_miniatures or keeps_width):
                self.camera.centre(middle)
            self.keep_true_size()

    def fit(self) -> None:
        self.page.interrupted.send()
        self.frame(whole=True)

    def pan(self, dx: float, dy: float) -> None:
        if self.locked:
            # Whole squares only, so that real miniatures stay on the grid.
            wanted, scale = (self._unspent[0] + dx, self._unspent[1] + dy), self.camera.scale
            dx, dy = (round(length / scale) * scale for length in wanted)
            self._unspent = (wanted[0] - dx, wanted[1] - dy)
            if not self.camera.stays_near(dx, dy, *self.layers.size):
                return
        self.camera.pan(dx, dy)
        self.moved_by_hand()

    def pan_step(self, way: str) -> None:
        (dx, dy), scale = WAYS[way], self.camera.scale
        pixels = scale * (1 if self.locked else max(1, round(60 / scale)))
        self.pan(-dx * pixels, -dy * pixels)

    def zoom(self, factor: float, about: Point | None = None) -> None:
        if not self.locked:
            self.camera.zoom(self.camera.scale * factor, about)
            self._scale_to_restore = None
            self.moved_by_hand()
            if self.true_size:
                self.true_size = False
                self.page.redraw()

    def moved_by_hand(self) -> None:
        self.fitted, self.camera.pinned = None, False
        self.layers.place(in_gesture=True)
        self.moved.send()

    def bring_into_view(self, point: Point | None) -> None:
        if point and not self.camera.shows(point) and not self.under_miniatures:
            self.camera.centre(point)
            self._fill(point)
            self.layers.place()

    def show_targets(self, unit: Unit, targets: Sequence[Unit], all_of_them: bool) -> None:
        """Zoom out to show the unit and its targets, unless one is in view already or, with `all_of_them`, all are."""
        middles = list(filter(None, map(middle_of, targets)))
        if middles and not (all if all_of_them else any)(map(self.camera.shows, middles)) and not self.under_miniatures:
            scale = self.camera.scale
            self.camera.fit_round(places_of((unit, *targets)), 2)
            self.camera.zoom(min(scale, self.camera.scale))
            self._scale_to_restore = self._scale_to_restore or scale
            self.layers.place()

    def _hides_fighters(self) -> bool:
        middles = filter(None, map(middle_of, self.page.state.fighters()))
        return self.camera.scale < READABLE or not all(map(self.camera.shows, middles))

    def show_newcomers(self, units: Sequence[Unit]) -> None:
        unseen = [middle for middle in map(middle_of, units) if middle and not self.camera.shows(middle)]
        if unseen and self.page.state.phase == "setup" and not self.under_miniatures:
            self.frame(whole=True)
        elif unseen:
            self.bring_into_view(unseen[0])

    def follow(self, before: Encounter, new_turn: bool) -> None:
        state, actor = self.page.state, self.page.hand.actor
        started = before.phase != state.phase == "fight" and not self.under_miniatures
        resized = (before.board.size, before.origin) != (state.board.size, state.origin)
        if resized and self.under_miniatures:
            self.camera.pan(
                *((old - new) * self.camera.scale for old, new in zip(before.origin, state.origin, strict=True))
            )
            self.keep_true_size()
        elif resized or before.mat != state.mat or (started and self._hides_fighters()):
            self.frame()
        elif actor and new_turn and self._scale_to_restore and not self.under_miniatures:
            self.camera.zoom(self._scale_to_restore)
            self._scale_to_restore = None
            self._look_at(state.units[actor])
            self._fill(middle_of(state.units[actor]))
            self.layers.place()
        elif actor and (new_turn or before.units.get(actor, state.units[actor]).at != state.units[actor].at):
            self.bring_into_view(middle_of(state.units[actor]))
