"""What a unit can do in any game, apart from its powers (A6-A13)."""

from __future__ import annotations

from typing import Annotated

from ...commands.deeds import Deed
from ...commands.powers import Blow
from ...kernel.plan import Plan, impossible
from ...kernel.step import Step
from ...model.effects import Bar
from ...model.events import Acted, Missed
from ...model.powers import Power
from ...model.state import Encounter
from ...model.units import Unit
from ...records import Field
from ...rules.effects import has_attacked
from ...rules.pace import change_movement
from . import budget
from .powers import count_attack, plain_attack
from .state import Turn, settings_of, sheet_of

BudgetName = Annotated[str, Field(high=40)]


class _Deed(Deed[Turn]):
    GAME = "any-game"


def _unknown(state: Encounter, name: str) -> Plan | None:
    if name and budget.place_of(settings_of(state), name) is None:
        return impossible("no-budget", "A6", f"This game has no action type called “{name}”.")
    return None


class Attack(Blow, tag="any-game/attack"):
    """The sheet's plain attack, paid from the named `budget` or else from the first.

    `damage` is dice or a number, in place of the sheet's. If it is empty and attacks are not rolled, the GM is asked.
    """

    BY_PLAYERS = "offered"
    GAME = "any-game"

    damage: Annotated[str, Field("Damage", kind="dice")] = ""
    budget: BudgetName = ""

    def written(self, state: Encounter, unit: Unit) -> Power | Plan:
        if not sheet_of(unit).weapon:
            return impossible("no-power", "A11", f"{unit.name} has no attack.")
        return _unknown(state, self.budget) or plain_attack(
            settings_of(state), sheet_of(unit), self.damage, self.budget
        )

    def perform(self, step: Step, plan: Plan) -> None:
        settings, unit, target = settings_of(step.state), step.unit(self.by), step.unit(self.target)
        said = (
            step.ask(self.by, f"damage to {target.name}") if settings.attacks == "typed" and not self.damage else None
        )
        if said == 0:
            budget.pay(step, self.by, budget.one_of(settings, self.budget))
            step.log(Missed(f"{unit.name} misses {target.name}.", rule="A13", unit=self.by, target=self.target))
            has_attacked(step, unit)
            count_attack(step, self.by)
        else:
            Blow.perform(self.but(damage=str(said)) if said else self, step, plan)


class MoveAgain(_Deed, tag="any-game/move-again"):
    """A Dash, in games where the first move is free. It does what `Pace` does, but any budget that buys moves pays."""

    BY_PLAYERS = "offered"
    EXPLORES = False

    def bars(self, state: Encounter, unit: Unit) -> tuple[Bar, ...]:
        return ("move",)

    def plan_in_turn(self, state: Encounter, unit: Unit, turn: Turn) -> Plan:
        settings = settings_of(state)
        if not settings.sells_a_second_move:
            return impossible("no-budget", "A7", "In this game no action pays for a Dash.")
        return budget.priced(state, unit, budget.move_price(settings, unit), "A7")

    def perform(self, step: Step, plan: Plan) -> None:
        unit = step.unit(self.by)
        budget.pay(step, self.by, budget.move_price(settings_of(step.state), unit))
        step.log(Acted(f"{unit.name} dashes.", plan.price, "A7", unit=self.by))
        change_movement(step, self.by, 100)


class Spend(_Deed, tag="any-game/spend"):
    """A deed that spends 1 from a budget, on something that Inchmat need not work out."""

    BY_PLAYERS = "offered"
    EXPLORES = False

    budget: BudgetName = ""

    def plan_in_turn(self, state: Encounter, unit: Unit, turn: Turn) -> Plan:
        return _unknown(state, self.budget) or budget.priced(
            state, unit, budget.one_of(settings_of(state), self.budget)
        )

    def perform(self, step: Step, plan: Plan) -> None:
        budget.pay(step, self.by, budget.one_of(settings_of(step.state), self.budget))
        spent = plan.price if plan.cost else "a moment"
        step.log(Acted(f"{step.unit(self.by).name} spends {spent}.", rule=plan.rule, unit=self.by))
