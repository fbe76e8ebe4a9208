"""Effects: what they change, bar and grant while they last (T15, P9-P12)."""

from __future__ import annotations

from collections.abc import Sequence
from math import prod
from typing import Annotated, ClassVar, Literal, Self

from .. import dice, limits
from ..records import Field, Own, Public, Record, cached
from ..words import signed, titled
from .fields import MOST_HP, DamageType, Name, Stat, UnitId, keyed
from .powers import MOST_LEVEL, Power, moments_of
from .triggers import Amount, Circumstances, Dose, RollModifier, When

MOST_EFFECTS = 1_000
_LARGEST = 10**9

Bar = Literal["move", "attack", "cast", "ability", "ranged", "act", "action", "react", "heal"]
Boon = Literal["hits", "evades", "undying", "untargetable", "evasion", "slips-away", "hovers", "sees-invisible"]
State = Literal[
    "hiding", "invisible", "blind", "afraid", "provoked", "controlled", "read", "charmed", "crawling", "dead"
]
# The damage type of a resistance that holds against every type.
ALL_TYPES = "all"
MOST_GRANTED = 4
_HELPFUL_STATES = ("hiding", "invisible")


class Modifier(Record):
    """A change to a number on the sheet: `by` is added, and then the result is changed by `percent`."""

    TERSE = True

    stat: Public[Stat]
    by: Public[Annotated[int, Field("By", -10_000, 10_000)]] = 0
    percent: Public[Annotated[int, Field("By %", -100, 1_000)]] = 0
    dice: Public[Annotated[str, Field("By dice", help="Rolled as it is put on, such as -1d10.", kind="dice")]] = ""
    less: Public[Annotated[Amount, Field("Lowered by", help="Worked out as it is put on.", rule="R13")]] = ""
    dose: Public[Dose] = 0
    at_least: Public[Annotated[int, Field("At least", 0, 10_000, "Before other changes.", rule="P9")]] = 0
    # A number of the bearer's that is added to `at_least` as a power gives the effect.
    plus_own: Public[Annotated[str, Field(high=40)]] = ""

    @property
    def amount(self) -> int:
        """A number with the sign of the change."""
        change = self.by + self.percent + self.at_least - bool(self.less)
        return change + (-1 if self.dice.startswith(("-", "−")) else bool(self.dice))


class Resistance(Record):
    """A percentage taken off damage of one type. A negative percentage is a weakness."""

    type: Public[DamageType]
    percent: Public[Annotated[int, Field("Percent", -100, 100)]] = 50
    only_if: Public[Circumstances] = ()


class _EffectRules(Record, kw_only=True):
    """The fields of an effect that are given by name alone.

    A `hold` ends once its giver is more than `reach` away. `sustainer` is the unit whose concentration keeps it up.
    A `trait` is on its bearer's sheet, and so cannot be lifted. The Escape action ends an effect with a check of its
    `escape` number against its `difficulty` or, if that is 0, in a contest with its giver. The boon "evasion" counts
    for saves with the number `save`.
    """

    rolls: Public[Annotated[tuple[RollModifier, ...], Field("Rolls", high=10, rule="C2")]] = ()
    states: Public[Annotated[tuple[State, ...], Field("Leaves it", high=10, rule="R14")]] = ()
    powers: Own[Annotated[tuple[Power, ...], Field("Gives powers", high=MOST_GRANTED, kind="powers", rule="R14")]] = ()
    ends_on_save: Public[Annotated[Literal["", "start", "end"], Field("Ends on a save at its turn's", rule="R9")]] = ""
    save: Public[Annotated[str, Field("Save with", high=40, kind="defence", tidy=keyed)]] = ""
    difficulty: Own[Annotated[int, Field("Difficulty", -10_000, 10_000, "What the save must reach.")]] = 12
    until_hurt: Public[Annotated[bool, Field("Ends once its bearer is hurt", rule="R9")]] = False
    until_attacked: Public[Annotated[bool, Field("Ends once its bearer has been attacked", rule="R9")]] = False
    ends_with: Public[Annotated[str, Field("Ends with", high=80, help="Another effect's name.", rule="R9")]] = ""
    escape: Public[Annotated[str, Field("Escaped with", high=40, kind="skill", tidy=keyed, rule="R15")]] = ""
    marks: Public[Annotated[bool, Field("Remembers its source", rule="C1")]] = False
    until_used: Public[Annotated[bool, Field("Ends once it has changed a roll", rule="R9")]] = False
    until_cast: Public[Annotated[bool, Field("Ends once its bearer has cast", rule="R9")]] = False
    # The effect that it leaves as it ends.
    then: Public[Effect | None] = None
    # The level of the spell that left it, by which it is dispelled (R18).
    level: Own[Annotated[int, Field(low=0, high=MOST_LEVEL)] | None] = None
    immune: Public[Annotated[tuple[Name, ...], Field("Immune to effects", high=10, rule="R14")]] = ()
    flying: Public[Annotated[int, Field("Flying speed", 0, limits.MAT, kind="distance", rule="R14")]] = 0
    climbing: Public[Annotated[int, Field("Climbing speed", 0, limits.MAT, kind="distance", rule="R14")]] = 0
    darkvision: Public[Annotated[int, Field("Darkvision", 0, limits.MAT, kind="distance", rule="R14")]] = 0
    # A quiet effect is only a record, such as of a save once made. It has no badge, and no line in the log.
    quiet: Public[bool] = False
    hold: Public[Annotated[bool, Field("Is a hold by its source", rule="R11")]] = False
    reach: Annotated[int, Field(low=0, high=2_000)] | None = None
    sustainer: str = ""
    trait: Public[bool] = False
    # These two count only in a zone.
    difficult: Public[Annotated[bool, Field("Is difficult ground", rule="R14")]] = False
    obscures: Public[Annotated[bool, Field("Blocks sight", rule="R14")]] = False


class Effect(_EffectRules):
    """Something that lasts on a unit. `giver` is the id of the unit whose next turn may end it.

    An effect with an `aura` does nothing by itself. Each unit inside the aura gets a copy, whose `lent_by` is the id of
    the aura's bearer.
    """

    TERSE = True
    # The fields that act turn by turn, on a unit or in a zone (T19).
    TICKING: ClassVar[tuple[str, ...]] = ("hp", "damage", "healing")

    name: Public[Name]
    lasts: Public[
        Annotated[
            Literal["turns", "fight", "always", "next-turn", "giver-turn", "giver-turn-end", "day"],
            Field("Lasts", help="Some turns, the fight, until removed, or until its own or its source's next turn."),
        ]
    ] = "fight"
    turns: Public[Annotated[int, Field("Turns", 0, 10_000, "How many, if it lasts some turns.")]] = 3
    hp: Public[Annotated[int, Field("HP each turn", -MOST_HP, MOST_HP, "Below 0 harms, above 0 heals.")]] = 0
    damage: Public[Annotated[str, Field("Damage dice each turn", kind="dice")]] = ""
    damage_type: Public[DamageType] = ""
    healing: Public[Annotated[str, Field("Healing dice each turn", kind="dice")]] = ""
    modifiers: Public[Annotated[tuple[Modifier, ...], Field("Modifiers", high=20, rule="P9", stored_high=21)]] = ()
    bars: Public[Annotated[tuple[Bar, ...], Field("Bars", high=9, rule="P10")]] = ()
    boons: Public[Annotated[tuple[Boon, ...], Field("Boons", high=8, rule="P11")]] = ()
    shield: Public[Annotated[int, Field("Shield", 0, MOST_HP, "The damage that it absorbs.", rule="P11")]] = 0
    shield_dice: Public[Annotated[str, Field("Shield", kind="dice", help="Rolled as it is put on.", rule="P11")]] = ""
    resists: Public[Annotated[tuple[Resistance, ...], Field("Resists", high=20, rule="P7")]] = ()
    until_attack: Public[Annotated[bool, Field("Ends once its bearer has attacked", rule="P11")]] = False
    stacks: Public[Annotated[bool, Field("Stacks", help="If not, two of one name count once.", rule="P9")]] = True
    giver: Public[UnitId] = ""
    light: Public[Annotated[int, Field("Sheds light", 0, limits.MAT, "A radius.", "distance", rule="X5")]] = 0
    aura: Public[Annotated[int, Field("Aura", 0, limits.MAT, "A radius round its bearer.", "distance", rule="X11")]] = 0
    aura_for: Public[Annotated[Literal["allies", "enemies", "all"], Field("Aura for", rule="X11")]] = "allies"
    lent_by: Public[UnitId] = ""

    @property
    def ticks(self) -> bool:
        """True if the effect does something as each turn begins."""
        return any(getattr(self, name) for name in self.TICKING)

    @property
    def outlasts_a_fight(self) -> bool:
        return self.lasts in ("always", "day")

    @property
    def has_doses(self) -> bool:
        return any(each.dose for each in self.rolls) or any(each.dose for each in self.modifiers)

    @property
    def acts_as_a_zone(self) -> bool:
        """True if a zone with this effect would do anything."""
        return bool(self.ticks or self.powers or self.difficult or self.obscures)

    @property
    def harms(self) -> bool:
        return self.hp < 0 or bool(self.damage)

    @property
    def heals(self) -> bool:
        return self.hp > 0 or bool(self.healing)

    @property
    def leaning(self) -> int:
        """The effect's overall sign: 1 if it helps its bearer, -1 if it hinders, or else 0."""
        amounts = [each.amount for each in self.modifiers] + [each.percent for each in self.resists]
        amounts += [each.leaning for each in self.rolls] + [1 if s in _HELPFUL_STATES else -1 for s in self.states]
        amounts += [-1] if self.hold else [1 for power in self.powers if not self.aura or power.meant_for != "foe"]
        amounts += [self.flying + self.climbing + self.darkvision]
        amounts += [-1 for power in self.powers if self.aura and power.meant_for == "foe"]
        helps = (
            self.heals + bool(self.shield or self.shield_dice) + len(self.boons) + sum(amount > 0 for amount in amounts)
        )
        hinders = self.harms + len(self.bars) + sum(amount < 0 for amount in amounts)
        leaning = (helps > hinders) - (helps < hinders)
        return -leaning if self.aura and self.aura_for == "enemies" else leaning

    @property
    @cached
    def moments(self) -> frozenset[When]:
        return moments_of(self.powers)

    @property
    def needs_its_giver(self) -> bool:
        """True if the effect's rules refer to the unit that gave it."""
        refers = (
            self.hold or self.escape or self.ends_with or self.states or self.rolls or self.powers or self.ends_on_save
        )
        return bool(refers or self.marks) or self.lasts in ("giver-turn", "giver-turn-end")

    @property
    def only_changes_rolls(self) -> bool:
        """True if the effect does nothing but change numbers and rolls."""
        others = self.ticks or self.shield or self.shield_dice or self.resists or self.powers or self.states
        return not (others or self.aura or set(self.boons) - {"evades"})

    def at_best(self) -> Self:
        """Return the effect as if each of its rolled amounts had come out highest."""
        best = (
            each.but(by=each.by + dice.parse(each.dice).high, dice="") if each.dice else each for each in self.modifiers
        )
        return self.but(modifiers=tuple(best))

    def is_called(self, name: str) -> bool:
        """Return whether the effect has this name, ignoring case."""
        return self.name.casefold() == name.casefold()

    def each_turn(self) -> list[str]:
        changes = (
            f"{signed(self.hp)} HP" if self.hp else "",
            f"{self.damage} {titled(self.damage_type) or 'damage'}" if self.damage else "",
            f"{self.healing} healed" if self.healing else "",
        )
        return [change for change in changes if change]


# The lengths of effect that outlast any number of turns.
ENDURING = ("fight", "always", "day")


def in_force(effects: tuple[Effect, ...]) -> tuple[Effect, ...]:
    """Return the effects that act on their bearer. An aura is left out: it acts through its copies (X11)."""
    unstacked = 0
    for effect in effects:
        if effect.aura:
            return distinct(tuple([each for each in effects if not each.aura]))
        unstacked += not effect.stacks
    return effects if unstacked < 2 else distinct(effects)


def listed_effects(effects: tuple[Effect, ...]) -> tuple[Effect, ...]:
    """Return the effects as a sheet lists them: an aura appears in place of its bearer's own copy."""
    auras = {effect.name for effect in effects if effect.aura}
    effects = tuple([each for each in effects if each.aura or not (each.trait or each.quiet)])
    return distinct(tuple([each for each in effects if not (each.lent_by and each.name in auras)]))


def distinct(effects: tuple[Effect, ...]) -> tuple[Effect, ...]:
    """Return the effects with only the newest of each name among those that do not stack (P9)."""
    if len(effects) < 2:
        return effects
    newest = {effect.name.casefold(): index for index, effect in enumerate(effects) if not effect.stacks}
    return tuple([each for index, each in enumerate(effects) if each.stacks or newest[each.name.casefold()] == index])


def modified(value: int, stat: str, effects: tuple[Effect, ...], scaled: bool = True) -> int:
    """Return a stat's value under these effects: add amounts, multiply by percentages, then round down once (P9)."""
    for effect in effects:
        if effect.modifiers:
            break
    else:
        return value
    factors, added = [], 0
    for effect in in_force(effects):
        for modifier in effect.modifiers:
            if modifier.stat == stat:
                added += modifier.by
                factors.append(100 + modifier.percent)
                if modifier.at_least:
                    value = max(value, modifier.at_least)
    value += added
    if not (factors and scaled):
        return value
    exact: int = value * prod(factors) // 100 ** len(factors)
    return max(-_LARGEST, min(_LARGEST, exact))


def conditions(kind: type[Effect], attack: Sequence[str], defence: Sequence[str]) -> tuple[Effect, ...]:
    """Return the conditions that every game offers, built on its own attack and defence stats (P12)."""
    halved = tuple(Modifier(stat, percent=-50) for stat in defence)
    quartered = tuple(Modifier(stat, percent=-75) for stat in attack)
    return (
        kind("Knocked down", bars=("move", "attack", "cast"), modifiers=halved, stacks=False),
        kind("Blind", bars=("ranged",), modifiers=quartered, stacks=False),
        kind("Silenced", bars=("cast", "ability"), stacks=False),
        kind("Immobile", bars=("move",), stacks=False),
        kind("Stunned", bars=("act",), stacks=False),
    )
