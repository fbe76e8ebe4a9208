"""A simulated fight that is open as a copy. It says so, and the players see none of it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .browser.preferences import prefer, preference
from .desk import Notice
from .opening import leave, open_latest, open_stored

if TYPE_CHECKING:
    from .app import App


def note(copy: str, real: str) -> None:
    prefer("rehearsal", f"{copy} {real}")


def real_key(key: str) -> str:
    """Of the fight that this one simulates, or else empty."""
    copy, _, real = preference("rehearsal").partition(" ")
    return real if copy == key else ""


def notice(app: App) -> Notice:
    async def back() -> None:
        copy = app.keeper.key
        if not await open_stored(app, app.real_key):
            await open_latest(app, but=copy)
        note("", "")
        app.dispatch("table.drawer", "forecast!")
        await app.shelf.mark(copy, "deleted")

    def keep() -> None:
        note("", "")
        app.real_key = ""

    choices = (
        ("Next turn", lambda: app.dispatch("play.redo", "")),
        ("Back to the real fight", lambda: leave(app, back)),
        ("Keep it", keep),
    )
    return Notice("A simulated fight, hidden from the players.", choices, alert=False)
