"""Initiative is rolled in the order of the roster, and logged in the order of play."""

import pytest

import engine
from engine.commands.order import Join
from engine.model.events import Rolled
from tests.support import cast, fighting


def initiative_lines(fight):
    return [(event.unit, event.total) for event in fight.latest_events if isinstance(event, Rolled)]


@pytest.mark.parametrize("game", ["mage-wars", "entwined", "any-game"])
def test_initiative_is_asked_for_as_listed_and_logged_in_the_order_of_play(game):
    fight = cast(game, squares=[(x, 0) for x in range(4)]).do(engine.Configure(real_dice=True))
    if game == "any-game":
        fight = fight.do(engine.Configure(settings=fight.state.settings.but(shared_roll=False)))
    assert [unit for unit, _ in initiative_lines(fight.do(engine.Start(), (5, 17, 2, 11)))] == list("bdac")
    joined = fight.do(engine.Start(("a", "b")), (5, 17)).do(Join(("c", "d")), (2, 11))
    assert [unit for unit, _ in initiative_lines(joined)] == list("dc")


def test_initiative_that_is_rolled_each_round_is_logged_in_the_new_order():
    fight = fighting("any-game", squares=((0, 0), (1, 0)))
    fight = fight.do(engine.Configure(real_dice=True, settings=fight.state.settings.but(each_round=True)))
    assert initiative_lines(fight.do(engine.EndTurn("a")).do(engine.EndTurn("b"), (3, 15))) == [("b", 15), ("a", 3)]
