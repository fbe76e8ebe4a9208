"""The GM's mat: the whole map with all its secrets, or a preview of what players see."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from engine.model.state import Encounter
from engine.model.units import Unit
from engine.records import cached
from engine.visibility.areas import ShownArea, shown_areas
from engine.visibility.fog import in_sight, remembers, revealed_squares
from engine.visibility.lookout import Lookout
from engine.visibility.players import figure, glows, players_view
from ui.browser import dom
from ui.controller.controller import Change
from ui.kit.gm_page import GmPage
from ui.mat import miniatures
from ui.mat.cards import card
from ui.mat.mat import Looks, Mat
from ui.mat.spots import Spot, footprints_of, spots
from ui.storage.images import Images

# A pointer that has stayed in one square for this long is taken to be at rest.
_REST_MS = 60


def has_props_or_secrets(state: Encounter) -> bool:
    """Return whether the map has pins, traps, lights, stairs, picture props or secret markings.

    If it has none, the modules that draw them and handle presses on them need not be imported.
    """
    board = state.board
    has_pictures = any(decal.secret or not decal.scenery for decal in board.decals)
    has_props = any((state.pins, state.traps, state.lights, state.stairs, has_pictures))
    return has_props or any(thing.secret for some in (state.zones, board.marks) for thing in some)


@cached
def _rows_at_rest(layout: Encounter, images: Images, images_loaded: int) -> dict[str, tuple[Any, ...]]:
    """Return the data of each miniature as it is when unmarked. `images_loaded` only renews the cache."""
    placed = [unit for unit in layout.units.values() if unit.at]
    laid = spots(footprints_of(placed))
    # The level is here so that painting one under a miniature redraws it.
    level = layout.board.level_at
    return {u.id: (u, False, level(u.at, u.size), images.address(u.sheet.portrait), "", "", laid[u.id]) for u in placed}


class GmMat(Mat):
    page: GmPage

    def __init__(
        self, page: GmPage, images: Images, choose: Callable[[str], object], use_portal: Callable[[int], object]
    ) -> None:
        super().__init__(page, images, choose, use_portal)
        # Whether it shows what the players see.
        self.previewing = False
        # The number of the pin whose notes were last opened.
        self.open_pin: int | None = None
        self._resting = dom.Timer(self._look_ahead, _REST_MS)
        self.route_drawn.subscribe(self._route_drawn)

    def _route_drawn(self) -> None:
        if self.route and remembers(self.page.state):
            self._resting.start()

    async def _look_ahead(self) -> None:
        """Fill the caches of sight along the route while the pointer rests, so that the drop has less to wait for."""
        state, route = self.page.state, self.route
        if (unit := state.units.get(self.page.hand.held)) and (lookout := Lookout(state, unit)).is_needed:
            async for at in dom.paced(route):
                if route is not self.route:
                    return
                lookout.look(at)

    def _changed(self, change: Change) -> None:
        if change.kind == "opened":
            self.previewing, self.open_pin = False, None
        super()._changed(change)

    def play(self, change: Change) -> None:
        if all(event.kind in ("turn", "round") for event in change.events):
            self.layers.show("effects")
        else:
            from ui.mat.gm_scenes import play

            play(self.layers, self.dice, change, self.page.state, self.previewing)

    def toggle_preview(self) -> None:
        self.previewing = not self.previewing

    def draw_table(self, looks: Looks) -> None:
        so_far = self.page.so_far
        state = so_far.state if so_far else self.page.state
        besides = (self.page.hand.actor, self.previewing, len(self.images.held), self._marked_pin)
        self.layers.miniatures.draw(partial(self._draw_afresh, state, looks), id(state), state, looks, *besides)

    def _draw_afresh(self, state: Encounter, looks: Looks) -> None:
        if self.previewing and state.mat:
            self.layers.draw_players_view(players_view(self.page.controller.fight))
        else:
            self._draw_gm_view(state, looks)

    def _draw_gm_view(self, state: Encounter, looks: Looks) -> None:
        layers, board, active = self.layers, state.board, state.active or (self.page.hand.actor,)
        layers.draw_board(board, use_portal=self.use_portal)
        layers.draw_areas(board.grid, areas := shown_areas(state))
        self._draw_own_layer(state, areas)
        layers.draw_fog(board, revealed_squares(state), in_sight(state))
        by_sight = in_sight(state) if state.fog.mode == "sight" else 0
        layers.draw_light(board, glows(state, board.grid.all) if state.is_dark else None, by_sight)
        self._draw_units(state, active, looks)

    def _draw_units(self, state: Encounter, active: Sequence[str], looks: Looks) -> None:
        address, game = self.layers.address, self.page.game
        concerned = game.forms.concerned(state)

        def row(unit: Unit, *spot: Spot) -> tuple[Any, ...]:
            badges = unit.id in concerned and game.forms.badges(state, unit)
            turn = state.turns.get(unit.id)
            return (
                unit,
                unit.id in active,
                (badges, turn and turn.routine, state.board.level_at(unit.at, unit.size)),
                address(unit.sheet.portrait),
                *looks.get(unit.id, ("", "")),
                *spot,
            )

        def drawn(view: Any) -> Any:
            return lambda data: view(figure(state, data[0], data[1]), *data[3:])

        rows = _rows_at_rest(state.layout, self.images, len(self.images.held))
        marked = {key: row(rows[key][0], rows[key][-1]) for key in (*active, *concerned, *looks) if key in rows}
        self.layers.miniatures.show(rows | marked, drawn(miniatures.miniature))
        listed = () if state.mat else {unit.id: unit for unit in (*state.fighters(), *state.units.values())}.values()
        self.cards.show([(unit.id, row(unit)) for unit in listed], drawn(partial(card, choose=self.choose)))

    def _draw_own_layer(self, state: Encounter, areas: Sequence[ShownArea]) -> None:
        layers = self.layers
        if not has_props_or_secrets(state):
            layers.clear_secrets()
            layers.show("pins")
            layers.show("stairs")
            return
        from ui.mat import lamps, props, secrets

        layers.draw("secret-areas", secrets.areas, state.board.grid, [area for area in areas if area.secret])
        layers.draw("secret-marks", secrets.marks, state.board.marks)
        layers.draw("destinations", props.destinations, state.traps)
        layers.draw("stairs", props.stairs, state.stairs, True)
        layers.draw("lamps", lamps.lamps, state.lights)
        layers.draw("pins", props.pins, state.pins, self._marked_pin)
        layers.draw("seals", secrets.seals, secrets.sealed(state))

    @property
    def _marked_pin(self) -> int | None:
        return self.open_pin if self.page.drawer == "notes" else None
