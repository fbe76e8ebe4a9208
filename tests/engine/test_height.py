"""Levels, flight, the further areas, and zones that change the ground."""

import random
from heapq import heappop, heappush

import pytest

import engine
from engine import any_game
from engine.analysis.odds import odds
from engine.analysis.playing import PlayTurn
from engine.board import Board, Template
from engine.board.board import DIAGONAL_COST
from engine.board.footing import Gait
from engine.board.reach import reach_from, route_along
from engine.board.templates import catches, caught_squares
from engine.commands.edit_map import Resize, SetLevel
from engine.commands.flying import Hoist
from engine.commands.props import PutProp
from engine.kernel.game import game_named
from engine.model.effects import Effect
from engine.model.props import Trap
from engine.powers import Damage, Give, Power, Push, Use
from engine.rules.positions import sees
from engine.seats.known import known_encounter
from engine.seats.permission import Allowed, Forbidden, judge
from engine.seats.snapshot import snapshot_of
from engine.visibility.badges import dock_badges
from tests.support import arena, started


def table(picture, **sheet):
    board = Board.drawn(picture)
    hero = engine.Recruit(any_game.Sheet("Ash", **sheet), "party", (0, 0), id="a")
    foe = engine.Recruit(any_game.Sheet("Orc"), "foes", (board.columns - 1, 0), id="b")
    return engine.Fight.of(engine.new_encounter("any-game", board=board)).do(engine.Add([hero, foe]))


def with_zone(fight, at, **features):
    return fight.do(engine.AddZone(engine.Zone(Template("square", at, 1), Effect("Mist", **features))))


def on_a_device(fight):
    return known_encounter(snapshot_of(fight), ("a",))


def plain_costs(board, diagonals, gait):
    """The rulebook's costs from the top-left square, by a search that uses no masks."""

    def height(at):
        return max(board.level_at(at), gait.aloft or 0)

    costs, heap = {}, [(0.0, (0, 0))]
    while heap:
        cost, here = heappop(heap)
        if costs.setdefault(here, cost) < cost:
            continue
        for dx, dy in ((x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y):
            there = here[0] + dx, here[1] + dy
            if there in costs or not board.holds(there) or (dx and dy and diagonals == "none"):
                continue
            climb, price = abs(height(there) - height(here)), DIAGONAL_COST[diagonals] if dx and dy else 1
            rough = board.grid.has(board.difficult | (0 if gait.swims else board.water), there)
            slow = climb or (rough and height(there) == board.level_at(there))
            if climb <= gait.stride:
                heappush(heap, (cost + price * (2 if slow else 1) + max(0, climb - 1), there))
    return costs


@pytest.mark.parametrize("diagonals", DIAGONAL_COST)
@pytest.mark.parametrize("gait", [Gait(), Gait(0), Gait(3, swims=True), Gait(9, aloft=2)])
def test_routes_over_levels_are_the_cheapest_by_the_rules(diagonals, gait):
    rng = random.Random(f"{diagonals}{gait}")
    for _ in range(4):
        board = Board.drawn(" ".join("".join(rng.choices(".....~w11235", k=7)) for _ in range(6)))
        search, costs = reach_from(board, (0, 0), 1, diagonals, 0, gait), plain_costs(board, diagonals, gait)
        for goal in board.grid.squares(board.grid.all):
            route = search.route(goal)
            assert (route and route.cost) == pytest.approx(costs.get(goal))
            assert not route or route_along(board, route.squares, 1, diagonals, gait).cost == pytest.approx(route.cost)


@pytest.mark.parametrize(
    ("template", "picture"),
    [
        (Template("half-circle", (2, 2), 2, (4, 2)), "..##. ..### ...## ..### ..##."),
        (Template("cube", (2, 2), 2), "..... ..... ..##. ..##. ....."),
        (Template("cube", (2, 2), 3), "..... .###. .###. .###. ....."),
        (Template("line", (0, 2), 3, (4, 2), width=2), "..... ..... .###. .###. ....."),
        (Template("line", (0, 2), 2, (4, 2), width=5), ".##.. .##.. .##.. .##.. .##.."),
    ],
)
def test_the_further_areas_catch_these_squares(template, picture):
    board, wanted = Board(5, 5), Board.drawn(picture).solid
    assert caught_squares(board, template) == wanted
    assert (
        board.grid.of_squares(at for at in board.grid.squares(board.grid.all) if catches(board, template, at, 1))
        == wanted
    )


def test_a_cone_tilts_towards_a_flier():
    board, cone = Board(9, 3), Template("cone", (0, 1), 6, (4, 1), rise=4)
    assert catches(board, cone, (4, 1), 1, altitude=4) and not catches(board, cone, (4, 1), 1)


def test_levels_and_water_move_with_a_resize():
    board = table(".2w..").do(Resize(7, 1, (2, 0))).state.board
    assert board == Board.drawn("...2w..")


def test_painting_the_floor_takes_a_level_away():
    assert table(".2...").do(SetLevel(0b10, 0)).state.board == Board.drawn(".....")


def test_players_are_sent_only_the_levels_that_are_revealed():
    fight = table(".1..3w.").do(engine.SetFog("painted", reveal=0b111))
    assert engine.players_view(fight).board == Board.drawn(".1.....")


def test_a_difficult_zone_slows_a_route_on_the_gms_page_and_on_a_device():
    fight, move = with_zone(table("........"), (2, 0), difficult=True), engine.Move("a", (4, 0))
    assert move.plan(fight.state).route.cost == move.plan(on_a_device(fight)).route.cost == 7


def test_a_zone_that_blocks_sight_hides_what_is_behind_it_but_is_itself_seen():
    clear = table("........").do(engine.SetFog("sight"))
    fight = with_zone(clear, (3, 0), obscures=True)
    for state, seen in (
        (clear.state, True),
        (fight.state, False),
        (on_a_device(with_zone(table("........"), (3, 0), obscures=True)), False),
    ):
        assert sees(state, state.units["a"], state.units["b"]) == seen
    view = engine.players_view(fight)
    assert [figure.id for figure in view.figures] == ["a"] and view.zones[0].squares == 0b11100


def test_a_flier_passes_over_a_trap_and_springs_it_by_landing_or_falling():
    fight = table("......", flying=9).do(PutProp(Trap((2, 0), "Pit"))).do(engine.exploring.Explore())
    fight = fight.do(engine.Fly("a", 1)).do(engine.Move("a", (2, 0)))
    assert fight.state.traps[0].armed and not fight.do(engine.Fly("a", -1)).state.traps[0].armed
    assert not fight.do(engine.AddEffect(["a"], any_game.Effect("Netted", bars=("move",)))).state.traps[0].armed
    assert fight.do(engine.Edit("a", hp=0)).state.traps[0].armed


def test_the_dock_names_a_hold_to_both_units_unless_the_held_one_is_hidden():
    grab = Power("Grab", (Give(any_game.Effect("Grappled", hold=True)),), range=1)
    fight = started(table("..", repertoire=(grab,)), 19, 1).do(Use("a", "Grab", "b"))
    hidden = fight.state.but(units={**fight.state.units, "b": fight.state.units["b"].but(hidden=True)})
    labels = [
        [badge.text for badge in dock_badges(state, state.units[key])]
        for state in (fight.state, hidden)
        for key in "ab"
    ]
    assert labels == [["Holds Orc"], ["Grappled"], [], ["Grappled"]]


@pytest.mark.parametrize("game", ["mage-wars", "entwined", "any-game"])
def test_bots_fight_on_uneven_ground_and_every_state_loads(game):
    rng, shove = random.Random(game), Power("Shove", (Push(2), Damage("1d6")), range=3)
    for seed in range(4):
        board = Board.drawn(" ".join("".join(rng.choices(".......~w1124", k=8)) for _ in range(6)))
        starters = [each for each in game_named(game).forms.starters if each.size == 1]
        units = {}
        for index, at in enumerate(rng.sample(list(board.grid.squares(board.grid.all)), 4)):
            sheet = rng.choice(starters).but(flying=rng.choice((0, 6)), climbing=rng.choice((0, 2)))
            units[f"u{index}"] = (sheet.but(repertoire=(*sheet.repertoire, shove)), ("party", "foes")[index % 2], at)
        fight = arena(game, board, seed, **units)
        for key in (key for key, unit in fight.state.units.items() if unit.sheet.flying):
            fight = fight.do(Hoist(key, rng.randint(1, 3)))
        fight = fight.do(engine.Start())
        for _ in range(12):
            if fight.state.active:
                fight = fight.do(PlayTurn(fight.state.active[0]))
        assert engine.load(engine.save(fight).decode()).state == fight.state
        assert not any(unit.is_flying and not unit.hp for unit in fight.state.units.values())


def test_a_player_may_fly_their_own_unit_but_not_hoist_it():
    fight = started(table("......", flying=4), 19, 2)
    assert judge(fight.state, on_a_device(fight), engine.Fly("a", 2)) == Allowed(engine.Fly("a", 2))
    assert isinstance(judge(fight.state, on_a_device(fight), engine.Fly("a", 5)), Forbidden)
    assert isinstance(judge(fight.state, on_a_device(fight), Hoist("a", 2)), Forbidden)


def test_odds_include_a_fall_from_a_ledge_or_from_the_air():
    pin = Power("Pin", (Give(Effect("Pinned", bars=("move",))),))
    powers = (Power("Shove", (Push(1),)), pin)
    ash, owl = any_game.Sheet("Ash", repertoire=powers), any_game.Sheet("Owl", flying=6)
    fight = started(arena("any-game", Board.drawn("44..."), a=(ash, "party", (0, 0)), b=(owl, "foes", (1, 0))), 19, 2)
    assert odds(fight.state, Use("a", "Shove", "b"), "b").damage == pytest.approx(7)
    assert odds(fight.do(Hoist("b", 2)).state, Use("a", "Pin", "b"), "b").damage == pytest.approx(3.5)
