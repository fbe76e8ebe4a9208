"""Folders, and the party's way from one encounter to another (X18)."""

import lxml.html

import engine
from engine.commands.edit_map import Draw
from engine.commands.groups import SetGroup
from engine.formats import backups
from engine.model.units import Group
from tests.browser.table import expect
from tests.support import arena, box, cast

SHEET = engine.mage_wars.Sheet


def road():
    return cast("mage-wars").do(engine.ChangeHp(("a",), -7)).renamed("Road")


def crypt():
    fight = arena("mage-wars", engine.Board(20, 12), g=(SHEET("Ghoul"), "foes", (15, 5)))
    return fight.do(Draw(walls=box(12, 2, 6, 6))).do(engine.SetFog("sight")).renamed("Crypt", "Barrows")


def campaign(visit, *others):
    """With the road open."""
    table = visit(road())
    table.saved()
    home = table.page.url
    for fight in others:
        table.give("prepared.inchmat.json", backups.write([engine.save(fight)], (), {}))
    table.visit(home)
    return table


def choose(table, name):
    table.hit(table.dialog.locator(".item").filter(has=table.page.get_by_text(name, exact=True)))


def folders(table):
    sections = (lxml.html.fromstring(table.dialog.inner_html())).iter("section")
    return {each.findtext(".//h3"): sorted(name.text for name in each.iter("b")) for each in sections}


def test_encounters_are_filed_searched_renamed_and_taken_out(visit):
    table = campaign(visit, crypt(), crypt().renamed("Tower", ""))
    table.menu("Encounters")
    assert folders(table) == {"Barrows": ["Crypt"], "In no folder": ["Road", "Tower"]}
    table.press("Folder for Road", "Barrows", "Folder for Tower")
    table.fill("Folder", "  BARROWS ")
    table.press("OK")
    assert folders(table) == {"Barrows": ["Crypt", "Road", "Tower"]}
    table.press("Rename the folder Barrows")
    table.fill("Folder", "<b>Hills</b>")
    table.press("OK", "Folder for Tower", "No folder", "Close")
    table.reload()
    table.menu("Encounters")
    assert folders(table) == {"<b>Hills</b>": ["Crypt", "Road"], "In no folder": ["Tower"]}
    table.fill("Search the encounters", "hills cr")
    expect(table.dialog.locator(".item")).to_have_count(1)
    table.press("Close")
    assert table.fight().state.folder == "<b>Hills</b>"


def test_the_party_goes_to_a_prepared_map_and_back_with_its_wounds_and_is_not_doubled(visit):
    table = campaign(visit, crypt())
    players, hurt = table.players(), table.hp("A")
    table.menu("Take the party to…")
    choose(table, "Crypt")
    players.heard(table)
    assert "Ghoul" not in players.page.content() and not table.fight().state.fog.revealed
    table.tap((3, 9))
    assert (table.at("A"), table.hp("A")) == ((3, 9), hurt)
    table.press("Explore")
    players.heard(table)
    assert [unit["name"] for unit in players.units()] == ["A"]
    table.menu("Take the party to…")
    table.dialog.get_by_label("The party has rested").check()
    choose(table, "Road")
    assert [unit["name"] for unit in table.units()] == ["A", "B", "C"] and table.hp("A") == hurt + 7
    table.press("Undo")
    assert table.hp("A") == hurt


def test_the_party_stays_where_it_is_if_it_cannot_come(visit):
    table = campaign(visit, cast("entwined").renamed("Duel"), crypt())
    table.menu("Take the party to…")
    choose(table, "Duel")
    expect(table.page.get_by_text("The party plays Mage Wars PnP, and “Duel” is for Entwined.")).to_be_visible()
    expect(table.page.locator("h1")).to_have_text("Road")


def test_with_no_party_or_nowhere_to_go_it_says_so(visit):
    for fight, words in ((road(), "no other encounter yet"), (crypt(), "nobody to take")):
        table = visit(fight)
        table.menu("Take the party to…")
        expect(table.dialog).to_contain_text(words)


def test_the_next_encounter_on_this_map_keeps_the_foes_not_met_and_the_folder(visit):
    fight = road().renamed("Road", "Barrows").do(SetGroup(("c",), Group("Lurkers"))).do(engine.Start())
    table = visit(fight.do(engine.ChangeHp(("b",), -999)))
    table.menu("Next encounter")
    expect(table.dialog).to_contain_text("Left behind: C.")
    table.dialog.get_by_label("Stay on this map").check()
    expect(table.dialog).to_contain_text("Kept: C.")
    table.fill("Folder", "barrows ")
    table.press("Go on")
    state = table.fight().state
    assert (state.name, state.folder, list(state.units)) == ("Road 2", "Barrows", ["a", "c"])
    assert state.units["c"].group == Group("Lurkers")
