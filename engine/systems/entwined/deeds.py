"""What an Entwined unit does in its turn (E7, E9, E11-E13, E16-E19)."""

from __future__ import annotations

from typing import Annotated

from ...board import Square
from ...commands.deeds import Deed
from ...kernel.plan import NO_TARGET, Plan, Refusal, impossible
from ...kernel.step import Step
from ...model.effects import Bar
from ...model.events import Acted
from ...model.powers import Using
from ...model.state import Encounter, Slot
from ...model.units import Unit
from ...records import Field
from ...rules.aiming import aim_refusals, aim_warning, is_far, square_refusals
from ...rules.effects import add_effect
from ...rules.powers.supplies import shortages
from ...rules.turns import drop_turn, put_slot, slot_index
from . import budget, declaring, results
from .actions import actions_of
from .powers import POWERS
from .state import (
    Action,
    Change,
    Declared,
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
    """Runs the upkeep. Only a unit with some due has to ask for it."""

    EXPLORES = False

    def plan_in_turn(self, state: Encounter, unit: Unit, turn: Turn) -> Plan:
        begun = Refusal("already-begun", "E7", f"{unit.name}'s turn has already begun.")
        return Plan((begun,) if turn.begun else (), price="upkeep", rule="E7")

    def perform(self, step: Step, plan: Plan) -> None:
        """Every deed begins the turn, and this does no more."""


class Wait(_Deed, tag="entwined/wait"):
    """Takes the turn after the slot of `target`."""

    EXPLORES = False

    target: str = ""

    def _slot(self, state: Encounter) -> Slot | None:
        """The slot behind which the target still has a turn."""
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
            cause = f"{unit.name} can wait only for another standing unit with a turn to come this round."
        refusals: tuple[Refusal, ...] = (Refusal("cannot-wait", "E16", cause),) if cause else ()
        if other is None:
            refusals += (NO_TARGET,)
        if self.by not in state.turns and self.by not in state.due:
            refusals += (Refusal("cannot-wait", "E16", f"{unit.name} has no turn to put off.", True),)
        breaks = _breaks_entwinement(state, unit) and any(held.may_entwine for held in game_state_of(state).held)
        warning = "This breaks the slot's entwinement." if breaks else ""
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


class Act(_Deed, tag="entwined/act"):
    """`action` is a listed one, such as "dodge" or "heal", or "weapon ", "spell ", "weapon-magic " or
    "armour-magic " and a name on the sheet.

    `does` tags what the GM adds, and `what` describes it. `late` is the GM's call on an incantation.
    `at` and `change` are for altering the environment.
    """

    action: str
    target: str = ""
    does: Annotated[tuple[Tag, ...], Field(high=8)] = ()
    what: Annotated[str, Field(high=200)] = ""
    late: bool = False
    at: Square | None = None
    change: Change = ""

    def _aim(self, state: Encounter, unit: Unit, action: Action) -> tuple[Refusal, ...]:
        if action.aim == "square":
            if self.at is None:
                return () if unit.at is None else (NO_TARGET,)
            if self.change == "door" and results.door_at(state, self.at) is None:
                return (Refusal("no-door", "E24", "No door touches that square.", True),)
            refusals = square_refusals(state, unit, self.at, action.range)
            # A door or a solid square is never in line: it is what blocks the line.
            return tuple(refusal for refusal in refusals if refusal.code != "no-line")
        if action.aim and not (self.late and action.wand and not self.target):
            return aim_refusals(state, unit, self.target, action.range)
        return (NO_TARGET,) if self.target and self.target not in state.units else ()

    def _target(self, action: Action) -> str:
        return self.target if action.aim or self.action in ("improvise", "call") else ""

    def bars(self, state: Encounter, unit: Unit) -> tuple[Bar, ...]:
        kinds: dict[str, Bar] = {
            "weapon": "attack",
            "spell": "cast",
            "weapon-magic": "ability",
            "armour-magic": "ability",
        }
        bar = kinds.get(self.action.partition(" ")[0], "act")
        return (bar, "ranged") if bar in ("attack", "cast") and is_far(state, unit, [self.target]) else (bar,)

    def plan_in_turn(self, state: Encounter, unit: Unit, turn: Turn) -> Plan:
        action = actions_of(unit).get(self.action)
        if action is None:
            return impossible("no-action", "E24", f"{unit.name} has no action called {self.action}.")
        target = state.units.get(self._target(action))
        plan = declaring.priced(state, unit, turn, action.wand, budget.why_major(action.tags + self.does, unit, target))
        plan = plan.refused(self._aim(state, unit, action))
        harms = target and self.does and not {"damages", "drains", "knocks-out"}.isdisjoint(self.does)
        return plan.warned(aim_warning(state, unit, self.target, "foe" if harms else action.aim))

    def perform(self, step: Step, plan: Plan) -> None:
        action = actions_of(step.unit(self.by))[self.action]
        action = action.but(name=f"{action.name} ({self.what})") if self.what else action
        target, late = self._target(action), self.late and action.wand
        declaring.declare(step, Declared(self.by, action, step.state.clock, target, self.at, self.change, late), plan)


class CastLate(_Deed, tag="entwined/cast-late"):
    """The GM calls the incantation of a power late, so it is spent and backfires (E23)."""

    power: str

    def plan_in_turn(self, state: Encounter, unit: Unit, turn: Turn) -> Plan:
        power = unit.sheet.power_named(self.power)
        if power is None or power.kind != "wand":
            return impossible("no-power", "E23", f"{unit.name} has no wand spell called {self.power}.")
        plan = POWERS.plan(state, unit, Using(power), ())
        return plan.but(refusals=shortages(unit, power) + plan.refusals)

    def perform(self, step: Step, plan: Plan) -> None:
        power = step.unit(self.by).sheet.power_named(self.power)
        assert power
        POWERS.use(step, self.by, Using(power), plan, late=True)


class SwitchArmour(_Deed, tag="entwined/switch-armour"):
    """Switches a standing power of the armour on or off, by its effect's name."""

    power: str

    def plan_in_turn(self, state: Encounter, unit: Unit, turn: Turn) -> Plan:
        if not any(power.effect.name == self.power and not power.activated for power in sheet_of(unit).powers):
            return impossible("no-power", "E9", f"{unit.name}'s armour has no standing power called {self.power}.")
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
    """Takes the turn's movement."""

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
