"""How far along its route a unit really gets: unseen units, traps and dormant groups stop it (X4, X10, X13)."""

from __future__ import annotations

from typing import NamedTuple

from ..board import Square
from ..board.footing import Gait
from ..kernel.step import Step
from ..model.events import GmNote
from ..model.units import Unit
from ..visibility.fog import remembers
from ..visibility.lookout import Lookout, in_contact
from ..words import listed
from .groups import groups, meet
from .heights import moved_to
from .movement import barred, occupied
from .traps import Entry, entries


class Walked(NamedTuple):
    squares: tuple[Square, ...]
    traps: list[Entry]


def walk_along(step: Step, unit: Unit, route: tuple[Square, ...], unaware: bool, gait: Gait) -> Walked:
    """Move the unit until something stops it, lifting fog on the way. An `unaware` unit may run into an unseen one."""
    state = step.state
    if unaware:
        route = short_of_others(step, unit, route)
    traps = entries(state, unit, route)
    last = _first_stop(step, unit, route, traps[0].route_index) if traps else len(route) - 1
    if remembers(state) or groups(state):
        last = _look_along(step, unit, route[: last + 1])
    step.put(moved_to(state, step.unit(unit.id), route[last], gait))
    return Walked(route[: last + 1], [entry for entry in traps if entry.route_index <= last])


def _first_stop(step: Step, unit: Unit, route: tuple[Square, ...], start: int) -> int:
    """Return the first index in the route, from `start` on, at which the move may end (T10)."""
    taken, grid = occupied(step.state, unit), step.state.board.grid
    return next((index for index in range(start, len(route)) if not grid.has(taken, route[index])), len(route) - 1)


def short_of_others(step: Step, unit: Unit, route: tuple[Square, ...]) -> tuple[Square, ...]:
    """Return as much of the route as the unit can walk before it runs into one that it has not seen (X4)."""
    state = step.state
    grid, enemies, taken = state.board.grid, barred(state, unit), occupied(state, unit)
    count = next((index for index, at in enumerate(route) if index and grid.has(enemies, at)), len(route))
    met_at = route[min(count, len(route) - 1)]
    while count > 1 and grid.has(taken, route[count - 1]):
        count -= 1
    if count < len(route):
        there = state.units_on(grid.box(*met_at, unit.size, unit.size))
        who = listed(other.name for other in there if other.id != unit.id and other.standing)
        step.log(GmNote(f"{unit.name} runs into somebody unseen{who and f' ({who})'}, and stops short.", rule="X4"))
    return route[:count]


def _look_along(step: Step, unit: Unit, route: tuple[Square, ...]) -> int:
    """Lift fog and meet groups along the route, and return the index at which the unit stops."""
    state, last = step.state, len(route) - 1
    lookout = Lookout(state, unit)
    if not lookout.is_needed:
        return last
    known = {name for name, group in groups(state).items() if group.meeting}
    asked = {name for name in known if groups(state)[name].meeting == "asked"}
    # A group that the rest of the party still sees does not count as out of sight.
    kept = asked | (known & in_contact(state, unit.id) if known - asked else set())
    met: set[str] = set()
    for index in range(1, len(route)):
        if index > last:
            break
        seen = lookout.look(route[index])
        if seen - known and not met:
            last = _first_stop(step, unit, route, index)
        met |= seen - known
        known &= seen | kept
    step.state = lookout.explored(step.state)
    meet(step, met)
    return last
