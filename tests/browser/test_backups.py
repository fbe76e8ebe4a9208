"""An evening comes back from a backup that nobody asked for."""

import re
from pathlib import Path

from playwright.sync_api import expect

from engine.formats import backups
from tests.support import picture

from .table import is_backup

# The picker is the browser's own window, which no test can press. The folder and its handle are real.
PICKER = """window.showDirectoryPicker = async () =>
  (await navigator.storage.getDirectory()).getDirectoryHandle('Campaign', {create: true});"""
IN_FOLDER = """async () => {
  const found = {};
  for await (const [name, file] of await showDirectoryPicker()) found[name] = await (await file.getFile()).text();
  return Object.keys(found).sort().map(name => found[name]);
}"""


def everything(table):
    backup = backups.read(table.download("Menu", "Export everything"))
    played = [(fight, lineage) for fight, lineage in backup.encounters() if fight.can_undo]
    return played, backup.library(), backup.images


def end_the_fight(table):
    with table.page.expect_download(is_backup) as download:
        table.menu("End the fight")
    return download.value


def test_an_evening_comes_back_after_the_browser_has_cleared_its_storage(visit, site):
    table = visit()
    table.give("Crypt 24x16.png", picture((1680, 1120)))
    table.press("Import", "Add creatures", "New sheet")
    table.fill("Name", "Brunhilde")
    table.press("Save", "Done", "End turn")
    end_the_fight(table)
    table.press("Next encounter…", "Start a campaign")
    table.fill("A new campaign called", "Barrows")
    table.press("OK", "Go on", "Add creatures", "Add 3 Brunhilde", "Done")
    table.keys("Escape")
    table.press("Start", "End turn")
    backup = end_the_fight(table)
    assert re.fullmatch(r"inchmat-backup-\d{4}-\d\d-\d\d-\d{6}\.inchmat\.json", backup.suggested_filename)
    table.press("Close")
    evening, address = everything(table), table.page.url
    assert [len(part) for part in evening] == [2, 1, 1]

    table.page.goto(f"{site}licences.txt")
    table.fingers.send("Storage.clearDataForOrigin", {"origin": site.rsplit("/", 2)[0], "storageTypes": "all"})
    table.page.goto(address)
    table.ready()
    assert everything(table) == ([], [], {})
    with table.page.expect_file_chooser() as chooser:
        table.press("Open a backup")
    chooser.value.set_files(
        {"name": backup.suggested_filename, "mimeType": "", "buffer": Path(backup.path()).read_bytes()}
    )
    expect(table.page.locator("#status")).to_contain_text("Imported 2 encounters, 1 new sheet and 1 campaign.")
    table.reload()
    assert everything(table) == evening and table.exported().campaigns[0].name == "Barrows"


def test_a_folder_is_offered_and_is_still_used_after_a_reload(visit):
    table, downloads = visit(script=PICKER), []
    end_the_fight(table)
    table.press("Choose a folder")
    expect(table.dialog).to_contain_text("Backups are now kept in “Campaign”.")
    table.page.on("download", downloads.append)
    table.visit("?sample=entwined")
    table.menu("End the fight")
    latest = backups.read(table.page.evaluate(IN_FOLDER)[-1].encode())
    assert [fight.state.game for fight in latest.fights] == ["entwined", "mage-wars"] and not downloads
