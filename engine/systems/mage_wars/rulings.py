"""The GM's calls in Mage Wars (M17, M26)."""

from __future__ import annotations

from typing import Annotated

from ...kernel.command import Command
from ...kernel.plan import Plan, impossible, missing
from ...kernel.step import Step
from ...model.events import GmNote
from ...model.state import Encounter
from ...records import Field
from ...words import signed
from . import budget
from .state import GameState, settings_of, status_of


class Interrupt(Command, tag="mage-wars/interrupt"):
    """The GM's command to cancel an unfinished cast."""

    unit: str

    def plan(self, state: Encounter) -> Plan:
        if isinstance(state.play, GameState) and self.unit in state.units and status_of(state.units[self.unit]).casting:
            return Plan(rule="M17")
        return impossible("not-casting", "M17", "That creature is not casting.")

    def resolve(self, step: Step, plan: Plan) -> None:
        budget.interrupt(step, self.unit)


class AddDice(Command, tag="mage-wars/add-dice"):
    """The GM's command to add dice to a unit's next pool, for attack or defence. 0 takes them back."""

    unit: str
    dice: Annotated[int, Field("Dice", -100, 100)] = 1

    def plan(self, state: Encounter) -> Plan:
        if not isinstance(state.play, GameState) or settings_of(state).hit_roll != "pools":
            return impossible("no-pools", "M26", "Dice can be added only where attacks are rolled with pools.")
        return missing(state, self.unit) or Plan(rule="M26")

    def resolve(self, step: Step, plan: Plan) -> None:
        unit = step.unit(self.unit)
        step.put(unit.with_status(extra_dice=self.dice))
        step.log(GmNote(f"{unit.name}'s next roll has {signed(self.dice)}d12.", rule="M26"))
