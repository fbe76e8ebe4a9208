"""The facts of spells that heal, revive, or undo what another spell did."""

from __future__ import annotations

from ...model.effects import Modifier, Resistance
from ...model.powers import Cost, Power
from ...model.triggers import Circumstance, RollModifier, Trigger
from ...rules.powers.results import Avert, ChangeCounter, Dispel, Give, Heal, Lift, Revive
from .casting import LIVING, Cast, Rule

_BERRIES = "goodberries"


def _lifting_one(c: Cast, *names: str) -> Power:
    return c.power(*(Lift(name, option=name) for name in names))


def _goodberry(c: Cast) -> Power:
    eat = c.follow_up("feed", Heal("1"), range=1, costs=(Cost(_BERRIES),))
    return c.power(ChangeCounter(_BERRIES, "10"), c.keep(eat, lasts="day"), aim="self")


def _protection_from_poison(c: Cast) -> Power:
    hardy = RollModifier("saves", edge="advantage", only_if=(Circumstance("save-against", "Poisoned"),))
    return c.power(Lift("Poisoned"), c.give(rolls=(hardy,), resists=(Resistance("poison"),)))


def _raise_dead(c: Cast, percent: int) -> Power:
    ordeal = Give(c.effect(name="Back from the dead", lasts="always", rolls=(RollModifier("all", by=-4),)))
    return c.power(Revive(percent), ordeal, by_hand="The penalty shrinks by 1 with each long rest.")


RULES: dict[str, Rule] = {
    "Spare the Dying": lambda c: c.power(Lift("Dying", only_if=LIVING)),
    "Cure Wounds": lambda c: c.power(c.healing),
    "Goodberry": _goodberry,
    "Healing Word": lambda c: c.power(c.healing),
    "Aid": lambda c: c.power(c.give(modifiers=(Modifier("hp", 5),)), count=3),
    "Lesser Restoration": lambda c: _lifting_one(c, "Paralyzed", "Poisoned", "Blinded", "Deafened"),
    "Prayer of Healing": lambda c: c.power(c.healing, count=6),
    "Protection from Poison": _protection_from_poison,
    "Counterspell": lambda c: c.power(Avert(c.caster.modifier), trigger=Trigger("sees-cast", offered=True)),
    "Dispel Magic": lambda c: c.power(Dispel(c.caster.modifier), aim="square"),
    "Mass Healing Word": lambda c: c.power(c.healing, count=6),
    "Remove Curse": lambda c: c.power(Lift("Cursed")),
    "Revivify": lambda c: c.power(Revive(0)),
    "Greater Restoration": lambda c: _lifting_one(c, "Petrified", "Charmed", "Cursed").but(
        by_hand="It may instead lift one level of exhaustion, or what lowers a score or the full HP."
    ),
    # The six stand within 30 feet of a point that is within 60.
    "Mass Cure Wounds": lambda c: c.power(c.healing, aim="unit", area="none", count=6, range=18, spread=12),
    "Raise Dead": lambda c: _raise_dead(c, 0),
    "Heal": lambda c: c.power(c.healing, Lift("Blinded", only_if=LIVING), Lift("Deafened", only_if=LIVING)),
    "Regenerate": lambda c: c.power(Heal(c.dice), c.give(hp=1)),
    "Resurrection": lambda c: _raise_dead(c, 100),
    "True Resurrection": lambda c: c.power(Revive(100), Lift("Poisoned"), Lift("Cursed")),
}
