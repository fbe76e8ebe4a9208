"""“Saved” is true, and what is exported or damaged comes back."""

import pytest
from playwright.sync_api import expect

from engine import mage_wars
from engine.formats import backups
from tests.support import picture

CONNECTIONS = """{
  window.connections = new Set();
  const transaction = IDBDatabase.prototype.transaction;
  IDBDatabase.prototype.transaction = function (...parts) {
    connections.add(this);
    return transaction.apply(this, parts);
  };
}"""
LEAVING = "() => !dispatchEvent(new Event('beforeunload', {cancelable: true}))"


def with_map(table):
    table.give("Crypt 24x16.png", picture((1680, 1120)))
    table.press("Import")
    table.saved()
    return table


@pytest.mark.parametrize("reloaded", [False, True])
def test_cleared_storage_gets_the_fight_and_its_picture_back(visit, site, reloaded):
    table = with_map(visit())
    if reloaded:
        table.reload()
    expect(table.page.locator("#picture image")).to_have_count(1)
    table.fingers.send("Storage.clearDataForOrigin", {"origin": site.rsplit("/", 2)[0], "storageTypes": "indexeddb"})
    table.press("End turn")
    table.saved()
    assert not table.alert.inner_text() and len(table.exported().images) == 1
    table.reload()
    expect(table.page.locator("#picture image")).to_have_count(1)
    assert table.actor() == "Maelis"


def test_a_picture_that_storage_has_lost_is_said_to_be_missing(visit):
    table = with_map(visit())
    table.page.evaluate(
        """() => new Promise(done => indexedDB.open('inchmat').onsuccess = ({target}) =>
          target.result.transaction('images', 'readwrite').objectStore('images').clear().onsuccess = () => done())"""
    )
    table.reload()
    expect(table.alert).to_contain_text("picture is not in this browser's storage")
    table.press("Export")
    expect(table.alert).to_contain_text("lacks 1 image")


def test_a_dropped_connection_is_opened_again(visit):
    table = visit(script=CONNECTIONS)
    table.saved()
    table.page.evaluate("connections.forEach(each => each.close())")
    table.press("End turn")
    table.reload()
    assert table.actor() == "Maelis"


def test_a_fault_of_storage_is_not_blamed_on_private_mode(visit):
    table = visit()
    table.saved()
    table.page.evaluate(
        "() => { IDBDatabase.prototype.transaction = () => { throw new DOMException('', 'InvalidStateError'); }; }"
    )
    table.press("End turn")
    expect(table.alert).to_contain_text("The browser closed its storage")
    assert table.page.evaluate(LEAVING)


def test_lasting_storage_is_asked_for_once_there_is_work_to_keep(visit):
    table = visit(script="window.asked = 0; if (navigator.storage) navigator.storage.persist = async () => !!++asked;")
    table.saved()
    assert table.page.evaluate("asked") == 0
    table.press("End turn", "End turn")
    table.saved()
    assert table.page.evaluate("asked") == 1


def test_a_half_made_sheet_outlasts_a_reload_two_escapes_and_a_dropped_file(visit):
    table = visit()
    table.press("Add creatures", "New sheet")
    table.saved()
    assert not table.page.evaluate(LEAVING)
    table.fill("Name", "Brunhilde")
    assert table.page.evaluate(LEAVING)
    table.keys("Escape", "Escape", "Escape")
    table.give("foes.csv", b"name\nOrc\n")
    expect(table.dialog.get_by_role("alert")).to_contain_text("Save or close the sheet first")
    expect(table.dialog.get_by_label("Name", exact=True).first).to_have_value("Brunhilde")
    table.press("Save")
    assert not table.page.evaluate(LEAVING)


def test_a_librarys_portraits_arrive_in_one_redraw(visit):
    images = {f"face-{n}": picture(colour=(n, 0, 0)) for n in range(30)}
    table = visit()
    table.give("all.json", backups.write([], [mage_wars.Sheet(key, portrait=key) for key in images], images))
    table.page.evaluate(
        """() => { window.counts = new Set(); const dialog = document.querySelector('dialog');
        new MutationObserver(() => counts.add(dialog.querySelectorAll('image.portrait').length))
          .observe(dialog, {subtree: true, childList: true}); }"""
    )
    table.press("Add creatures")
    expect(table.dialog.locator("image.portrait")).to_have_count(20)
    assert table.page.evaluate("[...counts]") == [0, 20]
    table.press("Show more")
    expect(table.dialog.locator("image.portrait")).to_have_count(30)
    assert table.page.evaluate("[...counts]") == [0, 20, 30]
