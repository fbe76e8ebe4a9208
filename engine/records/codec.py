"""Records to plain JSON data and back. Decoding checks every value against its annotation."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache
from itertools import chain
from math import isnan
from typing import Any

from .. import dice, limits
from ..limits import BadInput
from ..words import listed
from .caching import cached
from .patches import shared_ends
from .record import DEFERRED, TAGGED, Field, R, Record, assembled
from .schema import Shape, shapes

# Raw data that has been decoded before, and the value that it gave.
Known = tuple[Any, Any]

_MANY = 32
_NEW: Known = (None, None)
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


@cached
def encode(record: Record) -> dict[str, Any]:
    """Return the record as JSON data. It is cached, so unchanged parts of two states are the identical objects."""
    raw = {"is": record.TAG} if record.TAG else {}
    own, left_out = record.__dict__, record.DEFAULTS if record.TERSE else {}
    for name, shape in _stored_fields(type(record)):  # type: ignore[arg-type]
        value = own[name]
        if name not in left_out or value != left_out[name]:
            raw[name] = value if shape is None else _encode(value, shape)
    return raw


@cache
def _stored_fields(kind: type[Record]) -> list[tuple[str, Shape | None]]:
    """Return each field's name and shape. The shape is None if the value is stored as it is."""
    return [
        (name, shape if shape.kind in ("record", "map", "list") or shape.field.kind == "squares" else None)
        for name, shape in shapes(kind).items()
    ]


def _encode(value: Any, shape: Shape) -> Any:
    if isinstance(value, Record):
        return encode(value)
    if shape.kind == "map" and value is not None:
        return (_encode_many if len(value) > _MANY else _encode_map)(value, shape.item)
    if shape.kind == "list" and shape.item.kind == "record" and value is not None:
        return (_encode_long if len(value) > _MANY else _encode_list)(value)
    if shape.field.kind == "squares":
        return _runs(value)
    return value


def _encode_map(value: Mapping[str, Any], item: Shape) -> dict[str, Any]:
    return {key: _encode(each, item) for key, each in value.items()}


def _encode_list(value: Sequence[Record]) -> list[dict[str, Any]]:
    return [encode(each) for each in value]


# Cached, as a crowd's units and order are mostly those of the previous state.
_encode_many, _encode_long = cached(keep=4)(_encode_map), cached(keep=8)(_encode_list)


def _runs(mask: int) -> str:
    """Return a bit mask as run lengths in reading order, alternating between clear and set, clear first."""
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
    return SaveDecoder().record(record, raw)


def checked(record: R) -> R:
    """Return the record validated and normalised, as with lists made tuples. Raises `BadValue`."""
    return Decoder().record(type(record), record)


class Decoder:
    """A validating decoder for what is typed or commanded. Given `known` data, it decodes only what differs."""

    # For fields that set no limit of their own.
    largest_number, longest_text = 10**12, 10_000

    def most_entries(self, field: Field) -> float | None:
        return field.high

    def record(self, base: type[R], raw: object, known: Known = _NEW) -> R:
        if isinstance(raw, base):
            given, kind = raw.__dict__, type(raw)
        elif isinstance(raw, dict):
            given, kind = raw, _tagged(base, raw)
        else:
            raise BadValue("must be a group of fields")
        old_raw, old = known
        earlier = {} if type(old) is not kind else old_raw if isinstance(old_raw, dict) else old_raw.__dict__
        fields, sound, values = shapes(kind), _sound_defaults(kind), {}  # type: ignore[arg-type]
        for name, value in given.items():
            if name in earlier and value is earlier[name] and name != "is":
                values[name] = old.__dict__[name]
            elif name in sound and value is sound[name]:
                values[name] = value
            elif (shape := fields.get(name)) is None:
                if name != "is":
                    raise BadValue(f"has an unknown field “{name[:40]}”")
            elif given is not raw and type(value) is int and shape.field.kind == "squares" and value >= 0:
                # In a record a set of squares is already a number.
                values[name] = value
            else:
                was = (earlier[name], old.__dict__[name]) if name in earlier else _NEW
                values[name] = self._within(name, value, shape, was)
        if len(values) < len(fields) and (missing := fields.keys() - values.keys() - kind.DEFAULTS.keys()):
            raise BadValue(f"lacks {listed(sorted(missing))}")
        return assembled(kind, values)

    def _within(self, key: object, raw: object, shape: Shape, known: Known = _NEW) -> Any:
        try:
            return self.value(raw, shape, known)
        except BadValue as error:
            error.path.insert(0, shape.field.label or str(key)[:40])
            raise

    def value(self, raw: object, shape: Shape, known: Known = _NEW) -> Any:
        kind = shape.kind
        if raw is None and shape.optional:
            return None
        if kind == "int" or kind == "float":
            return _number(raw, shape, self.largest_number)
        if kind == "text":
            return _text(raw, shape.field, self.longest_text)
        if kind == "bool" or kind == "choice":
            return _choice(raw, shape)
        if kind == "record":
            return self.record(shape.record, raw, known)
        if kind == "row":
            if not isinstance(raw, (list, tuple)) or len(raw) != len(shape.items):
                raise BadValue(f"must be a list of {len(shape.items)} values")
            return tuple(map(self.value, raw, shape.items))
        if not isinstance(raw, dict if kind == "map" else (list, tuple)):
            raise BadValue("must be a list")
        most = self.most_entries(shape.field)
        if most is not None and len(raw) > most:
            raise BadValue(f"has {len(raw):,} entries, past the limit of {shape.field.high:,}")
        if shape.field.low is not None and len(raw) < shape.field.low:
            raise BadValue(f"needs at least {shape.field.low} entries")
        return self._map(raw, shape.item, known) if isinstance(raw, dict) else self._list(raw, shape, known)

    def _map(self, raw: dict[str, Any], item: Shape, known: Known) -> dict[str, Any]:
        (old_raw, old), values, sibling = known, {}, _NEW
        for key, each in raw.items():
            if not old or key not in old:
                # Units that are added together differ in little.
                values[key] = self._within(key, each, item, sibling)
                sibling = (each, values[key])
            elif each is old_raw[key]:
                values[key] = old[key]
            else:
                values[key] = self._within(key, each, item, (old_raw[key], old[key]))
        return values

    def _list(self, raw: Sequence[Any], shape: Shape, known: Known) -> tuple[Any, ...]:
        (old_raw, old), item = known, shape.item
        if old:
            start, end = shared_ends(old_raw, raw)
            stop = len(old) - end
            kept = dict(zip(map(id, old_raw[start:stop]), old[start:stop], strict=True))
            changed = enumerate(raw[start : len(raw) - end], start + 1)
            middle = [kept[id(each)] if id(each) in kept else self._within(i, each, item) for i, each in changed]
            values: tuple[Any, ...] = old[:start] + tuple(middle) + old[stop:]
        elif item.kind == "row" and _are_rows_of_numbers(raw, item, self.largest_number):
            values = tuple(map(tuple, raw))
        else:
            values = tuple([self._within(i, each, item) for i, each in enumerate(raw, 1)])
        if shape.field.kind == "order" and sorted(values) != sorted(item.choices):
            raise BadValue(f"must name {listed(item.choices)}, each once")
        return values


class SaveDecoder(Decoder):
    """A decoder for stored data. Play adds to what was typed, so its limits are above those for typing."""

    largest_number, longest_text = 2**53, limits.FILE_BYTES

    def most_entries(self, field: Field) -> float | None:
        return field.stored_high or field.high


class ViewDecoder(SaveDecoder):
    """A decoder for the players' view. Its lists have no limit, as fog cuts walls and marks into many pieces."""

    def most_entries(self, field: Field) -> None:
        return None


@cache
def _sound_defaults(kind: type[Record]) -> dict[str, Any]:
    """Return the empty defaults that pass their fields' checks unchanged, so that decoding can skip them."""
    sound = {}
    for name, default in kind.DEFAULTS.items():
        if not default:
            with suppress(BadValue):
                if Decoder().value(default, shapes(kind)[name]) == default:
                    sound[name] = default
    return sound


def _are_rows_of_numbers(rows: Sequence[Any], shape: Shape, largest: int) -> bool:
    """Validate walls, a mark's points or a route in bulk. On False, the slow check of each finds the cause."""
    number, (low, high) = shape.item, _bounds(shape.item.field, largest)
    if number.kind not in ("int", "float") or number.field.kind or shape.items.count(number) < len(shape.items):
        return False
    if not set(map(type, rows)) <= {list, tuple} or set(map(len, rows)) != {len(shape.items)}:
        return False
    numbers = list(chain.from_iterable(rows))
    if not set(map(type, numbers)) <= ({int, float} if number.kind == "float" else {int}):
        return False
    # A NaN would pass min and max, and spoils only the sum.
    return bool(low <= min(numbers) and max(numbers) <= high and not isnan(sum(numbers)))


def _tagged(base: type[R], raw: dict[str, Any]) -> type[R]:
    if "is" not in raw:
        return base
    tag = str(raw["is"])
    if tag not in TAGGED and (load := DEFERRED.get(tag.partition("/")[0])):
        load()
    kind = TAGGED.get(tag)
    if kind is None or not issubclass(kind, base):
        raise BadValue(f"is of an unknown kind, “{tag[:40]}”")
    return kind


def _choice(raw: object, shape: Shape) -> object:
    choices = shape.choices or (False, True)
    if type(raw) is not type(choices[0]) or raw not in choices:
        raise BadValue(f"must be {listed((str(c).lower() or 'empty' for c in choices), 'or')}")
    return raw


def _bounds(field: Field, largest: int) -> tuple[float, float]:
    return -largest if field.low is None else field.low, largest if field.high is None else field.high


def _number(raw: Any, shape: Shape, largest: int) -> Any:
    if shape.field.kind == "squares":
        return _mask(raw)
    if type(raw) is not int and (shape.kind == "int" or type(raw) is not float):
        raise BadValue("must be a whole number" if shape.kind == "int" else "must be a number")
    low, high = _bounds(shape.field, largest)
    if not low <= raw <= high:
        raise BadValue(f"must be within the limit of {low:,} to {high:,}")
    return raw


def _text(raw: object, field: Field, longest: int) -> str:
    if not isinstance(raw, str) or (not raw.isascii() and _SURROGATE.search(raw)):
        raise BadValue("must be text")
    if field.low and not raw.strip():
        raise BadValue("cannot be empty")
    if field.kind == "dice" and raw:
        try:
            dice.parse(raw)
        except BadInput as error:
            raise BadValue(f"is not a roll: {str(error).rstrip('.')}") from None
    if len(raw) > (field.high or longest):
        raise BadValue(f"is longer than the limit of {field.high or longest:,} characters")
    if field.kind in ("icon", "image") and not _KEY.fullmatch(raw):
        raise BadValue("must be made of small letters, digits and hyphens")
    return field.tidy(raw) if field.tidy else raw
