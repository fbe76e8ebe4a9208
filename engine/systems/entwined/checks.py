"""The d30 rolls of step 8 (E21, E23)."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from ...kernel.cues import Attempt
from ...kernel.step import Roll, Step, contest_sum
from ...model import throws
from ...model.events import Acted, Hit, Missed
from ...model.powers import Using
from ...model.state import Encounter
from ...model.throws import Contest
from ...model.units import Unit
from ...rules.cueing import may_react
from ...rules.effects import foregone
from ...rules.powers.modifiers import LEVEL, Kind, Tilt, confirm_hit, tilt_of
from ...words import signed
from .state import marks, settings_of, unmark

Verdict = Literal[True, False, "backfire"]
# A target if the check is opposed, the attempt on it, its modifiers, and its verdict with the reason if it is foregone.
_Contested = tuple[Unit | None, Attempt, Tilt, tuple[bool, str] | None]


class Check(NamedTuple):
    """A d30 check to roll. `skill` may be empty. An `attack` gains from a flank, and ends hiding."""

    name: str
    skill: str
    against: str
    wand: bool
    attack: bool
    using: Using


class Outcome(NamedTuple):
    """The result of a check: its verdict, its sum in `words`, and its dice in `contest`."""

    verdict: Verdict
    words: str = ""
    contest: Contest | None = None
    critical: bool = False


_BARE: dict[Verdict, Outcome] = {True: Outcome(True), False: Outcome(False), "backfire": Outcome("backfire")}
# By whether it is an attack, and whether it passed.
_CALLED: dict[tuple[bool, bool], throws.Verdict] = {
    (True, True): "hit",
    (True, False): "miss",
    (False, True): "success",
    (False, False): "failure",
}


class _AnyHit:
    def __contains__(self, verdicts: object) -> bool:
        return isinstance(verdicts, tuple) and True in verdicts


def roll_check(step: Step, by: str, check: Check, targets: Sequence[str], cause: int | None) -> list[Outcome]:
    """Roll once for the actor, and once for each target against that.

    Return an outcome for each target, or a single outcome if there is no target.
    """
    unit, opposed = step.unit(by), check.against in ("dodge", "clarity")
    kind: Kind = "attack" if check.attack else "check"
    contests: list[_Contested] = []
    is_open = has_edges = False
    for other in [step.state.units[key] if opposed else None for key in targets] or [None]:
        attempt = Attempt(by, other.id if other else "", check.using.power, check.using.without)
        tilt = tilt_of(step, attempt, kind, check.skill, cause) if check.against != "none" else LEVEL
        known = foregone(unit, other) if other and check.attack else None
        contests.append((other, attempt, tilt, known))
        is_open, has_edges = is_open or known is None, has_edges or bool(tilt.edges)
    flanks = []
    if check.attack and unit.effects:
        flanks = [effect for effect in marks(unit, "flank") if effect.about in targets]
        unmark(step, by, *flanks, *marks(unit, "hiding"))
    skill, label = unit.number(check.skill) if check.skill else 0, check.skill.replace("_", " ") or "skill"
    difficulty = settings_of(step.state).difficulty
    outcomes: list[Outcome] = []

    # The actor's roll and the target's, by the target's id.
    thrown: dict[str, tuple[Roll, Roll]] = {}

    def defend(other: Unit) -> Roll:
        return step.roll(other.id, f"{check.against} against {check.name}", "1d30", cause)

    def bonus_against(other: Unit, tilt: Tilt) -> tuple[int, str]:
        flanked = flanks and any(effect.about == other.id for effect in flanks)
        return (skill + tilt.by + 5, f"{label} and flank") if flanked else (skill + tilt.by, label)

    def compared(rolls: tuple[Roll, Roll], other: Unit, tilt: Tilt, verdict: int | None = None) -> Outcome:
        (own, roll), (bonus, why), defence = rolls, bonus_against(other, tilt), other.number(check.against)
        passed = own.total + bonus > roll.total + defence if verdict is None else bool(verdict)
        if not step.narrates:
            return _BARE[passed]
        contest = Contest(check.name, _CALLED[check.attack, passed], own.thrown(bonus), roll.thrown(defence))
        return Outcome(passed, tilt.told(contest_sum(own, bonus, why, roll, defence, check.against)), contest)

    def confirmed(outcome: Outcome, other: Unit, attempt: Attempt, tilt: Tilt) -> Outcome:
        """Let the target react to an attack that would hit (R1)."""

        def judge_again(state: Encounter, shift: int, _: object) -> Callable[[tuple[Roll, Roll]], int]:
            now, shifted = state.units[other.id], tilt._replace(by=tilt.by + shift)
            backfire = 1 if check.wand else None
            return lambda rolls: int(rolls[0].total != backfire and compared(rolls, now, shifted).verdict is True)

        def rethrow() -> tuple[Roll, Roll]:
            if len(contests) > 1:
                # The actor's die bears on more than this verdict.
                step.give_up()
            return step.roll(by, check.name, "1d30", cause), defend(other)

        def shifted_by(shift: int, verdict: int = 1) -> Outcome:
            return compared(rolls, step.unit(other.id), tilt._replace(by=tilt.by + shift), verdict)

        before, rolls = step.state, thrown.get(other.id, (Roll(0), Roll(0)))
        verdict, shift = confirm_hit(
            step,
            attempt,
            tilt,
            1,
            rolls,
            rethrow,
            judge_again,
            lambda shift: shifted_by(shift).contest if other.id in thrown else None,
        )
        if verdict == 1 and step.state is before:
            return outcome
        return shifted_by(shift, verdict)._replace(critical=verdict > 1)

    def against(own: Roll, other: Unit | None, tilt: Tilt) -> Outcome:
        if check.against == "none":
            return Outcome(True, "", Contest(check.name, "success", own.thrown()) if own.throws else None)
        if other is None:
            total = own.total + skill + tilt.by
            passed = total >= difficulty
            if not step.narrates:
                return _BARE[passed]
            contest = Contest(
                check.name, "success" if passed else "failure", own.thrown(skill + tilt.by), needs=difficulty
            )
            added = f" {signed(skill + tilt.by)} {label} = {total}" if check.skill or tilt.by else ""
            return Outcome(passed, tilt.told(f"{own.text}{added}, needing {difficulty}"), contest)
        thrown[other.id] = own, defend(other)
        return compared(thrown[other.id], other, tilt)

    def judge() -> tuple[tuple[Verdict, ...], str]:
        rolls = check.wand or (check.against != "none" and is_open)
        own = step.roll(by, check.name, "1d30", cause) if rolls else Roll(0)
        if check.wand and own.total == 1:
            contest = Contest(check.name, "backfire", own.thrown()) if step.narrates else None
            outcomes[:] = [Outcome("backfire", "A natural 1", contest)]
        else:
            outcomes[:] = [
                Outcome(*known) if known else against(own, other, tilt) for other, _, tilt, known in contests
            ]
        return tuple([outcome.verdict for outcome in outcomes]), ""

    verdicts, _ = step.decide(judge, _AnyHit())
    # Odds choose the verdicts themselves, so `outcomes` may be left over from another run of `judge`.
    decided = outcomes if step.narrates else [_BARE[verdict] for verdict in verdicts]
    if not (check.attack and True in verdicts and (may_react(step.state) or has_edges)):
        return decided
    return [
        confirmed(outcome, other, attempt, tilt) if outcome.verdict is True and other and not known else outcome
        for outcome, (other, attempt, tilt, known) in zip(decided, contests, strict=True)
    ]


def tell(step: Step, by: str, using: Using, target_id: str, outcome: Outcome) -> None:
    """Log how a power's check went against one unit or, with no `target_id`, against the difficulty."""
    if not step.narrates:
        return
    power, name, target = using.power, step.unit(by).name, step.state.units.get(target_id)
    passed, rule = outcome.verdict is True, "E21" if power.check else "E24"
    event: type[Acted] = Acted if passed else Missed
    what = f"“{power.name}”" + (f" on {target.name}" if target else "")
    if outcome.verdict == "backfire":
        text, rule = f"{name}'s {power.name} backfires.", "E23"
    elif target and power.check and power.against != "difficulty" and power.kind != "manoeuvre":
        text = f"{name} {'hits' if passed else 'misses'} {target.name} with {power.name}."
        event = Hit if passed else Missed
    elif using.plain or target:
        text = f"{name} succeeds at {what}." if passed else f"{name} tries {what}, and fails."
    else:
        text = f"{name} {'succeeds' if passed else 'fails'}."
    step.log(event(text, outcome.words, rule, unit=by, target=target.id if target else "", contest=outcome.contest))
