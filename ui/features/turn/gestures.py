"""Presses with the usual tool: on a miniature, a door or the bare mat."""

from __future__ import annotations

from engine.board import Square
from engine.model.units import Unit
from ui.browser import dom
from ui.controller.hand import Hand
from ui.controller.modes import Idle
from ui.features.turn.unit_actions import UnitActions
from ui.kit.html import h
from ui.mat.geometry import Point
from ui.mat.gesture import Gesture, square_of
from ui.mat.gm_mat import GmMat, has_props_or_secrets
from ui.mat.mat import Mat
from ui.mat.miniatures import SQUARE, placed, unit_token
from ui.mat.pointing import is_on_knob, landing, portal_at, unit_at, unit_near


def begin(turn: UnitActions, mat: Mat, point: Point, touch: bool) -> Gesture | None:
    """Return the gesture that a press begins, or None if the press is for a tool of the map."""
    hand, state, scale = turn.hand, turn.page.state, mat.camera.scale
    unit = unit_at(state, point)
    if hand.aiming or (hand.tool == "play" and not hand.placing):
        if not hand.aiming and is_on_knob(state, point):
            unit = None
        if touch and not (unit or hand.held or _wants_square(hand)) and portal_at(state, point, scale, touch) is None:
            unit = unit_near(state, point, scale)
    elif not hand.placing:
        unit = unit or (unit_near(state, point, scale) if touch else None)
        if hand.tool != "select" or unit is None:
            return None
    return OnMiniature(turn, mat, point, unit, touch) if unit else OnMat(turn, point, touch, scale)


def unit_to_open(mat: Mat, point: Point, touch: bool) -> Unit | None:
    """Return the unit that a long press or a right-click is about. With anything in hand there is none."""
    state = mat.page.state
    if not isinstance(mat.page.hand.mode, Idle):
        return None
    return unit_at(state, point) or (unit_near(state, point, mat.camera.scale) if touch else None)


def is_free(mat: GmMat, point: Point, touch: bool) -> bool:
    """Return whether a press may be for a pin, a trap or a seal: play has no use for it, and there are such things."""
    hand, state = mat.page.hand, mat.page.state
    if hand.tool != "play" or not isinstance(hand.mode, Idle) or mat.previewing or not has_props_or_secrets(state):
        return False
    return unit_at(state, point) is None and portal_at(state, point, mat.camera.scale, touch) is None


def hover(mat: Mat, point: Point) -> None:
    """Preview the square under the mouse, for a miniature in hand or an area being aimed."""
    hand, state = mat.page.hand, mat.page.state
    if hand.held:
        if (square := landing(state, state.units[hand.held], point)) != hand.cursor:
            hand.point_at(square)
            mat.draw_cursor()
    elif _wants_square(hand):
        if (square := hand.nearest_spot(state.board, _spot_at(hand, point))) != hand.cursor:
            hand.point_at(square)
            mat.page.redraw()
    elif (aim := hand.aiming) and aim.offer.area and aim.offer.aim != "around":
        unit = unit_at(state, point)
        if unit and unit.id not in (aim.target, aim.unit):
            hand.consider(unit.id)
            mat.page.redraw()


def _wants_square(hand: Hand) -> bool:
    return bool(hand.aiming and hand.aiming.at_square)


def _spot_at(hand: Hand, point: Point) -> Square:
    """Return the square under the point or, for a wall, the nearest corner."""
    lean = 0.5 if hand.aiming and hand.aiming.offer.aim == "corner" else 0
    return square_of((point[0] + lean, point[1] + lean))


def _choose_square(turn: UnitActions, point: Point, as_waypoint: bool) -> None:
    hand, holding, state = turn.hand, turn.hand.holding, turn.page.state
    spot = _spot_at(hand, point)
    if hand.nearest_spot(state.board, spot) != spot:
        turn.cancel()
    elif holding is None:
        turn.offers.aim_at_square(spot)
    elif as_waypoint or holding.adds_waypoint:
        hand.point_at(landing(state, state.units[holding.unit], point))
        hand.add_waypoint()
    else:
        turn.put_down(landing(state, state.units[holding.unit], point))


class OnMat(Gesture):
    pans = True

    def __init__(self, turn: UnitActions, start: Point, touch: bool, scale: float) -> None:
        super().__init__(start)
        self.turn, self.touch, self.scale = turn, touch, scale

    def tap(self, with_shift: bool = False) -> None:
        turn, hand = self.turn, self.turn.hand
        # With a miniature in hand, only a tap right on a door is meant for the door.
        portal = portal_at(turn.page.state, self.start, self.scale, self.touch and not hand.held)
        if hand.placing:
            turn.gather(hand.placing, square_of(self.start))
        elif portal is not None and not _wants_square(hand):
            turn.use_portal(portal)
        elif hand.held or _wants_square(hand):
            _choose_square(turn, self.start, with_shift)
        else:
            turn.cancel()


class OnMiniature(Gesture):
    def __init__(self, turn: UnitActions, mat: Mat, start: Point, unit: Unit, touch: bool) -> None:
        super().__init__(start)
        self.touch = touch
        self.turn, self.page, self.hand, self.mat, self.unit = turn, turn.page, turn.hand, mat, unit
        self.origin = unit.at or (0, 0)
        self.held_before = self.hand.holding
        self._ghost: dom.Element = None
        if isinstance(self.hand.mode, Idle) and unit.id in self.page.state.in_play:
            # Show the unit's reach at the first touch, before any drag.
            self._pick_up()

    def _pick_up(self) -> None:
        self.hand.hold(self.page.state, self.unit.id)
        self.page.tell(None)

    def _square(self, point: Point) -> Square:
        # The square that was grabbed goes to the square under the pointer.
        x, y = square_of(point)
        x0, y0 = square_of(self.start)
        left, top = self.origin
        last = self.unit.size - 1
        return self.page.state.board.clamped(
            (x - max(0, min(last, x0 - left)), y - max(0, min(last, y0 - top))), last + 1
        )

    def drag(self, point: Point) -> None:
        mat, unit = self.mat, self.unit
        if self._ghost is None:
            self._pick_up()
            token = unit_token(unit, mat.images.address(unit.sheet.portrait))
            mat.layers.show(
                "ghost", h("div", h("div.miniature.ghost", token, style=placed(0, 0, unit.size)), id="lifted")
            )
            self._ghost = dom.by_id("lifted").style
        x, y = self.origin[0] + point[0] - self.start[0], self.origin[1] + point[1] - self.start[1]
        self._ghost.transform = f"translate({x * SQUARE:.1f}px,{y * SQUARE:.1f}px)"
        if (square := self._square(point)) != self.hand.cursor:
            self.hand.point_at(square)
            mat.draw_cursor()

    def drop(self, point: Point) -> None:
        self.mat.layers.show("ghost")
        # A key may have put the miniature down in mid-drag.
        if self.hand.held == self.unit.id:
            self.turn.put_down(self._square(point))
            self.mat.layers.land()

    def tap(self, with_shift: bool = False) -> None:
        turn, hand, unit, before = self.turn, self.hand, self.unit, self.held_before
        passing = before and before.unit != unit.id and (with_shift or before.adds_waypoint or not unit.standing)
        # Hovering has shown a mouse user the attack and its odds. A touch selects the foe, whose bar shows them.
        state = self.page.state
        attacks = (
            before and not self.touch and before.unit in state.turns and state.units[before.unit].is_enemy_of(unit)
        )
        if hand.placing:
            turn.gather(hand.placing, square_of(self.start))
        elif _wants_square(hand) or passing or attacks:
            _choose_square(turn, self.start, with_shift)
        elif before and before.unit == unit.id:
            turn.cancel()
        elif with_shift or hand.tool == "select":
            hand.toggle(unit.id)
        elif hand.held != unit.id:
            turn.touch(unit.id)

    def cancel(self) -> None:
        self.mat.layers.show("ghost")
        self.hand.put_down()
