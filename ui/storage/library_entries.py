"""A sheet, a power or a preset as it is stored. They share one store, as a new store would lock out older tabs."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import count
from typing import TypeVar, cast

from engine.formats import backups
from engine.formats.backups import Kept, KeptPower, Preset
from engine.formats.lineage import Lineage
from engine.formats.text import PARSER
from engine.limits import BadInput
from engine.model.units import Sheet
from engine.searching import Searchable, ranked, searches_for
from ui.browser.database import Write

K = TypeVar("K", bound=Kept)
_IDENTITY = re.compile(rb'{"lineage":{"runs":\[\["([^"]*)"')


def numbered(name: str) -> Iterator[str]:
    return (name if number == 1 else f"{name[:70]} ({number})" for number in count(1))


def unused_name(name: str, taken: Collection[str]) -> str:
    return next(each for each in numbered(name) if each not in taken)


def name_of(item: Kept) -> str:
    return item.power.name if isinstance(item, KeptPower) else item.name


def called(item: K, name: str) -> K:
    """Return the item under this name."""
    if name == name_of(item):
        return item
    return cast(K, item.but(power=item.power.but(name=name)) if isinstance(item, KeptPower) else item.but(name=name))


def key_of(item: Kept, name: str = "") -> str:
    """Return the item's storage key, or its key under another name. Its identity is in its lineage, not its key."""
    kind = item.TAG if isinstance(item, Sheet) else f"{item.game}/{'preset' if isinstance(item, Preset) else 'power'}"
    return f"{kind}:{name or name_of(item)}"


def write_of(item: Kept, lineage: Lineage) -> Write:
    """Return the write that stores the item, in the form of an export that holds only it."""
    text = backups.with_lineage(backups.text_of(item), lineage)
    # Text crosses to the browser and back far faster than bytes do.
    return "sheets", key_of(item), backups.joined({backups.part_for(item): [text]}).decode()


class Entry:
    """A stored item. A library may have thousands, so each is checked only when it is shown or used."""

    def __init__(self, key: str, data: bytes) -> None:
        self.key, self.data, self.name = key, data, key.partition(":")[2]

    @cached_property
    def searchable(self) -> Searchable:
        """The name and the notes, read without decoding the item."""
        notes = self.data.partition(b'"notes":')[2]
        with suppress(ValueError):
            return Searchable(self.name, PARSER.raw_decode(notes.decode())[0])
        return Searchable(self.name)

    @property
    def stated_identity(self) -> str:
        """The lineage's identity, read without decoding the item. Releases 1 and 2 stored none."""
        found = _IDENTITY.search(self.data, 0, 300)
        return found[1].decode(errors="replace") if found else ""

    @cached_property
    def _read(self) -> tuple[Kept | None, Lineage]:
        with suppress(BadInput):
            for item, lineage in backups.read(self.data).library():
                return item, lineage if lineage.runs else lineage.identified(backups.text_of(item))
        return None, Lineage()

    @property
    def item(self) -> Kept | None:
        """The decoded item, or None if it is unreadable. An unreadable one stays stored, for a later release to try."""
        return self._read[0]

    @property
    def lineage(self) -> Lineage:
        return self._read[1]

    @property
    def sheet(self) -> Sheet | None:
        return self.item if isinstance(self.item, Sheet) else None

    @cached_property
    def exported(self) -> bytes:
        """The item's JSON for an export, in the current format."""
        return backups.with_lineage(backups.text_of(self.item), self.lineage) if self.item else b""


def matching(entries: Sequence[Entry], search: str) -> list[Entry]:
    """Return the entries that have every word searched for in their name or their notes, best first."""
    if not search.strip():
        return list(entries)
    return [entry for _, entry in ranked(((each.searchable, each) for each in entries), searches_for(search))]
