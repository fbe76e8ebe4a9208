"""The twelve classes: the numbers that follow from a class and a level, and what a hero of each usually has.

A class is a "calling" in code, as `class` is Python's.
"""

from __future__ import annotations

from typing import Literal, NamedTuple

# The slots of each spell level that a full caster has, by its level.
_SLOTS = (
    *("2", "3", "42", "43", "432", "433", "4331", "4332", "43331", "43332", "433321", "433321", "4333211", "4333211"),
    *("43332111", "43332111", "433321111", "433331111", "433332111", "433332211"),
)


class Calling(NamedTuple):
    """A class. `scores` are its usual six at level 1, and `armour` its usual AC before up to `nimble` of Dex.

    `features`, `gear` and `spells` list its usual picks as "level name", or a name alone for level 1.
    """

    name: str
    hit_die: int
    saves: str
    skills: str
    scores: tuple[int, int, int, int, int, int]
    armour: int
    nimble: int
    icons: str
    gear: str
    features: str
    casting: str = ""
    magic: Literal["", "full", "half", "pact"] = ""
    spells: str = ""

    def slots(self, level: int) -> tuple[int, ...]:
        """Return the count of slots for each spell level, from the first."""
        if self.magic == "pact":
            count = 1 + (level >= 2) + (level >= 11) + (level >= 17)
            return (0,) * (min(5, (level + 1) // 2) - 1) + (count,)
        if not self.magic or (self.magic == "half" and level < 2):
            return ()
        return tuple(map(int, _SLOTS[(level if self.magic == "full" else (level + 1) // 2) - 1]))

    def usual_features(self, level: int) -> tuple[str, ...]:
        return _gained(self.features, level)

    def usual_picks(self, level: int) -> tuple[str, ...]:
        return (*_gained(self.gear, level), *self.usual_features(level), *_gained(self.spells, level))


def _gained(picks: str, level: int) -> tuple[str, ...]:
    found = []
    for pick in filter(None, picks.split(", ")):
        first, _, rest = pick.partition(" ")
        needs, name = (int(first), rest) if first.isdecimal() else (1, pick)
        if level >= needs:
            found.append(name)
    return tuple(found)


def proficiency(level: int) -> int:
    return 2 + (level - 1) // 4


_CALLINGS = (
    Calling(
        *("Barbarian", 12, "str con", "athletics perception", (16, 14, 15, 8, 12, 10), 10, 5),
        icons="barbarian viking-head",
        gear="Greataxe, Javelin",
        features="Rage, 2 Reckless Attack, 2 Danger Sense, 5 Extra Attack",
    ),
    Calling(
        *("Bard", 8, "dex cha", "acrobatics perception", (8, 14, 14, 10, 12, 16), 12, 5),
        icons="woman-elf-face bandit",
        gear="Rapier, Dagger",
        features="Bardic Inspiration",
        casting="charisma",
        magic="full",
        spells="Vicious Mockery, Healing Word, Faerie Fire, Hideous Laughter, Thunderwave, 3 Shatter, 4 Hold Person, "
        "5 Hypnotic Pattern, 6 Dispel Magic, 7 Greater Invisibility, 9 Hold Monster, 10 Mass Cure Wounds",
    ),
    Calling(
        *("Cleric", 8, "wis cha", "insight medicine", (14, 10, 14, 8, 16, 12), 18, 0),
        icons="monk-face dwarf-face",
        gear="Mace, Light crossbow",
        features="Disciple of Life, 2 Turn Undead, 8 Divine Strike",
        casting="wisdom",
        magic="full",
        spells="Sacred Flame, Guidance, Spare the Dying, Bless, Cure Wounds, Healing Word, Guiding Bolt, "
        "Shield of Faith, 3 Spiritual Weapon, 3 Hold Person, 3 Lesser Restoration, 5 Spirit Guardians, "
        "5 Mass Healing Word, 5 Revivify, 7 Death Ward, 9 Flame Strike, 9 Mass Cure Wounds, 11 Heal",
    ),
    Calling(
        *("Druid", 8, "int wis", "nature perception", (8, 14, 14, 12, 16, 10), 13, 5),
        icons="witch-face woman-elf-face",
        gear="Scimitar, Sling",
        features="2 Wild Shape",
        casting="wisdom",
        magic="full",
        spells="Produce Flame, Shillelagh, Entangle, Faerie Fire, Healing Word, Thunderwave, 3 Moonbeam, "
        "3 Flaming Sphere, 5 Call Lightning, 5 Dispel Magic, 7 Ice Storm, 9 Insect Plague, 11 Sunbeam",
    ),
    Calling(
        *("Fighter", 10, "str con", "athletics perception", (16, 14, 14, 8, 12, 10), 18, 0),
        icons="visored-helm swordwoman swordman",
        gear="Longsword, Longbow",
        features="Dueling, Second Wind, 2 Action Surge, 3 Improved Critical, 5 Extra Attack, 9 Indomitable",
    ),
    Calling(
        *("Monk", 8, "str dex", "acrobatics stealth", (10, 16, 14, 8, 16, 10), 10, 5),
        icons="monk-face cultist",
        gear="Shortsword, Dart",
        features="Martial Arts, 2 Ki, 3 Deflect Missiles, 5 Extra Attack, 5 Stunning Strike, 7 Evasion",
        casting="wisdom",
    ),
    Calling(
        *("Paladin", 10, "wis cha", "athletics persuasion", (16, 10, 14, 8, 10, 15), 18, 0),
        icons="barbute swordwoman",
        gear="Longsword, Javelin",
        features="Lay on Hands, 2 Dueling, 2 Divine Smite, 5 Extra Attack, 6 Aura of Protection, "
        "11 Improved Divine Smite",
        casting="charisma",
        magic="half",
        spells="2 Bless, 2 Cure Wounds, 2 Shield of Faith, 3 Command, 5 Aid, 5 Lesser Restoration, 9 Revivify",
    ),
    Calling(
        *("Ranger", 10, "str dex", "perception stealth", (12, 16, 14, 8, 14, 10), 12, 5),
        icons="archer crossbow",
        gear="Longbow, Shortsword",
        features="2 Archery, 3 Colossus Slayer, 5 Extra Attack",
        casting="wisdom",
        magic="half",
        spells="2 Hunter's Mark, 2 Cure Wounds, 3 Fog Cloud, 5 Pass Without Trace, 9 Protection From Energy",
    ),
    Calling(
        *("Rogue", 8, "dex int", "acrobatics perception stealth", (8, 16, 14, 12, 14, 10), 12, 5),
        icons="hooded-assassin bandit",
        gear="Rapier, Shortbow, Dagger",
        features="Sneak Attack, Expertise, 2 Cunning Action, 5 Uncanny Dodge, 7 Evasion",
    ),
    Calling(
        *("Sorcerer", 6, "con cha", "arcana persuasion", (8, 14, 14, 10, 12, 16), 10, 5),
        icons="witch-face wizard-face",
        gear="Dagger",
        features="2 Font of Magic",
        casting="charisma",
        magic="full",
        spells="Fire Bolt, Shocking Grasp, Shield, Burning Hands, 2 Magic Missile, 3 Scorching Ray, 4 Misty Step, "
        "5 Fireball, 6 Haste, 7 Greater Invisibility, 9 Cone of Cold, 11 Chain Lightning",
    ),
    Calling(
        *("Warlock", 8, "wis cha", "arcana deception", (8, 14, 14, 10, 12, 16), 12, 5),
        icons="cultist crowned-skull",
        gear="Dagger, Light crossbow",
        features="2 Agonizing Blast, 2 Repelling Blast",
        casting="charisma",
        magic="pact",
        spells="Eldritch Blast, Chill Touch, Hellish Rebuke, Burning Hands, 3 Scorching Ray, 4 Misty Step, 5 Fireball, "
        "6 Counterspell, 7 Fire Shield, 9 Hold Monster",
    ),
    Calling(
        *("Wizard", 6, "int wis", "arcana investigation", (8, 14, 14, 16, 12, 10), 10, 5),
        icons="wizard-face witch-face",
        gear="Dagger",
        features="Arcane Recovery, 2 Sculpt Spells, 6 Potent Cantrip",
        casting="intelligence",
        magic="full",
        spells="Fire Bolt, Ray of Frost, Shocking Grasp, Mage Armor, Magic Missile, Shield, Sleep, 3 Misty Step, "
        "3 Scorching Ray, 3 Web, 5 Fireball, 5 Counterspell, 5 Haste, 7 Ice Storm, 9 Cone of Cold, 11 Chain Lightning",
    ),
)
CALLINGS = {each.name: each for each in _CALLINGS}
