"""Sheets and effects to start from. None of them is from the book."""

from .sheet import Effect, Power, Sheet, Spell, Wand, Weapon

EFFECTS = (
    Effect("Poisoned", "turns", 3, damage="1d6"),
    Effect("Burning", "turns", 2, hp=-4),
    Effect("Healing potion", "turns", 3, hp=4),
    Effect("Dread", "turns", 3, sanity=-2, step="areas"),
    Effect("Blessed", "turns", 3, stat="damage", by=3),
    Effect("Slowed", "turns", 2, stat="move", by=-3),
    Effect("Warded", "turns", 3, stat="armour", by=3),
    Effect("Prone", mark="prone"),
    Effect("Disarmed", mark="disarmed"),
    Effect("Cursed", "always", hp=-1, step="curses"),
)

_LIGHT = Spell("Light", "nothing", 0)


def _sheet(name: str, icon: str, numbers: tuple[int, int, int, int], weapon: Weapon, **more: object) -> Sheet:
    hp, armour, move, dodge = numbers
    return Sheet(name, hp, icon=icon, armour=armour, move=move, dodge=dodge, weapons=(weapon,)).but(**more)


# The numbers are HP, armour, move and dodge.
STARTERS = (
    _sheet(
        "Warden",
        "barbute",
        (42, 2, 6, 3),
        Weapon("Longsword", "melee", 4, magic=Effect("Keen edge", "turns", 3, stat="damage", by=4)),
        melee=9,
        power=5,
        aggro=6,
        disarm=4,
        powers=(
            Power(Effect("Bulwark", stat="armour", by=1)),
            Power(Effect("Blur", "turns", 2, stat="dodge", by=6), True),
        ),
    ),
    _sheet(
        "Pyromancer",
        "witch-face",
        (28, 0, 6, 4),
        Weapon("Knife", "melee", 1),
        combat_magic=8,
        clarity=5,
        wands=(Wand("Rowan wand", (Spell("Ember", dice=3, range=10), _LIGHT)),),
    ),
    _sheet(
        "Mender",
        "wizard-face",
        (30, 1, 6, 3),
        Weapon("Staff", "melee", 2),
        combat_magic=7,
        clarity=7,
        heal_dice=2,
        wands=(Wand("Willow wand", (Spell("Frost", dice=3, range=8), Spell("Renew", "heal", 3, 8))),),
    ),
    _sheet("Scout", "archer", (28, 1, 8, 7), Weapon("Shortbow", "ranged", 3, 12), ranged=8, bonus_minors=1),
    _sheet("Brawler", "viking-head", (46, 1, 6, 2), Weapon("Maul", "power", 4), power=8, unnerve=5),
    _sheet("Goblin", "goblin-head", (12, 0, 7, 4), Weapon("Spear", "melee", 2), melee=3),
    _sheet("Ghoul", "shambling-zombie", (30, 1, 6, 2), Weapon("Claws", "melee", 4), melee=6, unnerve=4),
    _sheet("Giant spider", "long-legged-spider", (16, 1, 9, 5), Weapon("Fangs", "melee", 2), melee=7),
    _sheet("Raider", "bandit", (22, 1, 6, 3), Weapon("Sling", "ranged", 2, 9), ranged=5),
    _sheet(
        "Hollow witch",
        "cultist",
        (30, 0, 6, 4),
        Weapon("Bone knife", "melee", 1),
        combat_magic=7,
        clarity=6,
        wands=(Wand("Thorn wand", (Spell("Blight", dice=4, range=9), Spell("Whispers", "mental", 2, 9))),),
    ),
    _sheet("Bog troll", "troll", (72, 2, 5, 2), Weapon("Fists", "power", 5), size=2, power=7),
    _sheet("Wyrm", "spiked-dragon-head", (100, 4, 7, 2), Weapon("Jaws", "power", 6, 2), size=3, power=10, unnerve=9),
    _sheet("Villager", "farmer", (10, 0, 6, 0), Weapon("Pitchfork", "melee", 1)),
)
