"""What exploring needs a layout for."""

from itertools import combinations

from tests.browser.axe import violations
from tools.browsing import LAPTOP, PHONE

BOXES = """() => [...document.querySelectorAll('#dock button, #prompt button')].map(e => {
  const {left, top, right, bottom} = e.getBoundingClientRect();
  return [e.ariaLabel || e.textContent, left, top, right, bottom];
})"""


def test_no_button_of_the_dock_covers_another_or_leaves_the_screen(visit):
    table = visit("dungeon", touch=True)
    table.tap((6.5, 13))
    table.drag((4, 13), (9, 13))
    for step in ((), ("Not now", "Set up")):
        table.press(*step)
        for width, height in (PHONE, (340, 700), PHONE[::-1], (820, 1180), LAPTOP):
            table.page.set_viewport_size({"width": width, "height": height})
            boxes = table.page.evaluate(BOXES)
            for name, left, top, right, bottom in boxes:
                assert 0 <= left <= right - 43.9 and top + 43.9 <= bottom <= height and right <= width, (name, width)
            for a, b in combinations(boxes, 2):
                assert min(a[3], b[3]) <= max(a[1], b[1]) or min(a[4], b[4]) <= max(a[2], b[2]), (a[0], b[0], width)


def test_axe_finds_no_violation_while_exploring(visit):
    table = visit("dungeon", painted=True)
    table.tap((6.5, 13), (2, 11))
    table.drag((4, 13), (9, 13))
    assert violations(table.page) == []
    table.press("Groups", "Edit The grave hounds")
    assert violations(table.page, "dialog") == []
