"""Any game: its sheet, its settings and its commands."""

from ...kernel.game import register
from ...model.effects import Effect
from .budget import budgets_left
from .deeds import Attack, MoveAgain, Spend
from .game import GenericGame
from .presets import PRESETS
from .rulings import Roll, SetAdvantage
from .scores import Scores
from .settings import Budget, Settings
from .sheet import Number, Sheet

__all__ = [
    "PRESETS",
    "Attack",
    "Budget",
    "Effect",
    "MoveAgain",
    "Number",
    "Roll",
    "Scores",
    "SetAdvantage",
    "Settings",
    "Sheet",
    "Spend",
    "budgets_left",
]

register(GenericGame(Settings()))
