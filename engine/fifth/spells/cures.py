"""The facts of spells that heal, revive, or undo what another spell did."""

from __future__ import annotations

from ...model.effects import Modifier, Resistance
from ...model.powers import MOST_TARGETS, Cost, Power
from ...model.triggers import Circumstance, RollModifier, Trigger
from ...rules.powers.results import Avert, ChangeCounter, Dispel, Give, Heal, Lift, Revive
from .casting import DISEASE, IS_DOWN, IS_SEEN, LIVING, Cast, Rule, target_is, target_is_not

_BERRIES = "goodberries"
_FLOOD = "mass healing"
_CURES = tuple([Lift(name, only_if=LIVING) for name in ("Blinded", "Deafened", DISEASE)])


def _lifting_one(c: Cast, *names: str) -> Power:
    return c.power(*(Lift(name, option=name) for name in names))


def _goodberry(c: Cast) -> Power:
    eat = c.follow_up("feed", Heal("1"), range=1, costs=(Cost(_BERRIES),))
    sharing = "Another creature that is handed a berry can eat it as its own action."
    return c.power(ChangeCounter(_BERRIES, "10"), c.keep(eat, lasts="day"), aim="self", by_hand=sharing)


def _aid(c: Cast) -> Power:
    """A rise in full HP does not lift a creature from 0 HP by itself. A mark lasts through all of the healing."""
    mark = c.give(name="Lifted by Aid", quiet=True).but(only_if=(IS_DOWN,))
    lifting = mark, Heal("5", only_if=target_is(mark.effect.name)), Lift(mark.effect.name)
    return c.power(c.give(modifiers=(Modifier("hp", 5),)), *lifting, count=3)


def _lesser_restoration(c: Cast) -> Power:
    power = _lifting_one(c, "Paralyzed", "Poisoned", "Blinded", "Deafened")
    return power.but(results=(*power.results, Lift(DISEASE, option="Disease")))


def _mass_heal(c: Cast) -> Power:
    """Each target takes all that it needs, in the order chosen."""
    fill, drain = (ChangeCounter(_FLOOD, by, to="user", on="always") for by in ("700", "-700"))
    return c.power(fill, Heal(pool=_FLOOD, only_if=LIVING), *_CURES, drain, count=MOST_TARGETS, needs=(IS_SEEN,))


def _protection_from_poison(c: Cast) -> Power:
    hardy = RollModifier("saves", edge="advantage", only_if=(Circumstance("save-against", "Poisoned"),))
    return c.power(Lift("Poisoned"), c.give(rolls=(hardy,), resists=(Resistance("poison"),)))


def _raise_dead(c: Cast, percent: int) -> Power:
    """The penalty of 4 comes in doses, so that each long rest takes 1 off."""
    rolls = tuple([RollModifier("all", by=-1, dose=dose) for dose in range(1, 5)])
    ordeal = Give(c.effect(name="Back from the dead", lasts="always", stacks=True, rolls=rolls), bound="never")
    return c.power(
        Revive(percent), Lift("Poisoned"), *(ordeal,) * len(rolls), needs=(IS_DOWN, *target_is_not("undead"))
    )


RULES: dict[str, Rule] = {
    "Spare the Dying": lambda c: c.power(Lift("Dying", only_if=LIVING)),
    "Cure Wounds": lambda c: c.power(c.healing),
    "Goodberry": _goodberry,
    "Healing Word": lambda c: c.power(c.healing),
    "Aid": _aid,
    "Lesser Restoration": _lesser_restoration,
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
    "Heal": lambda c: c.power(c.healing, *_CURES),
    "Regenerate": lambda c: c.power(Heal(c.dice), c.give(hp=1)),
    "Resurrection": lambda c: _raise_dead(c, 100),
    "Mass Heal": _mass_heal,
    "True Resurrection": lambda c: c.power(Revive(100), Lift("Poisoned"), Lift("Cursed")),
}
