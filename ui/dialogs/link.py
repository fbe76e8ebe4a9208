"""A link to share."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..browser import device
from ..html import Child, h
from ..views.widgets import button, labelled
from . import Dialog

if TYPE_CHECKING:
    from ..app import App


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
        return h("p", "The link is on the clipboard. " * self.copied, advice), _reach(), labelled("Link", text), long

    def footer(self) -> Child:
        return bool(_reach()) and button("Export a file", "files.export", symbol="download")


def _reach() -> Child:
    """Who cannot open it."""
    where = {"computer": "on this computer", "network": "on this network"}.get(device.served_to())
    return where and h(
        "p.caution", f"This link opens only {where}, while Inchmat runs at this address. For others, export a file."
    )
