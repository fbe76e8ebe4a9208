"""Inchmat's rules engine. `__all__`, and those of `powers` and the games, is its whole public interface."""

from types import ModuleType
from typing import TYPE_CHECKING

from . import powers
from .board import Board, Portal, Template
from .commands.add_units import Add, Recruit, Remove
from .commands.configuring import Configure
from .commands.deeds import EndTurn
from .commands.doors import SetPortal
from .commands.edit_map import AddZone, SetFog
from .commands.edit_units import AddEffect, ChangeHp, Edit, Place
from .commands.moving import Move
from .commands.order import Finish, PlayOn, Seat, Start
from .formats.saves import load, save
from .history.fight import Fight
from .kernel.game import new_encounter, register_late, time_elapsed
from .kernel.plan import Refused
from .kernel.step import RollNeeded
from .limits import BadInput
from .model.state import Zone
from .rules.movement import squares_left
from .systems import mage_wars
from .visibility.players import players_view

if TYPE_CHECKING:
    from .systems import any_game, entwined

__all__ = [
    "Add",
    "AddEffect",
    "AddZone",
    "BadInput",
    "Board",
    "ChangeHp",
    "Configure",
    "Edit",
    "EndTurn",
    "Fight",
    "Finish",
    "Move",
    "Place",
    "PlayOn",
    "Portal",
    "Recruit",
    "Refused",
    "Remove",
    "RollNeeded",
    "Seat",
    "SetFog",
    "SetPortal",
    "Start",
    "Template",
    "Zone",
    "any_game",
    "entwined",
    "load",
    "mage_wars",
    "new_encounter",
    "players_view",
    "powers",
    "save",
    "squares_left",
    "time_elapsed",
]


def _entwined() -> ModuleType:
    from .systems import entwined

    return entwined


def _any_game() -> ModuleType:
    from .systems import any_game

    return any_game


def __getattr__(name: str) -> ModuleType:
    if load := {"entwined": _entwined, "any_game": _any_game}.get(name):
        return load()
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


register_late("entwined", "Entwined", _entwined, "entwinedrpg.blogspot.com")
register_late("any-game", "Any game", _any_game)
