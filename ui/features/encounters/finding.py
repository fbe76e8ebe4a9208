"""The search in a list of encounters."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from engine.searching import is_found
from ui.storage.campaigns import Heading
from ui.storage.encounters import Entry


def matching(entries: Sequence[Entry], search: str, headings: Mapping[str, Heading] = {}) -> Sequence[Entry]:
    """Return the entries that have every word searched for in their name, their summary or their campaign's name."""

    def text_of(entry: Entry) -> str:
        campaign = headings.get(entry.campaign)
        # Every summary counts its creatures, so that word would match "cr" or "eat" in all of them.
        summary = entry.summary.replace(" creatures", "").replace(" creature", "")
        return f"{entry.name} {campaign.name if campaign else ''} {summary}"

    return [entry for entry in entries if is_found(text_of(entry), search)] if search.strip() else entries
