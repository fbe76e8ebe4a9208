"""The GM's calls in any game (A16, A20)."""

from __future__ import annotations

from ...kernel.command import Command
from ...kernel.cues import Attempt
from ...kernel.plan import OTHER_GAME, Plan, missing
from ...kernel.step import Step
from ...model.events import Acted, GmNote
from ...model.fields import Stat
from ...model.state import Encounter
from ...rules.powers.modifiers import Kind, tilt_of
from ...rules.powers.saves import throw
from ...visibility.players import has_public_numbers
from ...words import signed, titled
from . import checks
from .scores import SAVES
from .state import Advantage, GameState, settings_of


def _plan(state: Encounter, unit: str, rule: str) -> Plan:
    return missing(state, unit) or Plan(price="free", rule=rule) if isinstance(state.play, GameState) else OTHER_GAME


class SetAdvantage(Command, tag="any-game/set-advantage"):
    """A command that sets advantage or disadvantage for a unit's next attack, save or roll."""

    BY_PLAYERS = "offered"

    unit: str
    advantage: Advantage = "advantage"

    def plan(self, state: Encounter) -> Plan:
        return _plan(state, self.unit, "A16")

    def resolve(self, step: Step, plan: Plan) -> None:
        unit = step.unit(self.unit)
        step.put(unit.with_status(advantage=self.advantage))
        has = "is a plain one" if self.advantage == "none" else f"has {self.advantage}"
        step.log(GmNote(f"{unit.name}'s next roll {has}.", rule="A16"))


class Roll(Command, tag="any-game/roll"):
    """A roll of the game's dice, with one of the unit's numbers or with none. The GM decides what follows."""

    BY_PLAYERS = "offered"

    unit: str
    number: Stat = ""

    def plan(self, state: Encounter) -> Plan:
        return _plan(state, self.unit, "A20")

    def resolve(self, step: Step, plan: Plan) -> None:
        unit, name = step.unit(self.unit), titled(self.number)
        kind: Kind = "save" if self.number in SAVES else "check"
        tilt = tilt_of(step, Attempt(self.unit, self.unit), kind, self.number)
        test = checks.plain_test(settings_of(step.state), unit, self.number).tilted(tilt)
        roll = throw(step, self.unit, f"{name} roll".strip(), test)
        checks.use_up_advantage(step, self.unit)
        text = f"{unit.name} rolls {roll.total + test.bonus}{name and f' for {name}'}"
        if test.under and name:
            text += f", and {'passes' if test.result(roll.total) else 'fails'}"
        detail = test.words(roll) if test.under and name else f"{roll.text} {signed(test.bonus)}" if name else roll.text
        told = Acted(f"{text}.", tilt.told(detail), "A20", unit=self.unit, throw=roll.thrown(test.bonus))
        step.log(told if has_public_numbers(step.state, unit) else told.but(audience="gm"))
