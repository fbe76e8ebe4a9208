"""The weapons, and the attacks that each gives a hero. A hero is taken to be proficient with what it picks."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from ...model.powers import Power
from ...rules.powers.results import Damage
from ...systems.any_game.fifth_edition import ACTION, BONUS_ACTION
from ..spells.casting import plus
from .drafts import Draft

# The tags of an attack, which features ask for.
WITH_STRENGTH, PRECISE = "Strength attack", "finesse or ranged"
UNARMED = "Unarmed strike"
_B, _P, _S = "bludgeoning", "piercing", "slashing"
_ENCHANTED = re.compile(r"(.+) \+([1-3])")


class Weapon(NamedTuple):
    """A weapon. `ranges` are its normal and its long range in squares, if it is shot or thrown."""

    dice: str
    damage_type: str
    properties: str = ""
    ranges: tuple[int, int] | None = None

    def has(self, word: str) -> bool:
        return word in self.properties.split()


_VERSATILE = {"Quarterstaff": "1d8", "Spear": "1d8", "Battleaxe": "1d10", "Longsword": "1d10", "Warhammer": "1d10"}
WEAPONS = {
    UNARMED: Weapon("1", _B, "monk"),
    "Club": Weapon("1d4", _B, "light monk"),
    "Dagger": Weapon("1d4", _P, "finesse light monk", (4, 12)),
    "Greatclub": Weapon("1d8", _B, "two-handed"),
    "Handaxe": Weapon("1d6", _S, "light monk", (4, 12)),
    "Javelin": Weapon("1d6", _P, "monk", (6, 24)),
    "Light hammer": Weapon("1d4", _B, "light monk", (4, 12)),
    "Mace": Weapon("1d6", _B, "monk"),
    "Quarterstaff": Weapon("1d6", _B, "monk"),
    "Sickle": Weapon("1d4", _S, "light monk"),
    "Spear": Weapon("1d6", _P, "monk", (4, 12)),
    "Light crossbow": Weapon("1d8", _P, "ranged loading", (16, 64)),
    "Dart": Weapon("1d4", _P, "ranged finesse", (4, 12)),
    "Shortbow": Weapon("1d6", _P, "ranged", (16, 64)),
    "Sling": Weapon("1d4", _B, "ranged", (6, 24)),
    "Battleaxe": Weapon("1d8", _S),
    "Flail": Weapon("1d8", _B),
    "Glaive": Weapon("1d10", _S, "reach two-handed"),
    "Greataxe": Weapon("1d12", _S, "two-handed"),
    "Greatsword": Weapon("2d6", _S, "two-handed"),
    "Halberd": Weapon("1d10", _S, "reach two-handed"),
    "Longsword": Weapon("1d8", _S),
    "Maul": Weapon("2d6", _B, "two-handed"),
    "Morningstar": Weapon("1d8", _P),
    "Pike": Weapon("1d10", _P, "reach two-handed"),
    "Rapier": Weapon("1d8", _P, "finesse"),
    "Scimitar": Weapon("1d6", _S, "finesse light"),
    "Shortsword": Weapon("1d6", _P, "finesse light monk"),
    "Trident": Weapon("1d6", _P, "", (4, 12)),
    "War pick": Weapon("1d8", _P),
    "Warhammer": Weapon("1d8", _B),
    "Whip": Weapon("1d4", _S, "finesse reach"),
    "Blowgun": Weapon("1", _P, "ranged loading", (5, 20)),
    "Hand crossbow": Weapon("1d6", _P, "ranged loading", (6, 24)),
    "Heavy crossbow": Weapon("1d10", _P, "ranged loading", (20, 80)),
    "Longbow": Weapon("1d8", _P, "ranged", (30, 120)),
}
WEAPONS |= {
    f"{name}, two hands": Weapon(dice, WEAPONS[name].damage_type, f"{WEAPONS[name].properties} two-handed")
    for name, dice in _VERSATILE.items()
}
WEAPONS |= {
    f"{name}, off hand": weapon._replace(properties=f"{weapon.properties} off-hand", ranges=None)
    for name, weapon in WEAPONS.items()
    if weapon.has("light")
}


def weapon_named(name: str) -> tuple[Weapon, int] | None:
    """Return the weapon of a pick such as "Longsword +1", with its magical bonus."""
    found = _ENCHANTED.fullmatch(name)
    plain, bonus = (found[1], int(found[2])) if found else (name, 0)
    return (WEAPONS[plain], bonus) if plain in WEAPONS else None


def martial_die(level: int) -> int:
    return 4 + 2 * ((level + 1) // 6)


def attacks(hero: Draft, name: str, weapon: Weapon, magic: int = 0) -> Iterator[Power]:
    """Yield a weapon's attack and, if it is a melee weapon that can be thrown, the throw."""
    is_shot, is_martial = weapon.has("ranged"), weapon.has("monk") and "Martial Arts" in hero.picks
    may_choose = weapon.has("finesse") or is_martial
    score = max(("str", "dex"), key=hero.modifier) if may_choose else "dex" if is_shot else "str"
    dice, modifier = weapon.dice, hero.modifier(score)
    if is_martial and int(dice.rpartition("d")[2]) < martial_die(hero.level):
        dice = f"1d{martial_die(hero.level)}"
    bonus = hero.proficiency + modifier + magic + 2 * (is_shot and "Archery" in hero.picks)
    if weapon.has("off-hand") and "Two-Weapon Fighting" not in hero.picks:
        modifier = min(0, modifier)
    is_single = not (is_shot or weapon.has("two-handed") or weapon.has("off-hand") or name == UNARMED)
    damage = plus(dice, modifier + magic + 2 * (is_single and "Dueling" in hero.picks))
    rerolls = weapon.has("two-handed") and "Great Weapon Fighting" in hero.picks
    blow = Power(
        name,
        (Damage(re.sub(r"d[0-9]+", r"\g<0>ro<=2", damage) if rerolls else damage, weapon.damage_type),),
        kind="attack",
        price=BONUS_ACTION if weapon.has("off-hand") else ACTION,
        range=2 if weapon.has("reach") else 1,
        check=True,
        bonus=bonus,
        style="melee",
        magical=bool(magic) or (name == UNARMED and is_martial and hero.level >= 6),
        tags=(WITH_STRENGTH,) * (score == "str") + (PRECISE,) * (is_shot or weapon.has("finesse")),
    )
    if not is_shot:
        yield blow
    if weapon.ranges:
        near, far = weapon.ranges
        yield blow.but(name=name if is_shot else f"{name}, thrown", range=near, long_range=far, style="ranged")
