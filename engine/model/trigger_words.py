"""Triggers, circumstances and roll modifiers, in words."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ..words import counted, is_adjective, listed, signed, titled
from .scale import Scale
from .triggers import FACTS_OF_A_UNIT, Amount, Circumstance, Fact, RollModifier, Trigger, When

MOMENTS: dict[When, str] = {
    "turn-starts": "as its turn starts",
    "turn-ends": "as its turn ends",
    "after-turn": "after another creature's turn",
    "leaves-reach": "when an enemy leaves its reach",
    "enters": "when a creature enters or starts a turn in range",
    "would-be-hit": "when it would be hit",
    "is-hit": "when it is hit",
    "hits": "when it hits",
    "is-hurt": "when it is hurt",
    "would-fall": "when it would drop to 0 HP",
    "falls": "when it drops to 0 HP",
    "fails-save": "when it fails a save",
    "sees-cast": "when an enemy in range casts a spell",
    "has-moved": "when it has moved out of turn",
}
# What a sentence calls the other unit in each moment that has one.
OTHERS: dict[When, str] = {
    "after-turn": "that creature",
    "leaves-reach": "that enemy",
    "enters": "that creature",
    "would-be-hit": "the attacker",
    "is-hit": "the attacker",
    "hits": "its target",
    "is-hurt": "the attacker",
    "would-fall": "the attacker",
    "falls": "the attacker",
    "fails-save": "the attacker",
    "sees-cast": "the caster",
}
# Each fact as it is said when it must be so, and when it must not.
FACTS: dict[Fact, tuple[str, str]] = {
    "melee": ("the attack is in melee", "the attack is not in melee"),
    "ranged": ("the attack is ranged", "the attack is not ranged"),
    "weapon": ("the attack is with a weapon", "the attack is not with a weapon"),
    "spell": ("the source is a spell", "the source is not a spell"),
    "magical": ("the source is magical", "the source is not magical"),
    "power": ("the power used is {name}", "the power used is not {name}"),
    "damage-type": ("the damage is {name}", "the damage is not {name}"),
    "critical": ("the hit is critical", "the hit is not critical"),
    "long-range": ("the attack is at long range", "the attack is not at long range"),
    "advantage": ("the attack has advantage", "the attack has no advantage"),
    "disadvantage": ("the attack has disadvantage", "the attack has no disadvantage"),
    "save-against": ("the save is against {name}", "the save is not against {name}"),
    "has": ("{who} is {name}", "{who} is not {name}"),
    "may-be": ("{who} is {name} or has no tags", "{who} has tags and is not {name}"),
    "immune": ("{who} is immune to {name}", "{who} is not immune to {name}"),
    "at-most": ("{who} has {name} of {amount} or less", "{who} does not have {name} of {amount} or less"),
    "size": ("{who} is at most {far} across", "{who} is more than {far} across"),
    "hurt": ("{who} is hurt", "{who} is unhurt"),
    "bloodied": ("{who} is at half HP or less", "{who} is above half HP"),
    "flying": ("{who} is in the air", "{who} is on the ground"),
    "giver": ("{who} gave this effect", "{who} did not give this effect"),
    "held": ("{who} is held by {whom}", "{who} is not held by {whom}"),
    "holding": ("{who} holds {others} or more", "{who} holds fewer than {others}"),
    "marked": ("{whom} has {name} from {who}", "{whom} has no {name} from {who}"),
    "threatened": ("an enemy that can act is next to {who}", "no enemy that can act is next to {who}"),
    "sees-giver": ("the source of this effect is in sight", "the source of this effect is out of sight"),
    "far-larger": ("{who} is over one size larger than {whom}", "{who} is at most one size larger than {whom}"),
    "adjacent": ("the two are next to each other", "the two are not next to each other"),
    "ally-beside": ("the attacker has an ally beside the target", "the attacker has no ally beside the target"),
    "flanking": ("the target is flanked", "the target is not flanked"),
    "higher": ("the attacker is higher up", "the attacker is not higher up"),
    "unseeing": ("{who} cannot see {whom}", "{who} can see {whom}"),
    "charged": ("the attacker has just come {far} nearer", "the attacker has not just come {far} nearer"),
    "took": (
        "{who} has taken {name} damage since its last turn",
        "{who} has taken no {name} damage since its last turn",
    ),
    "once": ("this has not yet counted in this turn", "this has already counted in this turn"),
}
# The facts whose name is a type of damage.
TYPED_FACTS = ("damage-type", "took")
AMOUNTS: dict[Amount, str] = {"": "", "paid": "the HP paid", "dealt": "the damage dealt"}
ROLLS = {"attacks": "attacks", "saves": "saves", "checks": "checks", "all": "rolls", "against": "attacks against it"}
_EDGES = {
    "": "",
    "advantage": "advantage",
    "disadvantage": "disadvantage",
    "fails": "certain failure",
    "critical": "critical hits",
}


class Subjects(NamedTuple):
    """What a sentence calls the bearer of some circumstances, and the other unit in the deed."""

    own: str = "it"
    other: str = "the attacker"


OF_A_RESISTANCE, OF_A_RESULT = Subjects(), Subjects("the user", "the target")


def subjects_of(holder: Trigger | RollModifier) -> Subjects:
    if isinstance(holder, Trigger):
        return Subjects(other=OTHERS.get(holder.when, "the other creature"))
    return Subjects(
        other={"attacks": "its target", "all": "the other creature", "checks": "the other creature"}.get(
            holder.rolls, "the attacker"
        )
    )


def fact_words(each: Circumstance, subjects: Subjects, name: str, far: str) -> str:
    """Return a circumstance in words, with this `name` and this distance filled in."""
    who, whom = subjects[::-1] if each.of == "other" and each.fact in FACTS_OF_A_UNIT else subjects
    others, amount = counted(each.count, "other creature"), each.amount if name != "…" else name
    return FACTS[each.fact][each.negated].format(who=who, whom=whom, name=name, far=far, others=others, amount=amount)


def _after_is(name: str) -> str:
    """Return a tag or an effect's name as it reads after "is": "undead", "in light armor" or "affected by Shield"."""
    if name.endswith((" armor", " armour")):
        return f"in {name}"
    return f"affected by {name}" if name[:1].isupper() and not is_adjective(name.partition(" or ")[0]) else name


def circumstance(each: Circumstance, scale: Scale, subjects: Subjects = OF_A_RESISTANCE) -> str:
    name = titled(each.name) if each.fact in TYPED_FACTS else "HP" if each.name == "hp" else each.name
    name = _after_is(name) if each.fact == "has" else name
    return fact_words(each, subjects, name or "…", scale.words(each.number))


def only_if(circumstances: Sequence[Circumstance], scale: Scale, subjects: Subjects = OF_A_RESISTANCE) -> str:
    """Return a clause such as " if the attack is in melee", with its leading space, or "" for no circumstances."""
    once = Circumstance("once")
    facts = listed(circumstance(each, scale, subjects) for each in circumstances if each != once)
    return (" once a turn" if once in circumstances else "") + (facts and f" if {facts}")


def trigger(each: Trigger, scale: Scale) -> str:
    clause = only_if(each.only_if, scale, subjects_of(each))
    moment = "when a creature starts a turn in range" if each.at_start and each.when == "enters" else MOMENTS[each.when]
    return moment + (clause and f",{clause}")


def signed_dice(dice: str) -> str:
    return dice.replace("-", "−") if dice.startswith(("-", "−", "+")) else f"+{dice}"


def change(each: RollModifier) -> str:
    """Return what a modifier does to a roll, such as "+2 and advantage"."""
    parts = (
        signed(each.by) if each.by else "",
        signed_dice(each.dice) if each.dice else "",
        _EDGES[each.edge],
        f"critical hits from {each.critical_from}" if each.critical_from else "",
        f"{signed_dice(each.damage)} damage" if each.damage else "",
        f"{AMOUNTS[each.damage_from]} as extra damage" if each.damage_from else "",
    )
    return listed(filter(None, parts))


def roll_modifier(each: RollModifier, scale: Scale, subjects: Subjects | None = None) -> str:
    rolls = f"{titled(each.stat)} {ROLLS[each.rolls]}".lstrip()
    clause = only_if(each.only_if, scale, subjects or subjects_of(each))
    return f"{change(each) or 'no change'} on {rolls}{clause}{dose(each.dose)}"


def dose(number: int) -> str:
    return f" from level {number}" if number else ""
