import pytest

import engine
from engine.commands.edit_map import SetLight
from engine.commands.edit_units import LiftEffect, LiftNamed
from engine.commands.props import SetSight
from engine.kernel.game import game_named
from engine.model.powers import Power
from engine.rules.powers.patterns import banner, light, patterns
from engine.rules.powers.results import Give, Lift
from engine.rules.powers.sentences import sentence
from tests.engine.test_power_bots import FAR, NEAR, turn
from tests.support import GAMES, cast

MAGES = game_named("mage-wars")


def test_what_an_aura_lends_is_lifted_only_with_the_aura():
    fight = cast("mage-wars").do(engine.AddEffect(["b"], banner(MAGES)))
    for lifting in (LiftEffect("c", 0), LiftNamed(("c",), "Banner")):
        with pytest.raises(engine.Refused, match="Banner comes from the aura of B"):
            fight.do(lifting, force=True)
    for lifting in (LiftEffect("b", 0), LiftNamed(("b", "c"), "Banner")):
        assert not any(unit.effects for unit in fight.do(lifting).state.units.values())


def test_the_patterns_say_their_light_and_their_aura():
    said = {power.name: sentence(MAGES, power) for power in patterns(MAGES)}
    assert "(+10 AV, as an aura for allies within 4 squares, does not stack)" in said["Banner"]
    assert "Light on an ally until removed (sheds light for 6 squares" in said["Light"]


@pytest.mark.parametrize("game", GAMES)
def test_a_bot_makes_light_only_where_it_shows_a_foe(game):
    lamp = Power("Lamp", (Give(effect=light(game_named(game)).but(light=30)),), aim="self", price="free")
    dark, sighted = SetLight("dark"), SetSight(("a",), darkvision=30)
    used = [turn(game, lamp, FAR, edits)[0] for edits in ([dark], [], [dark, sighted])]
    assert used == [["Lamp"], [], []]


@pytest.mark.parametrize("game", GAMES)
def test_a_bot_weighs_an_aura_by_those_whom_it_would_reach(game):
    dread = game_named(game).powers.conditions[-1].but(aura=2, aura_for="enemies")
    power = Power("Dread", (Give(effect=dread),), aim="self")
    beyond_a_walk = (0, 0), (23, 15), (23, 14)
    assert (turn(game, power, NEAR)[0], turn(game, power, beyond_a_walk)[0]) == (["Dread"], [])
    assert turn(game, power.but(results=(Give(effect=dread.but(aura_for="allies")),)), NEAR)[0] == []


@pytest.mark.parametrize("game", GAMES)
def test_a_bot_lifts_a_foes_aura_at_its_bearer(game):
    shell = game_named(game).effect("Shell", boons=("evades", "hits"), aura=9)
    power = Power("Dispel", (Lift(effect="Shell"),), price="free")
    used, fight = turn(game, power, ((5, 5), (6, 5), (9, 5)), [engine.AddEffect(["c"], shell)])
    assert used == ["Dispel"] and not any(unit.effects for unit in fight.state.units.values())
