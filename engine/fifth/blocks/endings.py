"""Phrases for how long an effect lasts, and what ends it."""

from __future__ import annotations

from typing import Any

from ...model.triggers import Circumstance, RollModifier
from ...rules.powers.results import Give
from .draft import Draft, Ending, Placed
from .phrases import Found, Phrasebook
from .riders import lifted_by_a_neighbour

ENDINGS = Phrasebook[Draft]()

_TURNS_IN_A_MINUTE = 10
_DURATION = (
    "(for {n} {unit: rounds?|minutes?|hours?|days?}"
    "|until the {edge: start|beginning|end} of ({giver: @ s}|its|the (target|creature) s) next turn"
    "|until (the|this) {grapple: grapple} ends)"
)


def _ending(found: Found) -> Ending:
    if found["grapple"]:
        return {"ends_with": "Grappled"}
    if found["edge"] and found["giver"]:
        return {"lasts": "giver-turn-end" if found["edge"] == "end" else "giver-turn"}
    if found["edge"]:
        return {"lasts": "turns", "turns": 1} if found["edge"] == "end" else {"lasts": "next-turn"}
    if found["unit"].startswith("round"):
        return {"lasts": "turns", "turns": found.number("n")}
    if found["unit"].startswith("minute"):
        return {"lasts": "turns", "turns": found.number("n") * _TURNS_IN_A_MINUTE}
    # The table keeps no clock between fights, so hours last until a rest.
    return {"lasts": "day"}


def _closed(draft: Draft, start: int, ending: Ending) -> Draft | None:
    """Return the draft with this ending on each open effect from `start` on, or None if there is no such effect."""
    later, parent = draft.results[start:], ending.get("ends_with")
    if not any(each.is_open for each in later) or (parent and draft.place_of(parent) is None):
        return None
    closed = (each.with_effect(**ending)._replace(is_open=False) if each.is_open else each for each in later)
    return draft.but(results=(*draft.results[:start], *closed))


@ENDINGS(_DURATION)
def _duration_after(draft: Draft, found: Found) -> Draft | None:
    return _closed(draft, draft.sentence_start, _ending(found))


@ENDINGS(f"(this effect lasts|the effect lasts|these effects last) {_DURATION}")
def _duration_apart(draft: Draft, found: Found) -> Draft | None:
    return _closed(draft, 0, _ending(found))


@ENDINGS(_DURATION, role="opens")
def _duration_before(draft: Draft, found: Found) -> Draft | None:
    if found["grapple"]:
        return _while(draft, "Grappled")
    return draft.but(ending=_ending(found)) if draft.sentence_start == len(draft.results) else None


def _while(draft: Draft, name: str) -> Draft | None:
    """Return the draft with what follows tied to an effect that it has given. It is given only where that one is."""
    if (index := draft.place_of(name)) is None:
        return None
    branch = draft.results[index].branch
    return draft.but(ending={"ends_with": name.title()}, subject="target", branch=branch, only_if=())


@ENDINGS(
    "while [it is|it has the] {name: <condition>|cursed} [condition|in this way|by @]",
    "until (this|the) {name: poison|curse} ends",
    role="opens",
)
def _while_it_lasts(draft: Draft, found: Found) -> Draft | None:
    return _while(draft, {"poison": "poisoned", "curse": "cursed"}.get(found["name"], found["name"]))


@ENDINGS("while {condition} in this way")
def _while_after(draft: Draft, found: Found) -> Draft | None:
    return _closed(draft, draft.sentence_start, {"ends_with": found["condition"].title()})


def is_lasting(placed: Placed) -> bool:
    """Return whether a result gives an effect with an ending of its own."""
    effect = placed.effect
    return bool(effect and not (effect.ends_with or effect.hold) and effect.name not in ("Prone", "Drained"))


def _ending_also(draft: Draft, **ending: Any) -> Draft | None:
    """Give the first effect of a failed save a further ending, and tie the others to it."""
    branch = "second" if draft.branch == "second" else "failed"
    places = [index for index, each in enumerate(draft.results) if each.branch == branch and is_lasting(each)]
    if not places:
        return None
    first = draft.results[places[0]]
    assert first.effect
    draft = draft.replacing(places[0], first.with_effect(**ending))
    for index in places[1:]:
        draft = draft.replacing(index, draft.results[index].with_effect(ends_with=first.effect.name))
    return draft


_EACH_TURN = "at the {edge: start|end} of each of its turns"
_ENDS_IT = "ending the (effect|[<condition>] condition) [on itself] [early] (on|with) a (success|successful save)"
_REPEATS = "(can repeat|may repeat|repeats) (the|this) save"


@ENDINGS(
    f"{_REPEATS} {_EACH_TURN} {_ENDS_IT}",
    f"{_EACH_TURN} (<target>|it) {_REPEATS} {_ENDS_IT}",
    "save ends at [the] {edge: start|end} of [its] turn",
    f"{_REPEATS} {_EACH_TURN} . on a success the effect ends [on it|for it]",
)
def _repeated_save(draft: Draft, found: Found) -> Draft | None:
    save = draft.save
    return save and _ending_also(draft, ends_on_save=found["edge"], save=save.against, difficulty=save.difficulty)


@ENDINGS(f"{_REPEATS} {_EACH_TURN} with disadvantage if @ is within line of sight {_ENDS_IT}")
def _repeated_save_in_sight(draft: Draft, found: Found) -> Draft | None:
    new = _repeated_save(draft, found)
    index = new.last(lambda each: each.effect and each.effect.ends_on_save) if new else None
    if new is None or index is None or (effect := new.results[index].effect) is None:
        return None
    facts = Circumstance("save-against", effect.name), Circumstance("sees-giver")
    rolls = (*effect.rolls, RollModifier("saves", edge="disadvantage", only_if=facts))
    return new.replacing(index, new.results[index].with_effect(rolls=rolls))


@ENDINGS("after 1 minute it succeeds automatically")
def _for_a_minute_at_most(draft: Draft, _: Found) -> Draft | None:
    return _ending_also(draft, lasts="turns", turns=_TURNS_IN_A_MINUTE)


@ENDINGS("((this|the) effect|which) ends [early] [for (a creature|the target)] if (<target>|it) takes [any] damage")
def _until_hurt(draft: Draft, _: Found) -> Draft | None:
    index = draft.last(lambda each: each.effect)
    return None if index is None else draft.replacing(index, draft.results[index].with_effect(until_hurt=True))


_WAKES = (
    "(or (someone|(a|another) creature [within 5 ft of it]) (takes|uses) a action to (wake it|shake it awake)"
    "|another creature can use a action to shake the target awake)"
)


@ENDINGS(_WAKES)
def _until_woken(draft: Draft, _: Found) -> Draft | None:
    index = draft.place_of("Unconscious")
    if index is None:
        return None
    help_to_wake = lifted_by_a_neighbour("Unconscious", "Wake")
    branch, sleep = draft.results[index].branch, draft.results[index].effect
    if sleep and branch == "second":
        # A second failure is a power of an effect, which can give no powers. So help is at hand from the first on.
        effect = help_to_wake.effect.but(ends_with="", lasts=sleep.lasts, turns=sleep.turns + 1)
        help_to_wake, branch = Give(effect), "failed"
    return draft.but(results=(*draft.results, Placed(help_to_wake, branch)))


@ENDINGS(
    "(at which point|when) it repeats the save",
    "[and] repeats the save at the end of its next turn [if it is still <condition>] " + _ENDS_IT,
    "must repeat the save at the end of its next turn . on a success the effect ends [on the target]",
)
def _second_save(draft: Draft, _: Found) -> Draft | None:
    """Let the first effect last to the end of the target's next turn, when the "second" branch is rolled for."""
    new = draft.save and _ending_also(draft, lasts="turns", turns=1)
    return new and new.but(saves_again=True, results=tuple([each._replace(is_open=False) for each in new.results]))


@ENDINGS("instead of the <condition> condition")
def _in_place_of_the_first(draft: Draft, _: Found) -> Draft | None:
    return draft if draft.branch == "second" else None


@ENDINGS(
    "until (freed by|magic such as) the <word> restoration spell (or (other|similar) magic|removes the <word>)",
    "the (poison|curse) lasts until [it is] (removed|lifted) by (the|a) <word> <word> spell or (similar|other) magic",
)
def _until_lifted(draft: Draft, _: Found) -> Draft | None:
    return _closed(draft, 0, {"lasts": "always"})


@ENDINGS(
    "by (webbing|the web|a web) . as a action <target> can make a dc {n} str check"
    " (bursting|escaping from|breaking) the (webbing|web) on a success"
)
def _until_broken(draft: Draft, found: Found) -> Draft | None:
    return _closed(draft, draft.sentence_start, {"escape": "strength", "difficulty": found.number("n")})
