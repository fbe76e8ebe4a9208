"""Nothing that the GM must read or press in the bar over the mat is covered or cut off."""

import pytest
from playwright.sync_api import expect

import engine
from engine.powers import Damage, Power

# The texts of those whose middle or whose lowest line is not what a tap there would hit.
OBSCURED = """parts => parts.filter(part => {
  const box = part.getBoundingClientRect();
  return [box.y + box.height / 2, box.bottom - 2].some(
    y => !part.contains(document.elementFromPoint(box.x + box.width / 2, y)));
}).map(part => part.textContent)"""


@pytest.mark.parametrize("size", [(1024, 768), (768, 1024)])
def test_the_drawer_leaves_a_tools_bar_free(visit, size):
    table = visit(size=size)
    table.press("Tools")
    table.page.locator("#rail").get_by_role("button", name="Light").click()
    table.tap((8, 3))
    table.page.locator("header").get_by_role("button", name="Log").click()
    expect(table.page.locator("#drawer")).to_be_visible()
    buttons = table.page.locator("#prompt button")
    assert buttons.count() > 10 and buttons.evaluate_all(OBSCURED) == []


@pytest.mark.parametrize("size", [(1280, 800), (1024, 768)])
def test_the_odds_of_all_whom_a_fireball_catches_are_shown_whole(visit, size):
    ball = Power("Fireball", (Damage("8d6"),), aim="square", area="circle", area_size=4, check=True, save="half")
    sheet = engine.any_game.Sheet
    mage = engine.Recruit(sheet("Mira", repertoire=(ball,), initiative=99), "party", (2, 2))
    goblins = engine.Recruit(sheet("Goblin warrior"), "foes", near=(14, 5), count=9)
    table = visit(
        engine.Fight.of(engine.new_encounter("any-game")).do(engine.Add((mage, goblins))).do(engine.Start()), size
    )
    table.act("Fireball")
    table.page.mouse.move(*table.point((14, 5)))
    odds = table.page.locator("#prompt .words.caught")
    expect(odds.filter(has_text="damage")).to_have_count(9)
    assert odds.evaluate_all(OBSCURED) == []
