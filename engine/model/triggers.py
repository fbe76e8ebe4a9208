"""When a power goes off by itself, and in what circumstances something holds (R1, C1, C2). All lists are closed."""

from __future__ import annotations

from typing import Annotated, Literal

from .. import limits
from ..records import Field, Public, Record
from .fields import MOST_HP, keyed

MOST_CIRCUMSTANCES = 6

When = Literal[
    "turn-starts",
    "turn-ends",
    "after-turn",
    "leaves-reach",
    "enters",
    "would-be-hit",
    "is-hit",
    "hits",
    "is-hurt",
    "would-fall",
    "falls",
    "fails-save",
    "sees-cast",
    "has-moved",
]
# The moments at which a zone can act on a unit that is in it.
IN_ZONES = ("enters", "turn-ends")
Fact = Literal[
    # About the deed.
    "melee",
    "ranged",
    "weapon",
    "spell",
    "magical",
    "power",
    "damage-type",
    "critical",
    "long-range",
    "advantage",
    "disadvantage",
    "save-against",
    # About one of the two units.
    "has",
    "may-be",
    "immune",
    "at-most",
    "size",
    "hurt",
    "bloodied",
    "flying",
    "giver",
    "held",
    "holding",
    "marked",
    "threatened",
    "sees-giver",
    # About the two together.
    "adjacent",
    "ally-beside",
    "flanking",
    "higher",
    "unseeing",
    "far-larger",
    # About the turn.
    "charged",
    "took",
    "once",
]
# The facts that use a circumstance's `name`, its `number` and its `of`.
NAMED_FACTS = ("power", "damage-type", "save-against", "has", "marked", "may-be", "immune", "at-most", "took")
NUMBERED_FACTS = ("size", "charged")
FACTS_OF_A_UNIT = (
    "has",
    "may-be",
    "immune",
    "at-most",
    "size",
    "hurt",
    "bloodied",
    "flying",
    "giver",
    "held",
    "threatened",
    "unseeing",
    "far-larger",
)
# An amount that a result can use: the HP paid for its power, or the damage dealt so far (R13).
Amount = Literal["", "paid", "dealt"]

# If set, a change counts only in that dose of an effect that stacks, such as a third level of exhaustion (R14).
Dose = Annotated[int, Field("Only in dose", 0, 20, rule="R14")]


class Circumstance(Record):
    """A fact that must be so or, if `negated`, must not.

    A fact about one unit is `of` the bearer of the power or effect, or of the other unit in the deed.
    """

    TERSE = True

    fact: Public[Annotated[Fact, Field("If", rule="C1")]]
    name: Public[Annotated[str, Field("Name", high=80)]] = ""
    number: Public[Annotated[int, Field("Squares", 0, limits.MAT, kind="distance")]] = 0
    of: Public[Annotated[Literal["self", "other"], Field("Of")]] = "self"
    negated: Public[Annotated[bool, Field("Not")]] = False
    count: Public[Annotated[int, Field("Creatures", 1, limits.UNITS)]] = 1
    amount: Public[Annotated[int, Field("At most", 0, MOST_HP)]] = 0


Circumstances = Annotated[tuple[Circumstance, ...], Field("Only if", high=MOST_CIRCUMSTANCES, kind="alike", rule="C1")]


class Trigger(Record):
    """The moment at which a power goes off: by itself or, if it is `offered`, once its player has said yes."""

    TERSE = True

    when: Public[Annotated[When, Field("When", rule="R1")]]
    offered: Public[Annotated[bool, Field("Asks first", rule="R2")]] = False
    only_if: Public[Circumstances] = ()
    at_start: Public[Annotated[bool, Field("Only as a turn starts there", rule="R1")]] = False


class RollModifier(Record):
    """A change to its bearer's attacks, saves, other checks or all its rolls, or to the attacks `against` it.

    `by` and `dice` are added to the roll, and `damage` to a hit. With a `stat`, only rolls of that number count.
    `damage_from` adds an amount to `damage` as the effect is given.
    """

    TERSE = True

    rolls: Public[Annotated[Literal["attacks", "saves", "checks", "all", "against"], Field("On", rule="C2")]] = (
        "attacks"
    )
    by: Public[Annotated[int, Field("By", -10_000, 10_000)]] = 0
    dice: Public[Annotated[str, Field("Dice", help="Such as 1d4 or -1d4.", kind="dice")]] = ""
    damage: Public[Annotated[str, Field("Extra damage", kind="dice")]] = ""
    edge: Public[Annotated[Literal["", "advantage", "disadvantage", "fails", "critical"], Field("Also")]] = ""
    stat: Public[Annotated[str, Field("With", high=40, kind="skill", tidy=keyed)]] = ""
    damage_from: Public[Annotated[Amount, Field("Extra damage of", rule="R13")]] = ""
    only_if: Public[Circumstances] = ()
    critical_from: Public[Annotated[int, Field("Critical on a roll of at least", 0, 10_000, rule="C2")]] = 0
    dose: Public[Dose] = 0

    @property
    def leaning(self) -> int:
        """The modifier's sign for its bearer: 1 if it helps, -1 if it hinders, or else 0."""
        edge = {"": 0, "advantage": 1, "critical": 1, "disadvantage": -1, "fails": -1}[self.edge]
        dice = -1 if self.dice.lstrip().startswith(("-", "−")) else bool(self.dice)
        total = self.by or edge or dice or bool(self.damage or self.damage_from or self.critical_from)
        sign = (total > 0) - (total < 0)
        return -sign if self.rolls == "against" else sign
