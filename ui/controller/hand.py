"""The user's hand: its mode, its tool and the units that it is about. None of it is undone or saved."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Literal

from engine.board import Board, Square, Template
from engine.kernel.command import Command
from engine.kernel.game import game_of
from engine.kernel.offers import Offer
from engine.model.state import Encounter
from engine.model.units import Unit
from engine.rules.aiming import caught_units
from ui.controller.modes import Aiming, Drawing, Holding, Idle, Mode, Placing

Tool = Literal[
    "play",
    "select",
    "marker",
    "ground",
    "walls",
    "prop",
    "stairs",
    "pin",
    "trap",
    "light",
    "measure",
    "fog",
    "calibrate",
]

_TRAIL = 4


class Hand:
    """The user's mode, tool and selection. Other code reads these fields, but changes them only through methods."""

    def __init__(self) -> None:
        self.mode: Mode = Idle()
        self.tool: Tool = "play"
        # Of the units that are in play, the one that the dock shows.
        self.actor = ""
        # While exploring, whether the party follows whoever is moved.
        self.together = True
        self.selected: tuple[str, ...] = ()
        # The names of the modifiers that the GM has switched off for the next roll (C6).
        self.without: tuple[str, ...] = ()
        self._secret_tools = frozenset({"pin", "trap"})

    @property
    def secret(self) -> bool:
        """The secret switch of the tool in hand: true if what it draws is secret (X1). Each tool has its own."""
        return self.tool in self._secret_tools

    def toggle_secret(self) -> None:
        self._secret_tools ^= {self.tool}

    @property
    def holding(self) -> Holding | None:
        return self.mode if isinstance(self.mode, Holding) else None

    @property
    def aiming(self) -> Aiming | None:
        return self.mode if isinstance(self.mode, Aiming) else None

    @property
    def placing(self) -> Placing | None:
        return self.mode if isinstance(self.mode, Placing) else None

    @property
    def held(self) -> str:
        return self.mode.unit if isinstance(self.mode, Holding) else ""

    @property
    def cursor(self) -> Square | None:
        return None if isinstance(self.mode, Idle) else self.mode.cursor

    @property
    def template(self) -> Template | None:
        return self.mode.template if isinstance(self.mode, Drawing) else None

    def subject(self, state: Encounter) -> Unit | None:
        """Return the unit that the keys and the sheet are about."""
        return state.units.get(self.held or (self.selected[0] if len(self.selected) == 1 else self.actor))

    def put_down(self) -> None:
        """Reset the mode, keeping the tool and the selection."""
        self.mode = Idle() if self.tool in ("play", "select") else Drawing()
        self.without = ()

    def choose_tool(self, tool: Tool) -> None:
        self.tool = tool
        self.select(())

    def select(self, units: Iterable[str]) -> None:
        self.put_down()
        self.selected = tuple(units)

    def toggle(self, unit: str) -> None:
        others = [other for other in self.selected if other != unit]
        self.select(others if unit in self.selected else (*others, unit))

    def switch_to(self, actor: str) -> None:
        self.actor = actor
        self.select(())

    def toggle_together(self) -> None:
        self.together = not self.together

    def hold(self, state: Encounter, unit: str) -> None:
        """Pick a miniature up for a drag. A group that is selected stays so, to be dragged with it."""
        if self.placing or (self.tool == "play" and len(self.selected) < 2):
            self.selected = ()
        if self.held != unit:
            self.mode = Holding(unit)
        if unit in state.in_play:
            self.actor = unit

    def lift(self, unit: str) -> None:
        """Pick a miniature up and keep the selection, by which the keys know the unit once it is put down."""
        self.mode = Holding(unit)

    def aim(self, unit: str, offer: Offer) -> None:
        self.mode, self.selected = Aiming(unit, offer), ()
        self.without = getattr(offer.command, "without", ())

    def toggle_modifier(self, name: str) -> None:
        others = tuple([other for other in self.without if other != name])
        self.without = others if name in self.without else (*others, name)
        if aiming := self.aiming:
            self.mode = aiming.but(offer=aiming.offer.but(command=aiming.offer.command.but(without=self.without)))

    def consider(self, target: str) -> None:
        if aiming := self.aiming:
            self.mode = aiming.but(target=target)

    def nearest_spot(self, board: Board, at: Square, size: int = 1) -> Square:
        """Return the nearest square on the mat or, when aiming at corners, the nearest corner."""
        return board.clamped(at, 0 if self.aiming and self.aiming.offer.aim == "corner" else size)

    def point_at(self, square: Square) -> None:
        if (holding := self.holding) and holding.cursor not in (None, square):
            self.mode = holding.but(trail=(holding.cursor, *holding.trail[:_TRAIL]))
        if not isinstance(self.mode, Idle):
            self.mode = self.mode.but(cursor=square)

    def toggle_waypoint(self) -> None:
        if holding := self.holding:
            self.mode = holding.but(adds_waypoint=not holding.adds_waypoint)

    def add_waypoint(self) -> None:
        holding = self.holding
        if holding and holding.cursor and holding.cursor not in holding.waypoints[-1:]:
            self.mode = holding.but(waypoints=(*holding.waypoints[:99], holding.cursor), adds_waypoint=False)

    def measure(self, template: Template | None) -> None:
        if isinstance(self.mode, Drawing):
            self.mode = self.mode.but(template=template)

    def select_caught(self, state: Encounter) -> None:
        if self.template:
            self.selected = caught_units(state, self.template)

    def place(self, groups: Sequence[tuple[str, ...]], new_map: bool = False, arrival: Command | None = None) -> None:
        self.select(groups[0] if groups else ())
        if groups:
            self.mode = Placing(tuple(groups), new_map, arrival)

    def place_sides(self, state: Encounter, units: Sequence[Unit], new_map: bool = False) -> None:
        """Offer each side in turn to be placed, on a real map or in a fight.

        Only the GM knows where a side belongs on a map, and reinforcements can no longer be dragged freely.
        """
        board = state.board
        if state.mat and (board.walls or board.picture or board.way_in or state.phase == "fight"):
            sides = dict.fromkeys(unit.side for unit in units)
            self.place([tuple(unit.id for unit in units if unit.side == side) for side in sides], new_map)

    def follow(self, state: Encounter, same_turn: bool) -> None:
        """Let go of whatever a change of the fight has made stale. An attack stays in hand for the next blow."""
        aim, active, cursor = self.aiming, state.in_play, self.cursor
        if not state.mat:
            self.tool = "play"
        self.select(unit for unit in self.selected if unit in state.units)
        if cursor:
            self.point_at(state.board.clamped(cursor))
        if self.actor not in active:
            self.actor = active[0] if active else ""
        if (
            same_turn
            and state.turns
            and aim
            and aim.unit == self.actor
            and aim.offer.role == "attack"
            and aim.offer.aim == "foe"
        ):
            offers = game_of(state).forms.offers(state, state.units[aim.unit])
            if aim.offer in offers and not aim.offer.command.plan(state).obstacle:
                self.mode = Aiming(aim.unit, aim.offer)

    def hold_on(self, before: Encounter, state: Encounter) -> None:
        """Follow a change made on another device, keeping what is in hand unless the change affected it."""
        mode, without = self.mode, self.without
        self.follow(state, same_turn=False)
        self.without = without if self.selected else ()
        if isinstance(mode, (Holding, Aiming)):
            named = (mode.unit, *((*mode.offer.chosen, mode.target) if isinstance(mode, Aiming) else ()))
            if not all(key in state.units for key in named if key) or state.board.size != before.board.size:
                return
            was, now = ((s.units[mode.unit].at, s.turns.get(mode.unit), s.phase) for s in (before, state))
            if was == now:
                self.mode, self.without = mode, without
        elif isinstance(mode, Drawing) and state.mat:
            self.mode = mode
