"""Moves, on the mat and off it (T4, T6-T11)."""

from __future__ import annotations

import itertools
from collections.abc import Mapping
from typing import Annotated

from ..board import Board, Square
from ..board.bits import Grid
from ..board.board import open_cost
from ..board.footing import Footing
from ..board.reach import EPSILON, Reach, Route, reach_from, reach_from_any
from ..records import Field, remembered
from ..words import counted, square_name
from .deeds import Deed
from .fog import explored_along
from .game import game_of
from .plan import NO_TARGET, Plan, Refusal, impossible
from .state import Encounter, Turn
from .step import Step
from .units import Unit

_NO_PATH = Refusal("no-path", "T9", "There is no path to that square.")
_SMALL_MAT = 1_000


class Move(Deed):
    """To a square by way of any waypoints or, for a unit off the mat, a number of `squares`."""

    to: Square | None = None
    via: Annotated[tuple[Square, ...], Field(high=100)] = ()
    squares: Annotated[int, Field(low=0, high=100_000)] | None = None

    def weigh(self, state: Encounter, unit: Unit, turn: Turn) -> Plan:
        game = game_of(state)
        plan = game.plan_move(state, unit, turn)
        if (self.squares if unit.at is None else self.to) is None:
            return plan.but(refusals=(*plan.refusals, NO_TARGET))
        refusals: tuple[Refusal, ...] = ()
        if unit.at is None or self.to is None:
            route = Route((), self.squares or 0)
        elif all(state.board.holds(stop, unit.size) for stop in (*self.via, self.to)):
            route, refusals = _walk(state, unit, (unit.at, *self.via, self.to))
        else:
            return impossible("no-path", "T9", "There is no path off the edge of the mat.")
        spent = game.squares_spent(state, turn)
        total = whole(spent + route.cost)
        if total > turn.allowance and not refusals:
            needs, has = counted(total - whole(spent), "square"), max(0, turn.allowance - whole(spent))
            refusals = (Refusal("too-far", "T6", f"That takes {needs}, and {unit.name} has {has} left."),)
        return plan.but(
            refusals=plan.refusals + refusals,
            route=route,
            squares_used=total - whole(spent),
            squares_left=max(0, turn.allowance - total),
        )

    def perform(self, step: Step, plan: Plan) -> None:
        assert plan.route
        step.game.pay_move(step, self.by, plan)
        unit, turn, squares = step.unit(self.by), step.turn(self.by), plan.route.squares
        step.put_turn(self.by, turn.but(moved=turn.moved + plan.route.cost))
        if squares:
            step.put(unit.but(at=self.to))
        if step.narrates:
            step.state = explored_along(step.state, unit, squares[:-1])
            parts = (f"to {square_name(squares[-1])}" if squares else "", plan.price, f"{plan.squares_left} left")
            text = f"{unit.name} moves {counted(plan.squares_used, 'square')}."
            step.say(text, self.by, detail=" · ".join(filter(None, parts)), route=squares)


def whole(cost: float) -> int:
    return int(cost + EPSILON)


def squares_left(state: Encounter, turn: Turn) -> int:
    return max(0, turn.allowance - whole(game_of(state).squares_spent(state, turn)))


def _walk(state: Encounter, unit: Unit, stops: tuple[Square, ...]) -> tuple[Route, tuple[Refusal, ...]]:
    """A leg with no path is drawn straight and priced as open ground, in case the GM allows it."""
    board, diagonals = state.board, state.settings.diagonals
    fits = Footing.of(board, unit.size, diagonals).fits & ~_barred(state, unit)
    squares, cost, lost = stops[:1], 0.0, False
    for start, end in itertools.pairwise(stops):
        leg = reach_of(state, unit, start).route(end) if start == end or board.grid.has(fits, end) else None
        if leg is None:
            lost = True
            leg = Route((start, end), open_cost(abs(start[0] - end[0]), abs(start[1] - end[1]), diagonals))
        squares, cost = squares + leg.squares[1:], cost + leg.cost
    if board.grid.has(occupied(state, unit), stops[-1]):
        return Route(squares, cost), (Refusal("occupied", "T10", "Another unit is standing there."),)
    if lost and len(stops) == 2 and _is_behind_door(state, unit, *stops):
        return Route(squares, cost), (_NO_PATH.but(message="A closed door is in the way."),)
    return Route(squares, cost), (_NO_PATH,) if lost else ()


def _is_behind_door(state: Encounter, unit: Unit, start: Square, end: Square) -> bool:
    board = state.board
    return bool(board.portals) and board.grid.has(reach_of(state.but(board=board.opened()), unit, start).connected, end)


@remembered(4)
def _standing(units: Mapping[str, Unit], grid: Grid, mover: str) -> tuple[int, int]:
    """The top-left squares at which the mover would overlap an enemy, and any standing unit."""
    unit = units[mover]
    enemies: list[Square] = []
    others: list[Square] = []
    for other in units.values():
        if other is not unit and other.standing:
            (enemies if unit.is_enemy_of(other) else others).extend(other.squares())
    barred, size = grid.of_squares(enemies), unit.size
    # A large unit does not enter the squares that it already shares (T10).
    shared = grid.of_squares(unit.squares()) if size > 1 else 0
    return grid.covering(barred & ~shared, size, size), grid.covering(barred | grid.of_squares(others), size, size)


def _barred(state: Encounter, unit: Unit) -> int:
    return _standing(state.units, state.board.grid, unit.id)[0]


def occupied(state: Encounter, unit: Unit) -> int:
    """Where the unit's move may not end (T10)."""
    return _standing(state.units, state.board.grid, unit.id)[1]


def reach_of(state: Encounter, unit: Unit, start: Square) -> Reach:
    return _reach(state.board, *start, unit.size, state.settings.diagonals, _barred(state, unit))


def rough_reach_of(state: Encounter, unit: Unit, start: Square) -> Reach:
    """For finding a way beyond one move. On a large mat it counts 1.5 for √2, which is far quicker."""
    board, diagonals = state.board, state.settings.diagonals
    if diagonals == "exact" and board.columns * board.rows > _SMALL_MAT:
        diagonals = "alternating"
    return _reach(board, *start, unit.size, diagonals, _barred(state, unit))


def reach_back_to(state: Encounter, unit: Unit, nearest: Square, others: int) -> Reach:
    """Searches from the unit's goals, so that one search serves for every move on the way to them."""
    return _reach_back(state.board, *nearest, others, unit.size, state.settings.diagonals != "none")


@remembered(2)
def _reach_back(board: Board, x: int, y: int, others: int, size: int, slants: bool) -> Reach:
    return reach_from_any(board, (x, y), others, size, slants)


@remembered(8)
def _reach(board: Board, x: int, y: int, size: int, diagonals: str, barred: int) -> Reach:
    # A drag plans a move for each square that it enters, all from this one search.
    return reach_from(board, (x, y), size, diagonals, barred)


def reachable(state: Encounter, unit: Unit, via: tuple[Square, ...] = ()) -> int:
    """The top-left squares on which a move through these waypoints would be accepted."""
    if unit.at is None or Move(unit.id).plan(state).obstacle:
        return 0
    walked, refusals = _walk(state, unit, (unit.at, *via)) if via else (Route((), 0), ())
    if any(refusal.code == _NO_PATH.code for refusal in refusals):
        return 0
    turn = state.turns[unit.id]
    budget = turn.allowance + 1 - game_of(state).squares_spent(state, turn) - walked.cost
    return reach_of(state, unit, via[-1] if via else unit.at).under(budget) & ~occupied(state, unit)
