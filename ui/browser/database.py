"""IndexedDB, with its faults as exceptions."""

from __future__ import annotations

import asyncio
import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cache
from typing import Any

import js
from pyodide.ffi import to_js
from pyscript.ffi import create_proxy

from . import PREFIX
from .dom import BrowserError, exists, listen
from .preferences import prefer, preference

_STORES = ("encounters", "index", "revisions", "sheets", "images")

# A store, a key, and the value to put there, or None to delete it.
Write = tuple[str, str, object]


_BLOCKED = "The browser does not let this page store anything, as may happen in private mode."
_CAUSES = {
    "QuotaExceededError": "The browser's storage is full.",
    "SecurityError": _BLOCKED,
    "Unavailable": _BLOCKED,
    "VersionError": "A newer version of Inchmat has changed the browser's storage. Reload the page.",
}
# The errors of a connection that the browser has closed, as Safari does in the background.
_DROPPED = ("InvalidStateError", "UnknownError", "AbortError")


class StorageError(Exception):
    """An IndexedDB failure. Its text is the browser's name for it, such as QuotaExceededError."""

    @property
    def is_claimed(self) -> bool:
        """True if a write failed because one of its claims had been made before."""
        return str(self) == "ConstraintError"

    @property
    def cause(self) -> str:
        if str(self) in _DROPPED:
            return f"The browser closed its storage, and it failed again when reopened ({self})."
        return _CAUSES.get(str(self), f"The browser's storage failed ({self}).")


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
    if isinstance(value, str):
        return value.encode()
    if not exists(value):
        return None
    return (
        bytes(value.to_bytes()) if hasattr(value, "to_bytes") and hasattr(value, "byteLength") else str(value).encode()
    )


class Database:
    """The app's database. `on_closed` is called when the browser closes it, perhaps because it was cleared."""

    def __init__(self, on_closed: Callable[[], None]) -> None:
        self._connection: Any = None
        self._opening = asyncio.Lock()
        self._on_closed = on_closed
        self.on_written: Callable[[], None] = lambda: None

    async def _open(self) -> Any:
        async with self._opening:
            if self._connection is None:
                request = js.indexedDB.open(PREFIX, 1)
                create = create_proxy(lambda _: [request.result.createObjectStore(store) for store in _STORES] and None)
                request.onupgradeneeded = create
                try:
                    await _outcome(request, "success", "error")
                finally:
                    create.destroy()
                self._connection = request.result
                for kind in ("close", "versionchange"):
                    listen(self._connection, kind, self._closed)
        return self._connection

    def _closed(self, event: Any) -> None:
        self._forget(event.target)
        self._on_closed()

    def _forget(self, connection: Any) -> None:
        connection.close()
        if connection == self._connection:
            self._connection = None

    async def _transaction(
        self, stores: Iterable[str], mode: str, work: Callable[[Any], Any], again: bool = True
    ) -> Any:
        connection = transaction = None
        try:
            connection = await self._open()
            transaction = connection.transaction(to_js(list(stores)), mode)
            result = work(transaction)
            transaction.commit()
            await _outcome(transaction, "complete", "abort")
        except (BrowserError, StorageError, AttributeError, ImportError) as error:
            if transaction is not None:
                with suppress(BrowserError):
                    transaction.abort()
            fault = _fault(error)
            if str(fault) in _DROPPED and connection is not None:
                self._forget(connection)
            if str(fault) in _DROPPED and again:
                return await self._transaction(stores, mode, work, again=False)
            raise fault from None
        return result

    async def get(self, store: str, key: str) -> bytes | None:
        return (await self.get_each(store, [key])).get(key)

    async def get_each(self, store: str, keys: Sequence[str]) -> dict[str, bytes]:
        """Return the stored value of each key, leaving out the keys that have none."""
        requests = await self._transaction([store], "readonly", lambda t: list(map(t.objectStore(store).get, keys)))
        found = zip(keys, (_from_js(request.result) for request in requests), strict=True)
        return {key: data for key, data in found if data is not None}

    async def get_object(self, store: str, key: str) -> Any:
        """Return one of the browser's own objects that `write` has stored, such as a folder's handle, or None."""
        request = await self._transaction([store], "readonly", lambda t: t.objectStore(store).get(key))
        return request.result

    async def keys(self, store: str) -> list[str]:
        request = await self._transaction([store], "readonly", lambda t: t.objectStore(store).getAllKeys())
        return [str(key) for key in request.result.to_py(depth=1)]

    async def items(self, store: str) -> dict[str, bytes]:
        keys, values = await self._transaction(
            [store], "readonly", lambda t: (t.objectStore(store).getAllKeys(), t.objectStore(store).getAll())
        )
        # An array crosses from the browser far faster as a whole than item by item.
        pairs = zip(keys.result.to_py(depth=1), values.result.to_py(depth=1), strict=True)
        return {str(key): _from_js(value) or b"" for key, value in pairs}

    async def write(self, writes: Sequence[Write], *claims: str) -> None:
        """Apply the writes in one transaction. If any of the `claims` was made before, fail with ConstraintError."""

        def work(transaction: Any) -> None:
            for claim in claims:
                transaction.objectStore("revisions").add(1, claim)
            shelves = {store: transaction.objectStore(store) for store in {write[0] for write in writes}}
            for store, key, value in writes:
                if value is None:
                    shelves[store].delete(key)
                else:
                    shelves[store].put(value if isinstance(value, str) else to_js(value), key)

        await self._transaction(_STORES, "readwrite", work)
        self.on_written()


@cache
def ask_to_persist() -> None:
    """Ask for persistent storage, once a visit. Firefox prompts the user, so it is asked only once ever."""
    if "Firefox" in js.navigator.userAgent and preference("asked-to-persist"):
        return
    prefer("asked-to-persist", "yes")
    with suppress(BrowserError, AttributeError):
        js.navigator.storage.persist()
