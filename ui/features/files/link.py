"""A link to share."""

from __future__ import annotations

from typing import NamedTuple

from ui.browser import device
from ui.kit.actions import Action
from ui.kit.dialog import Dialog
from ui.kit.html import Child, h
from ui.kit.page import Page
from ui.kit.widgets import button, labelled


class LinkKind(NamedTuple):
    title: str
    holds: str


ENCOUNTER = LinkKind(
    "A link for another GM",
    "Keep it from your players: it holds hidden creatures, traps and the text of pins. It opens as a copy with new "
    "dice, without images or undo history.",
)
VIEW = LinkKind(
    "Share a link",
    "It is safe for players: it holds only what they see now, without images. It does not change as you play on.",
)
SHEET = LinkKind("Send a sheet", "It opens into the library of whoever follows it. A file has the portrait too.")


class Link(Dialog):
    help = "exports-and-links"

    def __init__(self, page: Page, kind: LinkKind, address: str, copied: bool, export: Action | None) -> None:
        super().__init__(page)
        self.title, self.kind, self.address, self.copied, self.export = kind.title, kind, address, copied, export

    def body(self) -> Child:
        instead = " If it does not open, export a file instead." if self.export else ""
        long = len(self.address) > 8_000 and h("p.aside", f"Some apps cut a link this long.{instead}")
        text = h("textarea.link-text", self.address, readonly=True, rows=1, wrap="off")
        about = h("p", self.copied and "The link is on the clipboard. ", self.kind.holds)
        return about, self._reach(), labelled("Link", text), long

    def footer(self) -> Child:
        is_needed = self._reach() or self.kind is SHEET
        return button("Export a file", self.export, symbol="download") if is_needed and self.export else None

    def _reach(self) -> Child:
        """Return a warning if the link opens only on this computer or this network."""
        where = {"computer": "on this computer", "network": "on this network"}.get(device.served_to())
        instead = " For others, export a file." if self.export else ""
        return where and h("p.caution", f"This link opens only {where}, while Inchmat runs at this address.{instead}")
