"""All that a program needs to write a power and use it. It is `engine.powers`."""

from .commands.powers import Use
from .model.effects import Modifier, Resistance
from .model.powers import Cost, Counter, Power
from .model.results import (
    ChangeCounter,
    Damage,
    Give,
    Heal,
    Interrupt,
    LayZone,
    Lift,
    Pull,
    Push,
    Refresh,
    Revive,
    Summon,
    Teleport,
    Wall,
)

__all__ = [
    "ChangeCounter",
    "Cost",
    "Counter",
    "Damage",
    "Give",
    "Heal",
    "Interrupt",
    "LayZone",
    "Lift",
    "Modifier",
    "Power",
    "Pull",
    "Push",
    "Refresh",
    "Resistance",
    "Revive",
    "Summon",
    "Teleport",
    "Use",
    "Wall",
]
