"""Opening backups, on one computer and back and forth between two."""

import json

import lxml.html
import pytest

from engine import any_game, mage_wars
from engine.formats import backups
from engine.samples import sample
from tests.browser.table import expect
from tests.support import FIXTURES, fighting

SAMPLE = "Ambush at the toll gate"
OLD_EXPORTS = sorted(FIXTURES.glob("format-[12].*inchmat.json"))


def everything(table):
    data = table.download("Menu", "Export everything")
    return data


def carry(source, to):
    to.give("all.inchmat.json", everything(source))


def kept(table):
    return backups.read(everything(table))


def rows(table):
    """Each campaign's heading and each encounter's line, in order."""
    table.menu("Encounters")
    listed = lxml.html.fromstring(table.dialog.inner_html()).xpath(".//h3 | .//li/*[1]")
    table.press("Close")
    return [each.text_content().removesuffix(" · open") for each in listed]


def steps(table):
    return sorted(fight.cursor for fight in kept(table).fights if fight.state.name == SAMPLE)


def edit_sheet(table, name, **fields):
    table.press("Add creatures", f"Edit {name}")
    for label, text in fields.items():
        table.fill(label, text)
    table.press("Save", "Done")


def sheets(table):
    return sorted((sheet.name, sheet.hp) for sheet in kept(table).sheets)


@pytest.fixture
def computers(visit):
    """Two, each with the sample after one turn and a sheet of an orc."""
    home, away = visit(), visit("entwined")
    home.press("End turn")
    home.give("orc.json", backups.write(sheets=[mage_wars.Sheet("Orc", 10)]))
    carry(home, away)
    return home, away


def test_opening_an_export_again_changes_nothing(visit):
    table = visit(sample("entwined").renamed("Fen", "Marshes"))
    table.visit("?sample=mage-wars")
    table.press("End turn")
    table.give(
        "rules.json", backups.write(presets=[backups.Preset("Ours", "any-game", any_game.Settings(diagonals="exact"))])
    )
    listed, export = rows(table), everything(table)
    table.give("all.json", export)
    expect(table.page.locator("#status")).to_contain_text("Already here: 2 encounters and 1 preset.")
    assert (rows(table), everything(table)) == (listed, export)
    other = visit("dungeon")
    other.give("all.json", export)
    assert set(listed) <= set(rows(other))


@pytest.mark.parametrize("path", OLD_EXPORTS, ids=lambda path: path.name)
def test_an_export_of_an_earlier_release_keeps_its_order_and_does_not_double(visit, path):
    table, old = visit("dungeon"), backups.read(path.read_bytes())
    table.give("old.json", path.read_bytes())
    first = kept(table)
    assert [fight for fight in first.fights if fight in old.fights] == list(old.fights)
    table.press("Undo")
    table.give("old.json", path.read_bytes())
    again = kept(table)
    assert (len(again.fights), again.library()) == (len(old.fights) + 1, first.library())
    assert len(again.library()) == len(old.library())


@pytest.mark.parametrize("path", OLD_EXPORTS, ids=lambda path: path.name)
def test_the_database_of_an_earlier_release_opens_whole_and_knows_its_own_export(visit, path):
    table, document, old = visit("dungeon"), json.loads(path.read_bytes()), backups.read(path.read_bytes())
    for number, (raw, fight) in enumerate(zip(document["encounters"], old.fights, strict=True)):
        line = {"name": fight.state.name, "summary": "", "updated": 5 + number, "revision": 3, "status": ""}
        table.store("encounters", f"old{number}", json.dumps(raw))
        table.store("index", f"old{number}", json.dumps(line))
    empty = document | {"encounters": [], "sheets": [], "powers": [], "presets": [], "images": {}}
    keys = {
        "sheets": [f"{sheet.TAG}:{sheet.name}" for sheet in old.sheets],
        "powers": [f"{each.game}/power:{each.power.name}" for each in old.powers],
        "presets": [f"{each.game}/preset:{each.name}" for each in old.presets],
    }
    for part, names in keys.items():
        for key, raw in zip(names, document.get(part, ()), strict=True):
            table.store("sheets", key, json.dumps(empty | {part: [raw]}))
    backup = kept(table)
    assert [(fight, each.updated) for fight, each in backup.encounters()[:0:-1]] == [
        (fight, 5 + number) for number, fight in enumerate(old.fights)
    ]
    assert {item for item, _ in backup.library()} == {item for item, _ in old.library()}
    table.visit("?encounter=old0")
    table.press("Undo")
    table.give("old.json", path.read_bytes())
    assert (len(kept(table).fights), kept(table).library()) == (len(backup.fights), backup.library())


def test_a_fight_and_a_sheet_go_back_and_forth_whatever_they_are_renamed(computers):
    home, away = computers
    away.press("End turn")
    edit_sheet(away, "Orc", Name="Chief", HP="20")
    carry(away, home)
    expect(home.page.locator("#status")).to_contain_text("Brought 1 encounter and 1 sheet up to date.")
    assert (steps(home), sheets(home)) == ([2], [("Chief", 20)])
    home.menu("Encounters")
    home.hit(home.dialog.locator(".item", has_text=SAMPLE))
    home.press("End turn")
    edit_sheet(home, "Chief", HP="25")
    carry(home, away)
    assert (away.fight().cursor, steps(away), sheets(away)) == (3, [3], [("Chief", 25)])
    away.press("End turn")
    away.reload()
    assert steps(away) == [4]


def test_what_was_changed_on_both_is_kept_twice_and_no_more(computers):
    home, away = computers
    home.press("End turn")
    away.press("End turn", "End turn")
    edit_sheet(home, "Orc", HP="11")
    edit_sheet(away, "Orc", HP="12")
    carry(home, away)
    expect(away.page.locator("#status")).to_contain_text(f"Kept both versions of “{SAMPLE}” and “Orc”")
    for source, to in [(away, home), (home, away)] * 2:
        carry(source, to)
    assert steps(home) == steps(away) == [2, 3]
    assert (sheets(home), sheets(away)) == ([("Orc", 11), ("Orc (2)", 12)], [("Orc", 12), ("Orc (2)", 11)])
    assert sum("changed in two places" in row for row in rows(home)) == 2
    edit_sheet(away, "Orc (2)", HP="13")
    carry(away, home)
    assert sheets(home) == [("Orc", 13), ("Orc (2)", 12)]


def test_an_older_backup_overwrites_nothing_and_can_be_had_as_a_copy(computers):
    home, away = computers
    home.press("End turn")
    edit_sheet(home, "Orc", HP="11")
    carry(away, home)
    home.press("Add the older ones as copies")
    assert (home.fight().cursor, steps(home)) == (1, [2])
    assert sheets(home) == [("Orc", 11), ("Orc (older)", 10)]


def test_a_sheet_that_is_put_back_is_still_the_same_sheet(computers):
    home, away = computers
    edit_sheet(home, "Orc", HP="11")
    home.press("Add creatures", "Delete Orc", "Put it back", "Done")
    carry(home, away)
    assert sheets(away) == [("Orc", 11)]


def test_nothing_is_merged_under_a_tab_that_has_the_encounter_open(computers):
    home, away = computers
    away.press("End turn")
    second = home.again("?sample=dungeon")
    carry(away, second)
    expect(second.alert).to_contain_text("is open in another tab")
    assert steps(home) == [1]


def test_a_backup_brings_back_an_encounter_whose_save_is_damaged(computers):
    home, away = computers
    home.overwrite("{}")
    home.visit("?sample=dungeon")
    carry(away, home)
    home.menu("Encounters")
    expect(home.dialog.locator(".item", has_text=SAMPLE)).to_have_count(1)


def test_a_file_that_was_edited_by_hand_is_kept_beside_its_original(computers):
    home, _ = computers
    edited = everything(home).replace(b"Kestrel", b"Merlin").replace(b'"name":"Orc","hp":10', b'"name":"Orc","hp":9')
    for _ in range(2):
        home.give("edited.json", edited)
    assert (steps(home), sheets(home)) == ([1, 1], [("Orc", 10), ("Orc (2)", 9)])


def test_two_tabs_that_edit_one_sheet_keep_both_changes(visit):
    first = visit()
    first.give("orc.json", backups.write(sheets=[mage_wars.Sheet("Orc", 10)]))
    second = first.again("?sample=mage-wars")
    for table in (first, second):
        table.press("Add creatures")
    second.press("Edit Orc")
    first.press("Edit Orc")
    first.fill("HP", "77")
    first.fill("Name", "Chief")
    first.press("Save")
    second.fill("AC", "3")
    second.press("Save")
    first.press("Add 1 Chief", "Done")
    added = next(unit.sheet for unit in first.fight().state.units.values() if unit.name == "Chief")
    assert kept(first).sheets == (added,) and (added.hp, added.ac) == (77, 3)


@pytest.fixture
def with_preset(visit):
    table = visit(fighting("any-game"))
    table.menu("Settings")
    table.press("Change the rules")
    table.choose("Order", "By hand")
    table.fill("Keep it as a preset called", "Thursdays")
    table.press("Use these rules", "Save")
    table.menu("Settings")
    return table


@pytest.mark.parametrize("then", ["Close", "Save"])
def test_changing_an_encounters_rules_leaves_the_preset_alone(with_preset, then):
    table = with_preset
    table.press("Change the rules", "Remove Bonus action", "Use these rules", then)
    assert [len(preset.settings.budgets) for preset in kept(table).presets] == [3]
    assert len(table.fight().state.settings.budgets) == {"Close": 3, "Save": 2}[then]


def test_a_preset_is_updated_or_renamed_when_asked_and_stays_one_preset(visit, with_preset):
    table, other = with_preset, visit()
    other.give("rules.json", table.download("Export preset"))
    table.press("Change the rules", "Remove Bonus action", "Update the preset", "Change the rules", "Remove Reaction")
    table.fill("Keep it as a preset called", "Thursdays")
    table.press("Use these rules", "Replace it", "Rename Thursdays")
    table.fill("Name", "Fridays")
    table.press("OK")
    other.give("rules.json", table.download("Export preset"))
    assert [(preset.name, len(preset.settings.budgets)) for preset in kept(other).presets] == [("Fridays", 1)]


def test_a_deleted_encounter_is_not_opened_by_its_address_until_it_is_restored(visit):
    table = visit()
    table.press("End turn")
    address = table.page.url
    table.menu("Encounters")
    table.press(f"Delete {SAMPLE}")
    table.visit(address)
    expect(table.alert).to_contain_text(f"“{SAMPLE}” has been deleted")
    assert table.page.url != address
    table.press("Restore it")
    assert (table.page.url, table.actor()) == (address, "Maelis") and "Deleted" not in rows(table)
