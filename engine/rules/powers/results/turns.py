"""Results that change what a unit can still do in its turn (R15, R17)."""

from __future__ import annotations

from typing import Annotated, final

from ....kernel.cues import Attempt
from ....kernel.game import AnyGame
from ....model.events import Acted
from ....model.fields import Name, keyed
from ....model.powers import Part, Power, Routine
from ....model.units import Unit
from ....records import Field
from ....words import listed, titled
from ...effects import end_effects
from ...pace import change_movement
from ..resolution import Resolution
from ..wording import Wording
from .base import Behaviour, Delivery

_MOST_CHOICES = 10


@final
class Pace(Behaviour, tag="result/pace"):
    """A result that gives an open turn more movement, as a percentage of the unit's speed. Below 0 it spends some."""

    TITLE, ICON = "Movement", "footprints"

    percent: Annotated[int, Field("% of its speed", -100, 1_000, rule="R17")] = 100
    flying: Annotated[bool, Field("Of its flying speed", rule="R17")] = False

    @property
    def leaning(self) -> int:
        return int(self.percent > 0)

    def apply(self, use: Resolution, delivery: Delivery) -> None:
        for key in delivery.recipients:
            change_movement(use.step, key, self.percent, self.flying)

    def phrase(self, words: Wording) -> str:
        share = {50: "half its speed", 100: "its speed"}.get(abs(self.percent), f"{abs(self.percent)}% of its speed")
        share = share.replace("speed", "flying speed") if self.flying else share
        who = words.who(self)
        return f"gives {who} extra movement of {share}" if self.percent > 0 else f"costs {who} {share}"

    def nonsense(self, power: Power) -> str:
        return "" if self.percent else "its movement needs a percentage"


@final
class ExtraAction(Behaviour, tag="result/extra-action"):
    """A result that adds to a budget of an open turn. `price` is written as a power's is, such as "1 action"."""

    TITLE, ICON, LEANING = "Extra action", "fast-forward", 1

    price: Annotated[str, Field("Gives", high=40, kind="power-price", rule="R17")] = ""

    @classmethod
    def suits(cls, game: AnyGame, power: Power) -> bool:
        return game.powers.grants_actions

    def apply(self, use: Resolution, delivery: Delivery) -> None:
        for unit in map(use.step.unit, delivery.recipients):
            if gained := use.game.powers.grant(use.step, unit.id, self.price):
                use.step.log(Acted(f"{unit.name} gains {gained}.", rule="R17", unit=unit.id))

    def phrase(self, words: Wording) -> str:
        gained = words.game.forms.powers.price_name(Power("Extra action", price=self.price))
        return f"gives {words.who(self)} {gained or 'an action'} more"


@final
class Check(Behaviour, tag="result/check"):
    """A result that has a unit roll one of its numbers, for the GM to judge."""

    TITLE, ICON = "Roll a check", "dices"

    skill: Annotated[str, Field("Rolls", high=40, kind="skill", tidy=keyed, rule="R15")] = ""

    @classmethod
    def suits(cls, game: AnyGame, power: Power) -> bool:
        return game.powers.has_contests

    def apply(self, use: Resolution, delivery: Delivery) -> None:
        for key in delivery.recipients:
            use.game.powers.roll_open_check(use.step, Attempt(key, "", use.power), self.skill, use.cause)

    def phrase(self, words: Wording) -> str:
        return f"has {words.who(self)} roll {titled(self.skill) or 'a check'}"


@final
class ExtraAttack(Behaviour, tag="result/extra-attack"):
    """A result that lets an open turn make one weapon's attack at no cost, or use one of these powers `instead`."""

    TITLE, ICON, LEANING = "Extra attack", "swords", 1

    instead: Annotated[tuple[Name, ...], Field("Or else", high=5, rule="R17")] = ()

    def apply(self, use: Resolution, delivery: Delivery) -> None:
        step, rules = use.step, use.game.powers
        for unit in map(step.unit, delivery.recipients):
            own = (*rules.plain_attacks(unit), *unit.sheet.repertoire)
            attacks = (each for each in own if "attack" in rules.bars(each, False) and rules.is_attack(each))
            names = tuple(dict.fromkeys([*self.instead, *(each.name for each in attacks)]))[:_MOST_CHOICES]
            if names and (turn := step.state.turns.get(unit.id)):
                begun = turn.routine or Routine(use.power.name, ())
                step.put_turn(unit.id, turn.but(routine=begun.but(parts=(*begun.parts, Part(names))[-_MOST_CHOICES:])))

    def phrase(self, words: Wording) -> str:
        return f"lets {words.who(self)} use {listed(['one attack', *self.instead], 'or')} at no cost"


@final
class BreakFree(Behaviour, tag="result/break-free"):
    """A result that has a unit try to escape the first effect that allows it. A contest is `against` its giver's."""

    TITLE, ICON, LEANING = "Break free", "unlink", 1

    against: Annotated[str, Field("A holder resists with", high=40, kind="skill", tidy=keyed, rule="R15")] = ""

    @classmethod
    def suits(cls, game: AnyGame, power: Power) -> bool:
        return game.powers.has_contests

    def changes(self, unit: Unit) -> bool:
        return any(effect.escape for effect in unit.acting)

    def apply(self, use: Resolution, delivery: Delivery) -> None:
        step = use.step
        for unit in map(step.unit, delivery.recipients):
            effect = next((each for each in unit.acting if each.escape), None)
            if effect is None:
                continue
            holder = effect.giver if effect.giver in step.state.units and not effect.difficulty else ""
            attempt = Attempt(unit.id, holder, use.power)
            if use.game.powers.roll_check(step, attempt, effect.escape, self.against, effect.difficulty, use.cause):
                end_effects(step, unit.id, effect.__eq__, "R15")

    def phrase(self, words: Wording) -> str:
        return f"lets {words.who(self)} roll to break free"
