"""Inchmat's rules engine. `__all__`, with those of `powers`, `exploring` and the games, is its public interface."""

from __future__ import annotations

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, Any

from . import powers
from .board import Board, Portal, Template
from .commands.add_units import Add, Recruit, Remove
from .commands.configuring import Configure
from .commands.deeds import EndTurn
from .commands.doors import SetPortal
from .commands.edit_map import AddZone, SetFog
from .commands.edit_units import AddEffect, ChangeHp, Edit, Place
from .commands.flying import Fly
from .commands.moving import Move
from .commands.order import Finish, PlayOn, Seat, Start
from .formats.saves import load, save
from .history.fight import Fight
from .kernel.game import game_of, new_encounter, register_late, time_elapsed
from .kernel.plan import Refused
from .kernel.questions import Answer, AnswerNeeded
from .kernel.step import RollNeeded
from .limits import BadInput
from .model.state import Encounter, Zone
from .rules.movement import squares_left
from .systems import mage_wars
from .visibility.players import players_view

if TYPE_CHECKING:
    from . import exploring
    from .commands.edit_map import LayMap
    from .fifth.blocks import StatBlock
    from .fifth.spells import Spellbook
    from .formats.rosters import Roster
    from .systems import any_game, entwined

__all__ = [
    "Add",
    "AddEffect",
    "AddZone",
    "Answer",
    "AnswerNeeded",
    "BadInput",
    "Board",
    "ChangeHp",
    "Configure",
    "Edit",
    "EndTurn",
    "Fight",
    "Finish",
    "Fly",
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
    "exploring",
    "forecast",
    "load",
    "mage_wars",
    "new_encounter",
    "players_view",
    "powers",
    "read_dungeon",
    "read_roster",
    "read_stat_blocks",
    "save",
    "squares_left",
    "time_elapsed",
]


def forecast(fight: Fight, fights: int = 2_000, seed: int = 0) -> dict[str, Any]:
    """Have the bots play the fight out many times, and return the report that `inchmat forecast --json` prints.

    A fight that is over is forecast from its start. Raises `Refused` if there is no fight to play.
    """
    from .analysis import tally

    state = tally.starting_point(fight)
    result = tally.Forecast(state, seed)
    result.add(0, tally.play_batch(result.state, seed, 0, fights))
    return result.report()


def read_roster(data: bytes | str, state: Encounter) -> Roster:
    """Return the units of a spreadsheet, for this encounter. Raises `BadInput`, naming any cell that is in doubt."""
    from .formats import rosters

    return rosters.read(data, game_of(state))


def read_dungeon(data: bytes | str, state: Encounter, scale: int | None = None) -> LayMap:
    """Return the command that lays a One Page Dungeon or a dungeon of donjon's, from its JSON. Raises `BadInput`.

    `scale` is the squares across each of its cells. By default a cell keeps its length in this encounter's game.
    """
    from .formats import dungeons
    from .formats.text import read_json

    dungeon = dungeons.from_document(read_json(data))
    return dungeons.laid(dungeon, dungeons.usual_scale(dungeon, game_of(state).scale) if scale is None else scale)


def read_stat_blocks(text: str, spells: Spellbook | None = None) -> list[StatBlock]:
    """Return the fifth-edition monsters in plain text, Markdown or JSON. Raises `BadInput` if there is none."""
    from .fifth import blocks

    return blocks.read_stat_blocks(text, spells)


def _entwined() -> ModuleType:
    from .systems import entwined

    return entwined


def _any_game() -> ModuleType:
    from .systems import any_game

    return any_game


def __getattr__(name: str) -> ModuleType:
    if name == "exploring":
        return import_module(".exploring", __name__)
    if load := {"entwined": _entwined, "any_game": _any_game}.get(name):
        return load()
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


register_late("entwined", "Entwined", _entwined, "entwinedrpg.blogspot.com")
register_late("any-game", "Any game", _any_game)
