"""Units, their sheets and their effects (T1-T3, T15)."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Annotated, ClassVar, Literal

from .. import limits
from ..board import Square
from ..records import Field, Record
from ..words import signed

PARTY, FOES, NEUTRAL = "party", "foes", "neutral"
# How a fight can end without a winner. No side is spelt like these.
DRAW, STALEMATE = "draw", "stalemate"
MOST_HP, MOST_EFFECTS = 1_000_000, 1_000


def _side(name: str) -> str:
    if (plain := name.strip().casefold()) in (PARTY, FOES, NEUTRAL):
        return plain
    return name.title() if name in (DRAW, STALEMATE) else name


def _stat(name: str) -> str:
    return "_".join(name.lower().replace("-", " ").split())


def side_among(side: str, known: Iterable[str]) -> str:
    """The spelling of a side that is there already, if it differs only in capitals or spaces."""
    alike = [other for other in known if other.casefold().split() == side.casefold().split()]
    return side if side in alike or not alike else alike[0]


Name = Annotated[str, Field("Name", 1, 80)]
Side = Annotated[str, Field("Side", 1, 40, kind="side", tidy=_side)]


class Effect(Record):
    # The fields that act turn by turn, which are all that a zone has (T19).
    TICKING: ClassVar[tuple[str, ...]] = ("hp", "damage")

    name: Name
    lasts: Annotated[
        Literal["turns", "fight", "always", "next-turn"],
        Field("Lasts", help="Some turns, the fight, until removed, or until its next turn begins."),
    ] = "fight"
    turns: Annotated[int, Field("Turns", 0, 10_000, "How many, if it lasts some turns.")] = 3
    hp: Annotated[int, Field("HP each turn", -MOST_HP, MOST_HP, "Below 0 harms, above 0 heals.")] = 0
    damage: Annotated[str, Field("Damage dice each turn", kind="dice")] = ""
    stat: Annotated[str, Field("Changes", high=40, kind="stat", tidy=_stat)] = ""
    by: Annotated[int, Field("By", -10_000, 10_000)] = 0

    @property
    def ticks(self) -> bool:
        """Whether it does something as each turn begins."""
        return any(getattr(self, name) for name in self.TICKING)

    def each_turn(self) -> list[str]:
        changes = (f"{signed(self.hp)} HP" if self.hp else "", f"{self.damage} damage" if self.damage else "")
        return [change for change in changes if change]


class Sheet(Record):
    """Each game adds its own numbers."""

    name: Name
    hp: Annotated[int, Field("HP", 1, MOST_HP)] = 30
    size: Annotated[int, Field("Size", 1, limits.FOOTPRINT, "Squares across.")] = 1
    icon: Annotated[str, Field("Icon", high=60, kind="icon")] = ""
    portrait: Annotated[str, Field(high=64, kind="image")] = ""
    notes: Annotated[str, Field("Notes", high=5_000, kind="notes")] = ""

    def repeated_name(self) -> str:
        """Commands name spells and their like, so two of a kind with one name could not both be used."""
        names = list(_parts(self))
        return next((name for index, (kind, name) in enumerate(names) if (kind, name) in names[:index]), "")


def _parts(record: Record) -> Iterator[tuple[type, str]]:
    for value in vars(record).values():
        for part in value if isinstance(value, tuple) else ():
            if isinstance(part, Record):
                if "name" in part.FIELDS:
                    yield type(part), vars(part)["name"]
                yield from _parts(part)


def effects_in(record: Record) -> Iterator[Effect]:
    """The record, if it is an effect, or else all those that it holds at any depth."""
    if isinstance(record, Effect):
        yield record
    for value in vars(record).values():
        for part in value if isinstance(value, tuple) else (value,):
            if isinstance(part, Record):
                yield from effects_in(part)


class Status(Record):
    """What a game keeps about a unit from turn to turn."""


class Unit(Record):
    id: Annotated[str, Field(low=1, high=80)]
    sheet: Sheet
    side: Side
    hp: Annotated[int, Field(low=0, high=MOST_HP)]
    status: Status
    at: Square | None = None
    effects: Annotated[tuple[Effect, ...], Field(high=MOST_EFFECTS)] = ()
    hidden: bool = False
    left: bool = False
    real_dice: bool = False

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def size(self) -> int:
        return self.sheet.size

    @property
    def standing(self) -> bool:
        return self.hp > 0 and not self.left

    def number(self, stat: str) -> int:
        """A number on the sheet, as effects leave it."""
        value: int = getattr(self.sheet, stat)
        for effect in self.effects:
            if effect.stat == stat:
                value += effect.by
        return value

    def with_status(self, **changes: object) -> Unit:
        return self.but(status=self.status.but(**changes))

    def is_enemy_of(self, other: Unit) -> bool:
        return self.side != other.side and self.side != NEUTRAL and other.side != NEUTRAL

    def squares(self) -> list[Square]:
        if self.at is None:
            return []
        (x, y), size = self.at, self.sheet.size
        return [self.at] if size == 1 else [(x + dx, y + dy) for dy in range(size) for dx in range(size)]
