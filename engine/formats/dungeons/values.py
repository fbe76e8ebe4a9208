"""Checked reading of the values in a generator's JSON, and words for those that are not understood."""

from __future__ import annotations

import re
from collections.abc import Container
from typing import Any

from ...limits import BadInput
from ...words import titled

MOST_ENTRIES = 10_000
_FAR = 1_000_000
# White space, control characters, and the halves of surrogate pairs, which JSON can hold but no file or page can.
_SPACING = re.compile(r"[\s\x00-\x1f\ud800-\udfff]+")


def entries(raw: Any, name: str, most: int = MOST_ENTRIES) -> list[Any]:
    """Return a list, which may be missing."""
    if raw is not None and not isinstance(raw, list):
        raise BadInput(f"The dungeon's “{name}” should be a list.")
    check_count(len(raw or ()), f"“{name}”", most)
    return raw or []


def check_count(count: int, what: str, most: int = MOST_ENTRIES) -> None:
    if count > most:
        raise BadInput(f"The dungeon has {count:,} {what}, past the limit of {most:,}.")


def mapping(raw: Any) -> dict[str, Any]:
    return raw if isinstance(raw, dict) else {}


def number(raw: Any) -> float | None:
    """Return a number, or None. donjon writes some of its numbers as text."""
    if isinstance(raw, str) and re.fullmatch(r"-?[0-9]{1,6}(\.[0-9]{1,20})?", raw):
        return float(raw)
    return raw if type(raw) in (int, float) and abs(raw) < _FAR else None


def whole(raw: Any) -> int | None:
    found = number(raw)
    return int(found) if found is not None and found == int(found) else None


def point(raw: Any) -> tuple[float, float] | None:
    x, y = number(mapping(raw).get("x")), number(mapping(raw).get("y"))
    return None if x is None or y is None else (x, y)


def cell(raw: Any, across: str = "x", down: str = "y") -> tuple[int, int] | None:
    x, y = whole(mapping(raw).get(across)), whole(mapping(raw).get(down))
    return None if x is None or y is None else (x, y)


def words(raw: Any, between: str = "; ") -> str:
    """Return any JSON value as plain text."""
    if isinstance(raw, dict):
        return between.join([f"{titled(words(key))}: {text}" for key, value in raw.items() if (text := words(value))])
    if isinstance(raw, list):
        # donjon rules off the parts of a list with "--".
        return between.join([text for value in raw if (text := words(value)) not in ("", "--")])
    return "" if raw is None else _SPACING.sub(" ", str(raw)).strip()


def others(raw: dict[str, Any], known: Container[str]) -> list[str]:
    """Return a line for each field that is not known, and not empty."""
    return [text for key, value in raw.items() if key not in known and (text := words({key: value}))]
