"""A page's table of actions. The menu, the bars, the keys, the list of keys and the palette all read it."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, Literal, NamedTuple, get_args

from ui.kit.actions import Action
from ui.kit.html import Html
from ui.kit.widgets import button, icon_button

Condition = Callable[[], bool]
# The menu's pages, each of which a row of that name opens.
MenuPage = Literal["Prepare", "Share", "Backups", "Table", "Help"]
# Where an action is in the menu: under one of its headings, or on one of its pages.
MenuSection = Literal["This encounter", "Encounters and files", "Players and help", MenuPage]
# A narrow screen hides "top, if wide", and folds "tools" away behind one button. "themes" is in the menu.
Bar = Literal["top", "top, if wide", "rail", "tools", "themes"]


class BarButton(NamedTuple):
    """An action's button on a bar. `word` shows under its icon, and `label` replaces the action's own.

    In a fight, a tool is behind the button "Tools" whenever it is `folded`.
    """

    bar: Bar
    word: str = ""
    label: str = ""
    shown: Condition = lambda: True
    enabled: Condition = lambda: True
    pressed: Condition | None = None
    folded: Condition = lambda: False


class ActionSpec(NamedTuple):
    """An action: one row of the table. The palette lists it `when` it applies, even with no menu, key or button."""

    label: str
    # The name of a Lucide icon. The build ships every icon that the source names.
    icon: str
    # It may be a coroutine function. The page redraws afterwards, and shows any `BadInput` as a notice.
    run: Action
    menu: MenuSection | None = None
    # The shortcut, in lower case. "ctrl+" means Cmd too.
    key: str = ""
    # What the menu says under the label, and the list of keys in its place.
    purpose: str = ""
    button: BarButton | None = None
    when: Condition = lambda: True


class ButtonState(NamedTuple):
    """A snapshot of a bar's button. A bar is redrawn only when one of these differs."""

    action: ActionSpec
    button: BarButton
    enabled: bool
    pressed: bool | None
    folded: bool


class ActionTable:
    def __init__(self, actions: Iterable[ActionSpec] = ()) -> None:
        self._by_label: dict[str, ActionSpec] = {}
        self._by_key: dict[str, ActionSpec] = {}
        self._by_bar: dict[Bar, list[tuple[ActionSpec, BarButton]]] = {}
        self.add(actions)

    def add(self, actions: Iterable[ActionSpec]) -> None:
        for action in actions:
            if action.label in self._by_label or action.key in self._by_key:
                raise ValueError(f"Another action has the label or the key of “{action.label}”.")
            self._by_label[action.label] = action
            if action.key:
                self._by_key[action.key] = action
            if action.button:
                self._by_bar.setdefault(action.button.bar, []).append((action, action.button))

    def run(self, label: str) -> object:
        return self._by_label[label].run()

    def applicable(self) -> list[ActionSpec]:
        return [action for action in self._by_label.values() if action.when()]

    def menu(self) -> dict[MenuSection, list[ActionSpec]]:
        actions = self.applicable()
        return {section: [each for each in actions if each.menu == section] for section in get_args(MenuSection)}

    def button(self, label: str, text: str = "", look: str = "", **more: object) -> Html:
        """Draw the action of this label as a button, which says `text` if that is given."""
        return button(text or label, partial(self.run, label), self._by_label[label].icon, look, **more)

    def icon_button(self, label: str, text: str = "", word: str = "", **more: Any) -> Html:
        return icon_button(text or label, partial(self.run, label), self._by_label[label].icon, word=word, **more)

    def has_key(self, key: str) -> bool:
        return key in self._by_key

    def for_key(self, key: str) -> Action | None:
        """Return what the key does now, or None if it has no action that applies."""
        action = self._by_key.get(key)
        return action.run if action and action.when() else None

    def key_list(self) -> list[tuple[str, str]]:
        """Return each key with its purpose."""
        return [(key, action.purpose or action.label) for key, action in self._by_key.items()]

    def bar(self, bar: Bar) -> list[ButtonState]:
        return [
            ButtonState(action, shown, shown.enabled(), shown.pressed() if shown.pressed else None, shown.folded())
            for action, shown in self._by_bar.get(bar, ())
            if shown.shown() and action.when()
        ]

    def bar_button(self, state: ButtonState) -> Html:
        shown = state.button
        return self.icon_button(
            state.action.label, shown.label, shown.word, disabled=not state.enabled, aria_pressed=state.pressed
        )
