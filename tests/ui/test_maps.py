import json

import pytest

import engine
from engine import mage_wars
from engine.commands.edit_map import Draw
from engine.model.props import Light
from engine.powers import Damage, Power
from tests.browser.table import expect
from tests.support import arena, outside, picture


def two_mages():
    sheet = mage_wars.Sheet("Ash", speed=20, repertoire=(Power("Bolt", (Damage("50"),)),))
    return arena("mage-wars", a=(sheet, "party", (2, 4)), b=(mage_wars.Sheet("Lurker", speed=0), "foes", (9, 4)))


@pytest.mark.parametrize("touch", [False, True])
def test_a_closed_door_blocks_a_move_and_a_spell_and_opening_it_reveals_a_foe(visit, touch):
    table = visit(two_mages(), touch=touch)
    table.give("Crypt 20x12.webp", picture((1400, 840), "WEBP"))
    table.press("Import", "Walls and doors")
    table.drag((5.6, 1.6), (11.4, 7.4))
    table.press("Door")
    table.tap((5.55, 4))
    table.press("Fog", "Party's sight", "Players' view", "Start")
    assert [unit["name"] for unit in table.units()] == ["Ash"]
    table.drag((2, 4), (7, 4))
    expect(table.alert).to_contain_text("A closed door is in the way")
    table.act("Bolt", "Lurker")
    expect(table.alert).to_contain_text("out of Ash's line of sight")
    table.press("Dismiss", "Cancel")
    table.hit(table.page.locator("[data-portal]"))
    expect(table.unit("Lurker")).to_be_visible()
    table.drag((2, 4), (7, 4))
    table.act("Bolt", "Lurker")
    expect(table.page.locator(".banner")).to_contain_text("The party wins")


def test_on_a_map_newcomers_stand_where_the_gm_taps_and_a_crowded_door_still_opens(visit):
    table = visit(two_mages().do(Draw(walls=((12, 0, 12, 16),), portals=(engine.Portal((12, 4.5, 12, 5.5)),))))
    table.press("Add creatures", "Add 3 Goblin", "Party", "Add 1 Ogre", "Done")
    table.tap((13, 12), (10, 4))
    assert all(table.at(f"Goblin {n}")[0] >= 12 for n in (1, 2, 3)) and table.at("Ogre")[0] <= 10
    table.drag((2, 4), (12, 5))
    table.tap((11.55, 4.55))
    expect(table.page.locator("[data-portal]")).to_have_class("portal door open")
    table.hit(table.page.locator("[data-portal]"))
    expect(table.page.locator("[data-portal]")).to_have_class("portal door")


def test_dragging_a_miniature_ends_the_placing(visit):
    table = visit(two_mages())
    table.give("Crypt 20x12.webp", picture((1400, 840), "WEBP"))
    table.press("Import")
    table.drag((2, 4), (3, 6))
    table.tap((15, 2))
    assert (table.at("Ash"), table.at("Lurker")) == ((3, 6), (9, 4))


def test_each_gesture_of_the_marker_is_one_undo_step(visit):
    table = visit(two_mages())
    table.press("Marker", "Red ink")
    for kind in ("Pen", "Line", "Box"):
        table.press(kind)
        table.drag((1, 8), (4, 9), (6, 12))
    table.press("Label")
    table.tap((15, 2))
    table.type_rolls("Pit")
    table.press("Eraser")
    table.drag((15, 1), (15, 3))
    table.press("Walls and doors", "Wall", "Snap to grid")
    table.drag((12, 8), (14, 11))
    table.press("Ground")
    table.keys("ArrowRight", "Enter", "ArrowRight", "Enter")
    fight = table.fight()
    board = fight.state.board
    assert (fight.cursor, [len(mark.points) for mark in board.marks][1:], board.marks[0].ink) == (7, [2, 5], "red")
    assert board.walls[0] == pytest.approx((12.5, 8.5, 14.5, 11.5), abs=0.03) and board.solid.bit_count() == 2
    assert fight.at(4).state.board.marks[-1].text == "Pit"
    table.press("Map")
    table.fill("Columns", "30")
    table.choose("Change at", "Left and top")
    table.press("Resize")
    assert table.at("Ash") == (8, 4)


def test_the_ruler_templates_zones_and_painted_fog(visit):
    table = visit()
    table.press("Ruler and templates")
    table.hold((7, 7), (12, 9))
    expect(table.page.locator("#tag")).to_have_text("5 squares")
    table.release()
    for outline in ("Cone", "Line", "Square", "Circle"):
        table.press(outline)
        table.drag((11, 9), (13, 9))
        expect(table.page.locator("#caught")).to_have_text("Catches Snik.")
    table.press("Keep as zone")
    table.hit(table.dialog.get_by_role("button", name="Poisoned"))
    table.press("End turn", "End turn", "Fog")
    assert table.hp("Snik") == 15
    table.drag((10, 8), (14, 10))
    table.press("Players' view")
    assert {unit["name"] for unit in table.units()} == {"Kestrel", "Sir Aldric", "Maelis", "Snik"}


def test_a_real_map_at_five_times(visit):
    table = visit()
    table.give("tomb.dd2vtt", outside("uvtt/litch-tomb-webp.dd2vtt").read_bytes())
    table.press("×5: each square split 5 by 5", "Import")
    expect(table.page.locator("[data-mat]")).to_have_attribute("data-columns", "240")
    assert table.page.locator("[data-portal]").count() == 5 and len(table.units()) == 7
    table.reload()
    expect(table.page.locator("#picture image")).to_have_count(1)


def test_a_map_brings_its_lights_and_is_lit_by_day_unless_dark_is_chosen(visit):
    table = visit(two_mages())
    lights = [{"position": {"x": 9.5, "y": 4.5}, "range": 2, "color": "ff102030"}, {"range": 1}]
    drawn = json.dumps({"resolution": {"map_size": {"x": 20, "y": 12}}, "lights": lights}).encode()
    table.give("cave.uvtt", drawn)
    expect(table.dialog).to_contain_text("with 1 light")
    expect(table.dialog).to_contain_text("Left out, for want of a position or a range: 1 light.")
    table.press("Import")
    state = table.fight().state
    assert (state.is_dark, state.lights) == (False, (Light((9, 4), 2, 0x102030),))
    table.give("cave.uvtt", drawn)
    table.press("Dark: only by lights", "Import")
    state = table.fight().state
    assert (state.is_dark, state.fog.mode) == (True, "sight")
