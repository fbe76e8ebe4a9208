"""Phrases for an attack's roll and its damage."""

from __future__ import annotations

from ...model.triggers import Circumstance, RollModifier
from ...rules.powers.results import Damage
from .draft import BLOODIED, HELD, Draft, at_most, opposite, target_is
from .header import squares
from .phrases import Found, Phrasebook

ATTACKS = Phrasebook[Draft]()

_CHARGED = "@ moved [at least] {run: <n>} [plus] ft straight toward (it|the target) immediately before the hit"
_WHEN = (
    "({weak: @ (is bloodied|has half [of] its hp or (fewer|less))}|{bloodied: the target is bloodied}"
    "|{hurt: the target does not have all [of] its hp}|{held: the target is grappled by @}"
    f"|{{edge: (@|the attack roll) had advantage [on the attack roll]}}|{_CHARGED})"
)


def _fact(found: Found) -> Circumstance:
    if found["run"]:
        return Circumstance("charged", number=squares(found["run"]))
    facts = {
        "weak": BLOODIED,
        "bloodied": BLOODIED.but(of="other"),
        "hurt": Circumstance("hurt", of="other"),
        "held": HELD,
        "edge": Circumstance("advantage"),
    }
    return next(fact for key, fact in facts.items() if found[key])


@ATTACKS(
    "[{style: melee or ranged|melee|ranged}] [weapon|{spell: spell}] attack [roll] {bonus: <signed>|<n>|0} [to hit]",
    role="opens",
)
def _roll(draft: Draft, found: Found) -> Draft | None:
    if not draft.is_blank:
        return None
    style = found["style"].partition(" ")[0]
    aim = {"aim": "unit", "range": 1, "style": style, "magical": bool(found["spell"]) or draft.power.magical}
    return draft.aimed(kind="attack", check=True, bonus=found.number("bonus"), **aim)


def _awaits_its_hit(draft: Draft) -> bool:
    return draft.is_attack and not (draft.results or draft.save)


@ATTACKS(f"with advantage if {_WHEN}", role="opens")
def _advantage(draft: Draft, found: Found) -> Draft | None:
    edge = RollModifier(edge="advantage", only_if=(_fact(found),))
    return draft.with_power(rolls=(edge,)) if _awaits_its_hit(draft) else None


ATTACKS.skips("<signed> to hit with <word>", "with advantage during the first round of [each] combat", role="left")


@ATTACKS("reach {far: <n>|0} [ft] [.]", role="opens")
def _reach(draft: Draft, found: Found) -> Draft | None:
    return draft.with_power(range=max(1, squares(found["far"])), style="melee") if _awaits_its_hit(draft) else None


@ATTACKS("[or|and] (ranged?|thrown) {near: <n>} [ft] [/ {far: <n>} [ft]] [.]", role="opens")
def _range(draft: Draft, found: Found) -> Draft | None:
    near, far = max(1, squares(found["near"])), squares(found["far"] or 0)
    far = far if far > near else 0
    if not _awaits_its_hit(draft):
        return None
    if draft.power.style == "melee":
        return draft.but(thrown=(near, far))
    return draft.with_power(range=near, long_range=far, style="ranged")


@ATTACKS(
    "(1|a single) [{size}] [{condition}] (target|creature) [{free: not grappled by @}|{held: grappled by @}] [.]",
    role="opens",
)
def _target(draft: Draft, found: Found) -> Draft | None:
    facts = (
        *at_most(found["size"]),
        *([target_is(found["condition"])] if found["condition"] else ()),
        *([opposite(HELD)] if found["free"] else [HELD] if found["held"] else ()),
    )
    return draft.but(filters=facts) if _awaits_its_hit(draft) else None


@ATTACKS("1 willing creature or a creature that is grappled by @ incapacitated or restrained [.]", role="opens")
def _helpless_target(draft: Draft, _: Found) -> Draft | None:
    """The GM allows it anyway on one that is willing."""
    helpless = target_is("Grappled or Restrained or Incapacitated or Stunned or Paralyzed or Unconscious")
    return draft.but(filters=(helpless,)) if _awaits_its_hit(draft) else None


@ATTACKS(
    "in <my> space [.]",
    "1 willing creature or a creature that is <conditions> [by @] ([or] <condition>)* [.]",
    role="left",
)
def _target_that_the_gm_judges(draft: Draft, _: Found) -> Draft | None:
    return draft if _awaits_its_hit(draft) else None


@ATTACKS("[on a] hit", role="opens")
def _hit(draft: Draft, _: Found) -> Draft | None:
    return draft if _awaits_its_hit(draft) else None


def _first_damage(draft: Draft) -> Damage | None:
    """Return an attack's only result so far, if that is damage which nothing has made conditional."""
    result = draft.results[0].result if draft.is_attack and len(draft.results) == 1 else None
    return result if isinstance(result, Damage) and not result.only_if else None


@ATTACKS(
    "[or] {dice} {type} damage (if|when) (used|wielded) (with|in) (2|both) hands [to make a melee attack|in melee]"
)
def _two_hands(draft: Draft, found: Found) -> Draft | None:
    first = _first_damage(draft)
    return draft.but(two_handed=found["dice"]) if first and first.type == found["type"] else None


@ATTACKS("in melee or {dice} {type} damage at range")
def _at_range(draft: Draft, found: Found) -> Draft | None:
    first = _first_damage(draft)
    return draft.but(thrown_dice=found["dice"]) if first and first.type == found["type"] and draft.thrown else None


@ATTACKS(f"or {{dice}} {{type}} damage if {_WHEN}")
def _other_damage(draft: Draft, found: Found) -> Draft | None:
    first, fact = _first_damage(draft), _fact(found)
    if first is None or fact.fact == "advantage":
        return None
    usual, other = first.but(only_if=(opposite(fact),)), Damage(found["dice"], found["type"], only_if=(fact,))
    return draft.replacing(0, *(draft.results[0]._replace(result=each) for each in (usual, other)))


@ATTACKS(f"plus {{dice}} {{type}} damage if {_WHEN}")
def _more_damage(draft: Draft, found: Found) -> Draft | None:
    first, fact = _first_damage(draft), _fact(found)
    if first is None:
        return None
    if fact.fact != "advantage":
        return draft.adding(Damage(found["dice"], found["type"], only_if=(fact,)))
    # Only the roll knows whether it had advantage, and its extra dice are of the first damage's type.
    more = RollModifier(damage=found["dice"], only_if=(fact,))
    return draft.with_power(rolls=(*draft.power.rolls, more)) if first.type == found["type"] else None


@ATTACKS("plus {dice} {type} or {other: <type>} damage (<my>|<word> s) choice")
def _damage_of_its_choice(draft: Draft, found: Found) -> Draft | None:
    if _first_damage(draft) is None:
        return None
    for kind in (found["type"], found["other"]):
        draft = draft.adding(Damage(found["dice"], kind, option=kind.title()))
    return draft


@ATTACKS(f"(and|if) {_CHARGED}", role="opens")
def _charged(draft: Draft, found: Found) -> Draft | None:
    return draft.but(only_if=(*draft.only_if, _fact(found)), subject="target") if draft.is_attack else None


ATTACKS.skips(
    # A thrown weapon is never counted as spent. One converter runs "Hit or Miss:" into the next word.
    "((hit or miss|hitom) (the <word>|@)|hitomthe <word>) [magically] returns to <my> hand"
    " [or hovers within <feet> of @] immediately after a ranged attack",
)
