"""The d30 rolls of step 8 (E21, E23)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, NamedTuple

from ...kernel.step import Roll, Step, contest_sum
from ...model.units import Unit
from ...rules.effects import foregone
from ...words import signed
from .state import marks, settings_of, unmark

Verdict = Literal[True, False, "backfire"]


class Check(NamedTuple):
    """`skill` may be empty. An `attack` gains from a flank, and ends hiding."""

    name: str
    skill: str
    against: str
    wand: bool
    attack: bool


class _Lands:
    def __contains__(self, verdicts: object) -> bool:
        return isinstance(verdicts, tuple) and True in verdicts


def roll_check(
    step: Step, by: str, check: Check, targets: Sequence[str], cause: int | None
) -> list[tuple[Verdict, str]]:
    """The actor rolls once, and each target against that. Gives each verdict with its sum, or one for no target."""
    unit, opposed = step.unit(by), check.against in ("dodge", "clarity")
    others = [step.unit(key) if opposed else None for key in targets] or [None]
    flanks = [effect for effect in marks(unit, "flank") if effect.about in targets] if check.attack else []
    if check.attack and unit.effects:
        unmark(step, by, *flanks, *marks(unit, "hiding"))
    settled = [foregone(unit, other) if other and check.attack else None for other in others]
    skill, label = unit.number(check.skill) if check.skill else 0, check.skill.replace("_", " ") or "skill"
    difficulty, sums = settings_of(step.state).difficulty, [""] * len(others)

    def against(own: Roll, other: Unit | None) -> tuple[bool, str]:
        if check.against == "none":
            return True, ""
        if other is None:
            total = own.total + skill
            return total >= difficulty, f"{own.text} {signed(skill)} {label} = {total}, needing {difficulty}"
        flanked = any(effect.about == other.id for effect in flanks)
        bonus, why = (skill + 5, f"{label} and flank") if flanked else (skill, label)
        defence, roll = (
            other.number(check.against),
            step.roll(other.id, f"{check.against} against {check.name}", "1d30", cause),
        )
        words = contest_sum(own, bonus, why, roll, defence, check.against) if step.narrates else ""
        return own.total + bonus > roll.total + defence, words

    def judge() -> tuple[tuple[Verdict, ...], str]:
        rolls = check.wand or (check.against != "none" and None in settled)
        own = step.roll(by, check.name, "1d30", cause) if rolls else Roll(0)
        if check.wand and own.total == 1:
            return ("backfire",), ""
        outcomes = [known or against(own, other) for known, other in zip(settled, others, strict=True)]
        sums[:] = [words for _, words in outcomes]
        return tuple([hit for hit, _ in outcomes]), ""

    verdicts, _ = step.decide(judge, _Lands())
    return [("backfire", "A natural 1")] if verdicts == ("backfire",) else list(zip(verdicts, sums, strict=True))
