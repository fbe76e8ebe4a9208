"""Phrases for what a monster does itself: moving, teleporting, hiding, parrying, and using another of its powers."""

from __future__ import annotations

from ...model.effects import MOST_GRANTED, Effect
from ...model.triggers import Circumstance, RollModifier, Trigger
from ...rules.powers.results import Check, Give, Pace, Teleport
from ...systems.any_game.fifth_edition import ACTIONS, BONUS_ACTION, condition
from ...systems.any_game.scores import SKILLS
from .draft import Draft, powers_in
from .header import squares
from .phrases import Found, Phrasebook

DEEDS = Phrasebook[Draft]()

_COMMON = {power.name.lower(): power for power in ACTIONS}
_COMMON_ACTION = "(dash|disengage|dodge|hide|help)"


@DEEDS("as a bonus action [on (each of its turns|its turn)]")
def _as_a_bonus_action(draft: Draft, _: Found) -> Draft | None:
    return None if draft.power.trigger or draft.joins else draft.with_power(price=BONUS_ACTION).but(is_begun=True)


@DEEDS("[on each of its turns] @ can use a bonus action to", role="opens")
def _with_a_bonus_action(draft: Draft, _: Found) -> Draft | None:
    return draft.with_power(price=BONUS_ACTION) if draft.is_blank else None


@DEEDS(f"[can] takes? the {{names: ({_COMMON_ACTION})* [{{both: and}}|or] {_COMMON_ACTION}}} actions?")
def _common_action(draft: Draft, found: Found) -> Draft | None:
    options = [_COMMON[word] for word in found["names"].split() if word in _COMMON]
    if not draft.is_blank or (found["both"] and any(each.check or each.aim != "self" for each in options)):
        return None
    if found["both"]:
        options = [options[0].but(results=tuple([result for each in options for result in each.results]))]
    return draft.but(options=tuple(options))


@DEEDS(
    "[can] [magically] teleports? [along with any equipment it is wearing or carrying] up to {feet}"
    " to a unoccupied space <sees>"
)
def _teleport(draft: Draft, found: Found) -> Draft | None:
    # Nobody could choose the square of a power that goes off at a trigger.
    if not draft.is_blank or draft.power.trigger:
        return None
    return draft.adding(Teleport()).with_power(aim="square", range=max(1, squares(found.number("feet"))))


_MOVES = (
    "[can] [then] (moves?|fly|flies|swims?) up to [{half: half}] its [{flying: fly|flying}|swim|swimming] speed"
    " [{safely: without provoking [a] opportunity attacks?}]"
)


@DEEDS(_MOVES)
def _move(draft: Draft, found: Found) -> Draft | None:
    if draft.subject != "user":
        return None
    draft = draft.adding(Pace(50 if found["half"] else 100, flying=bool(found["flying"])))
    unprovoking = Effect("Disengaged", "next-turn", boons=("slips-away",), stacks=False)
    return draft.adding(Give(unprovoking)) if found["safely"] else draft


DEEDS.skips("[straight] toward (a enemy|a hostile creature) [that] it can (see|sense)", role="left")


@DEEDS("makes a <score> {skill: <word>} check")
def _check(draft: Draft, found: Found) -> Draft | None:
    return draft.adding(Check(found["skill"])) if draft.is_blank and found["skill"] in SKILLS else None


_WHILE_IT_CONCENTRATES = "or until its concentration (ends|is broken) [up to 1 hour] as if concentrating on a spell"


@DEEDS("(turns|becomes?) invisible until it attacks [{casts: [or] casts a spell}]")
def _invisible(draft: Draft, found: Found) -> Draft | None:
    unseen = Give(condition("Invisible", until_attack=True, until_cast=bool(found["casts"])))
    return draft.adding(unseen) if draft.is_blank else None


@DEEDS("or uses [its] <word> [<word>]", role="left")
def _other_ends_of_invisibility(draft: Draft, _: Found) -> Draft | None:
    return None if draft.place_of("Invisible") is None else draft


@DEEDS(_WHILE_IT_CONCENTRATES)
def _while_it_concentrates(draft: Draft, _: Found) -> Draft | None:
    return draft.with_power(concentration=True) if draft.results else None


DEEDS.skips("while invisible it leaves no physical evidence of its passage so it can be tracked only by magic")
DEEDS.skips("any equipment (@|it) (wears or carries|is wearing or carrying) is invisible with <me>")


@DEEDS(
    "@ adds {few} to its ac against (1|a) {melee: [melee]} attack that would hit it"
    " [. to do so @ must {sees: see the attacker} and be wielding a melee weapon]",
    "trigger @ is hit by a {melee: melee} attack roll while holding a weapon . response @ adds {few} to its ac against"
    " that attack possibly causing it to miss",
)
def _parry(draft: Draft, found: Found) -> Draft | None:
    facts = (
        *[Circumstance("melee")] * bool(found["melee"]),
        *[Circumstance("unseeing", negated=True)] * bool(found["sees"]),
    )
    rolls = (RollModifier("against", by=-found.number("few")),)
    guard = Effect(draft.power.name, "next-turn", until_attacked=True, stacks=False, rolls=rolls)
    trigger = Trigger("would-be-hit", offered=True, only_if=facts)
    return draft.adding(Give(guard)).with_power(trigger=trigger) if draft.is_blank and not draft.power.trigger else None


@DEEDS(
    "[trigger] (when|if|whenever) a creature [<sees>] [within {feet} of <me>] hits <me> with a [{melee: melee}] attack"
    " [roll] [. response]",
    role="opens",
)
def _when_hit(draft: Draft, found: Found) -> Draft | None:
    if not draft.is_blank or draft.power.trigger or found["feet"] not in ("", "5 ft"):
        return None
    facts = (*[Circumstance("melee")] * bool(found["melee"]), *[Circumstance("adjacent")] * bool(found["feet"]))
    return draft.with_power(trigger=Trigger("is-hit", offered=draft.power.price != "free", only_if=facts))


@DEEDS("(@|it) cannot take this action again until the start of its next turn")
def _once_a_round(draft: Draft, _: Found) -> Draft | None:
    return None if draft.power.uses or draft.power.recharge else draft.with_power(uses=1, per="turn")


_ONE_USE = (
    "([makes?] (a|1) (<power> ([or] <power>)* [attack]|attack with its <power>)|uses? [its] <power>|<power> attack)"
)


@DEEDS(f"[can] {{uses: {_ONE_USE} (or {_ONE_USE})*}} [against (it|that creature|the attacker)]")
def _another_power(draft: Draft, found: Found) -> Draft | None:
    options = powers_in(draft.known, found["uses"])
    if draft.subject != "user" or any(each.trigger or each.is_limited for each in options):
        return None
    if draft.is_blank:
        return draft.but(options=options)
    trigger, moves = draft.power.trigger, bool(draft.results) and isinstance(draft.results[0].result, Pace)
    is_after_a_move = moves and trigger and trigger.when == "after-turn" and not (draft.has_targets or draft.options)
    are_attacks = len(options) <= MOST_GRANTED and all(each.kind == "attack" for each in options)
    return draft.but(options=options, moves_first=True) if is_after_a_move and are_attacks else None
