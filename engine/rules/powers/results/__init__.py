"""The closed list of what a power can do (P7-P16). Each kind of result is one class.

To add a kind:

1. Write a `@final` subclass of `Behaviour` in this package.
2. Add it to `AnyResult` below. The editor lists the kinds in that order.
3. Run mypy. It names each `match` over results that lacks the new kind, such as the bots' in `analysis/worth.py`.
"""

from __future__ import annotations

from typing import TypeAlias, cast, get_args

from ....model.powers import Power
from .base import Behaviour
from .conjuring import Alter, LayZone, MoveZone, Summon, Wall
from .damage import Damage, ExtraDice
from .effects import Give, Interrupt, Lift
from .healing import Heal, Revive
from .moving import Climb, Leave, Pull, Push, Teleport
from .saving import Avert, Halve, Save
from .supplies import ChangeCounter, Refresh
from .turns import BreakFree, Check, ExtraAction, ExtraAttack, Pace
from .unravelling import Dispel

AnyResult: TypeAlias = (
    Damage
    | Heal
    | Give
    | Push
    | Pull
    | Teleport
    | Revive
    | ExtraDice
    | Lift
    | Interrupt
    | Refresh
    | ChangeCounter
    | LayZone
    | Wall
    | Summon
    | Alter
    | Leave
    | Save
    | Avert
    | Climb
    | Check
    | Halve
    | Pace
    | ExtraAction
    | BreakFree
    | ExtraAttack
    | MoveZone
    | Dispel
)
RESULTS: tuple[type[Behaviour], ...] = get_args(AnyResult)

__all__ = [
    "RESULTS",
    "Alter",
    "AnyResult",
    "Avert",
    "BreakFree",
    "ChangeCounter",
    "Check",
    "Climb",
    "Damage",
    "Dispel",
    "ExtraAction",
    "ExtraAttack",
    "ExtraDice",
    "Give",
    "Halve",
    "Heal",
    "Interrupt",
    "LayZone",
    "Leave",
    "Lift",
    "MoveZone",
    "Pace",
    "Pull",
    "Push",
    "Refresh",
    "Revive",
    "Save",
    "Summon",
    "Teleport",
    "Wall",
    "results_of",
    "with_extra_dice",
]


def results_of(power: Power) -> tuple[AnyResult, ...]:
    """Return a power's results, typed as their kinds. The model, which lies below the rules, knows only the base."""
    return cast("tuple[AnyResult, ...]", power.results)


def with_extra_dice(power: Power) -> Power:
    """Return the power with each `ExtraDice` made a copy of its first damage or healing, and put right after that."""
    extras = [each for each in power.results if isinstance(each, ExtraDice)]
    first = next((each for each in power.results if isinstance(each, (Damage, Heal))), None)
    if not (extras and first):
        return power
    others = [each for each in power.results if not isinstance(each, ExtraDice)]
    place = others.index(first) + 1
    if isinstance(first, Damage):
        others[place:place] = [
            first.but(dice=each.dice, source=each.source, plus="", only_if=first.only_if + each.only_if).but(
                type=each.type or first.type
            )
            for each in extras
        ]
    else:
        others[place:place] = [
            first.but(dice=each.dice, percent=0, plus="", only_if=first.only_if + each.only_if) for each in extras
        ]
    return power.but(results=tuple(others))
