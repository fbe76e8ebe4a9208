import pytest

import engine
from engine import mage_wars
from engine.formats.links import to_fragment
from engine.samples import sample
from tests.browser.table import expect


def test_a_link_opens_as_a_copy_and_a_cut_one_says_so(visit):
    table = visit()
    table.press("End turn")
    table.menu("Link for another GM")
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
    table.menu("Go to…")
    table.press("Go on")
    expect(table.page.locator("h1")).to_have_text("Ambush at the toll gate 2")
    assert [unit["hp"] for unit in table.units()] == [25, 48, 28]
    expect(table.unit("Kestrel")).to_contain_text("Curse")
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


def test_a_reload_resumes_with_fifty_undo_steps_and_a_sample_overwrites_nothing(visit):
    table = visit()
    table.drag((7, 7), (11, 8))
    table.act("Rapier", "Snik")
    before = table.fight()
    table.keys(*"e" * 55)
    after = table.fight()
    table.reload()
    assert table.fight() == after
    table.keys(*["Control+z"] * 55)
    table.visit("./")
    assert table.fight().state == before.state
    table.visit("?sample=mage-wars")
    table.menu("Encounters")
    expect(table.dialog.locator("li")).to_have_count(2)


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


@pytest.mark.parametrize("way", ["file", "link"])
def test_no_file_or_link_replaces_an_unsaved_fight_without_asking(visit, way):
    table = visit()
    table.fill_storage()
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


def test_a_damaged_encounter_is_set_aside_and_can_be_exported(visit):
    table = visit()
    table.overwrite('{"format": "inchmat-enc')
    table.reload()
    expect(table.alert).to_contain_text("set aside")
    table.menu("Encounters")
    assert table.download("Export Ambush at the toll gate") == b'{"format": "inchmat-enc'
