"""The one search, which every list ranks by. For a creature, "3 dire wolves" is a count, and a name in the plural."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Sequence
from operator import itemgetter
from typing import NamedTuple, TypeVar

# How closely a name fits what was typed, from best to worst.
EXACT, STEM, WHOLE_WORDS, STARTS_OF_WORDS, WITHIN, ELSEWHERE = range(6)
Rank = tuple[int, int]
T = TypeVar("T")

_LONGEST = 200
_MOST_WORDS = 8
_NUMBERS = {"a": 1, "an": 1} | {
    word: number
    for number, word in enumerate(("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"), 1)
}
_COUNT_FIRST = re.compile(rf"([0-9]{{1,6}}|{'|'.join(_NUMBERS)})(?: ?[x×])? (.+)")
_COUNT_LAST = re.compile(r"(.+) [x×] ?([0-9]{1,6})")
_REMARK = re.compile(r"[,(/]")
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


def _spaced(text: str) -> str:
    """Return the words of a name or a search, each with a space on both sides. "Hunter's" is one word."""
    words = plain_words(folded(text).replace("'", ""))
    return f" {words} "


class Spelling:
    """One way to read a search: its `words`, and their `forms` within a word, at its start, and whole."""

    def __init__(self, text: str) -> None:
        self.words, self.phrase = text.split(), f" {text} "
        self.forms = [(word, f" {word}", f" {word} ") for word in self.words]


def searches_for(text: str, plurals: bool = True) -> list[Spelling]:
    """Return the ways to read what was typed. With `plurals`, "wolves" finds a wolf too."""
    typed = _spaced(text).strip()
    return list(map(Spelling, spellings(typed) if plurals else [typed]))


class Searchable:
    """A name that is ready to be searched, with any other words that it may be found by."""

    def __init__(self, name: str, other_words: str = "") -> None:
        self._name, self._all = _spaced(name), folded(f"{name}\n{other_words}").replace("'", "")
        # The name without a remark in brackets or after a comma.
        self._stem = _spaced(name[: remark.start()]) if (remark := _REMARK.search(name)) else self._name

    def closeness(self, searches: Sequence[Spelling]) -> int | None:
        """Return how closely the best of the `searches_for` a text fits, or None if none does."""
        # Plain loops, as this runs for thousands of names at each key.
        name, best = self._name, None
        for search in searches:
            fit = EXACT if search.phrase == name else STEM if search.phrase == self._stem else WHOLE_WORDS
            for word, start, whole in search.forms:
                if word not in self._all:
                    break
                if whole not in name:
                    own = STARTS_OF_WORDS if start in name else WITHIN if word in name else ELSEWHERE
                    fit = own if own > fit else fit
            else:
                best = fit if best is None or fit < best else best
        return best

    def unlikelihood(self, typed: Spelling, closeness: int) -> int:
        """Return a sort key for names that fit alike. For "wol", Wolf is likelier than Dire Wolf.

        Of matches elsewhere, those with more of the words in the name come first, and then those with the very phrase.
        """
        if closeness < ELSEWHERE:
            return bool(typed.forms) and not self._name.startswith(typed.forms[0][1])
        if len(typed.words) == 1:
            return 0
        return (typed.phrase[:-1] not in self._all) - 2 * sum(map(self._name.__contains__, typed.words))


def ranked(items: Iterable[tuple[Searchable, T]], searches: Sequence[Spelling]) -> list[tuple[Rank, T]]:
    """Return the items that match, each with its rank, best first. Those that rank alike keep their order."""
    found = [
        ((closeness, name.unlikelihood(searches[0], closeness)), item)
        for name, item in items
        if (closeness := name.closeness(searches)) is not None
    ]
    return sorted(found, key=itemgetter(0))
