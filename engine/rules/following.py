"""Finds the route by which a party member follows its leader (X16)."""

from __future__ import annotations

from itertools import pairwise

from ..board import Square
from ..board.footing import Footing
from ..board.reach import reach_from
from ..model.state import Encounter
from ..model.units import Unit
from ..visibility.secrets import without_unseen
from .heights import gait_of
from .movement import occupied, reach_of
from .traps import known_traps

# Nobody stops further from the leader than this, unless there is no room.
_FARTHEST = 40


def way_to_follow(state: Encounter, unit: Unit, leader: Unit, trail: tuple[Square, ...]) -> tuple[Square, ...]:
    """Return a route to the free square closest to the leader that is not ahead of it, or () if there is none.

    The route keeps to the leader's trail where it can, and avoids known traps.
    """
    known, grid = without_unseen(state), state.board.grid
    if unit.at is None or known.units[unit.id].at is None:
        known = state
    assert unit.at
    shunned = known_traps(state, unit)
    own = reach_of(known, unit, unit.at, shunned)
    around = reach_from(state.board, trail[-1], 1, "alternating" if state.settings.diagonals != "none" else "none")
    close = grid.covering(around.under(leader.size + 1), unit.size, unit.size)
    if (cost := own.least_cost(close)) is None:
        return ()
    behind = own.under(cost + 1.01) & ~occupied(known, unit) & Footing.of(state.board, unit.size).fits
    rings = (behind & grid.covering(around.under(away), unit.size, unit.size) for away in range(2, _FARTHEST))
    goal = own.nearest(next(filter(None, rings), 0))
    if goal and (way := _by_the_trail(known, unit, trail, goal, shunned)):
        return way
    direct = goal and own.route(goal)
    return direct.squares if direct else (unit.at,)


def _by_the_trail(
    state: Encounter, unit: Unit, trail: tuple[Square, ...], goal: Square, shunned: int
) -> tuple[Square, ...]:
    """Return a route along the leader's trail, which is known to be safe, or () if it is no help or is blocked."""
    assert unit.at
    grid, footing = state.board.grid, Footing.of(state.board, unit.size, state.settings.diagonals, gait_of(state, unit))
    trodden = grid.of_squares(trail)
    onto, off = (reach_of(state, unit, end, shunned) for end in (unit.at, goal))
    joins, leaves = onto.nearest(trodden), off.nearest(trodden)
    if not (joins and leaves) or trail.index(joins) >= trail.index(leaves):
        return ()
    middle = trail[trail.index(joins) : trail.index(leaves) + 1]
    steps = (footing.allows(a, b[0] - a[0], b[1] - a[1]) for a, b in pairwise(middle))
    if grid.of_squares(middle[1:]) & onto.barred or not all(steps):
        return ()
    head, tail = onto.route(joins), off.route(leaves)
    return (*head.squares, *middle[1:], *tail.squares[-2::-1]) if head and tail else ()
