"""How Mage Wars prices a power and makes its check (P2, P6, P7)."""

from __future__ import annotations

from ...kernel.powers import PowerRules
from ...model.effects import Effect, conditions
from ...words import counted


class Powers(PowerRules):
    kinds = {
        "spell": "Fast cast",
        "memory": "Slow cast from memory",
        "spellbook": "Slow cast from a spellbook",
        "weave": "Weave",
        "spellbook-weave": "Weave from a spellbook",
        "attack": "Main-hand attack",
        "off-hand": "Off-hand attack",
        "ability": "Ability",
        "with-attack": "Ability with the main weapon's attack",
        "on-spell": "Ability on the next spell",
        "item": "Item",
        "deed": "Deed",
    }
    prices = {"free": "A free action", **{str(cost): counted(cost, "action") for cost in range(1, 5)}}
    damage_types = ("mortal", "positive", "negative", "earth", "fire", "wind", "water", "supplemental")
    any_damage_type = False
    irresistible = ("supplemental",)
    conditions = conditions(Effect, ["av"], ["dv"])
    kind_for = {"blow": "with-attack", "spell": "spell", "item": "item", "stunt": "deed"}
