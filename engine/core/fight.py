"""An encounter with its log and its history. Undo is a cursor over snapshots."""

from __future__ import annotations

from collections.abc import Iterable

from .. import limits
from ..records import Record
from ..records.codec import BadValue, checked
from .fog import explored, is_shown
from .plan import Command, Plan, Refusal, Refused, impossible
from .state import Encounter
from .step import Event, Step
from .summary import survivors, verdict
from .turns import run

# History is cut in blocks, so that most saves reuse the text of the oldest snapshot.
_FEWEST_STEPS, _MOST_STEPS = 60, 100


class Moment(Record):
    """A state, and the events that led to it. The oldest moment holds the whole log up to then."""

    state: Encounter
    events: tuple[Event, ...] = ()


class Fight(Record):
    """Frozen like all else: `do`, `undo` and `redo` give a new fight."""

    moments: tuple[Moment, ...]
    cursor: int = 0

    @classmethod
    def of(cls, state: Encounter) -> Fight:
        return cls((Moment(state),))

    @property
    def state(self) -> Encounter:
        return self.moments[self.cursor].state

    @property
    def log(self) -> list[Event]:
        return [event for moment in self.moments[: self.cursor + 1] for event in moment.events]

    @property
    def can_undo(self) -> bool:
        return self.cursor > 0

    @property
    def can_redo(self) -> bool:
        return self.cursor + 1 < len(self.moments)

    def plan(self, command: Command) -> Plan:
        """The price of a command, or why it would be refused. It rolls nothing."""
        try:
            return checked(command).plan(self.state)
        except BadValue as error:
            return impossible("bad-value", "T16", str(error))

    def do(self, command: Command, rolls: Iterable[int | None] = (), force: bool = False) -> Fight:
        """Raises `Refused` or `RollNeeded`.

        `rolls` answers the requests for real dice in order; None lets the app roll that one.
        `force` is the GM's override (T18).
        """
        try:
            command = checked(command)
        except BadValue as error:
            raise Refused(Refusal("bad-value", "T16", str(error), True)) from None
        step = Step(self.state, rolls)
        run(step, command, force)
        return self.then(step)

    def then(self, step: Step) -> Fight:
        """The fight with all that a step did as one more undo step."""
        before, state = self.state, explored(step.state)
        if state.phase == "fight" and state.outcome and state.outcome != before.outcome:
            step.say(f"{verdict(state.outcome)}.", kind="outcome", rule="T5", detail=survivors(state))
        events = tuple(event.but(secret=True) if _is_secret(event, before, state) else event for event in step.events)
        moments = (*self.moments[: self.cursor + 1], Moment(state, events))
        if len(moments) > _MOST_STEPS + 1:
            old, moments = moments[:-_FEWEST_STEPS], moments[-_FEWEST_STEPS:]
            log = [event for moment in old for event in moment.events]
            moments = (Moment(old[-1].state, tuple(log[-limits.LOG_LINES :])), *moments)
        return Fight(moments, len(moments) - 1)

    def undo(self) -> Fight:
        return self.at(self.cursor - 1)

    def redo(self) -> Fight:
        return self.at(self.cursor + 1)

    def at(self, cursor: int) -> Fight:
        return self.but(cursor=max(0, min(cursor, len(self.moments) - 1)))


def _is_secret(event: Event, before: Encounter, after: Encounter) -> bool:
    if event.kind in ("gm", "override"):
        return True
    for key in event.units:
        was, unit = before.units.get(key), after.units.get(key)
        if (was and was.hidden) or (unit and not is_shown(after, unit)):
            return True
        # One that walks into sight is seen to act, but not where it came from.
        if was and (event.route or unit is None) and not is_shown(before, was):
            return True
    return False
