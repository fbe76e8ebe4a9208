"""From one encounter to another."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from engine.core.campaign import next_encounter

from ..browser import dom
from ..dialogs.encounters import Encounters, NewFight, Summary, leave
from ..opening import open_sample, open_stored

if TYPE_CHECKING:
    from ..app import App


async def show(app: App, _: str) -> None:
    dialog = Encounters(app)
    app.show(dialog)
    await dialog.refresh()


def new(app: App, _: str) -> None:
    app.show(NewFight(app))


def summary(app: App, _: str) -> None:
    app.show(Summary(app))


async def sample(app: App, name: str) -> None:
    await leave(app, lambda: open_sample(app, name))


async def next_one(app: App, _: str) -> None:
    stem, number = re.findall(r"(?s)^(.*?)(?: (\d{1,6}))?$", app.state.name)[0]
    fight = next_encounter(app.fight, f"{stem[:110]} {int(number or 1) + 1}", dom.random_seed())
    await leave(app, lambda: app.open(fight))


async def take_over(app: App, _: str) -> None:
    app.shelf.forget_missing()
    if not await open_stored(app, app.keeper.key, steal=True):
        app.open(app.fight)
