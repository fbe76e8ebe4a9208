"""The rows of the table of actions that open the list of pins, traps and secrets."""

from __future__ import annotations

from functools import partial

from ui.kit.action_table import ActionSpec
from ui.kit.page import Page


def rows(page: Page) -> list[ActionSpec]:
    return [
        ActionSpec("Notes and secrets", "map-pin", partial(_show, page), "Prepare"),
        ActionSpec("Pins, traps and secrets", "map-pin", partial(page.toggle_drawer, "notes"), key="p"),
    ]


def _show(page: Page) -> None:
    page.show(None)
    page.open_drawer("notes")
