"""The facts of spells that protect or strengthen."""

from __future__ import annotations

from typing import Any

from ...model.effects import Effect, Modifier, Resistance
from ...model.powers import Power
from ...model.triggers import Circumstance, RollModifier, Trigger
from ...rules.powers.results import Avert, ExtraAttack, Give, Lift, Pace, Save
from ...systems.any_game.fifth_edition import BONUS_ACTION, DASH, DISENGAGE, HIDE, condition
from ...systems.any_game.scores import SCORE_OF, SCORES, SKILLS
from .casting import DISEASE, IS_SEEN, MELEE, STILL, UNCHECKED, Cast, Rule, only_against, target_is, target_is_not

_HARD_TO_HIT = RollModifier("against", edge="disadvantage")
_BETTER_SAVES = RollModifier("saves", edge="advantage")
_OTHERWORLDLY = "aberration or celestial or elemental or fey or fiend or undead"
_UNARMOURED = target_is_not("metal armor or light armor")
_ELEMENTS = ("fire", "cold", "lightning", "acid", "thunder")


def _temporary_hp(dice: str, lasts: Any = "day", ends_with: str = "") -> Give:
    return Give(Effect("Temporary HP", lasts, shield_dice=dice, stacks=False, ends_with=ends_with))


def _giving(count: int = 1, **rules: Any) -> Rule:
    """Return the rule of a spell that only gives one effect, which nobody resists."""
    return lambda c: c.power(c.give(**rules), count=count, **UNCHECKED)


def _true_strike(c: Cast) -> Power:
    insight = RollModifier(edge="advantage", only_if=target_is("Studied"))
    ready = c.give(name="Insight", lasts="next-turn", ends_with=c.name, rolls=(insight,), until_used=True)
    return c.power(
        c.give(name="Studied", lasts="giver-turn-end"),
        c.keep(c.when("turn-starts", ready, what="insight", aim="self"), lasts="giver-turn-end"),
    )


def _expeditious_retreat(c: Cast) -> Power:
    return c.power(Pace(100), c.keep(DASH.but(name=f"{c.name}: Dash", price=BONUS_ACTION)))


def _heroism(c: Cast) -> Power:
    heart = c.when("turn-starts", _temporary_hp(str(c.caster.modifier), "next-turn", ends_with=c.name), aim="self")
    # The powers are on an effect of their own. The first then has no giver, so its bearer's own gift can end with it.
    courage = c.give(name="Heartened", ends_with=c.name, powers=(heart,) * (c.caster.modifier > 0), quiet=True)
    return c.power(Lift("Frightened"), c.give(immune=("Frightened",)), courage)


def _protection_from_evil(c: Cast) -> Power:
    """Those creatures cannot charm or frighten its bearer, so a first save against either never fails."""

    def against(name: str) -> tuple[Circumstance, ...]:
        return Circumstance("save-against", name), *target_is(_OTHERWORLDLY)

    def ward(name: str) -> Power:
        only_if = *against(name), Circumstance("has", name, negated=True)
        return c.when("fails-save", Avert(), what=f"not {name.lower()}", aim="self", only_if=only_if)

    names = "Charmed", "Frightened"
    rolls = only_against(_HARD_TO_HIT, _OTHERWORLDLY), *(_BETTER_SAVES.but(only_if=against(name)) for name in names)
    return c.power(c.give(rolls=rolls, powers=tuple(map(ward, names)), immune=("Possessed",)))


def _shield(c: Cast) -> Power:
    barrier = c.give(lasts="next-turn", modifiers=(Modifier("defence", 5),))
    return c.power(barrier, trigger=Trigger("would-be-hit", offered=True))


def _enhance_ability(c: Cast) -> Power:
    def enhanced(score: str) -> Give:
        checks = (score, *(skill for skill in SKILLS if SCORE_OF[skill] == score))
        rolls = tuple([RollModifier("checks", edge="advantage", stat=stat) for stat in checks])
        return c.give(rolls=rolls).but(option=score.title())

    landing = "With Dexterity, a fall of up to 20 feet does no harm to one that can act."
    return c.power(*map(enhanced, SCORES), _temporary_hp("2d6").but(option="Constitution"), by_hand=landing)


def _light(c: Cast) -> Power:
    glow = c.give(light=8)
    unwilling = Save("dex", c.caster.difficulty, (glow,), option="Unwilling")
    return c.power(glow.but(option="Willing"), unwilling, **UNCHECKED)


def _blur(c: Cast) -> Power:
    fooled = Circumstance("at-most", "blindsight", of="other"), *target_is_not("True Seeing")
    return c.power(c.give(rolls=(_HARD_TO_HIT.but(only_if=fooled),)))


def _heroes_feast(c: Cast) -> Power:
    fed = c.give(
        lasts="day",
        modifiers=(Modifier("hp", dice="2d10"),),
        rolls=(_BETTER_SAVES.but(stat="wis"),),
        resists=(Resistance("poison", 100),),
        immune=("Poisoned", "Frightened"),
    )
    # The caster and twelve others.
    return c.power(fed, Lift("Poisoned"), Lift("Frightened"), Lift(DISEASE), count=13)


def _enlarge_or_reduce(c: Cast) -> Power:
    def changed(option: str, edge: Any, damage: str) -> Give:
        rolls = (
            RollModifier("saves", edge=edge, stat="str"),
            *(RollModifier("checks", edge=edge, stat=stat) for stat in ("strength", "athletics")),
            RollModifier(damage=damage, only_if=(Circumstance("weapon"),)),
        )
        return c.give(name=f"{option}d", rolls=rolls).but(option=option)

    results = changed("Enlarge", "advantage", "1d4").but(on="always"), changed("Reduce", "disadvantage", "-1d4")
    return c.power(*results, by_hand="Change its size by one step.")


def _haste(c: Cast) -> Power:
    extra = ExtraAttack((DASH.name, DISENGAGE.name, HIDE.name))
    return c.power(
        c.give(
            modifiers=(Modifier("speed", percent=100), Modifier("defence", 2)),
            rolls=(_BETTER_SAVES.but(stat="dex"),),
            powers=(c.follow_up("extra action", extra, aim="self", price="free", uses=1, per="turn"),),
            then=Effect("Lethargic", "turns", 1, bars=STILL, stacks=False),
        )
    )


def _death_ward(c: Cast) -> Power:
    return c.power(c.give(powers=(c.when("would-fall", Avert(), Lift(c.name), what="saved", aim="self"),)))


def _holy_aura(c: Cast) -> Power:
    dazzled = Give(condition("Blinded", **c.duration))
    unholy = MELEE, *target_is("fiend or undead")
    flash = c.when("is-hit", dazzled, what="flash", only_if=unholy, **c.saving("con"))
    radiance = c.give(rolls=(_BETTER_SAVES, _HARD_TO_HIT), powers=(flash,), light=1)
    return c.power(radiance, aim="self", catches="allies", by_hand="As it ends, lift the blindness that it caused.")


RULES: dict[str, Rule] = {
    "Guidance": _giving(rolls=(RollModifier("checks", dice="1d4"),), until_used=True),
    "Light": _light,
    "Resistance": _giving(rolls=(RollModifier("saves", dice="1d4"),), until_used=True),
    "True Strike": _true_strike,
    "Bless": _giving(3, rolls=(RollModifier(dice="1d4"), RollModifier("saves", dice="1d4"))),
    "Expeditious Retreat": _expeditious_retreat,
    "False Life": lambda c: c.power(_temporary_hp(c.dice)),
    "Heroism": lambda c: _heroism(c).but(higher_targets=1),
    "Longstrider": _giving(modifiers=(Modifier("speed", 10),)),
    "Mage Armor": lambda c: c.power(
        c.give(modifiers=(Modifier("defence", at_least=13, plus_own="dexterity"),)).but(only_if=_UNARMOURED)
    ),
    "Protection from Evil and Good": _protection_from_evil,
    "Shield": _shield,
    "Shield of Faith": _giving(modifiers=(Modifier("defence", 2),)),
    "Barkskin": _giving(modifiers=(Modifier("defence", at_least=16),)),
    "Blur": _blur,
    "Continual Flame": _giving(light=8),
    "Darkvision": _giving(darkvision=12),
    "Enhance Ability": _enhance_ability,
    "Enlarge/Reduce": _enlarge_or_reduce,
    "Invisibility": lambda c: c.power(c.inflict("Invisible", until_attack=True, until_cast=True)),
    "Magic Weapon": lambda c: c.power(
        c.give(rolls=(RollModifier(by=1, damage="1", only_if=(Circumstance("weapon"),)),)),
        by_hand="The weapon counts as magical. Its bonus is +2 from a 4th-level slot, and +3 from a 6th.",
    ),
    "Pass Without Trace": _giving(aura=6, rolls=(RollModifier("checks", by=10, stat="stealth"),)),
    "See Invisibility": _giving(boons=("sees-invisible",)),
    "Spider Climb": _giving(climbing=6),
    "Beacon of Hope": lambda c: c.power(
        c.give(rolls=(_BETTER_SAVES.but(stat="wis"),)),
        count=20,
        by_hand="Their death saves have advantage, and healing gives them the most that it can.",
    ),
    "Fly": _giving(flying=12),
    "Haste": _haste,
    "Protection From Energy": lambda c: c.power(
        *(c.give(resists=(Resistance(kind),)).but(option=kind.title()) for kind in _ELEMENTS)
    ),
    "Death Ward": _death_ward,
    "Freedom of Movement": lambda c: c.power(
        c.give(immune=("Paralyzed", "Restrained")),
        by_hand="It ignores difficult ground and magic that slows it, and slips a grapple for 5 feet of movement.",
    ),
    "Greater Invisibility": lambda c: c.power(c.inflict("Invisible")),
    "Stoneskin": _giving(
        resists=tuple(
            Resistance(kind, only_if=(Circumstance("magical", negated=True),))
            for kind in ("bludgeoning", "piercing", "slashing")
        )
    ),
    "True Seeing": _giving(boons=("sees-invisible",), darkvision=24),
    "Heroes' Feast": _heroes_feast,
    "Holy Aura": _holy_aura,
    "Mind Blank": _giving(immune=("Charmed",), resists=(Resistance("psychic", 100),)),
    "Foresight": _giving(rolls=(RollModifier("all", edge="advantage"), _HARD_TO_HIT), immune=("Surprised",)),
    # These change no roll. All that there is to keep is who has them, and for how long.
    **dict.fromkeys(("Comprehend Languages", "Speak with Animals", "Tongues"), _giving()),
    "Water Breathing": lambda c: c.power(c.give(), count=10, needs=(IS_SEEN,)),
    "Telepathic Bond": lambda c: c.power(
        c.give().but(only_if=(Circumstance("at-most", "intelligence", of="other", amount=2, negated=True),)), count=8
    ),
}
