"""A stat block before it is read, as an adapter hands it over, and after."""

from __future__ import annotations

from typing import Literal, NamedTuple

from ...records import Record
from ...systems.any_game.sheet import Sheet

MOST_BYTES, MOST_BLOCKS, MOST_ENTRIES = 5_000_000, 2_000, 60

# "header" is for a line above the traits, such as the resistances. "other" is for lair actions and their like.
Section = Literal["header", "trait", "action", "bonus action", "reaction", "legendary action", "other"]
Span = tuple[int, int]


class RawEntry(NamedTuple):
    """A named paragraph. Its `title` still has what stands in brackets, as in "Web (Recharge 5-6)"."""

    section: Section
    title: str
    text: str


class RawBlock(NamedTuple):
    """A block without its layout. `lines` has the header's lines, by the labels in `header.LABELS`.

    `descriptor` is the line of size and type. `legendary` is the paragraph that introduces the legendary actions.
    """

    name: str
    descriptor: str
    lines: dict[str, str]
    entries: list[RawEntry]
    legendary: str = ""


class Entry(Record):
    """A trait or an action of a block, with what became of it.

    `title` is its name as written, brackets and all. `spans` are the slices of `text` that became rules, or that have
    no bearing on a fight. `by_hand` is all the rest, and `powers` names the sheet's powers that came of it.
    """

    section: Section
    name: str
    title: str
    text: str
    spans: tuple[Span, ...] = ()
    by_hand: str = ""
    powers: tuple[str, ...] = ()

    @property
    def is_whole(self) -> bool:
        """True if nothing of it is left to the GM."""
        return not self.by_hand


class StatBlock(Record):
    """A monster as it was read: a sheet for the Fifth edition preset, and an account of the block's text.

    `kind` is its type, such as "undead". `challenge` is written as in "1/4", or is empty. `header` has the lines above
    the entries, each as a label and its text.
    """

    sheet: Sheet
    kind: str
    challenge: str
    entries: tuple[Entry, ...]
    header: tuple[tuple[str, str], ...] = ()

    @property
    def left_to_gm(self) -> list[str]:
        """The sorted names of the entries that did not wholly become rules."""
        return sorted(entry.name for entry in self.entries if entry.by_hand)
