"""Mage Wars PnP: its sheets and its commands."""

from ...kernel.game import register
from ...model.effects import Effect
from .deeds import Attack, Cast, Flourish, FreeAction, OtherDeed, UseAbility
from .game import MageWars
from .rulings import Interrupt
from .sheet import Ability, Sheet, Spell, Weapon
from .state import current_dv

__all__ = [
    "Ability",
    "Attack",
    "Cast",
    "Effect",
    "Flourish",
    "FreeAction",
    "Interrupt",
    "OtherDeed",
    "Sheet",
    "Spell",
    "UseAbility",
    "Weapon",
    "current_dv",
]

register(MageWars())
