"""What has been understood of an entry so far. Each phrase returns a new draft, so that any can be taken back."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from ...model.effects import Effect
from ...model.powers import Power, Result
from ...model.triggers import Circumstance
from ...records import Record
from ...rules.powers.results import Damage, Give, Save
from .header import KINDS, SIZES
from .phrases import CONDITION_NAMES

# When a result happens. "either" is whatever any save's outcome, and "second" is on failing the save a second time.
Branch = Literal["either", "failed", "passed", "second"]
Facts = tuple[Circumstance, ...]
Ending = Mapping[str, Any]


class Placed(NamedTuple):
    """A result in its branch. An effect `is_open` until the text says how it ends."""

    result: Result
    branch: Branch
    is_open: bool = False

    @property
    def effect(self) -> Effect | None:
        return self.result.effect if isinstance(self.result, Give) else None

    def with_effect(self, **changes: Any) -> Placed:
        assert self.effect
        return self._replace(result=self.result.but(effect=self.effect.but(**changes)))


class Cast(NamedTuple):
    """A spell that an entry casts. `level` is 0 for the spell's own."""

    name: str
    level: int = 0
    on_itself: bool = False


class Casting(Record):
    """What an entry says of how its spells are cast. What it leaves unsaid is 0, None or empty."""

    spells: tuple[Cast, ...] = ()
    score: str = ""
    difficulty: int = 0
    attack: int | None = None
    level: int = 0


class Draft(Record):
    """An entry as far as it has been read. `power` has its price and its aim, and `results` are gathered apart."""

    power: Power
    # The powers that the text's symbols stand for: "#2" is the third group.
    known: Sequence[tuple[Power, ...]] = ()
    # The longest reach of the monster's attacks, in squares.
    reach: int = 1
    results: tuple[Placed, ...] = ()
    # The save, without its results.
    save: Save | None = None
    saves_again: bool = False
    # What must be so of a target for the power to act on it at all.
    filters: Facts = ()
    # An attack's other uses: its range and long range if it can also be thrown, and other dice for its first damage.
    thrown: tuple[int, int] | None = None
    thrown_dice: str = ""
    two_handed: str = ""
    # What an attack may do in place of its damage.
    instead: tuple[Result, ...] = ()
    # The name of another attack, which cannot be aimed at those whom the monster holds.
    spares: str = ""
    # Powers to choose from, which the entry uses in place of a deed of its own.
    options: tuple[Power, ...] = ()
    # Whether the monster may move before it uses one of the options.
    moves_first: bool = False
    casting: Casting | None = None
    # What a trait gives: a lasting effect, an aura for its power, or magic in its weapons.
    trait: Effect | None = None
    aura_for: Literal["", "enemies", "all"] = ""
    magic_weapons: bool = False
    # The attacks that a trait's results are added to, by name, and what must be so for them to count.
    joins: tuple[str, ...] = ()
    joins_if: Facts = ()
    # Where the reading stands. A branch that `is_labelled` goes on past the end of its sentence.
    subject: Literal["user", "target"] = "user"
    branch: Branch = "either"
    is_labelled: bool = False
    # Whether words have promised a rule, and whether they are saying whom the power is aimed at.
    is_begun: bool = False
    is_choosing: bool = False
    # What holds for the rest of the sentence, and the place of the sentence's first result.
    only_if: Facts = ()
    ending: Ending | None = None
    sentence_start: int = 0

    def after_sentence(self) -> Draft:
        branch = self.branch if self.is_labelled else "either"
        return self.but(branch=branch, only_if=(), ending=None, sentence_start=len(self.results))

    def stands_before(self, word: str) -> bool:
        is_plain_blow = bool(self.results) and all(isinstance(each.result, Damage) for each in self.results)
        if is_plain_blow and self.is_attack and word in ("or", "plus") and not self.save:
            return True
        if self.trait and word in ("and", "or"):
            return True
        return word in ("and", "until", "using", "requiring") and bool(self.results or self.options or self.casting)

    @property
    def is_attack(self) -> bool:
        return self.power.check

    @property
    def has_targets(self) -> bool:
        return self.power.aim != "self" or self.power.area != "none"

    @property
    def is_about_target(self) -> bool:
        return self.subject == "target" and self.has_targets

    @property
    def is_blank(self) -> bool:
        """True if no deed has been begun, so that a phrase may begin one."""
        return not (self.has_targets or self.save or self.results or self.options or self.casting)

    def with_power(self, **changes: Any) -> Draft:
        return self.but(power=self.power.but(**changes))

    def aimed(self, **changes: Any) -> Draft:
        """Return the draft with an aim. What follows is then about its targets."""
        return self.but(power=self.power.but(**changes), subject="target")

    def adding(self, result: Result, is_open: bool = False) -> Draft:
        """Return the draft with a result for the sentence's subject, in the present branch and circumstances."""
        to = "user" if self.subject == "user" and self.has_targets else result.to
        result = result.but(to=to, only_if=(*self.only_if, *result.only_if))
        return self.but(results=(*self.results, Placed(result, self.branch, is_open)))

    def replacing(self, index: int, *placed: Placed) -> Draft:
        return self.but(results=(*self.results[:index], *placed, *self.results[index + 1 :]))

    def last(self, test: Callable[[Placed], object]) -> int | None:
        """Return the place of the latest result that passes a test."""
        return next((index for index in reversed(range(len(self.results))) if test(self.results[index])), None)

    def place_of(self, effect: str) -> int | None:
        return self.last(lambda each: each.effect and each.effect.is_called(effect))

    def giving(self, effect: Effect) -> Draft:
        """Return the draft with an effect, which ends as the sentence has said or else as it has yet to say."""
        return self.adding(Give(effect.but(**self.ending or {})), is_open=self.ending is None)

    def changing(self, **rules: Any) -> Draft | None:
        """Return the draft with rules that are no condition. They gather in one effect, named after the power."""
        index = self.place_of(self.power.name)
        if index is None:
            return self.giving(Effect(self.power.name, stacks=False, **rules))
        placed = self.results[index]
        assert placed.effect
        is_alike = placed.branch == self.branch and placed.result.only_if == self.only_if
        ends_alike = placed.effect == placed.effect.but(**self.ending) if self.ending else placed.is_open
        old = vars(placed.effect)
        if not (is_alike and ends_alike) or any(old[key] and not isinstance(old[key], tuple) for key in rules):
            return None
        merged = {key: old[key] + value if isinstance(value, tuple) else value for key, value in rules.items()}
        return self.replacing(index, placed.with_effect(**merged))


def powers_in(known: Sequence[tuple[Power, ...]], words: str) -> tuple[Power, ...]:
    """Return the powers that the symbols among these words stand for."""
    return tuple([power for word in words.split() if word[0] == "#" for power in known[int(word[1:])]])


def target_is(name: str, negated: bool = False) -> Circumstance:
    """Return the fact that the target has a condition or is of a type."""
    if name in KINDS and not negated:
        # A sheet that names no type, as one typed in by hand, may be of any.
        return Circumstance("may-be", name, of="other")
    return Circumstance("has", name.title() if name in CONDITION_NAMES else name, of="other", negated=negated)


def at_most(size: str) -> Facts:
    """Return the fact for words such as "large or smaller", or none for no words."""
    return (Circumstance("size", number=SIZES[size.split()[0]], of="other"),) if size else ()


def kinds_in(words: str) -> list[str]:
    named = (word if word in KINDS else word.removesuffix("s") for word in words.split())
    return [word for word in named if word not in ("a", "or", "and")]


def none_of(kinds: str) -> Facts:
    return tuple([target_is(kind, negated=True) for kind in kinds_in(kinds)])


def conditions_in(words: str) -> list[str]:
    return [word for word in words.split() if word in CONDITION_NAMES]


def opposite(fact: Circumstance) -> Circumstance:
    return fact.but(negated=not fact.negated)


HELD = Circumstance("held", of="other")
SEES_IT = Circumstance("unseeing", of="other", negated=True)
BLOODIED = Circumstance("bloodied")
