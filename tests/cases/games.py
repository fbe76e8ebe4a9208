"""Translates each game's units, steps and expectations. `take` pops a key, so that leftovers are unknown keys."""

from engine import ChangeHp, any_game, entwined, mage_wars


class MageWars:
    @staticmethod
    def sheet(name, take, common):
        reach, off = take("range", 1), take("off", None)
        spell, ability = mage_wars.Spell, mage_wars.Ability
        return mage_wars.Sheet(
            name,
            **common,
            **{key: take(key, default) for key, default in {"speed": 10, "av": 0, "dv": 0, "ac": 0}.items()},
            main=mage_wars.Weapon("main", take("main", "medium"), "3d6", reach),
            off=mage_wars.Weapon("off", off, "3d6", reach) if off and off != "none" else None,
            carried=tuple(mage_wars.Weapon(size, size, "3d6", reach) for size in take("carried", ())),
            spells=(
                spell("bolt", "fast", dice="3d6"),
                spell("blast", "memory", dice="3d6"),
                spell("storm", "spellbook", dice="3d6"),
                spell("ward", "memory", "weave"),
            ),
            abilities=(ability("injure", "attack"), ability("enforce", "magic"), ability("rally")),
        )

    @staticmethod
    def effect(take, **common):
        return mage_wars.Effect(**common)

    STEPS = {
        "attack": lambda take: mage_wars.Attack(take("by"), take("target"), take("hand", "main"), take("ability", "")),
        "cast": lambda take: mage_wars.Cast(take("by"), take("spell"), take("target")),
        "ability": lambda take: mage_wars.UseAbility(take("by"), take("ability")),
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
        "primed": lambda unit, turn: bool(unit.status.primed or unit.status.primed_powers),
    }


def _act(take):
    action = take("action")
    key = {"strike": "weapon strike", "fire": "spell fire", "light": "spell light"}.get(action, action)
    return entwined.Act(take("by"), key, take("target", ""), take("does", ()), late=take("late", False))


class Entwined:
    @staticmethod
    def sheet(name, take, common):
        reach = take("range", 1)
        defaults = {"move": 6, "armour": 0, "bonus_minors": 0, "melee": 1, "combat_magic": 1, "dodge": 0}
        spells = (entwined.Spell("fire", dice=3), entwined.Spell("light", "nothing", 0))
        return entwined.Sheet(
            name,
            **common,
            **{key: take(key, default) for key, default in defaults.items()},
            heal_dice=3,
            heal_range=reach,
            weapons=(entwined.Weapon("strike", "melee", 3, reach),),
            wands=(entwined.Wand("wand", spells),),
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
        return any_game.Sheet(name, **common, **given, damage=take("damage", "3d6"), numbers=numbers)

    @staticmethod
    def effect(take, **common):
        return any_game.Effect(**common, **{key: take(key) for key in ("stat", "by", "shield") if key in take.left})

    STEPS = {
        "attack": lambda take: any_game.Attack(take("by"), take("target"), budget=take("budget", "")),
        "move-again": lambda take: any_game.MoveAgain(take("by")),
        "spend": lambda take: any_game.Spend(take("by"), take("budget")),
        "advantage": lambda take: any_game.SetAdvantage(take("unit"), take("has")),
        "roll": lambda take: any_game.Roll(take("unit"), take("number", "")),
        "damage": lambda take: ChangeHp([take("unit")], -take("hp")),
    }
    FACTS = {"advantage": lambda unit, turn: unit.status.advantage}


GAMES = {"mage-wars": MageWars, "entwined": Entwined, "any-game": AnyGame}
