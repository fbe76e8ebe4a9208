"""A frozen record. Dataclasses cost milliseconds each to define in Pyodide, and are slow to copy."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from enum import IntEnum
from typing import Annotated, Any, ClassVar, NamedTuple, Self, TypeVar, cast, dataclass_transform

T = TypeVar("T")
R = TypeVar("R", bound="Record")

TAGGED: dict[str, type[Record]] = {}
# What imports the records of a prefix of tags, where that is put off until one is needed.
DEFERRED: dict[str, Callable[[], object]] = {}


class Audience(IntEnum):
    """The widest circle of units about which players may know a field. `secrecy.py` applies it."""

    GM = 0
    OWN_SIDE = 1
    EVERYONE = 2


Public = Annotated[T, Audience.EVERYONE]
Own = Annotated[T, Audience.OWN_SIDE]


class Field(NamedTuple):
    """The description of a field, which goes in `Annotated`. A field with a label can be edited by the GM.

    `low` and `high` bound a number, or the length of a text or a list. A save may hold a list as long as
    `stored_high`, where an earlier release let it pass `high`. `tidy` gives a text its one spelling.
    `unit_in` finds the id of a unit in a text, so that players are not sent the id of one that they cannot see.
    """

    label: str = ""
    low: float | None = None
    high: float | None = None
    help: str = ""
    kind: str = ""
    rule: str = ""
    stored_high: int | None = None
    tidy: Callable[[str], str] | None = None
    unit_in: Callable[[str], str] | None = None


@dataclass_transform(frozen_default=True)
class Record:
    """The base class of all frozen data. Subclasses list their fields as annotations, and a `tag` names one in saves.

    The fields of a class that is `kw_only` come after those of its subclasses.
    """

    __slots__ = ("__dict__", "_hash", "_results")
    FIELDS: ClassVar[tuple[str, ...]] = ()
    DEFAULTS: ClassVar[dict[str, Any]] = {}
    # Every field's name as Python's own copy of that text, by which attributes are found faster than by one read in.
    _NAMED: ClassVar[dict[str, Any]] = {}
    TAG: ClassVar[str] = ""
    LAST: ClassVar[tuple[str, ...]] = ()
    # For a record of many fields that are seldom used: those that have their defaults are not stored.
    TERSE: ClassVar[bool] = False
    # The audience of the fields that are marked neither `Public` nor `Own`.
    AUDIENCE: ClassVar[Audience] = Audience.GM

    def __init_subclass__(cls, tag: str = "", kw_only: bool = False) -> None:
        super().__init_subclass__()
        own = [name for name in cls.__annotations__ if not name.isupper()]
        cls.FIELDS = tuple(dict.fromkeys([*cls.FIELDS, *own]))
        if kw_only:
            cls.LAST = tuple(own)
        elif cls.LAST:
            cls.FIELDS = tuple(sorted(cls.FIELDS, key=cls.LAST.__contains__))
        cls.DEFAULTS = cls.DEFAULTS | {name: vars(cls)[name] for name in own if name in vars(cls)}
        cls.TAG, cls._NAMED = tag, cls.DEFAULTS | dict.fromkeys(cls.FIELDS) | cls.DEFAULTS
        # Python 3.14 takes its quick way to an attribute only if it has seen one of that name set on an instance, and
        # the class has no record under that name. It remembers 30 names, so list the busiest fields first.
        specimen = object.__new__(cls)
        for name in cls.FIELDS[:30]:
            if isinstance(vars(cls).get(name), Record):
                delattr(cls, name)
            object.__setattr__(specimen, name, None)
        if tag and TAGGED.setdefault(tag, cls) is not cls:
            raise TypeError(f"{cls.__name__} has the tag of {TAGGED[tag].__name__}, “{tag}”")

    def __init__(self, *values: Any, **named: Any) -> None:
        fields = self.FIELDS
        own = self.DEFAULTS.copy()
        if values:
            own.update(zip(fields, values))  # noqa: B905 - the rest are named or default
        if named:
            own.update(named)
        # A misspelt name must not pass for a missing one, nor a name overrule a place.
        if len(own) != len(fields) or len(values) > len(fields) or (named and named.keys() - fields[len(values) :]):
            raise TypeError(f"{type(self).__name__} takes {', '.join(fields)}")
        _set_fields(self, own)

    def but(self, **changes: Any) -> Self:
        """Return a copy with some fields changed."""
        old = self.__dict__
        own = old | changes
        if len(own) != len(old):
            raise TypeError(f"{type(self).__name__} has no field {set(changes) - set(old)}")
        copy = _blank(type(self))
        _set_fields(copy, own)
        return copy

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"{type(self).__name__} is frozen: use but({name}=...)")

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__

    def __eq__(self, other: object) -> bool:
        return self is other or (type(other) is type(self) and other.__dict__ == self.__dict__)

    def __hash__(self) -> int:
        try:
            return self._hash  # type: ignore[attr-defined, no-any-return]
        except AttributeError:
            _set_hash(self, hash(tuple(map(self.__dict__.__getitem__, self.FIELDS))))
            return hash(self)

    def __repr__(self) -> str:
        shown = (f"{k}={v!r}" for k, v in self.__dict__.items() if v != self.DEFAULTS.get(k, ...))
        return f"{type(self).__name__}({', '.join(shown)})"


# A whole dict is quicker to make than one filled in place, and Python reads attributes from it faster.
_set_fields = vars(Record)["__dict__"].__set__
_set_hash = vars(Record)["_hash"].__set__
_blank = object.__new__


def assembled(kind: type[R], fields: dict[str, Any]) -> R:
    """Return `kind(**fields)` far more quickly, for a caller that has checked the names."""
    record = _blank(kind)
    _set_fields(record, kind._NAMED | fields)
    return record


def parts_of(record: Record, kind: type[T]) -> Iterator[T]:
    """Yield each record of this kind at any depth, starting with the record itself."""
    if isinstance(record, kind):
        yield record
    for value in vars(record).values():
        for part in value if isinstance(value, tuple) else (value,):
            if isinstance(part, Record):
                yield from parts_of(part, kind)


def rewritten(record: R, kind: type[T], rewrite: Callable[[T], T]) -> R:
    """Return the record with each part of this kind, at any depth, replaced by what `rewrite` makes of it."""

    def visit(value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(map(visit, value))
        return rewritten(value, kind, rewrite) if isinstance(value, Record) else value

    new: Any = record.but(**{name: visit(value) for name, value in vars(record).items()})
    new = rewrite(new) if isinstance(new, kind) else new
    return record if new == record else cast(R, new)
