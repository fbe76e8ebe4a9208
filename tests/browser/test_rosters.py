"""Rosters in a real browser: the decoder, the way from a first visit to a first turn, and the library's storage."""

from playwright.sync_api import expect

from tests.browser.table import STORE
from tests.browser.test_first_minute import FAULTS
from tests.support import ROOT
from tests.workbooks import workbook
from tools import browsing

ROSTER = "name,hp\r\nSeñor Tröll,41\r\n"


def test_the_decoder_is_fetched_for_the_first_roster_and_again_if_that_failed(visit):
    table = visit(noisy=True, cold=True)
    fetched = "performance.getEntriesByType('resource').filter(each => each.name.endsWith('decoder.zip')).length"
    assert table.page.evaluate(fetched) == 0
    for failure in (lambda route: route.abort(), lambda route: route.fulfill(body="<h1>Sign in to this network</h1>")):
        table.page.route("**/decoder.zip", failure)
        table.give("foes.csv", ROSTER.encode())
        expect(table.alert).to_contain_text("did not download")
        table.page.unroute_all()
    asked = []
    table.page.on("request", lambda request: asked.append(request.url.rpartition("/")[2]))
    files = [ROSTER.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252")]
    for data in (*files, ROSTER.replace("\n", "").encode("mac-roman")):
        table.give("foes.csv", data)
        expect(table.dialog.locator("tbody th")).to_have_text("Señor Tröll")
        table.press("Close")
    assert asked == ["decoder.zip"]


def test_a_workbook_fetches_its_own_reader_and_offers_its_sheets(visit):
    table, asked = visit(cold=True), []
    table.page.on("request", lambda request: asked.append(request.url.rpartition("/")[2]))
    table.give("friday.xlsx", workbook(Foes=[("Name", "HP"), ("Orc", "=2+7")], Party=[("Name", "HP"), ("Zoë", 41)]))
    table.choose("Sheet", "Party")
    table.press("Import")
    assert table.hp("Zoë") == 41 and {"workbook.zip", "decoder.zip"} & {*asked} == {"workbook.zip"}
    for encoding, label, name in (("cp932", "Japanese (Shift JIS)", "狼"), ("cp1251", "Cyrillic (Windows)", "Волк")):
        table.give("foes.csv", f"name,hp\n{name},11\n".encode(encoding))
        table.choose("Encoding, if letters look wrong", label)
        table.press("Import")
        assert table.hp(name) == 11


def test_the_notes_of_a_preview_can_be_read_on_a_phone(visit):
    table = visit(size=browsing.PHONE, touch=True)
    table.give("foes.csv", b"Name,HP,AC,Speed,Size,Lair\nOoze,9,8,20,Large,Under the old mill by the black weir\n")
    notes = table.dialog.locator(".results td").last
    expect(notes).to_contain_text("black weir")
    assert notes.evaluate("td => td.scrollWidth <= td.clientWidth && td.getBoundingClientRect().right <= innerWidth")


def test_a_first_roster_opens_offline(visit):
    with browsing.served() as root:
        table = visit(root=root, service_workers="allow")
        table.page.wait_for_function("navigator.serviceWorker.controller")
    # The server is gone now.
    table.give("foes.csv", ROSTER.encode("cp1252"))
    table.press("Import")
    assert table.hp("Señor Tröll") == 41


def test_five_taps_lead_from_a_first_visit_to_the_first_turn_of_ones_own_spreadsheet(visit):
    table = visit("", browsing.PHONE, touch=True)
    table.press("Your own fight", "Any game")
    with table.page.expect_file_chooser() as chooser:
        table.press("From a spreadsheet")
    cells = b"Creature,PC/NPC,Hit Points,Init,Size,Lair\nAsh,PC,22/30,+99,Medium,\nOoze,NPC,4d6,0,varies,Bog\n"
    chooser.value.set_files({"name": "friday.csv", "mimeType": "text/csv", "buffer": cells})
    table.until(table.button("Import"))
    table.page.evaluate((ROOT / "node_modules/axe-core/axe.min.js").read_text("utf-8"))
    assert table.page.evaluate(FAULTS, "dialog") == []
    table.press("Import", "Start")
    assert (table.actor(), table.hp("Ash"), table.hp("Ooze")) == ("Ash", 22, 14)
    expect(table.button("End turn")).to_be_visible()


def test_a_damaged_sheet_in_the_library_costs_only_itself(visit):
    table = visit()
    table.give("foes.csv", "name,notes\nTröll,Grün\nOrc,grün\nImp,red\n".encode())
    table.press("The library", "Import", "Done")
    table.page.evaluate(STORE, ["sheets", "mage-wars/sheet:Orc", '{"notes":"grün'])
    table.press("Add creatures")
    table.fill("Search the library", "GRÜN")
    expect(table.dialog.locator("li b")).to_have_text(["Tröll"])
