"""Results that decide between others, or turn a moment aside (R1, R9)."""

from __future__ import annotations

from typing import Annotated, Self, final

from ....kernel.game import AnyGame
from ....model.events import Acted
from ....model.fields import keyed
from ....model.powers import MOST_RESULTS, Power, Result
from ....model.trigger_words import AMOUNTS
from ....model.triggers import Amount
from ....records import Field, cached
from ....words import titled
from ..resolution import Resolution
from ..wording import Wording
from .base import Behaviour, Delivery
from .damage import Damage
from .unravelling import overcomes, roll_words

_AVERTED = {
    "would-be-hit": ("makes the attack miss", "turns the attack aside"),
    "would-fall": ("stays at 1 HP instead", "stays up"),
    "fails-save": ("succeeds instead", "makes the save after all"),
    "sees-cast": ("stops the spell", "stops the spell"),
}


@final
class Save(Behaviour, tag="result/save"):
    """Has each recipient roll a save, and gives it the results for having `failed` or `passed`.

    With `half`, one that passes still takes half of the damage in `failed`. `plus` is added to the difficulty.
    """

    TITLE, ICON, IN_TRAPS = "Save", "dices", True

    against: Annotated[str, Field("Save with", high=40, kind="defence", tidy=keyed)] = ""
    difficulty: Annotated[int, Field("Difficulty", -10_000, 10_000, "What the save must reach.")] = 12
    failed: Annotated[tuple[Result, ...], Field("On a failure", high=MOST_RESULTS, rule="R9")] = ()
    passed: Annotated[tuple[Result, ...], Field("On a success", high=MOST_RESULTS, rule="R9")] = ()
    half: Annotated[bool, Field("Half damage on a success")] = False
    plus: Annotated[Amount, Field("Difficulty plus", rule="R13")] = ""

    @classmethod
    def fresh(cls, game: AnyGame, power: Power) -> Self:
        return cls(failed=(Damage("1d6"),))

    @property
    def inner(self) -> tuple[Result, ...]:
        return self.failed + self.passed

    @property
    def leaning(self) -> int:
        return next(filter(None, (each.leaning for each in self.inner)), 0)

    @cached
    def as_power(self, power: Power) -> Power:
        """Return its results as a power of their own, for which a failed save is a hit."""
        results = (*(each.but(on="hit") for each in self.failed), *(each.but(on="miss") for each in self.passed))
        aim = {
            "aim": "unit",
            "area": "none",
            "beams": False,
            "count": 1,
            "catches": "all",
            "check": True,
            "contest": "",
        }
        return power.but(results=results, save="half" if self.half else "avoid", against=self.against, **aim)

    def fault(self, power: Power) -> str:
        if any(each.inner or each.ONCE or not each.TAG or each.NEEDS_A_SQUARE for each in self.inner):
            return "has a save that holds another save, or a result that changes the mat"
        return ""

    def apply(self, use: Resolution, delivery: Delivery) -> None:
        inner, difficulty = self.as_power(use.power), self.difficulty + use.amount(self.plus)
        verdicts = {}
        for key in delivery.recipients:
            attempt = use.attempt(key)._replace(resisted=inner.effect_names)
            saved = use.game.powers.roll_save(use.step, attempt, self.against, difficulty, use.power.name, use.cause)
            verdicts[key] = int(not saved)
        use.land_within(inner, verdicts)

    def phrase(self, words: Wording) -> str:
        difficulty = " plus ".join(filter(None, (str(self.difficulty), AMOUNTS[self.plus])))
        save = " ".join(filter(None, ("DC", difficulty, titled(self.against), "save")))
        failed, passed = (words.inner(self.as_power(words.power), each) for each in (self.failed, self.passed))
        outcomes = (
            f"on a failure, {failed}" if failed else "",
            "half damage on a success" if self.half else "",
            f"on a success, {passed}" if passed else "",
        )
        return f"calls for a {save} from {words.who(self)} ({'; '.join(filter(None, outcomes))})"

    def nonsense(self, power: Power) -> str:
        if not self.inner:
            return "its save needs a result for a failure or for a success"
        inner = self.as_power(power)
        return next(filter(None, (each.nonsense(inner) for each in self.inner if isinstance(each, Behaviour))), "")


@final
class Avert(Behaviour, tag="result/avert"):
    """Turns aside the moment that set its power off: a hit, a fall, a failed save or a spell.

    In a power that has a level, a spell of a higher level is stopped only on a roll, to which `bonus` is added (R18).
    """

    TITLE, ICON, LEANING = "Turn it aside", "shield", 1

    bonus: Annotated[int, Field(low=-100, high=100)] = 0

    @classmethod
    def suits(cls, game: AnyGame, power: Power) -> bool:
        return power.trigger is not None and power.trigger.when in _AVERTED

    def apply(self, use: Resolution, delivery: Delivery) -> None:
        if use.cue and use.cue.when in _AVERTED and not use.cue.averted:
            spell = use.cue.attempt.power if use.cue.when == "sees-cast" and use.power.level else None
            if spell and not overcomes(use, spell.level or 0, self.bonus, "the spell"):
                return
            use.cue.averted = True
            use.step.log(Acted(f"{use.step.unit(use.by).name} {_AVERTED[use.cue.when][1]}.", rule="R1", unit=use.by))

    @property
    def leaning(self) -> int:
        return 0

    def phrase(self, words: Wording) -> str:
        trigger = words.power.trigger
        if trigger and trigger.when == "sees-cast" and words.power.level:
            return f"stops the spell ({roll_words(self.bonus)})"
        return _AVERTED.get(trigger.when if trigger else "", ("turns it aside",))[0]

    def nonsense(self, power: Power) -> str:
        if power.trigger and power.trigger.when in _AVERTED:
            return ""
        return "it needs a trigger with something to turn aside: a hit, a fall, a save or a spell"


@final
class Halve(Behaviour, tag="result/halve"):
    """Halves the damage of the hit that set its power off."""

    TITLE, ICON = "Halve the hit", "shield-half"

    @classmethod
    def suits(cls, game: AnyGame, power: Power) -> bool:
        return power.trigger is not None and power.trigger.when == "is-hit"

    def apply(self, use: Resolution, delivery: Delivery) -> None:
        if use.cue and use.cue.when == "is-hit":
            use.cue.halved = True

    def phrase(self, words: Wording) -> str:
        return "halves that hit's damage"

    def nonsense(self, power: Power) -> str:
        return "" if power.trigger and power.trigger.when == "is-hit" else "it can halve a hit only when it is hit"
