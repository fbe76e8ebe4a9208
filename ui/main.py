"""Starts the page: the GM's table, or the players' screen."""

from __future__ import annotations

import gc
from collections.abc import Callable
from typing import TYPE_CHECKING

from .browser import device, dom
from .views.widgets import built

if TYPE_CHECKING:
    from .app import App


def start() -> None:
    # Starting makes many objects and almost no garbage.
    gc.disable()
    dom.document.documentElement.setAttribute("data-started", "")
    dom.on_unexpected_error(lambda: dom.window.dispatchEvent(dom.window.Event.new("inchmat:failed")))
    dom.spawn(_start())


async def _start() -> None:
    dom.document.body.insertAdjacentHTML("beforeend", built("icons.svg"))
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
    from .browser.database import preference
    from .gestures.pointers import Pointers
    from .opening import open_first

    app = App()
    app.pointers = Pointers(app)
    app.desk.drawer = "log" if device.matches("(min-width: 1200px)") else ""
    await open_first(app)
    await app.keeper.settled()
    _listen(app)
    dom.on_unexpected_error(app.apologise)
    if preference("screen", this_tab=True):
        app.dispatch("screen.connect", "")
    dom.after_paint(lambda: dom.later(lambda: device.work_offline(lambda switch: _offer_update(app, switch)), 300))


def _offer_update(app: App, switch: Callable[[], None]) -> None:
    app.update = switch
    app.inform(
        "A new version of Inchmat is ready. It can wait: it is in the menu too.",
        ("Update now", lambda: app.dispatch("table.update", "")),
    )


def _listen(app: App) -> None:
    from .gestures import keys

    def clicked(event: dom.Event) -> None:
        # What lies on the mat is pressed through its gestures.
        control = dom.closest(event, "[data-do]")
        if control is not None and not (event.detail and control.hasAttribute("data-portal")):
            event.preventDefault()
            app.dispatch(dom.attribute(control, "data-do"), dom.attribute(control, "data-arg"))

    def typed(event: dom.Event) -> None:
        if (control := dom.closest(event, "[data-input]")) is not None:
            value = ("yes" if control.checked else "no") if control.type == "checkbox" else control.value
            app.dispatch(dom.attribute(control, "data-input"), dom.attribute(control, "data-arg"), value)

    def submitted(event: dom.Event) -> None:
        event.preventDefault()
        app.dispatch(dom.attribute(event.target, "data-submit"), "")

    def dismissed(event: dom.Event) -> None:
        event.preventDefault()
        app.dispatch(".close", "")

    def take_files(event: dom.Event, files: dom.Element) -> None:
        from .actions.files import take

        if files.length:
            event.preventDefault()
            app.attempt(take, app, list(files))

    def picked(event: dom.Event) -> None:
        take_files(event, event.target.files)
        event.target.value = ""

    def pasted(event: dom.Event) -> None:
        text = event.clipboardData.getData("text/plain")
        # A spreadsheet puts a picture of its cells on the clipboard too.
        if "\t" not in text and "\n" not in text.strip():
            take_files(event, event.clipboardData.files)
        elif not app.dialog and dom.closest(event, "input, textarea") is None:
            app.dispatch("files.pasted_cells", text)

    def leaving(event: dom.Event) -> None:
        if app.keeper.status == "failed":
            event.preventDefault()

    document, dialog = dom.document, dom.by_id("dialog")
    dom.listen(document, "click", clicked)
    dom.listen(document, "input", typed)
    dom.listen(document, "submit", submitted)
    dom.listen(document, "keydown", lambda event: keys.pressed(app, event))
    dom.listen(dialog, "cancel", dismissed)
    dom.listen(dialog, "close", lambda _: app.show(None) if app.dialog and not dialog.open else None)
    dom.listen(dom.by_id("open"), "change", picked)
    dom.listen(document, "dragover", lambda event: event.preventDefault())
    dom.listen(document, "drop", lambda event: take_files(event, event.dataTransfer.files))
    dom.listen(document, "paste", pasted)
    dom.listen(dom.window, "hashchange", lambda _: app.dispatch("files.open_link", device.fragment()))
    dom.listen(dom.window, "beforeunload", leaving)
