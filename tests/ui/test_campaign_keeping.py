"""Campaigns in storage and in backups: the folders of release 2, and the way to a second browser and back."""

import json

import pytest

import engine
from engine.formats import backups
from engine.journal.record import Journal, Stamp, Text
from engine.kernel.game import GAMES
from tests.browser.table import expect
from tests.campaigns import edit_hero, everything, founded, go_on, go_to, hurt, listing, look_at, names, sheets
from tests.support import FIXTURES

MAGE = next(sheet for sheet in GAMES["mage-wars"].forms.starters if sheet.name == "Mage")
# Both were written by release 2.
OLD_STORAGE = json.loads((FIXTURES / "folders-2.storage.json").read_bytes())
OLD_BACKUP = (FIXTURES / "folders-2.inchmat.json").read_bytes()


def with_folders(visit, source):
    table = visit()
    if source == "backup":
        table.give("old.inchmat.json", OLD_BACKUP)
    else:
        for store, texts in OLD_STORAGE.items():
            for key, text in texts.items():
                table.store(store, key, text)
        table.visit("?encounter=old0")
    return table


def parties(table):
    found = backups.read(everything(table)).campaigns
    return {(each.name, each.game): sorted((hero.name, hero.hp) for hero in each.party()) for each in found}


def carry(source, to):
    to.give("all.inchmat.json", everything(source))


@pytest.mark.parametrize("source", ["storage", "backup"])
def test_a_folder_becomes_a_campaign_for_each_game_and_its_encounters_open_as_they_were(visit, source):
    table = with_folders(visit, source)
    table.menu("Encounters")
    for about in ("Entwined · 1 encounter", "Mage Wars PnP · 4 encounters", "Any game · 1 encounter"):
        expect(table.dialog).to_contain_text(about)
    table.press("Close")
    assert list(listing(table)) == ["Barrows", "Side/quests", "In no campaign"]
    for name, hp in (("Road", 18), ("Ford", 35), ("Camp", 34), ("Duel", 22), ("Arena", 9)):
        look_at(table, name)
        assert table.hp("Ash") == hp
    kept = backups.read(everything(table)).fights
    assert all(fight in kept for fight in backups.read(OLD_BACKUP).fights)


@pytest.mark.parametrize("source", ["storage", "backup"])
def test_a_folders_party_is_that_of_its_latest_encounter_and_is_one_from_then_on(visit, source):
    table = with_folders(visit, source)
    go_to(table, "Camp")
    edit_hero(table, "Ash", Name="Ashen")
    assert parties(table) == {("Barrows", "mage-wars"): [("Ashen", 34), ("Bo", 30)]}
    assert [(sheet.name, sheet.notes) for sheet in backups.read(everything(table)).sheets] == [
        ("Ashen", "As first made")
    ]
    look_at(table, "Road")
    assert names(table) == ["Ash", "Cy", "Orc"]
    go_to(table, "Ford")
    assert (names(table), table.hp("Ashen")) == (["Ashen", "Bo", "Wolf"], 34)
    assert "Owes the ferryman" in engine.save(table.fight()).decode()
    look_at(table, "Arena")
    assert names(table) == ["Ash"]


def test_two_browsers_that_each_had_the_folder_come_to_one_campaign(visit):
    home, away = with_folders(visit, "storage"), with_folders(visit, "backup")
    for table, name in ((home, "Ash"), (away, "Bo")):
        look_at(table, "Camp")
        hurt(table, name, 4)
    carry(away, home)
    assert parties(home) == {("Barrows", "mage-wars"): [("Ash", 30), ("Bo", 26)]}


def give_notes(table, text, writer):
    journal = Journal(Text().changed(Stamp(writer, 1), text=text))
    kept = backups.KeptJournal(table.fight().state.campaign, journal)
    table.give("notes.inchmat.json", backups.write(journals=[kept]))


def test_a_campaign_goes_to_a_second_browser_and_back_with_what_each_changed(visit):
    home, away = founded(visit), visit("entwined")
    home.give("a.inchmat.json", backups.write(sheets=[engine.mage_wars.Sheet("A", av=0, dv=0)]))
    carry(home, away)
    look_at(away, "Road")
    go_on(away)
    edit_hero(away, "A", HP="40")
    away.menu("Party")
    away.press("Add a hero", "Add 1 Mage", "Done")
    give_notes(away, "The key is under the mat.", "away")
    edit_hero(home, "A", Name="Ash")
    hurt(home, "Bo", 3)
    give_notes(home, "The miller lies.", "home")
    for _ in range(2):
        carry(away, home)
        carry(home, away)
    expect(away.page.get_by_text("Already here: 3 encounters, 1 sheet and 1 campaign.")).to_be_visible()
    for table in (home, away):
        assert parties(table) == {("Barrows", "mage-wars"): [("Ash", 40), ("Bo", 27), ("Mage", MAGE.hp)]}
        assert listing(table)["Barrows"] == ["Road", "Road 2"] and sheets(table) == [("Ash", 40)]
        (kept,) = (each for each in backups.read(everything(table)).journals if each.journal.notes.text)
        assert sorted(kept.journal.notes.text.splitlines()) == ["The key is under the mat.", "The miller lies."]
        look_at(table, "Road 2")
        assert names(table) == ["Ash", "Bo", "Mage"]


def test_a_value_that_both_browsers_changed_keeps_the_other_sheet_in_the_library(visit):
    home, away = founded(visit), visit("entwined")
    carry(home, away)
    look_at(away, "Road")
    edit_hero(home, "A", HP="40")
    edit_hero(away, "A", HP="45")
    carry(away, home)
    expect(home.page.get_by_text("The library has “A (other version)”.")).to_be_visible()
    ((_, other),) = sheets(home)
    assert {other, home.hp("A")} == {40, 45}


def test_a_hero_who_joined_in_both_browsers_is_one_hero(visit):
    home, away = founded(visit), visit("entwined")
    carry(home, away)
    look_at(away, "Road")
    for table in (home, away):
        go_on(table)
        table.menu("Party")
        table.press("Add a hero", "Add 1 Mage", "Done")
    hurt(away, "Mage", 3)
    carry(away, home)
    carry(home, away)
    for table in (home, away):
        assert parties(table) == {("Barrows", "mage-wars"): [("A", 30), ("Bo", 30), ("Mage", MAGE.hp - 3)]}
        assert names(table) == ["A", "Bo", "Mage"] and table.hp("Mage") == MAGE.hp - 3
        go_on(table)
        assert names(table) == ["A", "Bo", "Mage"]


def test_an_old_backup_takes_nothing_back(visit):
    table = founded(visit)
    old = everything(table)
    edit_hero(table, "A", Name="Ash")
    table.give("old.inchmat.json", old)
    assert parties(table) == {("Barrows", "mage-wars"): [("Ash", 30), ("Bo", 30)]}


def test_an_export_holds_the_party_that_could_not_be_saved(visit):
    table = founded(visit)
    table.fill_storage()
    hurt(table, "A", 8)
    assert [hero.hp for hero in table.exported().campaigns[0].party()] == [22, 30]
