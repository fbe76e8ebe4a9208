"""One intention, one command; and keys and wheels as their users expect."""

import pytest
from playwright.sync_api import expect

import engine
from engine import mage_wars
from engine.formats import backups
from engine.samples import sample
from tests.support import arena


def beside_snik():
    return sample("mage-wars").do(engine.Place({"u1": (11, 8)}))


@pytest.mark.parametrize("touch", [False, True])
def test_a_double_tap_ends_one_turn_strikes_once_and_repeats_what_is_meant_to_repeat(visit, touch):
    table = visit(beside_snik(), touch=touch)
    table.twice(table.middle(table.offer("Rapier")))
    table.twice(table.point(table.at("Snik")))
    assert table.left("Actions") == 2
    table.twice(table.middle(table.button("End turn")))
    assert table.actor() == "Maelis"
    table.twice(table.middle(table.button("Undo")))
    assert (table.actor(), table.left("Actions")) == ("Kestrel", 3)
    table.press("Add creatures")
    table.twice(table.middle(table.button("Add 1 Wolf")))
    assert len(table.units()) == 9


def test_a_real_double_click_ends_one_turn(visit):
    table = visit(script="; window.pause = 0;")
    table.button("End turn").dblclick()
    assert table.actor() == "Maelis"


def test_a_double_click_deletes_one_sheet_and_never_falls_through_a_dialog(visit):
    table = visit()
    table.give("all.json", backups.write([], [mage_wars.Sheet(name) for name in ("Aa", "Bb", "Cc")]))
    table.press("Add creatures")
    table.twice(table.middle(table.button("Delete Aa")))
    expect(table.dialog.get_by_role("button", name="Delete")).to_have_count(2)
    table.press("Put it back", "Done", "Marker", "Menu", "Go to…")
    table.twice(table.middle(table.button("Go on")))
    table.press("Marker", "Menu", "Keys")
    table.twice(table.middle(table.button("Close")))
    assert not table.fight().state.board.marks
    table.menu("Encounters")
    expect(table.dialog.locator("li")).to_have_count(2)


def test_a_double_tap_answers_one_request_for_dice(visit):
    table = visit(beside_snik().do(engine.Configure(real_dice=True)))
    table.act("Rapier", "Snik")
    table.twice(table.middle(table.button("Roll the rest for me")))
    assert table.left("Actions") == 2 and not table.dialog.is_visible()


def test_focus_goes_to_the_mat_when_its_control_is_gone(visit):
    units = {"a": (mage_wars.Sheet("Ash"), "party", (0, 0)), "b": (mage_wars.Sheet("Orc"), "foes", (8, 8))}
    table = visit(arena("mage-wars", **units))

    def enter(name):
        table.button(name).focus()
        table.keys("Enter")
        assert table.page.evaluate("!document.activeElement.matches('body, :disabled')"), name

    enter("Start")
    table.keys("1")
    enter("Cancel")
    table.keys("1", "1")
    enter("Allow anyway")
    table.keys("Escape", "]")
    enter("More for the selection")
    enter("Remove")
    for _ in range(3):
        enter("Undo")
    assert table.button("Undo").is_disabled()
