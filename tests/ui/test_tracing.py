import json
from itertools import pairwise
from math import cos, sin, tau

import pytest

import engine
from engine import mage_wars
from engine.board.shaping import gap_to
from engine.commands.edit_map import Draw
from tests.browser.table import expect
from tests.campaigns import founded, go_to, names
from tests.generated_dungeons import donjon, one_page
from tests.support import arena


def one_hero():
    return arena("mage-wars", a=(mage_wars.Sheet("Ash"), "party", (22, 14)))


def corner(x, y):
    """What `Table` takes for a corner of the grid, as it aims at the middle of a square."""
    return x - 0.5, y - 0.5


def test_a_generated_dungeon_is_imported_ready_to_explore_and_undone_in_one_step(visit):
    table = visit(one_hero())
    table.give("cellar.json", json.dumps(one_page()).encode())
    expect(table.dialog).to_contain_text("5 doors, 1 secret door, 2 staircases and 4 secret pins")
    table.press("Import", "Explore")
    screen = table.players()
    assert table.at("Ash") == screen.at("Ash") and table.at("Ash")[1] <= 3
    assert "Room" not in screen.page.locator("[data-mat]").inner_html()
    expect(screen.page.locator(".inked .hatching")).to_have_count(1)
    table.press("Undo", "Undo")
    assert table.at("Ash") == (22, 14)
    table.give("cellar.json", b'{"rects": [{"x": 1}]}')
    expect(table.alert).to_contain_text("cellar.json was not imported. Entry 1 of the dungeon's “rects”")


def test_in_a_campaign_a_second_dungeon_is_a_linked_floor_with_the_party_at_its_way_in(visit):
    table = founded(visit)
    for raw in one_page(), donjon():
        table.give("floor.json", json.dumps(raw).encode())
        table.press("Import")
    state = table.fight().state
    assert (state.name, names(table), state.fog.mode) == ("The Newt Warren", ["A", "Bo"], "sight")
    assert all(max(unit.at) <= 6 for unit in state.units.values())
    assert [stairs.link and stairs.link.name for stairs in state.stairs] == ["Road", None]
    go_to(table, "Road")
    expect(table.page.locator("[data-mat]")).to_have_attribute("data-columns", "18")


@pytest.mark.parametrize("touch", [False, True])
def test_a_chain_of_taps_is_one_undo_step_and_closes_on_its_first_corner(visit, touch):
    table = visit(one_hero(), touch=touch)
    table.press("Walls and doors", "Chain")
    table.tap(corner(2, 2), corner(8.2, 1.9), corner(8, 6), corner(2, 2))
    table.tap(corner(12, 2), corner(12, 5), corner(12, 5), corner(15, 5), corner(15, 9))
    table.press("End the chain")
    fight = table.fight()
    assert fight.at(1).state.board.walls == ((2, 2, 8, 2), (8, 2, 8, 6), (8, 6, 2, 2))
    assert fight.state.board.walls[3:] == ((12, 2, 12, 5), (15, 5, 15, 9))
    assert [len(moment.events) for moment in fight.moments[1:]] == [1, 1, 1]


def test_an_undo_ends_the_chain_and_the_next_tap_takes_nothing_else_back(visit):
    table = visit(one_hero().do(Draw(walls=((0, 9, 4, 9),))))
    table.press("Walls and doors", "Chain")
    table.tap(corner(2, 2), corner(8, 2))
    table.press("Undo")
    table.tap(corner(8, 6), corner(9, 6))
    assert table.fight().state.board.walls == ((0, 9, 4, 9), (8, 6, 9, 6))


def test_a_freehand_stroke_becomes_a_few_walls_that_follow_it_and_close(visit):
    table = visit(one_hero())
    table.press("Walls and doors", "Freehand")
    turns = [tau * step / 120 for step in range(120)]
    edge = [(11 + (6 + sin(5 * turn)) * cos(turn), 8 + (5 + sin(5 * turn)) * sin(turn)) for turn in turns]
    table.drag(*(corner(*point) for point in edge))
    fight = table.fight()
    walls = fight.state.board.walls
    assert 15 < len(walls) < 60 and (fight.cursor, len(fight.latest_events)) == (1, 1)
    assert all(a[2:] == b[:2] for a, b in pairwise((*walls, walls[0])))
    assert max(min(gap_to(point, wall) for wall in walls) for point in edge) < 0.15


@pytest.mark.parametrize("touch", [False, True])
def test_dragging_an_end_moves_all_that_are_joined_to_it(visit, touch):
    drawn = Draw(walls=((2, 2, 8, 2), (8, 2, 8, 6), (1, 9, 3, 9)), portals=(engine.Portal((8, 2, 9, 2)),))
    table = visit(one_hero().do(drawn), touch=touch)
    table.press("Walls and doors", "Move ends")
    table.drag(corner(8.1, 2.1), corner(7, 4.2))
    board = table.fight().state.board
    assert (board.walls, board.portals[0].line) == (((2, 2, 7, 4), (7, 4, 8, 6), (1, 9, 3, 9)), (7, 4, 9, 2))
    table.drag(corner(1, 9), corner(3, 9))
    assert len(table.fight().state.board.walls) == 2


def test_the_keyboard_draws_a_chain_and_moves_its_end(visit):
    table = visit(one_hero())
    table.press("Walls and doors", "Chain")
    table.keys("ArrowLeft", "Enter", "ArrowLeft", "ArrowLeft", "Enter", "ArrowUp", "Enter", "Enter")
    table.press("Move ends")
    table.keys("ArrowUp", "ArrowDown", "Enter", "ArrowUp", "Enter")
    (x, y, *_), *_ = walls = table.fight().state.board.walls
    assert walls == ((x, y, x - 2, y), (x - 2, y, x - 2, y - 2))
