"""What can still be had from a damaged save or export: each encounter up to its last good step."""

from __future__ import annotations

import re
from contextlib import suppress
from typing import Any, NamedTuple

from ..core.fight import Fight
from ..core.moments import Moment
from ..limits import BadInput
from ..words import counted
from . import backups, saves
from .images import from_base64
from .migrations import version_of
from .text import PARSER, check_nesting, read_json, read_text


class Salvage(NamedTuple):
    """`losses` say, a sentence or two each, what the backup lacks."""

    backup: backups.Backup
    losses: tuple[str, ...]


def salvaged(data: bytes | str) -> Salvage | None:
    """None if nothing can be read, or if it is of a newer version, which is no damage."""
    try:
        document, losses = _document(data)
        if not backups.is_ours(document):
            return None
        version = version_of(document)
    except BadInput:
        return None
    fights, sheets, images = [], [], {}
    for raw in _all(document, "encounters", list) if document["format"] == backups.FORMAT else [document]:
        fight, loss = _fight(raw)
        fights += [fight] if fight else []
        losses += [loss] if loss else []
    for raw in _all(document, "sheets", list):
        with suppress(BadInput):
            sheets.append(backups.read_sheet(raw, version))
    for key in _all(document, "images", dict):
        with suppress(BadInput):
            images[key] = from_base64(document["images"][key])
    for noun, kept, kind in (("sheet", sheets, list), ("image", images, dict)):
        if lost := len(_all(document, f"{noun}s", kind)) - len(kept):
            losses.append(f"Lost: {counted(lost, noun)}.")
    return Salvage(backups.Backup(tuple(fights), tuple(sheets), images), tuple(losses)) if fights or sheets else None


def _all(document: dict[str, Any], key: str, kind: type) -> Any:
    return document[key] if isinstance(document.get(key), kind) else ()


def _document(data: bytes | str) -> tuple[Any, list[str]]:
    with suppress(BadInput):
        return read_json(data), []
    text = read_text(data)
    check_nesting(text)
    document, _ = _partly(text, 0)
    cut = isinstance(document, dict) and document.get("format") == backups.FORMAT
    return document, ["The file breaks off, and any encounters, sheets and images after that are lost."] if cut else []


def _partly(text: str, at: int, depth: int = 0) -> tuple[Any, int | None]:
    """The value that starts here and where it ends or, if it breaks off, its whole parts and None.

    Only an export, its list of encounters, an encounter and its list of steps are worth having in part.
    """
    at = _after("", text, at) or at
    with suppress(ValueError):
        return PARSER.raw_decode(text, at)
    end: int | None = at + 1
    if text.startswith("[", at) and depth < 4:
        items = []
        while end is not None:
            item, end = _partly(text, end, depth + 1)
            items.append(item)
            end = _after(",", text, end)
        return items, None
    fields: dict[str, Any] = {}
    while text.startswith("{", at) and depth < 3 and end is not None:
        key, end = _partly(text, end, 4)
        if not isinstance(key, str) or (end := _after(":", text, end)) is None:
            break
        value, end = _partly(text, end, depth + 1 if key in ("encounters", "steps") else 4)
        fields[key], end = value, _after(",", text, end)
    return fields if "format" in fields else None, None


def _after(sign: str, text: str, at: int | None) -> int | None:
    found = at is not None and re.compile(rf"\s*{sign}").match(text, at)
    return found.end() if found else None


def _fight(raw: Any) -> tuple[Fight | None, str]:
    moments: list[Moment] = []
    steps = _all(raw, "steps", list) if isinstance(raw, dict) else ()
    with suppress(BadInput):
        if isinstance(raw, dict):
            for moment in saves.read_moments(raw | {"steps": list(steps)}, version_of(raw)):
                moments.append(moment)
    if not moments:
        return None, "An encounter is lost, as not even its start can be read."
    good, cursor = len(moments) - 1, raw.get("cursor")
    known = type(cursor) is int and cursor >= 0
    fight = Fight(tuple(moments), min(cursor, good) if known else good)
    name = f"“{fight.state.name}”"
    if known and cursor > good:
        first = _first_line(steps[good]) if good < len(steps) else ""
        last = f", “{fight.log[-1].text[:120]}”" if fight.log else ""
        lost = f"Lost: its last {counted(cursor - good, 'step')}{f', from “{first}”' if first else ''}"
        return fight, f"{name} is whole up to step {good} of {cursor}{last}. {lost}."
    if good < len(steps):
        return fight, f"{name} is whole as it stood. Lost: only steps that had been undone."
    return fight, "" if known else f"{name} has lost its place in its history, and opens at its latest step."


def _first_line(step: Any) -> str:
    match step:
        case {"events": [{"text": str(text)}, *_]} if text.isprintable():
            return text[:120]
    return ""
