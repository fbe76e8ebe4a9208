"""What people write in a journal. Each function takes the journal and the stamp last, and returns the new journal."""

from __future__ import annotations

from .keeping import with_evening
from .recap import Stop
from .record import Journal, Rewrite, Stamp, Text


def with_notes(evening: str, text: str, journal: Journal, stamp: Stamp) -> Journal:
    """Set the GM's notes on the evening of this key or, given "", those of the whole journal."""
    if not evening:
        return journal.but(notes=journal.notes.changed(stamp, text=text))
    old = journal.evenings[evening]
    return with_evening(journal, old.but(notes=old.notes.changed(stamp, text=text)))


def with_title(evening: str, text: str, journal: Journal, stamp: Stamp) -> Journal:
    old = journal.evenings[evening]
    return with_evening(journal, old.but(title=old.title.changed(stamp, text=text)))


def with_rewrite(evening: str, stop: Stop, text: str, journal: Journal, stamp: Stamp) -> Journal:
    """Set the GM's wording of a stop. `stop` is as it read when the GM began to edit it."""
    old, base = journal.evenings[evening], {sentence.key: sentence.text for sentence in stop.made}
    rewrite = old.rewrites.get(stop.key, Rewrite()).changed(stamp, text=text, base=base)
    return with_evening(journal, old.but(rewrites={**old.rewrites, stop.key: rewrite}))


def with_players_notes(hero: str, text: str, journal: Journal, stamp: Stamp) -> Journal:
    notes = journal.players_notes.get(hero, Text()).changed(stamp, text=text)
    return journal.but(players_notes={**journal.players_notes, hero: notes})


def with_first_players_notes(hero: str, text: str, journal: Journal, stamp: Stamp) -> Journal:
    return journal if hero in journal.players_notes else with_players_notes(hero, text, journal, stamp)
