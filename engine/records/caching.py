"""The one way to cache what follows from frozen data. No cache may change a result.

    @cached
    def groups(state: Encounter) -> dict[str, Group]: ...

A function of small plain values, such as a dice notation, needs only `functools.lru_cache`.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast, overload

from .record import Record

F = TypeVar("F", bound=Callable[..., Any])

_NOTHING = object()
_BY_VALUE = frozenset((int, bool, str))
# The flag on the code of a function that takes `*args`. `inspect` has it too, but is slow to import.
_VARARGS = 0x04
_set_results = vars(Record)["_results"].__set__


@overload
def cached(work: F) -> F: ...
@overload
def cached(*, keep: int) -> Callable[[F], F]: ...
def cached(work: F | None = None, *, keep: int = 0) -> F | Callable[[F], F]:
    """Cache a function whose arguments are positional and frozen.

    Results are stored on the first argument, a record, and live as long as it does. Other arguments must be hashable.

    With `keep`, only that many of the latest results are stored, and arguments other than texts and integers are
    compared by identity. Use it for a large result, or for an argument that is no record, such as 50,000 walls.
    """
    return _on_record(work) if work else lambda work: _latest(work, keep)


def prime(work: Any, argument: object, result: object) -> None:
    """Give a cached function of one argument its result, where the caller had a quicker way to find it."""
    work.prime(argument, result)


def _results_on(record: Record) -> dict[Any, Any]:
    if getattr(record, "_results", None) is None:
        _set_results(record, {})
    results: dict[Any, Any] = cast(Any, record)._results
    return results


def _arity(work: Callable[..., Any]) -> int:
    """Return how many arguments a function takes, or 0 if that varies. A lookup without `*args` costs half."""
    plain = getattr(work, "__wrapped__", work)
    code = getattr(plain, "__code__", None)
    return 0 if code is None or code.co_flags & _VARARGS or plain.__defaults__ else code.co_argcount


def _on_record(work: F) -> F:
    def lookup_one(record: Any) -> Any:
        try:
            return record._results[work]
        except (AttributeError, KeyError):
            pass
        result = _results_on(record)[work] = work(record)
        return result

    def lookup_two(record: Any, other: Any) -> Any:
        try:
            return record._results[work, other]
        except (AttributeError, KeyError):
            pass
        result = _results_on(record)[work, other] = work(record, other)
        return result

    def lookup_many(record: Any, *rest: Any) -> Any:
        try:
            return record._results[work, rest]
        except (AttributeError, KeyError):
            pass
        result = _results_on(record)[work, rest] = work(record, *rest)
        return result

    vars(lookup_one)["prime"] = lambda record, result: _results_on(record).setdefault(work, result)
    lookups: dict[int, Any] = {1: lookup_one, 2: lookup_two}
    return cast(F, wraps(work, updated=())(lookups.get(_arity(work), lookup_many)))


def _latest(work: F, keep: int) -> F:
    # The arguments are stored too, so that their ids cannot be reused.
    results: dict[Any, Any] = {}
    # Most calls repeat the one before.
    last: tuple[Any, Any] = (_NOTHING, None)

    def store(key: Any, entry: tuple[Any, Any]) -> Any:
        nonlocal last
        results[key] = last = entry
        if len(results) > keep:
            del results[next(iter(results))]
        return entry[1]

    def lookup_one(argument: Any) -> Any:
        if argument is last[0]:
            return last[1]
        return store(id(argument), results.pop(id(argument), None) or (argument, work(argument)))

    def lookup_two(first: Any, second: Any) -> Any:
        nonlocal last
        arguments, result = last
        if arguments is not _NOTHING and arguments[0] is first and arguments[1] is second:
            return result
        if keep == 1:
            entry = last = (first, second), work(first, second)
            return entry[1]
        key = (
            (first,) if type(first) in _BY_VALUE else id(first),
            (second,) if type(second) in _BY_VALUE else id(second),
        )
        return store(key, results.pop(key, None) or ((first, second), work(first, second)))

    def lookup_many(*args: Any) -> Any:
        key: tuple[Any, ...] = tuple(map(id, args))
        if not _BY_VALUE.isdisjoint(map(type, args)):
            key = tuple([(arg,) if type(arg) in _BY_VALUE else id(arg) for arg in args])
        return store(key, results.pop(key, None) or (args, work(*args)))

    def prime_one(argument: Any, result: Any) -> None:
        nonlocal last
        results[id(argument)] = last = argument, result
        if len(results) > keep:
            del results[next(iter(results))]

    vars(lookup_one)["prime"] = prime_one
    lookups: dict[int, Any] = {1: lookup_one, 2: lookup_two}
    return cast(F, wraps(work, updated=())(lookups.get(_arity(work), lookup_many)))
