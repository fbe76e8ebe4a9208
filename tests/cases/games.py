"""Translates each game's units, steps and expectations. `take` pops a key, so that leftovers are unknown keys."""

from engine import ChangeHp, any_game, entwined, mage_wars
from engine.powers import Damage, Give, Modifier, Power, Use

MAGE_POWERS = (
    Power("bolt", (Damage("3d6"),)),
    Power("blast", (Damage("3d6"),), "memory"),
    Power("storm", (Damage("3d6"),), "spellbook"),
    Power("ward", (Give(mage_wars.Effect("ward")),), "weave"),
    Power("injure", (), "with-attack"),
    Power("enforce", (), "on-spell"),
    Power("rally", (), "ability", aim="self"),
)
WAND_POWERS = (
    Power("fire", (Damage("3d6"),), "wand", check=True),
    Power("light", (), "wand", aim="self", check=True, against="difficulty"),
)


class MageWars:
    @staticmethod
    def sheet(name, take, common):
        reach, off = take("range", 1), take("off", None)
        common = common | {"repertoire": (*common.get("repertoire", ()), *MAGE_POWERS)}
        return mage_wars.Sheet(
            name,
            **common,
            **{key: take(key, default) for key, default in {"speed": 10, "av": 0, "dv": 0, "ac": 0}.items()},
            main=mage_wars.Weapon("main", take("main", "medium"), "3d6", reach),
            off=mage_wars.Weapon("off", off, "3d6", reach) if off and off != "none" else None,
            carried=tuple(mage_wars.Weapon(size, size, "3d6", reach) for size in take("carried", ())),
        )

    @staticmethod
    def effect(take, **common):
        return mage_wars.Effect(**common)

    STEPS = {
        "attack": lambda take: mage_wars.Attack(take("by"), take("target"), take("hand", "main"), take("ability", "")),
        "cast": lambda take: Use(take("by"), take("spell"), take("target")),
        "ability": lambda take: Use(take("by"), take("ability")),
        "other": lambda take: mage_wars.OtherDeed(take("by")),
        "free": lambda take: mage_wars.FreeAction(take("by")),
        "flourish": lambda take: mage_wars.Flourish(take("by"), take("level"), take("deeds", ())),
        "wield": lambda take: mage_wars.Wield(take("by"), take("weapon"), take("hand", "main")),
        "add-dice": lambda take: mage_wars.AddDice(take("unit"), take("dice")),
        "interrupt": lambda take: mage_wars.Interrupt(take("unit")),
    }
    FACTS = {
        "actions": lambda unit, turn: turn.actions if turn else 0,
        "flourish": lambda unit, turn: turn.flourish if turn else 0,
        "dv": lambda unit, turn: mage_wars.current_dv(unit),
        "ac": lambda unit, turn: unit.number("ac"),
        "av": lambda unit, turn: unit.number("av"),
        "speed": lambda unit, turn: unit.number("speed"),
        "casting": lambda unit, turn: unit.status.casting.owed if unit.status.casting else 0,
        "primed": lambda unit, turn: bool(unit.status.primed),
    }


def _act(take):
    action = take("action")
    key = {"strike": "weapon strike", "fire": "spell fire", "light": "spell light"}.get(action, action)
    return entwined.Act(take("by"), key, take("target", ""), take("does", ()), late=take("late", False))


class Entwined:
    @staticmethod
    def sheet(name, take, common):
        reach = take("range", 1)
        defaults = {"move": 6, "armour": 0, "bonus_minors": 0, "melee": 1, "combat_magic": 1, "dodge": 0, "magic": 0}
        common = common | {"repertoire": (*common.get("repertoire", ()), *WAND_POWERS)}
        return entwined.Sheet(
            name,
            **common,
            **{key: take(key, default) for key, default in defaults.items()},
            heal_dice=3,
            heal_range=reach,
            weapons=(entwined.Weapon("strike", "melee", 3, reach),),
        )

    @staticmethod
    def effect(take, **common):
        return entwined.Effect(**common, step=take("step", "potions"), sanity=take("sanity", 0))

    STEPS = {
        "act": _act,
        "begin": lambda take: entwined.Begin(take("by")),
        "wait": lambda take: entwined.Wait(take("by"), take("after")),
        "promote": lambda take: entwined.Promote(take("unit"), take("charge", False)),
        "stand": lambda take: entwined.StandUp(take("by")),
    }
    FACTS = {
        "major": lambda unit, turn: bool(turn and turn.major),
        "minors": lambda unit, turn: turn.minors if turn else 0,
        "sanity": lambda unit, turn: unit.status.sanity,
    }


class AnyGame:
    @staticmethod
    def sheet(name, take, common):
        given = {key: take(key) for key in ("speed", "initiative", "defence", "attack", "range") if key in take.left}
        numbers = tuple(any_game.Number(*each) for each in take("numbers", {}).items())
        if scores := take("scores", None):
            given["scores"] = any_game.Scores(*scores)
        return any_game.Sheet(name, **common, **given, damage=take("damage", "3d6"), numbers=numbers)

    @staticmethod
    def effect(take, **common):
        if "stat" in take.left:
            common["modifiers"] = (Modifier(take("stat"), take("by")), *common["modifiers"])
        return any_game.Effect(**{"shield": take("shield", 0), **common})

    STEPS = {
        "attack": lambda take: any_game.Attack(take("by"), take("target"), budget=take("budget", "")),
        "move-again": lambda take: any_game.MoveAgain(take("by")),
        "spend": lambda take: any_game.Spend(take("by"), take("budget")),
        "advantage": lambda take: any_game.SetAdvantage(take("unit"), take("has")),
        "roll": lambda take: any_game.Roll(take("unit"), take("number", "")),
        "damage": lambda take: ChangeHp([take("unit")], -take("hp")),
    }
    FACTS = {
        "advantage": lambda unit, turn: unit.status.advantage,
        "death_saves": lambda unit, turn: [unit.status.saves_made, unit.status.saves_failed],
    }


GAMES = {"mage-wars": MageWars, "entwined": Entwined, "any-game": AnyGame}
