import pytest

import engine
from engine import mage_wars
from engine.commands.edit_map import SetLight
from engine.commands.exploring import Explore
from engine.commands.props import PutProp, SetSight
from engine.model.props import Light
from engine.systems.entwined.starters import STARTERS
from tests.browser.table import expect
from tests.support import arena, started


def cave(*commands):
    fight = arena(
        "mage-wars",
        a=(mage_wars.Sheet("Ash"), "party", (2, 4)),
        b=(mage_wars.Sheet("Bryn"), "party", (2, 6)),
        c=(mage_wars.Sheet("Lurker"), "foes", (7, 4)),
    )
    for command in commands:
        fight = fight.do(command)
    return fight


def names(table):
    return {unit["name"] for unit in table.units()}


@pytest.mark.parametrize("touch", [False, True])
def test_a_light_is_put_changed_moved_put_out_and_removed(visit, touch):
    table = visit(cave(), touch=touch)
    screen = table.players()
    table.press("Light and dark", "Dark")
    screen.heard(table)
    assert names(screen) == {"Ash", "Bryn"} and not screen.attributes(".glow")
    table.tap((14, 4))
    table.press("Moonlight", "Larger")
    assert table.fight().state.lights == (Light((14, 4), 5, 0x9CC4FF),)
    table.drag((14, 4), (10, 4))
    screen.heard(table)
    assert "Lurker" in names(screen) and len(screen.attributes(".glow")) == 1
    table.press("Put out")
    screen.heard(table)
    assert "Lurker" not in names(screen) and not screen.attributes(".glow")
    table.drag((18, 10), (18, 13))
    table.tap((10, 4))
    table.press("Remove the light")
    assert table.fight().state.lights == (Light((18, 10), 3, 0x9CC4FF),)


def test_the_light_tool_by_keyboard_and_after_undo(visit):
    table = visit(cave(PutProp(Light((12, 8)))))
    table.press("Light and dark")
    table.tap((12, 8))
    table.drag((12, 8), (13, 8))
    table.press("Undo")
    expect(table.button("Remove the light")).to_have_count(0)
    table.keys("ArrowRight", "Enter", "Enter")
    table.fill("Radius", "9")
    assert [light.radius for light in table.fight().state.lights] == [4, 9]
    table.drag(table.fight().state.lights[1].at, (15, 2))
    table.drag((15, 2), (12, 8))
    expect(table.alert).to_contain_text("There is a light on that square already.")
    table.keys("ArrowRight", "Delete")
    assert table.fight().state.lights == (Light((12, 8)),)


def test_a_secret_light_changes_nothing_for_the_players_until_a_tap_in_play_reveals_it(visit):
    table = visit(cave(SetLight("dark"), Explore()))
    screen = table.players()
    before = screen.attributes("#mat *")
    table.press("Light and dark", "Secret")
    table.tap((9, 4))
    screen.heard(table)
    assert screen.attributes("#mat *") == before
    expect(table.page.locator("[data-light]")).to_have_attribute("data-secret", "Light")
    table.press("Move and play")
    table.tap((9, 4))
    table.press("Reveal")
    screen.heard(table)
    assert "Lurker" in names(screen) and not screen.attributes("[data-light]")


def test_a_torch_is_lit_again_as_far_as_it_reached_and_darkvision_is_grey(visit):
    table = visit(cave(SetLight("dark"), SetSight(("a",), light=8), Explore()))
    screen = table.players()
    table.press("Torch of Ash")
    screen.heard(table)
    assert "Lurker" not in names(screen)
    table.press("Torch of Ash")
    assert table.fight().state.units["a"].light == 8
    table.press("Torch of Ash", "Select Ash", "Darkvision")
    screen.heard(table)
    assert "Lurker" in names(screen) and not screen.attributes(".glow") and screen.attributes("#greyed path")
    table.fill("Darkvision radius", "3")
    screen.heard(table)
    assert "Lurker" not in names(screen)


def test_an_aura_is_drawn_on_both_screens_and_is_lifted_only_from_its_bearer(visit):
    table = visit(cave())
    screen = table.players()
    table.tap((2, 4))
    table.press("Effect")
    table.hit(table.dialog.locator(".item").filter(has=table.page.get_by_text("Banner", exact=True)))
    screen.heard(table)
    for each in (table, screen):
        expect(each.page.locator("[data-aura]")).to_have_attribute("data-aura", "Banner")
    table.tap((2, 6))
    table.keys("s")
    expect(table.page.locator("#panel")).to_contain_text("+10 AV, while in the aura of Ash")
    expect(table.button("End Banner")).to_have_count(0)
    table.tap((2, 4))
    table.press("End Banner")
    assert not any(unit.effects for unit in table.fight().state.units.values())


def test_the_gm_makes_up_an_aura_that_sheds_light(visit):
    table = visit(cave())
    table.tap((7, 4))
    table.press("Effect", "Make one up", "No move", "Sheds light", "Aura")
    table.fill("Aura radius", "5")
    table.choose("Aura for", "Enemies")
    said = "no move, as an aura for enemies within 5 squares, sheds light for 6 squares"
    expect(table.page.locator("#sentence")).to_contain_text(said)
    table.press("Add it")
    expect(table.page.locator("[data-aura]")).to_have_class("borne hindrance")
    assert table.fight().do(engine.Start()).state.units["a"].barred_from("move")


def test_a_miniature_that_is_held_over_a_square_reveals_nothing_until_it_is_dropped(visit):
    fight = cave(
        SetLight("dark"), PutProp(Light((16, 9))), SetSight(("a",), light=3), engine.SetFog("sight"), Explore()
    )
    table = visit(fight)
    table.press("Party follows")
    fog = table.attributes("#fog *")
    table.hold((2, 4), (5, 12))
    assert table.attributes("#fog *") == fog
    table.release()
    assert table.fight().state.fog == fight.do(engine.Move("a", (5, 12))).state.fog != fight.state.fog
    assert [(each["cx"], each["cy"]) for each in table.attributes("#flames circle")] == [
        ("16.5", "9.5"),
        ("5.5", "12.5"),
    ]


def test_a_miniature_that_only_moves_keeps_its_name_as_it_was_written(visit):
    name = """O'Neil "the <Bold>" & co"""
    table = visit(arena("mage-wars", a=(mage_wars.Sheet(name), "party", (2, 4))).do(Explore()))
    table.drag((2, 4), (4, 4))
    (moved,) = table.attributes("[data-unit]")
    assert moved["data-x"] == "4" and moved["aria-label"].startswith(name) and "column 5" in moved["aria-label"]


def test_the_pyromancers_light_shows_the_players_a_foe_in_the_dark(visit):
    pyromancer = next(sheet for sheet in STARTERS if sheet.name == "Pyromancer")
    near, far = (engine.entwined.Sheet(name) for name in ("Near", "Far"))
    fight = arena("entwined", a=(pyromancer, "party", (0, 0)), b=(near, "foes", (6, 0)), c=(far, "foes", (7, 0)))
    fight = started(fight.do(SetLight("dark")).do(engine.SetFog("sight")), 20, 10, 5)
    table = visit(fight.do(engine.Configure(real_dice=True)))
    screen = table.players()
    assert names(screen) == {"Pyromancer"}
    table.act("Light")
    table.type_rolls(30)
    assert names(screen) == {"Pyromancer", "Near"}
