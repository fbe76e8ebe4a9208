"""Keeps a journal in step with play: it notes each step, follows undo and redo, and begins evenings."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from operator import attrgetter
from typing import NamedTuple
from zlib import crc32

from ..history.fight import Fight
from ..history.moments import Moment
from ..kernel.command import Command
from ..model.state import Encounter
from ..records import cached
from .noting import asides, behind_the_curtain, fought_unseen, happenings, on_arrival, seen_events
from .record import Evening, Happening, Journal, Stamp, Trail

# In milliseconds. Play after a longer break than this is another evening's.
LONGEST_BREAK = 6 * 3_600_000
_untimed = attrgetter(*(name for name in Happening.FIELDS if name != "at"))


def after_step(
    journal: Journal,
    place: str,
    before: Encounter,
    moment: Moment,
    stamp: Stamp,
    command: Command | None = None,
    is_seen: bool = True,
) -> Journal:
    """Return the journal after a new step in the encounter `place`. With nothing to note, it is the same one.

    Unless the step `is_seen`, the players' screens were blank.
    """
    state, kept = moment.state, _standing(journal, place)
    is_at_the_table = is_seen and state.phase != "setup"
    # Until the first evening, the heroes are still being made.
    new = list(asides(before, state, command)) if is_at_the_table or journal.evenings else []
    played = list(happenings(before, moment, command)) if is_at_the_table else []
    is_play = is_at_the_table and bool(played or seen_events(moment))
    unseen = [] if is_seen else list(fought_unseen(before, moment, kept))
    now = max(stamp.now, _latest(journal).at + 1)
    if new or is_play or unseen:
        journal = _with_an_evening_for(journal, now)
        now = max(now, latest_evening(journal).began)
    if is_play:
        new = [*_on_resuming(journal, place, before, kept), *played, *new]
    elif not is_seen and state.phase != "setup":
        new += [*unseen, *[Happening("curtain", aside=True)] * (not _was_behind_the_curtain(kept))]
    return _with_more(journal, place, moment, stamp, new, now) if new else journal


def after_curtain(journal: Journal, place: str, fight: Fight, stamp: Stamp) -> Journal:
    """Return the journal after the players' screens, which were blank, have begun to show this fight."""
    kept = _standing(journal, place)
    if fight.can_redo or not _was_behind_the_curtain(kept):
        return journal
    now = max(stamp.now, _latest(journal).at + 1)
    journal = _with_an_evening_for(journal, now)
    now = max(now, latest_evening(journal).began)
    seen = _on_resuming(journal, place, fight.state, kept)
    return _with_more(journal, place, fight.moments[fight.cursor], stamp, seen, now)


def _standing(journal: Journal, place: str) -> list[Happening]:
    return [each for each in journal.trails.get(place, Trail()).happenings if not each.undone]


def _checksums(moment: Moment) -> list[int]:
    """Return a checksum of the moment's log for each length of it, as a roll of the dice tray adds lines later."""
    lines = (event.text.encode(errors="replace") for event in moment.events)
    return list(accumulate(lines, lambda before, line: crc32(line, before), initial=moment.state.rolled))


def _with_more(
    journal: Journal, place: str, moment: Moment, stamp: Stamp, new: Iterable[Happening], now: float
) -> Journal:
    """Add a step's happenings. They replace those of the same step if it was undone, so trying again adds nothing."""
    state, step, trail = moment.state, _checksums(moment)[-1], journal.trails.get(place, Trail())
    kept = [each for each in trail.happenings if not (each.undone and (each.clock, each.step) == (state.clock, step))]
    noted = (*kept, *[each.but(at=now, clock=state.clock, step=step) for each in new])
    return _with_trail(journal, place, trail.changed(stamp, name=state.name, happenings=noted))


def _with_an_evening_for(journal: Journal, now: float) -> Journal:
    """Begin an evening after a long break. What is prepared in between goes with the play that follows it."""
    if journal.evenings:
        began, latest = latest_evening(journal).began, _latest(journal)
        if latest.played_at < began or now - latest.played_at <= LONGEST_BREAK:
            return journal
    return with_new_evening(journal, now)


def _on_resuming(journal: Journal, place: str, before: Encounter, kept: Sequence[Happening]) -> Iterator[Happening]:
    """Yield what players see first, if play was elsewhere, on another evening or behind blank screens."""
    latest = _latest(journal)
    arrives = latest.place != place or latest.played_at < latest_evening(journal).began
    if _was_behind_the_curtain(kept):
        # "here" also marks that the curtain is up again.
        yield Happening("here")
        yield from behind_the_curtain(before, kept)
    elif arrives:
        yield from on_arrival(before, is_new=all(each.aside for each in kept))


def _was_behind_the_curtain(kept: Sequence[Happening]) -> bool:
    return next((each.kind == "curtain" for each in reversed(kept) if each.kind in ("curtain", "here")), False)


def after_undo(journal: Journal, place: str, before: Encounter, fight: Fight, stamp: Stamp) -> Journal:
    """Return the journal after undo or redo has led to this fight, or the encounter has been renamed.

    Only the steps between the two states change, and not those of another copy of the encounter.
    """
    if (trail := journal.trails.get(place)) is None:
        return journal
    state = fight.state
    first, last = sorted((before.clock, state.clock))
    is_undo = state.clock < before.clock
    crossed = (moment for moment in fight.moments if first < moment.state.clock <= last)
    steps = {(moment.state.clock, step) for moment in crossed for step in _checksums(moment)}
    own = [each for each in trail.happenings if (each.clock, each.step) in steps and each.undone != is_undo]
    # A step that two copies have both taken is noted twice, and only the later note changes.
    latest = {_untimed(each): each.at for each in own}
    changing = {id(each) for each in own if latest[_untimed(each)] == each.at}
    marked = tuple([each.but(undone=is_undo) if id(each) in changing else each for each in trail.happenings])
    return _with_trail(journal, place, trail.changed(stamp, name=state.name, happenings=marked))


def with_new_evening(journal: Journal, now: float) -> Journal:
    """Return the journal with an evening that begins now. If there has been no play in the latest, that one serves."""
    latest = _latest(journal)
    if journal.evenings and latest.played_at < latest_evening(journal).began:
        return journal
    last_began = max((each.began for each in journal.evenings.values()), default=0)
    return with_evening(journal, Evening(max(now, latest.at + 1, last_began + 1)))


def with_evening(journal: Journal, evening: Evening) -> Journal:
    return journal.but(evenings={**journal.evenings, evening.key: evening})


def latest_evening(journal: Journal) -> Evening:
    return journal.evenings_in_order()[-1]


def _with_trail(journal: Journal, place: str, trail: Trail) -> Journal:
    return (
        journal if trail == journal.trails.get(place, Trail()) else journal.but(trails={**journal.trails, place: trail})
    )


class _Latest(NamedTuple):
    """Of the happenings that stand: where and when there was last play, and when the very last one was."""

    place: str
    played_at: float
    at: float


@cached
def _latest(journal: Journal) -> _Latest:
    def last(trail: Trail, asides_too: bool) -> float:
        standing = (each for each in reversed(trail.happenings) if not each.undone)
        return next((each.at for each in standing if asides_too or not each.aside), 0.0)

    played_at, place = max(((last(trail, False), key) for key, trail in journal.trails.items()), default=(0.0, ""))
    return _Latest(place, played_at, max((last(trail, True) for trail in journal.trails.values()), default=0.0))
