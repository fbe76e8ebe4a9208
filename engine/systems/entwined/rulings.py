"""The GM's calls in Entwined (E5, E14, E20, E23)."""

from __future__ import annotations

from ...kernel.command import Command
from ...kernel.plan import Plan, impossible
from ...kernel.step import Step
from ...model.events import Announced
from ...model.state import Encounter
from ...rules.slots import end_turn
from . import upkeep
from .state import GameState, Turn, change_game_state, game_state_of, settings_of


def _game_state(state: Encounter) -> GameState:
    """Return Entwined's game state, or an empty one if the encounter is of another game."""
    return state.play if isinstance(state.play, GameState) else GameState()


class Inhibit(Command, tag="entwined/inhibit"):
    unit: str
    inhibited: bool = True

    def plan(self, state: Encounter) -> Plan:
        if isinstance(state.play, GameState) and self.unit in state.units:
            return Plan(rule="E5")
        return impossible("no-unit", "E5", "That creature is not in this Entwined encounter.")

    def resolve(self, step: Step, plan: Plan) -> None:
        unit = step.unit(self.unit)
        step.put(unit.with_status(inhibited=self.inhibited))
        step.log_edit(f"{unit.name} is {'now' if self.inhibited else 'no longer'} inhibited.")


class Promote(Command, tag="entwined/promote"):
    """The GM's ruling that a minor action was major. With `charge`, it also costs a minor action next round."""

    unit: str
    charge: bool = False

    def plan(self, state: Encounter) -> Plan:
        turn = state.turns.get(self.unit)
        if isinstance(turn, Turn) and not (turn.major or turn.took_major):
            return Plan(price="ends the turn", rule="E14")
        return impossible("nothing-to-promote", "E14", "Only a minor action taken in this turn can be promoted.")

    def resolve(self, step: Step, plan: Plan) -> None:
        upkeep.begin(step, self.unit)
        if self.charge:
            change_game_state(step, charges={**game_state_of(step.state).charges, self.unit: step.state.round + 1})
        charged = ", and costs a minor action next round" if self.charge else ""
        step.log(
            Announced(f"{step.unit(self.unit).name}'s action turns out major{charged}.", rule="E14", about=(self.unit,))
        )
        end_turn(step, self.unit)


class CallLate(Command, tag="entwined/call-late"):
    """The GM's ruling that a held cast's incantation came late, so that it will backfire."""

    unit: str

    def plan(self, state: Encounter) -> Plan:
        if any(held.by == self.unit and held.is_cast and not held.late for held in _game_state(state).held):
            return Plan(price="backfires", rule="E23")
        return impossible("not-casting", "E23", "That creature has no held cast.")

    def resolve(self, step: Step, plan: Plan) -> None:
        held = (h.but(late=True) if h.by == self.unit and h.is_cast else h for h in game_state_of(step.state).held)
        change_game_state(step, held=tuple(held))
        step.log(Announced(f"{step.unit(self.unit).name}'s incantation is late.", rule="E23", about=(self.unit,)))


class RollConsequence(Command, tag="entwined/roll-consequence"):
    """A command that rolls on the table of consequences after an entwinement or, with `skip`, declines to."""

    skip: bool = False

    def plan(self, state: Encounter) -> Plan:
        if _game_state(state).consequence_due:
            return Plan(rule="E20")
        return impossible("no-entwinement", "E20", "No wands have entwined.")

    def resolve(self, step: Step, plan: Plan) -> None:
        change_game_state(step, consequence_due=False)
        if not self.skip:
            table = settings_of(step.state).consequences
            roll = step.roll("", "the entwinement's consequence", f"1d{len(table)}")
            text = f"Consequence, for you to apply: {table[roll.total - 1]}"
            step.log(Announced(text, detail=roll.text, rule="E20", audience="gm"))
