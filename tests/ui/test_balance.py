import re

import pytest

from engine.commands.groups import SetGroup
from engine.model.units import Group
from tests.browser.table import expect
from tests.engine.test_balance import ORC, RAT, skirmish


def line_ups(table):
    offers = table.page.locator("button.line-up")
    expect(offers.first).to_be_visible(timeout=120_000)
    return offers


def test_one_tap_places_a_line_up_as_one_undo_step_and_leads_to_the_next_group(visit):
    fight = skirmish(r=RAT, o=ORC, s=ORC.but(name="Boss")).do(SetGroup(("r", "o"), Group("Den")))
    table = visit(fight.do(SetGroup(("s",), Group("Lair"))))
    before = table.fight().state
    table.menu("Balance")
    table.press("Hard")
    expect(table.dialog).to_contain_text("The party wins 50% to 90%")
    best = line_ups(table).first
    counts = [int(count) for count in best.get_attribute("data-line-up").split()]
    table.hit(best)
    names = [unit["name"].split()[0] for unit in table.units()]
    assert [names.count("Rat"), names.count("Orc"), names.count("Boss")] == [*counts, 1]
    table.press("Balance “Lair”")
    expect(table.button("Hard")).to_have_attribute("aria-pressed", "true")
    expect(table.dialog).to_contain_text("Keep 1 × Boss")
    table.press("Close", "Undo")
    assert table.fight().state == before


def test_the_selection_is_balanced_and_the_search_can_be_stopped(visit):
    table = visit(skirmish(r=RAT, o=ORC))
    table.hit(table.unit("Rat"))
    table.press("Balance")
    expect(table.dialog).to_contain_text("Also in the fight: Orc.")
    table.press("Stop", "Go on", "Close")
    assert table.button("Undo").is_disabled()


def test_a_search_that_is_stopped_early_offers_the_nearest_so_far(visit):
    table = visit(skirmish(r=RAT, o=ORC))
    table.menu("Balance")
    expect(table.dialog).to_contain_text(re.compile(r"[1-9]\d* fights of"))
    assert not table.page.locator("button.line-up").count()
    table.press("Stop")
    table.hit(table.page.locator("button.line-up").first)
    expect(table.page.locator("#messages")).to_contain_text(re.compile("Placed|Kept as it is"))


def test_a_wish_that_cannot_be_met_is_said_to_be(visit):
    table = visit(skirmish(o=ORC.but(hp=900, av=200)))
    table.menu("Balance")
    expect(line_ups(table)).to_contain_text("Too hard")
    expect(table.dialog).to_contain_text("No line-up of these foes was found to be fair")


def test_with_no_foes_it_says_what_to_do(visit):
    table = visit(skirmish())
    table.menu("Balance")
    expect(table.dialog).to_contain_text("Add one of each kind")


def test_a_forecast_stops_by_itself_and_says_how_sure_it_is(visit):
    table = visit(skirmish(r=RAT))
    table.press("Forecast")
    expect(table.button("Play more")).to_be_visible(timeout=120_000)
    expect(table.page.locator("[data-fights]")).to_have_attribute("data-fights", "200")
    expect(table.page.locator("#panel")).to_contain_text("95% sure of each bar to within 2 points")
    table.press("Play more")
    expect(table.page.locator("[data-fights]")).to_have_attribute("data-fights", re.compile("^(?!200$)"))


def test_what_ifs_and_balance_use_the_workers_that_the_forecast_started(visit, request, monkeypatch):
    if request.config.getoption("--in-browser"):
        pytest.skip("It counts the stand-in's workers.")
    from ui.features.forecast import pool

    started, worker = [], pool.Worker
    monkeypatch.setattr(pool, "Worker", lambda: started.append(worker()) or started[-1])
    table = visit(skirmish(o=ORC.but(hp=900, av=200)))
    table.page.tab.navigator.hardwareConcurrency = 2
    table.press("Forecast", "One more", "Stop", "Play more", "Balance the foes")
    line_ups(table)
    assert len(started) == 2
