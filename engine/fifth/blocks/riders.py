"""Phrases for what befalls a target: damage, conditions, grapples, pushes and the like."""

from __future__ import annotations

from typing import Any

from ...model.effects import Effect, Modifier
from ...model.powers import Power
from ...model.triggers import Circumstance, RollModifier, Trigger
from ...rules.powers.results import Damage, Give, Heal, Lift, Pull, Push
from ...systems.any_game.fifth_edition import ACTION, condition, grapple
from ..spells.casting import DEADLY
from .draft import SEES_IT, Branch, Draft, Facts, Placed, at_most, conditions_in, kinds_in, none_of, opposite, target_is
from .header import squares
from .phrases import Found, Phrasebook

RIDERS = Phrasebook[Draft]()
RIDERS.skips("and", "also", "then", "in addition", "additionally", role="opens")


@RIDERS("<target>", "each of (those|these) creatures", role="opens")
def _the_target(draft: Draft, _: Found) -> Draft | None:
    return draft.but(subject="target") if draft.has_targets else None


@RIDERS("@", role="opens")
def _the_monster(draft: Draft, _: Found) -> Draft:
    return draft.but(subject="user")


RIDERS.skips("it", role="opens")


@RIDERS("magically", role="opens")
def _magically(draft: Draft, _: Found) -> Draft:
    return draft if draft.is_attack else draft.with_power(magical=True)


@RIDERS(
    "if ([the] (target|creature)|it) is ({size}|a [{sized: <size>}] [non {non: <kind>}] (creature|target|{kind})"
    " [(other than|that is not) {kinds}] [or a flammable object [that is not being worn or carried]]) <more>",
    "if (the target|the creature|it) {sees: can see <me>}",
    role="opens",
)
def _if_the_target(draft: Draft, found: Found) -> Draft | None:
    facts = (
        *at_most(found["size"] or found["sized"]),
        *none_of(found["kinds"] or found["non"]),
        *map(target_is, kinds_in(found["kind"])),
        *[SEES_IT] * bool(found["sees"]),
    )
    return draft.but(subject="target", only_if=(*draft.only_if, *facts)) if draft.has_targets else None


def _on_target(draft: Draft) -> bool:
    return draft.subject == "target" and draft.has_targets


@RIDERS("[plus|takes?|taking|suffers?] [a (extra|additional)] {dice} [points of] [{type}] damage [from the attack]")
def _damage(draft: Draft, found: Found) -> Draft | None:
    if not _on_target(draft) or draft.ending or not (found["type"] or draft.joins):
        return None
    return draft.adding(Damage(found["dice"], found["type"]))


@RIDERS(
    "[takes?] {dice} {type} damage at the {when: start|beginning|end} of each of its turns",
    "at the {when: start|beginning|end} of each of (its|the target s) turns (it|the target) takes {dice} {type} damage",
)
def _damage_each_turn(draft: Draft, found: Found) -> Draft | None:
    if not _on_target(draft):
        return None
    if found["when"] != "end":
        return draft.changing(damage=found["dice"], damage_type=found["type"])
    harm = (Damage(found["dice"], found["type"]),)
    return draft.changing(
        powers=(Power(draft.power.name, harm, price="free", aim="self", trigger=Trigger("turn-ends")),)
    )


@RIDERS(
    "(is|be|becomes?|falls?|are) [also] [{magic: magically}] [knocked] {names: <condition> ([and]"
    " <condition>)*} [by @]",
    "(has|have|gains?) the {names: <condition> ([and] <condition>)*} conditions?",
    "[knocked] {names: <condition>}",
)
def _conditions(draft: Draft, found: Found) -> Draft | None:
    names = conditions_in(found["names"])
    if not _on_target(draft) or "grappled" in names:
        return None
    if found["magic"] and not draft.is_attack:
        draft = draft.with_power(magical=True)
    for name in names:
        draft = draft.adding(Give(condition(name))) if name == "prone" else draft.giving(condition(name))
    return draft


def _holds_fewer_than(count: int) -> Circumstance:
    return Circumstance("holding", count=count, negated=True)


@RIDERS("([is|be|becomes?] [also] grappled [by <me>]|has the grappled condition) escape dc {n}")
def _grapple(draft: Draft, found: Found) -> Draft | None:
    return draft.adding(Give(grapple(found.number("n")))) if _on_target(draft) else None


@RIDERS("if it is [a] {size} [creature] <stop>")
def _if_small_enough(draft: Draft, found: Found) -> Draft | None:
    """Apply a size that ends a sentence to its last result, unless that is damage, of which it would be unclear."""
    index = len(draft.results) - 1
    if index < draft.sentence_start or isinstance(draft.results[index].result, Damage):
        return None
    return _only_if(draft, index, at_most(found["size"]))


def _only_if(draft: Draft, index: int, facts: Facts) -> Draft:
    placed = draft.results[index]
    return draft.replacing(index, placed._replace(result=placed.result.but(only_if=(*placed.result.only_if, *facts))))


@RIDERS("instead of dealing damage @ can grapple the target escape dc {n}")
def _grapple_instead(draft: Draft, found: Found) -> Draft | None:
    return draft.but(instead=(Give(grapple(found.number("n"))),)) if draft.is_attack else None


@RIDERS(
    "from 1 of [its] {few: <n>} <word>",
    "from (both|all [<n>]) [of <my>] [front] <word>",
    "@ has {few: <n>} <word> each of which can grapple [only] 1 (target|creature)",
    "[if it is a {size} creature] (if|and) @ (is not already (grappling|constricting) a creature"
    "|does not have {few} other creatures grappled)",
)
def _limbs(draft: Draft, found: Found) -> Draft | None:
    """Limit a grapple to as many targets as the monster has limbs for."""
    if (index := draft.place_of("Grappled")) is None:
        return None
    return _only_if(draft, index, (*at_most(found["size"]), _holds_fewer_than(found.number("few", 1))))


@RIDERS(
    "cannot ({verb: <word>} another (target|creature)|use (its|this) {limb: <word>} (on|against) another target"
    "|make {attack: <word>} attacks against other targets)"
)
def _no_other_target(draft: Draft, found: Found) -> Draft | None:
    is_this_attack = (found["verb"] or found["limb"] or found["attack"]).removesuffix("s") in draft.power.name.lower()
    if not (is_this_attack and draft.subject == "user" and draft.ending == {"ends_with": "Grappled"}):
        return None
    return draft.but(filters=(*draft.filters, _holds_fewer_than(1)))


@RIDERS(
    "[is|be] {way: pushed|pulled} [back] [up to] {feet} [straight|directly] [back|away [from <me>]|toward <me>]",
    "{way: pushes|pulls} (the target|it) [up to] {feet} [straight|directly] (away from|toward) <me>",
)
def _shove(draft: Draft, found: Found) -> Draft | None:
    kind, far = Push if found["way"].startswith("push") else Pull, squares(found.number("feet"))
    if not (far and draft.has_targets) or (draft.subject == "user") != found["way"].endswith("s"):
        return None
    return draft.but(subject="target").adding(kind(far))


_ITS = "(its|s)"


@RIDERS(
    f"{_ITS} speed (is {{half: halved}}|(decreases|is reduced) by {{feet}}|(is|becomes|is reduced to|drops to) 0)",
    "(has|have) its speed ({half: halved}|reduced by {feet}|reduced to 0)",
)
def _slowed(draft: Draft, found: Found) -> Draft | None:
    if found["feet"]:
        return draft.changing(modifiers=(Modifier("speed", -found.number("feet")),))
    return draft.changing(modifiers=(Modifier("speed", percent=-50 if found["half"] else -100),))


@RIDERS("(takes|gains|has) a {signed} (penalty|bonus) to [its] ac", "its ac increases by {signed: <few>}")
def _armour(draft: Draft, found: Found) -> Draft | None:
    return draft.changing(modifiers=(Modifier("defence", found.number("signed")),))


@RIDERS("cannot ({react: (take|use) (reactions|a reaction)}|regain hp)")
def _barred(draft: Draft, found: Found) -> Draft | None:
    return draft.changing(bars=("react" if found["react"] else "heal",)) if _on_target(draft) else None


_ROLLS = "([all] [its] (attack rolls|ability checks|[<score>] saves|<score> checks|d 20 tests?))"


@RIDERS(f"(has|have|gains?) {{edge: advantage|disadvantage}} on {{rolls: {_ROLLS} ([and] [on] {_ROLLS})*}}")
def _edge(draft: Draft, found: Found) -> Draft | None:
    rolls = rolls_in(found["rolls"], edge=found["edge"])
    return draft.changing(rolls=rolls) if rolls else None


def rolls_in(words: str, **change: Any) -> tuple[RollModifier, ...]:
    """Return a change to each kind of roll that is named, or nothing if one of them cannot be told from the others."""
    found, before = [], ""
    for word in words.split():
        stat = before if len(before) == 3 and before not in ("all", "its", "and") else ""
        if word == "checks" and stat:
            return ()
        if word in ("rolls", "checks", "saves", "test", "tests"):
            kind = {"rolls": "attacks", "checks": "checks", "saves": "saves"}.get(word, "all")
            found.append(RollModifier(kind, stat=stat, **change))  # type: ignore[arg-type]
        before = word
    return tuple(found)


@RIDERS("has disadvantage on the next attack roll it makes before the end of its next turn")
def _next_attack(draft: Draft, _: Found) -> Draft | None:
    rolls = (RollModifier(edge="disadvantage"),)
    effect = Effect(draft.power.name, "turns", 1, until_attack=True, stacks=False, rolls=rolls)
    return draft.adding(Give(effect)) if _on_target(draft) else None


@RIDERS("the next attack roll made against the target before the start of @ s next turn has advantage")
def _exposed(draft: Draft, _: Found) -> Draft | None:
    rolls = (RollModifier("against", edge="advantage"),)
    effect = Effect(draft.power.name, "giver-turn", until_attacked=True, stacks=False, rolls=rolls)
    return draft.adding(Give(effect)) if _on_target(draft) else None


@RIDERS(
    "rolls {dice} whenever it makes a ability check or attack roll and subtracts the number rolled from the d 20 test"
)
def _hindered(draft: Draft, found: Found) -> Draft | None:
    rolls = rolls_in("rolls checks", dice=f"-{found['dice']}")
    return draft.changing(rolls=rolls) if _on_target(draft) and found["dice"].replace("d", "").isdigit() else None


@RIDERS("(gains|suffers) 1 (exhaustion level|level of exhaustion)")
def _exhausted(draft: Draft, _: Found) -> Draft | None:
    return draft.adding(Give(condition("Exhaustion"))) if _on_target(draft) else None


@RIDERS("(is|be) [magically] cursed [with <word> lycanthropy]")
def _cursed(draft: Draft, _: Found) -> Draft | None:
    curse = Effect("Cursed", "always", stacks=False)
    return draft.giving(curse) if _on_target(draft) else None


@RIDERS(
    f"({_ITS} hp maximum (is reduced|decreases)|have its hp maximum reduced) by a amount equal to the [{{type}}] damage"
    " (taken|dealt) [{feeds: and @ regains hp equal to that amount}]"
)
def _drained(draft: Draft, found: Found) -> Draft | None:
    harms = [each for each in draft.results if isinstance(each.result, Damage)]
    counted = [each for each in harms if found["type"] in ("", vars(each.result)["type"])]
    if not (counted and _on_target(draft)):
        return None
    # The drain is by the damage dealt so far, so damage of other types is dealt after it.
    others = tuple([each for each in harms if each not in counted])
    if others and any(each.branch != draft.branch for each in harms):
        return None
    draft = draft.but(results=tuple([each for each in draft.results if each not in others]))
    draft = draft.adding(Give(Effect("Drained", "day", modifiers=(Modifier("hp", less="dealt"),))))
    if found["feeds"]:
        draft = draft.adding(Heal(plus="dealt", to="user"))
    return draft.but(results=(*draft.results, *others))


@RIDERS("(this|the) reduction lasts until (the target|the creature|it) finishes a long rest")
def _drained_for_a_day(draft: Draft, _: Found) -> Draft | None:
    return None if draft.place_of("Drained") is None else draft


@RIDERS("regains ({dice} hp|hp equal to the damage (dealt|the (creature|target) takes))")
def _healed(draft: Draft, found: Found) -> Draft | None:
    return None if draft.ending else draft.adding(Heal(found["dice"]) if found["dice"] else Heal(plus="dealt"))


@RIDERS("gains {dice} temporary hp")
def _temporary_hp(draft: Draft, found: Found) -> Draft:
    return draft.adding(Give(Effect("Temporary HP", "day", shield_dice=found["dice"], stacks=False)))


_AILMENTS = {"curse": "Cursed", "poison": "Poisoned", "blindness": "Blinded", "deafness": "Deafened"}


@RIDERS(
    "is freed from any {ills: ([or] (curse|disease|poison|blindness|deafness))+}",
    "the touch removes all diseases and neutralizes all {ills: poisons} afflicting the target",
)
def _cured(draft: Draft, found: Found) -> Draft | None:
    if not _on_target(draft):
        return None
    for name in (name for word, name in _AILMENTS.items() if word in found["ills"]):
        draft = draft.adding(Lift(name))
    return draft


def lifted_by_a_neighbour(effect: str, deed: str) -> Give:
    """Return what lets anyone next to a unit end one of its effects, with an action."""
    power = Power(deed, (Lift(effect),), price=ACTION, range=1, needs=(Circumstance("has", effect, of="other"),))
    return Give(
        Effect(f"Help to {deed.lower()}", aura=1, aura_for="all", powers=(power,), ends_with=effect, stacks=False)
    )


@RIDERS(
    "ignites . until a (creature|target) takes a action to douse (the fire|@) the target takes {dice} {type} damage"
    " at the {when: start|end} of each of its turns"
)
def _ignites(draft: Draft, found: Found) -> Draft | None:
    burning = _damage_each_turn(draft.with_power(name="Burning"), found)
    return burning and burning.with_power(name=draft.power.name).adding(lifted_by_a_neighbour("Burning", "Douse"))


@RIDERS("starts burning")
def _burning(draft: Draft, _: Found) -> Draft | None:
    """The hazard of 2024, which a creature puts out by rolling on the ground."""
    roll = Power("Put out the fire", (Lift("Burning"), Give(condition("Prone"))), price=ACTION, aim="self")
    burning = Effect("Burning", damage="1d4", damage_type="fire", stacks=False, powers=(roll,))
    return draft.adding(Give(burning)) if _on_target(draft) else None


@RIDERS(
    "if ((this|the {poison: poison}) damage reduces the target to 0 hp|the target is reduced to 0 hp by this attack)"
    " the target (becomes|is) stable ((and it|but) has the poisoned condition|but poisoned) for 1 hour"
    " (. while [it has the] poisoned [condition] the target [also] has the paralyzed condition"
    "|even after regaining hp and [is] paralyzed while poisoned in this way)"
)
def _felled_but_stable(draft: Draft, found: Found) -> Draft | None:
    if not draft.is_attack or bool(draft.save) != bool(found["poison"]):
        return None
    dying = target_is("Dying")
    ills = condition("Poisoned", lasts="day"), condition("Paralyzed", ends_with="Poisoned")
    results = [each.but(only_if=(dying,)) for each in (*map(Give, ills), Lift("Dying"))]
    branches: tuple[Branch, ...] = ("either",)
    if draft.save:
        # The poison did not fell one whom the bite already had.
        branches = ("failed", "passed") if draft.save.half else ("failed",)
        draft = draft.but(save=draft.save.but(only_if=(*draft.save.only_if, opposite(dying))))
    return draft.but(results=(*draft.results, *(Placed(each, branch) for branch in branches for each in results)))


@RIDERS("if (the (target|creature) has|the target is a creature that has) {n} hp or (fewer|less)", role="opens")
def _if_weak(draft: Draft, found: Found) -> Draft | None:
    weak = Circumstance("at-most", "hp", of="other", amount=found.number("n"))
    return draft.but(subject="target", only_if=(*draft.only_if, weak)) if draft.has_targets else None


@RIDERS("dies?")
def _dies(draft: Draft, _: Found) -> Draft | None:
    """Kill a target that is weak enough. Any other death is left to the GM."""
    facts = (*draft.only_if, *(draft.save.only_if if draft.save and draft.branch == "failed" else ()))
    return draft.adding(Damage(DEADLY)) if _on_target(draft) and any(each.fact == "at-most" for each in facts) else None


@RIDERS("has disadvantage on saves to maintain concentration")
def _distracted(draft: Draft, _: Found) -> Draft | None:
    against = Circumstance("save-against", "concentration")
    return draft.changing(rolls=(RollModifier("saves", edge="disadvantage", only_if=(against,)),))


@RIDERS("cannot be targeted by @ s {limb: <word>}")
def _out_of_its_way(draft: Draft, found: Found) -> Draft | None:
    return draft.but(spares=found["limb"]) if _on_target(draft) and draft.ending == {"ends_with": "Grappled"} else None


RIDERS.skips(
    # Objects, and what happens days later, are no part of a fight.
    "if the target is a flammable object that is not being worn or carried it [also] (catches"
    " fire|starts burning|ignites)",
    "flammable objects that are not being worn or carried in (that|the) area (are ignited|ignite)",
    "while the target has any exhaustion levels it appears <dice> years older",
    "being underwater does not grant resistance (to|against) this [<type>] damage",
    "a humanoid (slain|reduced to 0 hp) (by this (attack|damage)|in this way) [and then buried [in the ground]] rises"
    " (<n> hours later|the following (night|sunset)) as a <words> under @ s control"
    " [unless the humanoid is restored to life or its body is destroyed]",
    "@ can have no more than (<n>|twelve) <word> under its control at (1|a) time",
)
