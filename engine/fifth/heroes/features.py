"""The class features and other picks that are neither weapons nor spells: what each puts on a hero's sheet."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from ...model.effects import Effect, Resistance
from ...model.powers import Cost, Counter, Power, Result
from ...model.triggers import Circumstance, RollModifier, Trigger
from ...rules.powers.results import (
    Avert,
    Damage,
    ExtraAction,
    ExtraDice,
    Give,
    Halve,
    Heal,
    Lift,
    Save,
)
from ...rules.powers.results.damage import DEADLY
from ...systems.any_game.fifth_edition import (
    ACTION,
    BONUS_ACTION,
    DASH,
    DISENGAGE,
    DODGE,
    HIDE,
    REACTION,
    condition,
    slot,
)
from ..spells.casting import LIVING, MELEE, WEAPON, plus, target_is
from .drafts import Draft
from .weapons import PRECISE, UNARMED, WEAPONS, WITH_STRENGTH, attacks

Part = Power | Effect | Counter | Resistance
_CHALLENGES = ("0", "1/8", "1/4", "1/2", "1", "2", "3", "4")
_ONCE = Circumstance("once")
_BY_STRENGTH = MELEE, Circumstance("power", WITH_STRENGTH)
_KI, _DIVINITY, _HANDS = "ki points", "Channel Divinity", "Lay on Hands HP"


class Feature(NamedTuple):
    """A pick that is `about` something, in a few words. One with no `parts` changes other picks or numbers."""

    about: str
    parts: Callable[[Draft], Iterable[Part]] = lambda hero: ()


def _steps(hero: Draft, *levels: int) -> int:
    """Return how many of these levels the hero has reached."""
    return sum(hero.level >= level for level in levels)


def _own(name: str, *results: Result, price: str = BONUS_ACTION, **fields: Any) -> Power:
    return Power(name, results, price=price, aim="self").but(**fields)


def _trait(name: str, *rolls: RollModifier, **rules: Any) -> list[Part]:
    return [Effect(name, "always", rolls=rolls, stacks=False, **rules)]


def _on_a_hit(name: str, *results: Result, **fields: Any) -> Power:
    return Power(name, results, price="free", trigger=Trigger("hits", True, (MELEE, WEAPON)), **fields)


def _braced_against(name: str, effect: str) -> list[Part]:
    return _trait(name, RollModifier("saves", edge="advantage", only_if=(Circumstance("save-against", effect),)))


def _sneak_attack(hero: Draft) -> list[Part]:
    dice, usual = f"{(hero.level + 1) // 2}d6", (_ONCE, Circumstance("power", PRECISE))
    edge = Circumstance("advantage")
    helped = Circumstance("ally-beside"), edge.but(negated=True), Circumstance("disadvantage", negated=True)
    return _trait("Sneak Attack", *(RollModifier(damage=dice, only_if=(*usual, *more)) for more in ((edge,), helped)))


def _as_bonus_actions(name: str, *actions: Power, **fields: Any) -> list[Part]:
    return [each.but(name=f"{name}: {each.name}", price=BONUS_ACTION, **fields) for each in actions]


def _rage(hero: Draft) -> list[Part]:
    raging = Effect(
        "Rage",
        "turns",
        10,
        stacks=False,
        bars=("cast",),
        resists=tuple(map(Resistance, ("bludgeoning", "piercing", "slashing"))),
        rolls=(
            RollModifier(damage=str(2 + _steps(hero, 9, 16)), only_if=_BY_STRENGTH),
            RollModifier("saves", edge="advantage", stat="str"),
            *(RollModifier("checks", edge="advantage", stat=stat) for stat in ("strength", "athletics")),
        ),
    )
    uses = 0 if hero.level == 20 else 2 + _steps(hero, 3, 6, 12, 17)
    fading = "End it if a round passes in which its bearer neither attacks nor is hurt." if hero.level < 15 else ""
    return [_own("Rage", Give(raging), uses=uses, per="day", by_hand=fading)]


def _reckless_attack(_: Draft) -> list[Part]:
    rolls = RollModifier(edge="advantage", only_if=_BY_STRENGTH), RollModifier("against", edge="advantage")
    return [_own("Reckless Attack", Give(Effect("Reckless", "next-turn", rolls=rolls, stacks=False)), price="free")]


def _divine_smite(hero: Draft) -> list[Part]:
    # A slot above the 4th level adds nothing more.
    higher = tuple(map(slot, range(2, 1 + min(4, len(hero.rules.slots(hero.level))))))
    unholy = ExtraDice("1d8", type="radiant", only_if=target_is("undead or fiend"))
    paying = {"costs": (Cost(slot(1)),), "higher": higher, "higher_dice": "1d8" if higher else ""}
    return [_on_a_hit("Divine Smite", ExtraDice("2d8", type="radiant"), unholy, magical=True, **paying)]


def _lay_on_hands(hero: Draft) -> list[Part]:
    touch = Power(
        "Lay on Hands", (Heal("1", pool=_HANDS, only_if=LIVING),), price=ACTION, range=1, costs=(Cost(_HANDS),)
    )
    cure = touch.but(name="Lay on Hands: cure poison", results=(Lift("Poisoned"),), costs=(Cost(_HANDS, 5),))
    return [touch, cure, Counter(_HANDS, 5 * hero.level, "long-rest")]


def _channelling(hero: Draft, power: Power) -> list[Part]:
    return [power.but(costs=(Cost(_DIVINITY),), magical=True), Counter(_DIVINITY, _steps(hero, 1, 6, 18), "short-rest")]


def _turn_undead(hero: Draft) -> list[Part]:
    turned = Effect(
        "Turned", "turns", 10, states=("afraid",), bars=("attack", "cast", "react"), until_hurt=True, stacks=False
    )
    failed: tuple[Result, ...] = (Give(turned),)
    if steps := _steps(hero, 5, 8, 11, 14, 17):
        frail = target_is(" or ".join(f"CR {each}" for each in _CHALLENGES[: 3 + steps]))
        failed = (Damage(DEADLY, "radiant", only_if=frail), *failed)
    save = Save("wis", hero.difficulty, failed, only_if=target_is("undead"))
    turn = _own("Turn Undead", save, price=ACTION, area="circle", area_size=6, catches="enemies")
    return _channelling(hero, turn)


def _preserve_life(hero: Draft) -> list[Part]:
    sharing = f"Share {5 * hero.level} HP among creatures within 30 feet, healing none past half its HP."
    return _channelling(hero, _own("Preserve Life", price=ACTION, by_hand=sharing))


def _unarmed(hero: Draft, name: str, **fields: Any) -> Power:
    return next(attacks(hero, UNARMED, WEAPONS[UNARMED])).but(name=name, price=BONUS_ACTION, **fields)


def _ki_points(hero: Draft) -> Counter:
    return Counter(_KI, hero.level, "short-rest")


def _ki(hero: Draft) -> list[Part]:
    costs = (Cost(_KI),)
    return [
        _unarmed(hero, "Flurry of Blows", count=2, beams=True, costs=costs),
        DODGE.but(name="Patient Defense", price=BONUS_ACTION, costs=costs),
        *_as_bonus_actions("Step of the Wind", DASH, DISENGAGE, costs=costs),
        _ki_points(hero),
    ]


def _stunning_strike(hero: Draft) -> list[Part]:
    stunned = Give(condition("Stunned", lasts="giver-turn-end"))
    stun = Save("con", 8 + hero.proficiency + hero.modifier("wis"), (stunned,))
    return [_on_a_hit("Stunning Strike", stun, costs=(Cost(_KI),)), _ki_points(hero)]


def _deflect_missiles(hero: Draft) -> list[Part]:
    rest = f"Give back {plus('1d10', hero.modifier('dex') + hero.level)} of this hit's damage."
    shot = Trigger("is-hit", True, (Circumstance("ranged"), WEAPON))
    return _left_to_gm("Deflect Missiles", rest, price=REACTION, trigger=shot)


def _bardic_inspiration(hero: Draft) -> list[Part]:
    die = f"1d{6 + 2 * _steps(hero, 5, 10, 15)}"
    ready = Effect("Inspired roll", rolls=(RollModifier("all", dice=die),), until_used=True, stacks=False)
    spend = _own("Use inspiration", Give(ready), Lift("Inspired"), price="free")
    inspired = Give(Effect("Inspired", "turns", 100, powers=(spend,), stacks=False))
    limit: dict[str, Any] = {"uses": max(1, hero.modifier("cha")), "per": "short-rest" if hero.level >= 5 else "day"}
    return [Power("Bardic Inspiration", (inspired,), price=BONUS_ACTION, range=12, catches="allies", **limit)]


def _radiance(name: str, dice: str, only_if: Circumstance) -> list[Part]:
    trigger = Trigger("hits", only_if=(WEAPON, only_if))
    return [Power(name, (ExtraDice(dice, type="radiant"),), price="free", magical=True, trigger=trigger)]


def _colossus_slayer(_: Draft) -> list[Part]:
    only_if = WEAPON, _ONCE, Circumstance("hurt", of="other")
    return _trait("Colossus Slayer", RollModifier(damage="1d8", only_if=only_if))


def _aura_of_protection(hero: Draft) -> list[Part]:
    saves = RollModifier("saves", by=max(1, hero.modifier("cha")))
    return _trait("Aura of Protection", saves, aura=6 if hero.level >= 18 else 2)


def _left_to_gm(name: str, rest: str, **fields: Any) -> list[Part]:
    return [_own(name, **{"price": "free", "by_hand": rest, **fields})]


def _potion(_: Draft) -> list[Part]:
    potions = "healing potions"
    drink = Power("Potion of Healing", (Heal("2d4+2"),), "item", ACTION, range=1, costs=(Cost(potions),))
    return [drink, Counter(potions)]


FEATURES = {
    "Extra Attack": Feature("More attacks for one action"),
    "Second Wind": Feature(
        "Heals 1d10 + level, once between rests",
        lambda hero: [_own("Second Wind", Heal(plus("1d10", hero.level)), uses=1, per="short-rest")],
    ),
    "Action Surge": Feature(
        "One more action, once between rests",
        lambda hero: [
            _own("Action Surge", ExtraAction(ACTION), price="free", uses=_steps(hero, 1, 17), per="short-rest")
        ],
    ),
    "Improved Critical": Feature(
        "A weapon's 19 is critical",
        lambda hero: _trait("Improved Critical", RollModifier(critical_from=19 - _steps(hero, 15), only_if=(WEAPON,))),
    ),
    "Indomitable": Feature(
        "Rerolls a failed save",
        lambda hero: _left_to_gm("Indomitable", "Roll the failed save again.", uses=_steps(hero, 1, 13, 17), per="day"),
    ),
    "Archery": Feature("Fighting style: +2 to hit with ranged weapons"),
    "Defense": Feature("Fighting style: +1 AC, which the AC that you type includes"),
    "Dueling": Feature("Fighting style: +2 damage with a weapon in one hand"),
    "Great Weapon Fighting": Feature("Fighting style: rerolls a 1 or 2 on a two-handed weapon's damage"),
    "Protection": Feature(
        "Fighting style: shields a neighbour",
        lambda _: _left_to_gm("Protection", "An attack on a creature beside it has disadvantage.", price=REACTION),
    ),
    "Two-Weapon Fighting": Feature("Fighting style: adds the modifier to an off-hand weapon's damage"),
    "Sneak Attack": Feature("Extra dice once a turn, with advantage or an ally's help", _sneak_attack),
    "Expertise": Feature("Twice the proficiency in Stealth and Perception"),
    "Cunning Action": Feature(
        "Dash, Disengage or Hide as a bonus action",
        lambda _: _as_bonus_actions("Cunning Action", DASH, DISENGAGE, HIDE),
    ),
    "Uncanny Dodge": Feature(
        "Halves a hit, as a reaction",
        lambda _: [
            _own(
                "Uncanny Dodge",
                Halve(),
                price=REACTION,
                trigger=Trigger("is-hit", True, (Circumstance("unseeing", negated=True),)),
            )
        ],
    ),
    "Evasion": Feature("A Dex save for half leaves none", lambda _: _trait("Evasion", boons=("evasion",), save="dex")),
    "Rage": Feature("More damage, and half from weapons", _rage),
    "Reckless Attack": Feature("Advantage for it, and against it", _reckless_attack),
    "Danger Sense": Feature(
        "Advantage on Dex saves", lambda _: _trait("Danger Sense", RollModifier("saves", edge="advantage", stat="dex"))
    ),
    "Divine Smite": Feature("Spends a slot on a hit for radiant damage", _divine_smite),
    "Improved Divine Smite": Feature(
        "1d8 radiant on each melee hit", lambda _: _radiance("Improved Divine Smite", "1d8", MELEE)
    ),
    "Lay on Hands": Feature("Heals from a pool of 5 HP a level", _lay_on_hands),
    "Aura of Protection": Feature("Adds Cha to the saves of allies nearby", _aura_of_protection),
    "Turn Undead": Feature("Channel Divinity: undead flee", _turn_undead),
    "Preserve Life": Feature("Channel Divinity: shares out healing", _preserve_life),
    "Disciple of Life": Feature("Healing spells give 2 + their level more"),
    "Divine Strike": Feature(
        "Radiant damage on a weapon's hit, once a turn",
        lambda hero: _radiance("Divine Strike", f"{_steps(hero, 1, 14)}d8", _ONCE),
    ),
    "Colossus Slayer": Feature("1d8 more to a hurt target, once a turn", _colossus_slayer),
    "Martial Arts": Feature("Dex for monk weapons, and a bonus strike", lambda hero: [_unarmed(hero, "Martial Arts")]),
    "Ki": Feature("Flurry of Blows, Patient Defense and Step of the Wind", _ki),
    "Stunning Strike": Feature("Spends ki on a hit to stun", _stunning_strike),
    "Deflect Missiles": Feature("Lessens a shot's damage, as a reaction", _deflect_missiles),
    "Bardic Inspiration": Feature("Gives an ally a die to add to a roll", _bardic_inspiration),
    "Wild Shape": Feature(
        "Becomes a beast, twice between rests",
        lambda _: _left_to_gm(
            "Wild Shape", "Add the beast, and play it instead.", price=ACTION, uses=2, per="short-rest"
        ),
    ),
    "Font of Magic": Feature(
        "Counts sorcery points", lambda hero: [Counter("sorcery points", hero.level, "long-rest")]
    ),
    "Arcane Recovery": Feature(
        "Regains slots in a short rest, once a day",
        lambda hero: _left_to_gm(
            "Arcane Recovery",
            f"After a short rest, add slots whose levels total {(hero.level + 1) // 2}, none above the 5th.",
            uses=1,
            per="day",
        ),
    ),
    "Sculpt Spells": Feature("Evocations spare allies"),
    "Potent Cantrip": Feature("A save against a cantrip still takes half"),
    "Agonizing Blast": Feature("Adds Cha to Eldritch Blast's damage"),
    "Repelling Blast": Feature("Eldritch Blast pushes 10 feet"),
    "Darkvision 60 ft.": Feature("Sees in the dark"),
    "Brave": Feature("Advantage on saves against fright", lambda _: _braced_against("Brave", "Frightened")),
    "Fey Ancestry": Feature("Advantage on saves against charms", lambda _: _braced_against("Fey Ancestry", "Charmed")),
    "Dwarven Resilience": Feature(
        "Resists poison", lambda _: [*_braced_against("Dwarven Resilience", "Poisoned"), Resistance("poison")]
    ),
    "Hellish Resistance": Feature("Resists fire", lambda _: [Resistance("fire")]),
    "Relentless Endurance": Feature(
        "Stays at 1 HP, once a day",
        lambda _: [
            _own("Relentless Endurance", Avert(), price="free", uses=1, per="day", trigger=Trigger("would-fall", True))
        ],
    ),
    "Potion of Healing": Feature("Heals 2d4 + 2", _potion),
}
