"""Results that put an effect on a unit, or end something that it has (P9, P13)."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate
from typing import Annotated, Literal, Self, final

from .... import dice
from ....kernel.game import AnyGame
from ....kernel.step import Roll
from ....model.effects import ENDURING, Effect, Modifier
from ....model.events import Acted
from ....model.powers import Power
from ....model.summary import duration, workings
from ....model.triggers import RollModifier
from ....model.units import Unit
from ....records import Field, cached
from ...effects import end_effects, give_effect, with_rolled_amounts, with_shield
from ..resolution import Resolution
from ..wording import Wording
from .base import Behaviour, Delivery

_MOST_EXTRA = 100_000


@final
class Give(Behaviour, tag="result/give"):
    """A result that puts an effect on a unit. If `turns` is given, those dice are rolled for its duration.

    With a `pool`, it goes to the units with least HP first, while their HP fit within those dice. It is `bound` to its
    user's concentration if its power needs that, unless it says "always" or "never".
    """

    TITLE, IN_TRAPS = "Effect", True

    effect: Annotated[Effect, Field("Effect")]
    turns: Annotated[str, Field("Turns", kind="dice")] = ""
    pool: Annotated[str, Field("For HP that total", kind="dice", rule="R19")] = ""
    bound: Annotated[Literal["", "always", "never"], Field("Ends with concentration", rule="R10")] = ""
    alone: Annotated[bool, Field("Only once its last bearer has fallen", rule="R19")] = False

    @classmethod
    def fresh(cls, game: AnyGame, power: Power) -> Self:
        return cls(game.effect(power.name, "turns"))

    @property
    def leaning(self) -> int:
        return self.effect.leaning

    @property
    def given_effect(self) -> Effect:
        return self.effect

    @property
    def effect_name(self) -> str:
        return self.effect.name

    def changes(self, unit: Unit) -> bool:
        effect = self.effect
        lasts = effect.lasts in ENDURING and not (effect.stacks or effect.shield or effect.shield_dice)
        is_borne = lasts and any(each.is_called(effect.name) for each in unit.effects)
        return not (is_borne or unit.is_immune_to(effect.name))

    def rolled(self, use: Resolution, recipients: Sequence[str]) -> tuple[Self, Roll | None]:
        turns = use.roll("turns of", self.turns) if self.turns else None
        effect = with_rolled_amounts(self.effect, lambda dice: use.roll("amount of", dice, recipients))
        if effect.shield_dice:
            effect = with_shield(effect, use.roll("shield of", effect.shield_dice, recipients))
        return self if effect is self.effect else self.but(effect=effect), turns

    def apply(self, use: Resolution, delivery: Delivery) -> None:
        roll = delivery.roll
        effect = self.effect.but(lasts="turns", turns=roll.total) if roll else self.effect
        if effect.lasts == "turns":
            if effect.turns < 1 and (roll or not _is_at_turn_start(use.power)):
                return
            effect = effect.but(turns=use.scaled_duration(effect.turns))
        if effect.hold:
            effect = effect.but(reach=use.power.farthest)
        if self.bound != "never":
            is_kept_up = use.power.concentration or (self.bound and use.step.unit(use.by).concentrating)
            effect = effect.but(sustainer=use.by) if is_kept_up else effect
            effect = effect if use.power.level is None else effect.but(level=use.power.level)
        if any(each.damage_from for each in effect.rolls):
            effect = effect.but(rolls=tuple([_with_amount(use, each) for each in effect.rolls]))
        if any(each.less for each in effect.modifiers):
            effect = effect.but(modifiers=tuple([_lowered(use, each) for each in effect.modifiers]))
        rolled = f" · rolled {roll.text}" if roll and not self.turns.isdecimal() else ""
        for key in self._overcome(use, delivery.recipients) if self.pool else delivery.recipients:
            give_effect(use.step, key, _fitted(effect, use.step.unit(key)), use.by, rolled)

    def _overcome(self, use: Resolution, recipients: Sequence[str]) -> list[str]:
        step, roll = use.step, use.roll("HP overcome by", self.pool, recipients)
        step.log(Acted(f"{use.power.name} overcomes {roll.total} HP.", roll.text, "R19", unit=use.by))
        able = (unit for unit in map(step.unit, recipients) if unit.hp and not unit.is_immune_to(self.effect.name))
        weakest = sorted(able, key=lambda unit: unit.hp)
        totals = accumulate(unit.hp for unit in weakest)
        return [unit.id for unit, total in zip(weakest, totals, strict=True) if total <= roll.total]

    def phrase(self, words: Wording) -> str:
        pool = self.pool and f", the weakest first while their HP total at most {self.pool}"
        return self._giving(words) + pool + (", once its last bearer has fallen" if self.alone else "")

    def _giving(self, words: Wording) -> str:
        effect, scale = self.effect, words.game.scale
        does = words.workings(effect)
        rules = words.game.powers
        for known in (
            workings(each, scale) for each in (*rules.conditions, *rules.stock_conditions) if each.name == effect.name
        ):
            if does[: len(known)] == known:
                endings = ", ".join(does[len(known) :])
                parts = (f"leaves {words.who(self)} {effect.name}", self._span, endings and f"({endings})")
                return " ".join(filter(None, parts))
        notes = ", ".join(does if effect.stacks else [*does, "does not stack"])
        return " ".join(filter(None, (f"puts {effect.name} on {words.who(self)}", self._span, notes and f"({notes})")))

    @property
    def _span(self) -> str:
        effect = self.effect
        if self.turns:
            return "for 1 turn" if self.turns == "1" else f"for {self.turns} turns"
        if effect.lasts == "giver-turn":
            return "until the user's next turn"
        if effect.lasts == "giver-turn-end":
            return "until the end of the user's next turn"
        if effect.lasts == "fight":
            return (
                ""
                if effect.shield
                or effect.shield_dice
                or effect.until_attack
                or effect.ends_on_save
                or effect.hold
                or effect.until_attacked
                or effect.ends_with
                or effect.escape
                or "crawling" in effect.states
                else "for the fight"
            )
        if effect.lasts == "turns" and not effect.turns:
            return "for this turn"
        return f"for {duration(effect)}" if effect.lasts == "turns" else duration(effect)

    def nonsense(self, power: Power) -> str:
        own = self.effect.turns if self.effect.lasts == "turns" else 1
        longest = dice.parse(self.turns).high if self.turns else own
        is_too_short = longest < 1 and bool(self.turns or not _is_at_turn_start(power))
        return f"{self.effect.name} must last at least 1 turn" if is_too_short else ""


@cached
def for_the_fight(power: Power) -> Power:
    """Return the power with the effects that it gives made to last until the fight ends, as a weave's do (M18)."""
    results = (r.but(effect=r.effect.but(lasts="fight"), turns="") if isinstance(r, Give) else r for r in power.results)
    return power.but(results=tuple(results))


def _is_at_turn_start(power: Power) -> bool:
    """Return whether the power goes off as a turn starts, so that an effect of 0 turns lasts for just that one."""
    return power.trigger is not None and (power.trigger.when == "turn-starts" or power.trigger.at_start)


def _lowered(use: Resolution, modifier: Modifier) -> Modifier:
    return modifier.but(by=max(-10_000, modifier.by - use.amount(modifier.less)), less="")


def _fitted(effect: Effect, bearer: Unit) -> Effect:
    """Return the effect with the bearer's own number worked into each floor that asks for one."""
    if not any(each.plus_own for each in effect.modifiers):
        return effect
    floors = (
        each.but(at_least=max(0, min(10_000, each.at_least + bearer.number(each.plus_own))), plus_own="")
        if each.plus_own
        else each
        for each in effect.modifiers
    )
    return effect.but(modifiers=tuple(floors))


def _with_amount(use: Resolution, modifier: RollModifier) -> RollModifier:
    if not modifier.damage_from:
        return modifier
    amount = min(_MOST_EXTRA, use.amount(modifier.damage_from))
    return modifier.but(
        damage="+".join(filter(None, (f"({modifier.damage})" if 0 < len(modifier.damage) < 150 else "", str(amount)))),
        damage_from="",
    )


@final
class Lift(Behaviour, tag="result/lift"):
    """A result that ends all of a unit's effects with a given name."""

    TITLE, IN_TRAPS = "End an effect", True

    effect: Annotated[str, Field("Effect's name", 1, 80)]

    @classmethod
    def fresh(cls, game: AnyGame, power: Power) -> Self:
        return cls(next((each.name for each in game.powers.conditions), "Poisoned"))

    def apply(self, use: Resolution, delivery: Delivery) -> None:
        for key in delivery.recipients:
            end_effects(use.step, key, lambda each: each.is_called(self.effect), "P13")

    def changes(self, unit: Unit) -> bool:
        return any(each.is_called(self.effect) for each in unit.effects)

    def phrase(self, words: Wording) -> str:
        return f"ends {self.effect} on {words.who(self)}"


@final
class Interrupt(Behaviour, tag="result/interrupt"):
    """A result that cancels a slow cast."""

    TITLE, ICON = "Interrupt", "ban"
    LEANING, IN_TRAPS = -1, True

    def apply(self, use: Resolution, delivery: Delivery) -> None:
        for key in delivery.recipients:
            use.game.powers.interrupt(use.step, key)

    def phrase(self, words: Wording) -> str:
        return f"interrupts the slow cast of {words.who(self)}"
