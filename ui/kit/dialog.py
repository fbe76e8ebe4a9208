"""The frame of a dialog. One is open at a time."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Any

from ui.controller.controller import Change
from ui.kit.actions import Action
from ui.kit.help_link import help_link
from ui.kit.html import Child, Html, h
from ui.kit.notice import Notice, notice_view
from ui.kit.page import OpenDialog, Page
from ui.kit.widgets import icon_button

if TYPE_CHECKING:
    from engine.formats.backups import Preset


class Dialog:
    title = ""
    look = ""
    # Whether it stays open after a command.
    stays = False
    # Whether lines that are pasted while it shows are imported, as they are with no dialog open.
    takes_pasted_text = False
    # Whether it is about the unit that is acting.
    of_the_turn = False
    # The section of docs/guide.md that explains it, by its anchor.
    help = ""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.back: OpenDialog | None = None

    @property
    def unsaved(self) -> bool:
        """True if closing would lose work, in this dialog or in one that it leads back to."""
        return bool(self.back and self.back.unsaved)

    def body(self) -> Child:
        raise NotImplementedError

    def footer(self) -> Child:
        return None

    def outlasts(self, change: Change) -> bool:
        """Return whether this dialog still makes sense after a change that was made on another device."""
        if self.of_the_turn and change.new_turn:
            return False
        return self.stays or self.unsaved or change.before.units.keys() <= self.page.state.units.keys()

    def shown(self) -> None: ...

    def submit(self) -> Any: ...

    def action_for(self, key: str) -> Action | None:
        """Return this dialog's own action for a key, if any. Key names are in lower case, such as "ctrl+k"."""
        return None

    @property
    def take_image(self) -> Callable[[bytes], Awaitable[None]] | None:
        """The handler for an image that is opened while this dialog shows, or None if it has no use for one."""
        return None

    async def preset_imported(self, preset: Preset) -> None:
        """Receive the first preset of a file that is opened while this dialog shows."""

    def close(self) -> None:
        self.page.show(self.back)

    def dismiss(self) -> None:
        """Handle the close button or Escape."""
        self.close()

    def view(self, notice: Notice | None) -> Html:
        footer, close = self.footer(), icon_button("Close", self.dismiss, "x")
        return h(
            "form",
            h("div.top", h("h2", self.title, id="dialog-title"), help_link(self.help), close),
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


class Aside(Dialog):
    """A dialog for looking something up. Closing it restores the notice and, if `leads_back`, the previous dialog."""

    def __init__(self, page: Page, leads_back: bool) -> None:
        super().__init__(page)
        self.back = page.dialog if leads_back else None
        self.notice = page.notice

    def close(self) -> None:
        super().close()
        self.page.tell(self.notice)
