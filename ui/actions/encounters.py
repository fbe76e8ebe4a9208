"""From one encounter to another."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..dialogs.encounters import Encounters, Summary
from ..dialogs.setting_up import NewEncounter, NextEncounter
from ..opening import leave, open_sample, open_stored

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


def next_one(app: App, _: str) -> None:
    app.show(NextEncounter(app))


async def take_over(app: App, _: str) -> None:
    app.shelf.forget_missing()
    if not await open_stored(app, app.keeper.key, steal=True):
        app.open(app.fight)
