from playwright.sync_api import expect

import engine
from engine import mage_wars
from engine.samples import sample
from tests.browser.writing import write
from tests.support import picture

MARKUP = '<img src=x onerror="window.ran=1">'


def test_a_sheet_is_checked_as_it_is_typed_and_kept_in_the_library(visit):
    table = visit()
    table.press("Add creatures", "New sheet")
    table.fill("Name", "Bog hag")
    table.fill("Speed", "fast")
    expect(table.dialog.locator(".error")).to_have_text("Speed must be a number.")
    table.press("Save")
    expect(table.dialog.get_by_role("alert")).to_contain_text("Speed must be a number.")
    table.fill("Speed", "21")
    expect(table.page.locator("#facts")).to_contain_text("4 actions and 21 squares")
    write(table, "Add a power", "Hex", "Called: Mired", "Done", "Off hand", "Done")
    table.give("face.jpg", picture((900, 1200), "JPEG"))
    expect(table.dialog.locator("image.portrait")).to_have_count(1)
    table.press("Save and add")
    expect(table.dialog).to_contain_text("Your sheets")
    table.reload()
    expect(table.unit("Bog hag").locator("image.portrait")).to_have_count(1)
    table.press("Add creatures")
    table.fill("Search the library", "hag")
    expect(table.dialog.locator("li")).to_have_count(1)
    table.press("Delete Bog hag", "Put it back", "Add 1 Bog hag", "Done")
    sheet = list(table.fight().state.units.values())[-1].sheet
    assert (sheet.name, sheet.repertoire[0].results[0].effect.name, bool(sheet.off), bool(sheet.portrait)) == (
        "Bog hag 2",
        "Mired",
        True,
        True,
    )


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
