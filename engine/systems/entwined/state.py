"""What Entwined keeps during a fight."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from operator import attrgetter
from typing import Annotated, Literal

from ...kernel.game import current_turn
from ...kernel.step import Step
from ...model import state, units
from ...model.fields import UnitId
from ...model.powers import Using
from ...model.state import Encounter
from ...model.units import Unit
from ...records import Field, Own, Public, Record
from ...rules.effects import end_effects
from .sheet import Effect, Settings, Sheet

Tag = Literal[
    "changes-damage", "damages", "moves-several", "declared-major", "drains", "restores", "leaves", "knocks-out"
]


class Declared(Record):
    """A power that has been paid for and is about to be rolled. `clock` tells its rolls from the unit's others."""

    by: Own[UnitId]
    using: Own[Using]
    clock: int = 0
    late: Own[bool] = False
    may_entwine: Own[bool] = False

    @property
    def name(self) -> str:
        return self.using.power.name

    @property
    def is_cast(self) -> bool:
        return self.using.power.kind == "wand"

    @property
    def target(self) -> str:
        """The id of the unit that it is aimed at, if that is just one."""
        return self.using.targets[0] if len(set(self.using.targets)) == 1 else ""


class Status(units.Status, tag="entwined/status"):
    sanity: Public[Annotated[int, Field("Current sanity", 0, 10_000, rule="E10")]] = 0
    inhibited: Own[Annotated[bool, Field("Inhibited", rule="E5")]] = False


class Turn(state.Turn, tag="entwined/turn"):
    """An Entwined turn. `spared` has the effects added since it opened, which beginning it must not count (T15)."""

    begun: Own[bool] = False
    acted: Own[Annotated[bool, Field("Has acted", rule="E6")]] = False
    major: Own[Annotated[bool, Field("May take a major action", rule="E11")]] = True
    minors: Own[Annotated[int, Field("Minor actions left", 0, 1_000)]] = 2
    took_major: Own[bool] = False
    spared: tuple[Effect, ...] = ()


class GameState(state.GameState, tag="entwined/play"):
    """Entwined's state of the current slot, and the charges still to pay.

    `shared` lists the units that could act as a shared slot began. `charges` maps a unit to the round of its charge.
    """

    shared: Own[tuple[str, ...]] = ()
    held: Own[tuple[Declared, ...]] = ()
    broken: Own[bool] = False
    charges: Own[Mapping[str, int]] = {}
    # Turns that had begun when the GM allowed a wait.
    paused: Own[Mapping[str, Turn]] = {}
    consequence_due: bool = False


# A game is only ever handed its own kinds of record, so these just give mypy their types.
sheet_of: Callable[[Unit], Sheet] = attrgetter("sheet")
status_of: Callable[[Unit], Status] = attrgetter("status")
settings_of: Callable[[Encounter], Settings] = attrgetter("settings")
game_state_of: Callable[[Encounter], GameState] = attrgetter("play")


def turn_of(encounter: Encounter, unit: str) -> Turn:
    turn = encounter.turns.get(unit) or current_turn(encounter, unit)
    assert isinstance(turn, Turn)
    return turn


def open_turn_of(encounter: Encounter, unit: str) -> Turn | None:
    turn = encounter.turns.get(unit)
    return turn if isinstance(turn, Turn) else None


def change_game_state(step: Step, **changes: object) -> None:
    step.change(play=step.state.play.but(**changes))


def has_wand(unit: Unit) -> bool:
    return any(power.kind == "wand" for power in unit.sheet.repertoire)


def marks(unit: Unit, mark: str) -> list[Effect]:
    return [effect for effect in unit.effects if isinstance(effect, Effect) and effect.mark == mark]


def unmark(step: Step, unit_id: str, *gone: Effect) -> None:
    if gone:
        end_effects(step, unit_id, gone.__contains__, sentence=None)
