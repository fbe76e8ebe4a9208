"""What the lists of encounters share: their search, and the line under a name."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from ui.browser import device
from ui.storage.campaigns import Heading
from ui.storage.encounters import Entry

# A list shows this many until more are asked for, so that a long campaign opens as quickly as a short one.
AT_A_TIME = 12


def matching(entries: Sequence[Entry], search: str, headings: Mapping[str, Heading] = {}) -> Sequence[Entry]:
    """Return the entries that have every word searched for in their name, their summary or their campaign's name."""

    def text_of(entry: Entry) -> str:
        campaign = headings.get(entry.campaign)
        return f"{entry.name} {campaign.name if campaign else ''} {entry.summary}".casefold()

    words = search.casefold().split()
    return [entry for entry in entries if all(word in text_of(entry) for word in words)] if words else entries


def note_on(entry: Entry, *marks: str, with_game: bool = False) -> str:
    summary = entry.summary if with_game else entry.summary.partition(" · ")[2]
    return " · ".join(filter(None, (summary, device.date_text(entry.updated) if entry.updated else "", *marks)))
