"""Phrases that heal, drain, cure or kill."""

from __future__ import annotations

from ...model.effects import Effect, Modifier
from ...model.triggers import Circumstance
from ...rules.powers.results import Damage, Give, Heal, Lift
from ...rules.powers.results.damage import DEADLY
from ...systems.any_game.fifth_edition import condition
from .draft import Branch, Draft, Placed, opposite, target_is
from .phrases import Found, Phrasebook

VITALITY = Phrasebook[Draft]()


@VITALITY(
    "((its|s) hp maximum (is reduced|decreases)|have its hp maximum reduced) by a amount equal to the [{type}] damage"
    " (taken|dealt) [{feeds: and @ regains hp equal to that amount}]"
)
def _drained(draft: Draft, found: Found) -> Draft | None:
    harms = [each for each in draft.results if isinstance(each.result, Damage)]
    counted = [each for each in harms if found["type"] in ("", vars(each.result)["type"])]
    if not (counted and draft.is_about_target):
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


@VITALITY(
    "(this|the) reduction lasts until (the target|the creature|it) finishes a long rest",
    # The game sees to that death.
    "(the target|the creature) dies if (this|the) (effect|attack) reduces its hp maximum to 0",
)
def _drained_for_a_day(draft: Draft, _: Found) -> Draft | None:
    return None if draft.place_of("Drained") is None else draft


@VITALITY("regains ({dice} hp|hp equal to the damage (dealt|the (creature|target) takes))")
def _healed(draft: Draft, found: Found) -> Draft | None:
    return None if draft.ending else draft.adding(Heal(found["dice"]) if found["dice"] else Heal(plus="dealt"))


@VITALITY("gains {dice} temporary hp")
def _temporary_hp(draft: Draft, found: Found) -> Draft:
    return draft.adding(Give(Effect("Temporary HP", "day", shield_dice=found["dice"], stacks=False)))


_AILMENTS = {"curse": "Cursed", "poison": "Poisoned", "blindness": "Blinded", "deafness": "Deafened"}


@VITALITY(
    "is freed from any {ills: ([or] (curse|disease|poison|blindness|deafness))+}",
    "the touch removes all diseases and neutralizes all {ills: poisons} afflicting the target",
)
def _cured(draft: Draft, found: Found) -> Draft | None:
    if not draft.is_about_target:
        return None
    for name in (name for word, name in _AILMENTS.items() if word in found["ills"]):
        draft = draft.adding(Lift(name))
    return draft


@VITALITY(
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


@VITALITY("if (the (target|creature) has|the target is a creature that has) {n} hp or (fewer|less)", role="opens")
def _if_weak(draft: Draft, found: Found) -> Draft | None:
    weak = Circumstance("at-most", "hp", of="other", amount=found.number("n"))
    return draft.but(subject="target", only_if=(*draft.only_if, weak)) if draft.has_targets else None


@VITALITY("dies?")
def _dies(draft: Draft, _: Found) -> Draft | None:
    """Kill a target that is weak enough. Any other death is left to the GM."""
    facts = (*draft.only_if, *(draft.save.only_if if draft.save and draft.branch == "failed" else ()))
    return (
        draft.adding(Damage(DEADLY))
        if draft.is_about_target and any(each.fact == "at-most" for each in facts)
        else None
    )
