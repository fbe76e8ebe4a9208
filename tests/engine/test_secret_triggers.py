"""X4 among triggers: no hidden reactor, secret zone or foe's own power shows in anything that players are sent."""

import random

import pytest

import engine
from engine.analysis.intents import aiming, carrying
from engine.analysis.odds import odds
from engine.commands.edit_map import LiftZone
from engine.commands.moving import reachable
from engine.kernel.game import game_of
from engine.powers import Power, SetHabit, Trigger
from engine.seats.questions import for_players
from engine.seats.snapshot import snapshot_of
from engine.visibility.staging import scene
from tests import generated, generated_triggers
from tests.support import arena, module_of

PARTING = Power("Parting blow", trigger=Trigger("leaves-reach", True), strikes=True)


def skirmish(rng, key):
    """A and an ally against two foes, with cover on, in the turn of A."""
    squares, starters = rng.sample([(x, y) for x in range(7) for y in range(5)], 4), module_of(key).Sheet
    sides = {"a": "party", "b": "party", "c": "foes", "d": "foes"}
    units = {name: (starters(name.upper()), side, squares.pop()) for name, side in sides.items()}
    fight = arena(key, engine.Board(7, 5), rng.getrandbits(30), **units).do(engine.Start())
    while "a" not in fight.state.active:
        fight = fight.do(engine.EndTurn(fight.state.active[0]))
    chosen = fight.state.settings.but(cover=True, actions=(PARTING,) * rng.randint(0, 1))
    chosen = chosen.but(flanking="advantage") if key == "any-game" else chosen
    return fight.do(engine.Configure(settings=chosen, foe_numbers=rng.random() < 0.7))


def free_square(rng, state):
    taken = {at for unit in state.units.values() for at in unit.squares()}
    return rng.choice([at for at in state.board.grid.squares(state.board.grid.all) if at not in taken])


def meddling(rng, state):
    """A command that adds, changes or removes a secret that has to do with triggers."""
    game, hidden = game_of(state), [unit.id for unit in state.units.values() if unit.hidden]
    sheet, foe = generated_triggers.sheet(rng, game).but(size=1), state.units[rng.choice("cd")]
    gift, roll = generated_triggers.power(rng, game, "Gift"), generated_triggers.roll_modifier(rng, game)
    knack = game.effect("Knack", powers=(gift,), rolls=(roll,))
    commands = [
        engine.Add(
            [engine.Recruit(sheet, rng.choice(("foes", "foes", "wolves")), free_square(rng, state), hidden=True)]
        ),
        engine.AddZone(generated_triggers.zone(rng, state).but(secret=True)),
        engine.Edit(foe.id, foe.sheet.but(repertoire=(*sheet.repertoire, PARTING.but(name="Lash")), traits=(knack,))),
        SetHabit(foe.id, "Lash", rng.choice((None, True, False))),
        *(LiftZone(index) for index in range(len(state.zones))),
    ]
    for key in hidden[:1]:
        commands += [engine.Place({key: free_square(rng, state)}), engine.Edit(key, sheet), engine.Remove((key,))]
    return rng.choice(commands)


def sent(fight, goals):
    """What a seat is sent, and what the screen shows as A is dragged to these squares or aims its first attack."""
    state = fight.state
    attack = next(each for each in game_of(state).forms.offers(state, state.units["a"]) if each.role == "attack")
    drags = [carrying(state, "a", to, (), (), odds) for to in goals]
    return snapshot_of(fight), drags, aiming(state, "a", attack, "c", None, attack.aimed("c"), odds)


def check_secrets(key, seed):
    rng = random.Random(f"{key} {seed}")
    fight = skirmish(rng, key)
    goals = [fight.state.units["c"].at, *(generated.square(rng, fight.state.board) for _ in range(3))]
    before = sent(fight, goals)
    for _ in range(10):
        if not fight.plan(command := meddling(rng, fight.state)).refusals:
            fight = fight.do(command)
            assert sent(fight, goals) == before, command


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("key", generated_triggers.GAMES)
def test_no_secret_trigger_changes_what_players_are_sent(key, seed):
    check_secrets(key, seed)


def declined(fight, command):
    """The questions that the command raises, with the state of each, and the fight after a no to them all."""
    asked = []
    while True:
        try:
            return asked, fight.do(command, answers=[question.no() for _, question in asked])
        except engine.AnswerNeeded as needed:
            asked += [(needed.state, question) for question in needed.questions]


@pytest.mark.parametrize("key", generated_triggers.GAMES)
def test_a_hidden_unit_that_lets_a_mover_pass_leaves_no_trace(key):
    lurkers_asked = 0
    for seed in range(25):
        rng = random.Random(f"{key} {seed}")
        plain = skirmish(rng, key)
        state = plain.state
        move = engine.Move("a", rng.choice(list(state.board.grid.squares(reachable(state, state.units["a"])))))
        x, y = state.units["a"].at
        at = min((free_square(rng, state) for _ in range(6)), key=lambda at: max(abs(at[0] - x), abs(at[1] - y)))
        if at in plain.plan(move).route.squares:
            continue
        lurker = engine.Recruit(module_of(key).Sheet("Lurker", repertoire=(PARTING,)), "foes", at, "x", hidden=True)
        watched = plain.do(engine.Add([lurker], "after", "a"))
        seen = []
        for fight in (plain, watched):
            asked, after = declined(fight, move.but(unaware=True))
            told = [each for so_far, question in asked if (each := for_players(fight.state, so_far, question))]
            lurkers_asked += any(question.unit == "x" for _, question in asked)
            seen.append((told, snapshot_of(after), scene(fight.state, after.state, after.latest_events, True)))
        assert seen[0] == seen[1], seed
    assert lurkers_asked > 2


def test_a_players_move_goes_on_from_a_friends_square_where_it_provoked():
    sheet, board = engine.any_game.Sheet, engine.Board.drawn("..#### ......")
    units = {"a": (sheet("A"), "party", (0, 1)), "b": (sheet("B"), "party", (1, 1))}
    fight = arena("any-game", board, **units, c=(sheet("C", repertoire=(PARTING,)), "foes", (0, 0)))
    fight = fight.do(engine.Start())
    while "a" not in fight.state.active:
        fight = fight.do(engine.EndTurn(fight.state.active[0]))
    asked, after = declined(fight, engine.Move("a", (5, 1), unaware=True))
    assert ([so_far.units["a"].at for so_far, _ in asked], after.state.units["a"].at) == ([(1, 1)], (5, 1))
