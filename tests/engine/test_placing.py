"""Where units go when nobody names their squares (T23), and what resizing or hiding the mat keeps."""

import random
from itertools import product

import pytest

import engine
from engine import Add, Board, Configure, EndTurn, Recruit, SetFog, entwined, mage_wars
from engine.commands.campaign import next_encounter
from engine.commands.edit_map import Resize
from engine.commands.edit_units import gathered
from engine.powers import Damage, Power, Use
from tests import generated
from tests.engine.test_board import plain_costs
from tests.support import GAMES, arena, box, cast, fighting, lines, module_of, revealed, started


def squares(fight):
    return [unit.at for unit in fight.state.units.values()]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(("side", "x"), [("party", 5), ("foes", 17), ("neutral", 11)])
def test_a_side_gathers_on_open_floor_and_not_in_a_sealed_room(game, side, x):
    fight = arena(game, Board(walls=box(x, 7, 3, 3))).do(SetFog("sight"))
    fight = fight.do(Add([Recruit(module_of(game).Sheet("A"), side, count=12)]))
    assert None not in squares(fight)
    assert set(product(range(x, x + 3), range(7, 10))).isdisjoint({*squares(fight), *revealed(fight)})


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("board", [Board(walls=box(0, 0, 2, 2) + box(2, 0, 3, 3)), Board.drawn("..#... ..#... ###...")])
def test_a_full_room_does_not_spill_through_its_walls(game, board):
    before = cast(game, board, ((0, 0),)).do(SetFog("sight"))
    fight = before.do(Add([Recruit(module_of(game).Sheet("Pal"), "party", count=4)]))
    assert set(squares(fight)) == {(0, 0), (0, 1), (1, 0), (1, 1), None} and revealed(fight) == revealed(before)
    assert "There is no room there for Pal 4, now off the mat." in lines(fight)


@pytest.mark.parametrize("seed", range(25))
def test_automatic_placing_goes_only_where_one_could_walk(seed):
    rng = random.Random(seed)
    board = generated.board(rng, 7)
    board = board.but(walls=board.walls + box(rng.randint(0, 3), rng.randint(0, 3), rng.randint(1, 4), 3))
    fight = cast("mage-wars", board, (generated.square(rng, board),))
    (start,) = squares(fight)
    sheets = [mage_wars.Sheet("Ox", size=2), mage_wars.Sheet("Rat")]
    fight = fight.do(Add([Recruit(sheet, "party", count=count) for sheet, count in zip(sheets, (2, 50), strict=True)]))
    taken = [square for unit in fight.state.units.values() for square in unit.squares()]
    assert sorted(taken) == sorted(plain_costs(board, start, 1, "equal", set()))


def test_the_party_goes_on_to_the_next_encounter_where_it_stood():
    fight = fighting("entwined", squares=((3, 4), (9, 9)))
    for table in (fight, fight.do(Configure(mat=False))):
        assert squares(next_encounter(table, "Next", 1, same_map=True).do(Configure(mat=True))) == [(3, 4)]


@pytest.mark.parametrize("game", GAMES)
def test_putting_the_mat_away_keeps_every_position(game):
    fight = fighting(game, squares=((3, 4), (9, 9), None, (7, 1))).do(engine.Edit("d", left=True))
    away = engine.load(engine.save(fight.do(Configure(mat=False))))
    assert squares(away) == [None] * 4 and squares(away.do(Configure(mat=True))) == squares(fight)
    back = away.do(Resize(30, 16, (2, 0))).do(Add([Recruit(module_of(game).Sheet("Late"))])).do(Configure(mat=True))
    assert squares(back)[:4] == [(5, 4), (11, 9), None, (9, 1)] and squares(back)[4]


def test_an_unfinished_cast_follows_a_resize():
    sheet = {
        "speed": 5,
        "repertoire": (Power("Fire", (Damage("7"),), "memory", aim="square", area="circle", area_size=1),),
    }
    fight = started(cast("mage-wars", None, ((0, 0), (8, 8)), sheet), 19, 1).do(Use("a", "Fire", at=(8, 8)))
    fight = fight.do(Resize(29, 16, (5, 0)))
    assert fight.state.units["a"].status.casting.using.at == fight.state.units["b"].at == (13, 8)
    fight = fight.do(EndTurn("a")).do(EndTurn("b")).do(Use("a", "Fire", at=(13, 8)))
    assert fight.state.units["b"].hp == 23


def test_a_held_action_follows_a_resize():
    fight = started(cast("entwined", None, ((2, 2), (9, 9))), 10, 10)
    fight = fight.do(entwined.Act("a", "alter", does=("declared-major",), at=(3, 2), change="solid"))
    fight = fight.do(Resize(29, 16, (5, 0))).do(Configure(real_dice=True)).do(EndTurn("a")).do(EndTurn("b"), [30])
    assert list(fight.state.board.grid.squares(fight.state.board.solid)) == [(8, 2)]


def test_a_smaller_mat_says_first_what_it_loses():
    fight = cast("mage-wars", Board.drawn("....#~ ....#~"), ((0, 0), (3, 0)))
    assert fight.plan(Resize(9, 9, (1, 1))).warning == ""
    assert fight.plan(Resize(3, 2)).warning == (
        "The smaller mat loses 2 solid squares and 2 difficult squares, which only Undo brings back. "
        "B will have to move."
    )
    assert squares(fight.do(Resize(3, 2))) == [(0, 0), (2, 0)]


def test_a_large_unit_is_placed_over_the_tapped_square_and_not_in_the_next_room():
    board = engine.Board.drawn("....#... ....#... ........ ....#... ....#...")
    fight = arena("mage-wars", board, drake=(engine.mage_wars.Sheet("Drake", size=3), "foes", (5, 0)))
    assert gathered(fight.state, ("drake",), (3, 2)).squares == {"drake": (1, 2)}
