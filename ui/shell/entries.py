"""The shell's rows of the table of actions: the menu's pages, the drawer, the view and the theme."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from ui.browser import archives, dom
from ui.browser.preferences import prefer, preference
from ui.kit.action_table import ActionSpec, ActionTable, BarButton, MenuPage, MenuSection
from ui.mat.gm_mat import GmMat
from ui.shell.updates import Updates


class ShellEntries:
    def __init__(self, mat: GmMat, actions: ActionTable, updates: Updates, last_backup: Callable[[], str]) -> None:
        self._page, self._mat, self._actions = mat.page, mat, actions
        self._updates, self._last_backup = updates, last_backup

    def prepare_row(self) -> ActionSpec:
        """Return the row that leads the menu. The other pages come after the features' rows."""
        return self._menu_page("Prepare", "pencil-ruler", "This encounter", "Creatures, map, notes, party, forecast")

    def rows(self) -> list[ActionSpec]:
        page, framing, updates, menu_page = self._page, self._mat.framing, self._updates, self._menu_page
        # fmt: off
        return [
            menu_page("Table", "tv", "Players and help", "Player screen, phones, true size, print, theme", on_top=True),
            menu_page("Share", "share-2", "Encounters and files", "Export a file, or send a link", on_top=True),
            menu_page("Backups", "hard-drive-download", "Encounters and files"),
            menu_page("Help", "circle-help", "Players and help", "Guide, rulebook, keys"),
            ActionSpec("Update Inchmat", "refresh-cw", updates.update, "Players and help",
                       when=lambda: updates.is_ready),

            ActionSpec("Sheet", "sliders-horizontal", partial(page.toggle_drawer, "sheet"), key="s"),
            ActionSpec("Log", "scroll-text", partial(page.toggle_drawer, "log"), key="l"),
            ActionSpec("Zoom in", "zoom-in", partial(framing.zoom, 1.25), key="+"),
            ActionSpec("Zoom out", "zoom-out", partial(framing.zoom, 0.8), key="-"),
            ActionSpec("Fit the mat", "scan", framing.fit, key="0",
                       button=BarButton("tools", shown=lambda: page.state.mat, folded=self._shows_whole_mat)),

            *(_theme_row(name, label) for name, label in (("", "System"), ("light", "Light"), ("dark", "Dark"))),
        ]
        # fmt: on

    def _menu_page(
        self, name: MenuPage, icon: str, under: MenuSection, holds: str = "", on_top: bool = False
    ) -> ActionSpec:
        button = BarButton("top, if wide") if on_top else None
        return ActionSpec(name, icon, partial(self.menu, name), under, purpose=holds, button=button)

    def menu(self, name: MenuPage | None = None) -> None:
        from ui.shell.menu import Menu, Submenu

        # The menu shows when the last backup was made, and drawing cannot wait for that code to download.
        if name in (None, "Backups"):
            archives.require_rest()
        parts = self._page, self._actions, self._last_backup
        self._page.show(Submenu(*parts, name) if name else Menu(*parts))

    def _shows_whole_mat(self) -> bool:
        camera, board = self._mat.camera, self._page.state.board
        fits = board.columns * camera.scale <= camera.width and board.rows * camera.scale <= camera.height
        return fits and self._mat.framing.fitted is not None


def _theme_row(name: str, label: str) -> ActionSpec:
    def choose() -> None:
        prefer("theme", name)
        dom.document.documentElement.dataset.theme = name

    button = BarButton("themes", label=label, pressed=lambda: preference("theme") == name)
    return ActionSpec(f"{label} theme", "sun-moon", choose, button=button)
