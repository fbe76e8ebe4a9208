"""What a search in Add creatures finds among the GM's own sheets, the bestiary and the starters."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple

from engine.model.units import Sheet
from engine.searching import ELSEWHERE, Searchable, ranked, searches_for
from ui.storage.sheets import Entry, matching

if TYPE_CHECKING:
    from engine.fifth.bestiary import Bestiary, Monster

Source = Literal["own", "monster", "starter"]


class Found(NamedTuple):
    """The matches from each source, best first. `order` has the sources that have any, the best match's first."""

    own: Sequence[Entry]
    monsters: Sequence[Monster]
    starters: Sequence[Sheet]
    order: Sequence[Source]

    @property
    def best(self) -> str:
        """The source and the name of the best match."""
        return f"{self.order[0]} {self.first_name(self.order[0])}"

    def first_name(self, source: Source) -> str:
        return (self.own if source == "own" else self.monsters if source == "monster" else self.starters)[0].name


def find(
    text: str, own: Sequence[Entry], bestiary: Bestiary | None, starters: Sequence[Sheet], is_fifth_edition: bool
) -> Found:
    """Search all three sources. Of matches that are as close, the GM's own come first.

    Under the rules of the fifth edition, the bestiary comes next, and replaces the starters of the same names. Under
    others, the starters fit better, and the bestiary shows only what is searched for.
    """
    searches = searches_for(text)

    def closeness(name: str) -> int:
        rank = Searchable(name).closeness(searches)
        return ELSEWHERE if rank is None else rank

    entries = matching(own, text)
    monsters = bestiary.search(text) if bestiary and (text or is_fifth_edition) else []
    replaced = {monster.name for monster in monsters} if is_fifth_edition else ()
    index = ((Searchable(sheet.name, sheet.notes), sheet) for sheet in starters if sheet.name not in replaced)
    sheets = [sheet for _, sheet in ranked(index, searches)]
    usual: tuple[Source, ...] = ("own", "monster", "starter") if is_fifth_edition else ("own", "starter", "monster")
    sizes = {"own": len(entries), "monster": len(monsters), "starter": len(sheets)}
    found = Found(entries, monsters, sheets, [source for source in usual if sizes[source]])
    if not text:
        return found
    return found._replace(order=sorted(found.order, key=lambda source: closeness(found.first_name(source))))
