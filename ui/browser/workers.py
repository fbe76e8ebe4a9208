"""Pythons off the page's thread."""

from __future__ import annotations

import asyncio

import js
from pyscript.ffi import create_proxy

from .dom import attribute, document, options


def spare_cores() -> int:
    return max(1, min(4, int(getattr(js.navigator, "hardwareConcurrency", 2)) - 1))


class Worker:
    """A Python of its own that answers one request at a time. An empty answer means that it failed."""

    def __init__(self) -> None:
        address = attribute(document.documentElement, "data-app") + "forecast-worker.js"
        self._worker = js.Worker.new(address, options(type="module"))
        self._answer: asyncio.Future[str] | None = None
        self._listener = create_proxy(lambda event: self._settle(getattr(event, "data", "")))
        self._worker.onmessage = self._worker.onerror = self._listener

    def _settle(self, text: str) -> None:
        if self._answer and not self._answer.done():
            self._answer.set_result(text)

    async def ask(self, text: str) -> str:
        self._answer = asyncio.get_event_loop().create_future()
        self._worker.postMessage(text)
        return await self._answer

    def end(self) -> None:
        self._worker.terminate()
        self._worker.onmessage = self._worker.onerror = None
        self._listener.destroy()
        self._settle("")
