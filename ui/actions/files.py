"""The one entrance for files, and all the ways out."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from engine import limits
from engine.core.units import Sheet
from engine.formats import backups, images, links, saves, uvtt
from engine.formats.text import read_json, read_text
from engine.limits import BadInput
from engine.words import counted, listed

from ..browser import device, dom, files
from ..desk import Notice
from ..keeping.shelf import Damaged, new_key
from ..keeping.tabs import latest_fight
from ..opening import leave

if TYPE_CHECKING:
    from ..app import App

_JSON_ENDINGS = (".json", ".dd2vtt", ".df2vtt", ".uvtt")


def pick(app: App, _: str) -> None:
    dom.by_id("open").click()


async def take(app: App, chosen: Sequence[Any]) -> None:
    for number, file in enumerate(chosen, 1):
        dialog, reading = app.dialog, Notice(f"Reading {file.name}…", alert=False, busy=True)
        app.tell(reading)
        # Lets the message be painted before the work begins.
        await asyncio.sleep(0.03)
        try:
            backups.check_file(await files.read(file.slice(0, 100)), file.size)
            await _take(app, file.name, await files.read(file))
        except Damaged as error:
            raise Damaged(f"{file.name} was not imported. {error}", error.data) from None
        except BadInput as error:
            raise BadInput(f"{file.name} was not imported. {error}") from None
        finally:
            if app.desk.notice is reading:
                app.desk.notice = None
        if app.dialog not in (None, dialog) and number < len(chosen):
            raise BadInput(
                f"Maps and rosters come one at a time: {listed(f.name for f in chosen[number:])} was not read."
            )


async def _take(app: App, name: str, data: bytes) -> None:
    from ..dialogs.maps import MapImport

    if app.dialog and app.dialog.takes_image and images.is_image(data):
        await app.dialog.take_image(data)
        return
    if app.dialog and app.dialog.unsaved:
        raise BadInput("Save or close the sheet first, as it has changes that would be lost.")
    if images.is_image(data):
        fitted, width, height = await files.fitted(data)
        guess = images.guess_grid(name, width, height)
        drawn = uvtt.Map(width / guess.pixels_per_square, height / guess.pixels_per_square, image=fitted)
        app.show(MapImport(app, drawn, guess))
        return
    if name.lower().endswith((".png", ".jpg", ".jpeg", ".webp", ".gif", ".heic", ".avif", ".bmp", ".svg")) and data:
        images.sniff(data)
    try:
        # Only an export can be this large.
        found = backups.read(data) if len(data) > limits.FILE_BYTES else _read_text(name, read_text(data))
    except BadInput as error:
        raise Damaged(str(error), data) from None
    if isinstance(found, str):
        pasted_cells(app, found)
    elif isinstance(found, uvtt.Map):
        app.show(MapImport(app, found._replace(image=(await files.fitted(found.image))[0]) if found.image else found))
    else:
        await _restore(app, found)


def _read_text(name: str, text: str) -> str | uvtt.Map | backups.Backup:
    """What is not JSON comes back as it is."""
    if not (name.lower().endswith(_JSON_ENDINGS) or text.lstrip().startswith("{")):
        return text
    if uvtt.is_map(document := read_json(text)):
        return uvtt.from_document(document)
    if backups.is_ours(document):
        return backups.from_document(document)
    raise BadInput("It is neither an Inchmat export nor a Universal VTT map.")


def offer_salvage(app: App, fault: Damaged) -> Notice:
    from engine.formats.salvage import salvaged

    found = salvaged(fault.data)
    if found is None:
        return Notice(str(fault))
    label = "Open the last good step" if len(found.backup.fights) == 1 else "Import what is whole"
    return Notice(" ".join((str(fault), *found.losses)), ((label, lambda: _restore(app, found.backup)),))


async def _restore(app: App, backup: backups.Backup) -> None:
    """Everything arrives as a copy, so nothing is overwritten."""
    from ..dialogs.library import free_name

    if len(backup.fights) == 1 and not backup.sheets:
        await leave(app, lambda: _open_copy(app, backup))
        return
    kept = await app.shelf.sheets()
    known = len(kept)
    for sheet in backup.sheets:
        if sheet not in kept:
            kept.append(free_name(sheet, kept))
    fights = {new_key(): fight for fight in backup.fights}
    await app.shelf.store_all(fights, kept[known:], dict(backup.images))
    news = f"{counted(len(fights), 'encounter')} and {counted(len(kept) - known, 'new sheet')}"
    await app.keeper.settled()
    if fights and not app.keeper.has_unsaved:
        key = next(iter(fights))
        app.open(fights[key], key, 1)
    app.inform(f"Imported {news}, beside what was here.")


def _open_copy(app: App, backup: backups.Backup) -> None:
    """It opens even where storage has failed, which is when an export is needed most."""
    for key, data in backup.images.items():
        app.shelf.images.add(data, key)
    app.open(backup.fights[0])
    app.inform(f"Opened “{app.state.name}” as a copy.")


def pasted_cells(app: App, text: str) -> None:
    from engine.formats import rosters

    from ..dialogs.rosters import RosterImport

    app.show(RosterImport(app, rosters.read(text, app.game)))


def roster(app: App, _: str) -> None:
    from ..dialogs.rosters import Spreadsheets

    app.show(Spreadsheets(app))


async def open_link(app: App, fragment: str) -> None:
    if fragment.startswith(links.PREFIX):
        device.set_address(f"?encounter={app.keeper.key}")
        fight = links.from_fragment(fragment)
        await leave(app, lambda: app.open(fight))


async def share(app: App, _: str) -> None:
    from ..dialogs.link import Link

    address = device.page_address() + links.to_fragment(await latest_fight(app))
    app.show(Link(app, address, await files.copy_text(address)))


async def _download(app: App, name: str, saved: list[bytes], sheets: Sequence[Sheet], used: set[str]) -> None:
    pictures = await app.shelf.images.read(used)
    try:
        files.download(name, ".inchmat.json", backups.parts(saved, sheets, pictures))
    except BadInput as error:
        advice = "Export the encounters one at a time." if len(saved) > 1 else ""
        raise BadInput(f"Nothing was exported, as the file could not be opened again. {error} {advice}") from None
    if lost := len(used) - len(pictures):
        app.tell(Notice(f"The export lacks {counted(lost, 'image')} that this browser's storage no longer has."))


async def export(app: App, _: str) -> None:
    fight = await latest_fight(app)
    await _download(app, fight.state.name, [saves.save(fight)], (), backups.images_of(fight))


async def export_all(app: App, _: str) -> None:
    shelf, fight = app.shelf, await latest_fight(app)
    saved, used, unreadable = [saves.save(fight)], backups.images_of(fight), []
    for entry in await shelf.entries():
        if entry.key != app.keeper.key and entry.status != "deleted":
            # One damaged encounter would get the whole file refused.
            try:
                found = await shelf.load(entry.key)
            except BadInput:
                unreadable.append(entry.name)
                continue
            if found:
                saved.append(saves.save(found[0]))
                used |= backups.images_of(found[0])
    sheets = await shelf.sheets()
    await _download(app, "inchmat-everything", saved, sheets, (used | {sheet.portrait for sheet in sheets}) - {""})
    if unreadable:
        raise BadInput(f"Left out as damaged: {listed(unreadable)}. Each can be exported by itself under Encounters.")


async def save_log(app: App, _: str) -> None:
    fight = await latest_fight(app)
    lines = [fight.state.name]
    for event in fight.log:
        sums = " ".join(filter(None, (event.detail, f"({event.rule})" * bool(event.rule))))
        lines.append(f"\n{event.text}" if event.kind == "round" else f"{event.text}  {sums}".rstrip())
    files.download(f"{fight.state.name} log", ".txt", "\n".join([*lines, ""]).encode(), "text/plain")
