"""What a unit does in its own turn, and the checks that all such deeds share (T3, T5)."""

from __future__ import annotations

from operator import attrgetter
from typing import Any, ClassVar, Generic

from ..kernel.command import Command
from ..kernel.forms import TurnT
from ..kernel.game import current_turn, game_of
from ..kernel.plan import Plan, Refusal, impossible
from ..kernel.step import Step
from ..model.effects import Bar
from ..model.state import Encounter, Turn
from ..model.summary import BARRED_FROM, affected
from ..model.units import Unit
from ..rules.effects import lasting_bar, wait_out
from ..rules.slots import end_turn

_BARS = attrgetter("bars")


class Deed(Command, Generic[TurnT]):
    """A command that a unit carries out in its turn. A game's own deeds subclass `Deed[ThatGamesTurn]`."""

    # The game that a deed belongs to, unless it is the table's own.
    GAME: ClassVar[str] = ""
    WARNS = SETS_OFF = True
    # Whether the deed can be done while exploring, when there are no turns (X16, X17).
    EXPLORES: ClassVar[bool] = True

    by: str

    def plan(self, state: Encounter) -> Plan:
        if self.GAME and state.game != self.GAME:
            return impossible("other-game", "T3", "That action belongs to another game.")
        unit = state.units.get(self.by)
        if unit is None:
            return impossible("no-unit", "T1", "That creature is not in this encounter.")
        turn = state.turns.get(self.by)
        budget: Any = turn or current_turn(state, self.by)
        plan = self.plan_in_turn(state, unit, budget)
        if unit.effects and any(map(_BARS, unit.effects)):
            plan = self.unless_barred(state, unit, plan)
        if state.phase == "exploring" and self.EXPLORES:
            return _unpriced(state, unit, plan)
        if state.phase == "ended" or state.outcome:
            refusal = Refusal("fight-over", "T5", "The fight is over.")
        elif turn or (plan.out_of_turn and state.slot_of(self.by)):
            return plan
        elif state.is_before_a_fight:
            refusal = Refusal("not-your-turn", "T3", "The fight has not started.")
        else:
            refusal = Refusal("not-your-turn", "T3", f"It is not {unit.name}'s turn.")
        return plan.but(refusals=(refusal, *plan.refusals))

    def bars(self, state: Encounter, unit: Unit) -> tuple[Bar, ...]:
        """Return the bars that stop this deed, if an effect on the unit has one of them (P10)."""
        return ()

    def unless_barred(self, state: Encounter, unit: Unit, plan: Plan) -> Plan:
        bars = self.bars(state, unit)
        if not (bars and (effect := lasting_bar(state, unit, *bars))):
            return plan
        what = BARRED_FROM[next((bar for bar in bars if bar in effect.bars), "act")]
        barred = Refusal("barred", "P10", f"{affected(unit.name, effect.name)}, and can't {what}.")
        return plan.but(refusals=(barred, *plan.refusals))

    def resolve(self, step: Step, plan: Plan) -> None:
        game = game_of(step.state)
        unit = step.state.units[self.by]
        if unit.effects and step.state.phase == "exploring":
            wait_out(step, self.by, self.bars(step.state, unit))
        game.before_deed(step, self.by)
        # What comes before the deed may have taken the unit out.
        now = step.state.units[self.by]
        if now is unit or game.gets_turns(now) or not game.gets_turns(unit):
            self.perform(step, plan)
        if step.state.phase == "exploring":
            game.round_ended(step)

    def plan_in_turn(self, state: Encounter, unit: Unit, turn: TurnT) -> Plan:
        """Return the deed's plan, supposing that it is this unit's turn."""
        raise NotImplementedError

    def perform(self, step: Step, plan: Plan) -> None:
        raise NotImplementedError


def _unpriced(state: Encounter, unit: Unit, plan: Plan) -> Plan:
    lifted = ("too-far", *game_of(state).budget_refusals)
    refusals = tuple([refusal for refusal in plan.refusals if refusal.code not in lifted])
    if not unit.standing:
        refusals = (Refusal("not-standing", "T3", f"{unit.name} is down, or has left the fight."), *refusals)
    return plan.but(refusals=refusals, cost=0, price="free", rule="X16", why="")


class EndTurn(Deed[Turn], tag="table/end-turn"):
    BY_PLAYERS = "always"
    EXPLORES = False

    def plan_in_turn(self, state: Encounter, unit: Unit, turn: Turn) -> Plan:
        return game_of(state).plan_end(state, unit, turn)

    def perform(self, step: Step, plan: Plan) -> None:
        end_turn(step, self.by)
