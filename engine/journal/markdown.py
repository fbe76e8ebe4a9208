"""A journal as Markdown. Whatever a person wrote or named stays plain text in it."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

from .recap import recaps
from .record import Journal

# What could begin markup anywhere in a line, and what could only at its start.
_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$@]|:(?=//)|(?<=www)\.")
_AT_THE_START = re.compile(r"^(\d*)([-+=:]|(?<=\d)[.)])")


def markdown(name: str, journal: Journal, date: Callable[[float], str], notes: bool, names_places: bool) -> str:
    """Return every evening's recap under the heading `name`. With `notes`, the GM's notes are in it too."""
    return "\n\n".join(filter(None, _blocks(name, journal, date, notes, names_places))) + "\n"


def _blocks(name: str, journal: Journal, date: Callable[[float], str], notes: bool, names: bool) -> Iterator[str]:
    yield f"# {_line(name)}"
    if notes and journal.notes.text.strip():
        yield from ("## GM's notes", *_paragraphs(journal.notes.text))
    for recap in recaps(journal):
        story = [block for paragraph in recap.paragraphs(names) for block in _paragraphs(paragraph)]
        if notes and recap.evening.notes.text.strip():
            story += ("### GM's notes", *_paragraphs(recap.evening.notes.text))
        if story:
            yield from (f"## {_line(recap.title)}", f"*{_line(date(recap.played_at))}*", *story)


def _line(text: str) -> str:
    return _AT_THE_START.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", " ".join(text.split())))


def _paragraphs(text: str) -> Iterator[str]:
    for paragraph in re.split(r"\n\s*\n", text):
        # Two spaces keep a line's end.
        yield "  \n".join(filter(None, map(_line, paragraph.splitlines())))
