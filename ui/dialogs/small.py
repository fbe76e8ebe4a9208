"""The menu, and dialogs of a line or two."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from engine.limits import BadInput
from engine.records.codec import BadValue

from ..browser import device
from ..browser.database import preference
from ..html import Child, h
from ..views.widgets import button, choices, labelled, submit
from . import Dialog

if TYPE_CHECKING:
    from ..app import App


class Question(Dialog):
    def __init__(
        self, app: App, title: str, label: str, answered: Callable[[str], object], numeric: bool = False
    ) -> None:
        super().__init__(app)
        self.title, self.label, self.answered, self.numeric = title, label, answered, numeric
        self.text = ""

    def typed(self, _: str, text: str) -> None:
        self.text = text

    def body(self) -> Child:
        mode = "numeric" if self.numeric else None
        return labelled(
            self.label, h("input", value=self.text, autofocus=True, inputmode=mode, id="answer", data_input=".typed")
        )

    def footer(self) -> Child:
        return submit("OK")

    def submit(self, _: str) -> None:
        if not self.text.strip():
            raise BadInput(f"{self.label} cannot be empty.")
        try:
            self.answered(self.text.strip())
        except BadValue as error:
            error.path = [self.label]
            raise


class Link(Dialog):
    title = "Share a link"

    def __init__(self, app: App, address: str, copied: bool) -> None:
        super().__init__(app)
        self.address, self.copied = address, copied

    def body(self) -> Child:
        advice = (
            "It holds the whole encounter but for its images and its undo history, hidden units included. It "
            "opens as a copy."
        )
        long = len(self.address) > 8_000 and h(
            "p.aside", "Some apps cut a link this long. If it does not open, export a file instead."
        )
        text = h("textarea", self.address, readonly=True, rows=4)
        return h("p", "The link is on the clipboard. " * self.copied, advice), labelled("Link", text), long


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
        credit = (
            "An unofficial aid for Mage Wars PnP (thecoursebooks.com) and Entwined (entwinedrpg.blogspot.com). "
            "Miniatures from game-icons.net, CC BY 3.0. "
        )
        return (
            h("div.menu", lists),
            h("h3", "Theme"),
            themes,
            h("p.aside", credit, h("a", "Licences", href="licences.txt", target="_blank")),
        )
