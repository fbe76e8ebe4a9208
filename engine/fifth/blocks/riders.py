"""Phrases for what befalls a target: damage, conditions, pushes and the like."""

from __future__ import annotations

from typing import Any

from ...model.effects import Effect, Modifier
from ...model.powers import Power
from ...model.triggers import Circumstance, RollModifier, Trigger
from ...rules.powers.results import Damage, Give, Lift, Pull, Push
from ...systems.any_game.fifth_edition import ACTION, condition
from .draft import SEES_IT, Draft, at_most, conditions_in, kinds_in, none_of, target_is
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


@RIDERS("[plus|takes?|taking|suffers?] [a (extra|additional)] {dice} [points of] [{type}] damage [from the attack]")
def _damage(draft: Draft, found: Found) -> Draft | None:
    if not draft.is_about_target or draft.ending or not (found["type"] or draft.joins):
        return None
    return draft.adding(Damage(found["dice"], found["type"]))


@RIDERS(
    "[takes?] {dice} {type} damage at the {when: start|beginning|end} of each of its turns",
    "at the {when: start|beginning|end} of each of (its|the target s) turns (it|the target) takes {dice} {type} damage",
)
def _damage_each_turn(draft: Draft, found: Found) -> Draft | None:
    if not draft.is_about_target:
        return None
    if found["when"] != "end":
        return draft.changing(damage=found["dice"], damage_type=found["type"])
    harm = (Damage(found["dice"], found["type"]),)
    return draft.changing(
        powers=(Power(draft.power.name, harm, price="free", aim="self", trigger=Trigger("turn-ends")),)
    )


@RIDERS(
    "(is|be|becomes?|falls?|are) [also] [{magic: magically}] [knocked] {names: <condition> ([and]"
    " <condition>)*} [(by|of) @]",
    "(has|have|gains?) the {names: <condition> ([and] <condition>)*} conditions?",
    "[knocked] {names: <condition>}",
    "(falling|becoming) {names: <condition>}",
)
def _conditions(draft: Draft, found: Found) -> Draft | None:
    names = conditions_in(found["names"])
    if not draft.is_about_target or "grappled" in names:
        return None
    if found["magic"] and not draft.is_attack:
        draft = draft.with_power(magical=True)
    for name in names:
        draft = draft.adding(Give(condition(name))) if name == "prone" else draft.giving(condition(name))
    return draft


@RIDERS(
    "[is|be] {way: pushed|pulled} [back] [up to] {feet} [straight|directly] [back|away [from <me>]|toward <me>]",
    "{way: pushes|pulls} (the target|it) [up to] {feet} [straight|directly] (away from|toward) <me>",
)
def _shove(draft: Draft, found: Found) -> Draft | None:
    kind, far = Push if found["way"].startswith("push") else Pull, squares(found.number("feet"))
    if not (far and draft.has_targets) or (draft.subject == "user") != found["way"].endswith("s"):
        return None
    return draft.but(subject="target").adding(kind(far))


@RIDERS(
    "(its|s) speed (is {half: halved}|(decreases|is reduced) by {feet}|(is|becomes|is reduced to|drops to) 0)",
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
    return draft.changing(bars=("react" if found["react"] else "heal",)) if draft.is_about_target else None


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
    return draft.adding(Give(effect)) if draft.is_about_target else None


@RIDERS("the next attack roll made against the target before the start of @ s next turn has advantage")
def _exposed(draft: Draft, _: Found) -> Draft | None:
    rolls = (RollModifier("against", edge="advantage"),)
    effect = Effect(draft.power.name, "giver-turn", until_attacked=True, stacks=False, rolls=rolls)
    return draft.adding(Give(effect)) if draft.is_about_target else None


@RIDERS(
    "rolls {dice} whenever it makes a ability check or attack roll and subtracts the number rolled from the d 20 test"
)
def _hindered(draft: Draft, found: Found) -> Draft | None:
    rolls = rolls_in("rolls checks", dice=f"-{found['dice']}")
    return draft.changing(rolls=rolls) if draft.is_about_target and found["dice"].replace("d", "").isdigit() else None


@RIDERS("(gains|suffers) 1 (exhaustion level|level of exhaustion)")
def _exhausted(draft: Draft, _: Found) -> Draft | None:
    return draft.adding(Give(condition("Exhaustion"))) if draft.is_about_target else None


@RIDERS("(is|be) [magically] cursed [with <word> lycanthropy]")
def _cursed(draft: Draft, _: Found) -> Draft | None:
    curse = Effect("Cursed", "always", stacks=False)
    return draft.giving(curse) if draft.is_about_target else None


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
    return draft.adding(Give(burning)) if draft.is_about_target else None


@RIDERS("has disadvantage on saves to maintain concentration")
def _distracted(draft: Draft, _: Found) -> Draft | None:
    against = Circumstance("save-against", "concentration")
    return draft.changing(rolls=(RollModifier("saves", edge="disadvantage", only_if=(against,)),))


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
