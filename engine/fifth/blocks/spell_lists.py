"""Reads who casts what: the words before a list of spells, the list itself, and an entry that casts one spell."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from ...model.powers import MOST_POWERS
from .draft import Cast, Casting, Draft
from .model import Span
from .phrases import Found, Phrasebook

CASTING = Phrasebook[Draft]()

_LIST = re.compile(
    r"\b(?:cantrips?(?: ?\(at will\))?|at[ -]will|(?P<uses>[1-9])e?(?: ?/ ?| per )day(?P<each> each)?"
    r"|(?:(?P<level>[1-9]) ?(?:st|nd|rd|th)[ -]level|level (?P<tier>[1-9])) ?\((?P<slots>[1-9]) slots?\)) ?:",
    re.IGNORECASE,
)
_ITEM = re.compile(r"([^,()]+)(?:\(([^()]*)\))?")
_LEVEL = re.compile(r"level ([1-9]) version|(?:cast )?(?:as an? |at )?([1-9])\w\w[ -]level(?: spell| version)?")
_MOST_WORDS_IN_A_NAME = 6


class Listed(NamedTuple):
    """A spell in a list, and where the text names it. `note` is what its brackets say that was not understood.

    It is paid from the `slots` of a `level`, or has `uses` a day, or else is cast at will. A `pool` names the line of
    the list, if all its spells share their uses.
    """

    cast: Cast
    span: Span
    note: str = ""
    uses: int = 0
    pool: str = ""
    level: int = 0
    slots: int = 0


def list_start(text: str) -> int | None:
    """Return where an entry's list of spells begins, if it has one."""
    label = _LIST.search(text)
    return label.start() if label else None


def read_list(text: str) -> tuple[list[Listed], list[Span]]:
    """Return the spells of an entry's list, and the slices within or after the list that name none."""
    labels, spells, unread = list(_LIST.finditer(text)), list[Listed](), list[Span]()
    for label, end in zip(labels, [*(each.start() for each in labels[1:]), len(text)], strict=True):
        line = re.compile(r"\s*[^.\n]*").match(text, label.end(), end)
        assert line
        pool = label[0].rstrip(": ") if label["uses"] and not label["each"] else ""
        level = int(label["level"] or label["tier"] or 0)
        for cast, span, note in _items(text, *line.span()):
            if len(cast.name.split()) > _MOST_WORDS_IN_A_NAME:
                unread.append(span)
            else:
                spells.append(Listed(cast, span, note, int(label["uses"] or 0), pool, level, int(label["slots"] or 0)))
        if any(map(str.isalnum, text[line.end() : end])):
            unread.append((line.end(), end))
    return (spells, unread) if len(spells) <= MOST_POWERS else ([], [])


def _items(text: str, start: int, end: int) -> Iterator[tuple[Cast, Span, str]]:
    for item in _ITEM.finditer(text, start, end):
        name, note = re.sub(r"^(?:or|and) ", "", item[1].strip(" \n-•†‡")), (item[2] or "").strip()
        if any(map(str.isalpha, name)):
            level, on_itself = _LEVEL.fullmatch(note.lower()), note.lower() == "self only"
            cast = Cast(name, int(level[1] or level[2]) if level else 0, on_itself)
            yield cast, (text.index(name, item.start()), item.end()), "" if level or on_itself else note


def _with(draft: Draft, **facts: Any) -> Draft:
    return draft.but(casting=(draft.casting or Casting()).but(**facts))


@CASTING("@ is a {ordinal} level spellcaster")
def _level(draft: Draft, found: Found) -> Draft:
    return _with(draft, level=int(found["ordinal"][:-2]))


@CASTING(
    "<my> [innate] spellcasting ability is {score}",
    "[and] (using|uses) {score} as (the|its) spellcasting ability",
    "[and] using {late: <score>} as spellcasting ability",
)
def _score(draft: Draft, found: Found) -> Draft:
    return _with(draft, score=found["score"] or found["late"])


@CASTING("[spell] save dc {n}")
def _difficulty(draft: Draft, found: Found) -> Draft | None:
    return _with(draft, difficulty=found.number("n")) if draft.casting else None


@CASTING("{signed} to hit with spell attacks", "spell attack [bonus] {signed}")
def _attack(draft: Draft, found: Found) -> Draft | None:
    return _with(draft, attack=found.number("signed")) if draft.casting else None


_COMPONENTS = "(no|only) ([or|and] (spell|material|somatic|verbal))* components"


@CASTING(
    "(@|it) (can innately cast|can cast|casts) [1 of] the following spells",
    "(@|it|and) (has|knows) [the] following [<word>] spells [prepared]",
    f"requiring {_COMPONENTS}",
    f"[and] (@|it) (requires|needs) {_COMPONENTS} to cast its spells",
    "[and] using the same spellcasting ability as spellcasting",
    "in response to (the|that) spell s trigger",
)
def _how_it_casts(draft: Draft, _: Found) -> Draft:
    return _with(draft)


@CASTING(
    "(casts|can innately cast|can cast|uses spellcasting to cast) [the] {spells: <anything>} [spell]"
    " [{itself: on itself}|at will] <casting_goes_on>"
)
def _casts(draft: Draft, found: Found) -> Draft | None:
    written = found.written("spells")
    names = re.sub(r"(?<!create),? or (?!destroy)", ", ", written, flags=re.IGNORECASE)
    items = list(_items(names, 0, len(names)))
    is_clear = all(not note and _is_a_name(cast.name) for cast, _, note in items)
    if (
        not (items and is_clear and draft.subject == "user")
        or draft.results
        or (draft.casting and draft.casting.spells)
    ):
        return None
    return _with(draft, spells=tuple([cast._replace(on_itself=bool(found["itself"])) for cast, _, _ in items]))


def _is_a_name(words: str) -> bool:
    said = words.lower().split()
    is_vague = {"a", "an", "one", "any", "its", "twice", "two", "following", "spells"}.intersection(said)
    return len(said) <= _MOST_WORDS_IN_A_NAME and not is_vague
