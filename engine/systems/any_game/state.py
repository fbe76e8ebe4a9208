"""What a fight of any game keeps, and a unit's numbers as its settings read them."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from math import prod
from operator import attrgetter
from typing import Annotated

from ... import dice
from ...kernel.game import current_turn
from ...model import state, units
from ...model.effects import in_force, modified
from ...model.fields import MOST_SQUARES
from ...model.state import Encounter
from ...model.units import Unit
from ...records import Field, Own, Public, cached
from ...rules.powers.saves import Advantage as Advantage
from .settings import Settings
from .sheet import Sheet

# The fields of a status, for each budget in turn.
SPENT = ("first", "second", "third", "fourth")
USUAL_SQUARES = 6


class Status(units.Status, tag="any-game/status"):
    """A unit's advantage, and its death saves, and its spending since its turn began.

    The spending is not on `Turn`, as some is out of turn. It is below 0 once a power has given an extra action.
    """

    first: Public[Annotated[int, Field("First budget spent", -20, 20, rule="A6")]] = 0
    second: Public[Annotated[int, Field("Second budget spent", -20, 20, rule="A6")]] = 0
    third: Public[Annotated[int, Field("Third budget spent", -20, 20, rule="A6")]] = 0
    fourth: Public[Annotated[int, Field("Fourth budget spent", -20, 20, rule="A6")]] = 0
    advantage: Own[Annotated[Advantage, Field("Its next roll has", rule="A16")]] = "none"
    saves_made: Public[Annotated[int, Field("Death saves made", 0, 3, rule="F7")]] = 0
    saves_failed: Public[Annotated[int, Field("Death saves failed", 0, 3, rule="F7")]] = 0


class Turn(state.Turn, tag="any-game/turn"):
    attacks: Own[Annotated[int, Field("Attacks made", 0, rule="A10")]] = 0
    # Whether the unit began this turn at 0 HP.
    down: Own[bool] = False


class GameState(state.GameState, tag="any-game/play"):
    """The state of initiative in a fight.

    `ranks` has the shared roll of each side, or of each kind of foe (A2, A5). `reorder` is set when the GM changes how
    the order is found, and stays set until the round ends (A1).
    """

    ranks: Mapping[str, tuple[int, ...]] = {}
    reorder: bool = False


# A game is only ever handed its own kinds of record, so these just give mypy their types.
sheet_of: Callable[[Unit], Sheet] = attrgetter("sheet")
status_of: Callable[[Unit], Status] = attrgetter("status")
settings_of: Callable[[Encounter], Settings] = attrgetter("settings")


def turn_of(encounter: Encounter, unit: str) -> Turn:
    turn = encounter.turns.get(unit) or current_turn(encounter, unit)
    assert isinstance(turn, Turn)
    return turn


def base_number(settings: Settings, sheet: Sheet, stat: str) -> int:
    """Return a number of the sheet. A missing one is 0 or, when rolling under, the mean of the dice (A19)."""
    if settings.attacks == "under" and sheet.written(stat) is None:
        return int(dice.parse(settings.dice).mean)
    return _base(sheet, stat)


_base = cached(Sheet.base)


def number(settings: Settings, unit: Unit, stat: str) -> int:
    """Return a number as effects change it. Of one such as "athletics_or_acrobatics", return the better."""
    if "_or_" in stat and sheet_of(unit).written(stat) is None:
        return max(number(settings, unit, each) for each in stat.split("_or_"))
    base = base_number(settings, sheet_of(unit), stat)
    return modified(base, stat, unit.effects) if unit.effects else base


def passive_number(settings: Settings, unit: Unit, stat: str) -> int:
    """Return what the unit gets without rolling: the mean of the dice, plus its number (R15)."""
    return int(dice.parse(settings.dice).mean) + number(settings, unit, stat)


def speed_in_squares(settings: Settings, unit: Unit, other: int = 0) -> int:
    """Return the unit's speed in squares. `other` is the flying or swimming speed that it moves at, if any (H3).

    Effects apply in the game's unit, and only the result is rounded down (A9).
    """
    scale, speed = settings.scale, other * settings.scale.size or sheet_of(unit).speed
    changes = [each for effect in in_force(unit.effects) for each in effect.modifiers if each.stat == "speed"]
    # One that is born to fly need not rise first to go at that speed: it skims the ground.
    length = max(USUAL_SQUARES * scale.size if speed is None else speed, unit.sheet.flying * scale.size)
    length += sum(each.by for each in changes)
    factor = min(MOST_SQUARES, prod(1 + each.percent / 100 for each in changes[:100]))
    return max(0, min(MOST_SQUARES, scale.squares(length * factor)))
