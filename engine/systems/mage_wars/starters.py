"""Sheets and effects to start from. None of them is from the book."""

from ...model.effects import Effect
from .sheet import Ability, Sheet, Spell, Weapon

_BLEEDING = Effect("Bleeding", "turns", 2, hp=-2)

EFFECTS = (
    Effect("Burning", "turns", 3, damage="1d6"),
    _BLEEDING,
    Effect("Poisoned", "turns", 5, hp=-3),
    Effect("Regenerating", "turns", 3, hp=4),
    Effect("Hasted", "turns", 3, stat="speed", by=5),
    Effect("Slowed", "turns", 2, stat="speed", by=-5),
    Effect("Shielded", "turns", 3, stat="dv", by=10),
    Effect("Blinded", "turns", 2, stat="av", by=-15),
    Effect("Prone"),
    Effect("Cursed", "always", stat="av", by=-5),
)

_INJURE = Ability("Injure", "attack", "1d4", _BLEEDING)
_ENFORCE = Ability("Enforce", "magic", "2d6")


def _sheet(name: str, icon: str, numbers: tuple[int, int, int, int, int], main: Weapon, **more: object) -> Sheet:
    hp, speed, av, dv, ac = numbers
    return Sheet(name, hp, icon=icon, speed=speed, av=av, dv=dv, ac=ac, main=main).but(**more)


# The numbers are HP, Speed, AV, DV and AC.
STARTERS = (
    _sheet(
        "Knight", "visored-helm", (48, 12, 24, 24, 30), Weapon("Greatsword", "large", "3d6+4"), abilities=(_INJURE,)
    ),
    _sheet(
        "Duellist",
        "hooded-assassin",
        (34, 16, 24, 26, 10),
        Weapon("Rapier", "medium", "2d6+2"),
        off=Weapon("Dagger", "small", "1d6"),
        abilities=(_INJURE,),
    ),
    _sheet(
        "Mage",
        "wizard-face",
        (28, 10, 22, 18, 0),
        Weapon("Staff", "medium", "1d6"),
        spells=(
            Spell("Spark", dice="1d6+2", range=14),
            Spell("Fireball", "spellbook", dice="6d6", range=16, area="circle", area_size=2),
            Spell("Mend", "memory", "heal", "3d6", range=8),
            Spell("Stoneskin", "memory", "weave", "", range=8, effect=Effect("Stoneskin", stat="ac", by=25)),
        ),
        abilities=(_ENFORCE,),
    ),
    _sheet("Ranger", "archer", (32, 14, 25, 22, 10), Weapon("Longbow", "medium", "2d6+1", 24)),
    _sheet(
        "Priest",
        "monk-face",
        (36, 10, 20, 20, 20),
        Weapon("Mace", "medium", "2d6"),
        spells=(Spell("Soothe", does="heal", dice="2d6", range=10), Spell("Smite", "memory", dice="3d6+2", range=10)),
        abilities=(Ability("Rally", effect=Effect("Rallied", "turns", 2, stat="av", by=5)),),
    ),
    _sheet("Goblin", "goblin-head", (18, 12, 21, 20, 0), Weapon("Knife", "small", "1d6+1")),
    _sheet("Bandit", "bandit", (32, 11, 24, 22, 10), Weapon("Axe", "medium", "2d6+3")),
    _sheet("Crossbowman", "crossbow", (20, 9, 22, 16, 10), Weapon("Crossbow", "large", "2d8", 20)),
    _sheet("Wolf", "wolf-head", (18, 18, 19, 22, 0), Weapon("Bite", "large", "2d6")),
    _sheet("Skeleton", "skeleton", (16, 8, 18, 14, 25), Weapon("Rusty sword", "medium", "1d8+1")),
    _sheet(
        "Hexer",
        "cultist",
        (26, 10, 24, 16, 0),
        Weapon("Sickle", "small", "1d4"),
        spells=(Spell("Wither", dice="1d8", range=12, attack_roll=True), Spell("Ruin", "memory", dice="3d6", range=12)),
    ),
    _sheet("Ogre", "ogre", (80, 10, 26, 16, 25), Weapon("Tree trunk", "very-large", "4d6+4", 2), size=2),
    _sheet(
        "Drake",
        "spiked-dragon-head",
        (110, 15, 28, 24, 30),
        Weapon("Jaws", "large", "3d8", 2),
        size=3,
        spells=(Spell("Fire breath", "memory", dice="4d6", area="cone", area_size=7),),
    ),
)
