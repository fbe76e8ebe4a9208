"""Opening a fight, and leaving one. Whatever goes wrong, the page opens on some fight."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from engine.limits import BadInput
from ui.browser import archives, device, dom
from ui.browser.database import StorageError
from ui.browser.preferences import prefer, preference
from ui.kit.actions import Action
from ui.kit.gm_page import GmPage
from ui.kit.notice import Notice
from ui.storage.encounters import Damaged, Entry, new_key, new_lineage
from ui.storage.open_encounter import OpenEncounter

if TYPE_CHECKING:
    from engine.fifth.bestiary import Bestiary

LINK = "#share="


class Rescues(NamedTuple):
    """The ways in which a fight that is at risk can leave this browser, or come back to it."""

    export: Action
    export_all: Action
    offer_salvage: Callable[[Damaged], None]
    last_backup: Callable[[], str]


class _Deleted(BadInput):
    def __init__(self, entry: Entry) -> None:
        super().__init__(f"“{entry.name}” has been deleted, so another encounter is open.")
        self.key = entry.key


class Opening:
    def __init__(self, page: GmPage, encounter: OpenEncounter, rescues: Rescues) -> None:
        self.page, self.encounter, self.rescues = page, encounter, rescues
        # The key of the sample that was last opened.
        self.sample_key = ""
        self._bestiary: Bestiary | None = None
        self._told_missing: set[str] = set()
        encounter.images.loaded.subscribe(self._images_loaded)
        encounter.opened_alone.subscribe(lambda reason: page.tell(Notice(reason)))
        page.controller.undo_noted.subscribe(page.inform)

    def _images_loaded(self) -> None:
        picture = self.page.state.board.picture
        if picture and picture.image in self.encounter.images.missing - self._told_missing:
            self._told_missing.add(picture.image)
            text = "The map's picture is not in this browser's storage. Opening an export that holds it brings it back."
            self.page.notice = Notice(text)
        self.page.redraw()

    async def fetch_for_sample(self, name: str) -> None:
        """Fetch the bestiary, if this sample is made from it. Await this before `open_sample`."""
        from engine.samples import FIFTH_EDITION

        if name == FIFTH_EDITION:
            from ui.kit.bestiary_file import fetch_bestiary

            self._bestiary = await fetch_bestiary()

    def open_sample(self, name: str = "") -> None:
        from engine.samples import NAMES, sample

        self.encounter.open(
            sample(name or NAMES[0], dom.random_seed(), self._bestiary),
            Entry(new_key(), lineage=new_lineage(), untouched=True),
        )
        self.sample_key = self.encounter.key
        state = self.page.state
        way = (
            "to lead the party, and tap a door to open it"
            if state.phase == "exploring"
            else "to move, or onto a foe to attack"
        )
        self.page.hint = f"Drag {state.units[self.page.hand.actor].name} {way}."

    async def open_latest(self, but: str = "") -> None:
        """Open the encounter last played, or else the first sample."""
        for entry in await self.encounter.stored.entries():
            with suppress(BadInput):
                if not entry.status and entry.key != but and await self.encounter.open_stored(entry.key):
                    return
        self.open_sample()

    async def open_first(self) -> bool:
        """Open the page's first fight. Return whether this is a first visit.

        On a first visit nothing is stored, and the address asks for no sample or shared fight.
        """
        fault, asked = None, device.query("sample") or device.fragment().startswith(LINK)
        try:
            await self._open_address()
        except BadInput as error:
            fault = error
        except StorageError:
            pass
        if not self.encounter.key:
            try:
                await self.open_latest()
            except StorageError:
                # The sample's first save will fail too, which tells the GM.
                self.open_sample()
        if preference("placing", this_tab=True) == self._whereabouts():
            self.page.hand.place([tuple(unit.id for unit in self.page.state.party())])
        if isinstance(fault, Damaged):
            self.rescues.offer_salvage(fault)
        elif isinstance(fault, _Deleted):
            self.page.notice = Notice(
                str(fault), (("Restore it", partial(self.leave, partial(self._restore, fault.key))),)
            )
        elif fault:
            self.page.notice = Notice(str(fault))
        return bool(self.sample_key) and not (asked or isinstance(fault, (_Deleted, Damaged)))

    def remember_placing(self) -> None:
        """Note that the GM is being asked where the party stands, so that a reload asks again until that is done."""
        prefer("placing", self._whereabouts(), this_tab=True)

    def _whereabouts(self) -> str:
        state = self.page.state
        return f"{self.encounter.key} {state.clock} {[unit.at for unit in state.party()]}"

    async def _restore(self, key: str) -> None:
        await self.encounter.stored.mark(key, "")
        await self.encounter.open_stored(key)

    async def _open_address(self) -> None:
        key = device.query("encounter")
        if device.fragment().startswith(LINK):
            from engine.formats.links import from_fragment

            self.encounter.open(from_fragment(device.fragment(), dom.random_seed()))
        elif device.query("sample"):
            await self.fetch_for_sample(device.query("sample"))
            self.open_sample(device.query("sample"))
        elif (stored := key or preference("last")) and not await self.encounter.open_stored(stored) and key:
            if (entry := await self.encounter.stored.entry(key)).status == "deleted":
                raise _Deleted(entry)
            raise BadInput("That encounter is not stored in this browser. A backup or an export of it brings it here.")

    async def open_link(self) -> None:
        """Open a shared link that was put in the address bar while the page was open."""
        if (fragment := device.fragment()).startswith(LINK):
            from engine.formats.links import from_fragment

            device.set_address(f"?encounter={self.encounter.key}")
            await self.leave(partial(self.encounter.open, from_fragment(fragment, dom.random_seed())))

    def keep_as_copy(self) -> None:
        self.encounter.open(self.page.controller.recorded.renamed(copy_name(self.page.state.name)))

    async def leave(self, go: Action) -> None:
        """Run `go` once the open encounter is safely stored, or the GM accepts that it is not."""
        if await self.may_leave(go):
            self.page.run(go)

    async def may_leave(self, go: Action) -> bool:
        """Return whether nothing would be lost by leaving. If something would, offer the GM to `go` anyway."""
        # Another encounter may have fog, lights or pins, whose drawing loads late.
        archives.require_rest()
        page, saver, anyway = self.page, self.encounter.saver, ("Leave anyway", go)
        await saver.settled()
        if page.dialog and page.dialog.unsaved:
            page.tell(Notice("This sheet has changes that would be lost.", (anyway,)))
        elif saver.overtaken:
            keep = ("Keep mine as a copy", self.keep_as_copy)
            page.tell(Notice("Your last change here is not saved, and would be lost.", (keep, anyway)))
        elif saver.has_unsaved:
            page.tell(
                Notice("The open fight is not saved, and would be lost.", (("Export it", self.rescues.export), anyway))
            )
        else:
            return True
        return False


def copy_name(name: str) -> str:
    return f"{name[:110]} (copy)"
