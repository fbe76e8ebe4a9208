"""Sheets and effects to start from. None of them is from the book."""

from ...model.effects import Modifier, Resistance, conditions
from ...model.powers import Cost, Counter, Power, Result
from ...model.triggers import Circumstance, Trigger
from ...rules.powers.results import Damage, Give, Heal, LayZone, Pull, Push, Save, Summon
from .sheet import SKILLS, Effect, Sheet, Weapon
from .sheet import Power as ArmourPower

CONDITIONS = _DOWN, _BLIND, _SILENCED, _IMMOBILE, _STUNNED = conditions(Effect, SKILLS[:5], ["dodge"])

EFFECTS = (
    Effect("Poisoned", "turns", 3, damage="1d6"),
    Effect("Burning", "turns", 2, hp=-4),
    Effect("Healing potion", "turns", 3, hp=4),
    Effect("Dread", "turns", 3, sanity=-2, step="areas"),
    Effect("Blessed", "turns", 3, modifiers=(Modifier("damage", 3),)),
    Effect("Slowed", "turns", 2, modifiers=(Modifier("move", -3),)),
    Effect("Warded", "turns", 3, modifiers=(Modifier("armour", 3),)),
    Effect("Prone", mark="prone"),
    Effect("Disarmed", mark="disarmed"),
    Effect("Cursed", "always", hp=-1, step="curses"),
)

_POTION = Power("Potion", (Heal(percent=25),), "item", costs=(Cost("potions"),), range=1, catches="allies")
_POTIONS = (Counter("potions", 1),)

_UNBURNT = Trigger("turn-ends", only_if=(Circumstance("took", "fire", negated=True),))
_REGROWTH = Power("Regrowth", (Heal(dice="3"),), price="free", aim="self", trigger=_UNBURNT)
_SWELTER = Save("power", 18, (Damage(dice="2d6", type="fire"),), half=True)
_HEAT = Power("Furnace heat", (_SWELTER,), price="free", trigger=Trigger("enters"))
_VEIL = Effect("Mist veil", "next-turn", modifiers=(Modifier("dodge", 6),), stacks=False)


def _sheet(
    name: str, icon: str, numbers: tuple[int, int, int, int], weapon: Weapon, *own: Power, **more: object
) -> Sheet:
    hp, armour, move, dodge = numbers
    return Sheet(name, hp, icon=icon, armour=armour, move=move, dodge=dodge, weapons=(weapon,), repertoire=own).but(
        **more
    )


def _spell(name: str, *results: Result, **more: object) -> Power:
    return Power(name, results, "wand", check=True).but(**more)


# The numbers are HP, armour, move and dodge.
_SPIDER = _sheet("Giant spider", "long-legged-spider", (16, 1, 9, 5), Weapon("Fangs", "melee", 2), melee=7)
STARTERS = (
    _sheet(
        "Warden",
        "barbute",
        (42, 2, 6, 3),
        Weapon("Longsword", "melee", 4, magic=Effect("Keen edge", "turns", 3, modifiers=(Modifier("damage", 4),))),
        Power(
            "Shield slam",
            (Damage(dice="2d6"), Push(squares=1), Give(effect=_DOWN, turns="1")),
            cooldown=3,
            range=1,
            check=True,
            skill="power",
        ),
        _POTION,
        melee=9,
        power=5,
        aggro=6,
        disarm=4,
        counters=_POTIONS,
        powers=(
            ArmourPower(Effect("Bulwark", modifiers=(Modifier("armour", 1),))),
            ArmourPower(Effect("Blur", "turns", 2, modifiers=(Modifier("dodge", 6),)), True),
        ),
    ),
    _sheet(
        "Pyromancer",
        "witch-face",
        (28, 0, 6, 4),
        Weapon("Knife", "melee", 1),
        _spell("Ember", Damage(dice="3d6", type="fire"), range=10),
        _spell(
            "Cinder burst",
            Damage(dice="3d6", type="fire"),
            Push(squares=1),
            check=False,
            cooldown=3,
            aim="square",
            range=10,
            area="circle",
            area_size=1,
        ),
        _spell(
            "Light", Give(effect=Effect("Light", "always", light=6, stacks=False)), aim="self", against="difficulty"
        ),
        combat_magic=8,
        clarity=5,
        resists=(Resistance("fire", 50),),
    ),
    _sheet(
        "Mender",
        "wizard-face",
        (30, 1, 6, 3),
        Weapon("Staff", "melee", 2),
        _spell("Frost", Damage(dice="3d6", type="frost"), range=8),
        _spell("Renew", Heal(dice="3d6"), range=8, against="difficulty"),
        _spell(
            "Bark ward",
            Give(effect=Effect("Bark ward", shield=10, stacks=False)),
            cooldown=3,
            range=8,
            catches="allies",
            against="difficulty",
        ),
        # A defensive spell that is kept ready casts itself.
        _spell("Mist veil", Give(effect=_VEIL), check=False, uses=1, aim="self", trigger=Trigger("would-be-hit")),
        combat_magic=7,
        clarity=7,
        heal_dice=2,
    ),
    _sheet(
        "Scout",
        "archer",
        (28, 1, 8, 7),
        Weapon("Shortbow", "ranged", 3, 12),
        Power(
            "Twin arrows",
            (Damage(dice="2d6"),),
            "attack",
            cooldown=2,
            count=2,
            beams=True,
            range=12,
            check=True,
            skill="ranged",
        ),
        _POTION,
        ranged=8,
        bonus_minors=1,
        counters=_POTIONS,
    ),
    _sheet(
        "Brawler",
        "viking-head",
        (46, 1, 6, 2),
        Weapon("Maul", "power", 4),
        Power(
            "Sweep",
            (Damage(dice="3d6"), Push(squares=1)),
            "attack",
            cooldown=2,
            aim="self",
            area="circle",
            area_size=1,
            catches="enemies",
            check=True,
            skill="power",
        ),
        Power(
            "Fury",
            (Give(effect=Effect("Fury", "turns", 3, modifiers=(Modifier("damage", 4), Modifier("dodge", -2)))),),
            price="free",
            uses=1,
            per="day",
            aim="self",
        ),
        Power("Payback", (), "attack", cooldown=2, strikes=True, trigger=Trigger("is-hurt")),
        power=8,
        unnerve=5,
    ),
    _sheet("Goblin", "goblin-head", (12, 0, 7, 4), Weapon("Spear", "melee", 2), melee=3),
    _sheet(
        "Ghoul",
        "shambling-zombie",
        (30, 1, 6, 2),
        Weapon("Claws", "melee", 4),
        Power(
            "Numbing bite",
            (Damage(dice="2d6", type="poison"), Give(effect=_STUNNED, turns="1")),
            uses=1,
            range=1,
            check=True,
        ),
        melee=6,
        unnerve=4,
        resists=(Resistance("poison", 100),),
        tags=("undead",),
        immune=("Poisoned",),
    ),
    _SPIDER.but(repertoire=(Power("Web", (Give(effect=_IMMOBILE, turns="2"),), cooldown=3, range=6, check=True),)),
    _sheet("Raider", "bandit", (22, 1, 6, 3), Weapon("Sling", "ranged", 2, 9), ranged=5),
    _sheet(
        "Hollow witch",
        "cultist",
        (30, 0, 6, 4),
        Weapon("Bone knife", "melee", 1),
        _spell("Blight", Damage(dice="4d6", type="poison"), range=9),
        _spell("Whispers", Damage(dice="2d6", type="sanity"), range=9, against="clarity"),
        _spell(
            "Marsh gas",
            LayZone(effect=Effect("Marsh gas", damage="1d6", damage_type="poison"), rounds=3),
            check=False,
            cooldown=4,
            aim="square",
            range=9,
            area="circle",
        ),
        Power("Call a spider", (Summon(sheet=_SPIDER, rounds=3),), price="major", uses=1, aim="square", range=6),
        combat_magic=7,
        clarity=6,
    ),
    _sheet(
        "Bog troll",
        "troll",
        (72, 2, 5, 2),
        Weapon("Fists", "power", 5),
        Power("Long arm", (Damage(dice="2d6"), Pull(squares=3)), cooldown=3, range=4, check=True, skill="power"),
        size=2,
        power=7,
        resists=(Resistance("fire", -50),),
        traits=(Effect("Regrowth", powers=(_REGROWTH,)),),
    ),
    _sheet(
        "Wyrm",
        "spiked-dragon-head",
        (100, 4, 7, 2),
        Weapon("Jaws", "power", 6, 2),
        Power(
            "Scalding breath",
            (Damage(dice="5d6", type="fire"), Give(effect=_BLIND, turns="1")),
            cooldown=3,
            aim="square",
            area="cone",
            area_size=6,
        ),
        size=3,
        power=10,
        unnerve=9,
        traits=(Effect("Furnace heat", aura=1, aura_for="enemies", powers=(_HEAT,)),),
    ),
    _sheet("Villager", "farmer", (10, 0, 6, 0), Weapon("Pitchfork", "melee", 1)),
)
