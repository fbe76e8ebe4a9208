"""The facts of spells that deal damage at once, or that give their caster a way to."""

from __future__ import annotations

from typing import Any

from ...model.effects import Modifier, Resistance
from ...model.powers import MOST_TARGETS, Power, Result
from ...model.triggers import Circumstance, RollModifier, Trigger
from ...rules.powers.results import Check, Damage, ExtraDice, Give, Heal, Leave, Lift, MoveZone, Push, Save
from ...rules.powers.results.damage import DEADLY
from ...systems.any_game.fifth_edition import ACTION, BONUS_ACTION, condition
from .casting import (
    BY_GIVER,
    HEARS,
    IS_DOWN,
    IS_SEEN,
    LIVING,
    MELEE,
    UNCHECKED,
    UNVEILING,
    WEAPON,
    Cast,
    Rule,
    only_against,
    plus,
    target_is,
    target_is_not,
)

_WORSE_SAVE = RollModifier("saves", edge="disadvantage")
_BANEFUL_LIGHT = (only_against(_WORSE_SAVE, "undead or ooze"),)


def _as_recorded(**changes: Any) -> Rule:
    """Return the rule of a spell that only deals the damage in its record."""
    return lambda c: c.power(c.damage, **changes)


def _chill_touch(c: Cast) -> Power:
    cowed = RollModifier(edge="disadvantage", only_if=(BY_GIVER,))
    clinging = c.give(name="Chilled undead", lasts="giver-turn-end", rolls=(cowed,)).but(only_if=target_is("undead"))
    return c.power(c.damage, c.give(lasts="giver-turn", bars=("heal",)), clinging)


def _shillelagh(c: Cast) -> Power:
    blow = Damage(plus("1d8", c.caster.modifier), "bludgeoning")
    return c.power(c.keep(c.follow_up("strike", blow, kind="attack", range=1, **c.attacking("melee"))), aim="self")


def _guiding_bolt(c: Cast) -> Power:
    lit = c.give(lasts="giver-turn-end", until_attacked=True, rolls=(RollModifier("against", edge="advantage"),))
    return c.power(c.damage, lit)


def _hunters_mark(c: Cast) -> Power:
    mark = c.give(name="Quarry", rolls=(RollModifier("against", damage="1d6", only_if=(WEAPON, BY_GIVER)),))
    move = c.follow_up(
        "new quarry", mark.but(bound="always", alone=True), price=BONUS_ACTION, range=c.spell.range, needs=(IS_SEEN,)
    )
    seek = c.follow_up("search", Check("perception"), aim="self", rolls=(RollModifier("checks", edge="advantage"),))
    return c.power(mark, c.keep(move, seek))


def _acid_arrow(c: Cast) -> Power:
    burn = c.when("turn-ends", Damage("2d4", "acid"), aim="self")
    return c.power(c.damage.but(grazes=True), c.give(lasts="turns", turns=1, powers=(burn,)))


def _added(c: Cast) -> ExtraDice:
    """Return the spell's damage as part of a weapon's hit."""
    return ExtraDice(c.damage.dice, type=c.damage.type)


def _branding_smite(c: Cast) -> Power:
    brand = Give(c.effect(name="Branded", immune=("Invisible",), light=1), bound="always")
    results = _added(c), Lift("Invisible"), brand, Lift(c.name, to="user")
    return c.power(c.keep(c.when("hits", *results, what="strike", only_if=(WEAPON,))), by_hand=UNVEILING)


def _flame_blade(c: Cast) -> Power:
    strike = c.follow_up("strike", c.damage, range=1, **c.attacking("melee"))
    return c.power(c.keep(strike, light=4), higher_every=2)


def _heat_metal(c: Cast) -> Power:
    rolls = RollModifier(edge="disadvantage"), RollModifier("checks", edge="disadvantage")
    results = c.damage, c.give(name="Seared", lasts="giver-turn", rolls=rolls)
    again = c.follow_up("sear", *results, price=BONUS_ACTION, range=c.spell.range)
    dropping = (
        f"If it can drop the object, it does so on a failed DC {c.caster.difficulty} Con save, and is not Seared."
    )
    return c.power(*results, c.keep(again), **UNCHECKED, by_hand=dropping)


def _floating_weapon(c: Cast) -> Power:
    """Return a spell whose weapon is a zone of one square, which strikes a creature beside it."""
    # The weapon strikes from where it is, whatever stands between its caster and the target.
    strike = c.attacking() | {"ignores_cover": True}
    again = c.follow_up("strike", MoveZone(c.name, 4, on="always"), c.damage, price=BONUS_ACTION, **strike)
    move = c.follow_up("move", MoveZone(c.name, 4), price=BONUS_ACTION, aim="square")
    weapon = c.zone().but(beside=True)
    return c.power(weapon, c.damage, c.keep(again, move), **strike, range=(c.spell.range or 0) + 1, higher_every=2)


def _call_lightning(c: Cast) -> Power:
    bolt = c.saving("dex", half=True) | {"aim": "square", "area": "circle", "area_size": 1, "range": c.spell.range}
    sky = "It fails without 100 feet of room overhead. In a real storm each bolt deals 1d10 more."
    return c.power(c.damage, c.keep(c.follow_up("bolt", c.damage, **bolt)), **bolt, by_hand=sky)


def _vampiric_touch(c: Cast) -> Power:
    results = c.damage, Heal(plus="dealt", share=50, to="user")
    touch = c.attacking() | {"aim": "unit", "range": 1}
    return c.power(*results, c.keep(c.follow_up("drain", *results, price=ACTION, **touch)), **touch)


def _blight(c: Cast) -> Power:
    wilting = (only_against(_WORSE_SAVE, "plant"),)
    return c.power(
        c.damage.but(only_if=LIVING), rolls=wilting, by_hand="A plant takes the most that the dice can show."
    )


def _fire_shield(c: Cast) -> Power:
    def shield(option: str, wards: str, deals: str) -> Give:
        near = MELEE, Circumstance("adjacent")
        flare = c.when("is-hit", Damage(c.dice, deals), what="flare", only_if=near)
        return c.keep(flare, resists=(Resistance(wards),), light=4).but(option=option)

    return c.power(shield("Warm", "cold", "fire"), shield("Chill", "fire", "cold"), aim="self", area="none")


def _ice_storm(c: Cast) -> Power:
    hail = Damage("2d8", "bludgeoning"), Damage("4d6", "cold"), c.zone(difficult=True).but(rounds=2)
    return c.power(*hail, by_hand="Remove its zone as the caster's next turn ends.")


def _flame_strike(c: Cast) -> Power:
    """A higher slot adds to the first damage, so the option sets their order."""
    fire, light = Damage("4d6", "fire"), Damage("4d6", "radiant")
    orders = {"Radiant from higher slots": (light, fire), "Fire from higher slots": (fire, light)}
    return c.power(*(each.but(option=option) for option, both in orders.items() for each in both), area_size=2)


def _divine_word(c: Cast) -> Power:
    def frail(most: int) -> tuple[Circumstance, ...]:
        return (Circumstance("at-most", "hp", of="other", amount=most),)

    minute, ten_minutes, hour = ({"lasts": "turns", "turns": 10}, {"lasts": "turns", "turns": 100}, {"lasts": "day"})
    steps = (
        (50, 40, minute, ("Deafened",)),
        (40, 30, ten_minutes, ("Deafened", "Blinded")),
        (30, 20, hour, ("Deafened", "Blinded", "Stunned")),
    )
    ills = (
        Give(condition(name, **span), only_if=(*frail(most), frail(over)[0].but(negated=True)))
        for most, over, span, names in steps
        for name in names
    )
    banished = Leave(only_if=target_is("celestial or elemental or fey or fiend"))
    return c.power(*ills, *_slaying(c, 20), banished, **c.saving("cha"), count=MOST_TARGETS, needs=(IS_SEEN, *HEARS))


def _harm(c: Cast) -> Power:
    spared = c.give(name="Spared by Harm", lasts="next-turn", boons=("undying",)).but(on="always")
    withered = c.give(lasts="day", modifiers=(Modifier("hp", less="dealt"),))
    return c.power(spared, c.damage, Lift(spared.effect.name, on="always"), withered)


def _sunbeam(c: Cast) -> Power:
    results = c.damage, Give(condition("Blinded", lasts="giver-turn"), bound="never")
    beam = c.saving() | {"aim": "square", "area": "line", "area_size": c.spell.area_size}
    beam["rolls"] = _BANEFUL_LIGHT
    return c.power(
        *results,
        c.keep(c.follow_up("beam", *results, **beam), light=12),
        **beam,
        by_hand="Its light counts as sunlight.",
    )


def _sunburst(c: Cast) -> Power:
    blinded = c.inflict("Blinded", turns=10, **c.shaken_off())
    return c.power(c.damage, blinded, rolls=_BANEFUL_LIGHT, by_hand="It ends any spell's darkness that it touches.")


def _feeblemind(c: Cast) -> Power:
    mindless = Save("int", c.caster.difficulty, (c.give(lasts="always", bars=("cast",)),))
    return c.power(c.damage, mindless, **UNCHECKED, by_hand="On a failed save, its Int and Cha are 1.")


def _slaying(c: Cast, most: int) -> tuple[Result, ...]:
    """Return the results that kill a creature with at most this many HP, unless they use up its Death Ward."""
    frail = (Circumstance("at-most", "hp", of="other", amount=most),)
    unwarded = *frail, *target_is_not("Death Ward")
    # It keeps down a creature that would regenerate from 0 HP.
    slain = c.give(name="Slain", lasts="fight", bars=("heal",)).but(only_if=(IS_DOWN,))
    return Damage(DEADLY, only_if=unwarded), slain, Lift("Death Ward", only_if=frail)


RULES: dict[str, Rule] = {
    **dict.fromkeys(("Fire Bolt", "Poison Spray", "Burning Hands", "Inflict Wounds", "Lightning Bolt"), _as_recorded()),
    **dict.fromkeys(("Cone of Cold", "Circle of Death"), _as_recorded()),
    "Acid Splash": _as_recorded(count=2, spread=1),
    "Chill Touch": _chill_touch,
    "Eldritch Blast": lambda c: c.power(Damage(c.spell.dice, "force"), count=c.tier, beams=c.tier > 1),
    "Produce Flame": _as_recorded(aim="unit", range=6),
    "Ray of Frost": lambda c: c.power(c.damage, c.give(lasts="giver-turn", modifiers=(Modifier("speed", -10),))),
    "Sacred Flame": _as_recorded(ignores_cover=True),
    "Shillelagh": _shillelagh,
    "Shocking Grasp": lambda c: c.power(
        c.damage,
        c.give(lasts="next-turn", bars=("react",)),
        rolls=(only_against(RollModifier(edge="advantage"), "metal armor"),),
    ),
    "Vicious Mockery": lambda c: c.power(
        c.damage,
        c.give(turns=1, until_attack=True, rolls=(RollModifier(edge="disadvantage"),)),
        needs=(IS_SEEN, *HEARS),
    ),
    "Divine Favor": lambda c: c.power(c.keep(c.when("hits", _added(c), what="strike", only_if=(WEAPON,)))),
    "Guiding Bolt": _guiding_bolt,
    "Hellish Rebuke": _as_recorded(trigger=Trigger("is-hurt", True, (Circumstance("unseeing", negated=True),))),
    "Hunter's Mark": _hunters_mark,
    "Magic Missile": lambda c: c.power(
        Damage("1d4+1", "force", only_if=target_is_not("Shield")), count=3, beams=True, unerring=True, needs=(IS_SEEN,)
    ),
    "Thunderwave": lambda c: c.power(c.damage, Push(2), range=2),
    "Acid Arrow": _acid_arrow,
    "Branding Smite": _branding_smite,
    "Flame Blade": _flame_blade,
    "Heat Metal": _heat_metal,
    "Scorching Ray": lambda c: c.power(c.damage, **c.attacking("ranged"), count=3, beams=True),
    "Shatter": _as_recorded(
        rolls=(only_against(_WORSE_SAVE, "construct"),),
        higher_dice="1d8",
        by_hand="Constructs save with disadvantage here. The rule is for whatever is made of stone, metal or the like.",
    ),
    "Spiritual Weapon": _floating_weapon,
    "Fireball": _as_recorded(flows=True),
    "Call Lightning": _call_lightning,
    "Vampiric Touch": _vampiric_touch,
    "Blight": _blight,
    "Fire Shield": _fire_shield,
    "Ice Storm": _ice_storm,
    "Flame Strike": _flame_strike,
    "Chain Lightning": _as_recorded(count=4, spread=6),
    "Disintegrate": _as_recorded(aim="unit", area="none", by_hand="A creature that this drops to 0 HP is dust."),
    "Freezing Sphere": _as_recorded(
        by_hand="It traps swimmers in ice. The caster may instead keep it for up to a minute, for anyone to throw."
    ),
    "Harm": _harm,
    "Sunbeam": _sunbeam,
    "Arcane Sword": _floating_weapon,
    "Divine Word": _divine_word,
    "Finger of Death": _as_recorded(by_hand="A humanoid that this kills rises next turn as the caster's zombie."),
    "Feeblemind": _feeblemind,
    "Sunburst": _sunburst,
    "Meteor Swarm": lambda c: c.power(
        Damage("20d6", "fire"),
        Damage("20d6", "bludgeoning"),
        by_hand="Three more bursts of the same size fall. Nobody suffers more than one.",
    ),
    "Power Word Kill": lambda c: c.power(*_slaying(c, 100)),
}
