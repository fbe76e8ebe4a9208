"""The one entrance for files."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from engine import limits
from engine.fifth.detecting import holds_stat_blocks
from engine.formats import backups, dungeons, images, uvtt, workbooks
from engine.formats.text import json_text, read_json
from engine.limits import BadInput
from engine.words import listed
from ui.browser import archives, dom, files
from ui.features.files.restoring import Restorer
from ui.kit.notice import Notice
from ui.kit.page import Page
from ui.mat.pointing import Drop
from ui.storage.encounters import Damaged

_JSON_ENDINGS = (".json", ".dd2vtt", ".df2vtt", ".uvtt")
# White space, and the bytes of any byte-order mark.
_BEFORE_JSON = b" \t\r\n\0\xef\xbb\xbf\xfe\xff"
_IMAGE_ENDINGS = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".heic", ".avif", ".bmp", ".svg")


class Takers(NamedTuple):
    """The handlers for files that are not Inchmat exports."""

    roster: Callable[[bytes | str], Awaitable[None] | None]
    map: Callable[[uvtt.Map], None]
    dungeon: Callable[[dungeons.Dungeon], None]
    # It is given the file's name too.
    picture: Callable[[str, bytes, Drop | None], Awaitable[None]]


class Importer:
    def __init__(self, page: Page, restorer: Restorer, takers: Takers) -> None:
        self.page, self._restorer, self._takers = page, restorer, takers

    async def take_dropped(self, chosen: Sequence[Any], point: tuple[float, float], unit: str) -> None:
        await self.take(chosen, Drop(point, unit))

    async def take(self, chosen: Sequence[Any], drop: Drop | None = None) -> None:
        page = self.page
        for number, file in enumerate(chosen, 1):
            dialog, reading = page.dialog, Notice(f"Reading {file.name}…", alert=False, busy=True)
            page.tell(reading)
            await dom.painted()
            try:
                backups.check_file(await files.read(file.slice(0, 100)), file.size)
                await self._take(file.name, await files.read(file), drop)
            except Damaged as error:
                self.offer_salvage(Damaged(f"{file.name} was not imported. {error}", error.data))
                return
            except BadInput as error:
                raise BadInput(f"{file.name} was not imported. {error}") from None
            finally:
                if page.notice is reading:
                    page.notice = None
            if page.dialog not in (None, dialog) and number < len(chosen):
                raise BadInput(
                    f"Maps and rosters come one at a time: {listed(f.name for f in chosen[number:])} was not read."
                )

    async def _take(self, name: str, data: bytes, drop: Drop | None) -> None:
        dialog = self.page.dialog
        if dialog and dialog.take_image and images.is_image(data):
            await dialog.take_image(data)
        elif dialog and dialog.unsaved:
            raise BadInput("Save or close the sheet first, as it has changes that would be lost.")
        elif images.is_image(data) or (data and name.lower().endswith(_IMAGE_ENDINGS)):
            await self._takers.picture(name, data, drop)
        elif not _is_json(name, data):
            await archives.fetch_roster_reader(workbooks.is_workbook(data))
            await self._take_units(data)
        elif isinstance(found := _read_json(data), uvtt.Map):
            self._takers.map(found._replace(image=(await files.fitted(found.image))[0]) if found.image else found)
        elif isinstance(found, dungeons.Dungeon):
            self._takers.dungeon(found)
        elif isinstance(found, str):
            await self._take_units(found)
        else:
            await self._restorer.restore(found)

    async def _take_units(self, given: bytes | str) -> None:
        if reading := self._takers.roster(given):
            await reading

    async def take_sheet(self, fragment: str) -> None:
        from engine.formats.links import sheet_from_fragment

        await self._restorer.take_sheet(backups.Backup(sheets=(sheet_from_fragment(fragment),)))

    def offer_salvage(self, fault: Damaged) -> None:
        from engine.formats.salvage import salvaged

        if (found := salvaged(fault.data)) is None:
            self.page.tell(Notice(str(fault)))
            return
        label = "Open the last good step" if len(found.backup.fights) == 1 else "Import what is whole"
        self.page.tell(
            Notice(" ".join((str(fault), *found.losses)), ((label, partial(self._restorer.restore, found.backup)),))
        )


def _is_json(name: str, data: bytes) -> bool:
    start = data[:400].lstrip(_BEFORE_JSON)
    # The Homebrewery's stat blocks start with two braces.
    return name.lower().endswith(_JSON_ENDINGS) or (start.startswith(b"{") and not start.startswith(b"{{"))


def _read_json(data: bytes) -> uvtt.Map | dungeons.Dungeon | backups.Backup | str:
    """Return a map, a dungeon, an export, or the text of stat blocks."""
    try:
        # Only an export can be this large.
        if len(data) > limits.FILE_BYTES:
            return backups.read(data)
        if uvtt.is_map(document := read_json(data)):
            return uvtt.from_document(document)
        if backups.is_ours(document):
            return backups.from_document(document)
        if dungeons.is_dungeon(document):
            return dungeons.from_document(document)
    except BadInput as error:
        raise Damaged(str(error), data) from None
    if holds_stat_blocks(text := json_text(data)):
        return text
    raise BadInput(
        "It is neither an Inchmat export nor a Universal VTT map. Nor is it a One Page Dungeon or donjon's JSON, "
        "and it holds no stat block."
    )
