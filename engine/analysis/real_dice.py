"""All the real dice that a command may need, so that they can be asked for at once (T14)."""

from __future__ import annotations

from collections.abc import Callable, Container, Hashable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from ..kernel.command import Command
from ..kernel.questions import Answer, AnswerNeeded
from ..kernel.step import Chances, Request, Roll, Step, totals_of
from ..model.state import Encounter
from ..records.codec import checked
from ..rules.turns import run

V = TypeVar("V", bound=Hashable)

# Indexes to try in a roll's sorted totals. The extremes come last, as a critical hit may ask for other dice.
_HOPES = (-2, 1, -1, 0)


class Wanted(NamedTuple):
    """A roll to ask for. `repeat` counts the identical rolls before it in the same command."""

    unit: str
    purpose: str
    dice: str
    repeat: int


# A total of None leaves that roll to the app.
Totals = Mapping[Wanted, int | None]


class _Asking(Step):
    """A step that records the rolls asked for, and takes their totals from `known`.

    The app rolls any other or, if the step is `hopeful`, a total is assumed that leads to further rolls.
    """

    def __init__(self, state: Encounter, known: Totals, hopeful: bool) -> None:
        super().__init__(state)
        self.known, self.hopeful = known, hopeful
        self.asked: dict[Wanted, int | None] = {}
        self._repeats: dict[tuple[str, str, str], int] = {}
        self._hope = 0
        self.stopped_by: AnswerNeeded | None = None

    def typed_total(self, request: Request) -> int | None:
        alike = request.unit, request.purpose, request.dice
        self._repeats[alike] = self._repeats.get(alike, -1) + 1
        wanted = Wanted(*alike, self._repeats[alike])
        total = self.asked[wanted] = self.known.get(wanted)
        # Only a check's first roll is tuned to hit. All others are assumed lowest, so that nobody falls.
        if self.hopeful and wanted not in self.known:
            roll = totals_of(request.dice)
            return sorted(roll.weights or (roll.low, roll.high))[self._hope]
        return total

    def roll(self, unit: str, purpose: str, notation: str, cause: int | None = None) -> Roll:
        try:
            return super().roll(unit, purpose, notation, cause)
        finally:
            self._hope = 0

    def decide(
        self, judge: Callable[[], tuple[V, str]], hits: Container[Hashable], chances: Chances[V] | None = None
    ) -> tuple[V, str]:
        asked, repeats, position = self.asked, self._repeats, self.stream.position
        for hope in _HOPES:
            self.asked, self._repeats, self._hope = dict(asked), dict(repeats), hope
            self.stream.position = position
            verdict = judge()
            first = list(self.asked)[len(asked) : len(asked) + 1]
            supposed = self.hopeful and any(wanted not in self.known for wanted in first)
            if verdict[0] in hits or not supposed:
                break
        self._hope = 0
        return verdict


def rehearsed(state: Encounter, command: Command) -> Step:
    """Return the step that the command would make if every check hit. No dice are rolled for it."""
    step = _Asking(state.but(real_dice=True), {}, hopeful=True)
    step.bot = lambda _, question: question.no()
    run(step, checked(command), force=True)
    return step


def rolls_wanted(state: Encounter, command: Command, known: Totals, answers: Sequence[Answer] = ()) -> list[Wanted]:
    """Return the rolls that the command needs, given the `known` totals and supposing that every other check hits."""
    return list(_tried(_Asking(state, known, hopeful=True), command, answers).asked)


class Trial(NamedTuple):
    """How far a command gets: the `totals` that it asks for in order, and the open questions that stop it, if any."""

    totals: Totals
    asked: AnswerNeeded | None


def trial(state: Encounter, command: Command, known: Totals, answers: Sequence[Answer] = ()) -> Trial:
    """Try a command with the `known` totals and these answers. The app rolls any other dice."""
    step = _tried(_Asking(state, known, hopeful=False), command, answers)
    return Trial(step.asked, step.stopped_by)


def _tried(step: _Asking, command: Command, answers: Sequence[Answer]) -> _Asking:
    """Run the command on the step, up to its first open question."""
    step.answers = answers
    try:
        run(step, checked(command), force=True)
    except AnswerNeeded as needed:
        step.stopped_by = needed
    return step
