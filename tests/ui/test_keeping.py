import engine
from engine import mage_wars
from engine.samples import sample
from tests.browser.table import expect


def test_a_link_opens_as_a_copy_and_a_cut_one_says_so(visit):
    table = visit()
    table.press("End turn")
    table.menu("Share a link")
    link = table.dialog.locator("textarea").input_value()
    expect(table.dialog).to_contain_text("opens only on this computer")
    copy = table.again(link)
    assert copy.actor() == "Maelis" and copy.page.url != table.page.url and "#" not in copy.page.url
    copy.page.goto(copy.page.url + link[link.index("#") :][:-40])
    expect(copy.alert).to_contain_text("cut short")


def test_encounters_are_named_copied_deleted_restored_and_continued(visit):
    table = visit(
        sample("mage-wars")
        .do(engine.ChangeHp(["u1"], -9))
        .do(engine.AddEffect(["u1"], mage_wars.Effect("Curse", "always")))
    )
    table.menu("Next encounter")
    table.press("Go on")
    expect(table.page.locator("h1")).to_have_text("Ambush at the toll gate 2")
    assert [unit["hp"] for unit in table.units()] == [25, 48, 28] and "Curse" in table.unit("Kestrel").inner_text()
    table.menu("Encounters")
    for old, new in (("Ambush at the toll gate 2", "Crypt"), ("Ambush at the toll gate", "Ambush, won")):
        table.press(f"Rename {old}")
        table.fill("Name", new)
        table.press("OK")
        expect(table.button(f"Rename {new}")).to_be_visible()
        expect(table.page.locator("h1")).to_have_text("Crypt")
    table.press("Copy Crypt")
    expect(table.dialog).to_contain_text("Crypt (copy)")
    table.press("Delete Crypt")
    expect(table.page.locator("h1")).to_have_text("Crypt (copy)")
    table.press("Restore Crypt", "Delete Crypt (copy)", "Erase Crypt (copy) for good", "Erase it")
    expect(table.dialog.locator("li")).to_have_count(2)
    table.hit(table.dialog.locator(".item", has_text="Ambush"))
    expect(table.unit("Grubb")).to_be_visible()
