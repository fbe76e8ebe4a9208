"""Presses with the usual tool: on a miniature, a door or the bare mat."""

from __future__ import annotations

from math import dist
from typing import TYPE_CHECKING

from engine.board import Square
from engine.board.shaping import gap_to
from engine.core.editing import Place, gathered
from engine.core.mapping import SetFog
from engine.core.moving import Move
from engine.core.units import Unit

from ..actions import play
from ..browser import dom
from ..html import h
from ..stage.camera import Point
from ..stage.framing import middle_of
from ..stage.stage import is_placed_freely
from ..views.miniatures import SQUARE, placed, unit_token
from ..views.spots import footprints_of, topmost
from .gesture import Gesture, square_of

if TYPE_CHECKING:
    from ..app import App

# Half the smallest thing that a finger can hit, in pixels.
_FINGER = 22


def unit_at(app: App, point: Point, loosely: bool = False) -> Unit | None:
    (x, y), state = point, app.state
    units = [u for u in state.units.values() if u.at and 0 <= x - u.at[0] < u.size and 0 <= y - u.at[1] < u.size]
    if units or not loosely:
        return state.units[topmost(footprints_of(units), point)] if units else None
    gaps = {unit.id: dist(point, middle) for unit in state.units.values() if (middle := middle_of(unit))}
    nearest = min(gaps, key=gaps.__getitem__, default="")
    return state.units[nearest] if nearest and gaps[nearest] * app.display.stage.camera.scale < _FINGER else None


def portal_at(app: App, point: Point, touch: bool = False) -> int | None:
    scale = app.display.stage.camera.scale
    reach = max(0.2, min(0.45 if scale > 20 else 2, (_FINGER if touch else 10) / scale))
    gaps = [gap_to(point, portal.line) for portal in app.state.board.portals]
    return gaps.index(min(gaps)) if gaps and min(gaps) <= reach else None


def landing(app: App, unit: Unit, point: Point) -> Square:
    """The top-left square that puts the middle of a footprint on a point."""
    lean = (unit.size - 1) / 2
    return app.state.board.clamped(square_of((point[0] - lean, point[1] - lean)), unit.size)


def put_down(app: App, at: Square) -> None:
    """The miniature in hand goes to a square. Drags, taps and keys all end here."""
    desk, state = app.desk, app.state
    unit, via = state.units[desk.held], desk.waypoints
    desk.put_down()
    if unit.at is None or (at == unit.at and not via):
        app.render()
    elif desk.tool == "select" or is_placed_freely(state, unit.id):
        dx, dy = at[0] - unit.at[0], at[1] - unit.at[1]
        group = map(state.units.__getitem__, desk.selected if unit.id in desk.selected else [unit.id])
        app.do(Place({other.id: (other.at[0] + dx, other.at[1] + dy) for other in group if other.at}))
    else:
        app.do(Move(unit.id, at, via))


def add_waypoint(app: App) -> None:
    desk = app.desk
    if desk.held and desk.cursor and desk.cursor not in desk.waypoints[-1:]:
        desk.waypoints = (*desk.waypoints[:99], desk.cursor)
        desk.switches -= {"waypoint"}
        app.render()


def _choose_square(app: App, point: Point, as_waypoint: bool) -> None:
    desk = app.desk
    if not app.state.board.holds(square_of(point)):
        app.dispatch("play.cancel", "")
    elif not desk.held:
        app.attempt(play.aim_at_square, app, square_of(point))
    else:
        desk.cursor = landing(app, app.state.units[desk.held], point)
        if as_waypoint or "waypoint" in desk.switches:
            add_waypoint(app)
        else:
            put_down(app, desk.cursor)


def _gather(app: App, point: Point) -> None:
    desk = app.desk
    app.do(gathered(app.state, desk.selected, square_of(point)))
    if desk.new_map and app.state.fog.mode == "sight":
        # The party never stood where the new map happened to land under it.
        app.do(SetFog(cover=app.state.board.grid.all))
    app.attempt(desk.place_next)


def _wants_square(app: App) -> bool:
    return bool(app.desk.aim and app.desk.aim.offer.aim == "square")


class OnMat(Gesture):
    pans = True

    def __init__(self, app: App, start: Point, touch: bool) -> None:
        super().__init__(app, start)
        self.touch = touch

    def tap(self, with_shift: bool = False) -> None:
        app = self.app
        # With a miniature in hand, only a tap right on a door is meant for the door.
        portal = portal_at(app, self.start, self.touch and not app.desk.held)
        if app.desk.gathering:
            _gather(app, self.start)
        elif portal is not None and not _wants_square(app):
            app.dispatch("mapping.portal", str(portal))
        elif app.desk.held or _wants_square(app):
            _choose_square(app, self.start, with_shift)
        else:
            app.dispatch("play.cancel", "")


class OnMiniature(Gesture):
    def __init__(self, app: App, start: Point, unit: Unit) -> None:
        super().__init__(app, start)
        self.unit = unit
        self.origin = unit.at or (0, 0)
        self.in_hand = app.desk.held
        self._ghost: dom.Element = None
        if not (self.in_hand or app.desk.aim or app.desk.gathering) and unit.id in app.state.active:
            # Its reach lights at the first touch.
            self._pick_up()

    def _pick_up(self) -> None:
        desk, unit = self.app.desk, self.unit
        if desk.gathering:
            desk.stop_placing()
        if desk.held != unit.id:
            desk.put_down()
        desk.held, desk.notice = unit.id, None
        if unit.id in self.app.state.active:
            desk.actor = unit.id
        if desk.tool == "play" and len(desk.selected) < 2:
            desk.selected = ()
        self.app.render()

    def _corner(self, point: Point) -> Point:
        return self.origin[0] + point[0] - self.start[0], self.origin[1] + point[1] - self.start[1]

    def _square(self, point: Point) -> Square:
        # The square that was grabbed goes to the square under the pointer.
        (x, y), (x0, y0), (left, top), last = square_of(point), square_of(self.start), self.origin, self.unit.size - 1
        return self.app.state.board.clamped(
            (x - max(0, min(last, x0 - left)), y - max(0, min(last, y0 - top))), last + 1
        )

    def drag(self, point: Point) -> None:
        app, unit = self.app, self.unit
        if self._ghost is None:
            self._pick_up()
            token = unit_token(unit, app.shelf.images.address(unit.sheet.portrait))
            self.scene.show("ghost", h("div.miniature.ghost", token, style=placed(0, 0, unit.size), id="lifted"))
            self._ghost = dom.by_id("lifted").style
        x, y = self._corner(point)
        self._ghost.transform = f"translate({x * SQUARE:.1f}px,{y * SQUARE:.1f}px)"
        if (square := self._square(point)) != app.desk.cursor:
            app.desk.cursor = square
            app.display.stage.draw_cursor()

    def drop(self, point: Point) -> None:
        self.scene.show("ghost")
        # A key may have put the miniature down in mid-drag.
        if self.app.desk.held == self.unit.id:
            put_down(self.app, self._square(point))
            self.scene.land()

    def tap(self, with_shift: bool = False) -> None:
        app, unit = self.app, self.unit
        holding = app.state.units.get(self.in_hand)
        passing = with_shift or "waypoint" in app.desk.switches
        if app.desk.gathering:
            _gather(app, self.start)
        elif _wants_square(app) or (holding and holding is not unit and (passing or not unit.standing)):
            _choose_square(app, self.start, with_shift)
        elif holding is unit:
            app.dispatch("play.cancel", "")
        elif with_shift or app.desk.tool == "select":
            app.dispatch("units.toggle", unit.id)
        elif app.desk.held != unit.id:
            app.attempt(play.touch, app, unit.id)

    def cancel(self) -> None:
        self.scene.show("ghost")
        self.app.desk.put_down()


def begin(app: App, point: Point, touch: bool) -> Gesture:
    if app.desk.gathering:
        unit = unit_at(app, point)
        return OnMiniature(app, point, unit) if unit else OnMat(app, point, touch)
    knobs = (
        ((p.line[0] + p.line[2]) / 2, (p.line[1] + p.line[3]) / 2) for p in app.state.board.portals if p.kind == "door"
    )
    unit = None if not app.desk.aim and any(dist(point, knob) < 0.2 for knob in knobs) else unit_at(app, point)
    if unit is None and touch and not (app.desk.held or _wants_square(app)) and portal_at(app, point, touch) is None:
        unit = unit_at(app, point, loosely=True)
    return OnMiniature(app, point, unit) if unit else OnMat(app, point, touch)


def hover(app: App, point: Point) -> None:
    """A mouse previews the square under it, for a miniature in hand or an area being aimed."""
    desk = app.desk
    if desk.held:
        if (square := landing(app, app.state.units[desk.held], point)) != desk.cursor:
            desk.cursor = square
            app.display.stage.draw_cursor()
    elif _wants_square(app) and (square := app.state.board.clamped(square_of(point))) != desk.cursor:
        desk.cursor = square
        app.render()
