"""A question for whoever plays a unit: shall it use this power now? It is asked as real dice are (R2, R3)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Annotated

from ..model.events import Event
from ..model.powers import Using
from ..model.state import Encounter
from ..model.throws import Contest
from ..model.triggers import When
from ..records import Field, Record

# The moments at which a unit takes at most one of its offers.
ONE_OFFER = ("after-turn", "has-moved")


class Answer(Record):
    """The answer to the `repeat`th question about a unit's power in one command, counted from 0.

    With `remember`, the unit keeps it as its habit for that power and is not asked again.
    `paid_from` is one of the question's `counters`.
    """

    unit: str
    power: Annotated[str, Field(high=80)]
    take: bool
    repeat: Annotated[int, Field(low=0)] = 0
    target: str = ""
    remember: bool = False
    paid_from: Annotated[str, Field(high=80)] = ""


class Question(Record):
    """An offer to use a power, as it would be aimed. `other` is the unit that set it off, if any.

    Where there is a choice of target, `targets` has them, nearest first. Where a higher counter would buy more,
    `counters` has those that can pay, lowest first.
    """

    unit: str
    using: Using
    when: When
    other: str = ""
    targets: tuple[str, ...] = ()
    repeat: int = 0
    counters: tuple[str, ...] = ()
    # The name of the spell that the other unit is casting, if that is the moment.
    spell: str = ""
    # The attack's roll, if the moment is a hit.
    contest: Contest | None = None

    @property
    def is_one_of_several(self) -> bool:
        """True if the unit takes at most one of this moment's offers."""
        return self.when in ONE_OFFER

    @property
    def power(self) -> str:
        return self.using.power.name

    def yes(self, target: str = "", always: bool = False, paid_from: str = "") -> Answer:
        return Answer(self.unit, self.power, True, self.repeat, target, always, paid_from)

    def no(self, never: bool = False) -> Answer:
        return Answer(self.unit, self.power, False, self.repeat, "", never)

    def is_answered_by(self, answer: Answer) -> bool:
        return (answer.unit, answer.power, answer.repeat) == (self.unit, self.power, self.repeat)


class AnswerNeeded(Exception):
    """A command has set off offered powers: repeat it with an answer to each of the `questions` in `answers`.

    `state` and `events` show how far the command had come. Nothing of them has happened.
    """

    def __init__(self, questions: Sequence[Question], state: Encounter, events: Sequence[Event]) -> None:
        first = questions[0]
        super().__init__(f"Does {state.units[first.unit].name} use {first.power}?")
        self.questions, self.state, self.events = tuple(questions), state, tuple(events)
