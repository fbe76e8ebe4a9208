"""The page's few listeners, each of which hands on to an action."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from ui.browser import dom
from ui.kit.actions import Action, action_of
from ui.kit.page import Page
from ui.kit.taps import Tap
from ui.shell.long_press import LongPress

_CONTROLS = "[data-do], button, a, label, input, select, summary"


def _tap_of(page: Page, event: dom.Event) -> Tap | None:
    """Return the tap for a click, or None if it hit no control. Clicks on the mat are left to its gestures."""
    control = dom.closest(event, "label")
    control = dom.closest(event, _CONTROLS) if control is None else control
    if control is None or (event.detail and dom.exists(control.closest("#window"))):
        return None
    do = dom.attribute(control, "data-do")
    meaning = (
        *(do, dom.attribute(control, "data-arg"), dom.attribute(control, "aria-label") or control.textContent),
        *(dom.attribute(control, "aria-pressed"), dom.attribute(control, "aria-expanded"), page.dialog),
        # These controls act on one unit in one state, so their meaning changes with the clock.
        page.state.clock if dom.exists(control.closest("#dock, #order, #cards, #messages, .target")) else None,
    )
    point = (event.clientX, event.clientY) if event.detail else None
    return Tap(event.timeStamp, point, getattr(event, "pointerType", ""), (do, control), meaning)


class Arrivals(NamedTuple):
    """The handlers for input from outside the page's own controls: keys, files, pasted text and links."""

    key: Callable[[dom.Event], None]
    files: Callable[[Sequence[Any]], object]
    cells: Callable[[str], object]
    link: Action
    rule: Callable[[str], object]
    guide: Callable[[str], object]
    # For files that are dropped on the mat or on a unit. It is also given the point on screen, and any unit's id.
    dropped: Callable[[Sequence[Any], tuple[float, float], str], object] | None = None
    # For a long press or a right-click on a unit in the order, on a card or in the dock. It is given the unit's id.
    open_up: Callable[[str], object] | None = None


def listen(page: Page, arrivals: Arrivals, has_unsaved: Callable[[], bool]) -> None:
    open_up = arrivals.open_up
    long_press = LongPress((lambda unit: page.run(partial(open_up, unit))) if open_up else None)

    def clicked(event: dom.Event) -> None:
        if (tap := _tap_of(page, event)) is None:
            return
        if long_press.swallows(event) or page.taps.is_stray(tap):
            event.preventDefault()
            return
        page.taps.last = tap
        if (number := dom.closest(event, "[data-overtype] input")) is not None:
            # These fields come filled in, so what is typed next replaces the number.
            dom.offer_to_type(f"[id='{number.id}']")
        action = action_of(dom.closest(event, "[data-do]"))
        if (link := dom.closest(event, "[data-rule]")) is not None:
            action = partial(arrivals.rule, dom.attribute(link, "data-rule"))
        if (link := dom.closest(event, "[data-guide]")) is not None:
            action = partial(arrivals.guide, dom.attribute(link, "data-guide"))
        if action:
            event.preventDefault()
            page.run(action)
        page.taps.done(tap)

    def typed(event: dom.Event) -> None:
        page.taps.forget()
        control = event.target
        if action := action_of(control, "data-input"):
            page.drop_complaint()
            page.run(
                partial(action, ("yes" if control.checked else "no") if control.type == "checkbox" else control.value)
            )

    def submitted(event: dom.Event) -> None:
        event.preventDefault()
        if page.dialog:
            page.run(page.dialog.submit)
        page.taps.done(page.taps.last)

    def dismissed(event: dom.Event) -> None:
        # A "cancel" event that cannot be prevented closes the dialog anyway, and a "close" event follows.
        if page.dialog and (event.cancelable if event.type == "cancel" else not dialog.open):
            event.preventDefault()
            page.run(page.dialog.dismiss)

    def take_files(event: dom.Event, files: dom.Element) -> None:
        if files.length:
            event.preventDefault()
            page.taps.forget()
            page.run(partial(arrivals.files, list(files)))

    def dropped(event: dom.Event) -> None:
        files, unit = event.dataTransfer.files, dom.closest(event, "[data-unit]")
        if arrivals.dropped and files.length and (unit is not None or dom.closest(event, "#window") is not None):
            event.preventDefault()
            page.taps.forget()
            key = "" if unit is None else dom.attribute(unit, "data-unit")
            page.run(partial(arrivals.dropped, list(files), (event.clientX, event.clientY), key))
        else:
            take_files(event, files)

    def picked(event: dom.Event) -> None:
        take_files(event, event.target.files)
        event.target.value = ""

    def pasted(event: dom.Event) -> None:
        text = event.clipboardData.getData("text/plain")
        # A spreadsheet puts a picture of its cells on the clipboard too.
        if "\t" not in text and "\n" not in text.strip():
            take_files(event, event.clipboardData.files)
        elif page.dialog.takes_pasted_text if page.dialog else dom.closest(event, "input, textarea") is None:
            event.preventDefault()
            page.run(partial(arrivals.cells, text))

    def leaving(event: dom.Event) -> None:
        if has_unsaved() or (page.dialog and page.dialog.unsaved):
            event.preventDefault()
            # Older browsers ignore `preventDefault` here, and heed only this.
            event.returnValue = "unsaved"

    document, dialog = dom.document, dom.by_id("dialog")
    dom.listen(document, "click", clicked)
    dom.listen(document, "input", typed)
    dom.listen(document, "submit", submitted)
    dom.listen(document, "keydown", arrivals.key)
    dom.listen(dialog, "cancel", dismissed)
    dom.listen(dialog, "close", dismissed)
    dom.listen(dom.by_id("open"), "change", picked)
    dom.listen(document, "dragover", lambda event: event.preventDefault())
    dom.listen(document, "drop", dropped)
    dom.listen(document, "paste", pasted)
    dom.listen(dom.window, "hashchange", lambda _: page.run(arrivals.link))
    dom.listen(dom.window, "beforeunload", leaving)
