"""The address, the screen and other windows."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import js

from . import PREFIX
from .dom import BrowserError, document, exists, listen, options, spawn, window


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
