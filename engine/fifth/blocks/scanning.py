"""Reads prose phrase by phrase, and accounts for every word: each either became a rule or is left to the GM."""

from __future__ import annotations

import re
from typing import Generic, NamedTuple, Protocol, Self, TypeVar

from .model import Span
from .phrases import Phrasebook
from .prose import Prose


class Scannable(Protocol):
    def after_sentence(self) -> Self: ...

    def stands_before(self, word: str) -> bool:
        """Return whether what has been read of a sentence holds even if the rest, from this word on, is not read."""


D = TypeVar("D", bound=Scannable)

# What follows unread words may depend on them, so reading resumes only at a sentence that cannot.
_RESUMES = re.compile(r"(?<=\. )(?:success |failure or success |(?:@|it) cannot take this action again )")
# If not even the first sentence was read, a later one may still say whom the power is aimed at and what it does.
_BEGINS = re.compile(r"(?<=\. )(?:(?:str|dex|con|int|wis|cha) save dc |(?:each|every) )")


class Scan(NamedTuple, Generic[D]):
    """The draft as far as it was understood, and the slices of the text that were not."""

    draft: D
    unread: tuple[Span, ...]

    @property
    def unread_length(self) -> int:
        return sum(end - start for start, end in self.unread)


def scan(book: Phrasebook[D], draft: D, prose: Prose) -> Scan[D]:
    """Read the prose into the draft. Where no phrase fits, go back to the last point at which the draft held."""
    words, at, is_open = prose.words, 0, False
    unread: list[Span] = []
    safe = draft, 0, 0
    while at < len(words) or is_open:
        step = book.longest(draft, prose, at) if at < len(words) else None
        if step:
            draft, end, role = step
            unread += [(at, end)] * (role == "left")
            at, is_open = end, role == "opens" or (role == "left" and is_open and not _ends_sentence(words, end))
            if words.endswith(" . ", 0, at):
                draft = draft.after_sentence()
            if not is_open and at < len(words) and draft.stands_before(words[at : words.index(" ", at)]):
                safe = draft, at, len(unread)
        elif words.startswith(". ", at) and not is_open:
            draft, at = draft.after_sentence(), at + 2
            safe = draft, at, len(unread)
        else:
            draft, start, kept = safe
            resumed = (_RESUMES if start else _BEGINS).search(words, min(len(words), at + 1))
            draft, at, is_open = draft.after_sentence(), resumed.start() if resumed else len(words), False
            unread[kept:] = [(start, at)]
            safe = draft, at, len(unread)
    return Scan(draft, tuple([prose.span(*each) for each in _joined(words, unread)]))


def _ends_sentence(words: str, at: int) -> bool:
    return at == len(words) or words.startswith(". ", at)


def _joined(words: str, spans: list[Span]) -> list[Span]:
    """Return the slices, with neighbours made one and each with the full stop after it."""
    joined: list[Span] = []
    for start, end in spans:
        if joined and start <= joined[-1][1]:
            start = joined.pop()[0]
        joined.append((start, end + 2 * words.startswith(". ", end)))
    return joined


def understood(text: str, unread: tuple[Span, ...]) -> tuple[Span, ...]:
    """Return the slices of the text that lie between the unread ones."""
    edges = [0, *(edge for span in sorted(unread) for edge in span), len(text)]
    between = zip(edges[::2], edges[1::2], strict=True)
    return tuple([(start, end) for start, end in between if any(map(str.isalnum, text[start:end]))])
