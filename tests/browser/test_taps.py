"""How many taps the usual jobs take. The browser counts each press, and a drag is one."""

from contextlib import contextmanager

import pytest

import engine
from engine import mage_wars
from engine.samples import sample
from tests.browser.table import expect
from tests.support import arena, started

pytestmark = pytest.mark.parametrize("touch", [False, True], ids=["mouse", "touch"])
COUNT = "window.taps === undefined && addEventListener('pointerdown', () => taps++, true); window.taps = 0"


@contextmanager
def taps(table, count):
    table.page.evaluate(COUNT)
    yield
    assert table.page.evaluate("taps") == count


def warband():
    """Two heroes, six goblins and four wolves."""
    hero, goblin, wolf = mage_wars.Sheet("Hero", 900), mage_wars.Sheet("Goblin"), mage_wars.Sheet("Wolf")
    goblins = [engine.Recruit(goblin, at=(10 + number % 3, 3 + number // 3), id=f"g{number}") for number in range(6)]
    wolves = [engine.Recruit(wolf, at=(18, 8 + number)) for number in range(4)]
    return arena("mage-wars", a=(hero, "party", (4, 4)), b=(hero, "party", (4, 6))).do(engine.Add(goblins + wolves))


def test_attacking_and_finding_an_action(visit, touch):
    table = visit(touch=touch)
    with taps(table, 1):
        table.hold((7, 7), (10, 9), (11, 9), (12, 9))
        expect(table.page.locator("#tag")).to_contain_text(
            "Rapier on Snik4 squares · 1 action to move, 1 action to attack 67% hit"
        )
        table.release()
    assert (table.at("Kestrel"), table.left("Actions")) == ((11, 9), 1)
    expect(table.log).to_contain_text("Snik with Rapier")
    table.press("Undo")
    assert (table.at("Kestrel"), table.left("Actions"), table.hp("Snik")) == ((7, 7), 3, 18)
    table.drag((7, 7), (11, 9))
    with taps(table, 1):
        table.drag((11, 9), (12, 9))
    assert (table.at("Kestrel"), table.left("Actions")) == ((11, 9), 1)
    table.press("Undo")
    with taps(table, 2):
        table.hit(table.unit("Snik"))
        table.hit(table.page.locator(".strike", has_text="Rapier 67%"))
    assert table.left("Actions") == 1

    table.press("Undo")
    table.menu("Settings")
    table.page.get_by_label("Real dice").check()
    table.press("Save")
    table.drag((11, 9), (12, 9))
    expect(table.dialog.locator(".rolls li")).to_have_count(3)
    with taps(table, 4):
        table.press("3", "1", "9", "Done")
    assert table.hp("Snik") == 9


def test_choosing_who_fights_playing_foes_and_reinforcing(visit, touch):
    table = visit(warband(), touch=touch)
    order = table.page.locator("#order .chip:not(.bench)")
    with taps(table, 3):
        table.press("Who fights…")
        table.hit(table.page.get_by_label("Wolf × 4"))
        table.press("Roll initiative")
    expect(order).to_have_count(8)
    table.press("Undo")
    with taps(table, 3):
        table.press("Select several")
        table.drag((9, 2), (13, 5))
        table.press("Fight these")
    expect(order).to_have_count(8)
    with taps(table, 4):
        table.press("Add creatures", "Add 3 Bandit", "Done")
        table.tap((2, 12))
    expect(order).to_have_count(11)
    assert max(abs(table.at("Bandit 2")[0] - 2), abs(table.at("Bandit 2")[1] - 12)) <= 2


def test_six_goblins_turns(visit, touch):
    fight = warband().do(engine.Remove([key for key, unit in warband().state.units.items() if "Wolf" in unit.name]))
    table = visit(started(fight, 2, 1, *range(19, 13, -1)), touch=touch)
    # The page's pauses between turns are for people.
    table.page.evaluate("{ const wait = window.patient = setTimeout; window.setTimeout = (work) => wait(work); }")
    with taps(table, 1):
        table.press("Play foes")
        expect(table.page.locator(".who h2")).to_have_text("Hero")
    table.page.evaluate("void (window.setTimeout = patient)")
    table.press("Undo", "Undo")
    assert table.actor() == "Goblin 5"
    table.page.evaluate("window.setTimeout = (work, delay) => delay > 1000 ? window.late = work : patient(work, delay)")
    table.press("Play foes")
    expect(table.page.locator("#dock")).to_contain_text("The foes are playing")
    table.tap((1, 1))
    table.page.evaluate("late(); void (window.setTimeout = patient)")
    assert table.actor() == "Goblin 6"


def test_one_of_entwineds_actions(visit, touch):
    table = visit(sample("entwined"), touch=touch)
    with taps(table, 2):
        table.act("Climb up")
    table.hit(table.offer("More"))
    expect(table.dialog.locator("h3")).to_have_text(["Recent", "Major", "Minor", "Other", "The GM decides"])
    expect(table.dialog.locator(".item b").first).to_have_text("Climb up")
