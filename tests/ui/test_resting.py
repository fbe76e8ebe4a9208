"""The dialog of a rest, and what it shows afterwards."""

import pytest

import engine
from engine.commands.exploring import Explore
from engine.model.powers import Counter, Power
from engine.systems.any_game.fifth_edition import FIFTH_EDITION
from tests.browser.table import expect
from tests.support import cast

SLOTS, KI = Counter("slots", 4, "long-rest"), Counter("ki", 3, "short-rest")
DICE = Counter("hit dice", 5, "half", heals="1d8+2")


def weary(game, *counters):
    fight = cast(game, squares=((0, 0),), sheet={"hp": 40, "counters": counters}).do(Explore())
    return fight.do(engine.Edit("a", hp=20, stock={each.name: 1 for each in counters if not each.heals}))


@pytest.mark.parametrize("game", ["mage-wars", "entwined", "any-game"])
def test_each_rest_says_what_it_will_refill_and_then_what_it_did(visit, game):
    gm = visit(weary(game, SLOTS, KI))
    gm.press("Rest")
    expect(gm.dialog).to_contain_text("Gets back 2 ki.")
    gm.press("Take a short rest")
    expect(gm.dialog).to_contain_text("Got back 2 ki.")
    gm.press("Done", "Rest")
    expect(gm.dialog).to_contain_text("Gets back 20 HP and 3 slots.")
    gm.press("Take a long rest")
    expect(gm.dialog).to_contain_text("20 → 40/40 HP")
    gm.press("Done")
    assert gm.fight().state.units["a"].counters == {"slots": 4, "ki": 3}


def test_hit_dice_are_chosen_for_each_hero_and_the_rest_can_be_undone(visit):
    gm = visit(weary("any-game", DICE))
    gm.press("Rest")
    expect(gm.dialog).to_contain_text("Spends 3 of 5 hit dice (1d8+2).")
    gm.press("Fewer hit dice for A", "Fewer hit dice for A", "Take a short rest")
    expect(gm.dialog).to_contain_text("Spent 1 hit die: ")
    assert 23 <= gm.hp("A") <= 30
    gm.press("Undo")
    assert gm.hp("A") == 20 and not gm.dialog.is_visible()


def test_the_result_shows_after_real_dice_too(visit):
    gm = visit(weary("any-game", DICE.but(count=1)).do(engine.Configure(real_dice=True)))
    gm.press("Rest", "Take a short rest")
    gm.type_rolls(7)
    expect(gm.dialog).to_contain_text("After a short rest")
    assert gm.hp("A") > 20


def test_a_rest_reminds_of_the_dying_and_of_what_a_short_one_leaves_to_the_gm(visit):
    recovery = Power("Recovery", uses=1, per="day", aim="self", by_hand="After a short rest, add two slots.")
    fight = cast("any-game", squares=((0, 0),), sheet={"repertoire": (recovery,)})
    gm = visit(fight.do(engine.Configure(settings=FIFTH_EDITION)).do(Explore()).do(engine.Edit("a", hp=0)))
    gm.press("Rest", "Short rest")
    expect(gm.dialog).to_contain_text("A has Recovery. After a short rest, add two slots.")
    gm.press("Long rest")
    assert "A is still dying" in gm.dialog.inner_text() and "A has Recovery" not in gm.dialog.inner_text()


def test_a_sheet_says_what_a_power_leaves_to_the_gm(visit):
    recovery = Power("Recovery", aim="self", by_hand="Add two slots.")
    gm = visit(cast("any-game", squares=((0, 0),), sheet={"repertoire": (recovery,)}).do(Explore()))
    gm.keys("s")
    expect(gm.page.locator("#panel")).to_contain_text("Left to the GM: Add two slots.")
