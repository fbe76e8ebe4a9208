"""An entry's text in one plain spelling, with the way back to what was written.

"The ogre's target takes 7 (2d4 + 2) Fire damage, within five feet." becomes "@ s target takes 2d4+2 fire damage within
5 ft . ". Phrases are matched against that, so none of them has to mind case, commas, dashes or abbreviations.
"""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import NamedTuple

from .header import SCORE_NAMES
from .model import Span

_SAME_LENGTH = str.maketrans("−–‒‑‐’‘`İ", "-----'''i")
_DICE = r"\d{1,9} ?d\d{1,9}(?: ?[+-] ?\d{1,9}(?![\dd]))?"
_TOKEN = re.compile(
    r"(?!saving |hit|armo|spell |can |ft\b)[a-z]+(?![^\W\d_]|'t\b)"
    rf"|(?:\d{{1,9}} ?\( ?(?P<average>{_DICE}) ?\)|(?P<dice>{_DICE})(?: ?\(\d+\))?)"
    r"|(?P<feet>ft\b\.?|(?<=\d)')"
    r"|(?P<spaced>(?<![\w)])(?:\+ ?|-)\d+)"
    r"|saving throws?|hit\.? ?points?|armou?r class|spell casting|can not\b"
    r"|\d{1,2}(?:st|nd|rd|th)\b|\d+|[^\W\d_]+(?:'t\b)?|[^\s,;:()\[\]\-—\"“”'•*_]"
)
_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_SPELLINGS = {
    **{word: str(number) for number, word in enumerate(_NUMBERS)},
    **{name: name[:3] for name in SCORE_NAMES},
    **dict.fromkeys(("hit point", "hit points", "hitpoints", "hit. point"), "hp"),
    **dict.fromkeys(("armor class", "armour class"), "ac"),
    **dict.fromkeys(("feet", "foot"), "ft"),
    **dict.fromkeys(("can't", "can not"), "cannot"),
    **dict.fromkeys(("he", "she", "him"), "it"),
    **dict.fromkeys(("his", "her", "their"), "its"),
    **dict.fromkeys(("himself", "herself", "themselves"), "itself"),
    **{f"{verb}n't": f"{verb} not" for verb in ("is", "are", "does", "do", "has", "need")},
    "saving throw": "save",
    "saving throws": "saves",
    "spell casting": "spellcasting",
    "an": "a",
    "towards": "toward",
    "paralysed": "paralyzed",
    "centred": "centered",
    "dmg": "damage",
    "+": "plus",
    "&": "and",
    "!": ".",
}
_NEW_SENTENCE = re.compile(r"\s+[A-Z]")
# Words that mean the same in any block, even one of a "Target Dummy" or a "Spell Eater".
_NEVER_ITS_NAME = frozenset(
    ("target", "creature", "attack", "attacker", "effect", "grapple", "spell", "save", "end", "start", "of", "the", "a")
)
_NOT_IN_A_SUBJECT = frozenset(
    ("s", "can", "may", "also", "then", "and", "or", "either", "is", "only", "innately", "its")
)
_SUBJECT = re.compile(
    r"(The )?([\w'’ -]{2,30}?) (?:makes|casts|exhales|has [aA]dvantage|magically|can use|takes the)\b"
)


# An entry that names other powers is spelt twice, and many names recur.
@lru_cache(maxsize=64)
def _spelt(text: str) -> tuple[list[str], list[Span]]:
    """Return a text's words in their plain spelling, and where each is in the text."""
    words, spans = [], []
    for match in _TOKEN.finditer(text.translate(_SAME_LENGTH).lower()):
        kind, word = match.lastgroup, match[0]
        if word == "her" and text[match.end() : match.end() + 1] != " ":
            word = "it"
        words.append(
            _SPELLINGS.get(word, word) if not kind else "ft" if kind == "feet" else match[kind].replace(" ", "")
        )
        spans.append(match.span())
        if word == "ft." and _NEW_SENTENCE.match(text, match.end()):
            words.append(".")
            spans.append((match.end(), match.end()))
    return words, spans


def plain_words(text: str) -> tuple[str, ...]:
    return tuple(_spelt(text)[0])


def stems(words: Iterable[str]) -> tuple[str, ...]:
    """Return words without their plural endings, so that "claws" finds "Claw"."""
    return tuple([word.replace("hooves", "hoof").removesuffix("s") for word in words])


class OwnNames(NamedTuple):
    """How a block speaks of its monster: by these `words` after "the", or by a `proper` name with no "the"."""

    words: frozenset[str] = frozenset()
    proper: frozenset[str] = frozenset()

    @classmethod
    def of(cls, name: str, kind: str, texts: Iterable[str]) -> OwnNames:
        """Gather them from its name and type, and from the subjects that its entries begin with."""
        named = set(plain_words(name))
        words, proper = {*named, kind}, set[str]()
        for text in texts:
            if (subject := _SUBJECT.match(text)) and len(said := plain_words(subject[2])) <= 3:
                if not subject[1]:
                    proper.update(named.intersection(said) if named.issuperset(said) else ())
                elif _NEVER_ITS_NAME.isdisjoint(said) and _NOT_IN_A_SUBJECT.isdisjoint(said):
                    words.update(said)
        return cls(frozenset(words - _NEVER_ITS_NAME), frozenset(proper - _NEVER_ITS_NAME))

    def _ends(self, word: str) -> bool:
        """Return whether a word ends one of its names, as "horse" does "warhorse"."""
        return len(word) > 3 and word not in _NEVER_ITS_NAME and any(each.endswith(word) for each in self.words)

    def length_at(self, words: list[str], index: int) -> int:
        """Return how many of the words from this index on name the monster."""
        has_article = words[index] in ("the", "this")
        end = first = index + has_article
        while end < len(words) and words[end] in (self.words if has_article else self.proper):
            end += 1
        if end == first and has_article and end < len(words) and self._ends(words[end]):
            end += 1
        return end - index if end > first and words[end : end + 1] != ["damage"] else 0


# The names of powers that a text may refer to, each as its stems, with the symbol that is to stand for it.
Symbols = Mapping[tuple[str, ...], str]
_LONGEST_NAME = 10


class Prose:
    """`words` is the text in its plain spelling, with a space after every word. "@" is the monster itself."""

    def __init__(self, text: str, own: OwnNames, symbols: Symbols | None = None) -> None:
        self.text = text
        words, spans = _spelt(text)
        stemmed = stems(words) if symbols else ()
        firsts = {name[0] for name in symbols or ()}
        starts = {"the", "this", *own.proper}
        self._words, self._spans = list[str](), list[Span]()
        done = 0
        for index, word in enumerate(words):
            if index < done or not (word in starts or (firsts and stemmed[index] in firsts)):
                continue
            symbol, length = "@", own.length_at(words, index) if word in starts else 0
            if symbols and not length:
                symbol, length = _symbol_at(symbols, stemmed, index)
            if length:
                self._words += (*words[done:index], symbol)
                self._spans += (*spans[done:index], (spans[index][0], spans[index + length - 1][1]))
                done = index + length
        self._words += words[done:]
        self._spans += spans[done:]
        self.words = " ".join([*self._words, ""]) if words else ""

    @cached_property
    def _offsets(self) -> list[int]:
        return [0, *accumulate([len(word) + 1 for word in self._words])]

    def span(self, start: int, end: int) -> Span:
        """Return where a slice of `words` is in the text, with the brackets that belong to it."""
        first, last = bisect_left(self._offsets, start), bisect_left(self._offsets, end) - 1
        if last < first:
            return 0, 0
        low, high = self._spans[first][0], self._spans[last][1]
        unclosed = self.text.count("(", low, high) - self.text.count(")", low, high)
        opens, closes = self.text[low - 1 : low] == "(", self.text[high : high + 1] == ")"
        return low - (opens and (unclosed < 0 or closes)), high + (closes and (unclosed > 0 or opens))

    def written(self, start: int, end: int) -> str:
        return self.text[slice(*self.span(start, end))]


def _symbol_at(symbols: Symbols, words: tuple[str, ...], index: int) -> tuple[str, int]:
    for length in range(min(_LONGEST_NAME, len(words) - index), 0, -1):
        if symbol := symbols.get(words[index : index + length]):
            return symbol, length
    return "", 0
