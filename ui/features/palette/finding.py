"""The palette's entries and groups, and the search through them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from engine.searching import folded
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
    def _with_texts(self) -> list[tuple[tuple[str, str], Entry]]:
        return [((folded(e.label), _searched(e)), e) for e in self.entries]

    def ranked(self, words: Sequence[str]) -> list[tuple[int, Entry]]:
        """Return the entries that hold all the words, each with its rank, best first."""
        left = self._with_texts
        for word in words:
            left = [each for each in left if word in each[0][1]]
        phrase = " ".join(words)
        return sorted(((_rank(*texts, words, phrase), entry) for texts, entry in left), key=lambda each: each[0])


def _searched(entry: Entry) -> str:
    text = folded(f"{entry.label} {entry.note} {entry.text}")
    return " ".join([text, *(others for phrase, others in _OTHER_WORDS.items() if phrase in text)])


def _rank(label: str, whole: str, words: Sequence[str], phrase: str) -> int:
    if label.startswith(phrase):
        return 0 if label == phrase else 1
    if all(f" {word}" in f" {label}" for word in words):
        return 2
    if all(word in label for word in words):
        return 3
    return 4 if f" {phrase}" in whole else 5


def find(groups: Sequence[Group], typed: str) -> list[tuple[str, list[Entry]]]:
    """Return the title and the matches of each group that has any. The group with the best match comes first."""
    words = folded(typed).split()
    if not words:
        return [(group.title, group.entries) for group in groups if group.offered and group.entries]
    found = [(group.title, ranked) for group in groups if (ranked := group.ranked(words))]
    found.sort(key=lambda each: each[1][0][0])
    return [(title, [entry for _, entry in ranked]) for title, ranked in found]
