"""Backups that happen by themselves. These let time pass, which only the stand-in can."""

import pytest

import engine
from engine.formats import backups
from engine.samples import sample
from tests.browser.table import address_of, expect
from tests.stand_in.browser import Browser, Folder
from tests.stand_in.table import PlainTable
from tests.support import fighting, picture


@pytest.fixture
def start():
    browsers = []

    def started(address="?sample=mage-wars", folder=None):
        browsers.append(Browser(folder=folder))
        return PlainTable(browsers[-1], address)

    yield started
    for browser in reversed(browsers):
        browser.close()
    assert not [error for browser in browsers for error in browser.errors]


def cursors(files):
    return [[fight.cursor for fight in backups.read(data).fights] for data in files]


def in_folder(folder):
    return cursors(data for name, data in sorted(folder.files.items()) if name.startswith("inchmat-backup-1970"))


def with_folder(start, folder):
    table = start(folder=folder)
    table.press("End turn")
    table.menu("Backup settings")
    table.press("Choose a folder", "Close")
    return table


def test_an_untouched_sample_is_never_backed_up(start):
    table = start("")
    table.press("Entwined sample")
    table.reload()
    table.browser.wait(90)
    table.press("Menu")
    expect(table.dialog).to_contain_text("No backup has been made yet.")
    assert not table.browser.backups


def test_the_end_of_each_fight_downloads_a_backup_and_the_menu_says_when(start):
    table = start()
    table.menu("End the fight")
    table.press("Close", "Undo")
    table.menu("End the fight")
    table.press("Close", "Menu")
    expect(table.dialog).to_contain_text("Last backup: ")
    assert cursors(table.browser.backups) == [[1]]
    table.visit("?sample=entwined")
    table.press("End turn")
    table.menu("End the fight")
    assert cursors(table.browser.backups) == [[1], [2, 1]]


def test_going_on_from_a_fight_that_is_won_counts_as_its_end(start):
    table = start(address_of(fighting("mage-wars", squares=((0, 0), (1, 0))).do(engine.ChangeHp(("b",), -29))))
    table.hit(table.unit("B"))
    table.press("Damage")
    table.menu("Go to…")
    table.press("Go on")
    assert cursors(table.browser.backups) == [[0, 1]]


def test_a_pause_downloads_one_only_after_a_change_and_seldom(start):
    table = start()
    table.press("End turn")
    table.browser.wait(3)
    assert not table.browser.backups
    table.browser.wait(3)
    table.press("End turn")
    table.browser.wait(10)
    assert cursors(table.browser.backups) == [[1]]
    table.browser.wait(20)
    table.reload()
    table.browser.wait(120)
    assert cursors(table.browser.backups) == [[1], [2]]


def test_work_that_the_last_visit_left_and_work_on_the_library_alone_are_backed_up(start):
    table = start()
    table.press("Add creatures", "New sheet")
    table.fill("Name", "Brunhilde")
    table.press("Save")
    table.reload()
    table.browser.wait(6)
    (backup,) = map(backups.read, table.browser.backups)
    assert ([sheet.name for sheet in backup.sheets], backup.fights) == (["Brunhilde"], ())


def test_a_change_that_storage_refused_is_in_the_backup(start):
    table = start()
    table.fill_storage()
    table.press("End turn")
    table.menu("End the fight")
    assert cursors(table.browser.backups) == [[2]]


def test_a_damaged_encounter_does_not_spoil_the_backup(start):
    table = start()
    table.press("End turn")
    table.overwrite('{"format": "inchmat-enc')
    table.visit("?sample=entwined")
    table.menu("End the fight")
    assert [fight.state.game for fight in backups.read(table.browser.backups[0]).fights] == ["entwined"]


def test_downloads_can_be_turned_off_and_one_still_asked_for(start):
    table = start()
    table.menu("Backup settings")
    table.dialog.get_by_label("Download backups").uncheck()
    table.reload()
    table.menu("End the fight")
    table.browser.wait(60)
    assert not table.browser.backups
    table.press("Close")
    table.menu("Back up now")
    assert cursors(table.browser.backups) == [[1]]


@pytest.mark.parametrize("welcome_closed", [False, True])
def test_an_empty_browser_offers_a_backup_and_opening_it_downloads_none(start, welcome_closed):
    table = start("")
    table.press("End turn", *["Close the welcome"] * welcome_closed)
    table.menu("End the fight")
    (backup,) = table.browser.backups
    table.browser.stores.clear()
    table.reload()
    table.browser.local.pop("inchmat:last-backup")
    expect(table.button("Open a backup")).to_have_count(1)
    table.give("backup.inchmat.json", backup)
    table.browser.wait(60)
    assert table.fight().state.phase == "ended" and table.browser.backups == [backup]


def test_two_backups_that_are_chosen_together_do_not_double(start):
    table = start()
    table.menu("End the fight")
    other = start("?sample=entwined")
    other.give_all([("backup.inchmat.json", table.browser.backups[0])] * 2)
    other.menu("Encounters")
    expect(other.dialog.locator("li")).to_have_count(2)


def test_a_folder_is_offered_once(start):
    table = start(folder=Folder())
    table.menu("End the fight")
    expect(table.button("Choose a folder")).to_have_count(1)
    table.visit("?sample=entwined")
    table.menu("End the fight")
    expect(table.button("Choose a folder")).to_have_count(0)
    assert len(table.browser.backups) == 2


def test_a_folder_takes_the_place_of_downloads_and_keeps_a_few_older_backups(start):
    folder = Folder()
    others = {"notes.txt": b"", "inchmat-backup-1969-01-01-120000-abcdef.inchmat.json": b""}
    folder.files = dict(others)
    table = start(folder=folder)
    table.menu("End the fight")
    table.press("Choose a folder", "Close", "Undo")
    for _day in range(7):
        table.browser.time_passed += 86_400_000
        for _ in range(4):
            table.press("End turn")
            table.browser.wait(2)
    assert in_folder(folder) == [[12], [16], [20], [24], [26], [27], [28]]
    assert others.items() <= folder.files.items() and len(table.browser.backups) == 1
    table.press("Menu")
    expect(table.dialog).to_contain_text("in the folder “Campaign”")


def test_an_emptied_browser_removes_no_backup_from_the_folder(start):
    table = with_folder(start, folder := Folder())
    before = dict(folder.files)
    table = with_folder(start, folder)
    for _ in range(5):
        table.press("End turn")
        table.browser.wait(2)
    assert before and before.items() <= folder.files.items()


def test_a_folder_that_the_browser_has_forgotten_is_asked_for_and_meanwhile_backups_are_downloaded(start):
    table = with_folder(start, folder := Folder())
    folder.permission = "prompt"
    table.reload()
    table.menu("End the fight")
    assert (in_folder(folder), cursors(table.browser.backups)) == ([[1]], [[2]])
    table.press("Allow backups")
    assert in_folder(folder) == [[1], [2]]


def test_a_folder_that_has_gone_is_told_of_and_the_backup_is_downloaded(start):
    table = with_folder(start, folder := Folder())
    folder.is_gone = True
    table.menu("End the fight")
    expect(table.dialog).to_contain_text("could not be written to “Campaign”")
    assert cursors(table.browser.backups) == [[2]]


def test_a_lost_picture_that_comes_back_is_in_the_next_backup(start):
    def backed_up_after_opening(*saves, **images):
        table.give("all.json", backups.write(saves, [], images))
        table.page.keyboard.press("Escape")
        table.menu("Back up now")
        return backups.read(table.browser.backups[-1]).images

    table, state = start(), sample("entwined").state
    hero = state.party()[0]
    portrayed = engine.save(engine.Fight.of(state.with_unit(hero.but(sheet=hero.sheet.but(portrait="face")))))
    assert not backed_up_after_opening(engine.save(sample("any-game")), portrayed)
    assert backed_up_after_opening(engine.save(sample("dungeon")), face=picture()) == {"face": picture()}
