"""A question may hold a choice: one legendary action of several, or the slot that pays."""

import engine
from tests.browser.table import expect
from tests.engine.test_fifth_edition_rulings import hero
from tests.fifth_table import Table, creature
from tests.monsters import bestiary
from tests.ui.test_players import _no_real_connection, table_for  # noqa: F401
from tests.ui.test_reactions import is_asking, strip


def fight_of(**units):
    return Table(**units).fight.do(engine.Configure(real_dice=False))


def lair():
    dragon = bestiary().sheet("Adult Red Dragon")
    return fight_of(a=(creature("Ann"), (1, 1)), b=(creature("Bo"), (2, 2)), f=(dragon, (3, 1)))


def legendary_actions(table):
    return table.fight().state.units["f"].counters["legendary actions"]


def test_legendary_actions_are_one_row_that_one_key_declines(visit):
    table = visit(lair())
    table.press("End turn")
    expect(strip(table).locator("li")).to_have_count(1)
    expect(strip(table)).to_contain_text("may use Tail Attack on")
    expect(strip(table)).to_contain_text("Costs 1 legendary action, of 3 left.")
    table.keys("n")
    assert not is_asking(table) and table.actor() == "Bo" and legendary_actions(table) == 3


def test_the_last_legendary_action_is_picked_with_no_word_on_the_others(visit):
    table = visit(lair())
    table.press("End turn", "Wing Attack", "Yes")
    assert not is_asking(table) and legendary_actions(table) == 1
    expect(table.log).to_contain_text("uses Wing Attack")


def test_a_player_picks_the_slot_of_a_smite(visit):
    gm, phone = table_for(visit, Table(a=(hero("Paladin"), (1, 1)), f=(creature("Ogre"), (2, 1))).fight, "Paladin")
    phone.act("Longsword", "Ogre")
    phone.type_rolls(18)
    assert "%" not in strip(gm).inner_text()
    phone.press("level 2 slots", "Yes")
    phone.press("Roll the rest for me")
    counters = gm.fight().state.units["a"].counters
    assert (counters["level 1 slots"], counters["level 2 slots"]) == (4, 1)
    expect(gm.log).to_contain_text("Radiant")


def test_the_gm_is_told_to_make_a_legendary_move(visit):
    table = visit(lair())
    table.press("End turn", "Wing Attack", "Yes")
    expect(table.page.locator(".bar")).to_contain_text("Drag Adult Red Dragon up to 40 feet")
    table.drag((3, 1), (3, 2))
    expect(table.page.locator(".bar")).to_have_count(0)


def test_a_players_area_spell_waits_for_the_gm_only_if_refused_and_then_says_whom_it_catches(visit):
    units = {"a": (hero("Wizard"), (1, 1)), "f": (creature("Ogre"), (8, 1)), "f2": (creature("Imp"), (8, 14))}
    gm, phone = table_for(visit, fight_of(**units), "Wizard")
    phone.act("Sleep")
    phone.press("level 2 slots", "Choose a square")
    phone.tap((8, 1), (8, 1))
    expect(gm.log).to_contain_text("Wizard casts Sleep")
    phone.act("Fireball")
    phone.tap((8, 1), (8, 1))
    phone.press("Ask the GM")
    expect(gm.page.locator("#requests")).to_contain_text("Fireball at column 9, row 2, catching Ogre.")


def test_the_summary_lists_no_trait_as_a_state_and_the_party_can_rest_from_the_dock(visit):
    table = visit(Table(a=(hero("Rogue"), (1, 1)), f=(creature("Ogre"), (8, 1))).hurt("f", 100).fight)
    table.press("End the fight")
    expect(table.dialog.locator("table")).not_to_contain_text("Sneak Attack")
    table.press("Close", "Rest")
    expect(table.button("Take a long rest")).to_have_count(1)


def test_a_counterspell_is_offered_with_the_name_of_the_spell(visit):
    table = visit(fight_of(a=(hero("Wizard"), (1, 1)), f=(bestiary().sheet("Mage"), (6, 1))))
    table.act("Fire Bolt", "Mage")
    expect(strip(table)).to_contain_text("Wizard is casting Fire Bolt.")
