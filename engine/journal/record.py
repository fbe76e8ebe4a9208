"""What a journal stores, and how two copies of one are merged. The recap's sentences are made from this on demand."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Annotated, Literal, Self, TypeVar

from ..records import Field, Record

LONGEST_TEXT = 50_000

Kind = Literal[
    "here",
    "fight",
    "foe",
    "fell",
    "rose",
    "decided",
    "over",
    "trap",
    "found",
    "door",
    "gained",
    "spent",
    "used",
    "rest",
    "level",
    "renamed",
    "curtain",
]
T = TypeVar("T")


class Stamp(Record):
    """Who makes a change to a journal, and when. `writer` names a browser, and `now` is in milliseconds."""

    writer: str
    now: float


class Happening(Record):
    """One fact that the players saw, with the names that they saw. `noting.py` says what each `kind` means.

    `clock` is that of the encounter just afterwards, and `at` is the real time. An `undone` one is kept for redo.
    Copies of an encounter share a trail, and their clocks overlap, so `step` is a checksum of the step's log.
    An `aside` says nothing of where the party is: it is a change to a hero's sheet, or was not made at the table.
    """

    TERSE = True

    kind: Kind
    unit: str = ""
    name: str = ""
    side: str = ""
    what: str = ""
    count: int = 0
    clock: int = 0
    step: int = 0
    at: float = 0
    undone: bool = False
    aside: bool = False


class Versioned(Record, kw_only=True):
    """A part of a journal that is merged as one. `versions` counts each writer's changes: it is a version vector."""

    versions: Mapping[str, int] = {}

    def changed(self, stamp: Stamp, **changes: object) -> Self:
        """Return a new version with these fields changed, or this one if that changes nothing."""
        if (new := self.but(**changes)) == self:
            return self
        return new.but(versions={**self.versions, stamp.writer: self.versions.get(stamp.writer, 0) + 1})

    def includes(self, other: Versioned) -> bool:
        return all(count <= self.versions.get(writer, 0) for writer, count in other.versions.items())

    def merged(self, other: Self) -> Self:
        """Return the later version or, if each has changes that the other lacks, one that holds both."""
        if self == other:
            return self
        if self.includes(other) != other.includes(self):
            return self if self.includes(other) else other
        # In a fixed order, so that both browsers come to the same result.
        first, second = sorted((self, other), key=repr)
        versions = _united(first.versions, second.versions, max)
        return first.joined(second).but(versions=versions)

    def joined(self, other: Self) -> Self:
        """Return the content of two versions that have gone separate ways, with nothing of either lost."""
        raise NotImplementedError


class Text(Versioned):
    """Something that a person has written."""

    text: Annotated[str, Field("Notes", kind="notes")] = ""

    def joined(self, other: Self) -> Self:
        own = self.text.splitlines()
        return self.but(text="\n".join([*own, *(line for line in other.text.splitlines() if line not in own)]))


class Rewrite(Text):
    """The GM's wording of one part of a recap. `base` has the made sentences that it began from, by key."""

    base: Mapping[str, str] = {}

    def joined(self, other: Self) -> Self:
        return super().joined(other).but(base={**other.base, **self.base})


class Trail(Versioned):
    """All that has happened in one encounter. Its `name` is the encounter's, which players are never shown in play."""

    name: str = ""
    happenings: tuple[Happening, ...] = ()

    def joined(self, other: Self) -> Self:
        both = {each.but(undone=False): each for each in (*self.happenings, *other.happenings)}
        return self.but(happenings=tuple(sorted(both.values(), key=lambda each: each.at)))


class Evening(Record):
    """A session of play. It lasts from when it `began` until the next begins. `rewrites` are by the key of a stop.

    One that has been `joined` to the evening before is kept, so that a backup does not bring it back.
    """

    began: float
    title: Text = Text()
    notes: Text = Text()
    rewrites: Mapping[str, Rewrite] = {}
    joined: bool = False

    @property
    def has_writing(self) -> bool:
        return any(each.text for each in (self.title, self.notes, *self.rewrites.values()))

    @property
    def key(self) -> str:
        return f"{self.began:.0f}"

    def merged(self, other: Evening) -> Evening:
        rewrites = _united(self.rewrites, other.rewrites, Rewrite.merged)
        title, notes = self.title.merged(other.title), self.notes.merged(other.notes)
        return Evening(self.began, title, notes, rewrites, self.joined or other.joined)


class Journal(Record):
    """The journal of a campaign, or of an encounter that is in none. It is never sent to players as it is.

    `notes` are the GM's. `trails` are by encounter, and `players_notes` by hero.
    """

    notes: Text = Text()
    evenings: Mapping[str, Evening] = {}
    trails: Mapping[str, Trail] = {}
    players_notes: Mapping[str, Text] = {}

    def evenings_in_order(self) -> list[Evening]:
        """Return the evenings that stand. A joined one stands again if another browser has written in it."""
        standing = (each for each in self.evenings.values() if each.has_writing or not each.joined)
        return sorted(standing, key=lambda evening: evening.began)

    def merged(self, other: Journal) -> Journal:
        """Return a journal with all that either holds. The order does not matter, and merging again changes nothing."""
        return Journal(
            self.notes.merged(other.notes),
            _united(self.evenings, other.evenings, Evening.merged),
            _united(self.trails, other.trails, Trail.merged),
            _united(self.players_notes, other.players_notes, Text.merged),
        )


def _united(first: Mapping[str, T], second: Mapping[str, T], merge: Callable[[T, T], T]) -> dict[str, T]:
    return {**first, **second, **{key: merge(first[key], second[key]) for key in first if key in second}}
