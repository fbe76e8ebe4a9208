"""A power as it is written on a sheet, and as it is declared (P1-P6)."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Annotated, ClassVar, Literal

from ..board import Square
from ..board.templates import POINTED
from ..records import Field, Own, Record, cached
from ..records.record import Audience
from ..words import listed
from .fields import MOST_HP, Name, UnitId
from .triggers import MOST_CIRCUMSTANCES, Circumstance, Circumstances, RollModifier, Trigger, When

MOST_POWERS, MOST_RESULTS, MOST_TARGETS = 100, 20, 20
MOST_COUNT = 1_000_000
MOST_TRIGGERS = 20
MOST_AREA, MOST_LEVEL = 100, 20
MOST_TEXT = 8_000
# The longest range of an attack that counts as melee, unless its power says otherwise.
MELEE_REACH = 3

Recipient = Literal["caught", "target", "others", "user"]
Area = Literal["none", "circle", "cone", "line", "square", "half-circle", "cube"]
# What an area does, for its colour. See `natures.py`.
Nature = Literal[
    "", "fire", "cold", "poison", "storm", "radiance", "shadow", "magic", "mist", "harm", "healing", "hindrance", "boon"
]
Outcome = Literal["hit", "miss", "always"]
# "half" is half of the full count on a long rest, as for hit dice.
Refill = Literal["", "turn", "short-rest", "long-rest", "half"]
CounterName = Annotated[str, Field("Counter", 1, 80, kind="counter")]


class Result(Record, kw_only=True):
    """A single thing that a power does. The subclasses, with their behaviour, are in `rules/powers/results/`."""

    TERSE = True
    AUDIENCE = Audience.OWN_SIDE
    # Whether it happens once, whoever is caught (P6).
    ONCE: ClassVar[bool] = False
    # Whether a trap can have it. Other kinds need a unit to use them (X10).
    IN_TRAPS: ClassVar[bool] = False
    # Whether its power must be aimed at a square for it.
    NEEDS_A_SQUARE: ClassVar[bool] = False
    LEANING: ClassVar[int] = 0

    on: Annotated[Outcome, Field("When", rule="P6")] = "hit"
    to: Annotated[Recipient, Field("To", rule="P6")] = "caught"
    only_if: Circumstances = ()
    # If it has one, it happens only when its user chooses that option.
    option: Annotated[str, Field("Only for the choice", high=40, rule="R19")] = ""

    @property
    def inner(self) -> tuple[Result, ...]:
        """The results that this one holds, as a save does."""
        return ()

    @property
    def effect_name(self) -> str:
        """The name of the effect that it gives, if any."""
        return ""

    @property
    def leaning(self) -> int:
        """The result's sign: 1 if it helps its recipient, -1 if it hinders, or else 0."""
        return self.LEANING

    @property
    def nature(self) -> Nature:
        return "boon" if self.leaning > 0 else "hindrance" if self.leaning else ""

    def fault(self, power: Power) -> str:
        """Return why this power could not be run with it, or "" if it could."""
        return ""


class Counter(Record):
    """A named number on a sheet, such as potions, charges or arrows."""

    name: Own[Name]
    count: Own[Annotated[int, Field("Count", 0, MOST_COUNT)]] = 1
    refills: Own[Annotated[Refill, Field("Refills", rule="R13")]] = ""
    heals: Own[Annotated[str, Field("Each heals, in a short rest", kind="dice", rule="F8")]] = ""


class Cost(Record):
    counter: Own[CounterName]
    count: Own[Annotated[int, Field("Count", 1, MOST_COUNT)]] = 1


class Power(Record):
    """A spell, attack, item or ability on a sheet: its price, its aim, its check and its results.

    `kind`, `price`, `skill` and `against` are in the game's own words, and empty for its defaults. It is aimed at up to
    `count` units; with `beams`, the same unit may be chosen more than once. With a `save`, the target rolls the check:
    a success counts as a miss, though "half" still deals half the damage. In a `contest` the user's roll of `skill`
    must beat the target's `against`, which is rolled or "passive". One aimed at its user must beat every enemy's.

    `text` is the power's own description. `by_hand` is what it does beyond its results, shown to the GM on each use.
    """

    TERSE = True
    # A player's device plans with the party's powers, and so needs all of their rules.
    AUDIENCE = Audience.OWN_SIDE

    name: Name
    results: Annotated[tuple[Result, ...], Field("Results", high=MOST_RESULTS, rule="P6")] = ()
    kind: Annotated[str, Field("Kind", high=40, kind="power-kind", rule="P2")] = ""
    price: Annotated[str, Field("Action cost", high=40, kind="power-price", rule="P2")] = ""
    cooldown: Annotated[int, Field("Cooldown", 0, 10_000, "In rounds.", rule="P3")] = 0
    uses: Annotated[int, Field("Uses", 0, 10_000, "0 for any number.", rule="P4")] = 0
    per: Annotated[Literal["fight", "day", "turn", "short-rest"], Field("Per")] = "fight"
    hp_cost: Annotated[int, Field("Costs HP", 0, MOST_HP, rule="P4")] = 0
    costs: Annotated[tuple[Cost, ...], Field("Costs", high=10, rule="P4")] = ()
    while_fallen: Annotated[bool, Field("Its fallen owner can use it", rule="P8")] = False
    aim: Annotated[Literal["unit", "self", "square"], Field("Aim", rule="P5")] = "unit"
    count: Annotated[int, Field("Targets", 1, MOST_TARGETS)] = 1
    beams: Annotated[bool, Field("Separate attacks", help="Each has its own roll, at any target.")] = False
    range: Annotated[int, Field("Range", 0, 1_000, "Empty for anything in line.", "distance")] | None = None
    area: Annotated[Area, Field("Area", rule="T19")] = "none"
    area_size: Annotated[int, Field("Area size", 0, MOST_AREA, "Its radius, length or side.", "distance")] = 2
    catches: Annotated[Literal["all", "enemies", "allies", "all-but-allies"], Field("For", rule="P5")] = "all"
    check: Annotated[bool, Field("Makes a check", rule="P6")] = False
    skill: Annotated[str, Field("Skill", high=40, kind="skill")] = ""
    against: Annotated[str, Field("Against", high=40, kind="defence")] = ""
    save: Annotated[Literal["", "half", "avoid"], Field("Save")] = ""
    difficulty: Annotated[int, Field("Difficulty", -10_000, 10_000, "What the save must reach.")] = 12
    gear: Annotated[str, Field("From", high=80, help="The wand or other item that it comes from.")] = ""
    trigger: Annotated[Trigger, Field("When", rule="R1")] | None = None
    concentration: Annotated[bool, Field("Needs concentration", rule="R10")] = False
    recharge: Annotated[int, Field("Recharges on", 0, 6, "The least that a d6 must show.", rule="R13")] = 0
    hp_share: Annotated[int, Field("Costs % of HP", 0, 99, rule="R13")] = 0
    higher: Annotated[tuple[CounterName, ...], Field("Or paid from", high=10, rule="R13")] = ()
    higher_dice: Annotated[str, Field("More dice for each", high=15, kind="dice", rule="R13")] = ""
    higher_targets: Annotated[int, Field("More targets for each", 0, MOST_TARGETS, rule="R13")] = 0
    long_range: Annotated[int, Field("Long range", 0, 1_000, kind="distance", rule="C3")] = 0
    bonus: Annotated[int, Field("Bonus to its roll", -10_000, 10_000, rule="C2")] = 0
    style: Annotated[Literal["", "melee", "ranged"], Field("Counts as", rule="C1")] = ""
    magical: Annotated[bool, Field("Magical", help="A spell always is.", rule="C1")] = False
    strikes: Annotated[bool, Field("Makes its best melee attack", rule="R1")] = False
    area_width: Annotated[int, Field("Width", 1, 100, "Of a line.", "distance", rule="R14")] = 1
    needs: Annotated[
        tuple[Circumstance, ...], Field("Only usable if", high=MOST_CIRCUMSTANCES, kind="alike", rule="C7")
    ] = ()
    contest: Annotated[Literal["", "rolled", "passive"], Field("Contest", rule="R15")] = ""
    shares: Annotated[
        str, Field("Shares its uses as", high=80, help="Powers with one word here are spent together.", rule="R13")
    ] = ""
    flows: Annotated[bool, Field("Spreads round corners", rule="T19")] = False
    ignores_cover: Annotated[bool, Field("Ignores cover", rule="C4")] = False
    level: Annotated[int, Field("Spell level", 0, MOST_LEVEL, rule="R18")] | None = None
    higher_every: Annotated[int, Field("Steps for more dice", 1, 10, rule="R13")] = 1
    higher_size: Annotated[int, Field("More area for each", 0, MOST_AREA, kind="distance", rule="R13")] = 0
    higher_lasts: Annotated[bool, Field("Lasts ten times as long for each", rule="R13")] = False
    spread: Annotated[int, Field("Others within", 0, 1_000, "Of its first target.", "distance", rule="R19")] = 0
    lengthy: Annotated[bool, Field("Takes too long for a fight", rule="R19")] = False
    unerring: Annotated[bool, Field("Hits without a roll", rule="R19")] = False
    tags: Annotated[tuple[Name, ...], Field("Tags", high=10, help="Such as finesse.", rule="C1")] = ()
    rolls: Annotated[tuple[RollModifier, ...], Field("Rolls", high=10, rule="C2")] = ()
    text: Annotated[str, Field("Description", high=MOST_TEXT, kind="notes")] = ""
    by_hand: Annotated[str, Field("Left to the GM", high=MOST_TEXT, kind="notes", rule="R16")] = ""

    @property
    def is_pointed(self) -> bool:
        """True if its area runs from the user towards the aim, as a cone does."""
        return self.area in POINTED

    @property
    def is_limited(self) -> bool:
        return bool(self.cooldown or self.uses or self.costs or self.hp_cost or self.recharge or self.hp_share)

    @property
    def farthest(self) -> int | None:
        """The range together with any long range, or None for anything in line."""
        return self.range if self.range is None else max(self.range, self.long_range)

    def is_long(self, away: int) -> bool:
        """Return whether a target at this distance is at long range (C3)."""
        return self.range is not None and self.range < away <= self.long_range

    @property
    @cached
    def all_results(self) -> tuple[Result, ...]:
        """The results, each followed by those that it holds."""
        return tuple([each for result in self.results for each in (result, *result.inner)])

    @property
    def effect_names(self) -> tuple[str, ...]:
        return tuple(filter(None, (result.effect_name for result in self.results)))

    @property
    @cached
    def options(self) -> tuple[str, ...]:
        """The options among which its user chooses, if its results name any (R19)."""
        return tuple(dict.fromkeys([result.option for result in self.results if result.option]))

    def has(self, *kinds: type[Result]) -> bool:
        for result in self.results:  # noqa: SIM110 - a generator takes three times as long
            if type(result) in kinds:
                return True
        return False

    @property
    @cached
    def meant_for(self) -> Literal["foe", "friend", "anyone"]:
        if self.catches != "all":
            return "friend" if self.catches == "allies" else "foe"
        # The first result that helps or hinders decides: later ones are often its drawbacks.
        leanings = (result.leaning for result in self.results if result.to != "user")
        leaning = next(filter(None, leanings), 0)
        return "friend" if leaning > 0 else "foe" if leaning else "anyone"


def moments_of(powers: Iterable[Power]) -> frozenset[When]:
    """Return the moments that any of these powers has a trigger for."""
    return frozenset([power.trigger.when for power in powers if power.trigger])


class Part(Record):
    """A part of a routine: `count` uses of any of these powers, by name."""

    powers: Own[Annotated[tuple[Name, ...], Field("Any of", 1, 10)]]
    count: Own[Annotated[int, Field("Times", 1, MOST_TARGETS)]] = 1


class Routine(Record):
    """Several powers for the price of the first that is used, such as one bite and two claws (R12)."""

    name: Own[Name]
    parts: Own[Annotated[tuple[Part, ...], Field("Parts", 1, 10)]]

    @property
    def size(self) -> int:
        return sum(part.count for part in self.parts)

    def gives(self, power: str) -> bool:
        return any(power in part.powers for part in self.parts)

    @property
    def sentence(self) -> str:
        return listed(f"{part.count} × {listed(part.powers, 'or')}" for part in self.parts)


class Using(Record):
    """A power with its aim: some units, a square `at`, or a wall from the grid corner `at` to the corner `to`.

    Off the mat, `caught` lists the units that the GM says are in its area. A `plain` power is not on the sheet, but
    made from a weapon or from one of the game's listed actions.
    """

    power: Own[Power]
    targets: Own[tuple[UnitId, ...]] = ()
    at: Own[Square | None] = None
    to: Own[Square | None] = None
    caught: Own[tuple[UnitId, ...]] = ()
    plain: Own[bool] = False
    # The names of the modifiers that the GM has switched off (C6).
    without: tuple[str, ...] = ()

    def shifted(self, shift: Callable[[Square], Square]) -> Using:
        return self.but(at=self.at and shift(self.at), to=self.to and shift(self.to))
