"""The notation in which phrases are written, and the phrasebooks that hold them.

A phrase is matched against `Prose.words`. In it, `[a b]` is optional, `(a|b)` is a choice, `(a)+` repeats, and `?`
makes a word's last letter optional. `<name>` stands for one of the `PARTS`. `{key: a b}` keeps what it matched, for
the phrase's handler, and `{name}` is short for `{name: <name>}`.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import cache, cached_property
from typing import Generic, Literal, TypeVar

from ...systems.any_game.fifth_edition import CONDITIONS, DAMAGE_TYPES
from .header import KINDS, SCORES
from .prose import Prose

D = TypeVar("D")

CONDITION_NAMES = tuple([each.name.lower() for each in CONDITIONS if each.name != "Exhaustion"])
# Words that carry a rule. A phrase's free wording, such as what a dragon breathes, never takes one.
_RULE_WORDS = (
    *("if", "unless", "while", "until", "when", "provided", "or", "must", "can", "cannot", "not", "only", "then"),
    *("damage", "hp", "ac", "dc", "ft", "save", "advantage", "disadvantage", "speed", "attacks?", "each", "takes?"),
    *("moves?", "heavily", "obscured", "terrain", "darkness", "regains?", "gains?", "instead", "pushe[sd]", "turn"),
    *CONDITION_NAMES,
)
_FREE_WORD = rf"(?!(?:{'|'.join(_RULE_WORDS)}) )[a-z]+ "
# The parts that are regular expressions, each with what it begins with: a digit, a sign, a symbol or anything.
_RAW = {
    "n": (r"[1-9]\d{0,2} ", "0"),
    "few": (r"[1-9] ", "0"),
    "signed": (r"[+-]\d{1,2} ", "+"),
    "dice": (r"(?:[1-9]\d?d[1-9]\d{0,2}(?:[+-]\d{1,3})?|[1-9]\d{0,2}) ", "0"),
    "ordinal": (r"[1-9]\d?(?:st|nd|rd|th) ", "0"),
    "power": (r"#\d+ ", "#"),
    "word": (_FREE_WORD, "*"),
    "words": (f"(?:{_FREE_WORD}){{1,6}}", "*"),
    "anything": (r"(?:[^ .]+ ){1,30}?", "*"),
    "casting_goes_on": (r"(?=\. |$|requiring |using |in response |spell save |and (?:it|has) )", "*"),
    "verb_follows": (r"(?=makes |must |takes )", "*"),
    "more": (r"(?!\. |$)", "*"),
    "stop": (r"(?=\. |$)", "*"),
}
PARTS = {
    "feet": "<n> ft",
    "type": "|".join(DAMAGE_TYPES),
    "score": "|".join(SCORES).lower(),
    "condition": "|".join(CONDITION_NAMES),
    "conditions": "<condition> ([and|or] [knocked] <condition>)*",
    "kind": "|".join(f"{kind}s?" for kind in (*KINDS, "elf", "demon", "devil", "shapechanger")),
    "kinds": "[a] <kind> ([or|and] [a] <kind>)*",
    "size": "(medium|large|huge) or smaller",
    "me": "@|it|its|itself|them",
    "my": "@ s|its",
    "target": "(the|that|a|each) [<condition>|affected] (target|creature)",
    "sees": "[that] (@|it|they) can see",
    "unable": "is incapacitated|has the incapacitated condition",
    "able": "is not incapacitated|does not have the incapacitated condition",
}
_NOTATION = re.compile(r"\{\w+[:}]|<\w+>|\)[*+]?|[\[\](|}]|[^\s\[\]()|{}<>]+")


@cache
def _translated(phrase: str) -> tuple[str, frozenset[str]]:
    """Return a phrase as a regular expression, with the words that it can begin with."""
    return _choice(iter(_NOTATION.findall(phrase)))[:2]


def _choice(tokens: Iterator[str]) -> tuple[str, frozenset[str], str]:
    """Translate up to a closing bracket, which is also returned. The first words hold "" if all of it is optional."""
    pattern, firsts, is_first, token = "", set[str](), True, ""
    for token in tokens:
        if token[0] in ")]}":
            break
        if token == "|":
            firsts.update([""] * is_first)
            pattern, is_first = pattern + "|", True
            continue
        piece, begins = _piece(token, tokens)
        pattern += piece
        if is_first:
            firsts |= begins - {""}
            is_first = "" in begins
    return pattern, frozenset(firsts.union([""] * is_first)), token


def _piece(token: str, tokens: Iterator[str]) -> tuple[str, frozenset[str]]:
    name = token[1:-1]
    if token[0] == "<" or token[-1] == "}":
        pattern, firsts = (_RAW[name][0], frozenset(_RAW[name][1])) if name in _RAW else _translated(PARTS[name])
    elif token[0] in "([{":
        pattern, firsts, closer = _choice(tokens)
        # Repeats are bounded, so that no phrase takes long to fail.
        if repeat := {"]": "?", ")*": "{0,15}", ")+": "{1,15}"}.get(closer):
            return f"(?:{pattern}){repeat}", firsts if closer == ")+" else firsts | {""}
    else:
        word = token.rstrip("?")
        return f"{re.escape(word)}{token[len(word) :]} ", frozenset(
            map(_key, (word, word[:-1] if token != word else word))
        )
    return f"(?P<{name}>{pattern})" if token[0] == "{" else f"(?:{pattern})", firsts


def _fixed_words(phrase: str) -> list[str]:
    """Return the words of a phrase that lie outside all its brackets and choices."""
    words, depth = [], 0
    for token in _NOTATION.findall(phrase):
        if token == "|" and not depth:
            return []
        depth += (token[0] in "([{") - (token[0] in ")]" or token[-1] == "}")
        if not depth and token.isalpha():
            words.append(token)
    return words


def _key(word: str) -> str:
    return "0" if word[:1].isdigit() else "+" if word[:1] in ("+", "-") else "#" if word[:1] == "#" else word


class Found:
    """What a phrase matched. `found["key"]` is that part's words, or "" if it was not there."""

    def __init__(self, match: re.Match[str], prose: Prose) -> None:
        self._match, self._prose = match, prose

    def __getitem__(self, key: str) -> str:
        return (self._match[key] or "").strip() if key in self._match.re.groupindex else ""

    def number(self, key: str, default: int = 0) -> int:
        """Return the number that a part begins with."""
        return int(self[key].partition(" ")[0] or default)

    def written(self, key: str) -> str:
        """Return a part as the block wrote it."""
        return self._prose.written(*self._match.span(key))


Handler = Callable[[D, Found], D | None]
# A phrase that "opens" needs another after it. One that is "left" is skipped and left to the GM, and reading goes on.
Role = Literal["closes", "opens", "left"]


class Phrase(Generic[D]):
    def __init__(self, notation: str, handler: Handler[D], role: Role) -> None:
        self.notation, self.handler, self.role = notation, handler, role
        # A word that every match has. Looking for it first spares compiling and trying most patterns.
        self.keyword = max(_fixed_words(notation), key=len, default="")

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        return re.compile(_translated(self.notation)[0])


class Phrasebook(Generic[D]):
    """Phrases, each with a handler that returns the draft with that phrase's rule added, or None if it does not fit."""

    def __init__(self, *others: Phrasebook[D]) -> None:
        self._by_first_word: dict[str, list[Phrase[D]]] = {}
        for other in others:
            for word, phrases in other._by_first_word.items():
                self._by_first_word.setdefault(word, []).extend(phrases)

    def __call__(self, *notations: str, role: Role = "closes") -> Callable[[Handler[D]], Handler[D]]:
        """Return a decorator that files its function as the handler of these phrases."""

        def file(handler: Handler[D]) -> Handler[D]:
            for notation in notations:
                phrase = Phrase(notation, handler, role)
                for word in _translated(notation)[1]:
                    self._by_first_word.setdefault(word, []).append(phrase)
            return handler

        return file

    def skips(self, *notations: str, role: Role = "closes") -> None:
        """File phrases that add no rule."""
        self(*notations, role=role)(lambda draft, _: draft)

    def longest(self, draft: D, prose: Prose, at: int) -> tuple[D, int, Role] | None:
        """Apply the longest phrase that fits here. Return the new draft, where the phrase ends, and its role."""
        words = prose.words
        phrases = self._by_first_word.get(_key(words[at : words.index(" ", at)]), [])
        matches = [
            (match, phrase)
            for phrase in (*phrases, *self._by_first_word.get("*", ()))
            if phrase.keyword in words and (match := phrase.pattern.match(words, at)) and match.end() > at
        ]
        for match, phrase in sorted(matches, key=lambda each: -each[0].end()):
            if (new := phrase.handler(draft, Found(match, prose))) is not None:
                return new, match.end(), phrase.role
        return None
