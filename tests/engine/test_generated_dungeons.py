import json
import random

import pytest

import engine
from engine.board.footing import Footing
from engine.commands.edit_map import Resize
from engine.commands.props import SetSecret
from engine.formats import dungeons
from engine.formats.dungeons.dungeon import MARGIN, bounds
from engine.kernel.game import game_named
from engine.visibility.fog import in_sight
from tests.generated_dungeons import donjon, one_page
from tests.support import arena, outside

# The square of the One Page Dungeon's origin, at a scale of 1.
X, Y = 9, 1


def laid(raw, scale=None, game="entwined", heroes=4):
    sheet = game_named(game).sheet("Hero")
    fight = arena(game, **{f"h{n}": (sheet, "party", (n, 0)) for n in range(heroes)})
    return fight.do(engine.read_dungeon(json.dumps(raw), fight.state, scale))


def with_every_door_open(fight):
    for index, door in enumerate(fight.state.board.portals):
        if door.secret:
            fight = fight.do(SetSecret("door", index))
    return fight.state.board.opened(locked_too=True)


def cut_off(board):
    """The floor that cannot be walked to from the way in, apart from any inside a column."""
    footing = Footing.of(board, 1)
    lost = footing.fits & ~footing.connected(board.grid.bit(board.way_in))
    near_a_wall = board.grid.grown(board.grid.of_squares((int(x), int(y)) for x, y, _, _ in board.walls))
    return lost & ~near_a_wall


def test_a_one_page_dungeon_arrives_with_each_kind_of_door_and_all_else():
    state = laid(one_page()).state
    board = state.board
    doors = {(d.line[0] - X, d.line[1] - Y): (d.locked, d.secret, d.grating) for d in board.portals}
    plain, locked = (False, False, False), (True, False, False)
    assert doors == {
        **{(3, 2): plain, (0, 6): plain, (-6, 6): locked, (3, 5): locked},
        **{(-2, 3): (False, False, True), (0, 12): (False, True, False)},
    }
    assert [(s.at, s.way) for s in state.stairs] == [((X, Y), "up"), ((X, Y + 16), "down")]
    assert list(board.grid.squares(board.water)) == [(X - 8, Y + 9), (X - 7, Y + 9)]
    assert (len(board.marks), board.theme, state.fog.mode) == (3, "ink", "sight")
    # Four columns of eight walls, and a rotunda whose corners are rock.
    assert len(board.walls) == 4 * 8 + 4 * 6 and board.grid.has(board.solid, (X - 2, Y + 7))
    assert [(pin.number, pin.title) for pin in state.pins][:2] == [(1, "Room 1"), (2, "Room 2")]
    assert state.pins[-1].text == "Nobody has paid the rent in a century." and all(pin.secret for pin in state.pins)


@pytest.mark.parametrize("bleed", [0, 3])
def test_a_donjon_dungeon_arrives_with_its_texts_traps_and_ways_out(bleed):
    state = laid(donjon(bleed), 1).state
    pins = {pin.title: pin for pin in state.pins}
    assert pins["Room 1"].at == (6, 2) and pins["Room 1"].text == (
        "A cold hearth\n\nMonster: 2 x Newt; Treasure: 3 gp\n\n"
        "East, to room 2: Secret Unlocked Door. Secret: Behind a map"
    )
    assert (pins["Trapped door"].at, pins["Corridor"].at, pins["Way out"].at) == ((8, 5), (5, 5), (14, 7))
    assert pins["The Newt Warren"].text.startswith("Floor: Wet slate\n\nWandering monsters\n1: A lost newt")
    assert [(trap.name, trap.at, trap.secret) for trap in state.traps] == [("Swinging Log", (3, 3), True)]
    assert [door.locked for door in state.board.portals] == [False, False, False, True, True]
    assert state.board.way_in == (1, 1) and [stairs.way for stairs in state.stairs] == ["up", "down"]


@pytest.mark.parametrize(
    ("game", "settings", "across"),
    [("entwined", {}, 2), ("mage-wars", {}, 2), ("any-game", {}, 2), ("any-game", {"square": 1, "unit": "metres"}, 3)],
)
def test_a_cell_keeps_its_length_where_the_game_gives_one(game, settings, across):
    state = engine.new_encounter(game, **settings)
    assert engine.read_dungeon(json.dumps(donjon()), state).board.columns == 16 * across


@pytest.mark.parametrize("scale", [1, 2, 5])
@pytest.mark.parametrize("raw", [one_page(), donjon()], ids=["one page", "donjon"])
def test_the_party_is_at_the_way_in_and_can_reach_every_room_once_the_doors_are_open(raw, scale):
    fight = laid(raw, scale)
    state = fight.state
    assert all(engine.board.distance(unit.at, state.board.way_in, "equal") <= 4 for unit in state.units.values())
    assert cut_off(state.board) and not cut_off(with_every_door_open(fight))
    assert engine.load(engine.save(fight)) == fight


@pytest.mark.parametrize("scale", [1, 2, 5])
def test_players_see_the_same_with_or_without_a_secret_door_and_what_is_behind_it(scale):
    def view(raw):
        fight = laid(raw, scale, heroes=1).do(engine.Place({"h0": (X * scale, (Y + 10) * scale)}))
        return engine.players_view(fight).but(log=())

    bare = one_page()
    bare["doors"] = [door for door in bare["doors"] if door["type"] != 6]
    bare["rects"] = [rect for rect in bare["rects"] if rect["y"] not in (12, 13)]
    assert view(bare) == view(one_page())


def test_an_unexplored_rotunda_shows_no_curve_through_the_rock():
    walls = engine.players_view(laid(one_page())).board.walls
    assert walls and max(y for _, y, _, _ in walls) < Y + 6


def test_a_portcullis_stops_steps_and_not_sight():
    fight = laid(one_page(), heroes=1).do(engine.Place({"h0": (X - 2, Y + 3)})).do(engine.exploring.Explore())
    assert fight.state.board.grid.has(in_sight(fight.state), (X - 5, Y + 3))
    assert fight.plan(engine.Move("h0", (X - 4, Y + 3))).refusal


def test_heroes_who_are_added_later_come_to_the_way_in_even_after_a_resize():
    fight = laid(one_page(), heroes=0).do(Resize(30, 30, (4, 5)))
    (hero,) = fight.do(engine.Add([engine.Recruit(game_named("entwined").sheet("Late"), "party")])).state.units.values()
    assert hero.at == (X + 4, Y + 5)


def test_what_is_not_understood_goes_into_a_pin():
    raw = one_page() | {"curse": {"name": "Salt rot"}}
    raw["doors"][1]["type"] = 14
    raw["notes"].append({"text": "A note with no place"})
    texts = "\n".join(pin.text for pin in laid(raw).state.pins)
    assert all(part in texts for part in ("Salt rot", "a door of type “14”", "A note with no place"))
    raw = donjon()
    raw["cell_bit"]["lava"] = 8
    raw["cells"][1][2] |= 8
    raw["rooms"][1] |= {"shape": "polygon", "polygon": 600, "smell": "x" * 12_000}
    texts = "".join(pin.text for pin in laid(raw).state.pins)
    assert "cells marked “lava”" in texts and "polygon of 600 sides" in texts and texts.count("x") >= 12_000


@pytest.mark.parametrize(
    ("raw", "message"),
    [
        ({"rects": []}, "has no floor"),
        ({"rects": {"x": 1}}, "“rects” should be a list"),
        ({"rects": [{"x": 0, "y": 0, "w": 0, "h": 2}]}, "Entry 1 of the dungeon's “rects”"),
        ({"rects": [{"x": 0, "y": 0, "w": 900_000, "h": 900_000}]}, "past the limit of 498×498"),
        ({"rects": [{}] * 10_001}, "past the limit of 10,000"),
        (one_page() | {"doors": [{"x": 0, "y": 0}]}, "Entry 1 of the dungeon's “doors”"),
        (donjon() | {"cells": [[2, 2], [2]]}, "Row 2 of the dungeon's “cells” has 1 cells"),
        (donjon() | {"cells": [[2, None]]}, "other than whole numbers"),
        (donjon() | {"cells": [[2] * 499]}, "past the limit of 498×498"),
        ({"name": "Shopping"}, "neither a One Page Dungeon"),
    ],
)
def test_a_broken_file_gets_a_message_that_names_the_cause(raw, message):
    with pytest.raises(engine.BadInput, match=message):
        laid(raw)


@pytest.mark.parametrize("seed", range(12))
def test_a_round_room_of_any_size_can_be_entered_from_any_side(seed):
    rng = random.Random(seed)
    size, scale = rng.randint(3, 11), rng.choice((1, 2, 5))
    ends = [(rng.randrange(size), -1), (rng.randrange(size), size), (-1, rng.randrange(size)), (size, size // 2)]
    rects = [{"x": x, "y": y, "w": 1, "h": 1} for x, y in ends] + [{"x": 0, "y": 0, "w": size, "h": size, "rotunda": 1}]
    board = laid({"rects": rects}, scale, heroes=0).state.board
    footing = Footing.of(board, 1)
    assert board.walls and footing.connected(board.grid.bit(board.way_in)) == board.grid.all & ~board.solid


@pytest.mark.parametrize("sides", [3, 5, 6, 7, 8])
def test_a_many_sided_room_has_its_shape_and_can_be_entered_from_any_side(sides):
    rng = random.Random(sides)
    for size in (3, 5, 7, 9):
        cells = [[2 * (0 < x <= size and 0 < y <= size) for x in range(size + 2)] for y in range(size + 2)]
        for edge in (0, size + 1):
            cells[edge][rng.randint(1, size)] = cells[rng.randint(1, size)][edge] = 4
        room = {"north": 1, "west": 1, "south": size, "east": size, "shape": "polygon", "polygon": sides}
        board = laid({"cells": cells, "rooms": [room]}, scale := rng.choice((1, 2, 5)), heroes=0).state.board
        floor = board.grid.all & ~board.solid
        assert Footing.of(board, 1).connected(board.grid.bit(board.way_in)) == floor
        assert size == 3 or (board.walls and floor.bit_count() < (size**2 + 4) * scale**2)


@pytest.mark.parametrize(
    "name", ["watabou-chapel", "watabou-den", "watabou-water-columns", "donjon-cave", "donjon-fantasy"]
)
def test_real_dungeons_are_understood_and_can_be_walked_through(name):
    raw = json.loads(outside(f"dungeons/{name}.json").read_bytes())
    dungeon, fight = dungeons.from_document(raw), laid(raw)
    assert not dungeon.unread and all(unit.at for unit in fight.state.units.values())
    assert fight.state.board.columns == (bounds(dungeon.floor)[2] + 2 * MARGIN) * dungeon.feet // 5
    assert len(fight.state.pins) > len(raw.get("notes") or raw["rooms"][1:])
    assert not cut_off(with_every_door_open(fight))
