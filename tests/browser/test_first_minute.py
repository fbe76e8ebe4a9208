import pytest
from playwright.sync_api import expect

from tests.browser.axe import violations
from tools.browsing import LAPTOP, PHONE

FAULTS = """(selector) => {
  const part = document.querySelector(selector);
  const controls = [...part.querySelectorAll('button, input, .help, [role=option]')];
  const small = controls.filter(e => Math.min(e.offsetWidth, e.offsetHeight) < 44).map(e => e.outerHTML);
  const wide = [part, ...part.querySelectorAll('.body')].filter(e => e.scrollWidth > e.clientWidth);
  return [...small, ...wide.map(() => 'too wide')];
}"""


def faults(page, selector):
    return page.evaluate(FAULTS, selector) + violations(page, selector)


@pytest.mark.parametrize(("size", "theme"), [(PHONE, "dark"), (LAPTOP, "light")])
def test_the_card_the_palette_and_the_guide_fit_and_pass_axe(visit, size, theme):
    table = visit("", size, touch=size == PHONE, color_scheme=theme)
    page = table.page
    card = page.locator("#welcome").bounding_box()
    for part in ("header", "main", "#dock"):
        box = page.locator(part).bounding_box()
        axes = (("x", "width"), ("y", "height"))
        assert any(min(card[a] + card[b], box[a] + box[b]) - max(card[a], box[a]) < 1 for a, b in axes), part
    assert table.shows((7, 7)) and table.shows((12, 9)) and faults(page, "#welcome") == []
    table.press("Guided turn")
    table.drag((7, 7), (10, 8), (12, 9))
    expect(table.button("End turn")).to_have_attribute("data-pointed", "")
    assert faults(page, "#welcome") == []

    table.menu("Find anything")
    table.keys("ArrowUp")
    expect(page.locator("[role=option][aria-selected=true]")).to_be_in_viewport(ratio=0.99)
    page.keyboard.type("real dice")
    expect(page.get_by_role("combobox")).to_be_focused()
    assert faults(page, "dialog") == []
    table.hit(page.get_by_role("group", name="Guide").get_by_role("option").first)
    expect(page.locator(".wanted h4")).to_be_in_viewport()
    assert faults(page, "dialog") == []
    table.keys("Escape", "Meta+k")
    expect(page.get_by_role("combobox")).to_be_focused()
