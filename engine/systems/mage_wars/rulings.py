"""The GM's calls in Mage Wars (M17)."""

from __future__ import annotations

from ...kernel.command import Command
from ...kernel.plan import Plan, impossible
from ...kernel.step import Step
from ...model.state import Encounter
from . import results
from .state import GameState, status_of


class Interrupt(Command, tag="mage-wars/interrupt"):
    """The GM cancels an unfinished cast."""

    unit: str

    def plan(self, state: Encounter) -> Plan:
        if isinstance(state.play, GameState) and self.unit in state.units and status_of(state.units[self.unit]).casting:
            return Plan(rule="M17")
        return impossible("not-casting", "M17", "That unit is not casting.")

    def resolve(self, step: Step, plan: Plan) -> None:
        results.interrupt(step, self.unit)
