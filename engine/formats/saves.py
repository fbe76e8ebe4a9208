"""A fight as JSON: the oldest snapshot in its history, then each later moment as a patch. Loading runs no rules."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from ..history.fight import Fight, saved_parts
from ..history.moments import Moment
from ..kernel import integrity
from ..limits import BadInput
from ..model.events import Event
from ..model.state import Encounter
from ..records.codec import Known, SaveDecoder
from ..records.patches import patched
from .migrations import current_version, migrated, version_of
from .migrations.folders import in_campaign
from .migrations.misfits import with_misfits_moved
from .text import read_json

FORMAT = "inchmat-encounter"
_MOST_UNDO_STEPS = 1_000


def save(fight: Fight) -> bytes:
    """Return the state, the log and the undo history as UTF-8 JSON. Each moment's text is already cached."""
    start, *steps = saved_parts(fight.moments)
    head = b'{"format":"%b","version":%d,"cursor":%d,' % (FORMAT.encode(), current_version(), fight.cursor)
    return b"".join((head, b'"start":', start, b',"steps":[', b",".join(steps), b"]}"))


def load(data: bytes | str) -> Fight:
    """Return the whole saved fight, or raise `BadInput` with the cause."""
    return from_document(read_json(data))


def from_document(document: Any) -> Fight:
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise BadInput("This is not an Inchmat encounter.")
    version = version_of(document)
    try:
        moments = tuple(read_moments(document, version))
    except BadInput as error:
        raise BadInput(f"The encounter is damaged. {error}") from None
    cursor = document.get("cursor")
    if type(cursor) is not int or not 0 <= cursor < len(moments):
        raise BadInput("The encounter is damaged. Its place in its own history is lost.")
    if version < 3:
        moments = (*moments[:cursor], with_misfits_moved(moments[cursor]), *moments[cursor + 1 :])
    return Fight(moments, cursor)


def read_moments(document: dict[str, Any], version: int) -> Iterator[Moment]:
    """Yield the saved moments, oldest first. Raises `BadInput` at the first damaged one."""
    document = migrated("encounter", document, version)
    start, steps, decoder = document.get("start"), document.get("steps"), SaveDecoder()
    if not isinstance(start, dict) or not isinstance(start.get("state"), dict) or not isinstance(steps, list):
        raise BadInput("It lacks its state or its history.")
    if len(steps) > _MOST_UNDO_STEPS:
        raise BadInput(f"Its history is past the limit of {_MOST_UNDO_STEPS:,} steps.")
    snapshot = start["state"]
    known: Known = (None, None)
    for step in (start, *steps):
        if not isinstance(step, dict) or not isinstance(step.get("events"), list):
            raise BadInput("A step of its history lacks its log.")
        snapshot = snapshot if step is start else patched(snapshot, step.get("patch"))
        current = in_campaign(migrated("state", snapshot, version))
        state = decoder.record(Encounter, current, known)
        known = (current, state)
        integrity.check(state)
        yield Moment(state, tuple(decoder.record(Event, migrated("event", raw, version)) for raw in step["events"]))
