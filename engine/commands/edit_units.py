"""The GM's edits of units. They cost nothing and trigger nothing (T16)."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Annotated

from ..board import Square
from ..kernel.command import Command
from ..kernel.fitness import unfit
from ..kernel.game import current_turn, game_of
from ..kernel.plan import FREE, OTHER_GAME, Plan, impossible, missing
from ..kernel.step import Roll, Step
from ..model.effects import MOST_EFFECTS, Effect
from ..model.events import MapEdited
from ..model.fields import MOST_HP, Name
from ..model.state import Encounter, Turn
from ..model.summary import affected, effect_ended, named
from ..model.units import COLOURS, Counts, Sheet, Side, Status, Unit, side_among
from ..records import Field
from ..records.schema import changes_between
from ..rules.effects import add_effect, change_effects, described_for_the_log, end_effects
from ..rules.health import HpChange, change_hp
from ..rules.naming import renamed
from ..rules.off_mat import show_off_mat
from ..rules.placing import FreeSquares
from ..rules.renames import Renames, unpaid_warning
from ..words import square_name


class Place(Command, tag="table/place"):
    """A command that puts units on squares, or with None lifts them off the mat. One that does not fit moves (T11)."""

    squares: Mapping[str, Square | None]

    def plan(self, state: Encounter) -> Plan:
        if unknown := missing(state, *self.squares):
            return unknown
        for unit, at in self.squares.items():
            if at and not state.board.holds(at, state.units[unit].size):
                return impossible("off-mat", "T9", f"{state.units[unit].name} would stand off the edge of the mat.")
        return FREE

    def resolve(self, step: Step, plan: Plan) -> None:
        units = [step.unit(unit).but(at=at) for unit, at in self.squares.items()]
        step.put(*units)
        text = f"{named(units)} placed."
        if len(units) == 1:
            where = f"placed at {square_name(units[0].at)}" if units[0].at else "taken off the mat"
            text = f"{units[0].name} {where}."
        if step.state.phase == "setup":
            step.log(MapEdited(text))
        else:
            step.log_edit(text)


def gathered(state: Encounter, units: tuple[str, ...], near: Square) -> Place:
    """Return the command that puts units on free squares round `near`. A unit that finds no room stays put."""
    free = FreeSquares(state.board, (unit for unit in state.units.values() if unit.id not in units))
    grid, size = state.board.grid, state.units[units[0]].size if len(units) == 1 else 1
    # A large unit covers the square if it can. The nearest place for its corner may be in the next room.
    if size > 1 and state.board.holds(near) and (over := free.free(size) & grid.covering(grid.bit(near), size, size)):
        return Place({units[0]: grid.nearest(over, near)})
    return Place({unit: free.take(near, state.units[unit].size) or state.units[unit].at for unit in units})


class _OfUnits(Command):
    units: tuple[str, ...]

    def plan(self, state: Encounter) -> Plan:
        return missing(state, *self.units) or FREE


class ChangeHp(_OfUnits, tag="table/change-hp"):
    """A command for quick damage or, with a positive `amount`, quick healing.

    Armour does not count, nor do shields unless they are temporary HP. Any `dice` are rolled once for all the units,
    and `amount` then only gives the sign.
    """

    SETS_OFF = True

    amount: Annotated[int, Field("Amount", -MOST_HP, MOST_HP)]
    dice: Annotated[str, Field("Amount", kind="dice")] = ""

    def resolve(self, step: Step, plan: Plan) -> None:
        heals = self.amount >= 0
        roll = step.roll("", "healing" if heals else "damage", self.dice) if self.dice else Roll(abs(self.amount))
        change = HpChange(max(0, roll.total), "T16", heals, roll.text, " by the GM's hand", True, throws=roll.throws)
        for unit in self.units:
            change_hp(step, unit, change)


class Hide(_OfUnits, tag="table/hide"):
    hidden: bool = True

    def resolve(self, step: Step, plan: Plan) -> None:
        units = [step.unit(unit).but(hidden=self.hidden) for unit in self.units]
        step.put(*units)
        if not self.hidden:
            show_off_mat(step, self.units)
        step.log_edit(f"{named(units)} {'hidden from' if self.hidden else 'shown to'} the players.")


class AddEffect(_OfUnits, tag="table/add-effect"):
    effect: Effect

    def plan(self, state: Encounter) -> Plan:
        if self.effect.lasts == "turns" and not self.effect.turns:
            return impossible("no-turns", "T15", "An effect that lasts some turns needs at least 1.")
        if type(self.effect) is not game_of(state).effect:
            return OTHER_GAME
        if unknown := missing(state, *self.units) or unfit(game_of(state), self.effect):
            return unknown
        if full := [state.units[unit] for unit in self.units if len(state.units[unit].effects) >= MOST_EFFECTS]:
            return impossible("limit", "T15", f"That takes {named(full)} past the limit of {MOST_EFFECTS:,} effects.")
        return FREE

    def resolve(self, step: Step, plan: Plan) -> None:
        for unit in self.units:
            add_effect(step, unit, self.effect, self.effect.giver or next(iter(step.state.turns), ""))
        told = affected(named(map(step.unit, self.units)), self.effect.name, len(self.units) > 1)
        step.log_edit(f"{told} ({described_for_the_log(step.state, self.effect)}).")


def _only_lent(state: Encounter, effects: list[Effect]) -> Plan | None:
    """Return a refusing plan if all these effects are lent by auras, which would lend them again at once."""
    if not effects or not all(effect.lent_by in state.units for effect in effects):
        return None
    name, bearer = effects[0].name, state.units[effects[0].lent_by].name
    return impossible("lent", "X11", f"{name} comes from the aura of {bearer}. End it there, or step out of it.")


class LiftEffect(Command, tag="table/lift-effect"):
    """A command that removes an effect. If it does not stack, others of its name go too, as they count as one.

    Of one whose doses differ, such as the levels of exhaustion, the highest goes (R14).
    """

    unit: str
    index: int

    def plan(self, state: Encounter) -> Plan:
        if self.unit in state.units and 0 <= self.index < len(state.units[self.unit].effects):
            return _only_lent(state, [state.units[self.unit].effects[self.index]]) or FREE
        return impossible("no-effect", "T15", "That effect is no longer there.")

    def resolve(self, step: Step, plan: Plan) -> None:
        unit = step.unit(self.unit)
        doses = [at for at, each in enumerate(unit.effects) if each.name == unit.effects[self.index].name]
        index = doses[-1] if any(unit.effects[at].has_doses for at in doses) else self.index
        lifted, others = unit.effects[index], unit.effects[:index] + unit.effects[index + 1 :]
        kept = [other for other in others if lifted.stacks or other.stacks or not other.is_called(lifted.name)]
        goes_on = any(other.is_called(lifted.name) for other in kept)
        step.log_edit(effect_ended(unit.name, f"One dose of {lifted.name}" if goes_on else lifted.name))
        change_effects(step, unit.id, kept, [lifted])


class LiftNamed(_OfUnits, tag="table/lift-named"):
    """A command that removes every effect with this name from these units."""

    name: Name

    def plan(self, state: Encounter) -> Plan:
        borne = (effect for key in self.units if key in state.units for effect in state.units[key].effects)
        return _only_lent(state, [effect for effect in borne if effect.name == self.name]) or super().plan(state)

    def resolve(self, step: Step, plan: Plan) -> None:
        units = [step.unit(unit) for unit in self.units]
        step.log_edit(effect_ended(named(units), self.name, len(units) > 1))
        for unit in units:
            end_effects(step, unit.id, lambda each: each.name == self.name, sentence=None)


class Edit(Command, tag="table/edit"):
    """A command that replaces whichever parts of a unit, or of its open turn, are given.

    If the new `sheet` renames a power, a counter or a number, references to the old name follow it.
    """

    WARNS = True

    unit: str
    sheet: Sheet | None = None
    side: Side | None = None
    hp: Annotated[int, Field("Current HP", 0, MOST_HP)] | None = None
    status: Status | None = None
    turn: Turn | None = None
    left: Annotated[bool, Field("Left the fight")] | None = None
    real_dice: Annotated[bool, Field("Rolls real dice")] | None = None
    cooldowns: Counts | None = None
    used: Counts | None = None
    stock: Counts | None = None
    colour: Annotated[int, Field(low=1, high=COLOURS)] | None = None

    @classmethod
    def of(cls, unit: Unit) -> Edit:
        """Return an edit that holds the unit's present values, and so changes nothing."""
        return cls(unit.id, side=unit.side, hp=unit.hp, left=unit.left, real_dice=unit.real_dice)

    def plan(self, state: Encounter) -> Plan:
        game = game_of(state)
        kinds = ((self.sheet, game.sheet), (self.status, game.status), (self.turn, game.turn))
        if any(part and type(part) is not kind for part, kind in kinds):
            return OTHER_GAME
        if self.turn and self.unit not in state.turns:
            return impossible(
                "not-your-turn", "T3", "Actions and squares can be changed only during that creature's turn."
            )
        if wrong := missing(state, self.unit) or (self.sheet and unfit(game, self.sheet)):
            return wrong
        old = state.units[self.unit].sheet
        return (
            FREE.warned(unpaid_warning(old, Renames.between(old, self.sheet).on_sheet(self.sheet)))
            if self.sheet
            else FREE
        )

    def resolve(self, step: Step, plan: Plan) -> None:
        old, game = step.unit(self.unit), game_of(step.state)
        given = {name: value for name, value in vars(self).items() if value is not None and name in old.FIELDS}
        renames = Renames.between(old.sheet, self.sheet or old.sheet)
        sheet = game.fitted(renames.on_sheet(self.sheet)) if self.sheet else old.sheet
        carried_over = renames.on_unit(old.but(sheet=sheet), old.sheet)
        unit = carried_over.but(**given | {"sheet": sheet})
        unhurt = old.hp == old.full_hp and self.hp is None
        unit = unit.but(hp=unit.full_hp if unhurt else min(unit.hp, unit.full_hp))
        if unit.status == game.fresh_status(old.sheet):
            unit = unit.but(status=game.fresh_status(unit.sheet))
        if self.stock is None:
            # A count that the GM has just typed on the sheet is the one that holds.
            had = {each.but(name=renames.counters.get(each.name, each.name)) for each in old.sheet.counters}
            retyped = {counter.name for counter in had ^ set(sheet.counters)}
            unit = unit.but(stock={name: count for name, count in unit.stock.items() if name not in retyped})
        unit = unit.but(cooldowns={name: rounds for name, rounds in unit.cooldowns.items() if rounds})
        if unit.side != old.side:
            unit = unit.but(side=side_among(unit.side, (u.side for u in step.state.units.values() if u is not old)))
        if unit.name != old.name:
            renamed(step, unit)
        changes = changes_between(old.sheet, unit.sheet) + changes_between(old.status, unit.status)
        changes += changes_between(self.of(old), self.of(unit))
        for what, was, now in (
            ("", {renames.counters.get(name, name): count for name, count in old.counters.items()}, unit.counters),
            ("cooldown of ", carried_over.cooldowns, unit.cooldowns),
            ("uses spent of ", carried_over.used, unit.used),
        ):
            changed = (name for name in {**was, **now} if was.get(name, 0) != now.get(name, 0))
            changes += [f"{what}{name} {was.get(name, 0)} → {now.get(name, 0)}" for name in changed]
        if self.turn:
            changes += changes_between(current_turn(step.state, unit.id), self.turn)
            step.put_turn(unit.id, self.turn)
        step.put(unit)
        if renames.powers and (turn := step.state.turns.get(unit.id)):
            step.put_turn(unit.id, turn.but(powers=tuple(renames.powers.get(name, name) for name in turn.powers)))
        if self.sheet:
            game.sheet_changed(step, old)
        is_renamed = unit.name != old.name and changes == ["Name"]
        edited = f"{unit.name} edited{': ' if changes else ''}{', '.join(changes)}."
        step.log_edit(f"{old.name} is now called {unit.name}." if is_renamed else edited)
