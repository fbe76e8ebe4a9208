"""Damage in Any game: critical hits, resistances and temporary HP (A14, A17, A18, A22)."""

from __future__ import annotations

from ...kernel.damage import DamageRules
from ...kernel.step import Step
from ...model.effects import Effect
from ...model.units import Unit
from . import checks, dying
from .settings import Settings


class GenericDamage(DamageRules):
    types: tuple[str, ...] = ("physical", "fire", "cold", "lightning", "acid", "poison", "light", "shadow", "mind")
    resistances_add = False
    temporary_hp = Effect("Temporary HP", "always", stacks=False)

    def __init__(self, settings: Settings) -> None:
        self.settings, self.heals_the_fallen = settings, settings.at_zero != "out"
        self.least_resisted, self.fall_condition = int(not settings.resists_to_zero), settings.fall_condition
        self.joins_types = settings.death_saves
        if settings.damage_types:
            self.types = (self.types[0], *settings.damage_types)

    def lingers(self, unit: Unit) -> bool:
        return dying.lingers(self.settings, unit)

    def wounded_at_zero(self, step: Step, before: Unit, damage: int, critical: bool) -> None:
        dying.wounded_at_zero(step, before, damage, critical)

    def woken(self, unit: Unit) -> Unit:
        return dying.woken(unit)

    def follow_hp(self, step: Step, unit: str) -> None:
        dying.follow_hp(step, unit)

    def dice(self, dice: str, verdict: int) -> tuple[str, int]:
        return checks.doubled(dice) if verdict == checks.CRITICAL else (dice, 1)
