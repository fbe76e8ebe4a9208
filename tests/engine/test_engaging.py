"""Walking up and attacking is the two commands in one, and a card of dice is the dice asked for one by one."""

import random

from hypothesis import given, settings
from hypothesis import strategies as st

import engine
from engine import dice
from engine.analysis.playing import PlayTurn
from engine.analysis.real_dice import rolls_wanted, trial
from engine.commands.engaging import engagement
from engine.commands.moving import reachable
from tests import generated, generated_powers
from tests.support import fighting

SEEDS = st.integers(0, 10**6)


@given(SEEDS)
@settings(max_examples=40)
def test_it_does_what_a_move_and_an_attack_would_and_finds_a_way_if_there_is_one(seed):
    fight = generated.encounter(random.Random(seed)).do(engine.Start(), force=True)
    state = fight.state
    for unit in map(state.units.__getitem__, state.active[:1]):
        for foe in (other for other in state.units.values() if unit.is_enemy_of(other) and other.standing):
            engage = engagement(state, unit, foe)
            attack = engage.offer(state).aimed(foe.id)
            if fight.plan(engage).refusal:
                squares = state.board.grid.squares(reachable(state, unit))
                assert all(fight.plan(engage.but(to=at)).refusal for at in squares)
            else:
                apart = (fight.do(engine.Move(unit.id, engage.to)) if engage.to else fight).do(attack)
                assert fight.do(engage).state.units == apart.state.units and fight.do(engage).cursor == fight.cursor + 1


def test_it_comes_by_the_side_that_it_was_dragged_past_but_never_walks_for_nothing():
    state = fighting("mage-wars", squares=((0, 5), (5, 5), (1, 5))).state
    a, b, c = state.units.values()
    assert engagement(state, a, b, liked=[(9, 9), (6, 4), (4, 4)]).to == (6, 4)
    assert engagement(state, a, b).to == (4, 5) and engagement(state, a, c, liked=[(1, 4)]).to is None


@given(SEEDS)
@settings(max_examples=25)
def test_typed_totals_reach_the_rolls_that_they_were_typed_for(seed):
    rng = random.Random(seed)
    fight = generated_powers.encounter(rng).do(engine.Start(), force=True).do(engine.Configure(real_dice=True))
    for command in map(PlayTurn, fight.state.active[:1]):
        known = {}
        while blank := [each for each in rolls_wanted(fight.state, command, known) if each not in known]:
            known[blank[0]] = dice.parse(blank[0].dice).roll(dice.Stream(rng.getrandbits(30)), [])
        rolls = tuple(trial(fight.state, command, known).totals.values())
        assert rolls == tuple(known.values()) and fight.do(command, rolls).state.clock > fight.state.clock
        some = dict(rng.sample(sorted(known.items()), len(known) // 2))
        rolls = tuple(trial(fight.state, command, some).totals.values())
        assert fight.do(command, rolls).cursor == fight.cursor + 1
