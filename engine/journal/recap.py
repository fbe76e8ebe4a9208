"""A journal's evenings as they are read: each is a series of stops, and a stop is a stay in one encounter."""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from ..records import cached
from .record import Evening, Happening, Journal
from .rewriting import text_of
from .sentences import Sentence, sentences


class Stop(NamedTuple):
    """A stay in the encounter `place`. `lead` says where, and is the GM's alone: players never see an encounter's name.

    `text` is the `made` sentences as the GM has rewritten them.
    """

    key: str
    place: str = ""
    lead: str = ""
    made: tuple[Sentence, ...] = ()
    text: str = ""


class Recap(NamedTuple):
    """An evening, its number from 1, and when its play began."""

    evening: Evening
    number: int
    played_at: float
    happenings: Sequence[tuple[str, Happening]]
    journal: Journal

    @property
    def title(self) -> str:
        return self.evening.title.text.strip() or f"Evening {self.number}"

    def stops(self) -> list[Stop]:
        """Return the stops in order. One that has been undone stays, at the end, if the GM wrote something for it."""
        stops: dict[str, Stop] = {}
        visits: Counter[str] = Counter()
        for place, group in groupby(self._placed(), key=lambda pair: pair[0]):
            visits[place] += 1
            went = (
                "The evening began at"
                if not stops
                else "The party went " + ("back to" if visits[place] > 1 else "on to")
            )
            key, made = f"{visits[place]} {place}", tuple(sentences(each for _, each in group))
            lead = place and f"{went} “{self.journal.trails[place].name}”."
            stops[key] = Stop(key, place, lead, made, text_of(made, self.evening.rewrites.get(key)))
        for key, rewrite in self.evening.rewrites.items():
            if key not in stops and (text := text_of((), rewrite)):
                stops[key] = Stop(key, text=text)
        return list(stops.values())

    def _placed(self) -> Iterator[tuple[str, Happening]]:
        """Yield the happenings with where the party was. An aside may have been noted in a map it has yet to see."""
        here = next((place for place, each in self.happenings if not each.aside), "")
        for place, each in self.happenings:
            here = here if each.aside else place
            yield here, each

    def paragraphs(self, names_places: bool) -> Iterator[str]:
        """Yield the recap's paragraphs. Without `names_places` they hold only what the players saw, or the GM wrote."""
        has_begun = False
        for stop in self.stops():
            lead = stop.lead if names_places else "The party moved on." if has_begun and stop.lead and stop.text else ""
            if text := f"{lead} {stop.text}".strip():
                has_begun = True
                yield from filter(None, map(str.strip, text.split("\n\n")))


def recaps(journal: Journal) -> list[Recap]:
    """Return the evenings, oldest first. Any but the last is left out if it has no happening and nothing written."""
    return [Recap(evening, number, at, own, journal) for number, (evening, at, own) in enumerate(_evenings(journal), 1)]


def latest_fight(journal: Journal, place: str) -> str:
    """Return the made recap of the latest fight in this encounter, or ""."""
    trail = journal.trails.get(place)
    standing = [each for each in trail.happenings if not each.undone] if trail else []
    start = max((index for index, each in enumerate(standing) if each.kind == "fight"), default=0)
    return text_of(sentences(standing[start:])).partition("\n")[0]


@cached
def _evenings(journal: Journal) -> list[tuple[Evening, float, list[tuple[str, Happening]]]]:
    evenings = journal.evenings_in_order()
    starts, own = [each.began for each in evenings], [list[tuple[str, Happening]]() for _ in evenings]
    standing = (
        (place, each)
        for place, trail in journal.trails.items()
        for each in trail.happenings
        if not each.undone and each.kind != "curtain"
    )
    for place, each in sorted(standing, key=lambda pair: pair[1].at) if evenings else ():
        own[max(0, bisect_right(starts, each.at) - 1)].append((place, each))
    return [
        (evening, next((each.at for _, each in happenings if not each.aside), evening.began), happenings)
        for evening, happenings in zip(evenings, own, strict=True)
        if happenings or evening is evenings[-1] or evening.has_writing
    ]
