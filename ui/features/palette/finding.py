"""The palette's entries and groups, and the search through them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from engine.searching import Searchable, folded, ranked, searches_for
from ui.kit.actions import Action

# An entry that has the words on the left is found by those on the right too, which a GM may type instead.
_OTHER_WORDS = {
    "a save": "saving throw",
    "test of a skill": "ability check skill check",
    "back up now": "backup save everything",
    "backup settings": "automatic backups folder downloads",
    "open a backup": "restore load",
    "export everything": "export all",
    "open a file": "import load upload",
    "share a link": "share the players' view",
    "link for another gm": "share",
    "add creatures": "add units library monsters new sheet spreadsheet roster",
    "go to…": "next encounter take the party to travel",
    "party": "campaign heroes join sit out leave",
    "damage or heal": "temporary hp hit points",
    "edit sheet": "rename portrait icon",
    "dice box": "roll dice roller",
}


class Entry(NamedTuple):
    """A row of the palette. `text` is searched too, and a `quoted` entry shows an excerpt of it as its note.

    A `spent` entry can still be chosen: the GM is then told why it is refused, and may allow it anyway.
    """

    label: str
    action: Action
    symbol: str
    note: str = ""
    price: str = ""
    key: str = ""
    text: str = ""
    spent: bool = False
    quoted: bool = False


class Group:
    """A titled group of entries. An `offered` group is listed before any typing; others are not read until then."""

    def __init__(self, title: str, entries: Iterable[Entry], offered: bool = False) -> None:
        self.title, self._coming, self.offered = title, entries, offered

    @cached_property
    def entries(self) -> list[Entry]:
        return list(self._coming)

    @cached_property
    def index(self) -> list[tuple[Searchable, Entry]]:
        return [(_searchable(entry), entry) for entry in self.entries]


def _searchable(entry: Entry) -> Searchable:
    text = folded(f"{entry.label} {entry.note} {entry.text}")
    others = (words for phrase, words in _OTHER_WORDS.items() if phrase in text)
    return Searchable(entry.label, " ".join([text, *others]))


def find(groups: Sequence[Group], typed: str) -> list[tuple[str, list[Entry]]]:
    """Return the title and the matches of each group that has any. The group with the best match comes first."""
    searches = searches_for(typed, plurals=False)
    if not searches[0].words:
        return [(group.title, group.entries) for group in groups if group.offered and group.entries]
    found = [(group.title, matches) for group in groups if (matches := ranked(group.index, searches))]
    found.sort(key=lambda each: each[1][0][0])
    return [(title, [entry for _, entry in matches]) for title, matches in found]
