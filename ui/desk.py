"""What the GM has in hand. None of it is part of the fight, and none of it is undone or saved."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from engine.board import Square, Template
from engine.core.game import game_of
from engine.core.offers import Offer
from engine.core.state import Encounter
from engine.core.units import Unit

UNDER_MINIATURES = {"true-size", "locked"}


class Notice(NamedTuple):
    """A message with its buttons. `alert` is for errors and refusals."""

    text: str
    choices: tuple[tuple[str, Callable[[], Any]], ...] = ()
    rule: str = ""
    alert: bool = True
    busy: bool = False


class Aim(NamedTuple):
    unit: str
    offer: Offer


class Desk:
    def __init__(self) -> None:
        self.tool = "play"
        self.options = {
            "marker": "pen",
            "ground": "solid",
            "walls": "room",
            "measure": "ruler",
            "fog": "reveal",
            "ink": "black",
        }
        self.switches = {"snap"}
        self.drawer = ""
        self.log_length = 60
        self.notice: Notice | None = None
        self.hint = ""
        self.actor = ""
        self.selected: tuple[str, ...] = ()
        self.amount = "5"
        self.map_scale = 1
        self.to_place: list[tuple[str, ...]] = []
        self.new_map = False
        self.put_down()

    def put_down(self) -> None:
        self.held = ""
        self.waypoints: tuple[Square, ...] = ()
        self.cursor: Square | None = None
        self.aim: Aim | None = None
        self.template: Template | None = None
        self.switches -= {"waypoint", "gather"}

    @property
    def gathering(self) -> bool:
        """The next tap on the mat says where the selection should stand."""
        return "gather" in self.switches and bool(self.selected)

    @property
    def under_miniatures(self) -> bool:
        """Real ones may be standing on the screen, so it must stay awake and the mat must not move by itself."""
        return bool(UNDER_MINIATURES & self.switches)

    def ask_where(self, state: Encounter, units: Sequence[Unit], new_map: bool = False) -> None:
        """On a real map only the GM knows where a side belongs, so each is offered in turn."""
        if state.mat and (state.board.walls or state.board.picture):
            sides = dict.fromkeys(unit.side for unit in units)
            self.to_place = [tuple(unit.id for unit in units if unit.side == side) for side in sides]
            self.new_map = new_map
            self.place_next()

    def place_next(self) -> None:
        """Takes up the next group of newcomers that waits for a square."""
        self.selected = self.to_place.pop(0) if self.to_place else ()
        if self.selected:
            self.switches |= {"gather"}
        else:
            self.new_map = False

    def stop_placing(self) -> None:
        self.to_place = []
        self.place_next()

    def subject(self, state: Encounter) -> Unit | None:
        """The unit that the keys and the sheet are about."""
        return state.units.get(self.held or (self.selected[0] if len(self.selected) == 1 else self.actor))

    def follow(self, state: Encounter, same_turn: bool) -> None:
        """Lets go of whatever a change of the fight has made stale. An attack stays in hand for the next blow."""
        aim, active, cursor = self.aim, state.active, self.cursor
        self.put_down()
        if not state.mat:
            self.tool = "play"
        if self.tool not in ("play", "select") and cursor:
            self.cursor = state.board.clamped(cursor)
        self.selected = tuple(unit for unit in self.selected if unit in state.units)
        self.to_place = [group for group in self.to_place if state.units.keys() >= set(group)]
        if self.actor not in active:
            self.actor = active[0] if active else ""
        if same_turn and aim and aim.unit == self.actor and aim.offer.role == "attack" and aim.offer.aim == "foe":
            offers = game_of(state).offers(state, state.units[aim.unit])
            if aim.offer in offers and not aim.offer.command.plan(state).obstacle:
                self.aim = aim
