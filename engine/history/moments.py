"""One step of history, and its text in a save. A moment is made only if that text can be loaded again."""

from __future__ import annotations

import json
from functools import partial

from ..kernel import integrity
from ..kernel.step import Step
from ..model.events import Event
from ..model.state import Encounter
from ..model.summary import survivors, verdict
from ..records import Record
from ..records.codec import SaveDecoder, encode
from ..records.patches import difference
from ..visibility.fog import explored, is_shown

_COMPACT = json.JSONEncoder(separators=(",", ":"), check_circular=False)
_PLAIN = Event("")


class Moment(Record):
    """A state, and the events that led to it. The oldest moment holds the whole log up to then."""

    state: Encounter
    events: tuple[Event, ...] = ()


def loadable(state: Encounter, before: Encounter | None = None) -> Encounter:
    """The state as loading would give it, by the very checks that loading makes. Raises `BadInput`.

    Only what differs from `before` is checked again.
    """
    loaded = SaveDecoder().record(Encounter, state, (before, before))
    integrity.check(loaded)
    return loaded


def moment_after(before: Encounter, step: Step) -> Moment:
    """Raises `BadInput` if it could not be loaded."""
    state = explored(step.state)
    if state.phase == "fight" and state.outcome and state.outcome != before.outcome:
        step.say(f"{verdict(state.outcome)}.", kind="outcome", rule="T5", detail=survivors(state))
    loadable(state, before)
    events = (event.but(secret=True) if _is_secret(event, before, state) else event for event in step.events)
    return Moment(state, tuple([SaveDecoder().record(Event, event, (_PLAIN, _PLAIN)) for event in events]))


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


def write_json(raw: object) -> bytes:
    return _COMPACT.encode(raw).encode()


def whole_text(moment: Moment) -> bytes:
    """The state in full, as the oldest moment is saved."""
    return moment.recall(
        whole_text, lambda: b'{"state":%b,"events":%b}' % (write_json(encode(moment.state)), _events_text(moment))
    )


def step_text(before: Moment, moment: Moment) -> bytes:
    """The patch to the moment before, as each later one is saved."""
    memo = moment.memo()
    if step_text not in memo:
        patch = list(difference(encode(before.state), encode(moment.state)))
        memo[step_text] = b'{"patch":%b,"events":%b}' % (write_json(patch), _events_text(moment))
    text: bytes = memo[step_text]
    return text


def _events_text(moment: Moment) -> bytes:
    return b"[%b]" % b",".join([event.recall(_event_text, partial(_event_text, event)) for event in moment.events])


def _event_text(event: Event) -> bytes:
    return write_json({name: value for name, value in vars(event).items() if value != Event.DEFAULTS.get(name)})
