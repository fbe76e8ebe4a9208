"""The menu, and the pages that it leads to, such as Share and Table."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from engine.kernel.game import HOMES, TITLES
from engine.words import listed
from ui.kit.action_table import ActionSpec, ActionTable, MenuPage, MenuSection
from ui.kit.dialog import Dialog
from ui.kit.html import Child, Html, h
from ui.kit.page import Page
from ui.kit.widgets import button, icon

_SECTIONS: tuple[MenuSection, ...] = ("This encounter", "Encounters and files", "Players and help")
# These pages make way for what is chosen on them, such as the player screen or a download.
_CLOSE_AT_ONCE: tuple[MenuPage, ...] = ("Share", "Table")


class Menu(Dialog):
    title = "Inchmat"
    look = "wide"

    def __init__(self, page: Page, actions: ActionTable, last_backup: Callable[[], str]) -> None:
        super().__init__(page)
        self.actions, self.last_backup = actions, last_backup

    def choose(self, label: str) -> object:
        return self.actions.run(label)

    def _item(self, action: ActionSpec) -> Html:
        note = self.last_backup() if action.label == "Backups" else action.purpose
        item = h(
            "button.item",
            icon(action.icon),
            h("b", action.label),
            type="button",
            on_press=partial(self.choose, action.label),
            aria_description=note or None,
            aria_pressed=action.button.pressed() if action.button and action.button.pressed else None,
        )
        # The note lies over the button and not in it, so that the button's name is its label alone.
        return h("div.noted", item, h("small", note, aria_hidden=True)) if note else item

    def body(self) -> Child:
        rows = self.actions.menu()
        return h("div.menu.columns", (h("section", h("h3", name), map(self._item, rows[name])) for name in _SECTIONS))


class Submenu(Menu):
    """One page of the menu. A bar or the palette may open it too."""

    look = ""

    def __init__(self, page: Page, actions: ActionTable, last_backup: Callable[[], str], name: MenuPage) -> None:
        super().__init__(page, actions, last_backup)
        self.name, self.title = name, name
        self._menu = page.dialog if type(page.dialog) is Menu else None

    def choose(self, label: str) -> object:
        if self.name in _CLOSE_AT_ONCE:
            self.page.show(None)
        return self.actions.run(label)

    def go_back(self) -> None:
        self.page.show(self._menu)

    def body(self) -> Child:
        return (
            self.name == "Backups" and h("p.aside", self.last_backup()),
            h("div.menu", map(self._item, self.actions.menu()[self.name])),
            self.name == "Table" and self._themes(),
            self.name == "Help" and _credits(),
        )

    def footer(self) -> Child:
        return bool(self._menu) and button("Back to the menu", self.go_back, "arrow-left")

    def _themes(self) -> Child:
        themes = (
            button(each.button.label, partial(self.actions.run, each.action.label), aria_pressed=each.pressed)
            for each in self.actions.bar("themes")
        )
        return h("h3", "Theme"), h("div.choices", themes, role="group", aria_label="Theme")


def _credits() -> Html:
    games = listed(f"{TITLES[key]} ({home})" for key, home in HOMES.items() if home)
    credit = f"An unofficial aid for {games}. Miniatures from game-icons.net, CC BY 3.0. "
    return h("p.aside", credit, h("a", "Licences", href="licences.txt", target="_blank"))
