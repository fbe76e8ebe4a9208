"""Brings the GM's wording of a recap up to date with play, and never loses a word that the GM wrote.

A made sentence that the GM left alone still follows play: undo takes it out, and news adds to it or after it.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from .record import Rewrite
from .sentences import Sentence


def text_of(made: Sequence[Sentence], rewrite: Rewrite | None = None) -> str:
    """Return the text of these sentences, as the GM has rewritten them if they have."""
    rewrite = rewrite or Rewrite()
    # The text as pieces. A made sentence has its key, and what the GM wrote has "".
    pieces = _pieces(rewrite.text, rewrite.base)
    for index, sentence in enumerate(made):
        keys = [key for key, _ in pieces]
        if sentence.key in keys:
            pieces[keys.index(sentence.key)] = sentence.key, sentence.text
        elif rewrite.base.get(sentence.key) != sentence.text:
            # It is news, and not a sentence that the GM has reworded or struck out.
            _insert(pieces, sentence, made[index + 1 :])
    standing = {"", *(sentence.key for sentence in made)}
    text, is_after_a_gap = "", False
    for key, piece in pieces:
        if key not in standing:
            is_after_a_gap = True
        elif is_after_a_gap and not key:
            # Of the spaces on each side of a sentence that has gone, the wider stays.
            before, after = text[len(text.rstrip()) :], piece[: len(piece) - len(piece.lstrip())]
            text, is_after_a_gap = text.rstrip() + max(before, after, key=len) + piece.lstrip(), False
        else:
            text, is_after_a_gap = text + piece, False
    return text.strip()


def _pieces(text: str, base: Mapping[str, str]) -> list[tuple[str, str]]:
    pieces = [("", text)]
    for key, sentence in base.items():
        index = next((i for i, (owner, piece) in enumerate(pieces) if not owner and sentence in piece), None)
        if index is not None and sentence:
            before, _, after = pieces[index][1].partition(sentence)
            pieces[index : index + 1] = ("", before), (key, sentence), ("", after)
    return pieces


def _insert(pieces: list[tuple[str, str]], sentence: Sentence, later: Sequence[Sentence]) -> None:
    """Put a sentence before the next one that is in the text, or else at the end."""
    places = {key: index for index, (key, _) in enumerate(pieces)}
    following = next((each for each in later if each.key in places), None)
    own = [("", "\n\n" if sentence.opens else " "), (sentence.key, sentence.text)]
    if following is None:
        pieces += own
        return
    index = places[following.key]
    if sentence.opens == following.opens and not sentence.opens:
        pieces[index:index] = own[1], ("", " ")
        return
    # The space before the following sentence stays with it.
    before = pieces[index - 1][1]
    gap = "\n\n" if following.opens else " "
    pieces[index - 1 : index] = ("", before.rstrip()), *own, ("", gap)
