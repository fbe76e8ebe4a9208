"""The one list of modifiers for a roll, whatever their source: effects, cover, range and the game's own (C2-C6)."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Literal, NamedTuple, TypeVar

from ... import dice
from ...kernel.cues import Attempt, Cue
from ...kernel.game import game_of
from ...kernel.step import Roll, Step
from ...model import trigger_words
from ...model.effects import Effect
from ...model.powers import Using
from ...model.state import Encounter
from ...model.throws import Contest
from ...model.triggers import RollModifier
from ...model.units import Unit
from ..circumstances import hold, note_use
from ..cueing import fire, listens
from ..effects import end_effects, signed_total
from ..positions import cover_from_burst, cover_of, gap

T = TypeVar("T")
Kind = Literal["attack", "save", "check"]
# Takes a state, a change to the attacker's total and a way to roll more dice. Gives the verdict on a roll made before.
Judge = Callable[[Encounter, int, Callable[[str], Roll]], Callable[[T], int]]

CRITICAL = 2
_COUNTS_FOR = {"attack": ("attacks", "all"), "save": ("saves", "all"), "check": ("checks", "all")}
_COVERS = ("", "Half cover", "Three-quarters cover")


class Counted(NamedTuple):
    """A modifier that counts for a roll. The GM switches it off by its `name`, which is that of its source."""

    name: str
    modifier: RollModifier
    bearer: str = ""

    @property
    def is_own_bonus(self) -> bool:
        """True for a power's own bonus, which is part of the roll's sum and is not listed."""
        return not self.name

    @property
    def words(self) -> str:
        """The modifier as a preview or the log lists it, such as "Pack tactics: advantage"."""
        return f"{self.name}: {trigger_words.change(self.modifier)}"


class Tilt(NamedTuple):
    """All the modifiers of one roll, added up, with their dice rolled. `edges` has each edge that any of them gives."""

    by: int = 0
    edges: frozenset[str] = frozenset()
    words: str = ""
    critical_from: int = 0

    def told(self, sums: str) -> str:
        """Return a roll's sums followed by the modifiers that counted."""
        return f"{sums} · {self.words}" if self.words else sums


LEVEL = Tilt()


def modifiers(state: Encounter, attempt: Attempt, kind: Kind, stat: str = "") -> list[Counted]:
    """Return the modifiers that count for a roll of the number `stat`. A save is the target's, any other the actor's.

    Those that the GM has switched off are left out.
    """
    found = _counted(state, attempt, kind, stat)
    edge = _net_edge(state, attempt, found) if kind == "attack" and not attempt.advantage else 0
    if edge and not facts_asked(state, attempt).isdisjoint(("advantage", "disadvantage")):
        return _counted(state, attempt._replace(advantage=edge > 0, disadvantage=edge < 0), kind, stat)
    return found


def _all_of(state: Encounter, attempt: Attempt) -> list[RollModifier]:
    """Return the modifiers that an attack has under some circumstances, apart from those for cover and range."""
    borne = [
        effect for key in (attempt.actor, attempt.target) if key in state.units for effect in state.units[key].effects
    ]
    sources = (attempt.power, *borne, *game_of(state).powers.situational, *state.settings.situations)
    return [each for source in sources if source for each in source.rolls]


def facts_asked(state: Encounter, attempt: Attempt) -> set[str]:
    """Return the facts on which any modifier of an attack could depend."""
    return {each.fact for modifier in _all_of(state, attempt) for each in modifier.only_if}


def _net_edge(state: Encounter, attempt: Attempt, found: list[Counted]) -> int:
    """Return 1 if an attack has advantage, -1 if it has disadvantage, and 0 with both or neither."""
    actor = state.units.get(attempt.actor)
    edges = {each.modifier.edge for each in found} | {game_of(state).powers.own_edge(actor) if actor else ""}
    return ("advantage" in edges) - ("disadvantage" in edges)


def _counted(state: Encounter, attempt: Attempt, kind: Kind, stat: str) -> list[Counted]:
    rules, power = game_of(state).powers, attempt.power
    roller, target = state.units[attempt.target if kind == "save" else attempt.actor], state.units.get(attempt.target)
    found = _of_effects(state, attempt, roller, roller.acting, _COUNTS_FOR[kind], stat) if roller.effects else []
    if kind != "save" and power and power.bonus:
        found.append(_flat("", power.bonus))
    if power and power.rolls and (user := state.units.get(attempt.actor)):
        own = (each for each in power.rolls if each.rolls in _COUNTS_FOR[kind])
        found += [Counted(power.name, each) for each in own if hold(state, each.only_if, user, attempt, power.name)]
    if kind == "attack" and target and power:
        if target.effects:
            found += _of_effects(state, attempt, target, target.acting, ("against",), stat)
        found += _of_effects(state, attempt, roller, rules.situational + state.settings.situations, ("attacks",), stat)
        if power.long_range and power.is_long(gap(state, roller, target)):
            found.append(Counted("Long range", rules.long_range))
    is_shielded = kind == "save" and attempt.direct and stat and stat == rules.cover_save
    if (kind == "attack" or is_shielded) and (cover := _cover(state, attempt)):
        worth = rules.cover[cover - 1]
        found.append(_flat(_COVERS[cover], worth if is_shielded else -worth))
    return [each for each in found if each.name not in attempt.without] if attempt.without else found


@lru_cache(maxsize=64)
def _flat(name: str, by: int) -> Counted:
    return Counted(name, RollModifier(by=by))


def _cover(state: Encounter, attempt: Attempt) -> int:
    actor, target, power = state.units.get(attempt.actor), state.units.get(attempt.target), attempt.power
    if not (state.settings.cover and actor and target and power) or power.ignores_cover:
        return 0
    return cover_from_burst(state, attempt.centre, target) if attempt.centre else cover_of(state, actor, target)


def save_attempt(state: Encounter, by: str, target: str, using: Using) -> Attempt:
    """Return the attempt for the save that is a power's own check."""
    power, centre = using.power, None
    if power.area != "none" and not power.is_pointed and power.aim != "self":
        centre = using.at or next((state.units[key].at for key in using.targets if key in state.units), None)
    return Attempt(by, target, power, using.without, resisted=power.effect_names, direct=True, centre=centre)


def _of_effects(
    state: Encounter, attempt: Attempt, bearer: Unit, effects: tuple[Effect, ...], rolls: tuple[str, ...], stat: str
) -> list[Counted]:
    found = []
    for effect in effects:
        for each in effect.rolls:
            applies = each.rolls in rolls and each.stat in ("", stat)
            if applies and hold(state, each.only_if, bearer, attempt, effect.name, effect.giver or effect.lent_by):
                found.append(Counted(effect.name, each, bearer.id))
    return found


def may_be_modified(state: Encounter, attempt: Attempt) -> bool:
    """Return False if nothing could modify the attempt's rolls. It is quick, and most rolls are plain."""
    power, units = attempt.power, state.units
    if (
        state.settings.cover
        or state.settings.situations
        or (power and (power.bonus or power.long_range or power.rolls))
    ):
        return True
    for key in (attempt.actor, attempt.target):
        for effect in units[key].effects if key in units else ():
            if effect.rolls:
                return True
    return game_of(state).powers.is_situational(state, attempt)


def tilt_of(step: Step, attempt: Attempt, kind: Kind, stat: str = "", cause: int | None = None) -> Tilt:
    """Add up the modifiers of a roll that is about to be made, and roll their dice."""
    if not may_be_modified(step.state, attempt):
        return LEVEL
    roller, total, edges, words = attempt.target if kind == "save" else attempt.actor, 0, set[str](), []
    found = modifiers(step.state, attempt, kind, stat)
    for name, each, bearer in found:
        if not (each.by or each.dice or each.edge or each.critical_from):
            continue
        rolled = signed_total(each.dice, partial(step.roll, roller, name, cause=cause)) if each.dice else 0
        total += each.by + rolled
        edges.add(each.edge)
        if step.narrates and name:
            words.append(Counted(name, each.but(damage="")).words + (f" ({rolled:+})" if each.dice else ""))
        if bearer and not each.damage:
            _use_up(step, Counted(name, each, bearer))
    critical_from = min(filter(None, (each.modifier.critical_from for each in found)), default=0)
    return Tilt(total, frozenset(edges), ", ".join(words), critical_from)


def _use_up(step: Step, counted: Counted) -> None:
    """Note that an effect's modifier has counted, and end the effect if it counts only once."""
    name, modifier, bearer = counted
    note_use(step, modifier.only_if, bearer, name)
    end_effects(step, bearer, lambda each: each.until_used and each.name == name, "R9")


def extra_damage(step: Step, attempt: Attempt) -> list[tuple[str, str]]:
    """Return the dice that modifiers add to a hit, each with its source's name."""
    if not (attempt.power and may_be_modified(step.state, attempt)):
        return []
    if not any(each.damage for each in _all_of(step.state, attempt)):
        return []
    stat = game_of(step.state).powers.skill_of(attempt.power)
    found = [each for each in modifiers(step.state, attempt, "attack", stat) if each.modifier.damage]
    for each in found:
        if each.bearer:
            _use_up(step, each)
    return [(each.modifier.damage, each.name) for each in found]


def _fixed_total(state: Encounter, attempt: Attempt) -> int:
    """Return the sum of the plain numbers that the target's effects add to an attack on it."""
    target = state.units[attempt.target]
    found = _of_effects(state, attempt, target, target.acting, ("against",), "")
    return sum(each.modifier.by for each in found if each.name not in attempt.without)


def confirm_hit(
    step: Step,
    attempt: Attempt,
    tilt: Tilt,
    verdict: int,
    thrown: T,
    throw: Callable[[], T],
    judge: Judge[T],
    contest: Callable[[int], Contest | None],
) -> tuple[int, int]:
    """Let the target react to a roll that would hit, and compare that roll again (R1).

    Return the verdict, and what the reaction added to the attacker's total. Odds, which have kept no roll, use `throw`.
    `contest` gives the roll for whoever is asked, given what has been added to the attacker's total so far.
    """
    state, shift = step.state, 0
    if "fails" in tilt.edges:
        return 0, 0
    if step.sets_off and listens(state, state.units[attempt.target], "would-be-hit"):
        before = _fixed_total(state, attempt)

        def judged(now: Encounter, roll: Callable[[str], Roll]) -> Callable[[T], int]:
            if now.units[attempt.target].granting("evades"):
                return lambda _: 0
            return judge(now, _fixed_total(now, attempt) - before, roll)

        cue = Cue("would-be-hit", attempt.target, attempt._replace(critical=verdict > 1))
        if step.knows_rolls:
            cue.would_miss = lambda now: judged(now, lambda more: Roll(dice.parse(more).high))(thrown) < verdict
        if step.narrates:
            cue.contest = lambda: contest(_fixed_total(step.state, attempt) - before)
        fire(step, [cue])
        if cue.averted:
            return 0, 0
        if step.state is not state:
            first = judge(state, 0, lambda _: Roll(0))
            again = judged(step.state, lambda more: step.roll(attempt.target, "further defence", more))
            verdict = step.decide_again(verdict, thrown, throw, first, again)
            shift = _fixed_total(step.state, attempt) - before
    return max(verdict, CRITICAL) if verdict and "critical" in tilt.edges else verdict, shift
