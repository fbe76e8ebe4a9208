"""Bots play generated encounters, with and without generated powers and triggers, and evenings. See `run.py soak`."""

import multiprocessing
import random
import sys
import traceback
from collections import Counter
from functools import partial

import engine
from engine import limits
from engine.analysis.answering import answer
from engine.analysis.bot import next_command
from engine.analysis.playing import play_out, play_through
from engine.analysis.tours import hostile_groups, play_tours
from engine.commands.campaign import next_encounter
from engine.fifth.heroes.sheets import sample_party
from engine.history.moments import moment_after
from engine.kernel import integrity
from engine.kernel.game import game_of
from engine.kernel.step import Step
from engine.model.units import STALEMATE
from engine.records.codec import checked
from engine.rules.turns import run
from engine.visibility.staging import scene

from . import generated, generated_evenings, generated_powers, generated_triggers
from .monsters import bestiary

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
    return next_command(state, unit)


def play_and_save(fight):
    """Every state on the way is saved, and must load as it was. Gives the outcome, and how many powers were used."""
    moments, uses = list(fight.moments), 0

    def do(command):
        nonlocal uses
        check(moments[-1].state)
        uses += isinstance(command, engine.powers.Use)
        step = Step(moments[-1].state)
        step.bot = answer
        run(step, checked(command))
        assert step.fired <= limits.TRIGGERS, "A chain of triggers ended only at its limit."
        moments.append(moment_after(moments[-1].state, step))

    play_through(lambda: moments[-1].state, do, next_command)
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


def meddle(seed, count=60):
    """A GM plays, edits and answers at random among triggers. Each state is shown, saved and loaded."""
    rng = random.Random(seed)
    fight = generated_triggers.encounter(rng)
    for before, _, fight in generated.steps(rng, fight, count, generated_triggers.command):  # noqa: B020
        check(fight.state)
        engine.players_view(fight)
        scene(before.state, fight.state, fight.latest_events, for_players=True)
    assert engine.load(engine.save(fight)) == fight
    return fight


def play_triggers(seed):
    """Bots play a fight with generated triggers. For every fifth seed, a GM meddles in it too."""
    try:
        outcome, _ = play_and_save(generated_triggers.encounter(random.Random(seed)))
        if not seed % 5:
            meddle(seed)
    except Exception:
        print(f"Fight {seed} with triggers failed:\n{traceback.format_exc()}")
        return "failed"
    return "stalemates" if outcome == STALEMATE else "decided"


def monster_fight(name):
    """Four level-5 heroes, and two of a monster of the bestiary."""
    heroes = sample_party(bestiary().spells)
    recruits = [engine.Recruit(hero, "party", (2, 3 + 2 * row)) for row, hero in enumerate(heroes)]
    recruits += [engine.Recruit(bestiary().sheet(name), "foes", (14, row)) for row in (2, 8)]
    state = engine.new_encounter("any-game", board=engine.Board(22, 14), seed=len(name))
    return engine.Fight.of(state.but(settings=engine.any_game.PRESETS["Fifth edition"])).do(engine.Add(recruits))


def play_monster(name):
    try:
        outcome, _ = play_and_save(monster_fight(name))
    except Exception:
        print(f"The fight with {name} failed:\n{traceback.format_exc()}")
        return "failed"
    return "stalemates" if outcome == STALEMATE else "decided"


def explore(seed, count=80):
    """Each state is shown to the players, saved and loaded. Gives how often each command was played."""
    rng, played = random.Random(seed), Counter()
    fight = start = generated_evenings.dungeon(rng, rng.choice(("mage-wars", "entwined", "any-game")))
    for before, command, fight in generated.steps(rng, start, count, generated_evenings.command):
        state = fight.state
        played[type(command).__name__] += 1
        check(state)
        secret = {unit.id for unit in state.units.values() if unit.secret}
        assert secret.isdisjoint(figure.id for figure in engine.players_view(fight).figures)
        assert not any(unit.waits for unit in state.fighters() if state.phase == "fight")
        scene(before.state, state, fight.moments[fight.cursor].events, for_players=True)
    for each in (fight, *(next_encounter(fight, "Next", seed, same_map) for same_map in (False, True))):
        assert engine.load(engine.save(each)) == each
    if hostile_groups(start.state) and any(unit.hp for unit in start.state.party()):
        assert play_tours(start.state, seed, 0, 1)[0]
    return played


def play_evening(seed):
    try:
        explore(seed)
    except Exception:
        print(f"Evening {seed} failed:\n{traceback.format_exc()}")
        return "failed"
    return "evenings"


if __name__ == "__main__":
    count = int(sys.argv[1])
    with multiprocessing.Pool() as pool:
        tally = Counter(pool.imap_unordered(play, range(count), 20))
        tally.update(pool.imap_unordered(play_triggers, range(count), 20))
        # Without a preset, the settings are generated too.
        for preset in (*engine.any_game.PRESETS.values(), None):
            tally.update(pool.imap_unordered(partial(play, game="any-game", settings=preset), range(count // 10), 20))
        tally.update(pool.imap_unordered(play_monster, [each.name for each in bestiary().monsters], 10))
        tally.update(pool.imap_unordered(play_evening, range(count // 10), 20))
    print(f"{tally['decided']} decided, {tally['stalemates']} stalemates and {tally['evenings']} evenings")
    print(f"{tally.total() - tally['failed']} passed, {tally['failed']} failed")
    sys.exit(bool(tally["failed"]))
