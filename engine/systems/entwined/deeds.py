"""What an Entwined unit does in its turn (E7, E9, E11-E13, E16-E19)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Annotated, Literal

from ...board import Square
from ...commands.deeds import Deed
from ...commands.powers import PowerDeed, Use
from ...kernel.plan import NO_TARGET, Plan, Refusal, impossible
from ...kernel.step import Step
from ...model.events import Acted
from ...model.powers import Power, Using
from ...model.state import Encounter, Slot
from ...model.state import Turn as AnyTurn
from ...model.units import Unit
from ...records import Field
from ...rules.aiming import aim_warning
from ...rules.effects import add_effect
from ...rules.positions import flanks
from ...rules.powers.paying import as_paid
from ...rules.powers.results import Alter
from ...rules.slots import drop_turn, put_slot, slot_index
from . import budget
from .actions import actions_of, between
from .powers import POWERS
from .state import (
    Tag,
    Turn,
    change_game_state,
    game_state_of,
    has_wand,
    marks,
    open_turn_of,
    settings_of,
    sheet_of,
    turn_of,
    unmark,
)


class _Deed(Deed[Turn]):
    GAME = "entwined"


class Begin(_Deed, tag="entwined/begin"):
    """A deed that runs the turn's upkeep. It is needed only by a unit that has upkeep due."""

    BY_PLAYERS = "offered"
    EXPLORES = False

    def plan_in_turn(self, state: Encounter, unit: Unit, turn: Turn) -> Plan:
        begun = Refusal("already-begun", "E7", f"{unit.name}'s turn has already begun.")
        return Plan((begun,) if turn.begun else (), price="upkeep", rule="E7")

    def perform(self, step: Step, plan: Plan) -> None:
        """Do nothing more: `before_deed` has already begun the turn, as it does for every deed."""


class Wait(_Deed, tag="entwined/wait"):
    """A deed that puts the unit's turn off until after the slot of `target`."""

    BY_PLAYERS = "offered"
    EXPLORES = False

    target: str = ""

    def _slot(self, state: Encounter) -> Slot | None:
        """Return the slot in or after which the target still has a turn, if any."""
        if self.target in state.turns:
            return state.order[slot_index(state)]
        if self.target in state.due:
            return next((slot for slot in state.order[slot_index(state) + 1 :] if self.target in slot.units), None)
        return next((slot for slot in state.order if self.target in slot.waiters), None)

    def plan_in_turn(self, state: Encounter, unit: Unit, turn: Turn) -> Plan:
        other, cause = state.units.get(self.target), ""
        if turn.begun:
            cause = f"{unit.name}'s turn has begun."
        elif other and (other is unit or not other.standing or not self._slot(state)):
            cause = f"{unit.name} can wait only for another standing creature with a turn to come this round."
        refusals: tuple[Refusal, ...] = (Refusal("cannot-wait", "E16", cause),) if cause else ()
        if other is None:
            refusals += (NO_TARGET,)
        if self.by not in state.turns and self.by not in state.due:
            refusals += (Refusal("cannot-wait", "E16", f"{unit.name} has no turn to put off.", True),)
        breaks = _breaks_entwinement(state, unit) and any(held.may_entwine for held in game_state_of(state).held)
        warning = "This breaks the entwinement for all who share the turn." if breaks else ""
        return Plan(refusals, price="free", rule="E16", warning=warning)

    def resolve(self, step: Step, plan: Plan) -> None:
        state, unit = step.state, step.unit(self.by)
        turn = open_turn_of(state, self.by)
        if turn and turn.begun:
            change_game_state(step, paused={**game_state_of(state).paused, self.by: turn})
        step.change(due=tuple(other for other in state.due if other != self.by))
        if _breaks_entwinement(state, unit):
            change_game_state(step, broken=True)
        # Where the GM allows a wait for a unit whose turn has passed, the waiter goes last.
        slot = self._slot(state) or state.order[-1]
        put_slot(step, slot.but(waiters=(*slot.waiters, self.by)))
        drop_turn(step, self.by)
        step.log(
            Acted(f"{unit.name} waits for {step.unit(self.target).name}.", rule="E16", unit=self.by, target=self.target)
        )


def _breaks_entwinement(state: Encounter, unit: Unit) -> bool:
    return settings_of(state).wait_breaks == "slot" and bool(has_wand(unit) and game_state_of(state).shared)


class Act(PowerDeed, tag="entwined/act"):
    """A deed that takes one of the listed actions (E24).

    `action` is a key such as "dodge" or "heal", or else "weapon ", "weapon-magic ", "armour-magic " or "spell " and a
    name on the sheet. `does` tags what the GM adds, and `what` describes it. `late` is the GM's call on a spell's
    incantation, which then needs no aim. `at` and `change` are for altering the environment.
    """

    BY_PLAYERS = "offered"
    GAME = "entwined"

    action: str
    target: str = ""
    does: Annotated[tuple[Tag, ...], Field(high=8)] = ()
    what: Annotated[str, Field(high=200)] = ""
    late: bool = False
    at: Square | None = None
    change: Literal["", "door", "difficult", "solid", "open"] = ""

    def written(self, state: Encounter, unit: Unit) -> Power | Plan:
        if action := actions_of(unit).get(self.action):
            edited = next((each for each in state.settings.actions if each.name == action.power.name), action.power)
            power, target = between(edited, unit, self.target), state.units.get(self.target)
            if self.action == "flank" and target and flanks(state, unit, target):
                power = power.but(check=False)
            if power.aim == "square":
                power = power.but(results=(Alter(self.change or "door"),))
            return power.but(name=f"{power.name} ({self.what})"[:80]) if self.what else power
        spell = unit.sheet.power_named(self.action.removeprefix("spell ")) if self._is_cast else None
        if spell is None or spell.kind != "wand":
            return impossible("no-action", "E24", f"{unit.name} has no action called {self.action}.")
        return as_paid(unit, spell)

    @property
    def _is_cast(self) -> bool:
        return self.action.startswith("spell ")

    def using(self, state: Encounter, power: Power) -> Using:
        if self._is_cast:
            return Use(self.by, power.name, self.target, self.at).using(state, power)
        has_target = self.target and (power.aim == "unit" or self.action in ("improvise", "call"))
        at = self.at if power.aim == "square" else None
        return Using(power, (self.target,) if has_target else (), at, None, (), True)

    def price(self, state: Encounter, unit: Unit, using: Using, caught: Sequence[Unit]) -> Plan:
        target = state.units.get(self.target) if using.targets else None
        why = budget.why_major(self.does, unit, target) if self.does else ""
        plan = POWERS.plan(state, unit, using, caught, why)
        if using.targets and target is None:
            return plan.refused((NO_TARGET,))
        harms = not {"damages", "drains", "knocks-out"}.isdisjoint(self.does) or self.action == "flank"
        is_warned = using.power.meant_for == "foe"
        return plan.warned(aim_warning(state, unit, self.target, "foe")) if harms and not is_warned else plan

    def plan_in_turn(self, state: Encounter, unit: Unit, turn: AnyTurn) -> Plan:
        plan = super().plan_in_turn(state, unit, turn)
        if self.late and self._is_cast and not self.target:
            return plan.but(refusals=tuple(each for each in plan.refusals if each is not NO_TARGET))
        return plan

    def perform(self, step: Step, plan: Plan) -> None:
        POWERS.use(step, self.by, self.declared(step), plan, late=self.late and self._is_cast)


class SwitchArmour(_Deed, tag="entwined/switch-armour"):
    """A deed that switches an armour power on or off, by its effect's name. The power must take no action."""

    BY_PLAYERS = "offered"

    power: str

    def plan_in_turn(self, state: Encounter, unit: Unit, turn: Turn) -> Plan:
        if not any(power.effect.name == self.power and not power.activated for power in sheet_of(unit).powers):
            return impossible("no-power", "E9", f"{unit.name}'s armour has no switched power called {self.power}.")
        return Plan(budget.before_actions(state, unit, turn), price="free", rule="E9")

    def perform(self, step: Step, plan: Plan) -> None:
        unit, mark = step.unit(self.by), f"armour {self.power}"
        if on := marks(unit, mark):
            unmark(step, self.by, *on)
        else:
            effect = next(power.effect for power in sheet_of(unit).powers if power.effect.name == self.power)
            if not add_effect(step, self.by, effect.but(lasts="fight", mark=mark)):
                return
        step.log(Acted(f"{unit.name} switches {self.power} {'off' if on else 'on'}.", rule="E9", unit=self.by))


class StandUp(_Deed, tag="entwined/stand-up"):
    """A deed that ends being prone, at the cost of all the turn's movement."""

    BY_PLAYERS = "offered"

    def plan_in_turn(self, state: Encounter, unit: Unit, turn: Turn) -> Plan:
        refusals = budget.before_actions(state, unit, turn)
        if not marks(unit, "prone"):
            return impossible("not-prone", "E24", f"{unit.name} is not prone.")
        if turn.moved:
            refusals += (Refusal("too-far", "E24", "Standing up takes all of a turn's movement."),)
        return Plan(refusals, price="all movement", rule="E24")

    def perform(self, step: Step, plan: Plan) -> None:
        unit, turn = step.unit(self.by), turn_of(step.state, self.by)
        unmark(step, self.by, *marks(unit, "prone"))
        step.put_turn(self.by, turn.but(moved=max(turn.moved, turn.allowance)))
        step.log(Acted(f"{unit.name} stands up.", rule="E24", unit=self.by))
