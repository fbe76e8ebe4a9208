"""Moves, on the mat and off it (T4, T6-T11)."""

from __future__ import annotations

from typing import Annotated

from ..board import Square
from ..board.bits import without
from ..board.reach import Route
from ..kernel.cues import Attempt
from ..kernel.game import current_turn, game_of
from ..kernel.plan import NO_TARGET, Plan, Refusal, impossible
from ..kernel.step import Step
from ..model.effects import Bar
from ..model.state import Encounter, Turn
from ..model.summary import affected
from ..model.units import PARTY, Unit
from ..records import Field
from ..rules.auras import spread_auras
from ..rules.cueing import cue, may_react
from ..rules.groups import pass_over_questions
from ..rules.heights import moved_to
from ..rules.movement import NO_PATH, occupied, reach_of, squares_spent, walk, whole_squares
from ..rules.positions import gap
from ..rules.powers.journey import Journey
from ..rules.powers.use import spring
from ..rules.traps import entries
from ..visibility.fog import is_shown
from ..visibility.secrets import without_unseen
from .deeds import Deed


class Move(Deed[Turn], tag="table/move"):
    """A move `to` a square by way of any waypoints or, for a unit off the mat, by a number of `squares`.

    An `unaware` move is planned as if unseen units were not there, and stops short if it meets one (X4).
    """

    BY_PLAYERS = "always"

    to: Square | None = None
    via: Annotated[tuple[Square, ...], Field(high=100)] = ()
    squares: Annotated[int, Field(low=0, high=100_000)] | None = None
    unaware: bool = False

    def bars(self, state: Encounter, unit: Unit) -> tuple[Bar, ...]:
        return ("move",)

    def _is_unaware(self, state: Encounter) -> bool:
        return self.unaware and is_shown(state, state.units[self.by])

    def plan_in_turn(self, state: Encounter, unit: Unit, turn: Turn) -> Plan:
        plan = move_price(state, unit, turn)
        if (self.squares if unit.at is None else self.to) is None:
            return plan.but(refusals=(*plan.refusals, NO_TARGET))
        refusals: tuple[Refusal, ...] = ()
        if unit.at is None or self.to is None:
            route = Route((), self.squares or 0)
        elif all(state.board.holds(stop, unit.size) for stop in (*self.via, self.to)):
            known = without_unseen(state) if self._is_unaware(state) else state
            route, refusals = walk(known, unit, (unit.at, *self.via, self.to))
            if state.traps:
                ahead = (state.traps[entry.trap] for entry in entries(state, unit, route.squares))
                plan = plan.warned(next((f"This walks into {trap.name}." for trap in ahead if not trap.secret), ""))
        else:
            return impossible("no-path", "T9", "There is no path off the edge of the mat.")
        if unit.effects and self.to:
            refusals += fear_refusals(state, unit, self.to)
        spent = squares_spent(state, turn)
        total = whole_squares(spent + route.cost)
        if total > turn.allowance and not refusals:
            refusals = (too_far(state, unit, total - whole_squares(spent), turn.allowance - whole_squares(spent)),)
        return plan.but(
            refusals=plan.refusals + refusals,
            route=route,
            squares_used=total - whole_squares(spent),
            squares_left=max(0, turn.allowance - total),
        )

    def perform(self, step: Step, plan: Plan) -> None:
        assert plan.route
        if step.unit(self.by).side == PARTY:
            pass_over_questions(step)
        pay_for_move(step, self.by, plan)
        # A move that the GM allows onto another unit ends there.
        travel(step, self.by, plan.route, plan.price, self._is_unaware(step.state) and not plan.refusals)
        if plan.out_of_turn and (unit := step.state.units.get(self.by)):
            step.put(unit.but(recent=unit.recent.but(may_move=0)))
            cue(step, "has-moved", self.by, Attempt(self.by))


def move_price(state: Encounter, unit: Unit, turn: Turn) -> Plan:
    """Return what a move costs apart from its squares. One that began with a change of height is already paid (H3)."""
    if _moves_out_of_turn(state, unit):
        return Plan(price="free", rule="R17", out_of_turn=True)
    game = game_of(state)
    plan = game.plan_move(state, unit, turn)
    if not turn.risen:
        return plan
    refusals = tuple([each for each in plan.refusals if each.code not in game.budget_refusals])
    return plan.but(refusals=refusals, cost=0, price="free")


def _moves_out_of_turn(state: Encounter, unit: Unit) -> bool:
    return bool(unit.recent.may_move) and unit.id not in state.turns


def pay_for_move(step: Step, by: str, plan: Plan) -> None:
    if not (
        _moves_out_of_turn(step.state, step.state.units[by]) or ((turn := step.state.turns.get(by)) and turn.risen)
    ):
        game_of(step.state).pay_move(step, by, plan)


def too_far(state: Encounter, unit: Unit, needs: int, has: int) -> Refusal:
    scale = game_of(state).scale
    return Refusal(
        "too-far", "T6", f"That takes {scale.words(needs)}, and {unit.name} has {scale.number(max(0, has))} left."
    )


def fear_refusals(state: Encounter, unit: Unit, to: Square | None, rise: int = 0) -> tuple[Refusal, ...]:
    """Return a refusal if the unit is afraid, and the square or the `rise` takes it nearer to what it fears."""
    moved = moved_to(state, unit, to) if to else unit.but(altitude=unit.altitude + rise)
    fear = unit.in_state("afraid")
    feared = state.units.get(fear.giver) if fear else None
    if not (fear and feared and feared.standing) or gap(state, moved, feared) >= gap(state, unit, feared):
        return ()
    return (Refusal("frightened", "R14", f"{affected(unit.name, fear.name)}, and can't move closer."),)


def travel(step: Step, by: str, route: Route, price: str, unaware: bool, follows: bool = False) -> None:
    """Move a unit as far along the route as it gets, charge only that distance, and spring any traps there (X10)."""
    state = step.state
    journey = Journey(step, by, price, follows)
    if route.squares and step.sets_off and (may_react(state) or state.zones):
        traps = journey.walk_watched(route.squares, unaware)
    else:
        traps = journey.walk(route, unaware)
    journey.tell()
    spread_auras(step)
    spring(step, traps)


def reachable(state: Encounter, unit: Unit, via: tuple[Square, ...] = ()) -> int:
    """Return the bit mask of top-left squares that the unit can move to in its turn, by way of these waypoints."""
    if unit.at is None or not (budget := move_budget(state, unit)):
        return 0
    walked, refusals = walk(state, unit, (unit.at, *via)) if via else (Route((), 0), ())
    if any(refusal.code == NO_PATH.code for refusal in refusals):
        return 0
    search = reach_of(state, unit, via[-1] if via else unit.at)
    return without(search.under(budget - walked.cost), occupied(state, unit))


def move_budget(state: Encounter, unit: Unit) -> float:
    """Return the cost that a move must stay below to be accepted, or 0 if the unit cannot move."""
    turn = current_turn(state, unit.id) if unit.recent.may_move else state.turns.get(unit.id)
    if turn is None or Move(unit.id).plan(state).obstacle:
        return 0
    return turn.allowance + 1 - squares_spent(state, turn)
