"""The commands of Mage Wars."""

from __future__ import annotations

from typing import Annotated, Literal

from ...board import Square
from ...commands.deeds import Deed
from ...kernel.plan import NO_TARGET, Plan, Refusal, impossible
from ...kernel.step import Step
from ...model.effects import Bar
from ...model.events import Acted, Flourished
from ...model.state import Encounter
from ...model.units import Unit
from ...records import Field
from ...rules.aiming import aim_refusals, aim_warning, area_from, area_warning, caught_units, is_far, square_refusals
from ...visibility.fog import name_for_gm
from ...words import listed
from . import budget, results
from .sheet import MOST_CARRIED, Ability, Sheet, Spell, Weapon
from .state import Casting, Turn, sheet_of, status_of, turn_of

Text = Annotated[str, Field(high=200)]


class _Deed(Deed[Turn]):
    GAME = "mage-wars"


def _ability(sheet: Sheet, name: str, *kinds: str) -> Ability | None:
    return next((a for a in sheet.abilities if a.name == name and a.kind in kinds), None) if name else None


class Attack(_Deed, tag="mage-wars/attack"):
    """`ability` names one that rides on the attack, such as Injure."""

    target: str = ""
    hand: Literal["main", "off"] = "main"
    ability: str = ""

    def _weapon(self, sheet: Sheet) -> Weapon | None:
        return sheet.off if self.hand == "off" else sheet.main

    def bars(self, state: Encounter, unit: Unit) -> tuple[Bar, ...]:
        bars: tuple[Bar, ...] = ("attack", "ability") if self.ability else ("attack",)
        return (*bars, "ranged") if is_far(state, unit, [self.target]) else bars

    def plan_in_turn(self, state: Encounter, unit: Unit, turn: Turn) -> Plan:
        sheet = sheet_of(unit)
        weapon = self._weapon(sheet)
        if weapon is None:
            return impossible("no-weapon", "M11", f"{unit.name} has no off-hand weapon.")
        if self.ability and not _ability(sheet, self.ability, "attack"):
            return impossible("no-ability", "M21", f"{unit.name} has no attack ability called {self.ability}.")
        blow = budget.Blow(self.target, self.hand == "off", bool(self.ability))
        plan = budget.priced_blow(state, unit, turn, blow, aim_refusals(state, unit, self.target, weapon.range))
        return plan.warned(aim_warning(state, unit, self.target, "foe"))

    def perform(self, step: Step, plan: Plan) -> None:
        sheet = sheet_of(step.unit(self.by))
        budget.pay_blow(step, self.by, budget.Blow(self.target, self.hand == "off"), plan.cost)
        weapon = self._weapon(sheet) or sheet.main
        results.strike(step, self.by, self.target, weapon, _ability(sheet, self.ability, "attack"))


class Cast(_Deed, tag="mage-wars/cast"):
    """At a `target`; an area spell `at` a square or, off the mat, at some `targets`.

    The same spell with the same aim continues an unfinished cast.
    """

    spell: str
    target: str = ""
    at: Square | None = None
    targets: tuple[str, ...] = ()

    def _spell(self, unit: Unit) -> Spell | None:
        for spell in sheet_of(unit).spells:
            if spell.name == self.spell:
                return spell
        return None

    def _begun(self, unit: Unit) -> Casting | None:
        casting = status_of(unit).casting
        if casting is None or casting.using:
            return None
        same = (casting.spell, casting.target, casting.at, casting.targets)
        return casting if same == (self.spell, self.target, self.at, self.targets) else None

    def _owed(self, begun: Casting | None, spell: Spell) -> int:
        return begun.owed if begun else budget.cast_price(spell)

    def _aim(self, state: Encounter, unit: Unit, spell: Spell) -> tuple[tuple[Refusal, ...], tuple[str, ...]]:
        if spell.area != "none" and self.at:
            refusals = square_refusals(state, unit, self.at, spell.range)
            if spell.area in ("cone", "line"):
                # The square only gives a direction.
                refusals = tuple(refusal for refusal in refusals if refusal.final)
            return refusals, caught_units(state, area_from(unit, spell.area, spell.area_size, self.at))
        targets = tuple(dict.fromkeys(self.targets)) if spell.area != "none" and self.targets else (self.target,)
        refusals = ()
        for target in targets:
            refusals += aim_refusals(state, unit, target, spell.range)
        if spell.does == "heal" and NO_TARGET not in refusals:
            slain = [state.units[target].name for target in targets if not state.units[target].hp]
            if slain:
                refusals += (Refusal("slain", "M4", f"No spell heals the slain: {listed(slain)}."),)
        return refusals, targets

    def plan(self, state: Encounter) -> Plan:
        plan = super().plan(state)
        if state.phase != "setup" or state.game != self.GAME or self.by not in state.units:
            return plan
        spell = self._spell(state.units[self.by])
        if spell is None or spell.does != "weave":
            return plan
        refusals, caught = self._aim(state, state.units[self.by], spell)
        plan = Plan(refusals, price="before the fight", rule="M18", caught=caught)
        return plan.warned(self._warning(state, state.units[self.by], spell, caught))

    def plan_in_turn(self, state: Encounter, unit: Unit, turn: Turn) -> Plan:
        spell = self._spell(unit)
        if spell is None:
            return impossible("no-spell", "M15", f"{unit.name} knows no spell called {self.spell}.")
        begun, (refusals, caught) = self._begun(unit), self._aim(state, unit, spell)
        plan = budget.priced_cast(unit, turn, self._owed(begun, spell), bool(begun), refusals)
        return plan.but(caught=caught).warned(self._warning(state, unit, spell, caught))

    def bars(self, state: Encounter, unit: Unit) -> tuple[Bar, ...]:
        return ("cast", "ranged") if is_far(state, unit, (self.target, *self.targets), self.at) else ("cast",)

    def _warning(self, state: Encounter, unit: Unit, spell: Spell, caught: tuple[str, ...]) -> str:
        """An area catches whoever is there when it lands, and a target can fall while a slow cast is under way."""
        begun = self._begun(unit)
        if begun and not any(key in state.units and state.units[key].standing for key in caught):
            return f"{spell.name} is aimed at nobody who still stands."
        if spell.area != "none" and (self.at or self.targets):
            return area_warning(state, unit, spell.name, caught, spell.meant_for)
        # The GM agreed to the target as the cast began.
        return "" if begun else aim_warning(state, unit, self.target, spell.meant_for)

    def perform(self, step: Step, plan: Plan) -> None:
        unit = step.unit(self.by)
        spell = self._spell(unit)
        assert spell
        begun = self._begun(unit)
        owed = 0 if step.state.is_before_a_fight else self._owed(begun, spell) - plan.cost
        budget.pay(step, self.by, "cast", plan.cost, keep_casting=bool(begun))
        if not owed:
            area = area_from(unit, spell.area, spell.area_size, self.at) if spell.area != "none" and self.at else None
            results.land_spell(step, self.by, spell, plan.caught, area)
            return
        casting = Casting(spell.name, max(owed, budget.cast_price(spell)), owed, self.target, self.at, self.targets)
        budget.go_on_casting(step, self.by, casting)


class UseAbility(_Deed, tag="mage-wars/use-ability"):
    ability: str

    def bars(self, state: Encounter, unit: Unit) -> tuple[Bar, ...]:
        return ("ability",)

    def plan_in_turn(self, state: Encounter, unit: Unit, turn: Turn) -> Plan:
        ability = _ability(sheet_of(unit), self.ability, "plain", "magic")
        if ability is None:
            return impossible("no-ability", "M20", f"{unit.name} has no ability called {self.ability} to use alone.")
        return budget.priced(unit, turn, "ability", 1, "M22" if ability.kind == "magic" else "M20")

    def perform(self, step: Step, plan: Plan) -> None:
        budget.pay(step, self.by, "ability", plan.cost)
        unit = step.unit(self.by)
        ability = _ability(sheet_of(unit), self.ability, "plain", "magic")
        assert ability
        if ability.kind == "magic":
            step.put(unit.with_status(primed=(*status_of(unit).primed, ability)))
            step.log(Acted(f"{unit.name} primes {ability.name} for the next spell.", rule="M22", unit=self.by))
        else:
            step.log(Acted(f"{unit.name} uses {ability.name}.", rule="M20", unit=self.by))
            results.give_effects(step, self.by, self.by, ability.effect)


class Wield(_Deed, tag="mage-wars/wield"):
    """Takes a carried `weapon` in a hand, and stows what that held. With no name, it only empties the off hand."""

    weapon: str = ""
    hand: Literal["main", "off"] = "main"

    def _index(self, sheet: Sheet) -> int | None:
        return next((index for index, weapon in enumerate(sheet.carried) if weapon.name == self.weapon), None)

    def plan_in_turn(self, state: Encounter, unit: Unit, turn: Turn) -> Plan:
        sheet = sheet_of(unit)
        if self.weapon and self._index(sheet) is None:
            return impossible("no-weapon", "P17", f"{unit.name} carries no weapon called {self.weapon}.")
        if not self.weapon and (self.hand == "main" or not sheet.off or len(sheet.carried) >= MOST_CARRIED):
            return impossible("no-weapon", "P17", f"{unit.name} has nothing there that can be put away.")
        return budget.priced(unit, turn, "other", 1, "P17")

    def perform(self, step: Step, plan: Plan) -> None:
        budget.pay(step, self.by, "other", plan.cost)
        unit = step.unit(self.by)
        sheet = sheet_of(unit)
        carried, index, held = list(sheet.carried), self._index(sheet), sheet.off if self.hand == "off" else sheet.main
        drawn = None if index is None else carried.pop(index)
        step.put(unit.but(sheet=sheet.but(carried=(*carried, held) if held else tuple(carried), **{self.hand: drawn})))
        changes = (f"puts away {held.name}" if held else "", f"takes up {drawn.name}" if drawn else "")
        step.log(Acted(f"{unit.name} {listed(filter(None, changes))}.", plan.price, "P17", unit=self.by))


class OtherDeed(_Deed, tag="mage-wars/other-deed"):
    """Anything that the rules do not price."""

    what: Text = ""

    def plan_in_turn(self, state: Encounter, unit: Unit, turn: Turn) -> Plan:
        return budget.priced(unit, turn, "other", 1, "M8")

    def perform(self, step: Step, plan: Plan) -> None:
        budget.pay(step, self.by, "other", plan.cost)
        step.log(
            Acted(
                f"{step.unit(self.by).name}: {self.what or 'another deed'}.", detail=plan.price, rule="M8", unit=self.by
            )
        )


class FreeAction(_Deed, tag="mage-wars/free-action"):
    what: Text = ""

    def plan_in_turn(self, state: Encounter, unit: Unit, turn: Turn) -> Plan:
        return Plan(price="free", rule="M8")

    def perform(self, step: Step, plan: Plan) -> None:
        step.log(
            Acted(f"{step.unit(self.by).name}: {self.what or 'a free action'}.", detail="free", rule="M8", unit=self.by)
        )


class Flourish(_Deed, tag="mage-wars/flourish"):
    """Each of `deeds` is "move", "cast", "ability", "other", or "attack " and the target's id."""

    EXPLORES = False

    level: Annotated[int, Field("Level", 0, 4)] = 1
    deeds: Annotated[tuple[Text, ...], Field(high=50)] = ()

    def plan_in_turn(self, state: Encounter, unit: Unit, turn: Turn) -> Plan:
        for deed in self.deeds:
            if deed not in DEED_NAMES and not deed.startswith("attack "):
                return impossible("no-deed", "M24", f"“{deed}” is not a deed that a flourish can list.")
        again = Refusal("one-flourish", "M23", f"{unit.name} has already tried a flourish this turn.")
        empty = "Add a deed: a flourish pays only for what is described." if self.level and not self.deeds else ""
        return Plan((again,) if turn.flourished else (), price="free", rule="M23", warning=empty)

    def perform(self, step: Step, plan: Plan) -> None:
        name, deeds = step.unit(self.by).name, self.deeds if self.level else ()
        step.put_turn(
            self.by, turn_of(step.state, self.by).but(flourished=True, flourish=self.level, deeds=deeds, done=())
        )
        text = f"{name} flourishes at level {self.level}." if self.level else f"{name}'s flourish fails."
        detail = listed(deed_name(step.state, deed) for deed in deeds)
        step.log(Flourished(text, detail, "M23", unit=self.by, level=self.level))


DEED_NAMES = {"move": "Move", "cast": "Cast", "ability": "Ability", "other": "Another deed"}


def deed_name(state: Encounter, deed: str) -> str:
    target = state.units.get(deed.removeprefix("attack "))
    return DEED_NAMES.get(deed) or f"Attack {name_for_gm(state, target) if target else 'someone gone'}"
