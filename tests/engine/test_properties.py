"""What holds through any mix of deeds, GM edits, overrides, undo and reloads."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import engine
from engine.commands.deeds import Deed
from engine.commands.moving import reachable
from engine.samples import sample
from tests import generated, soak

seeds = st.integers(0, 10**6)


def played(seed, count):
    rng = random.Random(seed)
    return generated.steps(rng, generated.encounter(rng), count)


@pytest.mark.parametrize("seed", range(100))
def test_what_holds_of_every_fight(seed):
    # One test, as making the fight takes most of the time.
    rng = random.Random(seed)
    early = list(generated.steps(rng, generated.encounter(rng), 120))
    steps = [*early, *generated.steps(rng, early[-1][2], 80)]
    for _, _, after in steps:
        soak.check(after.state)
    the_previewed_price_is_the_price_charged(steps)
    a_plan_foretells_whether_a_command_is_refused(steps[:50], random.Random(seed))
    nobodys_turn_is_skipped_or_doubled(steps)
    if seed < 40:
        undo_restores_exactly_and_doing_it_again_rolls_the_same(early)
    if seed < 25:
        saving_and_loading_change_nothing(steps)


def the_previewed_price_is_the_price_charged(steps):
    for before, command, after in steps:
        plan, by = before.plan(command), getattr(command, "by", "")
        if (
            not isinstance(command, Deed)
            or plan.refusals
            or by not in after.state.turns
            or after.state.round != before.state.round
        ):
            continue
        old, new = before.state.turns[by], after.state.turns[by]
        if plan.route:
            assert new.moved - old.moved == pytest.approx(plan.route.cost)
        if before.state.game == "entwined":
            assert new.minors == {"major": 0, "minor": old.minors - 1}.get(plan.price, old.minors)
        elif len(new.done) > len(old.done):
            assert old.actions + old.flourish - new.actions - new.flourish == plan.cost
        else:
            assert old.actions - new.actions == plan.cost


def a_plan_foretells_whether_a_command_is_refused(steps, rng):
    for _, _, fight in steps:
        command = generated.command(rng, fight.state)
        try:
            fight.do(command)
            assert fight.plan(command).refusal is None
        except engine.Refused as refused:
            assert refused.refusal == fight.plan(command).refusal
            assert refused.refusal.code and refused.refusal.rule and refused.refusal.message.endswith(".")


def nobodys_turn_is_skipped_or_doubled(steps):
    had, owed, now = [], set(), 0
    for before, command, after in steps:
        state = after.state
        if isinstance(command, engine.Start):
            owed = set()
        # Whoever has been down or out of the order at some time in the round is owed nothing.
        owed &= {unit.id for unit in state.fighters() if unit.standing}
        for event in after.moments[after.cursor].events:
            if event.kind == "round":
                assert owed <= set(had)
                had, now = [], now + 1
                owed = {u.id for u in before.state.fighters() if u.standing} & {
                    u.id for u in state.fighters() if u.standing
                }
            elif event.kind == "turn":
                assert event.units[0] not in had
                had.append(event.units[0])
            # A wait gives the turn back. One that the GM forces out of turn has none to give.
            elif event.rule == "E16" and event.kind == "deed" and event.units[0] in before.state.active:
                had.remove(event.units[0])
    assert now or not had


def undo_restores_exactly_and_doing_it_again_rolls_the_same(steps):
    for before, command, after in steps:
        undone = after.undo()
        assert (undone.state, undone.log) == (before.state, before.log)
        assert undone.redo() == after
        assert undone.do(command, force=True).state == after.state


def saving_and_loading_change_nothing(steps):
    for number, (before, command, after) in enumerate(steps):
        if number % 15 == 0:
            loaded = engine.load(engine.save(after.undo()))
            assert loaded == after.undo()
            assert list(loaded.state.units) == list(before.state.units)
            assert loaded.do(command, force=True).state == after.state


@given(seeds)
@settings(max_examples=15)
def test_the_lit_squares_are_those_to_which_a_move_is_accepted(seed):
    for _, _, fight in played(seed, 12):
        state, grid = fight.state, fight.state.board.grid
        for unit in (state.units[key] for key in state.active[:1] if state.units[key].at):
            accepted = {at for at in grid.squares(grid.all) if not engine.Move(unit.id, at).plan(state).refusals}
            assert set(grid.squares(reachable(state, unit))) == accepted


def test_history_keeps_over_fifty_steps_and_the_whole_log():
    fight = sample("mage-wars")
    for _ in range(330):
        fight = fight.do(engine.EndTurn(fight.state.active[0]))
    fight = engine.load(engine.save(fight))
    assert 50 < fight.cursor <= 100
    assert sum(event.kind == "turn" for event in fight.log) == 331
