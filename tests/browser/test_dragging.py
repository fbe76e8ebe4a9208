import pytest
from playwright.sync_api import expect

import engine
from engine import mage_wars
from engine.samples import sample
from tests.browser.playing import KESTREL, untouched
from tests.support import arena
from tools.browsing import PHONE


def test_a_second_finger_cancels_a_drag_and_pinches(visit):
    table = visit(touch=True)
    before, log = table.square_size(), table.log.inner_text()
    table.hold(KESTREL, (9, 7))
    x, y = table.point((9, 7))
    table.finger("Start", (x, y), (x + 100, y))
    table.finger("Move", (x - 50, y), (x + 150, y))
    table.finger("End")
    assert untouched(table) and table.log.inner_text() == log
    assert table.square_size() == pytest.approx(2 * before, rel=0.02)


def test_escape_pointercancel_blur_and_another_encounter_end_a_drag(visit):
    table = visit(touch=True)
    export = engine.save(sample("mage-wars"))
    endings = (
        lambda: table.keys("Escape"),
        lambda: table.finger("Cancel"),
        lambda: table.page.evaluate("dispatchEvent(new Event('blur'))"),
        lambda: table.keys("]"),
        lambda: (table.give("fight.json", export), expect(table.page.locator("#status")).to_contain_text("Opened")),
    )
    for number, end in enumerate(endings):
        table.hold(KESTREL, (10, 7))
        end()
        if number != 1:
            table.release()
        assert untouched(table) and not table.page.locator(".ghost, .tag, .route").count()


def test_adding_and_reordering_by_touch_alone(visit):
    table = visit(size=PHONE, touch=True)
    table.press("Add creatures", "Add 1 Wolf", "Done", "Cancel")
    table.hit(table.chip("Wolf"))
    table.press("Sheet", "Place in order", "After Kestrel", "End turn")
    assert table.actor() == "Wolf"


def test_adding_and_reordering_by_keyboard_alone(visit):
    table = visit()

    def tab_to(name):
        for _ in range(120):
            if table.page.evaluate("(document.activeElement.ariaLabel || document.activeElement.textContent)") == name:
                return table.keys("Enter")
            table.keys("Tab")
        raise AssertionError(f"Tab never reaches {name}")

    table.keys("a")
    tab_to("Add 1 Wolf")
    table.keys("Escape")
    while "Wolf" not in table.page.locator("#prompt").inner_text():
        table.keys("]")
    table.keys("s")
    tab_to("Place in order")
    tab_to("After Kestrel")
    table.keys("e")
    assert table.actor() == "Wolf"


@pytest.mark.parametrize("touch", [False, True])
def test_of_units_that_share_a_square_each_shows_and_a_tap_means_the_one_seen(visit, touch):
    places = {"Ash": (1, 1, 1), "Bat": (3, 2, 1), "Cat": (3, 2, 1), "Elk": (1, 4, 1), "Giant": (0, 3, 3)}
    units = {name: (mage_wars.Sheet(name, size=size), "foes", (x, y)) for name, (x, y, size) in places.items()}
    table = visit(arena("mage-wars", engine.Board(7, 7), **units), PHONE, touch)
    for name in ("Bat", "Cat", "Elk"):
        # Playwright refuses to press an element that another covers.
        table.hit(table.unit(name))
        expect(table.page.locator(".miniature.selected")).to_have_attribute("data-name", name)
    assert table.at("Bat") == table.at("Cat") == (3, 2)


def test_from_afar_names_in_a_shared_square_stay_one_line_high(visit):
    units = {name: (mage_wars.Sheet(name), "foes", (3, 2)) for name in ("Bat 1", "Bat 2")}
    table = visit(arena("mage-wars", engine.Board(18, 12), **units), PHONE)
    table.keys("0")
    expect(table.page.locator("[data-mat]")).to_have_attribute("data-zoom", "far")
    upper, lower = (table.unit(name).locator(".name").bounding_box()["height"] for name in units)
    assert upper == pytest.approx(lower, abs=1)


def test_a_dropped_miniature_does_not_walk_there_again_but_a_tapped_one_does(visit):
    table = visit(reduced_motion="no-preference")
    table.page.evaluate("""() => addEventListener('pointerup', () =>
      window.moving = document.querySelector('[data-mat]').getAnimations({subtree: true}).length)""")
    table.drag(KESTREL, (10, 7))
    assert table.at("Kestrel") == (10, 7) and table.page.evaluate("moving") == 0
    table.tap((10, 7), (9, 7))
    assert table.at("Kestrel") == (9, 7) and table.page.evaluate("moving") > 0
