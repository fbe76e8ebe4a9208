"""From one encounter to another."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..dialogs.encounters import Encounters, Summary
from ..dialogs.setting_up import NewEncounter, NextEncounter
from ..keeping import tabs
from ..opening import leave, open_sample

if TYPE_CHECKING:
    from ..app import App


async def show(app: App, _: str) -> None:
    dialog = Encounters(app)
    app.show(dialog)
    await dialog.refresh()


def new(app: App, _: str) -> None:
    app.show(NewEncounter(app))


def summary(app: App, _: str) -> None:
    app.show(Summary(app))


async def sample(app: App, name: str) -> None:
    await leave(app, lambda: open_sample(app, name))


async def next_one(app: App, _: str) -> None:
    await tabs.latest_fight(app)
    app.show(NextEncounter(app))


async def take_over(app: App, _: str) -> None:
    await tabs.take_over(app)


def keep_mine(app: App, _: str) -> None:
    tabs.keep_as_copy(app)
