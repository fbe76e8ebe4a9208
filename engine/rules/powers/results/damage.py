"""Results that deal damage, or add dice to it (P7)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Annotated, Self, final

from .... import dice
from ....kernel.game import AnyGame
from ....model.fields import DamageType
from ....model.natures import nature_named
from ....model.powers import Nature, Power
from ....model.trigger_words import AMOUNTS
from ....model.triggers import Amount
from ....records import Field
from ....words import titled
from ...damage import damage_to, holding, multiplied
from ..resolution import Resolution
from ..wording import Wording
from .base import Behaviour, Delivery

Dice = Annotated[str, Field("Dice", low=1, kind="dice")]
Plus = Annotated[Amount, Field("Plus", rule="R13")]
Share = Annotated[int, Field("% of that", 1, 1_000, rule="R13")]


def amount_words(dice: str, plus: Amount, share: int) -> str:
    """Return words such as "1d6 plus 50% of the HP paid"."""
    part = f"{f'{share}% of ' if share != 100 else ''}{AMOUNTS[plus]}" if plus else ""
    return " plus ".join(filter(None, ("" if part and dice == "0" else dice, part)))


# Damage that no creature survives.
DEADLY = "10000"


@final
class Damage(Behaviour, tag="result/damage"):
    """A result that deals damage. The resolver rolls it and sums each type before armour, so `apply` gets the sum."""

    TITLE, ICON = "Damage", "flame"
    LEANING, CHANGES_HP, HARMS, IN_TRAPS = -1, True, True, True

    dice: Dice = "2d6"
    type: DamageType = ""
    # What the dice belong to, if not to the power itself: a weapon, or an ability that was primed.
    source: Annotated[str, Field(high=80)] = ""
    plus: Plus = ""
    share: Share = 100
    grazes: Annotated[bool, Field("Half on a miss", rule="P7")] = False

    @classmethod
    def fresh(cls, game: AnyGame, power: Power) -> Self:
        return cls("1d6")

    @property
    def nature(self) -> Nature:
        return nature_named(self.type) or "harm"

    def apply(self, use: Resolution, delivery: Delivery) -> None:
        assert delivery.roll
        step, rules = use.step, use.game.damage
        roll = multiplied(delivery.roll, use.dice_factor, use.factor_name)
        for key in delivery.recipients:
            unit, attempt = step.state.units[key], use.attempt(key, (rules.type_of(self.type),))
            holds = holding(step.state, unit, attempt) if unit.may_resist else None
            change = damage_to(rules, unit, roll, self.type, holds, attempt)
            if self.type in rules.diverted:
                rules.divert(step, key, change.amount)
            else:
                use.change_hp(key, change)

    def label_among(self, power: Power, alike: Sequence[Damage]) -> str:
        """Return the words that tell its roll from the power's other damage rolls, on a card of real dice."""
        label = self.source or power.name
        same_source = [each for each in alike if each.source == self.source]
        if len({each.type for each in same_source}) > 1:
            label += f", {titled(self.type).lower() or 'plain'}"
        same_type = [id(each) for each in same_source if each.type == self.type]
        return f"{label}, part {same_type.index(id(self)) + 1}" if len(same_type) > 1 else label

    def phrase(self, words: Wording) -> str:
        if self.dice == DEADLY:
            return f"destroys {words.who(self)}"
        kind = titled(self.type) or "damage"
        said = "" if kind == words.last_damage_type else f" {kind}"
        words.last_damage_type = kind
        amount = amount_words(self.dice, self.plus, self.share)
        grazing = " (half on a miss)" if self.grazes else ""
        return f"{amount}{' as' if said and self.plus else ''}{said} to {words.who(self)}{grazing}"

    def nonsense(self, power: Power) -> str:
        return f"{self.dice} can never deal damage" if dice.parse(self.dice).high < 1 and not self.plus else ""


@final
class ExtraDice(Behaviour, tag="result/extra-dice"):
    """A result that adds dice to the first damage or healing of the blow or spell that its power joins."""

    TITLE, ICON = "Extra dice", "zap"

    dice: Dice = "1d6"
    # What the dice belong to, as for `Damage.source`.
    source: Annotated[str, Field(high=80)] = ""
    # Without one, they are of the type of the damage that they join.
    type: DamageType = ""

    @classmethod
    def suits(cls, game: AnyGame, power: Power) -> bool:
        return power.trigger.when == "hits" if power.trigger else game.powers.kind_of(power) in game.powers.joining

    def apply(self, use: Resolution, delivery: Delivery) -> None:
        """Add the dice to the hit that set its power off. In any other power, `with_extra_dice` has placed them."""
        if use.cue and use.cue.when == "hits":
            use.cue.extra_damage += ((self.dice, use.power.name, self.type),)

    def phrase(self, words: Wording) -> str:
        what = f"{titled(self.type)} to the damage" if self.type else "to the damage or the healing"
        return f"adds {self.dice} {what}"
