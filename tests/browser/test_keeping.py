import json
import random

import pytest
from playwright.sync_api import expect

import engine
from engine.formats.links import to_fragment
from engine.samples import sample
from tests.support import FIXTURES
from tools import browsing

FROZEN = (FIXTURES / "format-1.inchmat.json").read_bytes()
STORE = """([store, key, value]) => new Promise(done => {
  indexedDB.open('inchmat').onsuccess = ({target: {result: db}}) => {
    const shelf = db.transaction(store, 'readwrite').objectStore(store);
    (value ? shelf.put(value, key) : shelf.count()).onsuccess = ({target}) => done(target.result);
  };
})"""


def test_a_reload_resumes_with_fifty_undo_steps_and_a_sample_overwrites_nothing(visit, site):
    table = visit()
    table.drag((7, 7), (11, 8))
    table.act("Rapier", "Snik")
    before = table.fight()
    table.keys(*"e" * 55)
    after = table.fight()
    table.reload()
    assert table.fight() == after
    table.keys(*["Control+z"] * 55)
    table.saved()
    table.page.goto(site)
    browsing.ready(table.page)
    assert table.fight().state == before.state
    table.page.goto(f"{site}?sample=mage-wars")
    browsing.ready(table.page)
    table.menu("Encounters")
    expect(table.dialog.locator("li")).to_have_count(2)


def test_closing_at_twenty_random_moments_loses_nothing_that_was_shown_as_saved(visit):
    # Counted from the order, as the log shows only its last lines.
    script = """; window.turnsEnded = () => document.querySelectorAll('.chip.done').length
      + document.querySelectorAll('.chip').length * (document.querySelector('#round b').innerText.match(/\\d+/) - 1);"""
    table, rng, shown = visit(script=script), random.Random(1), 0
    for _ in range(20):
        assert table.page.evaluate("turnsEnded()") >= shown
        # The page goes on playing until it is closed, which is after any number of its tasks.
        noted = table.page.evaluate(
            """tasks => new Promise(done => {
              let shown = 0, count = 0;
              const task = () => {
                if (document.querySelector('[data-save=saved]')) shown = turnsEnded();
                if (count++ === tasks) done(shown);
                if (count % 8 === 1 && count < 32) document.querySelector('#end-turn').click();
                setTimeout(task);
              };
              task();
            })""",
            rng.randrange(32),
        )
        address, context, shown = table.page.url, table.page.context, max(shown, noted)
        table.page.close()
        table = type(table)(context.new_page(), wait=False)
        table.page.goto(address)
        browsing.ready(table.page)
    assert table.page.evaluate("turnsEnded()") >= shown > 10


@pytest.mark.parametrize("locks", [True, False])
def test_a_stale_tab_never_overwrites_a_newer_save(visit, locks):
    first = visit(locks=locks)
    first.saved()
    second = first.again()
    if locks:
        expect(second.alert).to_contain_text("open in another tab")
    first.press("End turn", "End turn")
    first.saved()
    second.drag((7, 7), (9, 7))
    second.press("Take over")
    expect(second.page.locator(".who h2")).to_have_text("Snik")
    assert second.at("Kestrel") == (7, 7)
    second.press("End turn")
    second.saved()
    first.press("End turn")
    expect(first.alert).to_contain_text("open in another tab")
    second.reload()
    assert second.actor() == "Sir Aldric"


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        (
            "IDBObjectStore.prototype.put = () => { throw new DOMException('', 'QuotaExceededError'); };",
            "storage is full",
        ),
        ("IDBFactory.prototype.open = () => { throw new DOMException('', 'SecurityError'); };", "private mode"),
    ],
)
def test_a_failed_save_is_shown_with_a_way_to_export(visit, script, cause):
    table = visit("", script=script)
    table.press("End turn")
    expect(table.alert).to_contain_text(cause)
    assert json.loads(table.download("Export a copy"))["encounters"][0]["cursor"] == 1


@pytest.mark.parametrize("way", ["file", "link"])
def test_no_file_or_link_replaces_an_unsaved_fight_without_asking(visit, way):
    table = visit(script="IDBObjectStore.prototype.put = () => { throw new DOMException('', 'QuotaExceededError'); };")
    table.press("End turn")
    other = sample("entwined")
    if way == "file":
        table.give("fen.json", engine.save(other))
    else:
        table.page.goto(table.page.url + to_fragment(other))
    expect(table.alert).to_contain_text("would be lost")
    assert table.actor() == "Maelis"
    table.press("Leave anyway")
    expect(table.unit("Mudmaw")).to_be_visible()


def test_everything_goes_to_another_browser_with_its_images(visit):
    table = visit()
    table.give("all.json", FROZEN)
    expect(table.page.locator("#status")).to_contain_text("2 encounters and 2 new sheets")
    table.give("all.json", FROZEN)
    expect(table.page.locator("#status")).to_contain_text("2 encounters and 0 new sheets")
    assert table.page.evaluate(STORE, ["images", None, None]) == 2
    table.menu("Encounters")
    everything, other = table.download("Export everything"), visit()
    dropped = other.page.evaluate_handle(
        "text => { const d = new DataTransfer(); d.items.add(new File([text], 'all.json')); return d; }",
        everything.decode(),
    )
    other.page.dispatch_event("main", "drop", {"dataTransfer": dropped})
    expect(other.page.locator("#status")).to_contain_text("5 encounters and 2 new sheets")
    expect(other.page.locator("#picture image")).to_have_count(1)
    assert other.fight() == engine.load(json.dumps(json.loads(FROZEN)["encounters"][0]))


def test_a_bad_file_gives_a_message_and_changes_nothing(visit):
    table = visit()
    before = table.fight()
    bad = {
        "empty": b"",
        "cut short": FROZEN[:900],
        "neither": b'{"a": 1}',
        "64 levels": b"[" * 50_000,
        "newer version": FROZEN.replace(b'"version":1', b'"version":7'),
        "not a kind": bytes(range(256)) * 4,
        "damaged": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x09\0\0\0\x09" + bytes(40),
    }
    for cause, data in bad.items():
        table.give("file.json", data)
        expect(table.alert).to_contain_text(cause)
    assert table.fight() == before


def test_a_damaged_encounter_is_set_aside_and_can_be_exported(visit):
    table = visit()
    table.saved()
    table.page.evaluate(STORE, ["encounters", table.page.url.partition("=")[2], '{"format": "inchmat-enc'])
    table.reload()
    expect(table.alert).to_contain_text("set aside")
    table.menu("Encounters")
    assert table.download("Export Ambush at the toll gate") == b'{"format": "inchmat-enc'


def test_safari_users_are_reminded_to_export_and_every_stored_name_is_ours(visit):
    table = visit(script="Object.defineProperty(navigator, 'vendor', {value: 'Apple Computer, Inc.'});")
    table.press("End turn")
    table.reload()
    expect(table.page.locator("#status")).to_contain_text("export first, then open the file there")
    names = table.page.evaluate(
        "async () => [...await indexedDB.databases(), ...(await navigator.locks.query()).held].map(d => "
        "d.name).concat(Object.keys(localStorage))"
    )
    assert len(names) >= 3 and all(name.startswith("inchmat") for name in names)


def test_on_the_home_screen_there_is_no_reminder(visit):
    table = visit(script="Object.defineProperty(navigator, 'vendor', {value: 'Apple'}); navigator.standalone = true;")
    table.press("End turn")
    table.reload()
    expect(table.page.locator("#status")).to_be_empty()
