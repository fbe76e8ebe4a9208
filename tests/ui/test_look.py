"""Miniatures, themes and the log's detail."""

import re

import engine
from engine import mage_wars
from engine.commands.edit_map import Draw
from engine.commands.edit_units import AddEffect
from engine.samples import sample
from tests.browser.table import expect
from tests.support import arena, fighting

RULE_NUMBER = re.compile(r"\b[TPME]\d+\b")


def test_each_of_a_batch_has_its_side_its_number_and_a_colour_of_its_own(visit):
    table = visit(
        arena("mage-wars", **{f"g{n}": (mage_wars.Sheet(f"Cave goblin {n}"), "foes", (n, 1)) for n in range(1, 7)})
    )
    goblins = table.attributes("[data-unit]")
    assert {goblin["data-side"] for goblin in goblins} == {"foes"}
    assert len({re.search(r"tint-\d", goblin["class"])[0] for goblin in goblins}) == 6
    expect(table.unit("Cave goblin 4").locator(".name")).to_have_text("Cave goblin 4")


def test_every_effect_is_an_icon_and_those_past_the_third_share_one(visit):
    fight = fighting("mage-wars")
    for name in ("Hexed", "Wet", "Marked", "Lucky"):
        fight = fight.do(AddEffect(("b",), mage_wars.Effect(name)))
    conditions = visit(fight).unit("B").locator(".condition")
    expect(conditions.locator(".icon")).to_have_count(3)
    expect(conditions.last).to_have_text("Marked, Lucky")


def test_a_theme_is_saved_undone_and_shown_to_players_under_fog(visit):
    table = visit(fighting("mage-wars").do(engine.SetFog("painted", 0xFF)))
    players = table.players()
    table.menu("Map and mat")
    table.press("Wood", "Grass", "Grass", "Close")
    players.heard(table)
    expect(players.page.locator("[data-mat]")).to_have_attribute("data-ground", "grass")
    expect(players.page.locator("#theme pattern")).to_have_count(3)
    table.reload()
    for theme in ("wood", "vellum"):
        table.press("Undo")
        expect(table.page.locator("[data-mat]")).to_have_attribute("data-ground", theme)


def test_rule_numbers_wait_in_a_detail_of_the_log(visit):
    table = visit(fighting("mage-wars").do(engine.Move("a", (0, 1))).do(mage_wars.Attack("a", "b")))
    table.tap((0, 1))
    assert not RULE_NUMBER.search(table.log.inner_text() + table.page.locator("#prompt").inner_text())
    assert "column 1, row 2" not in table.log.inner_text()
    table.hit(table.log.get_by_role("button", name="A moves 1 square"))
    expect(table.log).to_contain_text("column 1, row 2")
    line = table.log.locator(".line", has_text="with Sword")
    table.hit(line.locator(".told"))
    number = RULE_NUMBER.search(line.get_by_role("link").inner_text())[0]
    table.hit(line.get_by_role("link"))
    expect(table.dialog.locator(".wanted")).to_contain_text(number)
    table.press("Close")
    table.hit(line.locator(".told"))
    expect(line.get_by_role("link")).to_have_count(0)


def test_the_players_see_all_of_a_slanted_wall_that_they_face_and_none_behind_it(visit):
    fight = sample("mage-wars").do(Draw(walls=((3, 11, 9, 13.5), (4, 13, 6, 13.8)))).do(engine.SetFog("sight"))
    (wall,) = visit(fight).players().attributes("#slants .wall")
    assert wall["d"].count("M") == 1 and wall["d"].startswith("M3")
