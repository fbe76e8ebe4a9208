"""The bestiary in a real page: typing one kind after another, its icons, and a caster's dock on a phone."""

import engine
from engine.samples import sample
from tests.browser.axe import violations
from tests.browser.table import expect
from tests.monsters import MARSH_HOUND, bestiary
from tools import browsing


def test_one_kind_after_another_is_typed_without_a_pointer_and_a_block_is_pasted(visit):
    table = visit("fifth-edition")
    table.keys("a")
    for text in ("2 mummies", "3 giant crabs"):
        table.page.keyboard.type(text)
        table.keys("Enter")
    expect(table.page.locator("#search")).to_be_focused()
    assert {"Mummy 2", "Giant Crab 3"} <= {unit["name"] for unit in table.units()}
    expect(table.page.locator("symbol#m-crab")).to_have_count(1)
    table.page.evaluate(
        """text => {
          const clipboardData = new DataTransfer();
          clipboardData.setData('text/plain', text);
          document.activeElement.dispatchEvent(new ClipboardEvent('paste', {clipboardData, bubbles: true}));
        }""",
        MARSH_HOUND,
    )
    expect(table.button("Import")).to_be_focused()
    assert not violations(table.page, "dialog")


def test_a_casters_dock_leaves_most_of_a_phone_to_the_mat(visit):
    mage = engine.Recruit(bestiary().sheet("Archmage"), "foes", (10, 7))
    fight = sample("fifth-edition", bestiary=bestiary()).do(engine.Add([mage], "after", "u1")).do(engine.EndTurn("u1"))
    table = visit(fight, size=browsing.PHONE, touch=True)
    dock = table.page.locator("#dock")
    assert dock.evaluate("dock => dock.scrollHeight <= dock.clientHeight && dock.clientHeight < 240")
    table.act("Dodge")
    assert table.left("Action") == 0
