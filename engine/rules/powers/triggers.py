"""Fires triggers: which powers answer a cue, at whom, in what order, and who is asked (R1-R7)."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ... import limits
from ...board import Square
from ...board.templates import catches
from ...kernel.cues import Attempt, Cue
from ...kernel.game import game_of
from ...kernel.questions import ONE_OFFER, Answer, AnswerNeeded, Question
from ...kernel.step import Step
from ...model.effects import Effect
from ...model.events import GmNote, Hit
from ...model.powers import Power, Using
from ...model.state import Encounter, Zone
from ...model.throws import Contest
from ...model.units import Unit
from ...visibility.fog import is_shown
from ..auras import is_meant_for
from ..circumstances import hold, note_use
from ..cueing import cues_for_others
from ..heights import moved_to
from ..positions import gap, sees
from ..slots import slot_index
from .aims import caught_by, is_for_user, reach_of_power, unmet_needs, wrong_aim
from .paying import as_paid, counters_to_choose, with_strike
from .results import Give, results_of
from .supplies import shortages, spend
from .use import PowerResolution

# The moments that are about what another unit does, and that only fighters answer.
_OF_OTHERS = ("after-turn", "leaves-reach", "enters", "sees-cast")
_MOST_TARGETS = 8


class Candidate(NamedTuple):
    """A power that has a trigger for a cue, and the effect that gives it, if any."""

    cue: Cue
    power: Power
    effect: Effect | None

    @property
    def is_offered(self) -> bool:
        return bool(self.power.trigger and self.power.trigger.offered)


def candidates(state: Encounter, cues: Sequence[Cue]) -> list[Candidate]:
    """Return the powers with a trigger for these cues, in the order of play from the acting unit on (R4)."""
    if len(cues) > 1:
        start = max(0, slot_index(state))
        keys = (key for slot in state.order[start:] + state.order[:start] for key in slot.units)
        ranks = {key: rank for rank, key in enumerate(keys)}
        cues = sorted(cues, key=lambda cue: ranks.get(cue.unit, len(ranks)))
    return [each for cue in cues if cue.unit in state.units for each in _triggered(state, cue)]


def _triggered(state: Encounter, cue: Cue) -> Iterator[Candidate]:
    unit, names = state.units[cue.unit], set[str]()
    # An aura's bearer answers those who enter it. Its other powers go to those inside, with its copies.
    effects = tuple([each for each in unit.effects if not each.lent_by]) if cue.when == "enters" else unit.acting
    owners: list[tuple[Effect | None, Sequence[Power]]] = [(None, unit.sheet.repertoire)]
    owners += [(effect, effect.powers) for effect in effects if effect.powers]
    for effect, powers in (*owners, (None, state.settings.actions)):
        for power in powers:
            if power.trigger and power.trigger.when == cue.when and power.name not in names:
                names.add(power.name)
                yield Candidate(cue, power, effect)


def question_for(state: Encounter, candidate: Candidate, paid_from: str = "") -> Question | None:
    """Return the power with its aim, if it may go off now, can be paid for and could change something (R2)."""
    cue, written, effect = candidate
    unit, rules, trigger = state.units.get(cue.unit), game_of(state).powers, written.trigger
    if not (unit and trigger) or not _may_react(state, unit, cue, written):
        return None
    struck = with_strike(state, unit, written) if written.strikes else written
    if struck is None:
        return None
    power = rules.shaped(unit, as_paid(unit, struck, paid_from))
    if effect and effect.aura:
        power = power.but(range=effect.aura)
    other = state.units.get(cue.attempt.other_than(unit.id))
    if other and not _concerns(state, unit, other, candidate, power):
        return None
    if not hold(state, trigger.only_if, unit, cue.attempt, power.name, effect.giver if effect else ""):
        return None
    bars = rules.bars(power, bool(other and power.aim != "self" and gap(state, unit, other) > 1))
    if any(bar in each.bars for each in unit.acting for bar in bars if bar != "act"):
        return None
    if power.price != "free" and any("react" in each.bars for each in unit.acting):
        return None
    if shortages(unit, power) or not rules.can_pay_for_reaction(state, unit, power):
        return None
    targets = _targets(state, unit, other if cue.when != "after-turn" else None, power)
    if not targets:
        return None
    using = _aimed(state, power, targets[0])
    if not _could_change(state, unit, using, cue, trigger.offered):
        return None
    question = Question(unit.id, using, cue.when, other.id if other else "", targets if len(targets) > 1 else ())
    if cue.when == "sees-cast" and cue.attempt.power:
        question = question.but(spell=cue.attempt.power.name)
    return question.but(counters=counters_to_choose(unit, struck)) if struck.higher else question


def _may_react(state: Encounter, unit: Unit, cue: Cue, power: Power) -> bool:
    if unit.left or unit.is_due or not (unit.hp or cue.when == "falls" or power.while_fallen):
        return False
    if power.trigger and power.trigger.offered and (unit.barred_from("act") or unit.habits.get(power.name) is False):
        return False
    if cue.when not in _OF_OTHERS:
        return True
    return bool(state.slot_of(unit.id)) or (cue.when == "enters" and state.phase == "exploring" and not unit.waits)


def _is_within(state: Encounter, unit: Unit, other: Unit, reach: int | None) -> bool:
    return reach is None or gap(state, unit, other) <= reach


def _concerns(state: Encounter, unit: Unit, other: Unit, candidate: Candidate, power: Power) -> bool:
    """Return whether what the other unit does is what this power waits for."""
    cue, _, effect = candidate
    if cue.when == "sees-cast":
        return unit.is_enemy_of(other) and _is_within(state, unit, other, power.range) and sees(state, unit, other)
    if not (cue.way and unit.at and other.standing):
        return cue.when not in ("leaves-reach", "enters")
    start, end = cue.way
    reach = reach_of_power(power) or 1
    was_in = start is not None and _is_within(state, unit, moved_to(state, other, start), reach)
    there = moved_to(state, other, end)
    is_in = _is_within(state, unit, there.but(altitude=there.altitude + cue.rise), reach)
    if cue.when == "leaves-reach":
        is_leaving = was_in and not is_in and not other.granting("slips-away")
        return is_leaving and unit.is_enemy_of(other) and sees(state, unit, other)
    if start is not None and power.trigger and power.trigger.at_start:
        return False
    if was_in or not is_in or unit.hidden or power.name in other.recent.entered:
        return False
    return is_meant_for(effect, unit, other) if effect and effect.aura else _suits(unit, other, power)


def _suits(unit: Unit, other: Unit, power: Power) -> bool:
    meant = power.meant_for
    return meant == "anyone" or (unit.is_enemy_of(other) if meant == "foe" else unit.side == other.side)


def _targets(state: Encounter, unit: Unit, other: Unit | None, power: Power) -> tuple[str, ...]:
    """Return whom the power may be aimed at: the unit that set it off if there is one, or else any that suit."""
    if power.aim == "self":
        return (unit.id,)
    if other and (power.meant_for != "friend" or other.side == unit.side):
        choices = [other] if other.standing else []
    else:
        present = state.fighters() or state.units.values()
        suited = (each for each in present if each.standing and not each.secret and _suits(unit, each, power))
        near = (each for each in suited if _is_within(state, unit, each, reach_of_power(power)))
        choices = sorted(near, key=lambda each: gap(state, unit, each))[:_MOST_TARGETS]
    aims = ((each.id, _aimed(state, power, each.id)) for each in choices)
    return tuple([key for key, aim in aims if not (wrong_aim(state, unit, aim) or unmet_needs(state, unit, aim))])


def _aimed(state: Encounter, power: Power, target: str) -> Using:
    if power.aim == "square":
        return Using(power, at=state.units[target].at, caught=(target,))
    return Using(power, (target,) * (power.count if power.beams else 1) if power.aim == "unit" else ())


def _could_change(state: Encounter, unit: Unit, using: Using, cue: Cue, offered: bool) -> bool:
    power, results = using.power, results_of(using.power)
    guards = [each.effect for each in results if isinstance(each, Give) and each.effect.only_changes_rolls]
    is_a_guard = power.aim == "self" and power.area == "none" and len(guards) == len(results)
    if offered and cue.would_miss and is_a_guard:
        guarded = unit.but(effects=(*unit.effects, *(each.at_best() for each in guards)))
        return cue.would_miss(state.with_unit(guarded))
    caught = [state.units[key] for key in caught_by(state, unit, using)]
    if power.area != "none" and not caught and not any(each.ONCE for each in results):
        return False
    return not results or any(
        result.ONCE or any(map(result.changes, [unit] if is_for_user(power, result) else caught)) for result in results
    )


def fire(step: Step, cues: Sequence[Cue]) -> None:
    """Use each power that these cues set off. Raises `AnswerNeeded` with all the open questions of the moment."""
    waiting = [each for each in candidates(step.state, cues) if (each.cue.unit, each.power.name) not in step.firing]
    chosen_by: set[str] = set()
    for index, candidate in enumerate(waiting):
        if any(cue.averted for cue in cues):
            return
        is_a_choice = candidate.cue.when in ONE_OFFER and candidate.is_offered
        if is_a_choice and candidate.cue.unit in chosen_by:
            continue
        if (question := question_for(step.state, candidate)) is None:
            continue
        if not _has_room(step):
            return
        question, answer = _put(step, candidate, question)
        if answer is None:
            later = ((each, question_for(step.state, each)) for each in waiting[index + 1 :])
            rest = (_put(step, each, asked) for each, asked in later if asked)
            unanswered = {(each.unit, each.power): each for each, reply in rest if reply is None}
            unanswered.pop((question.unit, question.power), None)
            contest = _attack_roll(step, candidate.cue)
            questions = [each.but(contest=contest) for each in (question, *unanswered.values())]
            raise AnswerNeeded(questions, step.state, step.events)
        step.offered = (*step.offered, (question.unit, question.power))
        if answer.remember:
            unit = step.unit(question.unit)
            step.put(unit.but(habits={**unit.habits, question.power: answer.take}))
        if answer.take:
            if is_a_choice:
                chosen_by.add(question.unit)
            if answer.paid_from in question.counters:
                question = question_for(step.state, candidate, answer.paid_from) or question
            chosen = answer.target in question.targets
            _use(step, candidate, _aimed(step.state, question.using.power, answer.target) if chosen else question.using)


def _attack_roll(step: Step, cue: Cue) -> Contest | None:
    """Return the roll of the hit that a cue is about, if there is one."""
    if cue.when not in ("hits", "is-hit"):
        return cue.contest() if cue.contest else None
    hits = (event for event in reversed(step.events) if isinstance(event, Hit))
    return next(
        (hit.contest for hit in hits if (hit.unit, hit.target) == (cue.attempt.actor, cue.attempt.target)), None
    )


def _put(step: Step, candidate: Candidate, question: Question) -> tuple[Question, Answer | None]:
    """Return the question with its number, and its answer if one is known."""
    question = question.but(repeat=step.offered.count((question.unit, question.power)))
    if not candidate.is_offered or step.unit(question.unit).habits.get(question.power):
        return question, question.yes()
    return question, step.answer(question)


def _has_room(step: Step) -> bool:
    if len(step.firing) < limits.TRIGGER_DEPTH and step.fired < limits.TRIGGERS:
        return True
    if step.fired <= limits.TRIGGERS:
        step.log(GmNote("The chain of triggers stops here, at its limit.", rule="R4"))
    step.fired = limits.TRIGGERS + 1
    return False


def _use(step: Step, candidate: Candidate, using: Using) -> None:
    cue, power = candidate.cue, using.power
    assert power.trigger
    game_of(step.state).powers.pay_for_reaction(step, cue.unit, power)
    spend(step, cue.unit, power)
    note_use(step, power.trigger.only_if, cue.unit, power.name)
    if cue.when == "enters":
        _note_entry(step, cue.attempt.actor, power.name)
    _land(step, cue.unit, using, cue)


def _note_entry(step: Step, key: str, name: str) -> None:
    unit = step.unit(key)
    step.put(unit.but(recent=unit.recent.but(entered=(*unit.recent.entered, name))))


def _land(step: Step, by: str, using: Using, cue: Cue) -> None:
    outer = step.firing, step.gathered
    step.firing, step.gathered = (*step.firing, (by, using.power.name)), None
    step.fired += 1
    resolution = PowerResolution(step, by, using)
    resolution.cue, resolution.dealt = cue, cue.amount
    resolution.announce()
    resolution.run()
    step.firing, step.gathered = outer


def _entry_cues(state: Encounter, key: str, start: Square | None, end: Square) -> list[Cue]:
    cues = cues_for_others(state, "enters", Attempt(key))
    for cue in cues:
        cue.way = start, end
    return cues


def zones_entered(state: Encounter, unit: Unit, start: Square | None, end: Square) -> Iterator[tuple[Zone, Power]]:
    """Yield each zone that a step enters, with each of its powers that has yet to act on the unit in this turn."""
    for zone in state.zones:
        if zone.effect.powers and catches(state.board, zone.template, end, unit.size, unit.altitude):
            was_in = start is not None and catches(state.board, zone.template, start, unit.size, unit.altitude)
            # In a zone that acts as a turn ends, starting a turn does not count as entering.
            acts_late = "turn-ends" in zone.effect.moments
            for power in () if was_in else zone.effect.powers:
                if not (trigger := power.trigger) or trigger.when != "enters":
                    continue
                is_due = not trigger.at_start if start else trigger.at_start or not acts_late
                if is_due and power.name not in unit.recent.entered:
                    yield zone, power


def would_set_off(state: Encounter, unit: Unit, start: Square | None, end: Square) -> bool:
    """Return whether arriving on a square sets off an aura or a zone. With no `start`, a turn begins there."""
    there = state if unit.at == end else state.with_unit(unit.but(at=end))
    if any(zones_entered(state, unit, start, end)):
        return True
    return any(question_for(there, each) for each in candidates(there, _entry_cues(there, unit.id, start, end)))


def entered(step: Step, key: str, start: Square | None, end: Square) -> None:
    """Fire the auras and the zones that a unit has stepped into or, with no `start`, begins its turn in."""
    if not step.sets_off:
        return
    fire(step, _entry_cues(step.state, key, start, end))
    _fire_zones(step, key, list(zones_entered(step.state, step.unit(key), start, end)))


def lingered(step: Step, key: str) -> None:
    """Fire the zones that act on a unit which ends its turn in them."""
    unit, board = step.unit(key), step.state.board
    zones = (zone for zone in step.state.zones if "turn-ends" in zone.effect.moments and step.sets_off)
    inside = (z for z in zones if unit.at and catches(board, z.template, unit.at, unit.size, unit.altitude))
    _fire_zones(
        step, key, [(z, p) for z in inside for p in z.effect.powers if p.trigger and p.trigger.when == "turn-ends"]
    )


def _fire_zones(step: Step, key: str, due: Sequence[tuple[Zone, Power]]) -> None:
    for zone, power in due:
        unit, giver = step.unit(key), step.state.units.get(zone.effect.giver)
        attempt, by = Attempt(key, giver.id if giver else ""), giver or unit
        is_for_it = not giver or power.catches == "all" or _suits(giver, unit, power)
        if not (power.trigger and unit.standing and is_for_it and power.name not in unit.recent.entered):
            continue
        if hold(step.state, power.trigger.only_if, by, attempt, power.name, by.id) and _has_room(step):
            _note_entry(step, key, power.name)
            if zone.secret and is_shown(step.state, unit):
                step.change(zones=tuple(each.but(secret=False) if each is zone else each for each in step.state.zones))
            aimed = power.but(
                aim="unit", area="none", range=None, catches="all", concentration=False, ignores_cover=True
            )
            _land(step, by.id, Using(aimed, (key,)), Cue("enters", by.id, attempt))
