"""Units and their sheets (T1-T3)."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Annotated, Literal, Self
from zlib import crc32

from .. import limits
from ..board import Square
from ..records import Field, Own, Public, Record, cached
from ..records.schema import shapes
from .effects import MOST_EFFECTS, Bar, Boon, Effect, Resistance, State, in_force, modified
from .fields import MOST_HP, Name, UnitId
from .powers import MOST_COUNT, MOST_POWERS, Counter, Power, Routine, moments_of
from .scale import Scale
from .triggers import When

PARTY, FOES, NEUTRAL = "party", "foes", "neutral"
# How a fight can end without a winner. No side is spelt like these.
DRAW, STALEMATE = "draw", "stalemate"
# How many colours there are for heroes.
COLOURS = 8


def _side(name: str) -> str:
    if (plain := name.strip().casefold()) in (PARTY, FOES, NEUTRAL):
        return plain
    return name.title() if name in (DRAW, STALEMATE) else name


def colour_for(name: str, worn: Collection[int] = ()) -> int:
    """Return the colour for a hero of this name: always the same one or, if that is `worn`, the next that is free."""
    first = crc32(name.casefold().encode())
    colours = [(first + step) % COLOURS + 1 for step in range(COLOURS)]
    return next((colour for colour in colours if colour not in worn), colours[0])


def side_among(side: str, known: Iterable[str]) -> str:
    """Return the known spelling of a side if one differs only in case or spaces, or else the side as given."""
    alike = [other for other in known if other.casefold().split() == side.casefold().split()]
    return side if side in alike or not alike else alike[0]


Side = Annotated[str, Field("Side", 1, 40, kind="side", tidy=_side)]


class Gear(Record):
    """Something of a game's own on a sheet, such as a weapon."""

    @property
    def title(self) -> str:
        return str(vars(self)["name"])

    @property
    def sentence(self) -> str:
        raise NotImplementedError


class _SheetRules(Record, kw_only=True):
    """The fields of a sheet that are given by name alone (R12, R14, H3)."""

    traits: Own[Annotated[tuple[Effect, ...], Field("Traits", high=20, rule="R14")]] = ()
    routines: Own[Annotated[tuple[Routine, ...], Field("Routines", high=10, rule="R12")]] = ()
    tags: Own[Annotated[tuple[Name, ...], Field("Tags", high=20, help="Such as undead.", rule="R14")]] = ()
    immune: Own[Annotated[tuple[Name, ...], Field("Immune to effects", high=40, rule="R14")]] = ()
    blindsight: Public[Annotated[int, Field("Blindsight", 0, limits.MAT, kind="distance", rule="C1")]] = 0
    flying: Public[Annotated[int, Field("Flying speed", 0, limits.MAT, kind="distance", rule="H3")]] = 0
    climbing: Public[Annotated[int, Field("Climbing speed", 0, limits.MAT, kind="distance", rule="H3")]] = 0
    swimming: Public[Annotated[int, Field("Swimming speed", 0, limits.MAT, kind="distance", rule="H3")]] = 0


class Sheet(_SheetRules):
    """A unit's character sheet, to which each game adds its own numbers.

    `repertoire` holds its powers, and `counters` the counts that it starts with.
    """

    name: Public[Name]
    hp: Public[Annotated[int, Field("HP", 1, MOST_HP)]] = 30
    size: Public[Annotated[int, Field("Size", 1, limits.FOOTPRINT, "Squares across.")]] = 1
    icon: Public[Annotated[str, Field("Icon", high=60, kind="icon")]] = ""
    portrait: Public[Annotated[str, Field(high=64, kind="image")]] = ""
    notes: Annotated[str, Field("Notes", high=5_000, kind="notes")] = ""
    repertoire: Own[
        Annotated[
            tuple[Power, ...], Field("Powers", high=MOST_POWERS, kind="powers", rule="P1", stored_high=4 * MOST_POWERS)
        ]
    ] = ()
    counters: Own[Annotated[tuple[Counter, ...], Field("Slots or charges", high=50, rule="P4")]] = ()
    resists: Public[Annotated[tuple[Resistance, ...], Field("Resistances", high=20, rule="P7")]] = ()
    slots: Public[
        Annotated[int, Field("Slots", 0, MOST_POWERS, "Cooldowns that can run at once. Empty for any.", rule="P3")]
        | None
    ] = None
    darkvision: Public[Annotated[int, Field("Darkvision", 0, limits.MAT, kind="distance", rule="X6")]] = 0

    @property
    def named_numbers(self) -> Mapping[str, str]:
        """The names of the numbers that the GM has added to the sheet, by key."""
        return {}

    @property
    def scale(self) -> Scale | None:
        """The scale that the sheet's distances are written in, if it names one."""
        return None

    def written_in(self, scale: Scale) -> Self:
        """Return the sheet labelled with this scale, without converting any distance."""
        return self

    def base(self, stat: str) -> int:
        """Return one of the sheet's numbers, before any effect."""
        value: int = getattr(self, stat)
        return value

    def measure(self, name: str) -> int | None:
        """Return a number that a circumstance may ask about, or None if the sheet does not state it (C1)."""
        return {"blindsight": self.blindsight, "darkvision": self.darkvision}.get(name)

    @property
    @cached
    def moments(self) -> frozenset[When]:
        return moments_of(self.repertoire)

    @property
    @cached
    def full_counters(self) -> Mapping[str, int]:
        return {counter.name: counter.count for counter in self.counters}

    @property
    @cached
    def borne_traits(self) -> tuple[Effect, ...]:
        """The traits as the effects that a unit with this sheet bears."""
        return tuple([each.but(trait=True, lasts="always", shield=0, shield_dice="") for each in self.traits])

    @property
    @cached
    def renewed_each_turn(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        return self.renewed_by("turn")

    def renewed_by(self, *periods: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """Return the names of the powers, and of the counters, that are counted for any of these periods (R13)."""
        powers = tuple([power.name for power in self.repertoire if power.uses and power.per in periods])
        return powers, tuple([counter.name for counter in self.counters if counter.refills in periods])

    def spent_with(self, power: Power) -> tuple[str, ...]:
        """Return the names of the power and of all that share its uses or its recharge (R13)."""
        others = (each.name for each in self.repertoire if power.shares and each.shares == power.shares)
        return tuple(dict.fromkeys((power.name, *others)))

    def power_named(self, name: str) -> Power | None:
        for power in self.repertoire:
            if power.name == name:
                return power
        return None

    def repeated_name(self) -> str:
        """Return a name that two things of one kind share, or "". Commands go by name, so only one could be used."""
        names = list(_parts(self))
        return next((name for index, (kind, name) in enumerate(names) if (kind, name) in names[:index]), "")


def _parts(record: Record) -> Iterator[tuple[type, str]]:
    for name, value in vars(record).items():
        if isinstance(value, tuple) and shapes(type(record))[name].field.kind != "alike":
            for part in value:
                if isinstance(part, Record):
                    if "name" in part.FIELDS:
                        yield type(part), vars(part)["name"]
                    yield from _parts(part)


class Status(Record):
    """A game's own data about a unit, kept from turn to turn."""


class Summoning(Record):
    """The origin of a summoned unit: who summoned it, and the `rounds` left, or 0 for the whole fight (P16)."""

    by: Own[UnitId]
    rounds: Own[Annotated[int, Field(low=0)]] = 0
    # Whether it stays only while its summoner concentrates, and whether that has just ended (R10).
    sustained: bool = False
    dismissed: bool = False


class Group(Record):
    """A named group of units. Every member holds the same record (X12).

    A due group arrives in `round` of the fight with the group that it `joins`, or of any fight if it names none (X14).
    `meeting` is the status of the question that the GM is asked when a dormant group is met (X13).
    """

    name: Name
    stance: Annotated[Literal["awake", "dormant", "due"], Field("The group is", rule="X12")] = "dormant"
    round: Annotated[int, Field("In round", 1, 100_000, rule="X14")] = 2
    joins: Annotated[str, Field("Of the fight with", high=80)] = ""
    meeting: Literal["", "asked", "put-off"] = ""


Counts = Mapping[str, Annotated[int, Field(low=0, high=MOST_COUNT)]]


class Recent(Record):
    """What a unit's triggers remember: whether it has `reacted`, and what has counted `once` in this turn.

    `entered` names the auras and zones that have acted on it in this turn. `took` has the types of damage that it has
    taken since its turn last began, and `took_before` those of the round before, until that turn ends.
    """

    TERSE = True

    reacted: Own[bool] = False
    once: Own[tuple[str, ...]] = ()
    entered: tuple[str, ...] = ()
    took: Own[tuple[str, ...]] = ()
    took_before: Own[tuple[str, ...]] = ()
    # The squares of one move that a power has given it out of turn, until the next turn ends (R17).
    may_move: Own[Annotated[int, Field(low=0, high=100_000)]] = 0


NOTHING_RECENT = Recent()


class Unit(Record):
    """A creature in an encounter: its sheet, and all that changes about it in play.

    `cooldowns` has the rounds left and `used` the uses spent, by power. `stock` has the counters that have changed.
    `light` is the radius of the light that it carries (X5). Where there is fog, a unit without a square is shown to
    players only if it is `shown_off_mat` (T20).
    """

    id: Public[Annotated[str, Field(low=1, high=80)]]
    sheet: Public[Sheet]
    side: Public[Side]
    hp: Public[Annotated[int, Field(low=0, high=MOST_HP)]]
    status: Public[Status]
    at: Public[Square | None] = None
    effects: Public[Annotated[tuple[Effect, ...], Field(high=MOST_EFFECTS)]] = ()
    hidden: Own[bool] = False
    left: Public[bool] = False
    real_dice: Own[bool] = False
    cooldowns: Own[Counts] = {}
    used: Own[Counts] = {}
    stock: Own[Counts] = {}
    summoned: Own[Summoning | None] = None
    group: Group | None = None
    light: Own[Annotated[int, Field(low=0, high=limits.MAT)]] = 0
    shown_off_mat: Own[bool] = False
    # The power that it concentrates on (R10).
    concentrating: Public[str] = ""
    # Whether it always or never takes an offered power, by name (R2).
    habits: Own[Mapping[str, bool]] = {}
    recent: Own[Recent] = NOTHING_RECENT
    # Its own side, during a turn that it plays for another.
    home_side: Public[str] = ""
    # How far it is above the ground, in squares (H2).
    altitude: Public[Annotated[int, Field(low=-limits.MAT, high=limits.MAT)]] = 0
    # A hero's identity in the party of a campaign. It is the same in every encounter, and under every name.
    member: Own[Annotated[str, Field(high=80)]] = ""
    # The colour that it wears in the party, from 1. At 0 its name chooses one.
    colour: Public[Annotated[int, Field(low=0, high=COLOURS)]] = 0

    @property
    def full_hp(self) -> int:
        """The sheet's HP, as effects change it (R14)."""
        for effect in self.effects:
            for modifier in effect.modifiers:
                if modifier.stat == "hp":
                    return max(1, min(MOST_HP, modified(self.sheet.hp, "hp", self.effects)))
        return self.sheet.hp

    @property
    def acting(self) -> tuple[Effect, ...]:
        """The effects that are in force on the unit."""
        return in_force(self.effects) if self.effects else ()

    def _is_in_force(self, effect: Effect) -> bool:
        return id(effect) in map(id, in_force(self.effects))

    def granted(self, name: Literal["flying", "climbing", "darkvision"]) -> int:
        """Return the best such speed or sense that the unit's sheet or an effect gives it (R14)."""
        best: int = getattr(self.sheet, name)
        for effect in self.effects:
            if getattr(effect, name) > best and self._is_in_force(effect):
                best = getattr(effect, name)
        return best

    @property
    def may_resist(self) -> bool:
        """False if neither its sheet nor any effect has a resistance or a weakness."""
        for effect in self.effects:
            if effect.resists:
                return True
        return bool(self.sheet.resists)

    def is_immune_to(self, name: str) -> bool:
        """Return whether its sheet or an effect keeps off the effects of this name."""
        names = self.sheet.immune
        for effect in self.acting:
            names += effect.immune
        return bool(names) and name.casefold() in map(str.casefold, names)

    def in_state(self, state: State) -> Effect | None:
        """Return the effect that leaves the unit in this state, if any does."""
        for effect in self.effects:
            if state in effect.states and self._is_in_force(effect):
                return effect
        return None

    def renewed(self, powers: Collection[str], counters: Collection[str]) -> Unit:
        """Return the unit with these powers unused, and these counters as full as its sheet has them."""
        used = {name: count for name, count in self.used.items() if name not in powers}
        return self.but(used=used, stock={name: count for name, count in self.stock.items() if name not in counters})

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def size(self) -> int:
        return self.sheet.size

    @property
    def standing(self) -> bool:
        return self.hp > 0 and not self.left and (self.group is None or self.group.stance != "due")

    @property
    def is_hero(self) -> bool:
        """True for one of the party that was not summoned, even while a foe controls it."""
        return (self.home_side or self.side) == PARTY and not self.summoned

    @property
    def is_flying(self) -> bool:
        """True if the unit is in the air. One that is off the ground without a flying speed has climbed there (H3)."""
        return self.altitude > 0 and self.granted("flying") > 0

    @property
    def waits(self) -> bool:
        """True if the unit's group is dormant or due."""
        return self.group is not None and self.group.stance != "awake"

    @property
    def is_due(self) -> bool:
        """True if the unit has yet to arrive. Until then it is only a marker that the GM sees (X14)."""
        return self.group is not None and self.group.stance == "due"

    @property
    def secret(self) -> bool:
        return self.hidden or self.is_due

    @property
    def counters(self) -> dict[str, int]:
        return {**self.sheet.full_counters, **self.stock}

    def count_of(self, counter: str) -> int:
        return self.stock[counter] if counter in self.stock else self.sheet.full_counters.get(counter, 0)

    def number(self, stat: str) -> int:
        """Return a number on the sheet, as modified by effects."""
        value = self.sheet.base(stat)
        return modified(value, stat, self.effects) if self.effects else value

    def barred_from(self, *deeds: Bar) -> Effect | None:
        """Return the effect that bars the unit from any of these deeds, or from acting at all (P10)."""
        for effect in self.effects:
            for bar in effect.bars:
                stops = bar == "act" or bar in deeds or (bar == "action" and deeds != ("move",))
                if stops and self._is_in_force(effect):
                    return effect
        return None

    @property
    def loses_its_turn(self) -> Effect | None:
        """The effect that bars the unit from moving and from all else, if any."""
        return self.barred_from("act") if self.barred_from("move") else None

    @property
    def is_dead(self) -> bool:
        """True if the unit is past healing, in a game that tells that from being at 0 HP (F7)."""
        return not self.hp and bool(self.effects) and self.in_state("dead") is not None

    def granting(self, boon: Boon) -> Effect | None:
        for effect in self.effects:
            if boon in effect.boons and self._is_in_force(effect):
                return effect
        return None

    def with_status(self, **changes: object) -> Unit:
        return self.but(status=self.status.but(**changes))

    def is_enemy_of(self, other: Unit) -> bool:
        return self.side != other.side and self.side != NEUTRAL and other.side != NEUTRAL

    def squares(self) -> list[Square]:
        if self.at is None:
            return []
        (x, y), size = self.at, self.sheet.size
        return [self.at] if size == 1 else [(x + dx, y + dy) for dy in range(size) for dx in range(size)]
