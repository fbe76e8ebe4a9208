"""Commands that wait for real dice or for answers about reactions, and the players who are asked for them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from itertools import count
from typing import NamedTuple

from engine.analysis.real_dice import Totals, Trial, Wanted, rolls_wanted, trial
from engine.kernel.command import Command
from engine.kernel.plan import Refused
from engine.kernel.questions import Answer, AnswerNeeded, Question
from engine.kernel.step import totals_of
from engine.model.state import Encounter
from engine.model.units import PARTY
from engine.seats.questions import for_players, is_seen, known_so_far, without_cause
from engine.words import listed
from ui.controller.controller import Controller
from ui.controller.signal import Signal
from ui.remote.messages import Answered, AskedRoll, Prompt
from ui.remote.prompts import prompt_of
from ui.remote.seats import Seat

Rolls = tuple[int | None, ...]
OnReady = Callable[[Rolls, tuple[Answer, ...]], object]

_NUMBERS_IN_A_VISIT = 1_000_000


class _Waits(NamedTuple):
    """What a call waits for in one `state`, with the `prompts` that have been worded for players."""

    state: Encounter
    lacking: list[Wanted]
    asked: AnswerNeeded | None
    prompts: dict[int, Prompt]


class RollCall:
    """The real dice and the answers that one command waits for, which the GM and the players give in any order.

    Dice come first, up to the next question. Once nothing is lacking, `on_ready` gets it all, for `Fight.do`.
    """

    def __init__(self, controller: Controller, command: Command, on_ready: OnReady, totals: Totals) -> None:
        self._controller, self.command, self._on_ready = controller, command, on_ready
        self.totals = dict(totals)
        self.answers: tuple[Answer, ...] = ()
        self.is_finished = False
        # Sent when totals or an answer have been given, and once it has finished.
        self.changed: Signal[[]] = Signal()
        self._known: _Waits | None = None
        # Each question's number, by its unit, its power and its repeat.
        self._numbers: dict[tuple[str, str, int], int] = {}

    @property
    def _waits(self) -> _Waits:
        state = self._controller.state
        if self._known is None or self._known.state is not state:
            try:
                wanted = rolls_wanted(state, self.command, self.totals, self.answers)
            except Refused:
                wanted = []
            lacking = [each for each in wanted if each not in self.totals]
            self._known = _Waits(state, lacking, None if lacking else self._trial().asked, {})
        return self._known

    def _trial(self) -> Trial:
        try:
            return trial(self._controller.state, self.command, self.totals, self.answers)
        except Refused:
            # Submitting the command tells the reason.
            return Trial({}, None)

    @property
    def lacking(self) -> list[Wanted]:
        """The rolls that may still be needed. There are none if the command can no longer be done."""
        return self._waits.lacking

    @property
    def asked(self) -> AnswerNeeded | None:
        """The moment at which the command has stopped for an answer, once no roll before it is lacking."""
        return self._waits.asked

    @property
    def questions(self) -> dict[int, Question]:
        """The open questions, each by a number that it keeps."""
        questions, numbers = self.asked.questions if self.asked else (), self._numbers
        return {numbers.setdefault((q.unit, q.power, q.repeat), len(numbers)): q for q in questions}

    @property
    def is_secret(self) -> bool:
        """True if it waits only for the reactions of units that players do not see."""
        asked, before = self.asked, self._controller.state
        return bool(asked and not any(is_seen(before, asked.state, each.unit) for each in asked.questions))

    def for_players(self, number: int) -> Question | None:
        """Return an open question as a player may be asked it, or None."""
        question = self.questions.get(number)
        return for_players(self._controller.state, self.asked.state, question) if self.asked and question else None

    @property
    def waiting_in_public(self) -> str:
        """A line for the player screen while a question is open. It names no power or foe, and is "" for a secret."""
        units = self._controller.state.units
        asked = [units[each.unit] for number in self.questions if (each := self.for_players(number))]
        if party := listed(dict.fromkeys(unit.name for unit in asked if unit.side == PARTY)):
            return f"Waiting for {party} to decide…"
        return "Waiting for the GM…" if asked else ""

    def prompt_for_players(self, number: int) -> Prompt:
        prompts, question = self._waits.prompts, self.for_players(number)
        assert self.asked and question
        if number not in prompts:
            prompts[number] = prompt_of(known_so_far(self.asked.state, question.unit), question, number)
        return prompts[number]

    def give(self, totals: Totals) -> None:
        self.totals |= totals
        self._go_on()

    def roll_the_rest(self, totals: Totals) -> None:
        """Take these totals, and have the app roll all else that comes before the next question."""
        self.totals |= totals
        self.give(self._trial().totals)

    def answer(self, number: int, take: bool, remember: bool, target: str, paid_from: str = "") -> None:
        """Answer a question. Where its unit takes one offer of several, Yes and No settle them all."""
        if not (question := self.questions.get(number)):
            return
        if question.is_one_of_several and (take or not remember):
            offers = [each for each in self.questions.values() if each.unit == question.unit]
            # Those after the one that is taken are never put.
            passed_over = offers[: offers.index(question)] if take else [q for q in offers if q is not question]
            self.answers += tuple([each.no() for each in passed_over])
        self.answers += (question.yes(target, remember, paid_from) if take else question.no(remember),)
        self._go_on()

    def _go_on(self) -> None:
        self._known = None
        if not (self.lacking or self.asked):
            self.is_finished = True
            self._on_ready(self.rolls(), self.answers)
        self.changed.send()

    def rolls(self) -> Rolls:
        return tuple(self._trial().totals.values())


class RollCalls:
    """The open calls of one visit of the GM's page. `seat_of` gives the seat that can roll or answer for a unit now."""

    def __init__(self, visit: int = 0, seat_of: Callable[[str], Seat | None] = lambda unit: None) -> None:
        self._seat_of = seat_of
        self._open: dict[RollCall, Callable[[], bool]] = {}
        # Devices know a roll or a question by a number. One from before a reload must not match a later one.
        self._numbers: dict[tuple[RollCall, Wanted | int], int] = {}
        self._counter = count(visit * _NUMBERS_IN_A_VISIT)

    def __bool__(self) -> bool:
        return bool(self._open)

    def __iter__(self) -> Iterator[RollCall]:
        return iter(list(self._open))

    def add(self, call: RollCall, is_open: Callable[[], bool]) -> None:
        """Ask the players for their part of a call, for as long as it `is_open`."""
        self._open[call] = is_open

    def lapse(self) -> None:
        self._open = {call: is_open for call, is_open in self._open.items() if is_open() and not call.is_finished}
        self._numbers = {key: number for key, number in self._numbers.items() if key[0] in self._open}

    def roller(self, wanted: Wanted) -> Seat | None:
        """Return the seat that is asked for this roll, or None if it is the GM's. An amount is always the GM's."""
        return self._seat_of(wanted.unit) if wanted.dice else None

    def asked_of(self, seat: Seat, state: Encounter) -> tuple[AskedRoll, ...]:
        return tuple(
            AskedRoll(number, unit.id, unit.name, without_cause(unit, wanted.purpose), wanted.dice)
            for number, (_, wanted) in self._numbered(seat).items()
            for unit in [state.units[wanted.unit]]
        )

    def take(self, seat: Seat, totals: Iterable[tuple[int, int | None]]) -> bool:
        """Take a seat's totals, by their numbers. Return whether any of them was still being asked for."""
        asked = self._numbered(seat)
        given: dict[RollCall, dict[Wanted, int | None]] = {}
        for number, total in totals:
            if number in asked:
                call, wanted = asked[number]
                if total is None or totals_of(wanted.dice).can_show(total):
                    given.setdefault(call, {})[wanted] = total
        for call, answers in given.items():
            call.give(answers)
        return bool(given)

    def _numbered(self, seat: Seat) -> dict[int, tuple[RollCall, Wanted]]:
        rolls = [(call, wanted) for call in self._open for wanted in call.lacking if self.roller(wanted) is seat]
        return {self._number(*roll): roll for roll in rolls}

    def _number(self, call: RollCall, part: Wanted | int) -> int:
        if (call, part) not in self._numbers:
            self._numbers[call, part] = next(self._counter)
        return self._numbers[call, part]

    def answerer(self, call: RollCall, question: int) -> Seat | None:
        """Return the seat that is asked the call's question of this number, or None if the GM alone is."""
        seat = self._seat_of(call.questions[question].unit) if question in call.questions else None
        return seat if seat and call.for_players(question) else None

    def questions_for(self, seat: Seat) -> tuple[Prompt, ...]:
        return tuple(call.prompt_for_players(own).but(number=n) for n, (call, own) in self._questions(seat).items())

    def take_answer(self, seat: Seat, sent: Answered) -> bool:
        """Take a seat's answer. Return whether it was still being asked for."""
        call, number = self._questions(seat).get(sent.number, (None, 0))
        if call is None:
            return False
        # Any other target may be one that the player does not see.
        targets = [each.id for each in call.prompt_for_players(number).targets] or [""]
        target = sent.target if sent.target in targets else targets[0]
        call.answer(number, sent.take, sent.remember, target, sent.paid_from)
        return True

    def _questions(self, seat: Seat) -> dict[int, tuple[RollCall, int]]:
        asked = [(call, own) for call in self._open for own in call.questions if self.answerer(call, own) is seat]
        return {self._number(*each): each for each in asked}
