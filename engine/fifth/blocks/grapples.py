"""Phrases for a grapple, and for how many a monster can hold."""

from __future__ import annotations

from ...model.triggers import Circumstance
from ...rules.powers.results import Damage, Give
from ...systems.any_game.fifth_edition import grapple
from .draft import Draft, Facts, at_most
from .phrases import Found, Phrasebook

GRAPPLES = Phrasebook[Draft]()


def _holds_fewer_than(count: int) -> Circumstance:
    return Circumstance("holding", count=count, negated=True)


@GRAPPLES("([is|be|becomes?] [also] grappled [by <me>]|has the grappled condition) escape dc {n}")
def _grapple(draft: Draft, found: Found) -> Draft | None:
    return draft.adding(Give(grapple(found.number("n")))) if draft.is_about_target else None


@GRAPPLES("if it is [a] {size} [creature] <stop>")
def _if_small_enough(draft: Draft, found: Found) -> Draft | None:
    """Apply a size that ends a sentence to its last result, unless that is damage, of which it would be unclear."""
    index = len(draft.results) - 1
    if index < draft.sentence_start or isinstance(draft.results[index].result, Damage):
        return None
    return _only_if(draft, index, at_most(found["size"]))


def _only_if(draft: Draft, index: int, facts: Facts) -> Draft:
    placed = draft.results[index]
    return draft.replacing(index, placed._replace(result=placed.result.but(only_if=(*placed.result.only_if, *facts))))


@GRAPPLES("instead of dealing damage @ can grapple the target escape dc {n}")
def _grapple_instead(draft: Draft, found: Found) -> Draft | None:
    return draft.but(instead=(Give(grapple(found.number("n"))),)) if draft.is_attack else None


@GRAPPLES(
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


@GRAPPLES(
    "cannot ({verb: <word>} another (target|creature)|use (its|this) {limb: <word>} (on|against) another target"
    "|make {attack: <word>} attacks against other targets)"
)
def _no_other_target(draft: Draft, found: Found) -> Draft | None:
    is_this_attack = (found["verb"] or found["limb"] or found["attack"]).removesuffix("s") in draft.power.name.lower()
    if not (is_this_attack and draft.subject == "user" and draft.ending == {"ends_with": "Grappled"}):
        return None
    return draft.but(filters=(*draft.filters, _holds_fewer_than(1)))


@GRAPPLES("cannot be targeted by @ s {limb: <word>}")
def _out_of_its_way(draft: Draft, found: Found) -> Draft | None:
    return (
        draft.but(spares=found["limb"]) if draft.is_about_target and draft.ending == {"ends_with": "Grappled"} else None
    )
