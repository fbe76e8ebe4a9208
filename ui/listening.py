"""The page's few listeners, each of which hands on to an action."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .browser import device, dom
from .gestures import keys
from .gestures.taps import Tap

if TYPE_CHECKING:
    from .app import App


_CONTROLS = "[data-do], button, a, label, input, select, summary"


def _tap_of(app: App, event: dom.Event) -> Tap | None:
    """None for a click that is on no control. What lies on the mat is pressed through its gestures."""
    control = dom.closest(event, "label")
    control = dom.closest(event, _CONTROLS) if control is None else control
    if control is None or (event.detail and dom.exists(control.closest("#window"))):
        return None
    do = dom.attribute(control, "data-do")
    meaning = (
        *(do, dom.attribute(control, "data-arg"), dom.attribute(control, "aria-label") or control.textContent),
        *(dom.attribute(control, "aria-pressed"), dom.attribute(control, "aria-expanded"), app.dialog),
        # These are for one unit, at one moment of the fight.
        app.state.clock if dom.exists(control.closest("#dock, #order, #cards, #messages, .target")) else None,
    )
    point = (event.clientX, event.clientY) if event.detail else None
    return Tap(event.timeStamp, point, getattr(event, "pointerType", ""), (do, control), meaning)


def listen(app: App) -> None:
    def clicked(event: dom.Event) -> None:
        if (tap := _tap_of(app, event)) is None:
            return
        if app.taps.is_stray(tap):
            event.preventDefault()
            return
        app.taps.last = tap
        if (control := dom.closest(event, "[data-do]")) is not None:
            event.preventDefault()
            app.dispatch(dom.attribute(control, "data-do"), dom.attribute(control, "data-arg"))
        app.taps.done(tap)

    def typed(event: dom.Event) -> None:
        app.taps.forget()
        if (control := dom.closest(event, "[data-input]")) is not None:
            value = ("yes" if control.checked else "no") if control.type == "checkbox" else control.value
            app.dispatch(dom.attribute(control, "data-input"), dom.attribute(control, "data-arg"), value)

    def submitted(event: dom.Event) -> None:
        event.preventDefault()
        app.dispatch(dom.attribute(event.target, "data-submit"), "")
        app.taps.done(app.taps.last)

    def dismissed(event: dom.Event) -> None:
        # Otherwise the browser closes it anyway, and says so next.
        if event.cancelable:
            event.preventDefault()
            app.dispatch(".dismiss", "")

    def take_files(event: dom.Event, files: dom.Element) -> None:
        from .actions.files import take

        if files.length:
            event.preventDefault()
            app.taps.forget()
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
        if app.keeper.has_unsaved or (app.dialog and app.dialog.unsaved):
            event.preventDefault()
            # All that older browsers heed.
            event.returnValue = "unsaved"

    def returned(_: dom.Event) -> None:
        if app.keeper.status == "elsewhere":
            from .keeping.tabs import reclaim

            app.attempt(reclaim, app)

    document, dialog = dom.document, dom.by_id("dialog")
    dom.listen(document, "click", clicked)
    dom.listen(document, "input", typed)
    dom.listen(document, "submit", submitted)
    dom.listen(document, "keydown", lambda event: keys.pressed(app, event))
    dom.listen(dialog, "cancel", dismissed)
    dom.listen(dialog, "close", lambda _: app.dispatch(".dismiss", "") if app.dialog and not dialog.open else None)
    dom.listen(dom.by_id("open"), "change", picked)
    dom.listen(document, "dragover", lambda event: event.preventDefault())
    dom.listen(document, "drop", lambda event: take_files(event, event.dataTransfer.files))
    dom.listen(document, "paste", pasted)
    dom.listen(dom.window, "hashchange", lambda _: app.dispatch("files.open_link", device.fragment()))
    dom.listen(dom.window, "beforeunload", leaving)
    dom.listen(dom.window, "focus", returned)
