"""Moves, on the mat and off it (T4, T6-T11)."""

from __future__ import annotations

from typing import Annotated

from ..board import Square
from ..board.reach import Route
from ..kernel.game import current_turn, game_of
from ..kernel.plan import NO_TARGET, Plan, Refusal, impossible
from ..kernel.step import Step
from ..model.effects import Bar
from ..model.events import Moved
from ..model.state import Encounter, Turn
from ..model.units import Unit
from ..records import Field
from ..rules.movement import NO_PATH, occupied, reach_of, walk, whole_squares
from ..visibility.fog import explored_along
from ..words import square_name
from .deeds import Deed


class Move(Deed[Turn], tag="table/move"):
    """To a square by way of any waypoints or, for a unit off the mat, a number of `squares`."""

    to: Square | None = None
    via: Annotated[tuple[Square, ...], Field(high=100)] = ()
    squares: Annotated[int, Field(low=0, high=100_000)] | None = None

    def bars(self, state: Encounter, unit: Unit) -> tuple[Bar, ...]:
        return ("move",)

    def plan_in_turn(self, state: Encounter, unit: Unit, turn: Turn) -> Plan:
        game = game_of(state)
        plan = game.plan_move(state, unit, turn)
        if (self.squares if unit.at is None else self.to) is None:
            return plan.but(refusals=(*plan.refusals, NO_TARGET))
        refusals: tuple[Refusal, ...] = ()
        if unit.at is None or self.to is None:
            route = Route((), self.squares or 0)
        elif all(state.board.holds(stop, unit.size) for stop in (*self.via, self.to)):
            route, refusals = walk(state, unit, (unit.at, *self.via, self.to))
        else:
            return impossible("no-path", "T9", "There is no path off the edge of the mat.")
        spent = game.squares_spent(state, turn)
        total = whole_squares(spent + route.cost)
        if total > turn.allowance and not refusals:
            needs, has = total - whole_squares(spent), max(0, turn.allowance - whole_squares(spent))
            message = f"That takes {game.scale.words(needs)}, and {unit.name} has {game.scale.number(has)} left."
            refusals = (Refusal("too-far", "T6", message),)
        return plan.but(
            refusals=plan.refusals + refusals,
            route=route,
            squares_used=total - whole_squares(spent),
            squares_left=max(0, turn.allowance - total),
        )

    def perform(self, step: Step, plan: Plan) -> None:
        assert plan.route
        game_of(step.state).pay_move(step, self.by, plan)
        unit, turn, squares = step.unit(self.by), current_turn(step.state, self.by), plan.route.squares
        step.put_turn(self.by, turn.but(moved=turn.moved + plan.route.cost))
        if squares:
            step.put(unit.but(at=self.to))
        if step.narrates:
            step.state = explored_along(step.state, unit, squares[:-1])
            scale = game_of(step.state).scale
            left = f"{scale.brief(plan.squares_left)} left"
            parts = (f"to {square_name(squares[-1])}" if squares else "", plan.price, left)
            text = f"{unit.name} moves {scale.words(plan.squares_used)}."
            step.log(Moved(text, " · ".join(filter(None, parts)), unit=self.by, route=squares))


def reachable(state: Encounter, unit: Unit, via: tuple[Square, ...] = ()) -> int:
    """The top-left squares on which a move through these waypoints would be accepted."""
    if unit.at is None or Move(unit.id).plan(state).obstacle:
        return 0
    walked, refusals = walk(state, unit, (unit.at, *via)) if via else (Route((), 0), ())
    if any(refusal.code == NO_PATH.code for refusal in refusals):
        return 0
    turn = state.turns[unit.id]
    budget = turn.allowance + 1 - game_of(state).squares_spent(state, turn) - walked.cost
    return reach_of(state, unit, via[-1] if via else unit.at).under(budget) & ~occupied(state, unit)
