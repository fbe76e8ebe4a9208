"""Stairs between the maps of a campaign."""

import pytest

import engine
from engine.commands.exploring import Explore
from engine.commands.props import PutProp
from engine.formats import backups, saves
from engine.model.props import Stairs
from engine.model.state import Fog
from tests.browser.table import expect
from tests.campaigns import everything, go_to, look_at
from tests.support import arena, module_of
from tests.ui.test_players import invite, join

DOWN, UP = (3, 0), (5, 4)


def floor(name, game, *stairs, **units):
    sheet = module_of(game).Sheet
    fight = arena(game, engine.Board(10, 8), **{key: (sheet(key), *place) for key, place in units.items()})
    for each in stairs:
        fight = fight.do(PutProp(each))
    return engine.Fight.of(fight.state.but(name=name, fog=Fog("sight")))


def tower(visit, game="mage-wars", down=Stairs(DOWN)):  # noqa: B008
    """Explore the Hall, in a campaign that also has the Crypt. Each has stairs that lead nowhere yet."""
    table = visit(floor("Crypt", game, Stairs(UP, way="up"), Ghoul=("foes", (9, 7))))
    table.give("hall.inchmat.json", saves.save(floor("Hall", game, down, Ash=("party", (1, 0))).do(Explore())))
    table.menu("Go to…")
    table.press("Start a campaign")
    table.fill("A new campaign called", "Tower")
    table.press("OK", "Close")
    go_to(table, "Crypt")
    table.keys("Escape")
    go_to(table, "Hall")
    table.keys("Escape")
    return table


def first_end(table):
    table.hit(table.dialog.locator(".far-ends .item").first)


def linked(visit, **how):
    table = tower(visit, **how)
    table.tap(DOWN)
    first_end(table)
    return table


def title(table):
    return table.page.locator("h1")


@pytest.mark.parametrize("game", ["mage-wars", "entwined", "any-game"])
def test_one_tap_takes_the_party_down_and_back_and_each_map_keeps_its_own(visit, game):
    table = linked(visit, game=game)
    table.drag((1, 0), DOWN)
    hall = table.fight().state
    table.press("Go down to Crypt")
    expect(title(table)).to_have_text("Crypt")
    assert table.at("Ash") == UP and table.at("Ghoul") == (9, 7) and table.fight().state.phase == "exploring"
    expect(table.button("Go up to Hall")).to_have_count(0)
    table.drag(UP, (6, 4))
    table.drag((6, 4), UP)
    table.press("Go up to Hall")
    back = table.fight().state
    assert (back.name, back.fog, back.board, table.at("Ash")) == ("Hall", hall.fog, hall.board, DOWN)


def test_unlinked_stairs_ask_where_they_lead_and_a_typed_square_gets_stairs_back(visit):
    table = tower(visit)
    table.drag((1, 0), DOWN)
    table.press("Go down…")
    table.fill("Column", "40")
    table.fill("Row", "2")
    table.press("Link")
    expect(table.dialog).to_contain_text("has only 10 columns")
    table.fill("Column", "2")
    table.press("Link")
    expect(title(table)).to_have_text("Crypt")
    made = table.fight().state.stairs[-1]
    assert table.at("Ash") == made.at == (1, 1) and (made.way, made.link.at) == ("up", DOWN)


def test_the_tool_places_and_moves_stairs_and_a_link_follows_them(visit):
    table = tower(visit)
    table.press("Walls and doors", "Stairs", "Ladder")
    table.tap((7, 2))
    first_end(table)
    table.drag((7, 2), (8, 5))
    table.drag((8, 5), DOWN)
    expect(table.alert).to_contain_text("has stairs already")
    assert [(stairs.kind, stairs.at) for stairs in table.fight().state.stairs] == [("stairs", DOWN), ("ladder", (8, 5))]
    look_at(table, "Crypt")
    table.tap(UP)
    table.press("Take the party")
    assert table.at("Ash") == (8, 5)


def test_the_screen_and_a_phone_follow_and_are_told_of_no_secret(visit, request):
    if request.config.getoption("--in-browser"):
        pytest.skip("WebRTC is tried only in a network namespace: see tests/devices")
    table = linked(visit, down=Stairs(DOWN, "trapdoor", secret=True))
    screen, phone = table.players(), join(table, invite(table), "Ash")
    table.drag((1, 0), DOWN)
    for each in (screen, phone):
        expect(each.page.locator("[data-stairs]")).to_have_count(0)
    for _ in range(2):
        table.press("Go down to Crypt")
        for each in (screen, phone):
            expect(each.page.locator("[data-stairs]")).to_have_attribute("data-stairs", "Stairs up")
            assert each.at("Ash") == UP
        expect(table.button("Unblank the player screen")).to_have_count(0)
        table.drag(UP, (6, 4))
        table.tap(UP)
        table.press("Take the party")
        table.drag(DOWN, (2, 0))
        table.drag((2, 0), DOWN)
    table.press("Reveal")
    expect(phone.page.locator("[data-stairs]")).to_have_attribute("data-stairs", "Trapdoor down")


def test_the_recap_follows_the_party_down_while_the_player_screen_is_open(visit):
    table = linked(visit)
    table.players()
    # Its notice covers the top row.
    table.press("Dismiss")
    table.drag((1, 0), DOWN)
    table.press("Go down to Crypt")
    table.menu("Journal")
    expect(table.dialog).to_contain_text("to “Crypt”")


def test_undo_takes_a_link_back_at_both_ends_and_redo_restores_it(visit):
    def leads_somewhere():
        fights = backups.read(everything(table)).fights
        return {each.state.name: bool(stairs.link) for each in fights for stairs in each.state.stairs}

    table = linked(visit)
    table.press("Undo")
    assert leads_somewhere() == {"Hall": False, "Crypt": False}
    table.press("Redo")
    assert leads_somewhere() == {"Hall": True, "Crypt": True}


def test_a_link_survives_a_rename_and_a_backup(visit):
    table = linked(visit)
    look_at(table, "Crypt")
    table.menu("Settings")
    table.fill("Name", "Ossuary")
    table.press("Save")
    other = visit()
    other.give("backup.inchmat.json", everything(table))
    other.keys("Escape")
    look_at(other, "Hall")
    other.drag((1, 0), DOWN)
    other.press("Go down to Ossuary")
    assert other.at("Ash") == UP


def test_stairs_to_a_deleted_map_say_so_and_the_party_stays(visit):
    table = linked(visit)
    table.menu("Encounters")
    table.press("Delete Crypt", "Close")
    table.drag((1, 0), DOWN)
    table.press("Go down…")
    expect(table.dialog).to_contain_text("This led to “Crypt”, which has been deleted")
    expect(title(table)).to_have_text("Hall")


def test_the_way_in_is_not_offered_until_a_hero_walks_back_onto_it(visit):
    state = floor("Hall", "mage-wars", Stairs(UP, way="up"), Ash=("party", UP)).do(Explore()).state
    table = visit(engine.Fight.of(state.but(board=state.board.but(way_in=UP))))
    expect(table.button("Go up…")).to_have_count(0)
    table.drag(UP, (6, 4))
    table.drag((6, 4), UP)
    table.press("Go up…")
    expect(table.dialog).to_contain_text("There is no other map")


def test_stairs_make_a_new_floor_that_leads_back(visit):
    table = tower(visit)
    table.tap(DOWN)
    table.press("A new floor")
    expect(title(table)).to_have_text("Below Hall")
    (end,) = table.fight().state.stairs
    assert (end.way, end.link.at, table.at("Ash")) == ("up", DOWN, end.at)
    expect(table.button("Go up to Hall")).to_have_count(0)
    look_at(table, "Hall")
    assert table.fight().state.stairs[0].link.at == end.at


def test_stairs_link_and_lead_to_a_floor_that_another_tab_has_open(visit):
    table = tower(visit)
    table.saved()
    other = table.again()
    look_at(other, "Crypt")
    table.tap(DOWN)
    first_end(table)
    other.press("Take over")
    table.drag((1, 0), DOWN)
    table.press("Go down to Crypt")
    table.saved()
    assert (table.fight().state.name, table.at("Ash")) == ("Crypt", UP)
    expect(other.alert).to_contain_text("open in another tab")


def test_a_reload_asks_again_where_the_party_stands_until_it_has_been_placed(visit):
    table = tower(visit)
    go_to(table, "Crypt")
    table.reload()
    table.tap((2, 6))
    assert table.at("Ash") == (2, 6)
    table.reload()
    expect(table.page.get_by_text("should stand")).to_have_count(0)
