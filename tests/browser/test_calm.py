"""How much the page shows at once: its controls, its bars and its order."""

import json

import pytest

from engine.commands.edit_units import AddEffect, Place
from engine.kernel.game import conditions_of
from engine.samples import sample
from tests.browser.table import expect
from tools import browsing

# The names of the controls that show within a part of the page, apart from miniatures, doors, the order and the log.
CONTROLS = """within => JSON.stringify([...document.querySelectorAll(`${within} :is(button, a, input, select)`)]
  .filter(each => each.checkVisibility() && !each.closest('#window, #order, #log-page, .unseen'))
  .map(each => each.ariaLabel || each.textContent))"""
# The share of the screen that lies under a bar.
COVERED = """() => [...document.querySelectorAll('header, #dock, #rail, .bar')]
  .map(each => each.getBoundingClientRect())
  .reduce((sum, box) => sum + box.width * box.height, 0) / innerWidth / innerHeight"""
# How many of the selected parts of the order are wholly in view.
IN_VIEW = """selector => {
  const order = document.querySelector('#order').getBoundingClientRect();
  return [...document.querySelectorAll(`#order ${selector}`)].map(each => each.getBoundingClientRect())
    .filter(box => box.width && box.left >= order.left && box.right <= order.right).length;
}"""
SAMPLES = ["mage-wars", "entwined", "any-game", "fifth-edition"]


def controls(table, within="#app"):
    return json.loads(table.page.evaluate(CONTROLS, within))


def select_a_foe(table):
    """Select the foe that stands nearest to whoever acts."""
    units = table.units()
    x, y = next(unit["at"] for unit in units if unit["active"])
    foes = (unit for unit in units if unit["side"] == "foes" and unit["hp"])
    table.hit(table.chip(min(foes, key=lambda unit: max(abs(unit["at"][0] - x), abs(unit["at"][1] - y)))["name"]))
    expect(table.page.locator(".strike").first).to_be_attached()


def test_the_first_screen_and_the_menu(visit):
    table = visit("")
    expect(table.button("Guided turn")).to_be_attached()
    first = controls(table)
    table.press("Menu")
    commands = [name for name in controls(table, "dialog") if name not in ("Close", "Licences")]
    assert len(first) <= 28
    assert len(commands) <= 14


@pytest.mark.parametrize("name", SAMPLES)
def test_a_selected_foe(visit, name):
    table = visit(name)
    before = len(controls(table))
    select_a_foe(table)
    added = len(controls(table)) - before
    strike, *rest = (each.bounding_box() for each in table.page.locator("#prompt :is(button, input):visible").all())
    is_first = table.page.locator("#prompt button").first.evaluate("first => first.matches('.strike')")
    table.page.set_viewport_size({"width": browsing.PHONE[0], "height": browsing.PHONE[1]})
    covered = table.page.evaluate(COVERED)
    assert added <= 9
    assert is_first
    assert all(strike["y"] < box["y"] + box["height"] for box in rest)
    assert covered <= 0.28


def test_the_order_shows_twelve_places_with_their_conditions(visit):
    fight = sample("horde")
    table = visit(fight.do(AddEffect(tuple(fight.state.units), conditions_of(fight.state)[0])))
    assert table.page.evaluate(IN_VIEW, ".slot") >= 12
    assert table.page.evaluate(IN_VIEW, ".conditions") >= 12


def test_the_mat_stays_under_the_finger_as_a_phones_dock_makes_way(visit):
    table = visit(size=browsing.PHONE, touch=True)
    before = table.point((7, 7))
    table.hit(table.unit("Snik"))
    table.painted()
    expect(table.button("Select Kestrel")).to_be_hidden()
    expect(table.button("End turn")).to_be_in_viewport(ratio=1)
    assert table.point((7, 7)) == before
    table.press("Cancel")
    expect(table.button("Select Kestrel")).to_be_visible()


def test_an_upright_tablet_is_filled_by_the_first_sample_and_shows_every_fighter(visit):
    table = visit("", size=(820, 1180), touch=True)
    for least in (0.99, 0.9):
        table.painted()
        window, mat = (table.page.locator(part).bounding_box() for part in ("#window", "[data-mat]"))
        assert mat["x"] <= 0 and mat["x"] + mat["width"] >= window["width"]
        assert mat["height"] >= least * window["height"]
        for unit in table.units():
            expect(table.unit(unit["name"])).to_be_in_viewport(ratio=0.99)
            assert table.shows(unit["at"])
        if table.button("Close the welcome").count():
            table.press("Close the welcome")


def test_a_tablet_that_cannot_show_every_fighter_shows_whoever_acts_and_a_foe(visit):
    fight = sample("mage-wars")
    far = dict(zip(fight.state.units, [(0, 8), (0, 5), (0, 10), (22, 3), (15, 9), (23, 8), (23, 9)], strict=True))
    table = visit(fight.do(Place(far)), size=(820, 1180), touch=True)
    assert table.shows(table.at("Kestrel")) and table.shows(table.at("Snik"))


@pytest.mark.parametrize("size", [browsing.LAPTOP, browsing.PHONE])
def test_a_notice_covers_no_miniature(visit, size):
    fight = sample("mage-wars")
    in_a_row = {key: (6 + 2 * place, 0) for place, key in enumerate(fight.state.units)}
    table = visit(fight.do(Place(in_a_row)), size=size)
    table.act("Dagger", "Sir Aldric")
    expect(table.alert.locator(".notice")).to_be_in_viewport(ratio=1)
    notice = table.alert.locator(".notice").bounding_box()
    for unit in table.page.locator("[data-unit]").all():
        box = unit.bounding_box()
        assert box["y"] + box["height"] <= notice["y"]
