import re

import pytest

import engine
from engine.commands.exploring import Explore
from engine.commands.groups import SetGroup
from engine.kernel.game import game_named
from engine.model.units import Group
from tests.browser.table import expect
from tests.support import arena


def test_a_simulated_fight_says_so_and_never_reaches_the_player_screen(visit):
    table = visit()
    players = table.players()
    expect(players.page.locator("#caption")).to_contain_text("Kestrel to act")
    before, shown = table.fight(), players.units()
    table.press("Forecast", "A win for the party", *["Next turn"] * 9)
    table.reload()
    table.press("Next turn")
    expect(table.page.locator("#round")).to_contain_text("Round 2")
    players.heard(table)
    assert repr(players.units()) == repr(shown)
    table.press("Back to the real fight")
    expect(table.page.locator("h1")).to_have_text(before.state.name)
    assert table.fight() == before
    table.press("End turn")
    expect(players.page.locator("#caption")).to_contain_text("Maelis to act")
    table.menu("Encounters")
    expect(table.button(f"Restore {before.state.name}: forecast fight 1")).to_be_visible()


@pytest.mark.parametrize("sample", ["mage-wars", "entwined"])
def test_the_bot_plays_a_turn_as_one_undo_step(visit, sample):
    table = visit(sample)
    name, before = table.actor(), table.units()
    table.press("Play this turn")
    expect(table.log).to_contain_text(f"{name} moves")
    assert table.actor() != name and table.page.locator(".trail").count()
    table.press("Undo")
    assert table.units() == before and table.button("Undo").is_disabled()


def test_a_what_if_is_compared_and_then_applied(visit):
    table = visit("entwined")
    table.press("Forecast")
    table.choose("Creature", "Mudmaw")
    table.press("One more")
    table.fill("Becomes", "200")
    table.press("Try")
    expect(table.page.locator("[data-fights]")).to_have_attribute("data-fights", re.compile(r"\d\d\d"), timeout=60_000)
    now, supposed = (
        int(re.search(r"\d+", text)[0]) for text in table.page.locator("[data-side=party] b").all_inner_texts()
    )
    assert supposed < now - 20 and len(table.units()) == 7
    table.press("A win for the foes", "Back to the real fight")
    expect(table.page.locator("#panel")).to_contain_text("What if: another Mudmaw")
    expect(table.page.locator("#panel")).not_to_contain_text("has moved on")
    table.press("Apply")
    assert (table.hp("Mudmaw"), table.hp("Mudmaw 2")) == (200, 72)
    table.press("Undo")
    assert len(table.units()) == 7 and table.button("Undo").is_disabled()


def dens():
    """A hero who beats the rat that is nearer, and then falls to the ogre."""
    sheets = {sheet.name: sheet for sheet in game_named("mage-wars").forms.starters}
    hero, rat, ogre = sheets["Knight"], sheets["Goblin"], sheets["Ogre"]
    units = {"a": (hero, "party", (1, 1)), "r": (rat.but(hp=1), "foes", (5, 1)), "o": (ogre, "foes", (9, 1))}
    fight = arena("mage-wars", engine.Board(12, 4), **units).do(engine.ChangeHp(("a",), -30))
    return fight.do(SetGroup(("r",), Group("Near"))).do(SetGroup(("o",), Group("Far")))


def test_the_forecast_is_of_the_group_that_is_met_or_of_any_other(visit):
    table = visit(dens().do(Explore()))
    before, panel = table.fight(), table.page.locator("#panel")
    table.press("Their odds")
    expect(panel.locator("tbody")).to_contain_text("Goblin")
    expect(panel.locator("tbody")).not_to_contain_text("Ogre")
    table.press("Groups", "Forecast Far")
    expect(panel.locator("tbody")).to_contain_text("Ogre")
    expect(panel.locator("tbody")).not_to_contain_text("Goblin")
    table.press("Stop")
    assert table.fight() == before


def test_all_groups_in_turn_say_where_the_party_falls_and_show_it(visit):
    table = visit(dens())
    table.press("Forecast")
    panel = table.page.locator("#panel")
    expect(panel).to_contain_text("most likely to fall to Far")
    assert panel.locator(".stages b").all_inner_texts() == ["Near", "Far"]
    table.press("Step through a defeat there")
    assert table.hp("Knight") < dens().state.units["a"].sheet.hp and table.unit("Ogre").count()
    table.press("Back to the real fight")
    assert table.fight().state == dens().state


@pytest.mark.parametrize(("cores", "gigabytes", "asked"), [(1, 8, 2), (2, 8, 4), (8, 1, 4), (64, 32, 16)])
def test_each_core_has_a_worker_with_its_next_batch_at_hand_while_there_are_enough(
    visit, request, cores, gigabytes, asked
):
    if request.config.getoption("--in-browser"):
        pytest.skip("It counts what the stand-in's workers are asked.")
    table = visit()
    table.page.tab.navigator.hardwareConcurrency, table.page.tab.navigator.deviceMemory = cores, gigabytes
    table.press("Forecast")
    firsts = [int(text.split()[1]) for text, _ in table.browser.asked]
    assert firsts == list(range(0, 10 * asked, 10))
    table.press("Stop")
    while table.browser.work_on():
        pass
    expect(table.page.locator("[data-fights]")).to_have_attribute("data-fights", "0")


def test_a_what_if_applies_to_the_real_fight_while_a_simulated_one_is_open(visit):
    table = visit("entwined")
    name, panel = table.fight().state.name, table.page.locator("#panel")
    table.press("Forecast")
    table.choose("Creature", "Mudmaw")
    table.press("One more", "A win for the party", "Next turn", "Forecast")
    expect(panel).not_to_contain_text("has moved on")
    table.press("A win for the party", "Forecast", "Apply")
    expect(table.page.locator("h1")).to_have_text(name)
    expect(panel.locator("[data-fights]")).to_have_attribute("data-fights", re.compile("^[1-9]"), timeout=60_000)
    assert table.hp("Mudmaw 2") == 72
    table.press("Stop")
    table.menu("Encounters")
    expect(table.dialog.get_by_role("button", name=re.compile("^(?!Restore|Erase).*forecast fight"))).to_have_count(0)


def test_more_hp_in_a_what_if_keeps_the_wounds_and_errors_go_when_mended(visit):
    sheet = engine.mage_wars.Sheet("Ash", 30)
    fight = arena("mage-wars", a=(sheet, "party", (0, 0)), b=(sheet.but(name="Orc"), "foes", (1, 0)))
    table = visit(fight.do(engine.ChangeHp(("b",), -20)))
    table.press("Forecast")
    table.fill("Becomes", "lots")
    table.press("Try")
    expect(table.page.locator(".notice")).to_contain_text("HP must be")
    table.fill("Becomes", "130")
    expect(table.page.locator(".notice")).to_have_count(0)
    table.press("Try")
    expect(table.page.locator("#panel section").last).to_contain_text("massacre")
    table.press("Apply", "Stop")
    assert table.hp("Orc") == 110


def test_a_read_only_tab_forecasts_the_fight_as_the_other_tab_has_left_it(visit):
    table = visit("entwined")
    table.saved()
    other = table.again()
    table.hit(table.unit("Mudmaw"))
    table.keys("Delete")
    table.saved()
    other.press("Forecast")
    expect(other.page.locator("#panel tbody tr")).to_have_count(6)
    other.press("Stop")
