"""The facts of spells that hinder, bind or beguile."""

from __future__ import annotations

from typing import Any

from ...model.effects import ALL_TYPES, Modifier, Resistance
from ...model.powers import Power
from ...model.triggers import Circumstance, RollModifier
from ...rules.powers.results import Damage, Give, Lift, Save
from ...systems.any_game.fifth_edition import condition
from ...systems.any_game.scores import SAVES, SCORE_OF
from .casting import (
    BY_GIVER,
    HEARS,
    IS_SEEN,
    STILL,
    UNCHECKED,
    UNVEILING,
    Cast,
    Rule,
    has_from_caster,
    open_to,
    target_is,
    target_is_not,
)

_EXPOSED = RollModifier("against", edge="advantage")
_CLUMSY = RollModifier(edge="disadvantage")
# A creature that is being fought resists a charm better. The GM switches this off for one that is not.
_EMBATTLED = (RollModifier("saves", edge="advantage"),)
_FALLS = Give(condition("Prone"), bound="never")
_AWAY: dict[str, Any] = {"bars": ("act",), "boons": ("untargetable",), "resists": (Resistance(ALL_TYPES, 100),)}


def _only(kind: str) -> tuple[Circumstance, ...]:
    return (Circumstance("may-be", kind, of="other"),) if kind else ()


def _witless(most: int) -> Circumstance:
    return Circumstance("at-most", "intelligence", of="other", amount=most)


def _shaking_off(c: Cast, name: str = "") -> Save:
    return Save(c.spell.save, c.caster.difficulty, passed=(Lift(name or c.name),))


def _rousable(c: Cast, name: str, ends: str) -> Give:
    """Return the result that lets any neighbour of the spell's target spend an action to lift the effect `ends`."""
    shake = c.follow_up("shake awake", Lift(ends), range=1, needs=target_is(c.name), magical=False)
    return c.give(name=name, aura=1, aura_for="all", powers=(shake,), ends_with=c.name, quiet=True)


def _animal_friendship(c: Cast) -> Power:
    charmed = c.inflict("Charmed", until_hurt=True).but(only_if=(*_only("beast"), _witless(3)))
    return c.power(charmed, higher_targets=1, needs=(IS_SEEN, IS_SEEN.but(of="other"), *HEARS))


def _colour_spray(c: Cast) -> Power:
    dazzled = c.inflict("Blinded", lasts="giver-turn-end")
    return c.power(dazzled.but(pool="6d10", only_if=target_is_not("Blinded or Unconscious")))


def _command(c: Cast) -> Power:
    obeys = c.give(turns=1, bars=STILL).but(only_if=target_is_not("undead"))
    falls = c.when("turn-starts", _FALLS, what="grovel", aim="self")
    grovel = obeys.but(effect=obeys.effect.but(powers=(falls,)), option="Grovel")
    # Under any other word it still moves, as whoever plays it sees fit.
    moves = (
        c.give(name=f"Command: {word.lower()}", turns=1, bars=("attack", "cast")).but(
            option=word, only_if=obeys.only_if
        )
        for word in ("Flee", "Approach")
    )
    still = (obeys.but(option=word) for word in ("Halt", "Drop"))
    rest = "It fails if the word is not understood, or would do harm. Play out fleeing, approaching or dropping."
    return c.power(grovel, *still, *moves, spread=6, needs=(IS_SEEN, *HEARS), by_hand=rest)


def _faerie_fire(c: Cast) -> Power:
    seen = _EXPOSED.but(only_if=(Circumstance("unseeing", of="other", negated=True),))
    return c.power(c.give(rolls=(seen,), light=2, immune=("Invisible",)), Lift("Invisible"), by_hand=UNVEILING)


def _hideous_laughter(c: Cast) -> Power:
    jolt = c.when("is-hurt", _shaking_off(c), what="jolted", aim="self", rolls=_EMBATTLED)
    laughing = c.give(bars=("action",), powers=(jolt,), **c.shaken_off())
    return c.power(*(each.but(only_if=(_witless(4).but(negated=True),)) for each in (laughing, _FALLS)))


def _sleep(c: Cast) -> Power:
    asleep = c.inflict("Unconscious", until_hurt=True)
    felled = (has_from_caster("Unconscious"),)
    slumps = _FALLS.but(only_if=felled)
    mark = c.give(ends_with="Unconscious", until_hurt=True, quiet=True).but(only_if=felled)
    return c.power(
        asleep.but(pool=c.dice, only_if=(*target_is_not("undead or Unconscious"), open_to("Charmed"))),
        slumps,
        mark,
        _rousable(c, "Can be woken", "Unconscious"),
    )


def _blindness(c: Cast) -> Power:
    return c.power(
        *(c.inflict(name, **c.shaken_off()).but(option=name) for name in ("Blinded", "Deafened")), needs=(IS_SEEN,)
    )


def _hold(c: Cast, only_if: tuple[Circumstance, ...]) -> Power:
    return c.power(c.inflict("Paralyzed", **c.shaken_off()).but(only_if=only_if), spread=6)


def _bestow_curse(c: Cast) -> Power:
    def curse(option: str, **rules: Any) -> Give:
        return c.give(name="Cursed", **rules).but(option=option)

    def weakened(save: str) -> Give:
        checks = (stat for stat, score in SCORE_OF.items() if score == SCORE_OF[save] and stat != save)
        rolls = (RollModifier("checks", edge="disadvantage", stat=stat) for stat in checks)
        return curse(f"Weak {save.title()}", rolls=(RollModifier("saves", edge="disadvantage", stat=save), *rolls))

    dazed = Give(c.effect(name="Dazed", turns=0, bars=("attack", "cast")))
    daze = c.when("turn-starts", Save("wis", c.caster.difficulty, (dazed,)), aim="self")
    wither = c.when("is-hurt", Damage("1d8", "necrotic"), aim="self", only_if=(BY_GIVER,))
    return c.power(
        curse("Wastes its action", powers=(daze,)),
        curse("Misses the caster", rolls=(_CLUMSY.but(only_if=(BY_GIVER,)),)),
        curse("Withers", powers=(wither,)),
        *map(weakened, SAVES),
        higher_lasts=True,
        by_hand="A wasted action is any action, and no more. From a 5th-level slot it needs no concentration.",
    )


def _fear(c: Cast) -> Power:
    fleeing = "Each drops what it holds and dashes away. It repeats the save when it ends a turn out of sight."
    return c.power(c.inflict("Frightened"), by_hand=fleeing)


def _hypnotic_pattern(c: Cast) -> Power:
    charmed = c.inflict("Charmed", until_hurt=True).but(only_if=target_is_not("Blinded"))
    return c.power(
        charmed,
        c.give(bars=("act",), ends_with="Charmed"),
        _rousable(c, "Can be roused", "Charmed"),
        aim="square",
        area="cube",
        area_size=6,
    )


def _slow(c: Cast) -> Power:
    slowed = c.give(
        modifiers=(Modifier("speed", percent=-50), Modifier("defence", -2)),
        rolls=(RollModifier("saves", by=-2, stat="dex"),),
        bars=("react",),
        **c.shaken_off(),
    )
    rest = "Each has an action or a bonus action, and one attack. On 11 or more on a d20, its spell waits a turn."
    return c.power(slowed, aim="unit", area="none", count=6, spread=8, by_hand=rest)


def _dominate(kind: str) -> Rule:
    def rule(c: Cast) -> Power:
        jolt = c.when("is-hurt", _shaking_off(c, "Charmed"), what="jolted", aim="self")
        ruled = c.give(name="Dominated", states=("controlled",), ends_with="Charmed", powers=(jolt,))
        return c.power(c.inflict("Charmed").but(only_if=_only(kind)), ruled, rolls=_EMBATTLED, higher_lasts=True)

    return rule


def _nightmare(c: Cast, *only_if: Circumstance) -> Power:
    pangs = Save("wis", c.caster.difficulty, (Damage("4d10", "psychic"),), (Lift(c.name), Lift("Frightened")))
    haunting = c.when("turn-starts", pangs, aim="self")
    return c.power(c.inflict("Frightened"), c.give(powers=(haunting,)).but(only_if=only_if))


def _irresistible_dance(c: Cast) -> Power:
    stop = c.follow_up("stop dancing", Save("wis", c.caster.difficulty, passed=(Lift(c.name),)), aim="self")
    rolls = _CLUMSY, _EXPOSED, RollModifier("saves", edge="disadvantage", stat="dex")
    return c.power(c.give(bars=("move",), rolls=rolls, powers=(stop,)).but(only_if=(open_to("Charmed"),)))


def _power_word_stun(c: Cast) -> Power:
    stunned = Give(condition("Stunned", **c.shaken_off("con")))
    return c.power(stunned.but(only_if=(Circumstance("at-most", "hp", of="other", amount=150),)), **UNCHECKED)


RULES: dict[str, Rule] = {
    "Animal Friendship": _animal_friendship,
    "Bane": lambda c: c.power(c.give(rolls=(RollModifier(dice="-1d4"), RollModifier("saves", dice="-1d4"))), count=3),
    "Charm Person": lambda c: c.power(
        c.inflict("Charmed", until_hurt=True).but(only_if=_only("humanoid")), rolls=_EMBATTLED, spread=6
    ),
    "Color Spray": _colour_spray,
    "Command": _command,
    "Faerie Fire": _faerie_fire,
    "Hideous Laughter": _hideous_laughter,
    "Sleep": _sleep,
    "Blindness/Deafness": _blindness,
    "Hold Person": lambda c: _hold(c, _only("humanoid")),
    "Ray of Enfeeblement": lambda c: c.power(
        c.give(**c.shaken_off()), by_hand="Halve the damage of its weapon attacks that use Strength."
    ),
    "Bestow Curse": _bestow_curse,
    "Fear": _fear,
    "Hypnotic Pattern": _hypnotic_pattern,
    "Slow": _slow,
    "Banishment": lambda c: c.power(
        c.give(name="Banished", **_AWAY), by_hand="One from another plane does not return if the spell runs its course."
    ),
    "Dominate Beast": _dominate("beast"),
    "Phantasmal Killer": _nightmare,
    "Resilient Sphere": lambda c: c.power(
        c.give(**_AWAY | {"bars": ("attack", "cast", "ability"), "modifiers": (Modifier("speed", percent=-50),)}).but(
            only_if=(Circumstance("size", number=2, of="other"),)
        ),
        by_hand="The willing need no save. Rolling it takes an action, and others can move it. Disintegrate ends it.",
    ),
    "Dominate Person": _dominate("humanoid"),
    "Hold Monster": lambda c: _hold(c, target_is_not("undead")),
    "Irresistible Dance": _irresistible_dance,
    "Dominate Monster": _dominate(""),
    "Power Word Stun": _power_word_stun,
    "Weird": lambda c: _nightmare(c, open_to("Frightened")),
}
