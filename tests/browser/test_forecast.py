import re

from playwright.sync_api import expect

from engine import mage_wars
from engine.analysis.tally import Forecast, next_goal, play_batch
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
    table.press("Without it")
    expect(table.button("Apply")).to_be_in_viewport()
    table.press("Discard", "A win for the party")
    expect(table.page.locator("h1")).to_contain_text("forecast fight")
    table.page.evaluate(
        "() => { for (const redo = document.querySelector('[aria-label=Redo]'); !redo.disabled; ) redo.click(); }"
    )
    expect(table.page.locator(".banner")).to_contain_text("The party wins")


def test_it_stops_by_itself_with_the_same_result_as_outside_the_browser(visit):
    sheet = mage_wars.Sheet("Ash", 6)
    fight = started(arena("mage-wars", a=(sheet, "party", (0, 0)), b=(sheet, "foes", (3, 0))), 9, 3)
    native = Forecast(fight.state, 0)
    while (goal := next_goal(native.fights, native.chances())) > native.fights:
        native.add(native.fights, play_batch(fight.state, 0, native.fights, goal - native.fights))
    table = visit(fight, script="Object.defineProperty(Navigator.prototype, 'maxTouchPoints', {get: () => 5});")
    with table.page.expect_worker() as worker:
        table.press("Forecast")
    expect(table.button("Play more")).to_be_visible(timeout=90_000)
    expect(table.page.locator("[data-fights]")).to_have_attribute("data-fights", str(native.fights))
    # Pyodide tells an iPad by its touch points, which a worker does not have by itself.
    assert worker.value.evaluate("navigator.maxTouchPoints") == 5
    bars = [bar["title"] for bar in table.attributes(".lengths i")]
    assert [bar for bar in bars if not bar.endswith(": 0")] == [
        f"Round {n}: {count}" for n, count in native.report()["rounds"].items()
    ]
    table.press("Play more")
    expect(table.page.locator("[data-fights]")).not_to_have_attribute("data-fights", str(native.fights))
