"""A simulated fight that is open as a copy. It says so, and the players see none of it."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from functools import partial

from ui.kit.actions import Action
from ui.kit.notice import Notice
from ui.kit.page import Page
from ui.storage.open_encounter import OpenEncounter


def simulation_notice(
    page: Page,
    encounter: OpenEncounter,
    leave: Callable[[Action], Awaitable[None]],
    open_latest: Callable[[str], Awaitable[None]],
) -> Notice:
    async def back() -> None:
        copy = encounter.key
        if not await encounter.open_stored(encounter.real_key):
            await open_latest(copy)
        encounter.end_simulation()
        page.open_drawer("forecast")
        await encounter.stored.mark(copy, "deleted")

    choices = (
        ("Next turn", page.controller.redo),
        ("Back to the real fight", partial(leave, back)),
        ("Keep it", encounter.end_simulation),
    )
    return Notice("A simulated fight, hidden from the players.", choices, alert=False)
