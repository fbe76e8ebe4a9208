import io

from PIL import Image
from playwright.sync_api import expect

import engine
from engine import mage_wars
from engine.samples import sample

MARKUP = '<img src=x onerror="window.ran=1">'


def picture(size=(64, 64), kind="PNG", colour="teal"):
    data = io.BytesIO()
    Image.new("RGB", size, colour).save(data, kind)
    return data.getvalue()


def test_four_heroes_and_ten_foes_take_a_dozen_taps(visit):
    table = visit("", touch=True)
    heroes = (f"Add 1 {name}" for name in ("Knight", "Duellist", "Mage", "Ranger"))
    table.press(
        "Menu", "New encounter", "Create", *heroes, "Foes", "Add 6 Goblin", "Add 3 Wolf", "Add 1 Ogre", "Done", "Start"
    )
    units = table.units()
    assert [unit["name"] for unit in units[4:10]] == [f"Goblin {n}" for n in range(1, 7)]
    assert len({tuple(unit["at"]) for unit in units}) == 14 and sum(unit["active"] for unit in units) == 1


def test_a_sheet_is_checked_as_it_is_typed_and_kept_in_the_library(visit):
    table = visit()
    table.press("Add units", "New sheet")
    table.fill("Name", "Bog hag")
    table.fill("Speed", "fast")
    expect(table.dialog.locator(".error")).to_have_text("Speed must be a number.")
    table.press("Save")
    expect(table.dialog.get_by_role("alert")).to_contain_text("Speed must be a number.")
    table.fill("Speed", "21")
    expect(table.page.locator("#facts")).to_contain_text("4 actions and 21 squares")
    table.press("Add spell", "Add effect", "Add off hand")
    table.page.locator("[id='field-spells.0.effect.name']").fill("Mired")
    table.give("face.jpg", picture((900, 1200), "JPEG"))
    expect(table.dialog.locator("image.portrait")).to_have_count(1)
    table.press("Save and add")
    expect(table.dialog).to_contain_text("Your sheets")
    table.reload()
    expect(table.unit("Bog hag").locator("image.portrait")).to_have_count(1)
    table.press("Add units")
    table.fill("Search the library", "hag")
    expect(table.dialog.locator("li")).to_have_count(1)
    table.press("Delete Bog hag", "Put it back", "Add 1 Bog hag", "Done")
    sheet = list(table.fight().state.units.values())[-1].sheet
    assert (sheet.name, sheet.spells[0].effect.name, bool(sheet.off), bool(sheet.portrait)) == (
        "Bog hag 2",
        "Mired",
        True,
        True,
    )


def test_several_miniatures_are_handled_as_one_undo_step(visit):
    table = visit()
    table.press("Select several")
    table.drag((5, 4), (8, 8))
    before = table.units()
    for change in (
        lambda: table.drag((7, 7), (8, 9)),
        *(lambda name=name: table.press(name) for name in ("Damage", "Copy", "Hide from players", "Remove")),
    ):
        change()
        expect(table.log).to_contain_text("Sir Aldric", use_inner_text=True)
        after = table.page.locator("#miniatures").inner_html()
        table.press("Undo")
        assert (
            table.units() == before
            and table.button("Undo").is_disabled()
            and after != table.page.locator("#miniatures").inner_html()
        )


def test_a_roster_lands_as_one_undo_step_and_a_bad_one_not_at_all(visit):
    table = visit()
    table.give("bad.csv", b"name,hp\nOrc,9\nImp,lots\n")
    expect(table.alert).to_contain_text("Row 3, column “hp”")
    table.give("foes.csv", "Friday\r\nNAME;Count;HP;Colour\r\nTröll;3;41,0;green\r\n".encode("cp1252"))
    expect(table.dialog).to_contain_text("“Colour”")
    table.press("Import")
    assert table.hp("Tröll 3") == 41
    table.press("Undo")
    assert len(table.units()) == 7
    table.press("Add units", "Spreadsheet")
    table.page.locator("#cells").fill(table.download("Export these units").decode("utf-8-sig"))
    assert table.download("Get a template").startswith(b"\xef\xbb\xbfname,side,count,hp")
    table.press("Read the cells", "Import")
    assert table.hp("Grubb 2") == 80


def test_users_text_stays_text(visit):
    sheet = mage_wars.Sheet(MARKUP, notes=MARKUP, main=mage_wars.Weapon(MARKUP))
    fight = sample("mage-wars").do(engine.Edit("u1", sheet, MARKUP)).do(engine.Configure(name=MARKUP))
    table = visit(fight.do(engine.AddEffect(["u1"], mage_wars.Effect(MARKUP))))
    table.keys("s", "o")
    expect(table.dialog).to_contain_text(MARKUP)
    table.keys("Escape")
    table.menu("Encounters")
    expect(table.dialog).to_contain_text(MARKUP)
    assert not table.page.locator("img").count() and not table.page.evaluate("window.ran")
    policy = table.page.locator("meta[http-equiv=Content-Security-Policy]").get_attribute("content")
    assert "default-src 'self'" in policy and "http" not in policy and "*" not in policy


def test_a_half_made_sheet_is_not_lost_to_escape(visit):
    table = visit()
    table.press("Add units", "New sheet")
    table.fill("Name", "Brunhilde")
    table.keys("Escape")
    expect(table.dialog).to_contain_text("not saved")
    expect(table.page.get_by_label("Name", exact=True).first).to_have_value("Brunhilde")
    table.press("Discard them")
    expect(table.button("New sheet")).to_be_visible()
