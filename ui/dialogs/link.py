"""A link to share."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..html import Child, h
from ..views.widgets import labelled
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
        return h("p", "The link is on the clipboard. " * self.copied, advice), labelled("Link", text), long
