"""The keyboard. A cursor on the mat drives the same gestures as a pointer."""

from __future__ import annotations

from functools import partial

from ui.browser import dom
from ui.controller.modes import Drawing, Holding, Placing
from ui.features.turn.unit_actions import UnitActions
from ui.kit.action_table import ActionTable
from ui.kit.actions import Action, action_of
from ui.kit.page import OpenDialog
from ui.mat.camera import WAYS
from ui.mat.geometry import Point
from ui.mat.gesture import square_of
from ui.mat.pointers import Pointers

# The keys that these signs are on in a Latin layout.
_BY_PLACE = {"BracketLeft": "[", "BracketRight": "]", "Minus": "-", "Equal": "+"}
_ALIASES = {"=": "+", "backspace": "delete"}
_FIND = "ctrl+k"


class Keys:
    def __init__(self, turn: UnitActions, pointers: Pointers, actions: ActionTable) -> None:
        self._turn, self._page, self._hand = turn, turn.page, turn.hand
        self._pointers, self._mat = pointers, pointers.mat
        self._actions = actions

    def _meant(self, typed: str, place: str, shifted: bool) -> str:
        """Return the key that was meant: its character if that means something here, or else its physical position."""
        key = _ALIASES.get(typed.lower(), typed.lower())
        if self._actions.has_key(key) or (
            key.isascii() and key.isalnum() and key not in ("dead", "process", "unidentified")
        ):
            return key
        if place.startswith("Key") and not (len(key) == 1 and key.isascii()):
            return place.removeprefix("Key").lower()
        if shifted:
            return key
        return place.removeprefix("Digit") if place.startswith("Digit") else _BY_PLACE.get(place, key)

    def pressed(self, event: dom.Event) -> None:
        # Filling in a form from the browser's memory sends a key event with none of a key's fields.
        if not getattr(event, "key", ""):
            return
        page, key = self._page, self._meant(event.key, event.code, event.shiftKey)
        if key not in ("enter", " "):
            page.taps.forget()
        elif event.repeat and dom.closest(event, "input, textarea") is None:
            # A key that is held down must not press whatever comes up next.
            event.preventDefault()
            return
        # Many layouts need AltGr, or Option, for a bracket. While a word is composed, the keys choose its letters.
        if (event.altKey and event.key not in ("[", "]")) or getattr(event, "isComposing", False):
            return
        if (event.ctrlKey and not event.altKey) or event.metaKey:
            key = "ctrl+y" if key == "z" and event.shiftKey else f"ctrl+{key}"
        if key == _FIND and event.repeat:
            event.preventDefault()
        elif action := self._in_dialog(page.dialog, key) if page.dialog else self._action(key, event):
            event.preventDefault()
            page.run(action)

    def _in_dialog(self, dialog: OpenDialog, key: str) -> Action | None:
        """Return a key's action in a dialog. The palette can lead anywhere, so it does not open over unsaved work."""
        return dialog.action_for(key) or (self._actions.for_key(key) if key == _FIND and not dialog.unsaved else None)

    def _action(self, key: str, event: dom.Event) -> Action | None:
        way = key.removeprefix("arrow")
        # What is typed while a dialog's code downloads is meant for that dialog.
        is_typing = self._page.is_downloading or dom.closest(event, "input, select, textarea") is not None
        if is_typing and key not in ("escape", _FIND):
            return None
        if key.startswith("ctrl+"):
            return self._actions.for_key(key)
        if self._page.strip and (answer := self._page.strip.action_for(key)):
            return None if event.repeat else answer
        if key == "escape":
            return partial(self._escape, dom.closest(event, "#drawer") is not None)
        if way in WAYS and dom.closest(event, "#drawer") is None:
            return partial(self._mat.framing.pan_step if event.shiftKey else self._move_cursor, way)
        if key in ("enter", " "):
            return self._confirmation(key, event)
        if event.repeat and key not in "+-":
            return None
        if key.isascii() and key.isdigit() and not self._actions.has_key(key):
            return action_of(dom.document.querySelector(f"[data-key='{key}']"))
        return self._actions.for_key(key)

    def _escape(self, is_in_drawer: bool) -> None:
        self._pointers.cancel()
        self._turn.cancel()
        if is_in_drawer:
            # There the arrow keys scroll, so the keyboard needs a way back to the mat.
            self._page.focus_main()

    def _move_cursor(self, way: str) -> None:
        hand, state, mat = self._hand, self._page.state, self._mat
        dx, dy = WAYS[way]
        unit = hand.subject(state)
        if not (isinstance(hand.mode, (Holding, Drawing, Placing)) or (hand.aiming and hand.aiming.at_square)):
            self._turn.pick_up()
        if not state.mat:
            return
        x, y = hand.cursor or (unit and unit.at) or square_of(mat.camera.on_mat(mat.camera.middle))
        x, y = hand.nearest_spot(state.board, (x + dx, y + dy), state.units[hand.held].size if hand.held else 1)
        hand.point_at((x, y))
        dom.focus("#window")
        mat.framing.bring_into_view((x + 0.5, y + 0.5))
        self._page.speak(mat.draw_cursor())
        if mat.gesture:
            mat.gesture.drag(self._spot())

    def _spot(self) -> Point:
        """Return the cursor's point on the mat: its square's top-left corner for walls, and otherwise its middle."""
        x, y = self._hand.cursor or (0, 0)
        inset = 0.0 if self._hand.tool == "walls" else 0.5
        return x + inset, y + inset

    def _confirmation(self, key: str, event: dom.Event) -> Action | None:
        hand, turn = self._hand, self._turn
        if key == " " and hand.held and hand.cursor:
            return hand.add_waypoint
        if (portal := dom.closest(event, "[data-portal]")) is not None:
            return action_of(portal)
        if dom.closest(event, "button, a, summary") is not None:
            return None
        if hand.placing and hand.cursor:
            return partial(turn.gather, hand.placing, hand.cursor)
        if hand.held and hand.cursor and not self._mat.gesture:
            return partial(turn.put_down, hand.cursor)
        if hand.aiming and hand.aiming.tentative:
            return turn.offers.confirm_aim
        if hand.aiming and hand.aiming.offer.can_stop:
            return turn.offers.stop_choosing
        if self._mat.gesture or (isinstance(hand.mode, Drawing) and hand.cursor):
            return self._stroke
        if (miniature := dom.closest(event, "[data-unit]")) is not None:
            return partial(turn.touch, dom.attribute(miniature, "data-unit"))
        return turn.pick_up

    def _stroke(self) -> None:
        """Start a keyboard gesture at the cursor, or finish the one in progress."""
        gesture, self._mat.gesture = self._mat.gesture, None
        if gesture:
            gesture.drop(self._spot())
        elif (gesture := self._pointers.presses.begin(self._spot(), False)).is_instant:
            gesture.tap()
        else:
            self._mat.gesture = gesture
            self._page.speak("Started. Move with the arrow keys, and press Enter again to finish.")
