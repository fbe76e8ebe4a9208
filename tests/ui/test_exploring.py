"""An evening on the page: the dock while exploring, meetings, groups, and the sample from end to end."""

import pytest

import engine
from engine.commands.edit_map import Draw
from engine.commands.exploring import Explore
from engine.commands.groups import SetGroup
from engine.commands.props import PutProp
from engine.model.props import Pin
from engine.model.units import Group
from tests.browser.table import expect
from tests.support import arena, cast

DOOR = (9.5, 3)


def cellar(*commands, game="mage-wars"):
    """Two of the party, and three rats behind a door."""
    sheet = engine.kernel.game.game_named(game).sheet
    rats = {f"r{n}": (sheet(f"Rat {n}"), "foes", (14, 1 + n)) for n in (1, 2, 3)}
    party = {"a": (sheet("Ash"), "party", (2, 3)), "b": (sheet("Bryn"), "party", (1, 5))}
    fight = arena(game, engine.Board(18, 8), **party, **rats)
    for command in (Draw(walls=((10, 0, 10, 8),), portals=(engine.Portal((10, 3, 10, 4)),)), *commands):
        fight = fight.do(command)
    return fight


def sleeping(*commands, game="mage-wars"):
    return cellar(SetGroup(("r1", "r2", "r3"), Group("Rats")), Explore(), *commands, game=game)


def prompt(table):
    return table.page.locator("#prompt")


def fighters(table):
    return {unit.name for unit in table.fight().state.fighters()}


def play_until(table, button):
    for _ in range(80):
        if table.button(button).count():
            return
        table.press("Play this turn")
    pytest.fail(f"“{button}” never came.")


def test_the_sample_is_played_from_its_door_to_its_last_room_and_closed_twice(visit):
    table = visit("dungeon")
    players = table.players()

    def lead(to):
        table.drag(table.at("Sir Aldric"), to)

    def known():
        players.heard(table)
        return {unit["name"] for unit in players.units()}

    def reopened():
        table.saved()
        before, shown, address = table.fight(), known(), table.page.url
        table.page.close()
        again = players.again(address)
        again.press("Fit the mat")
        players.heard(again)
        assert again.fight() == before and {unit["name"] for unit in players.units()} == shown
        return again

    party = known()
    table.tap((6.5, 13))
    lead((13, 13))
    assert table.at("Sir Aldric") == (8, 13) and known() - party == {"Snik"}
    table = reopened()
    table.press("Start the fight")
    assert fighters(table) - party == {"Harl", "Snik", "Nettle"}
    play_until(table, "Explore on")
    table.press("Explore on")
    table.tap((12, 9.5))
    lead((4, 6))
    assert table.at("Sir Aldric") == (9, 8)
    table = reopened()
    table.tap((4, 5.5), (7.5, 3))
    table.press("Open")
    lead((14, 4))
    table.tap((20.5, 13))
    table.press("Unlock and open")
    lead((26, 10))
    assert not known() & {"The Sexton", "Dirge", "Knell"}
    table.tap((26, 9.5))
    assert "The Sexton" in known() and players.shows(table.at("The Sexton"))
    table.press("Start the fight")
    play_until(table, "Bring them in")
    table.press("Bring them in")
    assert {"The Sexton", "Dirge", "Knell"} < fighters(table) and "Harl" not in fighters(table)
    play_until(table, "End the fight")
    table.press("End the fight")
    expect(table.dialog).to_contain_text("Dirge")
    expect(table.dialog).not_to_contain_text("Nettle")
    table.press("Journal")
    for foe in ("Nettle", "Dirge"):
        expect(table.dialog).to_contain_text(foe)


@pytest.mark.parametrize("touch", [False, True])
def test_the_party_follows_until_told_not_to_and_walls_hold_only_while_exploring(visit, touch):
    table = visit(sleeping(), touch=touch)
    table.drag((2, 3), (8, 3))
    assert table.at("Bryn")[0] == 7
    table.press("Undo", "Party follows")
    table.drag((2, 3), (8, 3))
    assert (table.at("Ash"), table.at("Bryn")) == ((8, 3), (1, 5))
    table.drag((8, 3), (12, 6))
    assert table.at("Ash") == (8, 3) and table.alert.inner_text()
    table.press("Set up")
    table.drag((8, 3), (12, 6))
    assert table.at("Ash") == (12, 6) and not table.button("Start the fight").count()
    table.press("Explore")
    expect(table.page.locator("#round")).to_contain_text("Exploring")
    expect(prompt(table)).to_contain_text("In sight: Rats")


@pytest.mark.parametrize(("answer", "shown"), [("Show only what the party sees", 2), ("Show it all", 5)])
def test_exploring_without_fog_asks_before_it_shows_foes_in_other_rooms(visit, answer, shown):
    table = visit(cellar())
    table.press("Explore")
    expect(table.page.locator("#messages")).to_contain_text("the whole map, with Rat 1, Rat 2 and Rat 3")
    assert table.fight().state.phase == "setup"
    table.press("Explore", answer)
    assert table.fight().state.phase == "exploring" and len(table.players().units()) == shown


def test_foes_left_under_the_fog_are_a_reason_to_explore_on(visit):
    fight = cellar(engine.SetFog("sight"), engine.Start(("a", "b", "r1")))
    table = visit(fight.do(engine.Remove(("r1",))))
    table.press("Explore on")
    expect(table.page.locator("#round")).to_contain_text("Exploring")


def test_exploring_by_keys_alone(visit):
    table = visit(cellar(SetGroup(("r1", "r2", "r3"), Group("Rats"))))
    table.keys("x", "y", *["ArrowRight"] * 4, "Enter")
    assert table.at("Ash") == (6, 3) and table.at("Bryn")[0] == 5
    table.keys("t", "n", "ArrowLeft", "ArrowLeft", "Enter")
    assert table.at("Ash") == (6, 3) and table.at("Bryn")[0] == 3
    table.tap(DOOR)
    table.keys("y")
    assert len(fighters(table)) == 5


@pytest.mark.parametrize("game", ["mage-wars", "entwined", "any-game"])
def test_not_now_is_not_asked_again_and_fight_then_takes_those_in_sight(visit, game):
    table = visit(sleeping(PutProp(Pin((16, 6))), game=game))
    assert table.button("Fight…").count()
    table.tap(DOOR)
    table.press("Not now")
    table.reload()
    table.drag((2, 3), (4, 3))
    assert table.at("Ash") == (4, 3) and not table.button("Start the fight").count()
    table.press("Fight")
    assert len(fighters(table)) == 5
    table.press("Stop and explore")
    expect(table.page.locator("#messages")).to_contain_text("not decided")
    table.press("Do it")
    assert table.fight().state.phase == "exploring"


def test_with_nobody_in_sight_the_gm_chooses_who_fights(visit):
    table = visit(sleeping())
    table.press("Fight…")
    table.dialog.get_by_label("Rats × 3").check()
    table.press("Roll initiative")
    assert len(fighters(table)) == 5


def test_a_rest_asks_first_and_heals_the_party_alone(visit):
    table = visit(sleeping(engine.ChangeHp(("a", "r1"), -3)))
    hurt = table.hp("Ash")
    table.press("Rest")
    assert table.hp("Ash") == hurt
    table.press("Take a long rest")
    assert (table.hp("Ash"), table.hp("Rat 1")) == (hurt + 3, hurt)


def test_a_group_is_formed_found_made_due_and_ungrouped(visit):
    table = visit(cellar())
    players = table.players()
    table.press("Select several")
    table.drag((13, 1), (15, 3))
    table.press("Group")
    assert table.page.get_by_label("Name", exact=True).input_value() == "Rat group"
    table.fill("Name", "<i>Pack</i>")
    table.press("Save")
    table.menu("Groups")
    expect(table.dialog).to_contain_text("<i>Pack</i> Dormant · Rat")
    table.press("Edit <i>Pack</i>", "Due in a round")
    table.fill("In round", "soon")
    table.press("Save")
    expect(table.dialog.locator(".error")).to_be_visible()
    table.fill("In round", "2")
    table.press("Save")
    players.heard(table)
    assert {unit["name"] for unit in players.units()} == {"Ash", "Bryn", "Rat 3"}
    assert table.fight().state.units["r2"].group == Group("<i>Pack</i>", "due", 2)
    table.menu("Groups")
    table.hit(table.dialog.locator(".item"))
    table.press("Group", "Ungroup")
    assert not any(unit.group for unit in table.fight().state.units.values())


def test_a_group_that_is_due_is_remembered_when_the_fight_is_won_before_it_comes(visit):
    won = cellar(SetGroup(("r1", "r2"), Group("Pack", "due", 5)), engine.Start(), engine.ChangeHp(("r3",), -999))
    table = visit(won)
    expect(prompt(table)).to_contain_text("Pack")
    table.press("Bring them in now")
    assert {"Rat 1", "Rat 2"} < fighters(table) and table.button("End turn").count()


def test_a_large_dungeon_opens_with_the_leader_in_the_middle(visit):
    fight = cast("mage-wars", engine.Board(200, 200), ((60, 100), (190, 100))).do(Explore())
    table = visit(fight)
    assert table.shows((52, 100)) and table.shows((68, 100))


def test_a_lasting_hold_is_offered_to_be_lifted(visit):
    table = visit(sleeping(engine.AddEffect(["a"], engine.mage_wars.Effect("Chained", "always", bars=("move",)))))
    table.press("End it")
    assert not table.fight().state.units["a"].effects
