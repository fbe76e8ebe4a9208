"""Results that change a unit's counters and cooldowns (P13)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Annotated, Self, final

from .... import dice
from ....kernel.game import AnyGame
from ....kernel.step import Roll
from ....model.events import Acted, Audience
from ....model.powers import MOST_COUNT, MOST_POWERS, CounterName, Power
from ....model.units import PARTY, Unit
from ....records import Field
from ....words import amount_of, counted, listed
from ..resolution import Resolution
from ..wording import Wording
from .base import Behaviour, Delivery


def _audience(unit: Unit) -> Audience:
    """Return who is told of a unit's supplies. Outside the party, only the GM is."""
    return "everyone" if unit.side == PARTY else "gm"


@final
class ChangeCounter(Behaviour, tag="result/change-counter"):
    """A result that changes a counter `by` dice or a number, which may be negative."""

    TITLE, IN_TRAPS = "Give or take charges", True

    counter: CounterName
    by: Annotated[str, Field("By", low=1, kind="dice")] = "1"

    @classmethod
    def fresh(cls, game: AnyGame, power: Power) -> Self:
        return cls(next((cost.counter for cost in power.costs), "charges"))

    @property
    def leaning(self) -> int:
        return 1 if dice.parse(self.by).high > 0 else -1

    def rolled(self, use: Resolution, recipients: Sequence[str]) -> tuple[Self, Roll | None]:
        return self, use.roll("count of", self.by)

    def apply(self, use: Resolution, delivery: Delivery) -> None:
        step, roll = use.step, delivery.roll
        assert roll
        for unit in map(step.unit, delivery.recipients):
            count = max(0, min(MOST_COUNT, unit.counters.get(self.counter, 0) + roll.total))
            step.put(unit.but(stock={**unit.stock, self.counter: count}))
            text = f"{unit.name} has {amount_of(count, self.counter)}."
            step.log(Acted(text, roll.text, "P13", _audience(unit), unit=unit.id))

    def phrase(self, words: Wording) -> str:
        size = self.by.lstrip("-−+")
        amount = amount_of(1, self.counter) if size == "1" else f"{size} {self.counter}"
        who = words.who(self)
        return f"takes {amount} from {who}" if self.by[0] in "-−" else f"gives {amount} to {who}"


@final
class Refresh(Behaviour, tag="result/refresh"):
    """A result that ends the cooldowns with most rounds left, except the one that its own power has just begun."""

    TITLE, ICON, LEANING = "Refresh cooldowns", "refresh-cw", 1

    count: Annotated[int, Field("Cooldowns", 1, MOST_POWERS)] = 1

    def apply(self, use: Resolution, delivery: Delivery) -> None:
        for unit in map(use.step.unit, delivery.recipients):
            running = [name for name in unit.cooldowns if unit.id != use.by or name != use.power.name]
            ended = sorted(running, key=unit.cooldowns.__getitem__, reverse=True)[: self.count]
            use.step.put(unit.but(cooldowns={name: left for name, left in unit.cooldowns.items() if name not in ended}))
            text = f"{unit.name} can use {listed(ended)} again." if ended else f"{unit.name} has no cooldown to end."
            use.step.log(Acted(text, "", "P13", _audience(unit), unit=unit.id))

    def phrase(self, words: Wording) -> str:
        return f"refreshes {counted(self.count, 'cooldown')} for {words.who(self)}"
