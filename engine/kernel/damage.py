"""A game's part in damage and healing (P7, P8)."""

from __future__ import annotations

from ..model.effects import Effect
from ..model.units import Unit
from .step import Step


class DamageRules:
    """A game's damage types and what its armour does. `rules/damage.py` does the rest."""

    # The rule that the log cites.
    rule = "P7"
    # The first type is the usual one. With `any_type`, the GM may make up more.
    types: tuple[str, ...] = ("physical",)
    any_type = True
    # The types that no resistance reduces.
    irresistible: tuple[str, ...] = ()
    # The types that do not come off HP. `divert` applies them.
    diverted: tuple[str, ...] = ()
    # Whether a unit's resistances to a type are added up. If not, the best applies and then the worst weakness.
    resistances_add = True
    # Whether a hit's damage of several types comes off HP as one sum.
    joins_types = False
    # Whether healing, and whether a rest, brings back a unit at 0 HP.
    heals_the_fallen = False
    rest_wakes_the_fallen = True
    # The shield that the GM hands out by the amount. In a game that has one, shields take the GM's damage too.
    temporary_hp: Effect | None = None

    # The least that a resistance short of immunity leaves, and the condition that a harmful fall gives.
    least_resisted = 1
    fall_condition = ""

    def type_of(self, written: str) -> str:
        return written or self.types[0]

    def dice(self, dice: str, verdict: int) -> tuple[str, int]:
        """Return what a hit of this verdict rolls for damage, and what that is multiplied by."""
        return dice, verdict

    def fall_dice(self, squares: int) -> str:
        """Return the damage of a fall of this many squares, or "" for none (H4)."""
        return f"{min(20, squares // 2)}d6" if squares > 1 else ""

    def bonus(self, unit: Unit, damage_type: str) -> int:
        """Return what a unit adds to the damage of each of its hits."""
        return 0

    def past_armour(self, unit: Unit, amount: int, damage_type: str) -> tuple[int, str]:
        """Return what armour leaves of an amount above 0, and the words that say what came off it."""
        return amount, ""

    def divert(self, step: Step, unit: str, amount: int) -> None:
        """Apply damage of one of the `diverted` types."""

    def hurt(self, step: Step, unit: str) -> None:
        """React to a unit having just lost HP to damage."""

    def lingers(self, unit: Unit) -> bool:
        """Return whether a unit at 0 HP can still be harmed (F7)."""
        return False

    def wounded_at_zero(self, step: Step, before: Unit, damage: int, critical: bool) -> None:
        """React to damage that took a unit to 0 HP, or found it there. `before` is the unit as it was."""

    def follow_hp(self, step: Step, unit: str) -> None:
        """React to a unit having reached or left 0 HP, by any means."""

    def woken(self, unit: Unit) -> Unit:
        """Return a unit that has HP without whatever the game put on it at 0 HP."""
        return unit
