"""The commands of Mage Wars."""

from __future__ import annotations

from typing import Annotated

from ...commands.deeds import Deed
from ...commands.powers import Blow, Use
from ...kernel.plan import Plan, Refusal, impossible
from ...kernel.step import Step
from ...model.events import Acted, Flourished
from ...model.powers import Power, Using
from ...model.state import Encounter
from ...model.units import Unit
from ...records import Field
from ...rules.powers.paying import as_paid
from ...visibility.fog import name_for_gm
from ...words import listed
from . import budget
from .powers import WITH_A_BLOW
from .sheet import MOST_CARRIED, Hand, Sheet
from .state import Turn, sheet_of, turn_of

Text = Annotated[str, Field(high=200)]


class _Deed(Deed[Turn]):
    GAME = "mage-wars"


class Attack(Blow, tag="mage-wars/attack"):
    """A blow with the weapon in one `hand`. `ability` names a power that rides on it, such as Injure (M21)."""

    BY_PLAYERS = "offered"
    GAME = "mage-wars"

    hand: Hand = "main"
    ability: str = ""

    def written(self, state: Encounter, unit: Unit) -> Power | Plan:
        weapon = sheet_of(unit).weapon_in(self.hand)
        if weapon is None:
            return impossible("no-weapon", "M11", f"{unit.name} has no off-hand weapon.")
        if not self.ability:
            return weapon.power(self.hand)
        ability = unit.sheet.power_named(self.ability)
        if ability is None or ability.kind not in WITH_A_BLOW:
            return impossible("no-ability", "M21", f"{unit.name} has no attack ability called {self.ability}.")
        return as_paid(unit, ability).but(kind="with-off-hand" if self.hand == "off" else "with-attack")

    def using(self, state: Encounter, power: Power) -> Using:
        if self.ability:
            return Use(self.by, self.ability, self.target).using(state, power)
        return super().using(state, power)


class Wield(_Deed, tag="mage-wars/wield"):
    """A deed that takes a carried `weapon` in a hand, and stows what it held. With no name, it empties the off hand."""

    BY_PLAYERS = "offered"

    weapon: str = ""
    hand: Hand = "main"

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
    """A deed that the rules do not price. It costs 1 action."""

    what: Text = ""

    def plan_in_turn(self, state: Encounter, unit: Unit, turn: Turn) -> Plan:
        return budget.priced(unit, turn, "other", 1, "M8")

    def perform(self, step: Step, plan: Plan) -> None:
        budget.pay(step, self.by, "other", plan.cost)
        step.log(
            Acted(
                f"{step.unit(self.by).name}: {self.what or 'something else'}.",
                detail=plan.price,
                rule="M8",
                unit=self.by,
            )
        )


class FreeAction(_Deed, tag="mage-wars/free-action"):
    BY_PLAYERS = "offered"

    what: Text = ""

    def plan_in_turn(self, state: Encounter, unit: Unit, turn: Turn) -> Plan:
        return Plan(price="free", rule="M8")

    def perform(self, step: Step, plan: Plan) -> None:
        step.log(
            Acted(f"{step.unit(self.by).name}: {self.what or 'a free action'}.", detail="free", rule="M8", unit=self.by)
        )


class Flourish(_Deed, tag="mage-wars/flourish"):
    """A flourish (M23). Each of its `deeds` is "move", "cast", "ability", "other", or "attack " and the target's id."""

    BY_PLAYERS = "offered"
    EXPLORES = False

    level: Annotated[int, Field("Level", 0, 4)] = 1
    deeds: Annotated[tuple[Text, ...], Field(high=50)] = ()

    def plan_in_turn(self, state: Encounter, unit: Unit, turn: Turn) -> Plan:
        for deed in self.deeds:
            if deed not in DEED_NAMES and not deed.startswith("attack "):
                return impossible("no-deed", "M24", f"“{deed}” is not something that a flourish can list.")
        again = Refusal("one-flourish", "M23", f"{unit.name} has already tried a flourish this turn.")
        empty = "Add what the player describes: a flourish pays only for that." if self.level and not self.deeds else ""
        return Plan((again,) if turn.flourished else (), price="free", rule="M23", warning=empty)

    def perform(self, step: Step, plan: Plan) -> None:
        name, deeds = step.unit(self.by).name, self.deeds if self.level else ()
        step.put_turn(
            self.by, turn_of(step.state, self.by).but(flourished=True, flourish=self.level, deeds=deeds, done=())
        )
        text = f"{name} flourishes at level {self.level}." if self.level else f"{name}'s flourish fails."
        detail = listed(deed_name(step.state, deed) for deed in deeds)
        step.log(Flourished(text, detail, "M23", unit=self.by, level=self.level))


DEED_NAMES = {"move": "Move", "cast": "Cast", "ability": "Ability", "other": "Something else"}


def deed_name(state: Encounter, deed: str) -> str:
    target = state.units.get(deed.removeprefix("attack "))
    return DEED_NAMES.get(deed) or f"Attack {name_for_gm(state, target) if target else 'someone gone'}"
