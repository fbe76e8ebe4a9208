"""Bots play generated encounters, maps and settings, every other one with generated powers. See `run.py soak`."""

import multiprocessing
import random
import sys
import traceback
from collections import Counter
from functools import partial

import engine
from engine.analysis.playing import game_bot, play_out, play_through
from engine.kernel import integrity
from engine.kernel.game import game_of
from engine.model.units import STALEMATE

from . import generated, generated_powers

_STEPS_A_SAVE = 1_000


def check(state):
    integrity.check(state)
    assert all(game_of(state).gets_turns(state.units[unit]) for unit in state.turns)
    assert all(unit.hp >= 0 for unit in state.units.values())
    assert all(
        value >= 0 for turn in state.turns.values() for value in vars(turn).values() if isinstance(value, int | float)
    )


def _checking_bot(state, unit):
    check(state)
    return game_bot(state, unit)


def play_and_save(fight):
    """Every state on the way is saved, and must load as it was. Gives the outcome, and how many powers were used."""
    moments, uses = list(fight.moments), 0

    def do(command):
        nonlocal uses
        check(moments[-1].state)
        uses += isinstance(command, engine.powers.Use)
        moments.append(engine.Fight((moments[-1],)).do(command).moments[-1])

    play_through(lambda: moments[-1].state, do, game_bot)
    for start in range(0, len(moments), _STEPS_A_SAVE):
        part = engine.Fight(tuple(moments[start : start + _STEPS_A_SAVE]))
        assert engine.load(engine.save(part)) == part
    return moments[-1].state.outcome or STALEMATE, uses


def play(seed, game=None, settings=None):
    """A refused command raises, so it counts as a failure like any other exception."""
    rng = random.Random(seed)
    try:
        if seed % 2:
            outcome, _ = play_and_save(generated_powers.encounter(rng, game, settings))
        else:
            outcome = play_out(generated.encounter(rng, game, settings).state, _checking_bot).outcome
    except Exception:
        print(f"Fight {(seed, game, settings)} failed:\n{traceback.format_exc()}")
        return "failed"
    return "stalemates" if outcome == STALEMATE else "decided"


if __name__ == "__main__":
    count = int(sys.argv[1])
    with multiprocessing.Pool() as pool:
        tally = Counter(pool.imap_unordered(play, range(count), 20))
        # Without a preset, the settings are generated too.
        for preset in (*engine.any_game.PRESETS.values(), None):
            tally.update(pool.imap_unordered(partial(play, game="any-game", settings=preset), range(count // 10), 20))
    print(f"{tally['decided']} decided and {tally['stalemates']} stalemates")
    print(f"{tally.total() - tally['failed']} passed, {tally['failed']} failed")
    sys.exit(bool(tally["failed"]))
