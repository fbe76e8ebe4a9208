"""A link to share."""

from __future__ import annotations

from ui.browser import device
from ui.kit.actions import Action
from ui.kit.dialog import Dialog
from ui.kit.html import Child, h
from ui.kit.page import Page
from ui.kit.widgets import button, labelled


class Link(Dialog):
    title = "Share a link"
    help = "exports-and-links"

    def __init__(self, page: Page, address: str, copied: bool, export: Action) -> None:
        super().__init__(page)
        self.address, self.copied, self.export = address, copied, export

    def body(self) -> Child:
        advice = (
            "It holds the whole encounter but for its images and its undo history, hidden units included. It "
            "opens as a copy."
        )
        long = len(self.address) > 8_000 and h(
            "p.aside", "Some apps cut a link this long. If it does not open, export a file instead."
        )
        text = h("textarea", self.address, readonly=True, rows=4)
        return h("p", self.copied and "The link is on the clipboard. ", advice), _reach(), labelled("Link", text), long

    def footer(self) -> Child:
        return bool(_reach()) and button("Export a file", self.export, symbol="download")


def _reach() -> Child:
    """Who cannot open it."""
    where = {"computer": "on this computer", "network": "on this network"}.get(device.served_to())
    return where and h(
        "p.caution", f"This link opens only {where}, while Inchmat runs at this address. For others, export a file."
    )
