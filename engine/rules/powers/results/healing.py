"""Results that give HP back (P8)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Annotated, Self, final

from .... import dice
from ....kernel.game import AnyGame
from ....kernel.step import Roll
from ....model.powers import Power
from ....model.units import Unit
from ....records import Field
from ...damage import multiplied
from ...health import HpChange
from ..resolution import Resolution
from ..wording import Wording
from .base import Behaviour, Delivery
from .damage import Plus, Share, amount_words

Percent = Annotated[int, Field("% of full HP", 0, 100)]


@final
class Heal(Behaviour, tag="result/heal"):
    """A result that heals by the dice, plus a percentage of full HP."""

    TITLE, ICON = "Heal", "heart"
    LEANING, CHANGES_HP, RESTORES, IN_TRAPS = 1, True, True, True

    dice: Annotated[str, Field("Dice", kind="dice")] = ""
    percent: Percent = 0
    plus: Plus = ""
    share: Share = 100
    # A counter of the user's, from which it heals all else that is missing.
    pool: Annotated[str, Field("And all it can from", high=80, kind="counter", rule="P8")] = ""

    @classmethod
    def fresh(cls, game: AnyGame, power: Power) -> Self:
        return cls("1d6")

    def rolled(self, use: Resolution, recipients: Sequence[str]) -> tuple[Self, Roll | None]:
        return self, use.roll("healing of", self.dice, recipients) if self.dice else None

    def apply(self, use: Resolution, delivery: Delivery) -> None:
        roll = multiplied(delivery.roll or Roll(0), use.dice_factor, use.factor_name)
        detail = " + ".join(filter(None, (roll.text, self._share)))
        for key in delivery.recipients:
            amount = (
                max(0, roll.total)
                + use.step.unit(key).full_hp * self.percent // 100
                + use.amount(self.plus, self.share)
            )
            amount += self._drawn(use, use.step.unit(key).full_hp - use.step.unit(key).hp - amount)
            use.change_hp(key, HpChange(amount, "P8", True, "" if self.pool else detail, throws=roll.throws))

    def _drawn(self, use: Resolution, missing: int) -> int:
        """Take as much of what is missing as the pool has, and return that."""
        user = use.step.unit(use.by)
        has = user.counters.get(self.pool, 0) if self.pool else 0
        if drawn := max(0, min(has, missing)):
            use.step.put(user.but(stock={**user.stock, self.pool: has - drawn}))
        return drawn

    @property
    def _share(self) -> str:
        return amount_words(f"{self.percent}% of full HP" if self.percent else "", self.plus, self.share)

    def changes(self, unit: Unit) -> bool:
        return unit.hp < unit.full_hp

    def phrase(self, words: Wording) -> str:
        pool = self.pool and f"all that it needs and {self.pool} can pay"
        return f"heals {words.who(self)} by {' plus '.join(filter(None, (self.dice, self._share, pool))) or 0}"

    def nonsense(self, power: Power) -> str:
        heals = self.pool or self.percent or self.plus or dice.parse(self.dice or "0").high > 0
        return "" if heals else "its healing needs dice or a percentage"


@final
class Revive(Behaviour, tag="result/revive"):
    """A result that brings a fallen unit back with a percentage of its full HP."""

    TITLE, ICON = "Revive", "heart-pulse"
    LEANING, CHANGES_HP, RESTORES = 1, True, True

    percent: Percent = 10

    def apply(self, use: Resolution, delivery: Delivery) -> None:
        for unit in map(use.step.unit, delivery.recipients):
            if not unit.hp:
                amount = max(1, unit.full_hp * self.percent // 100)
                use.change_hp(unit.id, HpChange(amount, "P8", True, f"{self.percent}% of full HP"))

    def phrase(self, words: Wording) -> str:
        return f"revives {words.who(self)} with {f'{self.percent}% of full' if self.percent else 1} HP"

    def nonsense(self, power: Power) -> str:
        if self.is_only_for_user(power) and not power.while_fallen:
            return "it revives its user, so mark it as one that its fallen owner can use"
        return ""
