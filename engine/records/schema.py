"""Reads a record's annotations into shapes, which drive the codec, the forms and the rosters."""

from __future__ import annotations

import builtins
import sys
from collections.abc import Mapping
from functools import cache
from types import GenericAlias, NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

from .record import Audience, Field, Record

_SCALARS = {int: "int", float: "float", bool: "bool", str: "text"}


class Shape(NamedTuple):
    """The type of a field. `kind` is int, float, bool, text, choice, record, list, map or row (a fixed tuple)."""

    kind: str
    field: Field = Field()
    optional: bool = False
    choices: tuple[Any, ...] = ()
    record: type[Record] = Record
    items: tuple[Shape, ...] = ()
    audience: Audience = Audience.GM

    @property
    def item(self) -> Shape:
        return self.items[0]


_KNOWN: dict[type[Record], dict[str, Shape]] = {Record: {}}


def shapes(record: type[Record]) -> dict[str, Shape]:
    if record not in _KNOWN:
        own, inherited = record.__annotations__, shapes(record.__mro__[1])
        _KNOWN[record] = {
            name: _declared(own[name], record) if name in own else inherited[name] for name in record.FIELDS
        }
    return _KNOWN[record]


def _declared(hint: object, record: type[Record]) -> Shape:
    shape = _written(hint, record.__module__) if isinstance(hint, str) else _shape(hint)
    return shape if shape.audience else shape._replace(audience=record.AUDIENCE)


class _Unchecked:
    """A stand-in for a form of `typing`, whose checks of its arguments would be a tenth of the page's start."""

    def __init__(self, form: Any, *marks: Audience) -> None:
        self._form, self._marks = form, marks

    def __getitem__(self, given: object) -> GenericAlias:
        return GenericAlias(self._form, (given if type(given) is tuple else (given,)) + self._marks)


_FORMS = {
    "Annotated": _Unchecked(Annotated),
    "Literal": _Unchecked(Literal),
    "Public": _Unchecked(Annotated, Audience.EVERYONE),
    "Own": _Unchecked(Annotated, Audience.OWN_SIDE),
}


@cache
def _written(hint: str, module: str) -> Shape:
    names = vars(sys.modules[module])
    # Compiling annotations shows at start-up, so a plain name is only looked up.
    return _shape(names.get(hint) or vars(builtins).get(hint) or eval(hint, names, _FORMS))


def editable(record: type[Record]) -> dict[str, Shape]:
    return {name: shape for name, shape in shapes(record).items() if shape.field.label}


def _shape(hint: Any) -> Shape:
    if isinstance(hint, type) and hint in _SCALARS:
        return Shape(_SCALARS[hint])
    origin, args = get_origin(hint), get_args(hint)
    if origin is Annotated:
        marks = {"audience" if isinstance(mark, Audience) else "field": mark for mark in args[1:]}
        return _shape(args[0])._replace(**marks)
    if origin in (Union, UnionType):
        (inner,) = (arg for arg in args if arg is not NoneType)
        return _shape(inner)._replace(optional=True)
    if origin is Literal:
        return Shape("choice", choices=args)
    if origin is Mapping:
        return Shape("map", items=(_shape(args[1]),))
    if origin is tuple and args[-1] is ...:
        return Shape("list", items=(_shape(args[0]),))
    if origin is tuple:
        return Shape("row", items=tuple(map(_shape, args)))
    return Shape("record", record=hint)


def changes_between(old: Record, new: Record) -> list[str]:
    """Return the editable fields that differ, in words."""
    changes = []
    for name, shape in editable(type(new)).items():
        before, after = getattr(old, name), getattr(new, name)
        if before != after:
            short = shape.kind in ("int", "float", "choice")
            change = f" {_shown(before)} → {_shown(after)}" if short else ""
            changes.append(
                shape.field.label + ({True: " on", False: " off"}[after] if shape.kind == "bool" else change)
            )
    return changes


def _shown(value: object) -> str:
    return "empty" if value is None else f"{value:g}" if isinstance(value, float) else str(value)
