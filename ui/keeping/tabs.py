"""An encounter that another tab has, or has had."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import TYPE_CHECKING

from engine.core.fight import Fight
from engine.limits import BadInput

from ..browser.database import StorageError
from ..opening import find_player_screen, open_stored
from .keeper import lock_for

if TYPE_CHECKING:
    from ..app import App

_reclaiming = asyncio.Lock()


async def latest_fight(app: App) -> Fight:
    """The open encounter as it is stored, if another tab has saved it since. All that leaves this tab starts here."""
    keeper = app.keeper
    await keeper.settled()
    if keeper.status == "failed":
        return app.fight
    with suppress(StorageError):
        if (await app.shelf.entry(keeper.key)).revision > keeper.revision:
            found = await app.shelf.load(keeper.key)
            # This tab may have saved it meanwhile.
            await keeper.settled()
            if found and found[1].revision > keeper.revision:
                if keeper is app.keeper and not keeper.has_unsaved:
                    keeper.revision = found[1].revision
                    app.catch_up(found[0])
                return found[0]
    return app.fight


async def take_over(app: App) -> None:
    if not await open_stored(app, app.keeper.key, steal=True):
        app.open(app.fight)
    await find_player_screen(app)


def keep_as_copy(app: App) -> None:
    app.open(app.fight.renamed(copy_name(app.state.name)))


def copy_name(name: str) -> str:
    return f"{name[:110]} (copy)"


async def reclaim(app: App, wanted: Fight | None = None) -> None:
    """Becomes the writer if the other tab has gone. A `wanted` change is made if the fight is still the same."""
    shown = app.fight
    async with _reclaiming:
        if app.keeper.status == "elsewhere" and not app.keeper.has_unsaved:
            await _become_writer(app)
    if wanted is None:
        return
    if app.keeper.status == "elsewhere":
        raise BadInput("Nothing was changed, as another tab has this encounter.")
    if app.fight is shown:
        app.commit(wanted, forward=wanted.cursor > shown.cursor)
    else:
        app.inform("Nothing was changed, as another tab had played on. This is the fight as it left it.")


async def _become_writer(app: App) -> None:
    keeper, lock = app.keeper, lock_for(app.keeper.key)
    try:
        await lock.is_ours()
        await latest_fight(app)
        if keeper is app.keeper and not lock.elsewhere:
            app.keep(keeper.key, keeper.revision, lock)
            await find_player_screen(app)
    finally:
        if app.keeper.lock is not lock:
            lock.release()


@asynccontextmanager
async def alone_with(app: App, key: str, name: str) -> AsyncIterator[None]:
    """For changing a stored encounter, which no other tab may have open."""
    lock = None if key == app.keeper.key and app.keeper.status != "elsewhere" else lock_for(key)
    try:
        if lock and not await lock.is_ours():
            raise BadInput(f"“{name}” is open in another tab. Change it there, or close that tab first.")
        yield
    finally:
        if lock:
            lock.release()
