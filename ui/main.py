"""Starts the page: the GM's table, or the players' screen."""

from __future__ import annotations

import gc
from collections.abc import Callable
from typing import TYPE_CHECKING

from . import built
from .browser import device, dom

if TYPE_CHECKING:
    from .app import App


def start() -> None:
    # Starting makes many objects and almost no garbage.
    gc.disable()
    dom.document.documentElement.setAttribute("data-started", "")
    dom.on_unexpected_error(lambda: dom.window.dispatchEvent(dom.window.Event.new("inchmat:failed")))
    dom.spawn(_start())


async def _start() -> None:
    dom.document.body.insertAdjacentHTML("beforeend", built.text("icons.svg"))
    if device.query("screen"):
        from .screen.players import PlayersScreen

        PlayersScreen(device.query("screen"))
    else:
        await _start_table()
    gc.freeze()
    gc.enable()
    dom.by_id("loading").remove()
    dom.document.documentElement.setAttribute("data-ready", "")


async def _start_table() -> None:
    from .app import App
    from .browser.offline import work_offline
    from .gestures.pointers import Pointers
    from .listening import listen
    from .opening import find_player_screen, open_first

    app = App()
    app.pointers = Pointers(app)
    app.desk.drawer = "log" if device.matches("(min-width: 1200px)") else ""
    await open_first(app)
    await app.keeper.settled()
    listen(app)
    dom.on_unexpected_error(app.apologise)
    await find_player_screen(app)
    dom.after_paint(lambda: dom.later(lambda: work_offline(lambda switch: _offer_update(app, switch)), 300))


def _offer_update(app: App, switch: Callable[[], None]) -> None:
    app.update = switch
    app.inform(
        "A new version of Inchmat is ready. It can wait: it is in the menu too.",
        ("Update now", lambda: app.dispatch("table.update", "")),
    )
