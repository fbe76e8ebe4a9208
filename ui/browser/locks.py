"""One tab at a time."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from typing import Any

import js
from pyscript.ffi import create_proxy

from . import PREFIX
from .dom import BrowserError, options, spawn


class Lock:
    """Held until released. `on_lost` is called if another tab has it, or takes it."""

    # A page that is being reloaded may hold it a moment longer.
    _PATIENCE_MS = 400

    def __init__(self, name: str, steal: bool, on_lost: Callable[[], None]) -> None:
        self._released: asyncio.Future[None] = asyncio.get_event_loop().create_future()
        if hasattr(js.navigator, "locks"):
            spawn(self._hold(f"{PREFIX}:{name}", steal, on_lost))

    async def _hold(self, name: str, steal: bool, on_lost: Callable[[], None]) -> None:
        async def keep(_: Any) -> None:
            await self._released

        callback = create_proxy(keep)
        how = options(steal=True) if steal else options(signal=js.AbortSignal.timeout(self._PATIENCE_MS))
        try:
            await js.navigator.locks.request(name, how, callback)
        except BrowserError:
            if not self._released.done():
                self.release()
                on_lost()
        finally:
            callback.destroy()

    def release(self) -> None:
        if not self._released.done():
            self._released.set_result(None)
