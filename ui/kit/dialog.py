"""The frame of a dialog. One is open at a time."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from typing import Any

from ui.kit.html import Child, Html, h
from ui.kit.notice import Notice, notice_view
from ui.kit.page import OpenDialog, Page
from ui.kit.widgets import icon_button


class Dialog:
    title = ""
    look = ""
    # Whether it stays open after a command.
    stays = False

    def __init__(self, page: Page) -> None:
        self.page = page
        self.back: OpenDialog | None = None

    @property
    def unsaved(self) -> bool:
        """Whether it holds work that would be a loss, or leads back to a dialog that does."""
        return bool(self.back and self.back.unsaved)

    def body(self) -> Child:
        raise NotImplementedError

    def footer(self) -> Child:
        return None

    def shown(self) -> None: ...

    def submit(self) -> Any: ...

    @property
    def take_image(self) -> Callable[[bytes], Awaitable[None]] | None:
        """What to do with an image that is opened meanwhile, if it has a use for one."""
        return None

    def close(self) -> None:
        self.page.show(self.back)

    def dismiss(self) -> None:
        """The cross, or Escape."""
        self.close()

    def view(self, notice: Notice | None) -> Html:
        footer = self.footer()
        return h(
            "form",
            h("div.top", h("h2", self.title, id="dialog-title"), icon_button("Close", self.dismiss, "x")),
            h("div.body", self.body(), tabindex=0, id="dialog-body"),
            h(
                "div.message",
                notice_view(notice, self.page.answer, self.page.dismiss_notice),
                role="alert" if notice and notice.alert else "status",
            ),
            footer and h("div.bottom", footer),
            novalidate=True,
            autocomplete="off",
        )
