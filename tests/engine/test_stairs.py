import json

import engine
from engine.commands.props import PutProp, SetSecret, TakeProp
from engine.model.props import Link, Stairs
from engine.model.state import Fog
from engine.records.codec import encode
from engine.rules.stairs import far_end, open_ends, stairs_underfoot
from tests.support import cast, started

LINK = Link("crypt-identity", (4, 4), "pair", "The lich's crypt")


def with_stairs(*stairs):
    fight = cast("mage-wars")
    for each in stairs:
        fight = fight.do(PutProp(each))
    return fight


def test_players_see_only_revealed_stairs_and_never_where_they_lead():
    fight = with_stairs(Stairs((3, 3), link=LINK), Stairs((4, 3), "trapdoor", secret=True, link=LINK), Stairs((9, 9)))
    fight = engine.Fight.of(fight.state.but(fog=Fog("painted", fight.state.board.grid.box(0, 0, 6, 6))))
    assert engine.players_view(fight).stairs == (Stairs((3, 3)),)
    view = engine.players_view(fight.do(SetSecret("stairs", 1)))
    assert len(view.stairs) == 2 and "crypt" not in json.dumps(encode(view))


def test_stairs_put_on_stairs_replace_them_and_are_saved():
    fight = with_stairs(Stairs((3, 3)), Stairs((3, 3), "ladder", link=LINK))
    assert engine.load(engine.save(fight)).state.stairs == (Stairs((3, 3), "ladder", link=LINK),)
    assert not fight.do(TakeProp("stairs", 0)).state.stairs


def test_the_far_end_is_found_by_its_pair_before_its_square():
    moved, stranger = Stairs((7, 7), link=Link("hall", (0, 0), "pair")), Stairs(LINK.at)
    assert far_end(with_stairs(stranger, moved).state, LINK) == moved
    assert far_end(with_stairs(stranger).state, LINK) == stranger
    assert far_end(with_stairs().state, LINK) is None


def test_free_ends_are_offered_with_those_that_lead_the_other_way_first():
    down, taken = Stairs((1, 1)), Stairs((2, 2), link=LINK)
    ends = (
        Stairs((1, 1)),
        Stairs((2, 2), way="up", link=Link("hall", (2, 2), "pair")),
        Stairs((3, 3), way="up", link=Link("hall", (5, 5), "undone")),
        Stairs((4, 4), way="up", link=Link("attic", (5, 5), "other")),
    )
    assert open_ends(with_stairs(*ends).state, with_stairs(down, taken).state, "hall", down) == [ends[2], ends[0]]


def test_only_the_party_is_offered_stairs_and_not_in_the_middle_of_a_fight():
    fight = with_stairs(Stairs((0, 0)), Stairs((1, 0)))
    assert [unit.id for _, unit in stairs_underfoot(fight.state)] == ["a"]
    assert not stairs_underfoot(started(fight, 3, 2, 1).state)
