"""What is seen from each square of a route: the fog that lifts, and the dormant groups that are met (X7, X13)."""

from __future__ import annotations

from collections.abc import Iterable

from ..board import Square
from ..model.state import Encounter
from ..model.units import PARTY, Unit
from ..records import cached
from .fog import remembers, with_revealed, with_rock_faces
from .light import carried_by, circle, in_view_of, lit, needing_no_light, sight_without_light


class Lookout:
    """The sight of one unit as it walks. Whatever does not change on the way is worked out once."""

    def __init__(self, state: Encounter, unit: Unit) -> None:
        self.state, self.unit, self.grid = state, unit, state.board.grid
        self.seen = 0
        of_party = unit.side == PARTY and not unit.waits and not unit.hidden
        self._lifts = of_party and remembers(state) and state.fog.revealed != self.grid.all
        meets = of_party and unit.standing and state.phase in ("exploring", "fight")
        self._sleepers, self._asleep = _sleeping(state) if meets else ([], 0)
        self.is_needed = self._lifts or bool(self._sleepers)
        if not self.is_needed:
            return
        self._torch = carried_by(unit) if state.is_dark else None
        self._lit = lit(state, unit.id)
        # How far it sees by its own torch or with no light at all.
        self._radius = max(sight_without_light(unit), self._torch.radius if self._torch else 0)

    def look(self, at: Square) -> set[str]:
        """Add the view from `at` to `seen`, and return the dormant groups that see the unit there or are seen by it."""
        unit, grid = self.unit, self.grid
        line = in_view_of(self.state, at, unit.size)
        seen = line & (self._lit | circle(grid, at, unit.size, self._radius)) if self.state.is_dark else line
        self.seen |= seen
        if not line & self._asleep:
            return set()
        light = self._lit | line & circle(grid, at, unit.size, self._torch.radius) if self._torch else self._lit
        own, met = grid.box(*at, unit.size, unit.size), set()
        for sleeper in self._sleepers:
            assert sleeper.at and sleeper.group
            there = grid.box(*sleeper.at, sleeper.size, sleeper.size)
            if there & line and (
                (there & seen and not sleeper.hidden) or own & (light | needing_no_light(grid, sleeper, sleeper.at))
            ):
                met.add(sleeper.group.name)
        return met

    def explored(self, state: Encounter) -> Encounter:
        return with_revealed(state, with_rock_faces(state, self.seen)) if self._lifts else state


def sleepers(state: Encounter) -> list[Unit]:
    return [u for u in state.units.values() if u.group and u.group.stance == "dormant" and u.at and u.standing]


@cached
def _sleeping(state: Encounter) -> tuple[list[Unit], int]:
    """Return the sleepers and their squares, which are the same for every lookout."""
    units = sleepers(state)
    return units, state.board.grid.of_squares(at for unit in units for at in unit.squares())


def in_contact(state: Encounter, apart_from: str = "") -> set[str]:
    """Return the names of the dormant groups that see, or are seen by, one of the party."""
    watchers = ((Lookout(state, unit), unit.at) for unit in state.party() if unit.at and unit.id != apart_from)
    dormant, met = {unit.group.name for unit in sleepers(state) if unit.group}, set[str]()
    for lookout, at in watchers:
        if met == dormant:
            break
        if lookout.is_needed:
            met |= lookout.look(at)
    return met


def explored_along(state: Encounter, unit: Unit, route: Iterable[Square]) -> Encounter:
    """Return the state with everything revealed that a party member sees from each square of its route."""
    lookout = Lookout(state, unit)
    for at in route if lookout.is_needed else ():
        lookout.look(at)
    return lookout.explored(state)
