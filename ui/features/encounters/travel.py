"""Taking the party from the open encounter to another, or to a new one (X18)."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from functools import partial

from engine.board import Square
from engine.commands.campaign import BringParty, next_encounter
from engine.commands.exploring import Rest
from engine.history.fight import Fight
from engine.kernel.command import Command
from engine.kernel.plan import Refused
from engine.limits import BadInput
from ui.browser import dom
from ui.features.encounters.filing import file_under
from ui.features.encounters.opening import Opening
from ui.features.encounters.pictures import MapPictures
from ui.storage.encounters import Damaged, Entry


class Travel:
    def __init__(self, opening: Opening) -> None:
        self.opening, self.page, self.encounter = opening, opening.page, opening.encounter
        self.pictures = MapPictures(self.page, self.encounter.stored)
        self._is_going = False

    def setting_out(self, rested: bool = False) -> BringParty:
        """Return the command that brings the party into another encounter. A campaign's rests once it is there."""
        visit = self.page.controller.visit
        return visit.setting_out() if visit else BringParty.out_of(self.page.state, rested)

    async def destinations(self) -> tuple[list[Entry], list[Entry]]:
        """Return the campaign's other encounters, and the others of this game that are in no campaign."""
        encounter, campaign = self.encounter, self.page.controller.campaign
        await encounter.saver.settled()
        entries = await encounter.stored.entries()
        known = await encounter.campaigns.headings(entries)
        others = [
            each for each in entries if not each.status and each.key not in (encounter.key, encounter.simulated_key)
        ]
        lone = [each for each in others if each.campaign not in known and each.game == self.page.state.game]
        if not campaign:
            return [], lone
        # A sample's own heroes would join the party.
        return [each for each in others if each.campaign == campaign.id], [each for each in lone if not each.untouched]

    async def maps(self) -> list[Entry]:
        """Return the encounters that this one can lead to, each with its identity."""
        own, lone = await self.destinations()
        found = []
        for entry in own if self.page.controller.campaign else lone:
            with suppress(Damaged):
                found.append(await self.encounter.stored.identified(entry))
        return found

    async def go_to(self, key: str, near: Square | None = None, rested: bool = False) -> None:
        """Take the party to a stored encounter. Unless it arrives `near` a square, the GM is asked where."""
        await self._leave(partial(self._go_to, key, near, rested))

    async def go_to_new(
        self,
        name: str,
        lay: Iterable[Command] = (),
        near: Square | None = None,
        same_map: bool = False,
        rested: bool = False,
    ) -> None:
        """Take the party to a new encounter with these rules. The commands in `lay` are done before it arrives."""
        await self._leave(partial(self._go_to_new, name, tuple(lay), near, same_map, rested))

    def come_here(self, rested: bool = False) -> None:
        """Bring a campaign's party into the open encounter, which was opened without it."""
        self._arrive(self.setting_out().unplaced_in(self.page.state), rested)

    async def _leave(self, go: Callable[[], Awaitable[None]]) -> None:
        """Go once the open encounter is stored. Ignore a second tap, which would set out again from the destination."""

        async def once() -> None:
            if not self._is_going:
                self._is_going = True
                try:
                    await self.encounter.latest_fight()
                    await go()
                finally:
                    self._is_going = False

        if await self.opening.may_leave(once):
            await once()

    async def _go_to(self, key: str, near: Square | None, rested: bool) -> None:
        if key != self.encounter.key:
            arrival = self.setting_out(rested).but(near=near)
            await self._enter(key, arrival)
            self._arrive(arrival if near else arrival.unplaced_in(self.page.state), rested)

    async def _enter(self, key: str, arrival: BringParty) -> None:
        """Open the destination, but only if the party can arrive there. One that was alone joins the campaign."""
        encounter, campaign = self.encounter, self.page.controller.campaign
        entry = await encounter.stored.entry(key)
        async with encounter.alone_with(entry, steal=True):
            found = None if entry.status == "deleted" else await encounter.stored.load(key)
        if found and arrival.party and (refusal := found[0].plan(arrival).refusal):
            raise Refused(refusal)
        if found and campaign and entry.campaign != campaign.id:
            await file_under(encounter, entry, campaign.id)
        if not (found and await encounter.open_stored(key)):
            raise BadInput("That encounter is no longer stored in this browser.")

    def _arrive(self, arrival: BringParty, rested: bool) -> None:
        page, curtain = self.page, self.page.notice
        if arrival.party and page.do(arrival):
            has_rested = rested and self._rest()
            if page.state.mat and not arrival.near:
                page.make_room()
                party = tuple(unit.id for unit in arrival.old_selves(page.state) if unit)
                page.hand.place([party], arrival=None if has_rested else arrival)
                self.opening.remember_placing()
        page.notice = page.notice or curtain

    def _rest(self) -> bool:
        """Rest a campaign's party as a step of its own, so that undo can take the rest back from every hero."""
        page = self.page
        return bool(page.controller.campaign) and page.do(Rest(), warned=Rest().plan(page.state).warning)

    async def _go_to_new(
        self, name: str, lay: tuple[Command, ...], near: Square | None, same_map: bool, rested: bool
    ) -> None:
        page, visit, arrival = self.page, self.page.controller.visit, self.setting_out(rested).but(near=near)
        old = visit.present if visit else page.controller.fight
        fight = next_encounter(old, name, dom.random_seed(), same_map, party=() if lay else arrival.party)
        for command in lay:
            fight = fight.do(command)
        self.encounter.open(Fight.of(fight.state) if lay else fight, with_party=not lay)
        if lay:
            self._arrive(arrival if near else arrival.unplaced_in(page.state), rested)
        elif rested:
            self._rest()
