"""One caster's version of a spell, and the parts from which the tables of spells build its power."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from ...model.effects import Bar, Effect
from ...model.powers import Counter, Power, Result
from ...model.triggers import Circumstance, RollModifier, Trigger, When
from ...rules.powers.raising import LONGEST_COUNT
from ...rules.powers.results import Damage, Give, Heal, LayZone
from ...systems.any_game.fifth_edition import ACTION, BONUS_ACTION, REACTION, condition, slot
from .record import Spell

_PRICES = {"1 bonus action": BONUS_ACTION, "1 reaction": REACTION}
_CANTRIP_STEPS = (1, 5, 11, 17)


class Caster(NamedTuple):
    """The numbers that a caster's spells use. `slots` has its count of slots for each level, from the first."""

    attack: int = 0
    difficulty: int = 10
    modifier: int = 0
    level: int = 1
    slots: tuple[int, ...] = ()

    @property
    def counters(self) -> tuple[Counter, ...]:
        return tuple([Counter(slot(level), count, "long-rest") for level, count in enumerate(self.slots, 1) if count])


def plus(dice: str, amount: int) -> str:
    """Return dice with a number added, such as "1d8+3"."""
    return f"{dice}{amount:+}" if amount else dice


def target_is(*names: str) -> tuple[Circumstance, ...]:
    return tuple([Circumstance("has", name, of="other") for name in names])


def target_is_not(*names: str) -> tuple[Circumstance, ...]:
    return tuple([each.but(negated=True) for each in target_is(*names)])


def only_against(modifier: RollModifier, tag: str) -> RollModifier:
    return modifier.but(only_if=target_is(tag))


def open_to(effect: str) -> Circumstance:
    """Return the circumstance that the target is not immune to an effect."""
    return Circumstance("immune", effect, of="other", negated=True)


def has_from_caster(effect: str) -> Circumstance:
    """Return the circumstance that the target has an effect that the caster gave it."""
    return Circumstance("marked", effect)


LIVING = target_is_not("undead or construct")
WEAPON, MELEE = Circumstance("weapon"), Circumstance("melee")
# A creature with these bars does nothing, and yet keeps its concentration and its holds.
STILL: tuple[Bar, ...] = ("move", "attack", "cast", "ability")
IS_SEEN = Circumstance("unseeing", negated=True)
_AT_ONE_IN_SIGHT = re.compile(r"[^.]*\b(?:creature|target|humanoid|beast)s?\b[^.]{0,40}\byou can see\b")
BY_GIVER = Circumstance("giver", of="other")
HEARS = target_is_not("Deafened")
# The one disease that has rules: the effect that the spell of that name leaves.
DISEASE = "Harm"
IS_DOWN = Circumstance("at-most", "hp", of="other")
# An area stops at walls (T19).
UNVEILING = "It also shows one that is invisible by nature. Other invisibility that it lifts comes back as it ends."


class Cast:
    """A spell as one caster casts it. Its methods fill in what the spell's record says, unless told otherwise."""

    def __init__(self, spell: Spell, caster: Caster) -> None:
        self.spell, self.caster, self.name = spell, caster, spell.name

    @property
    def tier(self) -> int:
        """How many times over a cantrip has its dice, at the caster's level."""
        return max(1, sum(self.caster.level >= step for step in _CANTRIP_STEPS))

    @property
    def dice(self) -> str:
        dice = self.spell.dice
        if not self.spell.level:
            return f"{self.tier}{dice[1:]}"
        return plus(dice.removesuffix("+MOD"), self.caster.modifier if dice.endswith("+MOD") else 0)

    @property
    def damage(self) -> Damage:
        return Damage(self.dice, self.spell.damage_type)

    @property
    def healing(self) -> Heal:
        return Heal(self.dice, only_if=LIVING)

    @property
    def duration(self) -> dict[str, Any]:
        """The fields of an effect that lasts as long as the spell."""
        rounds = self.spell.rounds
        if rounds is None:
            return {"lasts": "always"}
        return {"lasts": "day"} if rounds > LONGEST_COUNT else {"lasts": "turns", "turns": rounds}

    def effect(self, **rules: Any) -> Effect:
        """Return an effect that has the spell's name and duration."""
        return Effect(**{"name": self.name, "stacks": False, **self.duration, **rules})

    def give(self, **rules: Any) -> Give:
        return Give(self.effect(**rules))

    def keep(self, *powers: Power, **rules: Any) -> Give:
        """Return the result that leaves these powers with the caster while the spell lasts, hit or miss."""
        return Give(self.effect(powers=powers, **rules), on="always", to="user")

    def inflict(self, name: str, **ending: Any) -> Give:
        """Return the result that gives a condition for as long as the spell lasts."""
        return Give(condition(name, **self.duration | ending))

    def shaken_off(self, save: str = "", when: str = "end") -> dict[str, Any]:
        """Return the fields of an effect whose bearer repeats the save in each of its turns."""
        return {"ends_on_save": when, "save": save or self.spell.save, "difficulty": self.caster.difficulty}

    def zone(self, *powers: Power, **rules: Any) -> LayZone:
        effect = Effect(self.name, "always", powers=powers, **rules)
        return LayZone(effect, min(self.spell.rounds or 0, 10_000), on="always")

    def saving(self, save: str = "", half: bool | None = None) -> dict[str, Any]:
        """Return the fields of a power that calls for a save."""
        halves = self.spell.half if half is None else half
        check = {"check": True, "against": save or self.spell.save, "difficulty": self.caster.difficulty}
        return {**UNCHECKED, **check, "save": "half" if halves else "avoid"}

    def attacking(self, style: str = "") -> dict[str, Any]:
        """Return the fields of a power that makes a spell attack."""
        return {**UNCHECKED, "check": True, "bonus": self.caster.attack, "style": style or self.spell.attack}

    def power(self, *results: Result, **changes: Any) -> Power:
        """Return the spell as a power with these results, which nothing pays for yet."""
        spell = self.spell
        check = self.attacking() if spell.attack else self.saving() if spell.save else {}
        if spell.area == "none":
            aim: dict[str, Any] = {"aim": "unit" if spell.range != 0 else "self"}
            if spell.range and "aim" not in changes and _AT_ONE_IN_SIGHT.match(spell.text):
                aim["needs"] = (IS_SEEN,)
        else:
            aim = {"aim": "square", "area": spell.area, "area_size": spell.area_size}
        return Power(
            self.name,
            results,
            kind="spell",
            price=_PRICES.get(spell.time, ACTION),
            range=spell.range or None,
            concentration=spell.concentration,
            text=spell.text,
            level=spell.level,
            lengthy=spell.is_lengthy,
            higher_dice=spell.more_dice,
            higher_targets=int(spell.more_targets),
        ).but(**check | aim | changes)

    def follow_up(self, what: str, *results: Result, **fields: Any) -> Power:
        """Return a power that the spell gives, such as a weapon's later strikes. Using it is not casting."""
        name = f"{self.name}: {what}" if what else self.name
        return Power(name, results, kind="ability", magical=True).but(**{"price": ACTION, **fields})

    def when(self, moment: When, *results: Result, what: str = "", **fields: Any) -> Power:
        """Return a power of an effect or a zone that goes off by itself."""
        trigger = Trigger(moment, only_if=fields.pop("only_if", ()), at_start=fields.pop("at_start", False))
        # An item is the one kind that no bar stops: a creature that can do nothing still burns, and is warded.
        return self.follow_up(what, *results, price="free", trigger=trigger, kind="item", **fields)

    def left_to_gm(self) -> Power:
        """Return the spell as a power that only shows its text and, if it must, holds the caster's concentration."""
        held = (self.give(),) if self.spell.concentration else ()
        plain = {"aim": "self", "area": "none", "range": None, "higher_dice": "", "higher_targets": 0}
        return self.power(*held, **UNCHECKED, **plain, by_hand=self.spell.text)


UNCHECKED: dict[str, Any] = {"check": False, "save": "", "against": "", "bonus": 0, "style": ""}
Rule = Callable[[Cast], Power]
