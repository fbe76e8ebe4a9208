"""The deeds that use a power: one from the sheet, a stunt, or a game's plain attack (P1-P6, P8, P18)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Annotated

from .. import limits
from ..board import Square
from ..kernel.cues import Attempt
from ..kernel.fitness import unfit
from ..kernel.game import game_of
from ..kernel.plan import Plan, Refusal, impossible
from ..kernel.step import Step
from ..model.effects import Bar
from ..model.fields import Name
from ..model.powers import MOST_POWERS, Power, Using
from ..model.state import Encounter, Turn
from ..model.units import Unit
from ..records import Field, cached
from ..rules.aiming import is_far
from ..rules.pace import lacks_movement
from ..rules.powers.aims import caught_by, doubts, needs_square, unmet_needs, wrong_aim
from ..rules.powers.counts import after_a_fight
from ..rules.powers.modifiers import Counted, Kind, modifiers, save_attempt
from ..rules.powers.paying import as_paid, power_of
from ..rules.powers.results import Pace, Wall
from ..rules.powers.routines import after_use, is_paid_for
from ..rules.powers.supplies import shortages
from ..rules.powers.use import use_at_once
from .deeds import Deed


class PowerDeed(Deed[Turn], kw_only=True):
    """A deed that uses a power. A subclass says which power and how it is aimed, and the rest is the same for all."""

    # The names of the modifiers that the GM has switched off for it (C6).
    without: Annotated[tuple[Name, ...], Field(high=40)] = ()

    def written(self, state: Encounter, unit: Unit) -> Power | Plan:
        """Return the power, or the plan that refuses the deed if the unit has no such power."""
        raise NotImplementedError

    def using(self, state: Encounter, power: Power) -> Using:
        """Return the power with its aim."""
        raise NotImplementedError

    def price(self, state: Encounter, unit: Unit, using: Using, caught: Sequence[Unit]) -> Plan:
        return game_of(state).powers.plan(state, unit, using, caught)

    def shaped(self, state: Encounter) -> Using | None:
        """Return the power as it would land now, with whatever its game adds to it."""
        unit = state.units.get(self.by)
        if unit is None or isinstance(power := self.written(state, unit), Plan):
            return None
        return self.using(state, game_of(state).powers.shaped(unit, power))

    def bars(self, state: Encounter, unit: Unit) -> tuple[Bar, ...]:
        using = self.shaped(state)
        far = using is not None and is_far(state, unit, using.targets, using.at)
        return game_of(state).powers.bars(using.power, far) if using else ()

    def plan_in_turn(self, state: Encounter, unit: Unit, turn: Turn) -> Plan:
        return self.plan_at(state, unit, None)

    def plan_at(self, state: Encounter, unit: Unit, price: Plan | None) -> Plan:
        """Check the power's limits and its aim. Its game prices it, unless a `price` is given."""
        power = self.written(state, unit)
        if isinstance(power, Plan):
            return power
        using = self.using(state, game_of(state).powers.shaped(unit, power))
        refusals = wrong_aim(state, unit, using)
        caught = () if refusals and any(each.final for each in refusals) else caught_by(state, unit, using)
        turn = state.turns.get(self.by)
        if turn and turn.routine and is_paid_for(turn, power.name):
            price = Plan(price=f"part of {turn.routine.name}", rule="R12")
        plan = price or self.price(state, unit, using, [state.units[key] for key in caught])
        if refusals and plan.out_of_turn:
            refusals = wrong_aim(state, unit, using, out_of_turn=True)
        if not using.plain:
            refusals = shortages(unit, power) + refusals
        if power.needs:
            refusals += unmet_needs(state, unit, using)
        if power.lengthy and state.phase == "fight":
            refusals += (Refusal("too-long", "R19", f"{power.name} takes too long to use in a fight."),)
        if power.has(Pace):
            refusals += _movement_refusals(state, unit, power)
        plan = plan.but(refusals=refusals + plan.refusals, caught=caught)
        return plan.warned(*doubts(state, unit, using, caught))

    def perform(self, step: Step, plan: Plan) -> None:
        game_of(step.state).powers.use(step, self.by, self.declared(step), plan)

    def declared(self, step: Step) -> Using:
        """Note the power on the open turn, and return it as written with its aim. Its game shapes it as it lands."""
        state, unit = step.state, step.state.units[self.by]
        power = self.written(state, unit)
        assert isinstance(power, Power)
        shaped = game_of(state).powers.shaped(unit, power)
        using, turn = self.using(state, shaped), state.turns.get(self.by)
        if turn and not using.plain and power.name not in turn.powers:
            step.put_turn(self.by, turn.but(powers=(*turn.powers, power.name)))
        if turn and (unit.sheet.routines or turn.routine):
            power = power.but(price="free") if is_paid_for(turn, power.name) else power
            step.put_turn(self.by, step.state.turns[self.by].but(routine=after_use(unit, turn, power.name)))
        return using if shaped is power and not self.without else using.but(power=power, without=self.without)

    def modifiers(self, state: Encounter, target: str) -> list[Counted]:
        """Return all the modifiers of its roll against a unit, with those that the GM has switched off (C6)."""
        using, rules = self.shaped(state), game_of(state).powers
        if not (using and using.power.check and target in state.units and target != self.by):
            return []
        power = using.power
        attempt = save_attempt(state, self.by, target, using) if power.save else Attempt(self.by, target, power)
        kind: Kind = "save" if power.save else "attack" if rules.is_attack(power) else "check"
        found = modifiers(state, attempt, kind, power.against if power.save else rules.skill_of(power))
        return [each for each in found if not each.is_own_bonus]


def _movement_refusals(state: Encounter, unit: Unit, power: Power) -> tuple[Refusal, ...]:
    costs = (each.percent for each in power.results if isinstance(each, Pace) and each.is_only_for_user(power))
    if any(percent < 0 and lacks_movement(state, unit, percent) for percent in costs):
        return (Refusal("too-far", "R17", f"{unit.name} has too little movement left for {power.name}."),)
    return ()


class Blow(PowerDeed):
    """A game's plain attack on one `target`."""

    target: str = ""

    def using(self, state: Encounter, power: Power) -> Using:
        return _plainly_aimed(power, self.target)


@cached
def _plainly_aimed(power: Power, target: str) -> Using:
    return Using(power, (target,) if target else (), plain=True)


class Use(PowerDeed, tag="table/use"):
    """A deed that uses a power, aimed at a `target` or several `targets`, or `at` a square.

    A wall runs from the grid corner `at` to `to`. Beams that are left over go to the last target. Off the mat, `caught`
    names the units in the area. A `stunt` is used in place of a power of the sheet, and with `keep` it is written there
    too. The same power with the same aim continues an unfinished cast.
    """

    BY_PLAYERS = "offered"

    power: Annotated[str, Field(high=80)] = ""
    target: str = ""
    at: Square | None = None
    targets: Annotated[tuple[str, ...], Field(high=limits.UNITS)] = ()
    to: Square | None = None
    caught: Annotated[tuple[str, ...], Field(high=limits.UNITS)] = ()
    stunt: Power | None = None
    keep: bool = False
    # The counter that pays, for a power that may be paid from a higher one. By default it is the lowest that can.
    paid_from: Annotated[str, Field(high=80)] = ""
    # The choice, for a power that has options. By default it is the first.
    option: Annotated[str, Field(high=40)] = ""

    @classmethod
    def of(cls, state: Encounter, unit: Unit, using: Using) -> Use:
        """Return the deed that goes on with a declared power: with the same aim, option and counter."""
        power, written = using.power, power_of(state, unit, using.power.name)
        use = cls(unit.id, power.name, "", using.at, using.targets, using.to, using.caught)
        if written is None:
            return use.but(stunt=power)
        counter = power.costs[0].counter if written.higher and power.costs else ""
        options = (each for each in written.options if as_paid(unit, written, counter, each).results == power.results)
        return use.but(paid_from=counter, option=next(options, ""))

    def _power(self, unit: Unit) -> Power | None:
        return self.stunt or unit.sheet.power_named(self.power)

    def written(self, state: Encounter, unit: Unit) -> Power | Plan:
        power = self.stunt or power_of(state, unit, self.power)
        if power is None:
            return impossible("no-power", "P1", f"{unit.name} has no power called {self.power}.")
        return as_paid(unit, power, self.paid_from, self.option)

    def using(self, state: Encounter, power: Power) -> Using:
        """Return the power with its aim, dropping the parts of the aim that it does not take."""
        if power.aim == "square" and self.at is None and self.target in state.units:
            return Using(power, at=state.units[self.target].at, caught=(self.target, *self.targets, *self.caught))
        return self._as_named(power)

    @cached
    def _as_named(self, power: Power) -> Using:
        targets = (self.target, *self.targets) if self.target else self.targets
        caught = self.caught if power.area != "none" else ()
        if power.aim != "unit":
            targets, caught = (), caught + targets if power.area != "none" else ()
        elif power.beams:
            targets += targets[-1:] * (power.count - len(targets))
        elif len(targets) > 1:
            targets = tuple(dict.fromkeys(targets))
        at = self.at if self.at and needs_square(power) else None
        return Using(power, targets, at, self.to if self.to and power.has(Wall) else None, caught)

    def _is_last_resort(self, unit: Unit) -> bool:
        power = None if unit.hp or unit.left else self._power(unit)
        return bool(power and power.while_fallen and not power.trigger)

    def plan(self, state: Encounter) -> Plan:
        unit = state.units.get(self.by)
        if unit and self._is_last_resort(unit):
            return self.plan_at(state, unit, Plan(price="free", rule="P8"))
        power = self._power(unit) if unit and state.phase in ("setup", "ended") else None
        if unit and power and (early := game_of(state).powers.before_the_fight(power)):
            return self.plan_at(state, unit, early)
        return super().plan(state)

    def plan_at(self, state: Encounter, unit: Unit, price: Plan | None) -> Plan:
        wrong = self.stunt and (unfit(game_of(state), self.stunt) or self._no_room(unit, self.stunt))
        return wrong or super().plan_at(state, unit, price)

    def _no_room(self, unit: Unit, stunt: Power) -> Plan | None:
        if self.keep and unit.sheet.power_named(stunt.name):
            return impossible("name-taken", "P18", f"{unit.name} already has a power called {stunt.name}.")
        if self.keep and len(unit.sheet.repertoire) >= MOST_POWERS:
            return impossible("limit", "P18", f"That takes {unit.name} past the limit of {MOST_POWERS} powers.")
        return None

    def resolve(self, step: Step, plan: Plan) -> None:
        unit = step.state.units[self.by]
        last_resort = self.shaped(step.state) if self._is_last_resort(unit) else None
        if self.stunt and self.keep:
            step.put(unit.but(sheet=unit.sheet.but(repertoire=(*unit.sheet.repertoire, self.stunt))))
        if last_resort:
            use_at_once(step, self.by, last_resort)
            if step.state.phase == "ended":
                step.put(after_a_fight(step.unit(self.by)))
        else:
            super().resolve(step, plan)


class Reaction(PowerDeed):
    """A power that a trigger offers, as a deed of its own. It is never done: it is there to have its odds counted."""

    aimed: Using

    def written(self, state: Encounter, unit: Unit) -> Power:
        return self.aimed.power

    def shaped(self, state: Encounter) -> Using:
        return self.aimed

    def plan(self, state: Encounter) -> Plan:
        return Plan(caught=caught_by(state, state.units[self.by], self.aimed))

    def resolve(self, step: Step, plan: Plan) -> None:
        use_at_once(step, self.by, self.aimed)
