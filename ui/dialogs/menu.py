"""The menu."""

from __future__ import annotations

from typing import TYPE_CHECKING

from engine.core.game import GAMES
from engine.words import listed

from ..browser import device
from ..browser.preferences import preference
from ..html import Child, h
from ..views.widgets import button, choices
from . import Dialog

if TYPE_CHECKING:
    pass


class Menu(Dialog):
    title = "Inchmat"
    look = "wide"

    def body(self) -> Child:
        app = self.app
        sections = {
            "This encounter": (
                ("Settings", "table.settings", "settings"),
                ("Add units", "units.library", "user-plus"),
                ("Map and mat", "mapping.dialog", "map"),
                ("Forecast", "forecast.show", "chart-column"),
                ("End the fight", "play.finish", "flag") if app.state.phase == "fight" else None,
                ("Next encounter", "encounters.next_one", "arrow-right"),
            ),
            "Keep and bring": (
                ("New encounter", "encounters.new", "plus"),
                ("Encounters", "encounters.show", "folder-open"),
                ("Open a file", "files.pick", "upload"),
                ("Export", "files.export", "download"),
                ("Share a link", "files.share", "link"),
                ("Save the log", "files.save_log", "scroll-text"),
            ),
            "At the table": (
                ("True size", "table.true_size", "ruler-dimension-line"),
                ("Unlock the mat" if "locked" in app.desk.switches else "Lock the mat", "table.lock", "lock"),
                ("Player screen", "screen.show", "tv"),
                ("Print", "table.paper", "printer"),
                ("Full screen", "table.full_screen", "maximize") if device.can_fill_screen() else None,
            ),
            "Help": (
                ("Rulebook", "help.rulebook", "book-open"),
                ("Keys", "help.keys", "keyboard"),
                ("Update Inchmat", "table.update", "refresh-cw") if app.update else None,
            ),
        }
        lists = (
            h(
                "section",
                h("h3", name),
                h("div.grid", (button(item[0], item[1], symbol=item[2]) for item in items if item)),
            )
            for name, items in sections.items()
        )
        themes = choices(
            "Theme", (("", "System"), ("light", "Light"), ("dark", "Dark")), preference("theme"), "table.theme"
        )
        games = listed(f"{game.title} ({game.home})" for game in GAMES.values())
        credit = f"An unofficial aid for {games}. Miniatures from game-icons.net, CC BY 3.0. "
        return (
            h("div.menu", lists),
            h("h3", "Theme"),
            themes,
            h("p.aside", credit, h("a", "Licences", href="licences.txt", target="_blank")),
        )
