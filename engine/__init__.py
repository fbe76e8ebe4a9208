"""Inchmat's rules engine. `__all__`, and the `__all__` of the two games, is its whole public interface."""

from .board import Board, Portal, Template
from .core.configuring import Configure
from .core.deeds import EndTurn
from .core.editing import AddEffect, ChangeHp, Edit, Place
from .core.fight import Fight
from .core.game import new_encounter, time_elapsed
from .core.mapping import AddZone, SetFog, SetPortal
from .core.moving import Move, squares_left
from .core.mustering import Add, Recruit, Remove
from .core.order import Finish, Seat, Start
from .core.plan import Refused
from .core.players import players_view
from .core.state import Zone
from .core.step import RollNeeded
from .formats.saves import load, save
from .limits import BadInput
from .systems import entwined, mage_wars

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
    "entwined",
    "load",
    "mage_wars",
    "new_encounter",
    "players_view",
    "save",
    "squares_left",
    "time_elapsed",
]
