"""Phrases for whom a power is aimed at: one creature, or all in an area."""

from __future__ import annotations

from typing import Any

from ...model.triggers import Circumstance, Trigger
from ...rules.powers.results import Pull
from ..spells.casting import IS_SEEN
from .draft import HELD, SEES_IT, Draft, Facts, at_most, kinds_in, none_of, target_is
from .header import squares
from .phrases import Found, Phrasebook

AREAS = Phrasebook[Draft]()

_MOST_ACROSS = 100
_SHAPE = (
    "a ({cone: <feet>} cone|{line: <feet>} [long] line [that is {wide: <feet>} wide]"
    "|{long: <feet>} long {across: <feet>} wide line"
    "|line [of <words>] [that is] {length: <feet>} long and {width: <feet>} wide)"
)
_BALL = "a {radius: <feet>} radius [<feet> (high|tall)] [sphere|cylinder]"
_POINT = "a point [<sees>] within {far: <feet>} [of <me>] [<sees>]"


def _size(found: Found, *keys: str) -> int:
    return squares(max(found.number(key) for key in keys))


def _area(draft: Draft, **aim: Any) -> Draft | None:
    fits = 0 < aim["area_size"] <= _MOST_ACROSS and aim.get("area_width", 1) <= _MOST_ACROSS
    return draft.aimed(**aim) if fits and not (draft.is_attack or draft.power.area != "none") else None


def _pointed(draft: Draft, found: Found) -> Draft | None:
    size, width = _size(found, "cone", "line", "long", "length"), _size(found, "wide", "across", "width")
    return _area(
        draft, aim="square", area="cone" if found["cone"] else "line", area_size=size, area_width=max(1, width)
    )


def of_those_it_holds(draft: Draft) -> Draft | None:
    """Return the draft aimed at all whom the monster holds, who are no farther off than its longest reach."""
    new = around(draft, draft.reach)
    return new and new.but(filters=(*draft.filters, HELD))


def around(draft: Draft, size: int) -> Draft | None:
    return _area(draft, aim="self", area="circle", area_size=size)


@AREAS(f"@ (exhales|breathes|spits|sprays|spews|unleashes|releases|emits|projects) [<words> in] {_SHAPE} [of <words>]")
def _breath(draft: Draft, found: Found) -> Draft | None:
    return _pointed(draft, found) if draft.is_blank else None


@AREAS(f"@ (hurls|throws|spits|lobs|launches) {{what: <words>}} at {_POINT}")
def _at_a_point(draft: Draft, found: Found) -> Draft | None:
    magical = "magical" in found["what"] or draft.power.magical
    return draft.aimed(aim="square", range=_size(found, "far"), magical=magical) if draft.is_blank else None


@AREAS(
    "@ [{magic: magically}] (beats|flaps|emits|utters|lets out|unleashes|releases|roars|howls|screams|shrieks|stomps)"
    " [{what: <words>}] <stop>"
)
def _description(draft: Draft, found: Found) -> Draft | None:
    """Pass over a sentence that only says how the deed looks. If no rule follows it, all is left to the GM."""
    magical = bool(found["magic"]) or "magical" in found["what"]
    return draft.with_power(magical=magical or draft.power.magical).but(is_begun=True) if draft.is_blank else None


@AREAS(
    "(each|every|any|all) [non {non: <kind>}|{living: living}] ({foes: enemy|enemies|hostile"
    " creatures?}|creatures?|{kind})"
    " [and each object that is not being worn or carried] [{chosen: of <my> choice|hostile to @}] [other than @]",
    role="opens",
)
def _each(draft: Draft, found: Found) -> Draft | None:
    if draft.is_attack or draft.results or draft.power.aim == "unit":
        return None
    spared = none_of("undead construct" if found["living"] else found["non"])
    draft = draft.aimed(catches="enemies" if found["foes"] or found["chosen"] else "all")
    return draft.but(filters=(*draft.filters, *spared, *map(target_is, kinds_in(found["kind"]))), is_choosing=True)


def _is_choosing(draft: Draft) -> bool:
    return draft.is_choosing and not draft.results


@AREAS("in (that|the|this) (area|line|cone)")
def _in_that_area(draft: Draft, _: Found) -> Draft | None:
    return draft if _is_choosing(draft) and draft.power.area != "none" else None


@AREAS(f"in {_SHAPE}")
def _in_a_shape(draft: Draft, found: Found) -> Draft | None:
    return _pointed(draft, found) if _is_choosing(draft) else None


@AREAS(
    f"in {_BALL} (centered on|originating from) ({_POINT}|that point)",
    "within {radius: <feet>} of (that|the) point",
)
def _in_a_ball(draft: Draft, found: Found) -> Draft | None:
    far = _size(found, "far") or (draft.power.range if draft.power.aim == "square" else 0)
    size = _size(found, "radius")
    return _area(draft, aim="square", area="circle", area_size=size, range=far) if far and _is_choosing(draft) else None


_NEAR_IT = "(within {feet} of <me>|in a {radius: <feet>} (emanation originating from <me>|radius [(of|around) <me>]))"


@AREAS(f"[that is] {_NEAR_IT}", "within {feet} <verb_follows>")
def _around_it(draft: Draft, found: Found) -> Draft | None:
    return around(draft, _size(found, "feet", "radius")) if _is_choosing(draft) and not draft.has_targets else None


@AREAS(f"that starts its turn {_NEAR_IT}")
def _aura(draft: Draft, found: Found) -> Draft | None:
    size = _size(found, "feet", "radius")
    if not (_is_choosing(draft) and size and draft.power.price == "free") or draft.has_targets or draft.power.trigger:
        return None
    aura_for = "enemies" if draft.power.catches == "enemies" else "all"
    return draft.aimed(aim="unit", range=size, trigger=Trigger("enters", at_start=True)).but(aura_for=aura_for)


@AREAS(
    "[@ (targets|chooses|fixes its gaze on)] 1 [{size}] [{condition}] (creature|target|{kind}) [of <my> choice]",
    role="opens",
)
def _one(draft: Draft, found: Found) -> Draft | None:
    if draft.has_targets or draft.results:
        return None
    facts = (*at_most(found["size"]), *map(target_is, (*kinds_in(found["kind"]), *found["condition"].split())))
    return draft.aimed(aim="unit", range=None).but(filters=facts, is_choosing=True)


@AREAS("@ (targets|creates a <words> around) itself or (1|another) creature", role="opens")
def _itself_or_one(draft: Draft, found: Found) -> Draft | None:
    return _one(draft, found)


@AREAS(
    "@ [{magic: magically}] creates {few} <word> of <word> each of which can strike a target <sees> within {feet}"
    " [of <me>]"
)
def _bolts(draft: Draft, found: Found) -> Draft | None:
    aim = {"aim": "unit", "count": found.number("few"), "beams": True, "range": _size(found, "feet")}
    return draft.aimed(magical=bool(found["magic"]), **aim) if draft.is_blank else None


@AREAS("provided that it has no creature grappled")
def _with_none_held(draft: Draft, _: Found) -> Draft | None:
    return draft.with_power(needs=(Circumstance("holding", negated=True),)) if draft.has_targets else None


@AREAS("@ pulls each creature grappled by it up to {feet} straight toward <me>")
def _reel(draft: Draft, found: Found) -> Draft | None:
    new = of_those_it_holds(draft) if draft.is_blank and _size(found, "feet") else None
    return new and new.adding(Pull(_size(found, "feet")))


@AREAS("within {feet} [of <me>]")
def _within(draft: Draft, found: Found) -> Draft | None:
    is_unranged = _is_choosing(draft) and draft.power.aim == "unit" and draft.power.range is None
    return draft.with_power(range=max(1, _size(found, "feet"))) if is_unranged else None


@AREAS("@ slams creatures grappled by it into each other or a solid surface . each creature", role="opens")
def _slam(draft: Draft, _: Found) -> Draft | None:
    return of_those_it_holds(draft) if draft.is_blank else None


@AREAS("in <my> space", role="left")
def _in_its_space(draft: Draft, _: Found) -> Draft | None:
    """Let the GM aim at those next to it, as two units never share a square."""
    if not _is_choosing(draft):
        return None
    return draft.with_power(range=1) if draft.power.aim == "unit" else None


@AREAS(
    "that is willing or that has the <conditions> condition",
    "that is <conditions> by <me>",
    "that is not currently affected by this <word>",
    "if @ sees its reflection (in|within) the cone @ must make this save",
    role="left",
)
def _whom_the_gm_judges(draft: Draft, _: Found) -> Draft | None:
    return draft if _is_choosing(draft) else None


@AREAS("@ touches (a|another|1) creature [with its <word>]")
def _touch(draft: Draft, _: Found) -> Draft | None:
    return draft.aimed(aim="unit", range=1) if draft.is_blank else None


def _qualifier(found: Found) -> Facts:
    if found["marked"]:
        return (Circumstance("marked", found["marked"].title(), of="other"),)
    return (
        *none_of(found["kinds"]),
        *map(target_is, found["condition"].split()),
        *[HELD] * bool(found["held"]),
        *[IS_SEEN] * bool(found["seen"]),
        *[SEES_IT] * bool(found["sees"]),
        *[target_is("deafened", negated=True)] * bool(found["hears"]),
    )


@AREAS(
    "{seen: <sees>}",
    "and aware of <me>",
    "[and] [that] is not {kinds}",
    "{kinds} (succeed automatically|automatically succeed)",
    "[and] [that] {sees: can see (<me>|the light)}",
    "[and] [that] {hears: (can|able to) hear ((its|the) [magical] <word>|<me>)}",
    "that (has the {condition} condition|is {marked: charmed|frightened} by <me>)",
    "{marked: charmed|frightened} by <me>",
    "[that is] {held: grappled by <me>}",
)
def _who_qualify(draft: Draft, found: Found) -> Draft | None:
    if not _is_choosing(draft):
        return None
    if found["held"] and not draft.has_targets:
        return of_those_it_holds(draft)
    return draft.but(filters=(*draft.filters, *_qualifier(found)))
