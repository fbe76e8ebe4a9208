"""The GM's mat: all its secrets, the lit squares, and the route of the miniature in hand."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from engine.board import Square
from engine.board.templates import caught_squares
from engine.core.deeds import area_from
from engine.core.fog import in_sight
from engine.core.moving import Move, reachable
from engine.core.plan import Plan
from engine.core.players import figure, patches, players_view
from engine.core.state import Encounter
from engine.core.step import Event
from engine.core.units import Unit
from engine.words import counted, square_name

from ..browser import dom
from ..browser.regions import Region, Rows
from ..html import Html, h, join
from ..views import ground, miniatures, order
from ..views.numbers import chance_text
from ..views.spots import Spot, footprints_of, spots
from .camera import Point
from .scene import Scene
from .targets import Targets

if TYPE_CHECKING:
    from ..app import App


def is_placed_freely(state: Encounter, unit: str) -> bool:
    """Outside a fight, or outside its order, a miniature is the GM's to put anywhere."""
    return state.phase != "fight" or bool(state.outcome) or not state.slot_of(unit) or not state.units[unit].standing


class Stage:
    def __init__(self, app: App) -> None:
        self.app = app
        self.scene = Scene(dom.by_id("window"), app.shelf.images.address)
        self.camera = self.scene.camera
        self.targets = Targets(app.render)
        self._cards = Rows(dom.by_id("cards"))
        self._tag = Region(dom.by_id("tag"), morph=False)
        self._drawn_from: tuple[object, ...] = ()

    def draw(self) -> None:
        app, scene = self.app, self.scene
        state, desk = app.state, app.desk
        self.targets.update(state, desk)
        looks = dict.fromkeys(desk.selected, ("selected", ""))
        for target in self.targets.listed:
            if not target.plan.refusals:
                looks[target.unit.id] = ("target", chance_text(target.odds) if target.odds else "")
        if desk.held:
            looks[desk.held] = ("held", "")
        previewing = "preview" in desk.switches
        drawn_from = (id(state), state, looks, previewing, len(app.shelf.images.held))
        if drawn_from != self._drawn_from:
            self._drawn_from = ()
            if previewing:
                scene.draw_players_view(players_view(app.fight))
            else:
                self._draw_secrets(state, looks)
            self._drawn_from = drawn_from
        scene.draw("reach", ground.outlined, state.board.grid, self._reach(state), "reach")
        scene.draw("area", ground.outlined, state.board.grid, self._area(state), "template")
        self.draw_cursor()

    def _draw_secrets(self, state: Encounter, looks: dict[str, tuple[str, str]]) -> None:
        scene, board, active = self.scene, state.board, state.active
        scene.draw_board(board, interactive=True)
        scene.draw("zones", ground.zones, board.grid, patches(state))
        revealed = board.grid.all if state.fog.mode == "off" else state.fog.revealed
        scene.draw("fog", ground.fog, board.grid, revealed, in_sight(state))

        def row(unit: Unit, *spot: Spot) -> tuple[str, tuple[Any, ...]]:
            badges = unit.id in concerned and self.app.game.badges(state, unit)
            portrait = scene.address(unit.sheet.portrait)
            return unit.id, (unit, unit.id in active, badges, portrait, *looks.get(unit.id, ("", "")), *spot)

        def drawn(view: Any) -> Any:
            return lambda data: view(figure(state, data[0], data[1]), *data[3:])

        concerned = self.app.game.concerned(state)
        placed = [unit for unit in state.units.values() if unit.at]
        laid = spots(footprints_of(placed))
        scene.miniatures.show([row(unit, laid[unit.id]) for unit in placed], drawn(miniatures.miniature))
        listed = () if state.mat else {unit.id: unit for unit in (*state.fighters(), *state.units.values())}.values()
        self._cards.show([row(unit) for unit in listed], drawn(order.card))

    def _reach(self, state: Encounter) -> int:
        unit = state.units.get(self.app.desk.held)
        return state.board.grid.covered(reachable(state, unit, self.app.desk.waypoints), unit.size) if unit else 0

    def _area(self, state: Encounter) -> int:
        desk = self.app.desk
        template = desk.template
        if desk.aim and desk.aim.offer.area and desk.cursor:
            template = area_from(state.units[desk.aim.unit], *desk.aim.offer.area, desk.cursor)
        return caught_squares(state.board, template) if template else 0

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

    def animate(self, events: Sequence[Event]) -> None:
        state = self.app.state
        self.scene.show("effects", miniatures.happenings(events, state.units, state.clock))


def _priced(plan: Plan) -> tuple[str, str]:
    refusal = plan.refusal
    if refusal and refusal.code in ("no-path", "occupied"):
        return refusal.code.replace("-", " ").capitalize(), refusal.message
    used = f"{counted(plan.squares_used, 'square')} · {plan.price}"
    return used, refusal.message if refusal else f"{plan.squares_left} left. {plan.warning}".rstrip(" .")
