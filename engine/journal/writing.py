"""What people write in a journal. Each function takes the journal and the stamp last, and returns the new journal."""

from __future__ import annotations

from .keeping import with_evening
from .recap import Stop
from .record import Journal, Rewrite, Stamp, Text
from .rewriting import text_of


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


def joined_to_the_one_before(evening: str, journal: Journal, stamp: Stamp) -> Journal:
    """Make an evening part of the one before it. All that the GM wrote for it goes along."""
    keys = [each.key for each in journal.evenings_in_order()]
    if evening not in keys[1:]:
        return journal
    late, early = journal.evenings[evening], journal.evenings[keys[keys.index(evening) - 1]]
    spare_title = early.title.text and late.title.text
    notes = "\n".join(filter(None, (early.notes.text, spare_title, late.notes.text)))
    own_words = {f"{evening} {key}": text_of((), rewrite) for key, rewrite in late.rewrites.items()}
    early = early.but(
        title=early.title.changed(stamp, text=early.title.text or late.title.text),
        notes=early.notes.changed(stamp, text=notes),
        rewrites={
            **early.rewrites,
            **{k: Rewrite().changed(stamp, text=text) for k, text in own_words.items() if text},
        },
    )
    late = late.but(
        title=late.title.changed(stamp, text=""),
        notes=late.notes.changed(stamp, text=""),
        rewrites={key: rewrite.changed(stamp, text="", base={}) for key, rewrite in late.rewrites.items()},
        joined=True,
    )
    return with_evening(with_evening(journal, early), late)


def with_players_notes(hero: str, text: str, journal: Journal, stamp: Stamp) -> Journal:
    notes = journal.players_notes.get(hero, Text()).changed(stamp, text=text)
    return journal.but(players_notes={**journal.players_notes, hero: notes})


def with_first_players_notes(hero: str, text: str, journal: Journal, stamp: Stamp) -> Journal:
    return journal if hero in journal.players_notes else with_players_notes(hero, text, journal, stamp)
