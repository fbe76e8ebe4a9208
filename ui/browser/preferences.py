"""Small things to remember, for this browser or for this tab. Without storage they are forgotten."""

from __future__ import annotations

from contextlib import suppress

import js

from . import PREFIX
from .dom import BrowserError


def preference(name: str, this_tab: bool = False) -> str:
    try:
        return (js.sessionStorage if this_tab else js.localStorage).getItem(f"{PREFIX}:{name}") or ""
    except (BrowserError, AttributeError):
        return ""


def prefer(name: str, value: str, this_tab: bool = False) -> None:
    with suppress(BrowserError, AttributeError):
        (js.sessionStorage if this_tab else js.localStorage).setItem(f"{PREFIX}:{name}", value)
