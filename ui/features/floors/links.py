"""The links between stairs on the open map and those on the campaign's other maps (X19)."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable

from engine.board import Square
from engine.commands.props import PutProp
from engine.kernel.command import Command
from engine.limits import BadInput
from engine.model.props import Link, Stairs
from engine.model.state import Encounter
from engine.rules.stairs import far_end, first_unlinked, other_end, stairs_at
from engine.words import square_name
from ui.kit.gm_page import GmPage
from ui.kit.html import Html
from ui.storage.encounters import Entry, new_mark
from ui.storage.open_encounter import OpenEncounter

# Where stairs come out on a new floor: about its middle.
_LANDING = (11, 7)


class Links:
    def __init__(
        self,
        page: GmPage,
        encounter: OpenEncounter,
        find_maps: Callable[[], Awaitable[list[Entry]]],
        picture_of: Callable[[Entry], Html],
        go_to_new: Callable[[str, list[Command], Square], Awaitable[None]],
    ) -> None:
        self.page, self.encounter, self._find_maps, self.picture_of = page, encounter, find_maps, picture_of
        self._go_to_new = go_to_new
        # The campaign's other maps, as they were when last read.
        self.maps: list[Entry] = []
        self._following = asyncio.Lock()

    async def read_maps(self) -> None:
        self.maps = await self._find_maps()

    def stairs(self, at: Square) -> Stairs:
        if (index := stairs_at(self.page.state, at)) is None:
            raise BadInput(f"There are no stairs at {square_name(at)} any more.")
        return self.page.state.stairs[index]

    def map_of(self, link: Link) -> Entry | None:
        """Return the map that a link leads to. If a backup has brought a second version of it, the latest counts."""
        versions = (entry for entry in self.maps if entry.lineage.identity == link.map)
        return max(versions, key=lambda entry: entry.updated, default=None)

    async def state_of(self, entry: Entry) -> Encounter:
        if not (found := await self.encounter.stored.load(entry.key)):
            raise BadInput(f"“{entry.name}” is no longer stored in this browser.")
        return found[0].state

    async def link(self, at: Square, entry: Entry, far_at: Square) -> bool:
        """Link the stairs on a square to a square of another map, both ways. Return whether it was done."""
        there, pair = await self.state_of(entry), new_mark()
        stairs, back = self.stairs(at), Link(self.encounter.identity, at, pair, self.page.state.name)
        # The far end goes first. If it is refused, nothing has changed.
        await self.encounter.submit_to(entry.key, PutProp(other_end(there, far_at, stairs).but(link=back)))
        return self.page.do(PutProp(stairs.but(link=Link(entry.lineage.identity, far_at, pair, entry.name))))

    async def link_to_new_floor(self, at: Square) -> None:
        """Open a blank floor, with the party at the far end of the stairs on this square."""
        stairs, key, is_down = self.stairs(at), self.encounter.key, self.stairs(at).way == "down"
        name = f"{'Below' if is_down else 'Above'} {self.page.state.name}"[:120].strip()
        end = stairs.but(at=_LANDING, way="up" if is_down else "down", link=None, secret=False)
        await self._go_to_new(name, [PutProp(end)], _LANDING)
        await self.read_maps()
        if entry := next((entry for entry in self.maps if entry.key == key), None):
            await self.link(_LANDING, entry, at)

    async def follow_undo(self, before: Encounter, after: Encounter) -> None:
        """Keep the far ends in step with an undo or a redo that has taken a link away, or brought one back."""
        old, new = ({each.link.pair: each for each in state.stairs if each.link} for state in (before, after))
        identity = self.encounter.identity
        async with self._following:
            await self.read_maps()
            for pair in old.keys() ^ new.keys():
                link = (stairs := new.get(pair) or old[pair]).link
                entry = link and self.map_of(link)
                end = link and entry and far_end(await self.state_of(entry), link)
                # An end that has been linked elsewhere since is left alone.
                if entry and end and (end.link.pair if end.link else None) == (pair if pair in old else None):
                    back = Link(identity, stairs.at, pair, after.name) if pair in new else None
                    await self.encounter.submit_to(entry.key, PutProp(end.but(link=back)))

    async def link_to_floor_above(self, key: str) -> None:
        """Link this map's first free stairs up to the first free stairs down of a stored map, if both have any."""
        await self.read_maps()
        entry = next((entry for entry in self.maps if entry.key == key), None)
        up = first_unlinked(self.page.state, "up")
        down = entry and up and first_unlinked(await self.state_of(entry), "down")
        if entry and up and down and await self.link(up.at, entry, down.at):
            self.page.inform(f"Its stairs up are linked to the stairs down in “{entry.name}”.")
