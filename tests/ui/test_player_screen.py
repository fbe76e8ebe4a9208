"""What the players see, and the GM's hold on it."""

import pytest

import engine
from engine import mage_wars
from engine.commands.edit_map import Draw
from engine.samples import sample
from tests.browser.table import expect
from tests.support import arena, cast, picture


def test_a_map_brought_in_mid_fight_waits_behind_a_curtain(visit):
    table = visit()
    players = table.players()
    table.give("Crypt 24x16.png", picture((1680, 1120)))
    table.press("Import", "End turn")
    expect(players.page.locator("#picture image")).to_have_count(1)
    players.heard(table)
    expect(players.page.locator("[data-mat]")).to_be_hidden()
    table.press("Unblank the player screen")
    expect(players.page.locator("#picture image")).to_be_visible()


def test_a_ping_in_a_simulated_fight_stays_with_the_gm(visit):
    table = visit()
    players = table.players()
    table.press("Forecast", "A win for the party", "Ruler and templates", "Ping")
    table.tap((9, 9))
    players.heard(table)
    assert (table.page.locator(".ping").count(), players.page.locator(".ping").count()) == (1, 0)


def test_hold_still_and_the_arrows_start_from_what_is_shown(visit):
    table = visit("horde")
    players = table.players()
    (x, y), size = players.point((0, 0)), players.square_size()
    table.press("Player screen", "Hold still", "Close", "Fog")
    table.tap(next(unit["at"] for unit in table.units() if unit["active"]))
    assert table.button("Undo").is_enabled()
    players.heard(table)
    assert (*players.point((0, 0)), players.square_size()) == pytest.approx((x, y, size), abs=0.1)
    table.press("Undo", "Player screen", "The fight")
    players.heard(table)
    table.heard(players)
    (x, y), size = players.point((0, 0)), players.square_size()
    table.press("Pan right", "Pan right")
    players.heard(table)
    assert (*players.point((0, 0)), players.square_size()) == pytest.approx((x - 2 * size, y, size), abs=0.1)


def test_it_follows_a_take_over_and_shows_a_new_tabs_other_encounter_only_when_told(visit):
    first = visit()
    players = first.players()
    first.saved()
    second = first.again()
    second.press("Take over", "End turn")
    expect(players.page.locator("#caption")).to_contain_text("Maelis to act")
    aside = first.again("?sample=entwined")
    aside.press("End turn")
    second.press("End turn")
    expect(players.page.locator("#caption")).to_contain_text("Snik to act")
    second.page.close()
    expect(players.page.locator("#cover")).to_contain_text("Waiting for the GM")
    other = first.again("?sample=entwined")
    expect(players.unit("Mudmaw")).to_be_attached()
    expect(players.unit("Mudmaw")).to_be_hidden()
    other.press("Show it now")
    expect(players.unit("Mudmaw")).to_be_visible()


def test_it_shows_a_map_that_fog_cuts_into_more_walls_than_a_map_may_have(visit):
    fight = arena("mage-wars", engine.Board(500, 500), a=(mage_wars.Sheet("Ash"), "party", (0, 0)))
    grid = fight.state.board.grid
    columns = sum(grid.box(x, 0, 1, 500) for x in range(0, 500, 2))
    fight = fight.do(Draw(walls=tuple((0, y, 500, y) for y in range(1, 411, 2)))).do(engine.SetFog("painted", columns))
    table = visit(fight)
    players = table.players()
    table.press("Show it now")
    expect(players.unit("Ash")).to_be_visible()


def corner_revealed():
    fight = sample("mage-wars")
    return fight.do(engine.SetFog("painted", reveal=fight.state.board.grid.box(20, 11, 4, 3)))


@pytest.mark.parametrize("view", ["The fight", "All that is revealed"])
def test_at_a_real_inch_it_shows_the_chosen_view_and_then_stays_put(visit, view):
    table = visit(corner_revealed())
    players = table.players()
    table.press("Player screen", view)
    table.page.get_by_label("one real inch").check()
    players.heard(table)
    table.heard(players)
    x, y = players.point((22, 12))
    assert players.square_size() == pytest.approx(96) and players.shows((22, 12))
    table.press("Close", "Fog")
    table.drag((1, 1), (9, 9))
    players.page.reload()
    expect(players.unit("Kestrel")).to_be_attached()
    assert players.point((22, 12)) == pytest.approx((x, y), abs=0.1)


def test_the_next_encounter_is_prepared_behind_a_curtain(visit):
    table = visit()
    players = table.players()
    expect(players.unit("Kestrel")).to_be_visible()
    table.menu("Go to…")
    table.press("Go on", "Add creatures", "Add 1 Drake", "Done")
    expect(players.unit("Drake")).to_have_count(1)
    expect(players.unit("Drake")).to_be_hidden()
    table.press("Start")
    expect(players.unit("Drake")).to_be_visible()


@pytest.mark.parametrize("way", ["Start", "Show it now"])
def test_a_screen_that_is_opened_during_set_up_waits_too(visit, way):
    table = visit(cast("mage-wars"))
    players = table.players()
    expect(players.unit("B")).to_be_hidden()
    assert "It is blank until you start." in table.page.content()
    table.press(way)
    expect(players.unit("B")).to_be_visible()


def test_a_second_window_of_the_screen_follows_too_and_closing_it_leaves_the_first(visit):
    table = visit()
    players = table.players()
    twin = players.again(players.page.url)
    table.press("End turn")
    for window in (players, twin):
        expect(window.page.locator("#caption")).to_contain_text("Maelis to act")
    twin.page.close()
    table.press("End turn")
    expect(players.page.locator("#caption")).to_contain_text("Snik to act")
    expect(players.page.locator("#cover")).to_be_empty()


def test_a_screen_that_is_reloaded_shows_what_the_gm_is_aiming(visit):
    table = visit()
    players = table.players()
    table.act("Rapier")
    players.page.reload()
    expect(players.page.locator(".doing")).to_contain_text("Rapier")
