"""A deed as circumstances see it, and a moment at which a unit's triggers may fire (R1, C1)."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from ..board import Square
from ..model.powers import Power
from ..model.state import Encounter
from ..model.throws import Contest
from ..model.triggers import When


class Attempt(NamedTuple):
    """What one unit is doing to another. A tick of damage has no `actor` and no `power`.

    `without` names the modifiers that the GM has switched off (C6), and `resisted` the effects that a save is against.
    """

    actor: str = ""
    target: str = ""
    power: Power | None = None
    without: tuple[str, ...] = ()
    critical: bool = False
    advantage: bool = False
    damage_types: tuple[str, ...] = ()
    resisted: tuple[str, ...] = ()
    # For a save: whether cover may count, and the centre of the area if the power does not come from the actor.
    direct: bool = False
    centre: Square | None = None
    disadvantage: bool = False

    def other_than(self, unit: str) -> str:
        return self.target if unit == self.actor else self.actor


class Cue:
    """One moment, for one unit that may react to it. The powers that fire write their outcome on it."""

    # The damage that the moment is about.
    amount = 0
    # For "leaves reach" and "enters": the step that the other unit takes. It has no start at the start of a turn.
    way: tuple[Square | None, Square] | None = None
    # For "leaves reach": how far that step rises, or below 0 sinks.
    rise = 0
    # For "would be hit": whether the attack would miss in another state.
    would_miss: Callable[[Encounter], bool] | None = None
    # For "would be hit": returns the attack's roll, which has yet to be logged, as it stands now.
    contest: Callable[[], Contest | None] | None = None
    # Set by a power that has turned the moment aside.
    averted = False
    # For "is hit": set by a power that halves the hit's damage.
    halved = False
    # For "hits": the dice that powers have added to the damage, each with the power's name and any type of its own.
    extra_damage: tuple[tuple[str, str, str], ...] = ()

    def __init__(self, when: When, unit: str, attempt: Attempt) -> None:
        self.when, self.unit, self.attempt = when, unit, attempt
