"""Records to plain JSON data and back. Decoding checks every value against its annotation."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any, TypeVar, cast

from .. import dice, limits
from ..limits import BadInput
from ..words import listed
from .record import TAGGED, Record
from .schema import Shape, shapes

R = TypeVar("R", bound=Record)

_HUGE = 10**12
_LONGEST_TEXT = 10_000
_KEY = re.compile(r"[a-z0-9-]*")
_SURROGATE = re.compile("[\ud800-\udfff]")


class BadValue(BadInput):
    """A value that its field does not take. `path` leads to the field."""

    def __init__(self, cause: str) -> None:
        super().__init__(cause)
        self.cause = cause
        self.path: list[str] = []

    def __str__(self) -> str:
        return f"{' › '.join(self.path) or 'The value'} {self.cause}."


def encode(record: Record) -> dict[str, Any]:
    """Kept with the record, so unchanged parts of two states are the very same objects."""
    memo = record.memo()
    if encode not in memo:
        raw = {"is": record.TAG} if record.TAG else {}
        for name, shape in shapes(type(record)).items():
            raw[name] = _encode(getattr(record, name), shape)
        memo[encode] = raw
    return cast("dict[str, Any]", memo[encode])


def _encode(value: Any, shape: Shape) -> Any:
    if isinstance(value, Record):
        return encode(value)
    if shape.kind == "map":
        item = shape.item
        return {key: _encode(each, item) for key, each in value.items()}
    if shape.kind == "list" and shape.item.kind == "record" and value is not None:
        return [encode(each) for each in value]
    if shape.field.kind == "squares":
        return _runs(value)
    return value


def _runs(mask: int) -> str:
    """A set of squares as the lengths of its runs, outside first, in reading order."""
    bits = f"{mask:b}"[::-1]
    return " ".join(f"{len(out)} {len(inside)}" for out, inside in re.findall("(0*)(1+)", bits)) if mask else ""


def _mask(runs: object) -> int:
    if not isinstance(runs, str) or not re.fullmatch(r"[0-9 ]*", runs) or re.search(r"[0-9]{7}", runs):
        raise BadValue("must be a list of run lengths")
    lengths = [int(run) for run in runs.split()]
    if sum(lengths) > limits.MAT**2:
        raise BadValue(f"passes the limit of {limits.MAT}×{limits.MAT} squares")
    return int("".join("01"[i % 2] * length for i, length in enumerate(lengths))[::-1] or "0", 2)


def decode(record: type[R], raw: object) -> R:
    return Decoder().record(record, raw)


def checked(record: R) -> R:
    """The record as a save would bring it back, with lists made tuples. Raises `BadValue`."""
    return Decoder().record(type(record), record)


class Decoder:
    """Remembers what it has read, as the snapshots of one save share most of their parts."""

    def __init__(self) -> None:
        self._seen: dict[int, tuple[Any, Shape, object]] = {}

    def record(self, base: type[R], raw: object) -> R:
        if isinstance(raw, base):
            given, kind = raw.__dict__, type(raw)
        elif isinstance(raw, dict):
            given, kind = raw, _tagged(base, raw)
        else:
            raise BadValue("must be a group of fields")
        known, values = shapes(kind), {}
        for name, value in given.items():
            if shape := known.get(name):
                # In a record a set of squares is already a number.
                ready = given is not raw and shape.field.kind == "squares" and type(value) is int and value >= 0
                values[name] = value if ready else self._within(name, value, shape)
            elif name != "is":
                raise BadValue(f"has an unknown field “{name[:40]}”")
        if len(values) < len(known) and (missing := known.keys() - values.keys() - kind.DEFAULTS.keys()):
            raise BadValue(f"lacks {listed(sorted(missing))}")
        return kind(**values)

    def _within(self, key: object, raw: object, shape: Shape) -> Any:
        try:
            return self.value(raw, shape)
        except BadValue as error:
            error.path.insert(0, shape.field.label or str(key)[:40])
            raise

    def value(self, raw: object, shape: Shape) -> Any:
        if raw is None and shape.optional:
            return None
        if read := _SCALARS.get(shape.kind):
            return read(raw, shape)
        if shape.kind == "row":
            if not isinstance(raw, (list, tuple)) or len(raw) != len(shape.items):
                raise BadValue(f"must be a list of {len(shape.items)} values")
            return tuple(map(self.value, raw, shape.items))
        seen = self._seen.get(id(raw))
        if seen is None or seen[1] is not shape:
            seen = (self._nested(raw, shape), shape, raw)
            if raw:
                self._seen[id(raw)] = seen
        return seen[0]

    def _nested(self, raw: object, shape: Shape) -> Any:
        if shape.kind == "record":
            return self.record(shape.record, raw)
        if not isinstance(raw, dict if shape.kind == "map" else (list, tuple)):
            raise BadValue("must be a list")
        if shape.field.high is not None and len(raw) > shape.field.high:
            raise BadValue(f"has {len(raw):,} entries, past the limit of {shape.field.high:,}")
        if shape.field.low is not None and len(raw) < shape.field.low:
            raise BadValue(f"needs at least {shape.field.low} entries")
        item = shape.item
        if isinstance(raw, dict):
            return {key: self._within(key, each, item) for key, each in raw.items()}
        values = tuple([self._within(i, each, item) for i, each in enumerate(raw, 1)])
        if shape.field.kind == "order" and sorted(values) != sorted(item.choices):
            raise BadValue(f"must name {listed(item.choices)}, each once")
        return values


def _tagged(base: type[R], raw: dict[str, Any]) -> type[R]:
    if "is" not in raw:
        return base
    kind = TAGGED.get(str(raw["is"]))
    if kind is None or not issubclass(kind, base):
        raise BadValue(f"is of an unknown kind, “{str(raw['is'])[:40]}”")
    return kind


def _choice(raw: object, shape: Shape) -> object:
    choices = shape.choices or (False, True)
    if type(raw) is not type(choices[0]) or raw not in choices:
        raise BadValue(f"must be {listed((str(c).lower() or 'empty' for c in choices), 'or')}")
    return raw


def _number(raw: Any, shape: Shape) -> Any:
    if shape.field.kind == "squares":
        return _mask(raw)
    if type(raw) is not int and (shape.kind == "int" or type(raw) is not float):
        raise BadValue("must be a whole number" if shape.kind == "int" else "must be a number")
    low, high = shape.field.low, shape.field.high
    low, high = -_HUGE if low is None else low, _HUGE if high is None else high
    if not low <= raw <= high:
        raise BadValue(f"must be within the limit of {low:,} to {high:,}")
    return raw


def _text(raw: object, shape: Shape) -> str:
    field = shape.field
    if not isinstance(raw, str) or (not raw.isascii() and _SURROGATE.search(raw)):
        raise BadValue("must be text")
    if field.low and not raw.strip():
        raise BadValue("cannot be empty")
    if field.kind == "dice" and raw:
        try:
            dice.parse(raw)
        except BadInput as error:
            raise BadValue(f"is not a roll: {str(error).rstrip('.')}") from None
    if len(raw) > (field.high or _LONGEST_TEXT):
        raise BadValue(f"is longer than the limit of {field.high or _LONGEST_TEXT:,} characters")
    if field.kind in ("icon", "image") and not _KEY.fullmatch(raw):
        raise BadValue("must be made of small letters, digits and hyphens")
    return raw


_SCALARS: dict[str, Callable[[Any, Shape], object]] = {
    "int": _number,
    "float": _number,
    "text": _text,
    "bool": _choice,
    "choice": _choice,
}
