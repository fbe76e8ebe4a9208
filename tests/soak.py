"""Bots play generated encounters, maps and settings. `python3 run.py soak` runs it."""

import multiprocessing
import random
import sys
import traceback
from collections import Counter

from engine.analysis.playing import game_bot, play_out
from engine.kernel import integrity
from engine.model.units import STALEMATE

from . import generated


def check(state):
    integrity.check(state)
    assert all(state.units[unit].standing for unit in state.turns)
    assert all(unit.hp >= 0 for unit in state.units.values())
    assert all(
        value >= 0 for turn in state.turns.values() for value in vars(turn).values() if isinstance(value, int | float)
    )


def _checking_bot(state, unit):
    check(state)
    return game_bot(state, unit)


def play(seed):
    """A refused command raises, so it counts as a failure like any other exception."""
    try:
        outcome = play_out(generated.encounter(random.Random(seed)).state, _checking_bot).outcome
    except Exception:
        print(f"Fight {seed} failed:\n{traceback.format_exc()}")
        return "failed"
    return "stalemates" if outcome == STALEMATE else "decided"


if __name__ == "__main__":
    with multiprocessing.Pool() as pool:
        tally = Counter(pool.imap_unordered(play, range(int(sys.argv[1])), 20))
    print(f"{tally['decided']} decided and {tally['stalemates']} stalemates")
    print(f"{tally.total() - tally['failed']} passed, {tally['failed']} failed")
    sys.exit(bool(tally["failed"]))
