"""Opening an export or a backup, and telling the GM what it changed."""

from __future__ import annotations

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable
from functools import partial

from engine.formats.backups import PARTS, Backup, Preset
from engine.kernel.game import TITLES
from engine.limits import BadInput
from engine.words import counted, listed
from ui.browser import files
from ui.browser.database import StorageError
from ui.features.files.backing_up import Backups
from ui.kit.actions import Action
from ui.kit.dialog import Dialog
from ui.kit.notice import Choice, Notice
from ui.kit.page import Page
from ui.storage.encounters import Entry, new_key, new_lineage
from ui.storage.library_entries import called, name_of
from ui.storage.merging import Merged, merge
from ui.storage.open_encounter import OpenEncounter

_NAMED = 3


def _amounts(counts: Counter[str], new: str = "") -> str:
    """Return counts in words, such as "2 encounters and 1 new sheet"."""
    nouns = {part: (new if part not in ("encounters", "campaigns") else "") + part.removesuffix("s") for part in PARTS}
    return listed(counted(counts[part], noun) for part, noun in nouns.items() if counts[part])


def _older(name: str) -> str:
    return f"{name[:70]} (older)"


def _report(merged: Merged) -> str:
    new, newer, same, older = (merged.tally(each) for each in ("new", "newer", "same", "older"))
    both = [f"“{each.fight.state.name}”" for each in merged.fights if each.relation == "diverged"]
    both += [f"“{name_of(each.item)}”" for each in merged.library if each.relation == "diverged"]
    named = listed([*both[:_NAMED], f"{len(both) - _NAMED:,} more"] if len(both) > _NAMED else both)
    aside = [f"“{sheet.name}”" for sheet in merged.set_aside]
    deleted = sum(each.entry.status == "deleted" for each in merged.fights)
    sentences = (
        new and f"Imported {_amounts(new, 'new ')}.",
        newer and f"Brought {_amounts(newer)} up to date.",
        both and f"Kept both versions of {named}, changed here and in the file.",
        merged.set_aside
        and f"A hero was changed in both places, and the later change counts. The library has {listed(aside)}.",
        same and f"Already here: {_amounts(same)}.",
        older and f"Newer here than in the file: {_amounts(older)}.",
        deleted and f"{counted(deleted, 'encounter')} that you deleted can be restored under Encounters.",
    )
    return " ".join(each for each in sentences if isinstance(each, str)) or "The file holds nothing to import."


class Restorer:
    def __init__(
        self, page: Page, encounter: OpenEncounter, leave: Callable[[Action], Awaitable[None]], backups: Backups
    ) -> None:
        self.page, self.encounter, self._leave, self._backups = page, encounter, leave, backups
        self._one_at_a_time = asyncio.Lock()

    async def restore(self, backup: Backup) -> None:
        for key, data in backup.images.items():
            try:
                await files.check_image(data)
            except BadInput as error:
                rest = backup._replace(images={other: kept for other, kept in backup.images.items() if other != key})
                offer = ("Import without that image", partial(self.restore, rest))
                self.page.tell(Notice(f"The export was not imported. {error}", (offer,)))
                return
        if not backup.fights:
            await self._merge_library(backup)
        elif len(backup.fights) == 1 and not backup.library() and len(backup.campaigns) < 2:
            await self._leave(partial(self._open_one, backup))
        else:
            await self._leave(partial(self._merge_all, backup))

    async def take_sheet(self, backup: Backup) -> None:
        """Add the one sheet of a shared link to the library."""
        merged = await merge(self.encounter, backup)
        game = TITLES[backup.sheets[0].TAG.partition("/")[0]]
        text = f"{name_of(merged.library[0].kept)} is in your library for {game}, under Add creatures."
        self.page.tell(Notice(text, self._choices(merged), alert=False))

    async def _merged(self, backup: Backup) -> Merged:
        page, working = self.page, Notice("Opening the file…", alert=False, busy=True)
        # Files that are chosen together may hold the same things.
        async with self._one_at_a_time, self._backups.opening_a_file():
            page.tell(working)
            try:
                return await merge(self.encounter, backup)
            finally:
                if page.notice is working:
                    page.notice = None

    async def _merge_library(self, backup: Backup) -> None:
        merged = await self._merged(backup)
        presets = [each.kept for each in merged.library if isinstance(each.kept, Preset)]
        if presets and len(presets) == len(merged.library) and isinstance(self.page.dialog, Dialog):
            await self.page.dialog.preset_imported(presets[0])
        self._tell(merged)

    async def _merge_all(self, backup: Backup) -> None:
        merged = await self._merged(backup)
        changed = [each.entry for each in merged.fights if each.relation not in ("same", "older")]
        if changed:
            await self._open(max(changed, key=lambda entry: entry.updated))
        self._tell(merged)

    async def _open_one(self, backup: Backup) -> None:
        try:
            merged = await self._merged(backup)
        except StorageError:
            # Open the fight even if storage has failed, which is when an export is needed most.
            for key, data in backup.images.items():
                self.encounter.images.add(data, key)
            self.encounter.open(backup.fights[0], campaign=next(iter(backup.campaigns), None))
            return
        ((relation, fight, entry),) = merged.fights
        if entry.status == "deleted":
            await self.encounter.stored.mark(entry.key, "")
        await self._open(entry)
        name = f"“{fight.state.name}”"
        said = {
            "new": f"Opened {name}.",
            "same": f"{name} was here already, and is open.",
            "older": f"The version of {name} that was here is newer than the file's, and is open.",
            "newer": f"{name} is brought up to date from the file.",
            "diverged": f"{name} was changed both here and in the file. The file's is open, and yours is kept too.",
        }
        self.page.inform(_report(merged) if merged.set_aside else said[relation], *self._choices(merged))

    async def _open(self, entry: Entry) -> None:
        if entry.key != self.encounter.key:
            await self.encounter.open_stored(entry.key)
        # The file may have brought back a picture that was missing.
        self.page.redraw()

    def _tell(self, merged: Merged) -> None:
        self.page.tell(Notice(_report(merged), self._choices(merged), alert=False))

    def _choices(self, merged: Merged) -> tuple[Choice, ...]:
        """Return the offer to add any older versions as copies: an old backup is also a way back from a mistake."""
        count = merged.tally("older").total()
        label = "Add the older one as a copy" if count == 1 else "Add the older ones as copies"
        return ((label, partial(self._add_older, merged)),) if count else ()

    async def _add_older(self, merged: Merged) -> None:
        fights = [
            (Entry(new_key(), lineage=new_lineage(), revision=1), fight.renamed(_older(fight.state.name)))
            for relation, fight, _ in merged.fights
            if relation == "older"
        ]
        items = [called(item, _older(name_of(item))) for relation, item, _ in merged.library if relation == "older"]
        await self.encounter.stored.store_all(fights, (), {})
        await self.encounter.sheets.keep_all(items)
        if len(fights) == 1:
            await self._leave(partial(self._open, fights[0][0]))
        else:
            self.page.inform(f"Added {_amounts(merged.tally('older'))}, with “(older)” after the name.")
