"""How Entwined prices a power and makes its check (P2, P6)."""

from __future__ import annotations

from ...kernel.powers import PowerRules
from ...model.effects import conditions
from ...model.powers import Power
from ...model.summary import stat_name
from .sheet import SKILLS, Effect


class Powers(PowerRules):
    kinds = {"action": "Action", "wand": "Wand spell", "attack": "Attack with a weapon", "item": "Item"}
    prices = {"free": "Free", "minor": "Minor", "major": "Major"}
    skills = SKILLS
    defences = ("dodge", "clarity", "difficulty")
    damage_types = ("physical", "fire", "frost", "lightning", "poison", "magic", "sanity")
    heals_the_fallen = True
    conditions = conditions(Effect, SKILLS[:5], ["dodge"])
    kind_for = {"blow": "attack", "spell": "wand", "item": "item", "stunt": "action"}

    def _skill(self, power: Power) -> str:
        return power.skill or ("combat_magic" if power.kind == "wand" else "melee")

    def check_name(self, power: Power) -> str:
        against = "the difficulty" if power.against == "difficulty" else power.against or "dodge"
        return f"{stat_name(self._skill(power))} against {against}"
