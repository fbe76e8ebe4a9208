"""Dialogs. One is open at a time, and `data-do=".name"` calls its method of that name."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ..desk import Notice
from ..html import Child, Html, h
from ..views import frame
from ..views.widgets import icon_button

if TYPE_CHECKING:
    from ..app import App


class Dialog:
    title = ""
    look = ""
    # Whether it stays open after a command, and whether an image that is opened meanwhile is for it.
    stays = False
    takes_image = False

    def __init__(self, app: App) -> None:
        self.app = app
        self.back: Dialog | None = None

    @property
    def unsaved(self) -> bool:
        """Whether it holds work that would be a loss, or leads back to a dialog that does."""
        return bool(self.back and self.back.unsaved)

    def body(self) -> Child:
        raise NotImplementedError

    def footer(self) -> Child:
        return None

    def shown(self) -> None: ...

    def submit(self, _: str) -> Any: ...

    async def take_image(self, data: bytes) -> None: ...

    def close(self, _: str = "") -> None:
        self.app.show(self.back)

    def dismiss(self, _: str = "") -> None:
        """The cross, or Escape."""
        self.close()

    def view(self, notice: Notice | None) -> Html:
        footer = self.footer()
        return h(
            "form",
            h("div.top", h("h2", self.title, id="dialog-title"), icon_button("Close", ".dismiss", "x")),
            h("div.body", self.body(), tabindex=0, id="dialog-body"),
            h("div.message", frame.notice(notice), role="alert" if notice and notice.alert else "status"),
            footer and h("div.bottom", footer),
            data_submit=".submit",
            novalidate=True,
            autocomplete="off",
        )
