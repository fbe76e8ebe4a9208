"""Keeps a journal in step with play: it notes each step, follows undo and redo, and begins evenings."""

from __future__ import annotations

from ..history.moments import Moment
from ..kernel.command import Command
from ..model.state import Encounter
from ..records import cached
from .noting import happenings, on_arrival, seen_events
from .record import Evening, Journal, Stamp, Trail

# In milliseconds. Play after a longer break than this is another evening's.
LONGEST_BREAK = 6 * 3_600_000


def after_step(
    journal: Journal, place: str, before: Encounter, moment: Moment, stamp: Stamp, command: Command | None = None
) -> Journal:
    """Return the journal after a new step in the encounter `place`. With nothing to note, it is the same one."""
    state, trail = moment.state, journal.trails.get(place, Trail())
    # What could have been redone is now gone for good.
    kept = tuple([each for each in trail.happenings if each.clock < state.clock and not each.undone])
    journal = _with_trail(journal, place, trail.changed(stamp, happenings=kept))
    new = list(happenings(before, moment, command))
    if not (new or seen_events(moment)):
        return journal
    last_place, last_at = _latest(journal)
    now = max(stamp.now, last_at + 1)
    if not journal.evenings or now - last_at > LONGEST_BREAK:
        journal = with_new_evening(journal, now)
    began = latest_evening(journal).began
    if last_place != place or last_at < began:
        new[:0] = on_arrival(before, is_new=not kept)
    noted = [each.but(clock=state.clock, at=max(now, began)) for each in new]
    if not noted:
        return journal
    return _with_trail(journal, place, trail.changed(stamp, name=state.name, happenings=(*kept, *noted)))


def after_undo(journal: Journal, place: str, state: Encounter, stamp: Stamp) -> Journal:
    """Return the journal after undo or redo has led to this state, or the encounter has been renamed."""
    if (trail := journal.trails.get(place)) is None:
        return journal
    marked = tuple([each.but(undone=each.clock > state.clock) for each in trail.happenings])
    return _with_trail(journal, place, trail.changed(stamp, name=state.name, happenings=marked))


def with_new_evening(journal: Journal, now: float) -> Journal:
    """Return the journal with an evening that begins now. If nothing has happened in the latest, that one serves."""
    last_at = _latest(journal)[1]
    if journal.evenings and last_at < latest_evening(journal).began:
        return journal
    return with_evening(journal, Evening(max(now, last_at + 1)))


def with_evening(journal: Journal, evening: Evening) -> Journal:
    return journal.but(evenings={**journal.evenings, evening.key: evening})


def latest_evening(journal: Journal) -> Evening:
    return max(journal.evenings.values(), key=lambda evening: evening.began)


def _with_trail(journal: Journal, place: str, trail: Trail) -> Journal:
    return (
        journal if trail == journal.trails.get(place, Trail()) else journal.but(trails={**journal.trails, place: trail})
    )


@cached
def _latest(journal: Journal) -> tuple[str, float]:
    """Return the encounter and the time of the latest happening that stands."""
    last = (
        (place, next((each.at for each in reversed(trail.happenings) if not each.undone), 0.0))
        for place, trail in journal.trails.items()
    )
    return max(last, key=lambda pair: pair[1], default=("", 0.0))
