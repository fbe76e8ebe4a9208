"""A fight as JSON: the oldest snapshot that history holds, then each step as a patch. Loading runs no rules."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from typing import Any

from ..core import integrity
from ..core.fight import Fight, Moment
from ..core.state import Encounter
from ..core.step import Event
from ..limits import BadInput
from ..records.codec import Decoder, encode
from .migrations import current_version, migrated, version_of
from .patches import difference, patched
from .text import read_json, write_json

FORMAT = "inchmat-encounter"
_MOST_STEPS = 1_000


def save(fight: Fight) -> bytes:
    """The state, the log and the undo history, as UTF-8 JSON. Only the newest step is encoded afresh."""
    moments = fight.moments
    start = moments[0].recall(_start, partial(_start, moments[0]))
    steps = b",".join(moment.recall(_step, partial(_step, before, moment)) for before, moment in pairwise(moments))
    head = b'{"format":"%b","version":%d,"cursor":%d,' % (FORMAT.encode(), current_version(), fight.cursor)
    return b"".join((head, b'"start":', start, b',"steps":[', steps, b"]}"))


def _event(event: Event) -> bytes:
    return write_json({name: value for name, value in vars(event).items() if value != Event.DEFAULTS.get(name)})


def _events(moment: Moment) -> bytes:
    return b"[%b]" % b",".join([event.recall(save, partial(_event, event)) for event in moment.events])


def _start(moment: Moment) -> bytes:
    return b'{"state":%b,"events":%b}' % (write_json(encode(moment.state)), _events(moment))


def _step(before: Moment, moment: Moment) -> bytes:
    patch = list(difference(encode(before.state), encode(moment.state)))
    return b'{"patch":%b,"events":%b}' % (write_json(patch), _events(moment))


def load(data: bytes | str) -> Fight:
    """Raises `BadInput`, with the cause."""
    return from_document(read_json(data))


def from_document(document: Any) -> Fight:
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise BadInput("This is not an Inchmat encounter.")
    version = version_of(document)
    try:
        moments = tuple(_moments(document, version))
    except BadInput as error:
        raise BadInput(f"The encounter is damaged. {error}") from None
    cursor = document.get("cursor")
    if type(cursor) is not int or not 0 <= cursor < len(moments):
        raise BadInput("The encounter is damaged. Its place in its own history is lost.")
    return Fight(moments, cursor)


def _moments(document: dict[str, Any], version: int) -> Iterator[Moment]:
    start, steps, decoder = document.get("start"), document.get("steps"), Decoder()
    if not isinstance(start, dict) or not isinstance(start.get("state"), dict) or not isinstance(steps, list):
        raise BadInput("It lacks its state or its history.")
    if len(steps) > _MOST_STEPS:
        raise BadInput(f"Its history is past the limit of {_MOST_STEPS:,} steps.")
    snapshot = start["state"]
    for step in (start, *steps):
        if not isinstance(step, dict) or not isinstance(step.get("events"), list):
            raise BadInput("A step of its history lacks its log.")
        snapshot = snapshot if step is start else patched(snapshot, step.get("patch"))
        state = decoder.record(Encounter, migrated("state", snapshot, version))
        integrity.check(state)
        yield Moment(state, tuple(decoder.record(Event, migrated("event", raw, version)) for raw in step["events"]))
