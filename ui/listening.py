"""The page's few listeners, each of which hands on to an action."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .browser import device, dom
from .gestures import keys

if TYPE_CHECKING:
    from .app import App


def listen(app: App) -> None:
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
        app.dispatch(".dismiss", "")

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
