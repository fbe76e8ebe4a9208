import pytest
from playwright.sync_api import expect

from tests.browser.axe import violations
from tests.browser.writing import card_row, open_sheet, sentence, write
from tests.support import fighting
from tools.browsing import LAPTOP, PHONE

FAULTS = """() => {
  const dialog = document.querySelector('dialog[open]'), body = dialog.querySelector('.body');
  const controls = [...dialog.querySelectorAll('button, select, input:not([type=checkbox], .unseen), .check')];
  const small = controls.filter(e => Math.min(e.offsetWidth, e.offsetHeight) < 44).map(e => e.outerHTML);
  return [...small, ...(body.scrollWidth > body.clientWidth ? ['too wide'] : [])];
}"""


@pytest.mark.parametrize(("game", "size", "theme"), [("entwined", PHONE, "dark"), ("mage-wars", LAPTOP, "light")])
def test_the_editor_fits_has_44_pixel_targets_and_passes_axe(visit, game, size, theme):
    table = visit(game, size, touch=True, color_scheme=theme)
    open_sheet(table)
    for steps in (
        ("Edit sheet", "Slots or charges", "Resistance", "More"),
        ("Add a power",),
        ("Buff", "Uses", "Costs", "Potion or charge", "Check", "Area", "Several targets", "Turns: 3d"),
        ("Add to the effect", "Damage each turn", "Resistance", "Add a result", "Blind", "Add a result", "Summon"),
        ("Goblin",),
    ):
        write(table, *steps)
        assert table.page.evaluate(FAULTS) + violations(table.page, "dialog[open]") == []
    expect(table.button("Choose a sheet")).to_be_in_viewport()
    expect(sentence(table)).to_be_in_viewport(ratio=0.99)


def test_a_power_is_written_by_keys_and_a_double_tap_counts_once(visit):
    table = visit(fighting("mage-wars"))
    open_sheet(table)
    write(table, "Add a power", "Blast")
    table.page.keyboard.type("Fireball")
    table.keys("Tab", "Tab", "Tab", "Enter", "6", "Enter")
    expect(card_row(table, "Fireball")).to_contain_text("Fast cast, cooldown 6. 3d6 Fire")
    table.act("Stunt")
    table.twice(table.middle(table.button("Push")))
    expect(table.dialog.locator(".result")).to_have_count(1)
    table.press("Push")
    table.twice(table.middle(table.button("Remove result 1, Push")))
    expect(table.dialog.locator(".result")).to_have_count(1)
