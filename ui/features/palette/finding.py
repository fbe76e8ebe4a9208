"""What the palette lists, and which of it answers what has been typed."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from ui.kit.actions import Action
from ui.kit.searching import folded


class Entry(NamedTuple):
    """`text` is searched too. One that is `quoted` shows a part of it for a note.

    One that is `spent` can still be chosen: the GM is then told why not, and may allow it anyway.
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
    """One that is `offered` is listed before anything has been typed. Any other's entries are not read until then."""

    def __init__(self, title: str, entries: Iterable[Entry], offered: bool = False) -> None:
        self.title, self._coming, self.offered = title, entries, offered

    @cached_property
    def entries(self) -> list[Entry]:
        return list(self._coming)

    @cached_property
    def _with_texts(self) -> list[tuple[tuple[str, str], Entry]]:
        return [((folded(e.label), folded(f"{e.label} {e.note} {e.text}")), e) for e in self.entries]

    def ranked(self, words: Sequence[str]) -> list[tuple[int, Entry]]:
        """Those that hold all the words, best first."""
        left = self._with_texts
        for word in words:
            left = [each for each in left if word in each[0][1]]
        phrase = " ".join(words)
        return sorted(((_rank(*texts, words, phrase), entry) for texts, entry in left), key=lambda each: each[0])


def _rank(label: str, whole: str, words: Sequence[str], phrase: str) -> int:
    if label.startswith(phrase):
        return 0 if label == phrase else 1
    if all(f" {word}" in f" {label}" for word in words):
        return 2
    if all(word in label for word in words):
        return 3
    return 4 if f" {phrase}" in whole else 5


def find(groups: Sequence[Group], typed: str) -> list[tuple[str, list[Entry]]]:
    """The titles of the groups that have an answer, with their answers. The group with the best one leads."""
    words = folded(typed).split()
    if not words:
        return [(group.title, group.entries) for group in groups if group.offered and group.entries]
    found = [(group.title, ranked) for group in groups if (ranked := group.ranked(words))]
    found.sort(key=lambda each: each[1][0][0])
    return [(title, [entry for _, entry in ranked]) for title, ranked in found]
