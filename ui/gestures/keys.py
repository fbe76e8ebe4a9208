"""The keyboard. A cursor on the mat drives the same gestures as a pointer."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..browser import dom
from . import playing

if TYPE_CHECKING:
    from ..app import App

WAYS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}

# A key, what it is for, its action and that action's argument.
SHORTCUTS = (
    ("e", "End the turn", "play.end_turn", ""),
    ("m", "Pick up the miniature", "play.pick_up", ""),
    ("o", "All of its actions", "play.more", ""),
    ("n", "Next unit of a shared slot", "play.next_actor", ""),
    ("b", "Let the bot play this turn", "play.bot", ""),
    ("y", "Take a message's first choice, such as “Allow anyway”", "table.notice", "0"),
    ("]", "Select the next unit", "units.cycle", "1"),
    ("[", "Select the previous unit", "units.cycle", "-1"),
    ("w", "Say where the miniature is", "play.where", ""),
    ("delete", "Remove the selection; so does Backspace", "units.remove", ""),
    ("a", "Add units", "units.library", ""),
    ("s", "Sheet", "table.drawer", "sheet"),
    ("l", "Log", "table.drawer", "log"),
    ("d", "Dice box", "help.dice", ""),
    ("r", "Rulebook", "help.rulebook", ""),
    ("+", "Zoom in", "table.zoom", "1.25"),
    ("-", "Zoom out", "table.zoom", "0.8"),
    ("0", "Fit the mat", "table.fit", ""),
    ("?", "This list", "help.keys", ""),
)
_BY_KEY = {key: (action, argument) for key, _, action, argument in SHORTCUTS}


# The keys that these signs are on in a Latin layout.
_BY_PLACE = {"BracketLeft": "[", "BracketRight": "]", "Minus": "-", "Equal": "+"}
_ALIASES = {"=": "+", "backspace": "delete"}


def key_meant(typed: str, place: str, shifted: bool) -> str:
    """What is printed on a key counts if it means something here. Otherwise its place on the keyboard does."""
    key = _ALIASES.get(typed.lower(), typed.lower())
    if key in _BY_KEY or (key.isascii() and key.isalnum() and key not in ("dead", "process", "unidentified")):
        return key
    if place.startswith("Key") and not (len(key) == 1 and key.isascii()):
        return place.removeprefix("Key").lower()
    return key if shifted else place.removeprefix("Digit") if place.startswith("Digit") else _BY_PLACE.get(place, key)


def pressed(app: App, event: dom.Event) -> None:
    key = key_meant(
        getattr(event, "key", "") or "", getattr(event, "code", "") or "", getattr(event, "shiftKey", False)
    )
    if key not in ("enter", " "):
        app.taps.forget()
    elif event.repeat and dom.closest(event, "input, textarea") is None:
        # A key that is held down must not press whatever comes up next.
        event.preventDefault()
        return
    # Many layouts need AltGr, or Option, for a bracket.
    with_alt = getattr(event, "altKey", False)
    if app.dialog or (with_alt and event.key not in ("[", "]")):
        return
    if key != "escape" and dom.closest(event, "input, select, textarea") is not None:
        return
    if _handled(app, key, event):
        event.preventDefault()


def _handled(app: App, key: str, event: dom.Event) -> bool:
    if (event.ctrlKey and not event.altKey) or event.metaKey:
        if key in ("z", "y"):
            app.dispatch("play.redo" if key == "y" or event.shiftKey else "play.undo", "")
        return key in ("z", "y")
    if key == "escape":
        app.pointers.cancel()
        app.dispatch("play.cancel", "")
    elif key.removeprefix("arrow") in WAYS and dom.closest(event, "#drawer") is None:
        _arrow(app, key.removeprefix("arrow"), event.shiftKey)
    elif key in ("enter", " "):
        return _confirmed(app, key, event)
    elif event.repeat and key not in "+-":
        return False
    elif key in _BY_KEY:
        app.dispatch(*_BY_KEY[key])
    elif key.isascii() and key.isdigit():
        if dom.exists(found := dom.document.querySelector(f"[data-key='{key}']")):
            app.dispatch(dom.attribute(found, "data-do"), dom.attribute(found, "data-arg"))
    else:
        return False
    return True


def _arrow(app: App, way: str, pans: bool) -> None:
    desk, state, stage, (dx, dy) = app.desk, app.state, app.display.stage, WAYS[way]
    if pans:
        app.dispatch("table.pan", way)
        return
    unit = desk.subject(state)
    if desk.tool in ("play", "select") and not desk.held and not (desk.aim and desk.aim.offer.aim == "square"):
        app.dispatch("play.pick_up", "")
    if not state.mat:
        return
    middle = stage.camera.on_mat(stage.camera.middle)
    x, y = desk.cursor or (unit and unit.at) or (int(middle[0]), int(middle[1]))
    x, y = desk.cursor = state.board.clamped((x + dx, y + dy), state.units[desk.held].size if desk.held else 1)
    dom.focus("#window")
    app.display.framing.bring_into_view((x + 0.5, y + 0.5))
    app.render()
    app.display.speak(stage.draw_cursor())
    if app.pointers.gesture:
        app.pointers.gesture.drag(_spot(app))


def _spot(app: App) -> tuple[float, float]:
    """Walls run along a square's top and left edges; all else goes through its middle."""
    x, y = app.desk.cursor or (0, 0)
    inset = 0.0 if app.desk.tool == "walls" else 0.5
    return x + inset, y + inset


def _confirmed(app: App, key: str, event: dom.Event) -> bool:
    desk, pointers = app.desk, app.pointers
    if key == " " and desk.held and desk.cursor:
        playing.add_waypoint(app)
    elif (portal := dom.closest(event, "[data-portal]")) is not None:
        app.dispatch("mapping.portal", dom.attribute(portal, "data-arg"))
    elif dom.closest(event, "button, a, summary") is not None:
        return False
    elif desk.held and desk.cursor and not pointers.gesture:
        playing.put_down(app, desk.cursor)
    elif desk.aim and desk.cursor:
        app.dispatch("play.confirm_square", "")
    elif gesture := pointers.gesture:
        pointers.gesture = None
        gesture.drop(_spot(app))
    elif desk.tool != "play" and desk.cursor:
        pointers.gesture = pointers.begin(_spot(app))
        app.display.speak("Started. Move with the arrow keys, and press Enter again to finish.")
    elif (miniature := dom.closest(event, "[data-unit]")) is not None:
        app.dispatch("play.touch", dom.attribute(miniature, "data-unit"))
    else:
        app.dispatch("play.pick_up", "")
    return True
