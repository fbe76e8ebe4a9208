"""Names the recipients of a power's results in its sentence: each in full once, and then as "it" or "them"."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Protocol, cast

from ...kernel.game import AnyGame
from ...model import trigger_words
from ...model.effects import Effect
from ...model.powers import Power, Result
from ...model.summary import workings
from ...model.triggers import Circumstance
from ...words import listed

_ONE = {"all": "a creature", "enemies": "an enemy", "allies": "an ally", "all-but-allies": "anyone but an ally"}


class Phrased(Protocol):
    """A result, as far as its sentence needs it."""

    @property
    def only_if(self) -> tuple[Circumstance, ...]: ...

    def phrase(self, words: Wording) -> str: ...


class Wording:
    """The state of one sentence being written: what it has already named."""

    def __init__(self, game: AnyGame, power: Power, sentence_of: Callable[[AnyGame, Power], str]) -> None:
        self.game, self.power, self.sentence_of = game, power, sentence_of
        self.last_damage_type = ""
        self._caught = power.catches.replace("-", " ")
        self._last_recipient = ""
        self._target_named = False

    def phrases(self, results: Sequence[Result]) -> str:
        """Return what these results do, each with its circumstances."""
        said = cast("Sequence[Phrased]", results)
        chosen = (each.option and f"for “{each.option}” " for each in results)
        return listed([lead + each.phrase(self) + self._only_if(each) for lead, each in zip(chosen, said, strict=True)])

    def _only_if(self, result: Phrased) -> str:
        return trigger_words.only_if(result.only_if, self.game.scale, trigger_words.OF_A_RESULT)

    def inner(self, power: Power, results: Sequence[Result]) -> str:
        """Return what the results of a save do to the unit that made it."""
        words = Wording(self.game, power, self.sentence_of)
        words._last_recipient, words._target_named = "target", True
        return words.phrases(results)

    def workings(self, effect: Effect) -> list[str]:
        """Return what an effect does, with the whole sentence of each power that it gives."""
        given = (self._given(effect, each) for each in effect.powers)
        return [*workings(effect, self.game.scale, names_powers=False), *given]

    def _given(self, effect: Effect, power: Power) -> str:
        said = self.sentence_of(self.game, power).rstrip(".")
        is_its_own = power.trigger and power.name == effect.name
        return said[:1].lower() + said[1:] if is_its_own else f"gives “{power.name}: {said}”"

    def distance(self, squares: int) -> str:
        return self.game.scale.words(squares)

    def area(self) -> str:
        power = self.power
        if power.area == "none":
            return "a square"
        wide = f" by {self.distance(power.area_width)}" if power.area == "line" and power.area_width > 1 else ""
        return f"a {power.area.replace('-', ' ')} of {self.distance(power.area_size)}{wide}"

    def who(self, result: Result) -> str:
        """Return the words for a result's recipients."""
        power, to = self.power, result.to
        if to == "caught" and power.area == "none":
            to = "target"
        if to == "user" or (to == "target" and power.aim == "self"):
            self._last_recipient = ""
            return "the user"
        if to == self._last_recipient:
            return "it" if to == "target" and (power.count == 1 or power.beams) else "them"
        self._last_recipient = to
        words = []
        if to == "target" or (to == "caught" and power.aim == "unit"):
            words.append(self._target())
            self._target_named = True
        return listed(words if to == "target" else [*words, self._others()])

    def _target(self) -> str:
        power = self.power
        if power.aim != "unit":
            return "the user" if power.aim == "self" else "whoever is on the square"
        if power.count > 1 and not power.beams:
            return f"up to {power.count} {'creatures' if power.catches == 'all' else self._caught}"
        when = power.trigger.when if power.trigger and power.meant_for != "friend" else "after-turn"
        if when != "after-turn" and when in trigger_words.OTHERS:
            return trigger_words.OTHERS[when]
        return "the target" if self._target_named else _ONE[power.catches]

    def _others(self) -> str:
        power = self.power
        if power.aim == "square" or power.is_pointed:
            return f"{self._caught} in {self.area()}"
        centre = "the user" if power.aim == "self" else "it" if self._target_named else self._target()
        if power.area == "cube":
            return f"{self._caught} in {self.area()} round {centre}"
        return f"{self._caught} within {self.distance(power.area_size)} of {centre}"
