"""The archives of Python code. The first screen needs only app.zip, and the others are fetched later."""

from __future__ import annotations

import asyncio
import sys
from contextlib import suppress
from importlib.machinery import ModuleSpec
from typing import Any

import js

from engine.limits import BadInput

from .dom import BrowserError, document

_FIRST, _REST = "app.zip", "rest.zip"
_fetching = asyncio.Lock()


class NotDownloaded(Exception):
    """The error for code that is needed before rest.zip has arrived. Await `fetch_rest`, and try again."""


def require_rest() -> None:
    """Raise `NotDownloaded` unless rest.zip has come. Importing any of its modules does the same."""
    if _REST not in sys.path:
        raise NotDownloaded


def read(name: str, is_late: bool = False) -> bytes:
    """Return a file that the build has put in the `ui` package."""
    if is_late:
        require_rest()
    files: dict[str, bytes] = sys.modules["sitecustomize"].files_in(_REST if is_late else _FIRST)
    return files[f"ui/{name}"]


async def _fetch(folder: str, name: str, what: str) -> None:
    """Put the archive on `sys.path`, unless it is there. Callers that overlap share one download."""
    if name in sys.path:
        return
    async with _fetching:
        with suppress(BrowserError):
            if name not in sys.path:
                archive = (await (await js.fetch(folder + name)).arrayBuffer()).to_bytes()
                # A host or a network may answer with a page of its own.
                if archive.startswith(b"PK"):
                    with open(name, "wb") as file:
                        file.write(archive)
                    sys.path.append(name)
    if name not in sys.path:
        raise BadInput(f"{what} did not download. Check the connection and try again.")


async def fetch_rest() -> None:
    await _fetch(document.documentElement.dataset.app, _REST, "That part of Inchmat")


async def prefetch_rest() -> None:
    """Fetch rest.zip before anybody has asked for it. A failure is silent: whoever needs it fetches it again."""
    with suppress(BadInput):
        await fetch_rest()


async def fetch_roster_reader(for_workbook: bool) -> None:
    """Make openpyxl importable for a workbook, or else ftfy. Neither is part of the first download."""
    name = "workbook.zip" if for_workbook else "decoder.zip"
    await _fetch(document.documentElement.dataset.runtime, name, "The part of Inchmat that reads rosters")


class _Finder:
    """An import finder that raises `NotDownloaded` for a module in rest.zip, until that has arrived."""

    def __init__(self) -> None:
        self._late = set(read("rest.txt").decode().split())

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if name in self._late:
            require_rest()
        return None


def install() -> None:
    sys.meta_path.insert(1, _Finder())
