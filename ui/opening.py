"""Opening a fight, and leaving one. Whatever goes wrong, the page opens on some fight."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from engine.limits import BadInput

from .browser import device, dom
from .browser.database import StorageError
from .browser.preferences import preference
from .desk import Notice
from .keeping.keeper import lock_for

if TYPE_CHECKING:
    from .app import App

LINK = "#share="


def open_sample(app: App, name: str = "") -> None:
    from engine.samples import NAMES, sample

    app.open(sample(name or NAMES[0], dom.random_seed()))
    app.desk.hint = f"Drag {app.state.units[app.desk.actor].name} to move, then choose an action."


async def open_stored(app: App, key: str, steal: bool = False) -> bool:
    # The lock first, or its holder could save once more after the load.
    lock, found = lock_for(key, steal), None
    try:
        await lock.is_ours()
        found = await app.shelf.load(key)
    finally:
        if not found:
            lock.release()
    if found:
        app.open(found[0], key, found[1].revision, lock)
    return bool(found)


async def open_latest(app: App, but: str = "") -> None:
    """The encounter last played, or else the first sample."""
    for entry in await app.shelf.entries():
        if not entry.status and entry.key != but:
            try:
                if await open_stored(app, entry.key):
                    return
            except BadInput:
                continue
    open_sample(app)


async def open_first(app: App) -> None:
    fault: BadInput | None = None
    key = device.query("encounter")
    try:
        if device.fragment().startswith(LINK):
            from engine.formats.links import from_fragment

            app.open(from_fragment(device.fragment()))
        elif device.query("sample"):
            open_sample(app, device.query("sample"))
        elif (stored := key or preference("last")) and await open_stored(app, stored):
            app.display.framing.resume()
            _remind(app)
        elif key:
            raise BadInput(
                "That encounter is not stored in this browser. To bring one over, export it or share it as a link."
            )
    except BadInput as error:
        fault = error
    except StorageError:
        pass
    if not hasattr(app, "fight"):
        try:
            await open_latest(app)
        except StorageError:
            # Its first save will fail too, and say so.
            open_sample(app)
    if fault:
        app.desk.notice = app.explained(fault)
    app.render()


def _remind(app: App) -> None:
    if device.clears_storage_weekly() and app.keeper.revision > 1:
        text = (
            "Safari erases a site's fights after seven days without a visit, so export them. On the Home Screen "
            "Inchmat keeps them, but starts empty: export first, then open the file there."
        )
        app.inform(text, ("Export everything", lambda: app.dispatch("files.export_all", "")))


async def find_player_screen(app: App) -> None:
    """One that this tab had before a reload, or that another tab has left behind."""
    if not app.broadcast and (preference("screen", this_tab=True) or preference("last-screen")):
        from .screen.broadcast import rejoin

        await rejoin(app)


async def leave(app: App, go: Callable[[], Any]) -> None:
    """Goes on once the open encounter is safely stored, or the GM accepts that it is not."""
    await app.keeper.settled()
    if app.dialog and app.dialog.unsaved:
        app.tell(Notice("This sheet has changes that would be lost.", (("Leave anyway", go),)))
    elif app.keeper.overtaken:
        keep = ("Keep mine as a copy", lambda: app.dispatch("encounters.keep_mine", ""))
        app.tell(Notice("Your last change here is not saved, and would be lost.", (keep, ("Leave anyway", go))))
    elif app.keeper.has_unsaved:
        choices = (("Export it", lambda: app.dispatch("files.export", "")), ("Leave anyway", go))
        app.tell(Notice("The open fight is not saved, and would be lost.", choices))
    else:
        app.attempt(go)
