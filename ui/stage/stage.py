"""The GM's mat: all its secrets, the lit squares, and the route of the miniature in hand."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from engine.board import Square
from engine.board.templates import caught_squares
from engine.core.deeds import area_from, gap
from engine.core.fog import in_sight
from engine.core.moving import Move, reachable
from engine.core.plan import Plan
from engine.core.players import Patch, figure, players_view
from engine.core.state import Encounter
from engine.core.step import Event
from engine.core.units import Unit
from engine.words import counted, square_name

from .. import inches
from ..browser import device, dom
from ..html import Html, h, join
from ..views import ground, miniatures, order
from ..views.widgets import percent
from .camera import Point
from .scene import Scene
from .targets import Targets

if TYPE_CHECKING:
    from ..app import App

NARROW = "(max-width: 900px)"


def middle_of(unit: Unit) -> Point | None:
    return unit.at and (unit.at[0] + unit.size / 2, unit.at[1] + unit.size / 2)


def is_placed_freely(state: Encounter, unit: str) -> bool:
    """Outside a fight, or outside its order, a miniature is the GM's to put anywhere."""
    return state.phase != "fight" or bool(state.outcome) or not state.slot_of(unit) or not state.units[unit].standing


class Stage:
    def __init__(self, app: App) -> None:
        self.app = app
        self.scene = Scene(dom.by_id("window"), app.shelf.address)
        self.camera = self.scene.camera
        self.targets = Targets(app.render)
        # Until the GM moves the camera, it keeps the mat fitted to the window.
        self.fitted = True
        self._cards = dom.Rows(dom.by_id("cards"))
        self._tag = dom.Region(dom.by_id("tag"), morph=False)
        self._drawn_from: tuple[object, ...] = ()
        dom.on_resize(self.scene.window, self._resized)
        dom.listen(dom.window, "resize", lambda _: self._resized())

    def draw(self) -> None:
        app, scene = self.app, self.scene
        state, desk = app.state, app.desk
        self.targets.update(state, desk)
        looks = dict.fromkeys(desk.selected, ("selected", ""))
        for target in self.targets.listed:
            if not target.plan.refusals:
                looks[target.unit.id] = ("target", percent(target.odds.hit) if target.odds else "")
        if desk.held:
            looks[desk.held] = ("held", "")
        previewing = "preview" in desk.switches
        drawn_from = (id(state), state, looks, previewing, app.shelf.images_loaded)
        if drawn_from != self._drawn_from:
            self._drawn_from = ()
            if previewing:
                scene.draw_players_view(players_view(app.fight))
            else:
                self._draw_secrets(state, looks)
            self._drawn_from = drawn_from
        scene.draw("reach", ground.outlined, state.board.grid, *self._lit(state))
        self.draw_cursor()

    def _draw_secrets(self, state: Encounter, looks: dict[str, tuple[str, str]]) -> None:
        scene, board, active = self.scene, state.board, state.active
        scene.draw_board(board, interactive=True)
        zones = tuple(Patch(zone.effect.name, caught_squares(board, zone.template)) for zone in state.zones)
        scene.draw("zones", ground.zones, board.grid, zones)
        revealed = board.grid.all if state.fog.mode == "off" else state.fog.revealed
        scene.draw("fog", ground.fog, board.grid, revealed, in_sight(state))

        def row(unit: Unit) -> tuple[str, tuple[Any, ...]]:
            badges = unit.id in concerned and self.app.game.badges(state, unit)
            return unit.id, (
                unit,
                unit.id in active,
                badges,
                scene.address(unit.sheet.portrait),
                looks.get(unit.id, ("", "")),
            )

        def drawn(view: Any) -> Any:
            return lambda data: view(figure(state, data[0], data[1]), data[3], *data[4])

        concerned = self.app.game.concerned(state)
        scene.miniatures.show([row(unit) for unit in state.units.values() if unit.at], drawn(miniatures.miniature))
        listed = () if state.mat else {unit.id: unit for unit in (*state.fighters(), *state.units.values())}.values()
        self._cards.show([row(unit) for unit in listed], drawn(order.card))

    def _lit(self, state: Encounter) -> tuple[int, str]:
        desk, board = self.app.desk, state.board
        if desk.held:
            unit = state.units[desk.held]
            return board.grid.covered(reachable(state, unit, desk.waypoints), unit.size), "reach"
        template = desk.template
        if desk.aim and desk.aim.offer.area and desk.cursor:
            template = area_from(state.units[desk.aim.unit], *desk.aim.offer.area, desk.cursor)
        return caught_squares(board, template) if template else 0, "template"

    def draw_cursor(self) -> str:
        """The square pointed at and, for a miniature in hand, the way there. Gives that in words."""
        app = self.app
        state, desk, at = app.state, app.desk, app.desk.cursor
        unit = state.units.get(desk.held)
        squares: Sequence[Square] = [at] if at else []
        plan = None
        if (
            unit
            and at
            and (at != unit.at or desk.waypoints)
            and desk.tool == "play"
            and not is_placed_freely(state, unit.id)
        ):
            plan = Move(unit.id, at, desk.waypoints).plan(state)
            squares = plan.route.squares if plan.route else squares
        size = unit.size if unit else 1
        self.scene.show("route", ground.route(squares, size, bool(plan and plan.refusals), desk.waypoints))
        words = _priced(plan) if plan else ("", "")
        if at and plan:
            self.tag(join(h("b", words[0]), h("small", words[1])), (at[0] + size / 2, at[1]), bool(plan.refusals))
        elif not app.pointers.tags:
            self._tag.show("")
        if app.broadcast:
            app.broadcast.route(unit if plan else None, tuple(squares))
        return ". ".join(filter(None, (square_name(at), *words))) if at else ""

    def tag(self, words: Html, over: Point, refused: bool = False) -> None:
        x, y = self.camera.on_screen(over)
        place = f"translate:{max(110, min(self.camera.width - 110, x)):.0f}px {max(90, y):.0f}px"
        self._tag.show(h("div.tag", words, style=place, cls=refused and "refused"))

    def _measure(self) -> None:
        self.scene.measure()
        self.camera.margins = (8, 8, 8, 64) if device.matches(NARROW) else (72, 16, 20, 72)

    def frame(self, whole: bool = False) -> None:
        """Fits the mat to the window or, if that would be too small to play on, centres on whoever acts."""
        state, desk = self.app.state, self.app.desk
        self._measure()
        unit = state.units.get(desk.actor) or next(iter(state.units.values()), None)
        self.camera.fit(state.board.columns, state.board.rows, playable=bool(unit) and not whole)
        if unit and not whole:
            self._look_at(unit)
        self.fitted = not whole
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
            camera.fill(*self.scene.size)

    def keep_true_size(self) -> None:
        if "true-size" in self.app.desk.switches:
            self.camera.zoom(inches.pixels_per_inch(device.screen()))
        self.scene.place()

    def _resized(self) -> None:
        if not hasattr(self.app, "fight"):
            return
        if self.fitted and not {"true-size", "locked"} & self.app.desk.switches:
            self.frame()
        else:
            self._measure()
            self.keep_true_size()

    def moved_by_hand(self, zoomed: bool = False) -> None:
        self.fitted = False
        self.scene.place(in_gesture=True)
        if zoomed and "true-size" in self.app.desk.switches:
            self.app.desk.switches -= {"true-size"}
            self.app.render()
        if self.app.broadcast:
            self.app.broadcast.camera_moved()

    def bring_into_view(self, point: Point | None) -> None:
        # Real miniatures may be standing on a mat at true size, so it never moves by itself.
        if point and not self.camera.shows(point) and not {"true-size", "locked"} & self.app.desk.switches:
            self.camera.centre(point)
            self.camera.fill(*self.scene.size)
            self.scene.place()

    def changed(self, before: Encounter, events: Sequence[Event], new_turn: bool) -> None:
        state, actor = self.app.state, self.app.desk.actor
        self.scene.show("effects", miniatures.happenings(events, state.units, state.clock))
        if before.board.grid is not state.board.grid or before.mat != state.mat:
            self.frame()
        elif actor and (new_turn or before.units.get(actor, state.units[actor]).at != state.units[actor].at):
            self.bring_into_view(middle_of(state.units[actor]))


def _priced(plan: Plan) -> tuple[str, str]:
    refusal = plan.refusal
    if refusal and refusal.code in ("no-path", "occupied"):
        return refusal.code.replace("-", " ").capitalize(), refusal.message
    used = f"{counted(plan.squares_used, 'square')} · {plan.price}"
    return used, refusal.message if refusal else f"{plan.squares_left} left. {plan.warning}".rstrip(" .")
