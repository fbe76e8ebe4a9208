"""IndexedDB, with its faults as exceptions."""

from __future__ import annotations

import asyncio
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

import js
from pyodide.ffi import to_js
from pyscript.ffi import create_proxy

from . import PREFIX
from .dom import BrowserError, exists

_STORES = ("encounters", "index", "revisions", "sheets", "images")

# A store, a key, and the value to put there, or None to delete it.
Write = tuple[str, str, "bytes | str | None"]


class StorageError(Exception):
    """Its text is the browser's name for the fault, such as QuotaExceededError."""


async def _outcome(source: Any, success: str, *failures: str) -> None:
    future: asyncio.Future[bool] = asyncio.get_event_loop().create_future()
    settle = create_proxy(lambda event: None if future.done() else future.set_result(event.type == success))
    for kind in (success, *failures):
        source.addEventListener(kind, settle)
    try:
        if not await future:
            raise StorageError(source.error.name if exists(source.error) else "AbortError")
    finally:
        for kind in (success, *failures):
            source.removeEventListener(kind, settle)
        settle.destroy()


def _fault(error: Exception) -> StorageError:
    named = re.search(r"\w+Error", str(error))
    return StorageError(named[0] if named else "Unavailable")


def _from_js(value: Any) -> bytes | None:
    if not exists(value):
        return None
    return (
        bytes(value.to_bytes()) if hasattr(value, "to_bytes") and hasattr(value, "byteLength") else str(value).encode()
    )


class Database:
    def __init__(self) -> None:
        self._connection: Any = None

    async def _open(self) -> None:
        request = js.indexedDB.open(PREFIX, 1)
        create = create_proxy(lambda _: [request.result.createObjectStore(store) for store in _STORES] and None)
        request.onupgradeneeded = create
        try:
            await _outcome(request, "success", "error")
        finally:
            create.destroy()
        self._connection = request.result

    async def _transaction(self, stores: Iterable[str], mode: str, work: Callable[[Any], Any]) -> Any:
        transaction = None
        try:
            if self._connection is None:
                await self._open()
            transaction = self._connection.transaction(to_js(list(stores)), mode)
            result = work(transaction)
            transaction.commit()
            await _outcome(transaction, "complete", "abort")
        except (BrowserError, StorageError, AttributeError, ImportError) as error:
            if transaction is None:
                # Safari drops connections of pages in the background: the next try opens a new one.
                self._connection = None
            else:
                with suppress(BrowserError):
                    transaction.abort()
            raise _fault(error) from None
        return result

    async def get(self, store: str, key: str) -> bytes | None:
        request = await self._transaction([store], "readonly", lambda t: t.objectStore(store).get(key))
        return _from_js(request.result)

    async def keys(self, store: str) -> list[str]:
        request = await self._transaction([store], "readonly", lambda t: t.objectStore(store).getAllKeys())
        return [str(key) for key in request.result]

    async def items(self, store: str) -> dict[str, bytes]:
        keys, values = await self._transaction(
            [store], "readonly", lambda t: (t.objectStore(store).getAllKeys(), t.objectStore(store).getAll())
        )
        return {str(key): _from_js(value) or b"" for key, value in zip(keys.result, values.result, strict=True)}

    async def write(self, writes: Iterable[Write], claim: str = "") -> None:
        """All or nothing. If `claim` has been made before, nothing: it fails with ConstraintError."""

        def work(transaction: Any) -> None:
            if claim:
                transaction.objectStore("revisions").add(1, claim)
            for store, key, value in writes:
                if value is None:
                    transaction.objectStore(store).delete(key)
                else:
                    transaction.objectStore(store).put(to_js(value), key)

        await self._transaction(_STORES, "readwrite", work)


def ask_to_persist() -> None:
    # Firefox would put a question to the user.
    if (
        hasattr(js.navigator, "storage")
        and hasattr(js.navigator.storage, "persist")
        and "Firefox" not in js.navigator.userAgent
    ):
        js.navigator.storage.persist()
