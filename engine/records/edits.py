"""Joining two edits of one record, as when two tabs have each changed a sheet of the library."""

from __future__ import annotations

from typing import Any

from .record import Record


def joined(base: Any, mine: Any, theirs: Any) -> Any:
    """Return `theirs` with the changes that turned `base` into `mine`. Where both changed one value, mine counts."""
    if mine == base or theirs == base:
        return theirs if mine == base else mine
    if isinstance(mine, Record) and type(base) is type(mine) is type(theirs):
        return mine.but(
            **{name: joined(vars(base)[name], value, vars(theirs)[name]) for name, value in vars(mine).items()}
        )
    if all(isinstance(each, dict) for each in (base, mine, theirs)):
        values = {key: joined(base.get(key), mine.get(key), theirs.get(key)) for key in mine | theirs}
        return {key: value for key, value in values.items() if value is not None}
    lists = [_by_key(each) for each in (base, mine, theirs)]
    if None in lists:
        return mine
    old, own, other = (each or {} for each in lists)
    parts = (joined(old.get(key), own.get(key), other.get(key)) for key in own | other)
    return tuple(part for part in parts if part is not None)


def _by_key(parts: Any) -> dict[str, Record] | None:
    """Return the items of a list, such as a sheet's powers, by what tells them apart. None if nothing does."""
    if not isinstance(parts, tuple):
        return None
    keyed = {getattr(part, "name", ""): part for part in parts}
    return keyed if len(keyed) == len(parts) and "" not in keyed else None
