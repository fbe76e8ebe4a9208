"""The rulebook, the keys and the dice box."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..dialogs.help import Keys, Rulebook
from ..dialogs.rolls import DiceBox

if TYPE_CHECKING:
    from ..app import App


def rulebook(app: App, rule: str) -> None:
    app.show(Rulebook(app, rule))


def keys(app: App, _: str) -> None:
    app.show(Keys(app))


def dice(app: App, _: str) -> None:
    app.show(DiceBox(app))
