"""Nothing is destroyed as a side effect: it is kept, or the GM is told first."""

import pytest

from tests.browser.table import expect
from tests.support import picture

SAMPLE = "Ambush at the toll gate"


def test_a_roll_in_the_dice_box_is_logged_and_keeps_redo(visit):
    table = visit()
    table.press("End turn", "End turn", "Undo", "Undo", "Dice box", "d20", "Close")
    expect(table.log).to_contain_text("Rolled")
    table.reload()
    expect(table.log).to_contain_text("Rolled")
    assert table.button("Undo").is_disabled()
    table.press("Redo", "Redo")
    assert table.actor() == "Snik"


@pytest.mark.parametrize("way", ["rename", "settings", "copy"])
def test_a_name_is_no_undo_step_and_keeps_redo(visit, way):
    table, name = visit(), f"{SAMPLE} (copy)"
    table.press("End turn", "End turn", "Undo")
    table.menu("Settings" if way == "settings" else "Encounters")
    if way == "copy":
        table.press(f"Copy {SAMPLE}")
        table.hit(table.dialog.locator(".item", has_text=name))
    elif way == "rename":
        table.press(f"Rename {SAMPLE}")
        table.fill("Name", name)
        table.press("OK", "Close")
    else:
        table.fill("Name", name)
        table.press("Save")
    for button, actor in (("Undo", "Kestrel"), ("Redo", "Maelis"), ("Redo", "Snik")):
        table.press(button)
        assert (table.actor(), table.page.locator("h1").inner_text()) == (actor, name)


def test_the_mat_off_and_on_keeps_every_square(visit):
    table = visit()
    before = table.units()
    for wanted in (False, True):
        table.menu("Settings")
        table.page.get_by_label("Use the mat").set_checked(wanted)
        table.press("Save")
        table.reload()
    assert table.units() == before


def test_a_smaller_mat_and_a_new_map_say_first_what_will_go(visit):
    table = visit()
    table.press("Map")
    table.fill("Columns", "10")
    table.press("Resize")
    expect(table.dialog.get_by_role("alert")).to_contain_text("solid squares")
    expect(table.page.locator("[data-mat]")).to_have_attribute("data-columns", "24")
    table.press("Do it")
    expect(table.page.locator("[data-mat]")).to_have_attribute("data-columns", "10")
    table.press("Undo")
    table.give("Crypt 24x16.png", picture((1680, 1120)))
    expect(table.dialog.locator(".caution")).to_contain_text("solid squares")


def test_lining_up_takes_walls_fog_and_zones_along(visit):
    table = visit()
    table.give("Crypt 24x16.png", picture((1680, 1120)))
    table.press("Import", "Walls and doors", "Wall")
    table.drag((19.5, 1.5), (19.5, 5.5))
    table.press("Fog")
    table.drag((1, 1), (4, 4))
    table.press("Ruler and templates", "Circle")
    table.drag((11, 9), (13, 9))
    table.press("Keep as zone")
    table.hit(table.dialog.get_by_role("button", name="Poisoned"))
    before = table.fight().state
    table.press("Map", "Line up by dragging")
    table.drag((-0.5, -0.5), (1.9, 1.9))
    after = table.fight().state
    assert after.board.picture.width == pytest.approx(30, abs=0.2)
    assert (before.zones[0].template.origin, after.zones[0].template.origin) == ((11, 9), (14, 11))
    assert after.board.walls[0][0] == pytest.approx(after.board.picture.x + 25, abs=0.2)
    assert after.fog.revealed == after.board.grid.box(2, 2, 4, 4)


def test_lining_up_remembers_a_maps_scale(visit):
    table = visit()
    table.give("Crypt 12x8.png", picture((840, 560)))
    table.press("×5: each square split 5 by 5", "Import")
    table.reload()
    table.give("Other 12x8.png", picture((840, 560)))
    table.press("Close", "Fit the mat", "Map", "Line up by dragging")
    table.drag((4.5, 4.5), (19.5, 19.5))
    assert table.fight().state.board.picture.width == pytest.approx(60, abs=0.5)


def test_applying_a_what_if_keeps_later_edits(visit):
    table = visit()
    table.press("Forecast")
    table.choose("Creature", "Grubb")
    table.fill("Becomes", "99")
    table.press("Try", "Stop")
    table.hit(table.unit("Grubb"))
    table.press("Sheet", "Edit sheet")
    table.fill("Name", "Grubb the Great")
    table.press("Save")
    table.hit(table.page.get_by_role("tab", name="Forecast"))
    table.press("Apply")
    assert table.hp("Grubb the Great") == 99
