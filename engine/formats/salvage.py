"""Recovers what it can from a damaged save or export: each encounter up to its last good moment."""

from __future__ import annotations

import re
from contextlib import suppress
from typing import Any, NamedTuple

from ..history.fight import Fight
from ..history.moments import Moment
from ..limits import BadInput
from ..words import counted
from . import backups, saves
from .images import from_base64
from .lineage import Lineage
from .migrations import version_of
from .text import PARSER, json_text, read_json

# The JSON values that are worth recovering in part: lists, with the kind of their items, and objects, with their parts.
_LISTS = dict.fromkeys((*backups.PARTS, "steps"), "") | {"encounters": "encounter"}
_GROUPS = {
    "export": (*backups.PARTS, "images", "steps"),
    "encounter": ("steps",),
    "images": (),
}


class Salvage(NamedTuple):
    """A recovered backup, with a sentence or two in `losses` for each thing that it lacks."""

    backup: backups.Backup
    losses: tuple[str, ...]


def salvaged(data: bytes | str) -> Salvage | None:
    """Return what can be recovered, or None if nothing can be read or the file is only of a newer version."""
    try:
        text = json_text(data)
        document, broken = _document(text)
        if not backups.is_ours(document):
            return None
        version = version_of(document)
    except BadInput:
        return None
    export = document["format"] == backups.FORMAT
    items: dict[str, list[tuple[Any, Lineage | None]]] = {part: [] for part in backups.PARTS}
    images, losses = {}, []
    for part, kept in items.items():
        for raw in _all(document, part) if export or part != "encounters" else [document]:
            try:
                kept.append(backups.read_item(part, raw, version))
            except BadInput:
                # What is left of an item has no lineage, so that it never takes the place of a whole one.
                item, told = _fight(raw) if part == "encounters" else (_without_lineage(part, raw, version), [])
                kept += [(item, None)] if item else []
                losses += told
    for key in _all(document, "images"):
        with suppress(BadInput):
            images[key] = from_base64(document["images"][key])
    for noun in ("sheet", "power", "preset", "campaign", "journal", "image"):
        if lost := len(_all(document, f"{noun}s")) - len(items.get(f"{noun}s", images)):
            losses.append(f"Lost: {counted(lost, noun)}.")
    if export and (broken or () in (_all(document, part) for part in ("encounters", "sheets", "images"))):
        losses.insert(0, "The file breaks off, and any encounters, sheets and images after that are lost.")
    elif broken and not losses:
        losses.append("The file breaks off, and any steps that had been undone may be lost.")
    if "\ufffd" in text:
        losses.append("Some letters could not be read, and show as “\ufffd”.")
    return Salvage(backups.assembled(items, images), tuple(losses)) if any(items.values()) else None


def _without_lineage(part: str, raw: Any, version: int) -> Any:
    """Return a library's item of which only the lineage is damaged, or else None."""
    if isinstance(raw, dict):
        with suppress(BadInput):
            return backups.read_item(part, {key: raw[key] for key in raw if key != "lineage"}, version)[0]
    return None


def _all(document: dict[str, Any], key: str) -> Any:
    return document[key] if isinstance(document.get(key), dict if key == "images" else list) else ()


def _document(text: str) -> tuple[Any, bool]:
    """Return the parsed JSON, as far as it goes, and whether it breaks off."""
    with suppress(BadInput):
        return read_json(text), False
    return _partly(text, 0, "export")[0], True


def _partly(text: str, at: int, kind: str = "") -> tuple[Any, int | None]:
    """Parse the JSON value at `at`, and return it with its end. If it breaks off, return its whole parts and None."""
    at = _after("", text, at) or at
    with suppress(ValueError):
        return PARSER.raw_decode(text, at)
    end: int | None = at + 1
    if kind in _LISTS and text.startswith("[", at):
        items = []
        while end is not None:
            item, end = _partly(text, end, _LISTS[kind])
            items.append(item)
            end = _after(",", text, end)
        return items, None
    fields: dict[str, Any] = {}
    while kind in _GROUPS and text.startswith("{", at) and end is not None:
        key, end = _partly(text, end)
        if not isinstance(key, str) or (end := _after(":", text, end)) is None:
            break
        fields[key], end = _partly(text, end, key if key in _GROUPS[kind] else "")
        end = _after(",", text, end)
    return fields or None, None


def _after(sign: str, text: str, at: int | None) -> int | None:
    found = at is not None and re.compile(rf"\s*{sign}").match(text, at)
    return found.end() if found else None


def _fight(raw: Any) -> tuple[Fight | None, list[str]]:
    raw = raw if isinstance(raw, dict) else {}
    steps, unlogged = _all(raw, "steps"), False
    moments = _good_moments(raw)
    if not moments and isinstance(raw.get("start"), dict):
        moments, unlogged = _good_moments(raw | {"start": raw["start"] | {"events": []}}), True
    if not moments:
        return None, ["An encounter is lost, as not even its start can be read."]
    good, cursor = len(moments) - 1, raw.get("cursor")
    known = type(cursor) is int and cursor >= 0
    fight = Fight(tuple(moments), min(cursor, good) if known else good)
    name = f"“{fight.state.name}”"
    losses = [f"{name} has lost the oldest lines of its log."] if unlogged else []
    if not known:
        losses.append(f"{name} has lost its place in its history, and opens at its last good step.")
    elif cursor > good:
        first = _first_line(steps[good]).rstrip(".") if good < len(steps) else ""
        last = f", “{fight.log[-1].text[:120].rstrip('.')}”" if fight.log else ""
        steps_lost = "step" if cursor - good == 1 else counted(cursor - good, "step")
        lost = f"Lost: its last {steps_lost}{f', from “{first}”' if first else ''}"
        losses.append(f"{name} is whole up to step {good} of {cursor}{last}. {lost}.")
    elif good < len(steps):
        losses.append(f"{name} is whole as it stood. Lost: only steps that had been undone.")
    return fight, losses


def _good_moments(raw: dict[str, Any]) -> list[Moment]:
    moments: list[Moment] = []
    with suppress(BadInput):
        for moment in saves.read_moments(raw | {"steps": list(_all(raw, "steps"))}, version_of(raw)):
            moments.append(moment)
    return moments


def _first_line(step: Any) -> str:
    match step:
        case {"events": [{"text": str(text)}, *_]} if text.isprintable():
            return text[:120]
    return ""
