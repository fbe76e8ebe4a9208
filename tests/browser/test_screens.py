import itertools

import pytest
from playwright.sync_api import expect

import engine
from engine.powers import Damage, Power
from engine.samples import sample
from tests.browser.axe import violations
from tests.support import arena, started
from tools.browsing import LAPTOP, PHONE


def test_on_a_phone_aiming_draws_back_to_far_foes_until_the_next_turn(visit):
    mage = engine.mage_wars.Sheet("Ash", repertoire=(Power("Ball", (Damage("2d6"),), aim="square", area="circle"),))
    units = {"a": (mage, "party", (10, 30)), "b": (mage.but(name="Orc"), "foes", (26, 30))}
    table = visit(started(arena("mage-wars", engine.Board(60, 60), **units), 19, 1), PHONE, touch=True)
    close = table.square_size()
    expect(table.unit("Orc")).not_to_be_in_viewport()
    table.act("Ball")
    for name in ("Ash", "Orc"):
        expect(table.unit(name)).to_be_in_viewport(ratio=0.99)
    table.tap((26, 30), (26, 30))
    table.press("End turn")
    assert table.hp("Orc") < 30 and table.square_size() == pytest.approx(close)


@pytest.mark.parametrize("size", [PHONE, LAPTOP])
def test_a_notice_leaves_the_corners_buttons_free(visit, size):
    table = visit(size=size)
    table.menu("True size")
    table.give("empty.json", b"")
    corner, notice = (table.page.locator(part).bounding_box() for part in ("#corner", "#alert .notice"))
    assert corner["height"] >= 44 and corner["y"] + corner["height"] <= notice["y"]


def test_names_side_by_side_do_not_overlap(visit):
    sheet = engine.mage_wars.Sheet("Skeleton archer")
    table = visit(arena("mage-wars", a=(sheet, "foes", (4, 4)), b=(sheet, "foes", (5, 4)), c=(sheet, "foes", (7, 4))))
    boxes = [name.bounding_box() for name in table.page.locator("[data-unit] .name").all()]
    assert all(left["x"] + left["width"] <= right["x"] + 0.1 for left, right in itertools.pairwise(boxes))


def test_turning_a_phone_keeps_the_acting_unit_in_view(visit):
    table = visit("horde", PHONE, touch=True)
    table.keys("Shift+ArrowDown")
    for width, height in (PHONE[::-1], PHONE):
        table.page.set_viewport_size({"width": width, "height": height})
        expect(table.page.locator("[data-unit][aria-current]")).to_be_in_viewport(ratio=0.99)
        expect(table.page.locator("#order .active")).to_be_in_viewport()


@pytest.mark.parametrize("size", [PHONE, PHONE[::-1], (820, 1180), LAPTOP, (3840, 2160)])
def test_the_mat_keeps_most_of_the_screen_and_targets_are_44_pixels(visit, size):
    table = visit("entwined", size, touch=True)
    small = """() => [...document.querySelectorAll('button, select, input:not([type=checkbox], .unseen), .check')]
      .filter(e => e.checkVisibility()).map(e => [e.ariaLabel || e.textContent, e.getBoundingClientRect()])
      .filter(([, box]) => Math.min(box.width, box.height) < 43.9).map(([name]) => name)"""
    box = table.page.locator("main").bounding_box()
    assert box["width"] * box["height"] > 0.6 * size[0] * size[1]
    assert table.page.evaluate("document.documentElement.scrollWidth") == size[0]
    expect(table.button("End turn")).to_be_in_viewport(ratio=0.99)
    for step in (
        lambda: table.act("Longsword"),
        lambda: table.press("Select Brannoc"),
        lambda: table.press("Menu"),
        lambda: table.press("Add creatures"),
    ):
        step()
        assert table.page.evaluate(small) == []


def test_axe_finds_no_violation_on_the_painted_mat(visit):
    table = visit(sample("entwined").do(engine.ChangeHp(["u7"], -99)), painted=True)
    table.press("End turn")
    table.act("Knife")
    table.hit(table.chip("Gnaw"))
    for scheme in ("light", "dark"):
        table.page.emulate_media(color_scheme=scheme)
        assert violations(table.page) == [], scheme
