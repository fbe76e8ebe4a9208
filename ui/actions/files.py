"""The one entrance for files, and all the ways out."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from engine.formats import backups, images, links, saves, uvtt
from engine.formats.text import read_json, read_text
from engine.limits import BadInput
from engine.words import counted, listed

from ..browser import device, dom, files
from ..browser.database import ask_to_persist
from ..desk import Notice
from ..keeping.shelf import new_key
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
            await _take(app, file.name, await files.read(file))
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

    if images.is_image(data):
        if app.dialog and app.dialog.takes_image:
            await app.dialog.take_image(data)
            return
        fitted, width, height = await files.fitted(data)
        guess = images.guess_grid(name, width, height)
        drawn = uvtt.Map(width / guess.pixels_per_square, height / guess.pixels_per_square, image=fitted)
        app.show(MapImport(app, drawn, guess))
        return
    if name.lower().endswith((".png", ".jpg", ".jpeg", ".webp", ".gif", ".heic", ".avif", ".bmp", ".svg")) and data:
        images.sniff(data)
    text = read_text(data)
    if not (name.lower().endswith(_JSON_ENDINGS) or text.lstrip().startswith("{")):
        pasted_cells(app, text)
    elif uvtt.is_map(document := read_json(text)):
        drawn = uvtt.from_document(document)
        app.show(MapImport(app, drawn._replace(image=(await files.fitted(drawn.image))[0]) if drawn.image else drawn))
    elif backups.is_ours(document):
        await _restore(app, backups.from_document(document))
    else:
        raise BadInput("It is neither an Inchmat export nor a Universal VTT map.")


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
    if fights and app.keeper.status != "failed":
        key = next(iter(fights))
        app.open(fights[key], key, 1)
    app.inform(f"Imported {news}, beside what was here.")


def _open_copy(app: App, backup: backups.Backup) -> None:
    """It opens even where storage has failed, which is when an export is needed most."""
    for key, data in backup.images.items():
        app.shelf.add_image(data, key)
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

    address = device.page_address() + links.to_fragment(app.fight)
    app.show(Link(app, address, await files.copy_text(address)))


async def export(app: App, _: str) -> None:
    fight = app.fight
    pictures = await app.shelf.images(backups.images_of(fight))
    files.download(fight.state.name, ".inchmat.json", backups.write([saves.save(fight)], images=pictures))
    ask_to_persist()


async def export_all(app: App, _: str) -> None:
    shelf, saved = app.shelf, [saves.save(app.fight)]
    used, unreadable = backups.images_of(app.fight), []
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
    pictures = await shelf.images((used | {sheet.portrait for sheet in sheets}) - {""})
    files.download("inchmat-everything", ".inchmat.json", backups.write(saved, sheets, pictures))
    ask_to_persist()
    if unreadable:
        raise BadInput(f"Left out as damaged: {listed(unreadable)}. Each can be exported by itself under Encounters.")


def save_log(app: App, _: str) -> None:
    lines = [app.state.name]
    for event in app.fight.log:
        sums = " ".join(filter(None, (event.detail, f"({event.rule})" * bool(event.rule))))
        lines.append(f"\n{event.text}" if event.kind == "round" else f"{event.text}  {sums}".rstrip())
    files.download(f"{app.state.name} log", ".txt", "\n".join([*lines, ""]).encode(), "text/plain")
