"""X4 from an empty encounter: in whatever order the GM prepares, players are shown only what the party has seen."""

import json
import random

import pytest

import engine
from engine import Add, Board, Configure, EndTurn, Place, Portal, Recruit, SetFog, Start
from engine.commands.edit_map import Draw, SetLight
from engine.commands.edit_units import Hide
from engine.commands.exploring import Explore, SetUp
from engine.commands.groups import SetGroup, Wake
from engine.commands.props import PutProp, SetSight
from engine.formats import links
from engine.model.props import Pin
from engine.model.units import Group
from engine.records.codec import encode
from engine.seats.snapshot import snapshot_of
from tests.support import box, module_of, revealed

GAMES = ("mage-wars", "entwined", "any-game")
HALL = {(x, y) for x in range(6) for y in range(8)}
WALLS = Draw(walls=((6, 0, 6, 8), *box(9, 2, 4, 4)), portals=(Portal((6, 3, 6, 4)),))


def empty(game):
    return engine.Fight.of(engine.new_encounter(game, board=Board(14, 8), seed=7))


def recruit(game, name, side="foes", **more):
    return Recruit(module_of(game).Sheet(name), side, **more)


def names(fight):
    return sorted(figure.name for figure in engine.players_view(fight).figures)


def id_of(fight, name):
    return next(unit.id for unit in fight.state.units.values() if unit.name == name)


def everything_sent(fight):
    return json.dumps([encode(snapshot_of(fight)), encode(links.view_from_fragment(links.view_to_fragment(fight)))])


def preparations(game):
    """Chains of steps. Each chain keeps its order, and the chains are shuffled together."""
    return [
        [
            Add([recruit(game, "Ash", "party", at=(1, 1), id="ash")]),
            Place({"ash": (10, 3)}),
            Place({"ash": (1, 2)}),
            SetSight(("ash",), light=8),
        ],
        [Add([recruit(game, "Rat", at=(3, 3))])],
        [Add([recruit(game, "Lich", at=(11, 4), id="lich")]), SetGroup(("lich",), Group("Crypt"))],
        [Add([recruit(game, "Guard", at=(7, 7), id="guard")]), SetSight(("guard",), light=1)],
        [WALLS, Add([recruit(game, "Ghoul", near=(10, 4), count=20)])],
        [SetFog("sight")],
        [PutProp(Pin((12, 3), "Hoard", secret=False))],
    ]


def shuffled(chains, chance):
    while chains := [chain for chain in chains if chain]:
        yield chance.choice(chains).pop(0)


@pytest.mark.parametrize("seed", range(45))
def test_no_order_of_preparing_shows_what_the_party_has_not_seen(seed):
    chance, game = random.Random(seed), GAMES[seed % 3]
    fight, chains = empty(game), preparations(game)
    if chance.random() < 0.3:
        chains.append([SetLight("dark")])
    for command in shuffled(chains, chance):
        fight = fight.do(command)
        if chance.random() < 0.2:
            fight = chance.choice((fight.undo().redo(), engine.load(engine.save(fight))))
    fight = fight.do(chance.choice((Explore(), Start())))
    for now in (fight, fight.do(Configure(mat=False)), fight.do(Configure(mat=False)).do(Configure(mat=True))):
        assert names(now) == ["Ash", "Rat"] and revealed(now) <= HALL
        assert not [
            word for word in ("Lich", "lich", "Guard", "guard", "Ghoul", "Hoard") if word in everything_sent(now)
        ]


def dungeon(game, fog="sight"):
    cast = [recruit(game, "Ash", "party", at=(1, 1), id="ash"), recruit(game, "Rat", at=(3, 3), id="rat")]
    return empty(game).do(Add([*cast, recruit(game, "Lich", at=(11, 4), id="lich")])).do(WALLS).do(SetFog(fog))


def test_setting_up_again_keeps_what_was_explored_and_adds_nothing():
    explored = dungeon("any-game").do(Explore()).do(Place({"ash": (7, 0)})).do(Place({"ash": (1, 1)}))
    again = explored.do(SetUp()).do(Place({"ash": (10, 3)})).do(Place({"ash": (1, 1)})).do(Explore())
    assert revealed(again) == revealed(explored) > HALL


@pytest.mark.parametrize("fog", ["off", "painted"])
@pytest.mark.parametrize("begin", [Start(), Explore()])
def test_a_dormant_unit_is_shown_only_while_the_party_sees_it(begin, fog):
    fight = dungeon("mage-wars", fog).do(SetGroup(("lich",), Group("Crypt")))
    fight = fight.do(SetFog(reveal=fight.state.board.grid.all)).do(begin)
    assert names(fight) == ["Ash", "Rat"]
    assert names(fight.do(Place({"ash": (10, 3)}))) == ["Ash", "Lich", "Rat"]


def test_the_torch_of_an_unseen_dormant_unit_is_not_drawn_where_there_is_no_fog():
    dark = dungeon("mage-wars").do(SetLight("dark")).do(SetFog("off")).do(SetGroup(("lich",), Group("Crypt")))
    assert engine.players_view(dark.do(SetSight(("lich",), light=3))) == engine.players_view(dark)


def test_a_foe_that_leaves_is_shown_only_if_it_was_seen_to_leave():
    fight = dungeon("entwined").do(Start())
    for key in ("rat", "lich"):
        fight = fight.do(engine.entwined.Act(key, "leave"), force=True)
    assert names(fight) == ["Ash", "Rat"] and "Lich" not in everything_sent(fight)


def test_without_the_mat_the_gm_shows_an_unseen_foe_by_waking_or_showing_it():
    away = dungeon("any-game").do(SetGroup(("lich",), Group("Crypt"))).do(Explore()).do(Configure(mat=False))
    assert names(away.do(Wake(("Crypt",)))) == names(away.do(Hide(("lich",), False))) == ["Ash", "Lich", "Rat"]
    assert names(away.do(Hide(("lich",), False)).do(Configure(mat=True))) == ["Ash", "Rat"]
    joined = away.do(Start()).do(Add([recruit("any-game", "Wolf")]))
    assert names(joined) == ["Ash", "Rat", "Wolf"]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("unseen", [{"hidden": True}, {"near": (10, 3)}], ids=["hidden", "under fog"])
def test_ids_do_not_count_unseen_units(game, unseen):
    def ids(*earlier):
        fight = dungeon(game)
        for each in (*earlier, recruit(game, "Orc", near=(3, 5), count=2)):
            fight = fight.do(Add([each]))
        return [figure.id for figure in snapshot_of(fight).view.figures]

    assert ids() == ids(recruit(game, "Orc", count=5, **unseen)) == ids(recruit(game, "Spy", count=3, **unseen))


def test_an_id_is_never_given_out_again():
    fight = dungeon("any-game").do(Add([recruit("any-game", "Orc", at=(2, 2))]))
    first = id_of(fight, "Orc")
    assert id_of(fight.do(engine.Remove([first])).do(Add([recruit("any-game", "Orc", at=(2, 2))])), "Orc") != first


def test_exploring_warns_of_a_party_that_is_not_on_the_mat():
    assert dungeon("any-game").do(Place({"ash": None})).plan(Explore()).warning.startswith("Ash is not on the mat")
    assert not dungeon("any-game").plan(Explore()).warning


@pytest.mark.parametrize("game", GAMES)
def test_a_unit_made_dormant_and_woken_has_one_turn_a_round(game):
    fight = dungeon(game, "off").do(Start())
    for _ in range(3):
        for key in ("rat", "lich"):
            again = fight.do(SetGroup((key,), Group("Napping"))).do(Wake(("Napping",)))
            while again.state.round == 1:
                again = again.do(EndTurn(again.state.active[0]))
            this_round = [event for event in again.log if event.kind in ("turn", "round")]
            last = max(index for index, event in enumerate(this_round) if event.kind == "round")
            assert sorted(event.unit for event in this_round[1:last]) == ["ash", "lich", "rat"]
        if fight.do(EndTurn(fight.state.active[0])).state.round == 1:
            fight = fight.do(EndTurn(fight.state.active[0]))
