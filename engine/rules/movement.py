"""Where a unit can walk, and what the way costs (T6-T11)."""

from __future__ import annotations

import itertools
from collections.abc import Callable
from functools import lru_cache, partial
from math import dist
from typing import Any

from ..board import Board, Square
from ..board.board import open_cost, squares_apart
from ..board.footing import Footing, Gait
from ..board.reach import EPSILON, Reach, Route, reach_from, reach_from_any
from ..kernel.game import game_of
from ..kernel.plan import Refusal
from ..model.occupancy import occupancy
from ..model.state import Encounter, Turn
from ..model.units import NEUTRAL, Unit
from ..records import cached
from .heights import gait_of, height_of, in_the_air, moved_to
from .traps import known_traps

NO_PATH = Refusal("no-path", "T9", "There is no path to that square.")
_NO_KNOWN_WAY = NO_PATH.but(message="You know of no way to that square.")
_SMALL_MAT = 1_000
# The search cache holds this many squares in all, so it keeps fewer searches on a larger mat.
_SQUARES_KEPT = 100_000


def whole_squares(cost: float) -> int:
    return int(cost + EPSILON)


def squares_spent(state: Encounter, turn: Turn) -> float:
    """Return how much of the turn's allowance is spent as the next move starts. A change of height is part of it."""
    return game_of(state).squares_spent(state, turn) or turn.risen


def squares_left(state: Encounter, turn: Turn) -> int:
    return max(0, turn.allowance - whole_squares(squares_spent(state, turn)))


def walk(state: Encounter, unit: Unit, stops: tuple[Square, ...]) -> tuple[Route, tuple[Refusal, ...]]:
    """Return the route through these stops, and any refusals.

    A leg with no path is drawn straight and priced as open ground, in case the GM allows it.
    """
    board, diagonals = state.board, state.settings.diagonals
    grid, fits, enemies = board.grid, Footing.of(board, unit.size, diagonals).fits, barred(state, unit)
    squares, cost, lost = stops[:1], 0.0, False
    for start, end in itertools.pairwise(stops):
        can_end = start == end or (grid.has(fits, end) and not grid.has(enemies, end))
        leg = _leg(state, unit, start, end) if can_end else None
        if leg is None:
            lost = True
            leg = Route((start, end), open_cost(abs(start[0] - end[0]), abs(start[1] - end[1]), diagonals))
        squares, cost = squares + leg.squares[1:], cost + leg.cost
    if grid.has(occupied(state, unit), stops[-1]):
        return Route(squares, cost), (Refusal("occupied", "T10", "Another creature is standing there."),)
    if lost and len(stops) == 2 and _is_behind_door(state, unit, *stops):
        return Route(squares, cost), (NO_PATH.but(message="A closed door is in the way."),)
    if lost and board.levels and grid.has(reach_from(board, stops[0], unit.size, diagonals).connected, stops[-1]):
        gait = gait_of(state, unit)
        if not grid.has(reach_from(board, stops[0], unit.size, diagonals, 0, gait).connected, stops[-1]):
            return Route(squares, cost), (
                Refusal("no-path", "H1", f"A ledge is in the way: {unit.name} must climb or fly."),
            )
    return Route(squares, cost), (_NO_KNOWN_WAY if state.unexplored else NO_PATH,) if lost else ()


def _leg(state: Encounter, unit: Unit, start: Square, end: Square) -> Route | None:
    """Return the way between two stops. A player's device plans no detour through unexplored squares (X4)."""
    route = _round_traps(state, unit, start, end)
    if route and state.unexplored and _is_guesswork(state, route):
        return _round_traps(state, unit, start, end, state.unexplored & ~state.board.grid.bit(end))
    return route


def _is_guesswork(state: Encounter, route: Route) -> bool:
    """Return whether the route enters an unexplored square that is off its course, or that leads away from its end."""
    grid, unexplored, end = state.board.grid, state.unexplored, route.squares[-1]
    if grid.of_squares(route.squares) & unexplored & ~_between(state.board, route.squares[0], end):
        return True
    return any(dist(b, end) > dist(a, end) and grid.has(unexplored, b) for a, b in itertools.pairwise(route.squares))


def _between(board: Board, start: Square, end: Square) -> int:
    """Return the rectangle that two squares span, with a margin that lets a long walk pass an obstacle."""
    across, down = abs(start[0] - end[0]), abs(start[1] - end[1])
    margin = max(across, down) // 4
    left, top = min(start[0], end[0]) - margin, min(start[1], end[1]) - margin
    return board.grid.box(left, top, across + 1 + 2 * margin, down + 1 + 2 * margin)


def _round_traps(state: Encounter, unit: Unit, start: Square, end: Square, avoided: int = 0) -> Route | None:
    """Return a route that, while exploring, avoids known traps if it can: a detour costs nothing then (X10)."""
    traps = known_traps(state, unit) if state.traps and state.phase == "exploring" else 0
    safe = traps and not state.board.grid.has(traps, end) and reach_of(state, unit, start, traps | avoided).route(end)
    return safe or reach_of(state, unit, start, avoided).route(end)


def _is_behind_door(state: Encounter, unit: Unit, start: Square, end: Square) -> bool:
    board = state.board
    if not board.portals:
        return False
    opened = state.but(board=board.opened(locked_too=True))
    if not board.grid.has(reach_of(opened, unit, start).connected, end):
        return False
    return not state.unexplored or _leg(opened, unit, start, end) is not None


def barred(state: Encounter, unit: Unit) -> int:
    """Return the bit mask of top-left squares that the unit may not enter, because of enemies (T10)."""
    unit, grid, hostile = state.units[unit.id], state.board.grid, 0
    if unit.side != NEUTRAL:
        for side, band in occupancy(state.units).bands().items():
            if side != unit.side and side != NEUTRAL:
                hostile = hostile | band.squares(grid) if hostile else band.squares(grid)
    if hostile and (fliers := in_the_air(state)):
        hostile = _level_with(state, unit, fliers, hostile)
    size = unit.sheet.size
    if size == 1:
        return hostile
    # A large unit does not enter the squares that it already shares (T10).
    return grid.covering(hostile & ~grid.box(*unit.at, size, size) if unit.at else hostile, size, size)


def _level_with(state: Encounter, unit: Unit, fliers: list[Unit], hostile: int) -> int:
    """Return the enemies' squares without those of the enemies that the unit passes over or under (H3)."""
    grid = state.board.grid
    for other in state.units.values() if unit.is_flying else fliers:
        if other.at and other.standing and unit.is_enemy_of(other):
            own = height_of(state, moved_to(state, unit, other.at))
            if squares_apart(height_of(state, other) - own, unit.size, other.size):
                hostile &= ~grid.box(*other.at, other.size, other.size)
    return hostile


def occupied(state: Encounter, unit: Unit) -> int:
    """Return the bit mask of top-left squares where the unit's move may not end, because of other units (T10)."""
    unit, grid, taken = state.units[unit.id], state.board.grid, 0
    for side, band in occupancy(state.units).bands().items():
        taken |= band.squares_without(grid, unit.id) if side == unit.side and unit.standing else band.squares(grid)
    size = unit.sheet.size
    return taken if size == 1 else grid.covering(taken, size, size)


def reach_of(state: Encounter, unit: Unit, start: Square, shunned: int = 0) -> Reach:
    shunned |= barred(state, unit)
    return _searches(state.board)(start, unit.sheet.size, state.settings.diagonals, shunned, gait_of(state, unit))


def rough_reach_of(state: Encounter, unit: Unit, start: Square) -> Reach:
    """Return a path search for routes longer than one move.

    On a large mat it counts √2 as 1.5, which is far quicker.
    """
    board, diagonals = state.board, state.settings.diagonals
    if diagonals == "exact" and board.columns * board.rows > _SMALL_MAT:
        diagonals = "alternating"
    return _searches(board)(start, unit.sheet.size, diagonals, barred(state, unit), gait_of(state, unit))


def reach_back_to(state: Encounter, unit: Unit, nearest: Square, others: int) -> Reach:
    """Return a path search that starts from the unit's goals, so that it serves every move on the way to them."""
    slants = state.settings.diagonals != "none"
    return _reach_back(state.board, *nearest, others, unit.size, slants, *gait_of(state, unit))


@cached(keep=2)
def _reach_back(board: Board, x: int, y: int, others: int, size: int, slants: bool, *gait: Any) -> Reach:
    return reach_from_any(board, (x, y), others, size, slants, Gait(*gait))


@cached(keep=4)
def _searches(board: Board) -> Callable[[Square, int, str, int, Gait], Reach]:
    """Return the board's cached path search. A drag reuses one for each square, and bots reuse theirs in each fight."""
    return lru_cache(max(4, min(256, _SQUARES_KEPT // (board.columns * board.rows))))(partial(reach_from, board))
