import re

import pytest
from playwright.sync_api import expect

from engine import mage_wars
from engine.analysis.tally import Forecast, play_batch
from tests.support import arena, started

SOME = re.compile("[1-9]")


def test_a_forecast_runs_while_dragging_and_changes_nothing(visit):
    table = visit()
    before, fights = table.fight(), table.page.locator("[data-fights]")
    table.press("Forecast")
    expect(fights).to_have_attribute("data-fights", SOME)
    table.hold((7, 7), (9, 7))
    expect(fights).not_to_have_attribute("data-fights", fights.get_attribute("data-fights"))
    table.release()
    table.press("Stop", "Undo")
    expect(table.page.locator("#panel")).to_contain_text("They ignore flourishes")
    assert table.fight().state == before.state
    table.press("A win for the party")
    expect(table.page.locator("h1")).to_contain_text("forecast fight")
    while table.button("Redo").is_enabled():
        table.press("Redo")
    expect(table.page.locator(".banner")).to_contain_text("The party wins")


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


def test_it_stops_at_two_thousand_with_the_same_result_as_outside_the_browser(visit):
    sheet = mage_wars.Sheet("Ash", 6)
    fight = started(arena("mage-wars", a=(sheet, "party", (0, 0)), b=(sheet, "foes", (3, 0))), 9, 3)
    native = Forecast(fight.state, 0)
    native.add(0, play_batch(fight.state, 0, 0, 2_000))
    table = visit(fight)
    table.press("Forecast")
    expect(table.button("Play more")).to_be_visible(timeout=90_000)
    expect(table.page.locator("[data-fights]")).to_have_attribute("data-fights", "2000")
    bars = table.page.locator(".lengths i").evaluate_all("all => all.map(bar => bar.title)")
    assert [bar for bar in bars if not bar.endswith(": 0")] == [
        f"Round {n}: {count}" for n, count in native.report()["rounds"].items()
    ]
    table.press("Play more")
    expect(table.page.locator("[data-fights]")).not_to_have_attribute("data-fights", "2000")


def test_a_what_if_is_compared_and_then_applied(visit):
    table = visit("entwined")
    table.press("Forecast")
    table.choose("Unit", "Mudmaw")
    table.press("One more")
    table.fill("Becomes", "200")
    table.press("Try")
    expect(table.button("Apply")).to_be_in_viewport()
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


@pytest.mark.parametrize("sample", ["mage-wars", "entwined"])
def test_the_bot_plays_a_turn_as_one_undo_step(visit, sample):
    table = visit(sample)
    name, before = table.actor(), table.units()
    table.press("Play this turn")
    expect(table.log).to_contain_text(f"{name} moves")
    assert table.actor() != name and table.page.locator(".trail").count()
    table.press("Undo")
    assert table.units() == before and table.button("Undo").is_disabled()
