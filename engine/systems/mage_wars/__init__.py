"""Mage Wars PnP: its sheets and its commands."""

from ...kernel.game import register
from ...model.effects import Effect
from .deeds import Attack, Cast, Flourish, FreeAction, OtherDeed, UseAbility, Wield
from .game import MageWars
from .rulings import AddDice, Interrupt
from .sheet import Ability, Sheet, Spell, Weapon
from .state import current_dv

__all__ = [
    "Ability",
    "AddDice",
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
    "Wield",
    "current_dv",
]

register(MageWars(), "thecoursebooks.com")
