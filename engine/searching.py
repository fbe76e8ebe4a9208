"""Reading what a GM types in a search. For a creature, "3 dire wolves" is a count, and a name in the plural."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

# How closely a name fits what was typed, from best to worst.
EXACT, STEM, WHOLE_WORDS, STARTS_OF_WORDS, WITHIN, ELSEWHERE = range(6)

_LONGEST = 200
_MOST_WORDS = 8
_NUMBERS = {"a": 1, "an": 1} | {
    word: number
    for number, word in enumerate(("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"), 1)
}
_COUNT_FIRST = re.compile(rf"([0-9]{{1,6}}|{'|'.join(_NUMBERS)})(?: ?[x×])? (.+)")
_COUNT_LAST = re.compile(r"(.+) [x×] ?([0-9]{1,6})")
# Plural endings, each with what it may stand for. Some are half typed, so that a list does not empty on the way.
_PLURALS = {
    "ves": ("f", "fe"),
    "ve": ("f",),
    "lv": ("lf",),
    "ies": ("y",),
    "ie": ("y",),
    "es": ("",),
    "s": ("",),
    "men": ("man",),
    "ice": ("ouse",),
    "ae": ("a",),
    "i": ("us", "y"),
}


def folded(text: str) -> str:
    """Return the text without capitals and accents, which nobody types in a hurry."""
    text = text.casefold().replace("\u2019", "'")
    if text.isascii():
        return text
    return "".join(sign for sign in unicodedata.normalize("NFD", text) if not unicodedata.combining(sign))


def is_found(text: str, search: str) -> bool:
    """Return whether the text has every word of a search, in any order, whatever the capitals and accents."""
    words = folded(search).split()
    return not words or all(map(folded(text).__contains__, words))


def plain_words(text: str) -> str:
    """Return the words of a name or a search, folded, with one space between them and no punctuation."""
    return " ".join(re.findall(r"[^\W_]+", folded(text)))


class Wanted(NamedTuple):
    """A search for creatures: how many, and the text that says which."""

    how_many: int
    text: str


def wanted(typed: str) -> Wanted:
    """Split the count off "3 ghouls", "three ghouls" or "ghoul x3". Without one, it is 1."""
    text = " ".join(typed[:_LONGEST].casefold().split())
    if found := _COUNT_FIRST.fullmatch(text):
        return Wanted(_NUMBERS.get(found[1]) or int(found[1]), found[2])
    if found := _COUNT_LAST.fullmatch(text):
        return Wanted(int(found[2]), found[1])
    return Wanted(1, text)


def spellings(text: str) -> list[str]:
    """Return the text as typed, and then with each word that may be a plural made singular."""
    words = text.split()
    found = [" ".join(words)]
    for at, word in enumerate(words[:_MOST_WORDS]):
        for plural, singulars in _PLURALS.items():
            if word.endswith(plural) and len(word) > len(plural):
                stem = word.removesuffix(plural)
                found += (" ".join((*words[:at], stem + ending, *words[at + 1 :])) for ending in singulars)
    return found


class Searchable:
    """A name that is ready to be searched, with any other words that it may be found by."""

    def __init__(self, name: str, other_words: str = "") -> None:
        self._name = f" {plain_words(name)} "
        # The name without a remark in brackets or after a comma.
        self._stem = f" {plain_words(re.split(r'[,(/]', name)[0])} "
        self._all = f"{self._name}{plain_words(other_words)}"

    def closeness(self, searches: Sequence[Sequence[str]]) -> int | None:
        """Return how closely the best of the `searches_for` a text fits, or None if none does."""
        best = None
        for words in searches:
            for word in words:
                if word not in self._all:
                    break
            else:
                rank = self._rank(words)
                best = rank if best is None else min(best, rank)
        return best

    def _rank(self, words: Sequence[str]) -> int:
        name, phrase = self._name, f" {' '.join(words)} "
        if phrase in (name, self._stem):
            return EXACT if phrase == name else STEM
        for rank, pattern in ((WHOLE_WORDS, " {} "), (STARTS_OF_WORDS, " {}"), (WITHIN, "{}")):
            if all(pattern.format(word) in name for word in words):
                return rank
        return ELSEWHERE


def searches_for(text: str) -> list[list[str]]:
    """Return the words of each spelling of a text, for `Searchable.closeness`."""
    return [each.split() for each in spellings(plain_words(text))]
