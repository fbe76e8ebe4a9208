"""Phrases for the common traits."""

from __future__ import annotations

from typing import Any

from ...model.effects import Effect
from ...model.powers import Power
from ...model.triggers import Circumstance, RollModifier, Trigger, When
from ...rules.powers.results import Avert, Damage, Give, Heal, Lift, Save
from ...systems.any_game.fifth_edition import BONUS_ACTION, condition
from .areas import of_those_it_holds
from .draft import BLOODIED, HELD, Draft, Facts, conditions_in, opposite, powers_in, target_is
from .header import SCORES, squares
from .phrases import Found, Phrasebook
from .riders import rolls_in

TRAITS = Phrasebook[Draft]()

_MELEE, _WEAPON, _ONCE = Circumstance("melee"), Circumstance("weapon"), Circumstance("once")
_ALLY_BESIDE, _MAGICAL = Circumstance("ally-beside"), Circumstance("magical")
_ADVANTAGE = RollModifier(edge="advantage")
_ON_SAVES = RollModifier("saves", edge="advantage")
_ITS_TURN = "(its turn|each of its turns)"


def _always(draft: Draft, **rules: Any) -> Draft:
    """Return the draft with more rules in the effect that its monster always has."""
    trait = draft.trait or Effect(draft.power.name, "always", stacks=False)
    more = {key: vars(trait)[key] + value if isinstance(value, tuple) else value for key, value in rules.items()}
    return draft.but(trait=trait.but(**more))


def _at(draft: Draft, when: When, *only_if: Circumstance, offered: bool = False) -> Draft | None:
    is_free = draft.is_blank and not draft.power.trigger
    return draft.with_power(trigger=Trigger(when, offered, only_if)) if is_free else None


@TRAITS(
    "@ has advantage on (a attack roll|[{melee: melee}] attack rolls) against (a|any) (creature|target)"
    " ({pack: if at least 1 of <my> allies is within 5 ft of (the creature|it) and (the|that) ally <able>}"
    "|{hurt: that does not have all [of] its hp}|{held: grappled by <me>})"
)
def _advantage_on_attacks(draft: Draft, found: Found) -> Draft:
    fact = _ALLY_BESIDE if found["pack"] else HELD if found["held"] else Circumstance("hurt", of="other")
    return _always(draft, rolls=(_ADVANTAGE.but(only_if=(fact, *[_MELEE] * bool(found["melee"]))),))


@TRAITS("while bloodied @ has advantage on {rolls: attack rolls [and saves]}")
def _fury(draft: Draft, found: Found) -> Draft:
    return _always(draft, rolls=rolls_in(found["rolls"], edge="advantage", only_if=(BLOODIED,)))


@TRAITS(
    "@ has advantage on [wis perception checks and on] [{scores: ([and] <score>)+}] saves [made] against"
    " (spells and other magical effects|magic|being [knocked] {conditions}|effects that would knock it {prone: prone})"
)
def _advantage_on_saves(draft: Draft, found: Found) -> Draft | None:
    stats = [word for word in found["scores"].split() if word.title() in SCORES] or [""]
    names = conditions_in(found["conditions"] or found["prone"])
    facts = [Circumstance("save-against", name.title()) for name in names] or [_MAGICAL]
    return _always(draft, rolls=tuple([_ON_SAVES.but(stat=stat, only_if=(fact,)) for stat in stats for fact in facts]))


@TRAITS("attack rolls against @ (are made with|have) disadvantage unless (@|it) <unable>")
def _blurred(draft: Draft, _: Found) -> Draft:
    unable = ("Incapacitated", "Paralyzed", "Petrified", "Stunned", "Unconscious")
    able = tuple([Circumstance("has", name, negated=True) for name in unable])
    return _always(draft, rolls=(RollModifier("against", edge="disadvantage", only_if=able),))


_BESIDE_AN_ALLY = "is within 5 ft of a ally of @ that <able>"


@TRAITS(
    "once per turn @ can deal a extra {dice} damage to a creature it hits with a weapon attack if that creature "
    + _BESIDE_AN_ALLY,
    "[once per turn] @ deals a extra {dice} damage when it hits a target with a weapon attack and"
    " {sneaks: has advantage}"
    f" on the attack roll or when the target {_BESIDE_AN_ALLY}"
    " and @ does not have disadvantage on the attack roll",
)
def _extra_damage(draft: Draft, found: Found) -> Draft:
    more, advantage = RollModifier(damage=found["dice"]), Circumstance("advantage")
    beside: Facts = (_ALLY_BESIDE,)
    ways = [(advantage,), (*beside, opposite(advantage), Circumstance("disadvantage", negated=True))]
    rolls = [more.but(only_if=(_WEAPON, _ONCE, *facts)) for facts in (ways if found["sneaks"] else [beside])]
    return _always(draft.with_power(uses=0), rolls=tuple(rolls))


@TRAITS("@ s weapon attacks are magical")
def _magic_weapons(draft: Draft, _: Found) -> Draft:
    return draft.but(magic_weapons=True)


@TRAITS("@ does not provoke [a] opportunity attacks? when (it|they) (flies|fly|moves?) out of a enemy s reach")
def _flyby(draft: Draft, _: Found) -> Draft:
    return _always(draft, boons=("slips-away",))


@TRAITS(
    "if @ is subjected to a effect that allows it to make a {score} save to take only half damage (@|it) instead takes"
    " no damage if it succeeds on the save and only half damage if it fails"
)
def _evasion(draft: Draft, found: Found) -> Draft:
    return _always(draft, boons=("evasion",), save=found["score"])


@TRAITS("@ sheds bright light in a {feet} radius and dim light (for|in) a additional {dim: <feet>}")
def _light(draft: Draft, found: Found) -> Draft:
    return _always(draft, light=squares(found.number("feet") + found.number("dim")))


@TRAITS("@ (is invisible|has the invisible condition) <stop>")
def _invisible(draft: Draft, _: Found) -> Draft:
    return _always(draft, states=condition("Invisible").states)


TRAITS.skips(
    "@ can occupy another creature s space and vice versa and @ can move through any opening large"
    " enough for a <words>",
    role="left",
)


@TRAITS("@ cannot regain hp")
def _never_heals(draft: Draft, _: Found) -> Draft:
    return _always(draft, bars=("heal",))


@TRAITS("if @ fails a save it can choose to succeed instead")
def _legendary_resistance(draft: Draft, _: Found) -> Draft | None:
    new = _at(draft, "fails-save", offered=True)
    return new and new.adding(Avert())


@TRAITS(
    "if damage reduces @ to 0 hp it (must make|makes) a {score} save (with a dc of|dc) {n} (plus|+) the damage taken"
    " unless the damage is {type} or from a critical hit . on a (success|successful save) @ drops to 1 hp instead"
)
def _fortitude(draft: Draft, found: Found) -> Draft | None:
    unless = Circumstance("damage-type", found["type"], negated=True), Circumstance("critical", negated=True)
    new = _at(draft, "would-fall", *unless)
    return new and new.adding(Save(found["score"], found.number("n"), passed=(Avert(),), plus="dealt"))


@TRAITS(f"@ regains {{dice}} hp at the start of {_ITS_TURN} [if it has at least 1 hp]")
def _regeneration(draft: Draft, found: Found) -> Draft | None:
    new = _at(draft, "turn-starts")
    return new and new.adding(Heal(found["dice"]))


def _regenerates(draft: Draft) -> Trigger | None:
    trigger = draft.power.trigger
    return trigger if trigger and trigger.when == "turn-starts" and draft.results else None


TRAITS.skips("and is not in (sunlight|direct sunlight) [or running water]", role="left")


@TRAITS(
    "if @ takes {types: <type> ([or] <type>)*} damage this trait does not function (at the start of|on) <my> next turn"
)
def _unless_it_took(draft: Draft, found: Found) -> Draft | None:
    if not (trigger := _regenerates(draft)):
        return None
    unless = [Circumstance("took", word, negated=True) for word in found["types"].split() if word != "or"]
    return draft.with_power(trigger=trigger.but(only_if=tuple(unless)))


@TRAITS("@ dies only if it starts its turn with 0 hp and does not regenerate")
def _even_when_fallen(draft: Draft, _: Found) -> Draft | None:
    return draft.with_power(while_fallen=True) if _regenerates(draft) else None


@TRAITS(
    "(a|any) creature that [touches @ or] hits (it|@) with a melee attack [roll] [{near: while within 5 ft of it}]"
    " takes {dice} {type} damage"
)
def _harmful_body(draft: Draft, found: Found) -> Draft | None:
    new = _at(draft, "is-hit", _MELEE, *[Circumstance("adjacent")] * bool(found["near"]))
    return new and new.aimed(aim="unit", range=None).adding(Damage(found["dice"], found["type"]))


@TRAITS("when @ dies it explodes [in a <word> of <words>]", "@ explodes when it dies")
def _on_dying(draft: Draft, _: Found) -> Draft | None:
    new = _at(draft, "falls")
    return new and new.but(is_begun=True)


@TRAITS("at the {edge: start|end} of (each of <my> turns|its turn)", role="opens")
def _each_turn(draft: Draft, found: Found) -> Draft | None:
    return _at(draft, "turn-starts" if found["edge"] == "start" else "turn-ends")


@TRAITS("(if|when|whenever) @ takes {type} damage [it partially freezes]", role="opens")
def _when_hurt(draft: Draft, found: Found) -> Draft | None:
    return _at(draft, "is-hurt", Circumstance("damage-type", found["type"]))


@TRAITS("@ deals {dice} {type} damage to any creature it is grappling")
def _to_those_it_holds(draft: Draft, found: Found) -> Draft | None:
    new = of_those_it_holds(draft) if draft.power.trigger else None
    return new and new.adding(Damage(found["dice"], found["type"]))


@TRAITS(
    "at the start of its turn @ can gain advantage on all melee weapon attack rolls [it makes] during that turn but"
    " attack rolls against it have advantage until the start of its next turn"
)
def _reckless(draft: Draft, _: Found) -> Draft | None:
    name, new = draft.power.name, _at(draft, "turn-starts", offered=True)
    over = Power(f"{name} ends", (Lift(f"{name} attacks"),), price="free", aim="self", trigger=Trigger("turn-ends"))
    rolls = (_ADVANTAGE.but(only_if=(_MELEE, _WEAPON)),)
    bold = Effect(f"{name} attacks", "giver-turn", stacks=False, rolls=rolls, powers=(over,))
    exposed = Effect(name, "giver-turn", stacks=False, rolls=(_ADVANTAGE.but(rolls="against"),))
    return new and new.adding(Give(bold)).adding(Give(exposed))


@TRAITS(
    "if @ moves at least {feet} straight toward a (target|creature) and then hits (it|that target) with (a|its)"
    " {power} [attack] on the same turn",
    role="opens",
)
def _charge(draft: Draft, found: Found) -> Draft | None:
    attacks = tuple([each.name for each in powers_in(draft.known, found["power"]) if each.style == "melee"])
    if not (attacks and draft.is_blank):
        return None
    run = Circumstance("charged", number=squares(found.number("feet")))
    return draft.aimed(aim="unit").but(joins=attacks, joins_if=(run,))


@TRAITS(
    "if the target is prone @ can make (1|another) (attack with its {power}|{named: <power>} attack)"
    " against it as a bonus action"
)
def _pounce(draft: Draft, found: Found) -> Draft | None:
    attack, *_ = powers_in(draft.known, found["power"] or found["named"])
    if not draft.joins or attack.trigger:
        return None
    mark = Effect(f"{draft.power.name[:70]} target", "giver-turn", stacks=False, marks=True, quiet=True)
    needs = tuple(dict.fromkeys((*attack.needs, target_is("prone"), Circumstance("marked", mark.name, of="other"))))
    follow_up = attack.but(name=f"{attack.name[:60]} (bonus)", price=BONUS_ACTION, needs=needs)
    ready = Effect(draft.power.name, "next-turn", stacks=False, powers=(follow_up,))
    return draft.but(subject="target").adding(Give(mark)).but(subject="user").adding(Give(ready))
