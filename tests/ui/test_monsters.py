"""Getting monsters onto the mat: from the bestiary by a search, and from stat blocks."""

from collections import Counter
from types import SimpleNamespace

import pytest

import engine
from engine.fifth.fitting import fifth_edition
from tests.browser.table import expect
from tests.monsters import MARSH_HOUND


def empty(**settings):
    return engine.Fight.of(engine.new_encounter("any-game", **settings))


def fifth():
    return empty(**vars(fifth_edition()))


def kinds(table):
    return Counter((unit["name"].rstrip(" 0123456789"), unit["side"]) for unit in table.units())


def enter(table, text):
    """Type in the search box, and press Enter."""
    table.page.locator("#search").fill(text)
    table.keys("Enter")


def listed(table):
    return table.dialog.locator("li b").all_inner_texts()


_PASTE = """(text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData('text/plain', text);
  document.activeElement.dispatchEvent(new ClipboardEvent('paste', {clipboardData, bubbles: true, cancelable: true}));
}"""


def paste(table, text):
    if not hasattr(table.page, "tab"):
        table.page.evaluate(_PASTE, text)
        return
    tab = table.page.tab
    clipboard = SimpleNamespace(getData=lambda _: text)
    tab.send(tab.document, "paste", target=tab.document.activeElement, clipboardData=clipboard)


@pytest.fixture
def unfetched(request, monkeypatch):
    if request.config.getoption("--in-browser"):
        pytest.skip("It patches the page's Python.")
    monkeypatch.setattr("ui.kit.bestiary_file._fetched", None)


def test_five_kinds_of_monster_reach_an_empty_mat_as_foes_in_twelve_inputs(visit):
    table = visit(fifth())
    inputs = [lambda: table.press("Add creatures")]
    for text in ("4 goblins", "2 wolves", "3 ghouls", "troll", "young green dragon"):
        inputs += [lambda text=text: table.page.locator("#search").fill(text), lambda: table.keys("Enter")]
    inputs.append(lambda: table.press("Done"))
    for do in inputs:
        do()
    wanted = {"Goblin": 4, "Wolf": 2, "Ghoul": 3, "Troll": 1, "Young Green Dragon": 1}
    assert len(inputs) <= 12 and kinds(table) == {(name, "foes"): count for name, count in wanted.items()}
    assert all(unit.sheet.icon and unit.sheet.scores for unit in table.fight().state.units.values())


def test_several_kinds_come_in_one_step_or_not_at_all(visit):
    table = visit(fifth())
    table.press("Add creatures")
    enter(table, "2 orcs, 3 snarks")
    expect(table.dialog).to_contain_text("Nothing matches “snarks”.")
    expect(table.page.locator("#search")).to_have_value("2 orcs, 3 snarks")
    enter(table, "5000 orcs")
    expect(table.dialog).to_contain_text("1,000")
    enter(table, "2 orcs, 3 rats and an ogre")
    table.keys("Enter")
    assert kinds(table) == {("Orc", "foes"): 2, ("Rat", "foes"): 3, ("Ogre", "foes"): 1}
    table.press("Done", "Undo")
    assert not kinds(table)


def test_the_list_is_searched_by_type_and_challenge_and_a_chosen_side_holds(visit):
    table = visit(fifth())
    table.press("Add creatures", "Party")
    expect(table.dialog).to_contain_text("System Reference Document 5.1")
    table.fill("Search the library", "undead cr 1")
    assert listed(table)[:2] == ["Ghoul", "Specter"]
    table.press("Add 3 Specter")
    assert kinds(table) == {("Specter", "party"): 3}


def test_the_gms_own_sheet_comes_before_the_bestiarys(visit):
    table = visit(fifth())
    table.give("mine.csv", b"Name,HP\nWolf,77\n7 Dwarves,70\n")
    table.press("The library", "Import")
    enter(table, "2 wolves")
    enter(table, "7 dwarves")
    assert [unit["hp"] for unit in table.units()] == [77, 77, 70]


def test_other_rules_are_kept_until_the_gm_takes_the_offer_of_fifth_edition(visit):
    table = visit(empty())
    table.press("Add creatures")
    assert "Aboleth" not in listed(table)
    enter(table, "ghast")
    table.fill("Search the library", "gh")
    table.press("Use Fifth edition")
    expect(table.button("Use Fifth edition")).to_have_count(0)
    table.press("Done")
    assert table.fight().state.settings == fifth_edition()
    table.press("Undo")
    assert table.fight().state.settings == empty().state.settings and kinds(table) == {("Ghast", "foes"): 1}


@pytest.mark.parametrize("game", ["mage-wars", "entwined"])
def test_the_other_games_neither_fetch_nor_show_the_bestiary(visit, unfetched, game):
    table = visit(game)
    table.press("Add creatures")
    table.fill("Search the library", "aboleth")
    assert not listed(table) and not table.button("New hero").count()
    table.give("hound.txt", MARSH_HOUND.encode())
    expect(table.dialog).to_contain_text("Bring it to an encounter of Any game")
    assert "bestiary.json" not in table.browser.fetched


def test_a_failed_download_is_said_and_can_be_tried_again(visit, unfetched):
    table = visit(fifth())
    table.browser.is_online = False
    table.press("Add creatures")
    expect(table.dialog).to_contain_text("The bestiary did not download.")
    table.browser.is_online = True
    table.press("Try again")
    assert "Aboleth" in listed(table)


def test_a_pasted_block_is_shown_marked_beside_its_sheet_and_joins_the_foes(visit):
    table = visit(fifth())
    table.press("Add creatures")
    paste(table, MARSH_HOUND)
    expect(table.dialog.locator('[data-entry="Bite"] mark').first).to_contain_text("+4 to hit")
    expect(table.dialog.locator('[data-entry="Borrow a Voice"] u').first).to_contain_text("the last words")
    expect(table.dialog.locator('[data-row="Bite"]')).to_contain_text("1d8+2")
    expect(table.dialog).to_contain_text("1 creature for this encounter, with 1 part left to you")
    table.press("Import")
    assert not table.dialog.is_visible() and kinds(table) == {("Marsh Hound", "foes"): 1}
    assert [unit.sheet.icon for unit in table.fight().state.units.values()] == ["hound"]


def test_a_file_of_many_blocks_is_leafed_through_and_goes_to_the_library(visit):
    table = visit(fifth())
    blocks = (MARSH_HOUND.replace("Marsh", f"Marsh{letter}") for letter in "abcdefghijklm")
    table.give("hounds.md", "\n".join(blocks).encode())
    table.press("Previous block")
    expect(table.dialog.locator(".written h3")).to_have_text("Marshm Hound")
    table.press("Import")
    expect(table.dialog).to_contain_text("13 new sheets in your library.")
    enter(table, "2 marshb hounds")
    assert [unit["name"] for unit in table.units()] == ["Marshb Hound 1", "Marshb Hound 2"]


def test_a_block_that_cannot_be_read_stays_in_its_box_with_the_reason(visit):
    table, broken = visit(fifth()), MARSH_HOUND.replace("Hit Points 19 (3d8 + 6)\n", "")
    table.press("Add creatures", "Stat blocks")
    table.page.locator("#cells").fill(broken)
    table.press("Read them")
    expect(table.dialog.locator("[role=alert]")).to_contain_text("Hit Points")
    expect(table.page.locator("#cells")).to_contain_text("Marsh Hound")


def test_the_sample_opens_from_the_welcome_card_and_its_fighter_has_two_attacks(visit, unfetched):
    table = visit("")
    table.press("Fifth edition sample")
    expect(table.offer("Longbow")).to_contain_text("×2")
    for _ in range(2):
        table.act("Longbow", "Troll")
    assert table.left("Action") == 0 and table.log.inner_text().count("Longbow") >= 2


def test_a_spell_is_cast_from_the_slot_that_is_chosen(visit):
    table = visit("fifth-edition")
    while not table.offer("Cure Wounds").count():
        table.press("End turn")
    table.act("Cure Wounds")
    table.press("level 3 slots", "Choose a target")
    table.hit(table.unit(table.actor()))
    assert table.fight().state.units["u3"].stock == {"level 3 slots": 1}


def test_a_list_needs_no_counts_and_a_name_may_hold_a_comma(visit):
    table = visit(fifth())
    table.press("Add creatures")
    enter(table, "2 orcs, troll and ogre, a werewolf, wolf form")
    found = {name: count for (name, _), count in kinds(table).items()}
    assert found == {"Orc": 2, "Troll": 1, "Ogre": 1, "Werewolf, Wolf Form": 1}


def test_a_block_that_cannot_be_read_is_named_and_the_others_arrive(visit):
    table = visit(fifth())
    broken = MARSH_HOUND.replace("Marsh Hound", "Fen Hound").replace(" 6 (-2)", "")
    table.give("hounds.txt", f"{broken}\n{MARSH_HOUND}".encode())
    expect(table.dialog).to_contain_text("Fen Hound needs six scores")
    table.press("Import")
    assert kinds(table) == {("Marsh Hound", "foes"): 1}
