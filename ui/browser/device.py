"""The address, the screen, other windows and workers."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import js
from pyscript.ffi import create_proxy

from .database import PREFIX
from .dom import BrowserError, attribute, document, exists, listen, options, spawn, window


def query(name: str) -> str:
    return js.URLSearchParams.new(js.location.search).get(name) or ""


def fragment() -> str:
    return str(js.location.hash)


def page_address() -> str:
    return f"{js.location.origin}{js.location.pathname}"


def set_address(search: str) -> None:
    js.history.replaceState(None, "", page_address() + search)


def now() -> float:
    return float(js.Date.now())


def date_text(milliseconds: float) -> str:
    return str(js.Date.new(milliseconds).toLocaleString(None, options(dateStyle="medium", timeStyle="short")))


def matches(media: str) -> bool:
    return bool(window.matchMedia(media).matches)


def clears_storage_weekly() -> bool:
    """Safari does, unless the app is on the Home Screen."""
    return bool(js.navigator.vendor.startswith("Apple")) and not matches("(display-mode: standalone)")


def screen() -> tuple[int, int, float]:
    """Its short and long sides in CSS pixels, and the device pixels to each of those."""
    short, long = sorted((js.screen.width, js.screen.height))
    return short, long, window.devicePixelRatio


def can_fill_screen() -> bool:
    return bool(getattr(document, "fullscreenEnabled", False))


async def toggle_full_screen() -> None:
    with suppress(BrowserError, AttributeError):
        await (
            document.exitFullscreen()
            if exists(document.fullscreenElement)
            else document.documentElement.requestFullscreen()
        )


class WakeLock:
    """The browser drops the lock whenever the page is hidden, so it is asked for again."""

    def __init__(self) -> None:
        self._wanted = False
        self._held: Any = None
        listen(document, "visibilitychange", lambda _: self._update())

    def want(self, wanted: bool) -> None:
        if wanted != self._wanted:
            self._wanted = wanted
            spawn(self._update())

    async def _update(self) -> None:
        with suppress(BrowserError, AttributeError):
            held, self._held = self._held, None
            if held is not None:
                await held.release()
            if self._wanted and document.visibilityState == "visible":
                self._held = await js.navigator.wakeLock.request("screen")


class Channel:
    def __init__(self, name: str, receive: Callable[[str], Any]) -> None:
        self._channel = js.BroadcastChannel.new(f"{PREFIX}:{name}")
        listen(self._channel, "message", lambda event: receive(event.data))

    def send(self, text: str) -> None:
        self._channel.postMessage(text)


def open_window(search: str, name: str) -> bool:
    return exists(window.open(page_address() + search, f"{PREFIX}-{name}", "popup,width=1280,height=720"))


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


async def work_offline(on_update: Callable[[Callable[[], None]], None]) -> None:
    """Installs the service worker. `on_update` is given the way to switch to a new release that is ready."""
    try:
        workers = js.navigator.serviceWorker
        registration = await workers.register("service-worker.js", options(updateViaCache="none"))
    except (BrowserError, AttributeError):
        return
    if not exists(registration):
        return

    def switch() -> None:
        if exists(registration.waiting):
            listen(workers, "controllerchange", lambda _: js.location.reload())
            registration.waiting.postMessage("switch")
        else:
            js.location.reload()

    def check(_: Any = None) -> None:
        if exists(registration.waiting) and exists(workers.controller):
            on_update(switch)

    def watch(_: Any = None) -> None:
        if exists(registration.installing):
            listen(registration.installing, "statechange", check)

    listen(registration, "updatefound", watch)
    watch()
    check()
