"""The ways in which a fight leaves this browser."""

from __future__ import annotations

from collections.abc import Awaitable
from contextlib import suppress

from engine.formats import backups, links
from engine.history.reading import worth_telling
from engine.limits import BadInput
from engine.model.units import Sheet
from engine.words import counted, listed
from ui.browser import device, files
from ui.browser.database import StorageError
from ui.features.files.backing_up import note_backup
from ui.features.files.link import ENCOUNTER, SHEET, VIEW, Link, LinkKind
from ui.kit.actions import Action
from ui.kit.notice import Notice
from ui.kit.page import Page
from ui.storage.backup_folder import ENDING
from ui.storage.exports import Export, Exports
from ui.storage.library_entries import key_of
from ui.storage.open_encounter import OpenEncounter


class Exporter:
    def __init__(self, page: Page, encounter: OpenEncounter, exports: Exports) -> None:
        self.page, self.encounter, self._exports = page, encounter, exports
        # The sheet whose link was last made.
        self._sheet: Sheet | None = None

    async def export(self) -> None:
        fight = await self.encounter.latest_fight()
        await self._download(fight.state.name, self._exports.of_open())

    async def export_all(self) -> None:
        exports, whole, used, unreadable = self._exports, [], set[str](), []
        await self.encounter.saver.settled()
        fingerprint = await exports.fingerprint()
        for entry in await exports.entries():
            # One damaged encounter would get the whole file refused.
            try:
                found = None if entry.key == self.encounter.key else await self.encounter.stored.load(entry.key)
            except BadInput:
                unreadable.append(entry.name)
            else:
                whole.append(entry)
                used |= backups.images_of(found[0]) if found else set()
        advice = "Export the encounters one at a time." if len(whole) > 1 else ""
        export = await self._download("inchmat-everything", exports.of_all(whole, used), advice)
        note_backup(fingerprint)
        if unreadable := [*unreadable, *export.damaged]:
            raise BadInput(
                f"Left out as damaged: {listed(unreadable)}. Each can be exported by itself under Encounters."
            )

    async def _download(self, name: str, coming: Awaitable[Export], advice: str = "") -> Export:
        try:
            export = await coming
        except BadInput as error:
            raise BadInput(f"Nothing was exported, as the file could not be opened again. {error} {advice}") from None
        files.download(name, ENDING, export.pieces)
        if lost := export.lacking_images:
            self.page.tell(
                Notice(f"The export lacks {counted(lost, 'image')} that this browser's storage no longer has.")
            )
        return export

    async def share_with_gm(self) -> None:
        await self._show_link(links.to_fragment(await self.encounter.latest_fight()), ENCOUNTER, self.export)

    async def share_view(self) -> None:
        await self._show_link(links.view_to_fragment(await self.encounter.latest_fight()), VIEW, None)

    async def send_sheet(self, sheet: Sheet) -> None:
        self._sheet = sheet
        await self._show_link(links.sheet_to_fragment(sheet), SHEET, self.export_sheet)

    async def export_sheet(self) -> None:
        if sheet := self._sheet:
            kept = None
            # A sheet from the library goes with its lineage, so that a later version replaces it.
            with suppress(StorageError):
                kept = (await self.encounter.sheets.read()).get(key_of(sheet))
            texts = {"sheets": [files.piece(kept.exported if kept and kept.item == sheet else backups.text_of(sheet))]}
            await self._download(sheet.name, self._exports.of(texts, backups.portraits_of(sheet)))

    async def _show_link(self, fragment: str, kind: LinkKind, export: Action | None) -> None:
        address = device.page_address() + fragment
        link = Link(self.page, kind, address, await files.copy_text(address), export)
        link.back = self.page.dialog if kind is SHEET else None
        self.page.show(link)

    async def save_log(self) -> None:
        fight = await self.encounter.latest_fight()
        lines = [fight.state.name]
        for event in worth_telling(fight.log):
            sums = " ".join(filter(None, (event.detail, event.rule and f"({event.rule})")))
            lines.append(f"\n{event.text}" if event.kind == "round" else f"{event.text}  {sums}".rstrip())
        files.download(f"{fight.state.name} log", ".txt", "\n".join([*lines, ""]).encode(), "text/plain")
