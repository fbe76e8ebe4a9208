"""An encounter with its log and its history. Undo is a cursor over snapshots."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import pairwise

from .. import limits
from ..kernel.command import Command
from ..kernel.plan import Plan, Refusal, Refused, impossible
from ..kernel.questions import Answer
from ..kernel.step import Step
from ..limits import BadInput
from ..model.events import Event
from ..model.state import Encounter
from ..records import Record
from ..records.codec import BadValue, checked
from ..rules.turns import run
from .moments import Moment, loadable, moment_after, patch_text, whole_text

# History is cut in blocks, so that most saves reuse the text of the oldest snapshot.
_FEWEST_UNDO_STEPS, _MOST_UNDO_STEPS = 60, 100
# Bytes kept free for what a save, and an export round it, add to the moments' text.
_WRAPPING = 2_000


def checked_plan(state: Encounter, command: Command) -> Plan:
    """Return a command's plan, or a refusal if one of its fields holds a bad value."""
    try:
        return checked(command).plan(state)
    except BadValue as error:
        return impossible("bad-value", "T16", str(error))


class Fight(Record):
    """An encounter with its undo history. It is immutable: `do`, `undo` and `redo` return a new fight.

    Any fight can be saved and loaded again.
    """

    moments: tuple[Moment, ...]
    cursor: int = 0

    @classmethod
    def of(cls, state: Encounter) -> Fight:
        """Return a fight that starts from this state. Raises `BadInput` if the state could not be saved and loaded."""
        loaded = loadable(state)
        moment = Moment(state if loaded == state else loaded)
        limits.check_size(len(whole_text(moment)) + _WRAPPING, "The encounter")
        return cls((moment,))

    @property
    def state(self) -> Encounter:
        return self.moments[self.cursor].state

    @property
    def log(self) -> list[Event]:
        return [event for moment in self.moments[: self.cursor + 1] for event in moment.events]

    @property
    def latest_events(self) -> tuple[Event, ...]:
        """The events that led to the current state."""
        return self.moments[self.cursor].events

    @property
    def latest_news(self) -> tuple[Event, ...]:
        """The events of the last moment that told players anything, so that a secret edit changes nothing (X4)."""
        batches = (moment.events for moment in self.moments[self.cursor :: -1])
        return next((events for events in batches if any(event.audience == "everyone" for event in events)), ())

    @property
    def can_undo(self) -> bool:
        return self.cursor > 0

    @property
    def can_redo(self) -> bool:
        return self.cursor + 1 < len(self.moments)

    def plan(self, command: Command) -> Plan:
        """Return the price of a command, or why it would be refused. Nothing is rolled."""
        return checked_plan(self.state, command)

    def do(
        self, command: Command, rolls: Iterable[int | None] = (), force: bool = False, answers: Iterable[Answer] = ()
    ) -> Fight:
        """Return the fight after this command. Raises `Refused` or `RollNeeded` or `AnswerNeeded`.

        `rolls` answers the requests for real dice in order; None lets the app roll that one. `force` is the GM's
        override (T18).
        """
        return self.then(self.step(command, rolls, force, answers))

    def step(
        self, command: Command, rolls: Iterable[int | None] = (), force: bool = False, answers: Iterable[Answer] = ()
    ) -> Step:
        """Run a command as `do` does, and return its work without adding that to the history."""
        step = Step(self.state, rolls)
        step.answers = tuple(answers)
        run(step, _checked(command), force)
        return step

    def then(self, step: Step) -> Fight:
        """Return the fight with a `Step`'s work added as one moment. Raises `Refused` if that could not be saved."""
        try:
            moment = moment_after(self.state, step)
        except BadInput as error:
            raise Refused(Refusal("limit", "T16", f"That could not be saved. {error}", True)) from None
        moments = (*self.moments[: self.cursor + 1], moment)
        if len(moments) > _MOST_UNDO_STEPS + 1:
            moments = _shortened(moments, _FEWEST_UNDO_STEPS, limits.LOG_LINES)
        return _within_size(moments, len(moments) - 1)

    def aside(self, command: Command, seed: int) -> Fight:
        """Return the fight with only a command's log lines added, as for a side roll.

        This adds no undo step, and rolls from `seed` rather than from the encounter's dice.
        """
        step = Step(self.state.but(seed=seed, rolled=0, real_dice=False))
        command = _checked(command)
        command.resolve(step, command.plan(self.state))
        now = self.moments[self.cursor]
        noted = now.but(events=(*now.events, *step.events))
        return _within_size((*self.moments[: self.cursor], noted, *self.moments[self.cursor + 1 :]), self.cursor)

    def renamed(self, name: str, campaign: str | None = None) -> Fight:
        """Return the fight with this name and `campaign` in every moment, so undo keeps both. Raises `BadInput`."""
        filed = {"name": name, "campaign": self.state.campaign if campaign is None else campaign}
        loadable(self.state.but(**filed), self.state)
        return _within_size(tuple(m.but(state=m.state.but(**filed)) for m in self.moments), self.cursor)

    def with_state(self, state: Encounter) -> Fight:
        """Return the fight with another state in its present moment, to be shown and not to be saved."""
        now = self.moments[self.cursor].but(state=state)
        return self.but(moments=(*self.moments[: self.cursor], now, *self.moments[self.cursor + 1 :]))

    def undo(self) -> Fight:
        return self.at(self.cursor - 1)

    def redo(self) -> Fight:
        return self.at(self.cursor + 1)

    def at(self, cursor: int) -> Fight:
        return self.but(cursor=max(0, min(cursor, len(self.moments) - 1)))


def _checked(command: Command) -> Command:
    try:
        return checked(command)
    except BadValue as error:
        raise Refused(Refusal("bad-value", "T16", str(error), True)) from None


def _shortened(moments: tuple[Moment, ...], undoable: int, lines: int) -> tuple[Moment, ...]:
    """Return the history cut to its last `undoable` undo steps, with `lines` lines of the log before them."""
    old, kept = moments[:-undoable], moments[-undoable:]
    log = [event for moment in old for event in moment.events]
    return (Moment(old[-1].state, tuple(log[-lines:])), *kept)


def saved_parts(moments: tuple[Moment, ...]) -> Iterator[bytes]:
    yield whole_text(moments[0])
    for before, moment in pairwise(moments):
        yield patch_text(before, moment)


def _within_size(moments: tuple[Moment, ...], cursor: int) -> Fight:
    """Return a fight small enough to load, dropping the oldest history as needed. Raises `Refused` if none is."""
    lines = limits.LOG_LINES
    while sum(map(len, saved_parts(moments))) + _WRAPPING > limits.FILE_BYTES:
        if not cursor or lines == 1:
            message = f"That takes the encounter past the limit of {limits.FILE_BYTES // 1_000_000} MB."
            raise Refused(Refusal("limit", "T16", message, True))
        lines //= 2
        ahead = len(moments) - 1 - cursor
        cursor = max(1, cursor // 2)
        moments = _shortened(moments, cursor + ahead, lines)
    return Fight(moments, cursor)
