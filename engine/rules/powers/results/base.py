"""The interface that every kind of result implements. `__init__.py` says how to add a kind."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Sequence
from typing import ClassVar, NamedTuple, Self

from ....kernel.game import AnyGame
from ....kernel.step import Roll
from ....model.effects import Effect
from ....model.natures import nature_of_effect
from ....model.powers import Nature, Power, Result
from ....model.units import Unit
from ..resolution import Resolution, Volley
from ..wording import Wording


class Delivery(NamedTuple):
    """The arguments of `Behaviour.apply`: the volley, the recipients' ids, and the roll that `rolled` made."""

    volley: Volley
    recipients: Sequence[str]
    roll: Roll | None = None


class Behaviour(Result):
    """The base class of all kinds of result. Mark a kind `@final`, and mypy names any method that it lacks."""

    # What the editor calls this kind, and the Lucide icon of a power that begins with it.
    TITLE: ClassVar[str]
    ICON: ClassVar[str] = "sparkles"
    # Whether it changes HP. When powers land together, HP changes are summed before other results apply (E18).
    CHANGES_HP: ClassVar[bool] = False
    # What it does, for games that price a power by that (E12).
    HARMS: ClassVar[bool] = False
    RESTORES: ClassVar[bool] = False
    MOVES: ClassVar[bool] = False

    @abstractmethod
    def apply(self, use: Resolution, delivery: Delivery) -> None:
        """Change the state through `use.step`, and log what happened."""

    @abstractmethod
    def phrase(self, words: Wording) -> str:
        """Return its part of the power's sentence, such as "pushes a unit 2 squares"."""

    @classmethod
    def fresh(cls, game: AnyGame, power: Power) -> Self:
        """Return the default result of this kind, for the editor to add to this power."""
        return cls()

    @classmethod
    def suits(cls, game: AnyGame, power: Power) -> bool:
        """Return whether this kind of result means anything in this kind of power. The editor offers it only if so."""
        return True

    def rolled(self, use: Resolution, recipients: Sequence[str]) -> tuple[Self, Roll | None]:
        """Roll its dice, once for all recipients. Dice are rolled in the listed order, even if `apply` must wait."""
        return self, None

    def nonsense(self, power: Power) -> str:
        """Return why it would not do what it seems to in this power, or "" if it would."""
        return ""

    def changes(self, unit: Unit) -> bool:
        """Return False if it would plainly do nothing to this unit. A trigger then does not offer it (R2)."""
        return True

    @property
    def given_effect(self) -> Effect | None:
        """The effect that it leaves on a unit or on the mat."""
        return None

    @property
    def nature(self) -> Nature:
        return "healing" if self.RESTORES else nature_of_effect(e) if (e := self.given_effect) else super().nature

    def is_only_for_user(self, power: Power) -> bool:
        """Return whether nobody but the power's user can get it."""
        return self.to == "user" or (power.aim == "self" and (power.area == "none" or self.to == "target"))
