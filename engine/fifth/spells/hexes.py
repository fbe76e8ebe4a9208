"""The facts of spells that hinder, bind or beguile."""

from __future__ import annotations

from typing import Any

from ...model.effects import ALL_TYPES, Modifier, Resistance
from ...model.powers import Power
from ...model.triggers import Circumstance, RollModifier
from ...rules.powers.results import Damage, Give, Lift, Save
from ...systems.any_game.fifth_edition import condition
from ...systems.any_game.scores import SAVES, SCORE_OF
from .casting import BY_GIVER, STILL, UNCHECKED, Cast, Rule, open_to, target_is, target_is_not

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


def _colour_spray(c: Cast) -> Power:
    dazzled = c.inflict("Blinded", lasts="giver-turn-end")
    return c.power(dazzled.but(pool="6d10", only_if=target_is_not("Blinded or Unconscious")))


def _command(c: Cast) -> Power:
    obeys = c.give(turns=1, bars=STILL).but(only_if=target_is_not("undead"))
    grovel = (each.but(option="Grovel", only_if=obeys.only_if) for each in (obeys, _FALLS))
    # Under any other word it still moves, as whoever plays it sees fit.
    moves = (
        c.give(name=f"Command: {word.lower()}", turns=1, bars=("attack", "cast")).but(
            option=word, only_if=obeys.only_if
        )
        for word in ("Flee", "Approach", "Drop")
    )
    return c.power(*grovel, obeys.but(option="Halt"), *moves, spread=6)


def _faerie_fire(c: Cast) -> Power:
    seen = _EXPOSED.but(only_if=(Circumstance("unseeing", of="other", negated=True),))
    return c.power(c.give(rolls=(seen,), light=2, immune=("Invisible",)), Lift("Invisible"))


def _hideous_laughter(c: Cast) -> Power:
    jolt = c.when("is-hurt", _shaking_off(c), what="jolted", aim="self", rolls=_EMBATTLED)
    laughing = c.give(bars=("action", "move"), powers=(jolt,), **c.shaken_off())
    return c.power(*(each.but(only_if=(_witless(4).but(negated=True),)) for each in (laughing, _FALLS)))


def _sleep(c: Cast) -> Power:
    asleep = c.inflict("Unconscious", until_hurt=True)
    slumps = _FALLS.but(only_if=target_is("Unconscious"))
    return c.power(
        asleep.but(pool=c.dice, only_if=(*target_is_not("undead or Unconscious"), open_to("Charmed"))), slumps
    )


def _blindness(c: Cast) -> Power:
    return c.power(*(c.inflict(name, **c.shaken_off()).but(option=name) for name in ("Blinded", "Deafened")))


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
    )


def _fear(c: Cast) -> Power:
    fleeing = "Each drops what it holds and dashes away. It repeats the save when it ends a turn out of sight."
    return c.power(c.inflict("Frightened"), by_hand=fleeing)


def _hypnotic_pattern(c: Cast) -> Power:
    charmed = c.inflict("Charmed", until_hurt=True).but(only_if=target_is_not("Blinded"))
    return c.power(charmed, c.give(bars=("act",), ends_with="Charmed"), aim="square", area="cube", area_size=6)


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
        return c.power(c.inflict("Charmed").but(only_if=_only(kind)), ruled, rolls=_EMBATTLED)

    return rule


def _nightmare(c: Cast) -> Power:
    pangs = Save("wis", c.caster.difficulty, (Damage("4d10", "psychic"),), (Lift("Frightened"),))
    haunting = c.when("turn-starts", pangs, aim="self")
    return c.power(c.inflict("Frightened"), c.give(ends_with="Frightened", powers=(haunting,)))


def _irresistible_dance(c: Cast) -> Power:
    stop = c.follow_up("stop dancing", Save("wis", c.caster.difficulty, passed=(Lift(c.name),)), aim="self")
    rolls = _CLUMSY, _EXPOSED, RollModifier("saves", edge="disadvantage", stat="dex")
    return c.power(c.give(bars=("move",), rolls=rolls, powers=(stop,)).but(only_if=(open_to("Charmed"),)))


def _power_word_stun(c: Cast) -> Power:
    stunned = Give(condition("Stunned", **c.shaken_off("con")))
    return c.power(stunned.but(only_if=(Circumstance("at-most", "hp", of="other", amount=150),)), **UNCHECKED)


RULES: dict[str, Rule] = {
    "Animal Friendship": lambda c: c.power(
        c.inflict("Charmed", until_hurt=True).but(only_if=(*_only("beast"), _witless(3))), higher_targets=1
    ),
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
        )
    ),
    "Dominate Person": _dominate("humanoid"),
    "Hold Monster": lambda c: _hold(c, target_is_not("undead")),
    "Irresistible Dance": _irresistible_dance,
    "Dominate Monster": _dominate(""),
    "Power Word Stun": _power_word_stun,
    "Weird": _nightmare,
}
