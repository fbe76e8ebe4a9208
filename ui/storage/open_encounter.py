"""Ties the controller's fight to its place in storage, and saves it after every change."""

from __future__ import annotations

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import cached_property, partial
from typing import TYPE_CHECKING

from engine.history.fight import Fight
from engine.limits import BadInput
from ui.browser import archives, device, dom
from ui.browser.database import Database, StorageError
from ui.browser.locks import Lock
from ui.browser.preferences import prefer, preference
from ui.controller.controller import Change, Controller
from ui.controller.signal import Signal
from ui.storage.encounters import Entry, StoredEncounters, new_key, new_lineage, new_mark
from ui.storage.images import Images
from ui.storage.saver import Saver, lock_for

if TYPE_CHECKING:
    from engine.campaign.record import Campaign
    from engine.campaign.visit import Visit
    from engine.journal.record import Journal
    from engine.kernel.command import Command
    from engine.model.units import Sheet
    from ui.storage.campaigns import StoredCampaigns
    from ui.storage.sheets import StoredSheets
    from ui.storage.shelves import Shelf


class OpenEncounter:
    saver: Saver

    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        self.database = Database(self._storage_closed)
        self.images = Images(self.database)
        self.stored = StoredEncounters(self.database, self.images)
        self.key = ""
        # While a simulated fight is open, the key of the real one.
        self.real_key = ""
        self.status_changed: Signal[[]] = Signal()
        # The argument says whether this is a detour: into a simulated fight, or back from one.
        self.opened: Signal[[bool]] = Signal()
        # Sent with the reason when an encounter has to open without its campaign.
        self.opened_alone: Signal[[str]] = Signal()
        # The open campaign, with this tab's changes stamped for merging.
        self._campaign: Campaign | None = None
        controller.subscribe(self._changed)

    @property
    def identity(self) -> str:
        """The open encounter's id, which is the same in every browser."""
        return self.saver.entry.identity

    @property
    def table_key(self) -> str:
        """The key of the real fight, even while a simulated one is open."""
        return self.real_key or self.key

    @property
    def simulated_key(self) -> str:
        """The key of the last simulated fight to be opened, or "" if the GM has chosen to keep it."""
        return preference("rehearsal").partition(" ")[0]

    @cached_property
    def sheets(self) -> StoredSheets:
        from ui.storage.sheets import StoredSheets

        return StoredSheets(self.database, self.images, self.sheet_edited)

    @cached_property
    def campaigns(self) -> StoredCampaigns:
        from ui.storage.campaigns import StoredCampaigns

        campaigns = StoredCampaigns(self.stored, self.sheets)
        campaigns.records.changed.subscribe(lambda key: dom.spawn(self.follow_campaign(key)))
        return campaigns

    @property
    def campaign(self) -> Campaign | None:
        """The open campaign as it is to be stored."""
        return self._campaign

    @property
    def journals(self) -> Shelf[Journal]:
        """The journals, by the id of their campaign or of their lone encounter."""
        return self.campaigns.journals

    async def sheet_edited(self, old: Sheet, new: Sheet) -> None:
        """Pass an edit of a library's sheet on to the heroes whose sheet it is."""
        await self.saver.settled()
        await self.campaigns.follow_library(old, new)
        await self.follow_campaign(self._controller.state.campaign)

    async def follow_campaign(self, key: str) -> None:
        """Show what has changed in this stored campaign, if it is the open one."""
        from engine.campaign.merging import merged

        controller, stored = self._controller, None
        if key and key == controller.state.campaign:
            with suppress(StorageError, BadInput):
                stored = await self.campaigns.records.read(key)
        if not stored or key != controller.state.campaign:
            return
        if not (own := self._campaign):
            # The encounter came to this browser before its campaign did.
            controller.catch_up(self._in_campaign(controller.recorded, stored))
        elif (both := merged(own, stored).campaign) is not own:
            self._campaign = both
            controller.follow_campaign(both)

    def _changed(self, change: Change) -> None:
        is_followed = change.kind == "amended" and change.remote
        if change.kind in ("played", "rewound", "amended") and not is_followed:
            self.save()

    def save(self) -> None:
        self._save(self._controller.recorded, self._controller.campaign)
        self.status_changed.send()

    def _save(self, fight: Fight, campaign: Campaign | None) -> None:
        if campaign and self._campaign:
            self._campaign = self.campaigns.stamped(self._campaign, campaign)
            self.saver.save(fight, partial(self.campaigns.batch_for, self._campaign))
        else:
            self.saver.save(fight)

    def _storage_closed(self) -> None:
        """Save again, as the storage may have been cleared and "Saved" would then be untrue."""
        if self.key and self.saver.status != "elsewhere":
            self.save()

    def open(
        self,
        fight: Fight,
        entry: Entry | None = None,
        lock: Lock | None = None,
        simulates: str = "",
        campaign: Campaign | None = None,
        with_party: bool = False,
    ) -> None:
        """Open a fight. Without an entry, or with one of revision 0, store it as a new encounter.

        For a simulated fight, `simulates` is the key of the real one. `campaign` is the fight's, unless that is the
        one which is open. A new encounter that is made `with_party` is where the party now is.
        """
        entry = entry or Entry(new_key(), lineage=new_lineage())
        detour = bool(simulates) or entry.key == self.real_key
        if simulates and fight.state.campaign:
            # What only might happen must not happen to the party.
            fight = fight.renamed(fight.state.name, "")
        self._save_under(entry, fight, lock)
        if with_party and (campaign := campaign or self._campaign):
            campaign = self.campaigns.stamped(campaign, campaign.but(at=entry.identity))
        opened = self._in_campaign(fight, campaign or self._campaign)
        if simulates:
            if earlier := self.simulated_key:
                dom.spawn(self._delete_simulated(earlier))
            prefer("rehearsal", f"{self.key} {simulates}")
        copy, _, real = preference("rehearsal").partition(" ")
        self.real_key = simulates or (real if copy == self.key else "")
        if not entry.revision:
            self._save(fight, self._campaign)
        device.set_address(f"?encounter={self.key}")
        prefer("last", self.key)
        self.images.look_again()
        self._controller.open(opened)
        self.opened.send(detour)

    def _in_campaign(self, fight: Fight, campaign: Campaign | None) -> Fight | Visit:
        """Make this the open campaign if it is the fight's, and return what the controller is to hold."""
        state = fight.state
        self._campaign = campaign if campaign and (campaign.id, campaign.game) == (state.campaign, state.game) else None
        if not self._campaign:
            return fight
        from engine.campaign.visit import Visit

        return Visit(fight, self._campaign, self.identity)

    async def campaign_of(self, fight: Fight) -> Campaign | None:
        """Return a fight's campaign as it is stored. Raises `BadInput`.

        A change that this tab could not save is not in it: that is given up with the step that made it.
        """
        if not fight.state.campaign:
            return None
        if self.key:
            await self.saver.settled()
        return await self.campaigns.get(fight.state.campaign)

    async def _delete_simulated(self, key: str) -> None:
        with suppress(StorageError):
            await self.stored.mark(key, "deleted")

    def end_simulation(self) -> None:
        prefer("rehearsal", "")
        self.real_key = ""

    def _save_under(self, entry: Entry, fight: Fight, lock: Lock | None) -> None:
        if self.key:
            self.saver.close()
        self.key = entry.key
        self.saver = Saver(self.stored, entry, fight, lock or lock_for(entry.key), self.status_changed.send)

    async def open_stored(self, key: str, steal: bool = False) -> bool:
        """Open a stored encounter, and return whether it opened. A deleted one does not."""
        # Only the first samples are known to need no late code.
        await archives.fetch_rest()
        # Take the lock first, or its holder could save once more after the load.
        lock, found, campaign, fault = lock_for(key, steal), None, None, ""
        try:
            await lock.is_ours()
            if (await self.stored.entry(key)).status != "deleted":
                found = await self.stored.load(key)
        finally:
            if not found:
                lock.release()
        if not found:
            return False
        try:
            campaign = await self.campaign_of(found[0])
        except (BadInput, StorageError) as error:
            fault = error.cause if isinstance(error, StorageError) else str(error)
        self.open(*found, lock, campaign=campaign)
        if fault:
            self.opened_alone.send(f"This encounter is open without its campaign. {fault}")
        return True

    async def submit_to(self, key: str, command: Command) -> Fight:
        """Do a command that changes no hero in a stored encounter that is not open. Raises `BadInput` or `Refused`."""
        async with self.alone_with(await self.stored.entry(key), steal=True):
            if not (found := await self.stored.load(key)):
                raise BadInput("That encounter is no longer stored in this browser.")
            fight, entry = found[0].do(command), found[1]
            lineage = entry.lineage.changed(new_mark(), device.now())
            await self.stored.store(
                entry._replace(lineage=lineage, revision=entry.revision + 1, untouched=False), fight
            )
        return fight

    async def latest_fight(self) -> Fight:
        """Return the newest fight as the GM is shown it, with the campaign's heroes as they are now."""
        fight = (await self.latest())[0]
        return self._controller.fight if fight is self._controller.recorded else fight

    async def latest(self) -> tuple[Fight, Entry]:
        """Return the newest fight as it is recorded and its entry, from storage if another tab has saved since.

        Everything that leaves this tab, such as an export, is read through here.
        """
        saver = self.saver
        await saver.settled()
        with suppress(StorageError):
            if saver.status != "failed" and (await self.stored.entry(saver.key)).revision > saver.revision:
                found = await self.stored.load(saver.key)
                campaign = await self.campaign_of(found[0]) if found else None
                # This tab may have saved it meanwhile.
                await saver.settled()
                if found and found[1].revision > saver.revision:
                    if saver is self.saver and not saver.has_unsaved:
                        saver.go_on_from(found[1], found[0])
                        self._controller.catch_up(self._in_campaign(found[0], campaign))
                    return found
        return self._controller.recorded, self.saver.entry

    async def become_writer(self) -> bool:
        """Try to become the tab that saves this encounter. Return whether that worked: the other tab must have gone."""
        saver, lock = self.saver, lock_for(self.key)
        try:
            await lock.is_ours()
            await self.latest_fight()
            if saver is self.saver and not lock.elsewhere:
                self._save_under(saver.entry._replace(revision=saver.revision), self._controller.recorded, lock)
                # The other tab may have deleted it, and then "Saved" would be untrue.
                with suppress(StorageError):
                    stored = await self.stored.entry(self.key)
                    if stored.status == "deleted" or not stored.lineage.updated:
                        self.save()
        finally:
            if self.saver.lock is not lock:
                lock.release()
        return self.saver.lock is lock

    @asynccontextmanager
    async def alone_with(self, *entries: Entry, steal: bool = False) -> AsyncIterator[None]:
        """Lock stored encounters while they are changed. Raise `BadInput` if another tab has one open.

        With `steal`, that tab gives way instead, as it does to Take over. It catches up when it is next used.
        """
        others = [entry for entry in entries if entry.key != self.key or self.saver.status == "elsewhere"]
        locks = [lock_for(entry.key, steal) for entry in others]
        try:
            for entry, lock in zip(others, locks, strict=True):
                if not await lock.is_ours():
                    raise BadInput(f"“{entry.name}” is open in another tab. Change it there, or close that tab first.")
            yield
        finally:
            for lock in locks:
                lock.release()
