import random
from functools import cache
from itertools import product

import pytest

import engine
from engine import entwined, mage_wars
from engine.analysis import batches
from engine.analysis.bot import next_command
from engine.analysis.playing import PlayTurn, play_out, recorded, seeded
from engine.analysis.tally import Forecast, chance, play_batch, starting_point
from engine.board import Portal
from engine.commands.props import PutProp
from engine.model.props import Trap
from engine.model.units import STALEMATE
from engine.powers import Damage, Power, Use
from engine.rules.powers.results import ExtraAction
from engine.samples import sample
from engine.visibility.players import shown_areas
from tests import generated, soak
from tests.support import arena, fighting, started


def forecast(state, fights, seed=0):
    result = Forecast(state, seed)
    result.add(0, play_batch(state, seed, 0, fights))
    return result


def duels(state, fights):
    """As `forecast`. A duel comes to the same few positions again and again, so the bot weighs each only once."""
    chosen = {}

    def bot(state, unit):
        position = (unit.id, state.turns[unit.id], *((u.hp, u.at, u.status, u.effects) for u in state.units.values()))
        return chosen.get(position) or chosen.setdefault(position, next_command(state, unit))

    results = [play_out(seeded(state, 0, number), bot) for number in range(fights)]
    assert results[-200:] == play_batch(state, 0, fights - 200, 200)
    result = Forecast(state, 0)
    result.add(0, results)
    return result


def first_to_fall(hits, hp, first):
    """The chance that side 0 wins, when the sides take turns at one blow of 1d6."""

    @cache
    def wins(own, other, turn):
        if own <= 0 or other <= 0:
            return float(own > 0)
        landed = (
            sum(wins(own, other - n, 1) for n in range(1, 7)) / 6,
            sum(wins(own - n, other, 0) for n in range(1, 7)) / 6,
        )
        # Two misses bring the same position back.
        return (hits[turn] * landed[turn] + (1 - hits[turn]) * hits[1 - turn] * landed[1 - turn]) / (
            1 - (1 - hits[0]) * (1 - hits[1])
        )

    return wins(*hp, first)


def beats(sides, lead):
    return sum(a + lead > b for a, b in product(range(sides), repeat=2)) / sides**2


def test_a_mage_wars_duel_agrees_with_its_exact_chance():
    def sheet(hp, av, dv):
        return mage_wars.Sheet("A", hp, speed=5, av=av, dv=dv, main=mage_wars.Weapon(dice="1d6"))

    fight = started(arena("mage-wars", a=(sheet(9, 8, 4), "party", (0, 0)), b=(sheet(12, 3, 5), "foes", (1, 0))), 12, 3)
    _, low, high = duels(fight.state, 10_000).sides()["party"]
    assert low < first_to_fall((beats(20, 3), beats(20, -1)), (9, 12), 0) < high


def test_an_entwined_duel_agrees_with_its_exact_chance():
    def sheet(hp, melee, dodge):
        return entwined.Sheet("A", hp, melee=melee, dodge=dodge, weapons=(entwined.Weapon(dice=1),))

    # With this much HP to spare, healing for 1d6 is never worth a turn.
    own, other = sheet(100, 9, 2), sheet(100, 4, 1)
    fight = started(arena("entwined", a=(own, "party", (0, 0)), b=(other, "foes", (1, 0))), 3, 12)
    fight = fight.do(engine.Edit("a", hp=9)).do(engine.Edit("b", hp=10))
    _, low, high = duels(fight.state, 10_000).sides()["party"]
    assert low < first_to_fall((beats(30, 8), beats(30, 2)), (9, 10), 1) < high


@pytest.mark.parametrize("key", ["mage-wars", "entwined"])
def test_the_bot_beats_a_random_one_in_mirrored_fights(key):
    heroes = [unit.sheet for unit in sample(key).state.units.values() if unit.side == "party"]
    units = {
        f"{side}{n}": (sheet, side, (x, 2 + 2 * n))
        for side, x in (("party", 2), ("foes", 11))
        for n, sheet in enumerate(heroes)
    }
    state, chaos, wins = arena(key, engine.Board(14, 9), **units).state, generated.random_bot(random.Random(1)), 0
    for number in range(100):
        side = ("party", "foes")[number % 2]
        result = play_out(
            seeded(state, 0, number), lambda s, unit, side=side: (next_command if unit.side == side else chaos)(s, unit)
        )
        wins += result.outcome == side
    assert wins >= 90


def test_the_bot_goes_round_a_wall_and_uses_both_hands_as_one_undo_step():
    board = engine.Board(8, 6, walls=((3, 0, 3, 4),))
    own = mage_wars.Sheet("A", speed=15, off=mage_wars.Weapon("Knife", "small"))
    fight = started(
        arena("mage-wars", board, a=(own, "party", (2, 0)), b=(mage_wars.Sheet("B", 500), "foes", (3, 0))), 19, 1
    )
    after = fight.do(PlayTurn("a"))
    said = " ".join(event.text for event in after.moments[-1].events)
    assert after.state.units["a"].at[0] >= 3 and "Sword" in said and "Knife" in said
    assert after.state.active == ("b",) and after.undo().state == fight.state


def test_bots_cast_heal_and_entwine():
    rules = {
        key: {
            event.rule + event.text for n in range(6) for event in recorded(seeded(sample(key).state, 0, n)).at(999).log
        }
        for key in ("mage-wars", "entwined")
    }
    assert any("casts" in said for said in rules["mage-wars"])
    assert any(said.startswith("E19") for said in rules["entwined"]) and any(
        said.startswith("P8") and "regains" in said for said in rules["entwined"]
    )


def test_one_seed_gives_one_result_in_any_batches():
    state = sample("entwined", 1).state
    split = Forecast(state, 5)
    for first in (20, 0, 10, 10):
        batch = batches.Batch(first, 10, split)
        batch.take(batches.answer(batch.request()))
    assert split.report() == forecast(state, 30, 5).report() != forecast(state, 30, 6).report()


def test_a_forecast_owes_nothing_to_the_fights_own_dice():
    assert forecast(sample("mage-wars", 1).state, 10).report() == forecast(sample("mage-wars", 2).state, 10).report()


@pytest.mark.parametrize("key", ["mage-wars", "entwined"])
def test_a_simulated_fight_can_be_stepped_through(key):
    start = seeded(starting_point(sample(key), from_the_start=True), 0, 3)
    fight = engine.load(engine.save(recorded(start)))
    end = fight.at(len(fight.moments)).state
    assert fight.state.phase == "setup" and (
        end.outcome,
        end.round,
        tuple(unit.hp for unit in end.units.values()),
    ) == play_out(start)


def test_sides_that_cannot_meet_are_a_stalemate():
    sheet = mage_wars.Sheet("A")
    result = forecast(
        arena("mage-wars", engine.Board.drawn(".#."), a=(sheet, "party", (0, 0)), b=(sheet, "foes", (2, 0))).state, 5
    )
    assert result.outcomes == {STALEMATE: 5} and "stalemate" in result.verdict()


@pytest.mark.parametrize("size", [1, 2])
@pytest.mark.parametrize("game", [mage_wars, entwined])
def test_bots_open_the_doors_between_them_and_no_others(game, size):
    walls = [(x, top, x, top + 3) for x in (4, 8, 12) for top in (0, 5)]
    board = engine.Board(16, 8, walls=walls, portals=[engine.Portal((x, 3, x, 5)) for x in (4, 8, 12)])
    sheet, key = game.Sheet("A", size=size), "entwined" if game is entwined else "mage-wars"
    state = arena(key, board, a=(sheet, "party", (0, 0)), b=(sheet, "foes", (10, 6))).state
    end = recorded(seeded(state, 0, 0)).at(999).state
    assert end.outcome in ("party", "foes") and [portal.open for portal in end.board.portals] == [True, True, False]


@pytest.mark.parametrize("first", ["friend", "foe"])
@pytest.mark.parametrize("game", [mage_wars, entwined])
def test_no_bot_idles_because_someone_stands_at_the_door(game, first):
    board = engine.Board(12, 7, walls=((4, 0, 4, 3), (4, 4, 4, 7)), portals=(engine.Portal((4, 3, 4, 4)),))
    sheet, key = game.Sheet("A"), "entwined" if game is entwined else "mage-wars"
    units = {"guard": (sheet, "party", (3, 3)), "friend": (sheet, "party", (3, 2)), "foe": (sheet, "foes", (9, 3))}
    fight = started(arena(key, board, **units), 1, *((19, 9) if first == "friend" else (9, 19)))
    after = fight.do(PlayTurn(first)).state
    assert after.board.portals[0].open or after.units[first].at == (4, 3)


def test_a_power_that_pays_for_itself_does_not_keep_a_bots_turn_going():
    again = Power("Again", (ExtraAction(),), aim="self")
    fight = fighting("any-game", squares=((0, 0), (1, 0)), sheet={"repertoire": (again,), "damage": "1"})
    after = fight.do(PlayTurn("a"))
    assert after.state.active == ("b",) and sum("uses Again" in event.text for event in after.log) == 1


def test_a_bot_that_never_ends_its_turn_still_ends_its_fight():
    def dithers(state, unit):
        return engine.Edit(unit.id, hp=unit.hp)

    assert play_out(fighting("any-game").state, dithers).outcome == STALEMATE


def test_a_bot_queues_behind_a_friend_in_a_corridor():
    sheet = mage_wars.Sheet("A")
    units = {"a": (sheet, "party", (0, 0)), "b": (sheet, "party", (7, 0)), "c": (sheet, "foes", (8, 0))}
    fight = started(arena("mage-wars", engine.Board(9, 1), **units), 19, 2, 1)
    assert fight.do(PlayTurn("a")).state.units["a"].at == (6, 0)


def test_a_bot_keeps_out_of_where_a_friends_cast_will_land():
    ball = Power("Ball", (Damage("2d6"),), "spellbook", aim="square", area="circle", area_size=2)
    mage, plain = mage_wars.Sheet("Mage", speed=10, repertoire=(ball,)), mage_wars.Sheet("A", speed=12)
    units = {"mage": (mage, "party", (0, 0)), "a": (plain, "party", (2, 4)), "foe": (plain, "foes", (9, 4))}
    fight = started(arena("mage-wars", **units), 20, 10, 1).do(Use("mage", "Ball", at=(9, 4)))
    waiting = fight.do(engine.EndTurn("mage")).do(PlayTurn("a")).state
    (marked,), at = shown_areas(waiting), waiting.units["a"].at
    assert at != (2, 4) and not waiting.board.grid.has(marked.squares, at)


def test_the_interval_is_wilsons():
    assert chance(81, 263) == pytest.approx((0.308, 0.2553, 0.3662), abs=0.0001)


def test_a_short_soak():
    # The odd seeds, with generated powers, are played in test_powers.py.
    assert "failed" not in set(map(soak.play, range(0, 500, 2)))


def test_a_fight_of_more_turns_than_a_save_has_steps_is_recorded_to_its_end():
    sheet = engine.any_game.Sheet("U", hp=50, range=500)
    sides = [engine.Recruit(sheet, side, count=25) for side in ("party", "foes")]
    start = seeded(engine.Fight.of(engine.new_encounter("any-game")).do(engine.Add(sides)).state, 1, 0)
    fight = engine.load(engine.save(recorded(start))).at(1_000)
    end = fight.state
    assert (end.outcome or STALEMATE, end.round, tuple(unit.hp for unit in end.units.values())) == play_out(start)
    assert sum(event.text.endswith("'s turn.") for event in fight.log) > 1_000
    assert [event.text for event in fight.log if event.text.startswith("Round ")] == [
        f"Round {number}" for number in range(1, end.round + 1)
    ]


def test_from_the_start_puts_back_units_doors_and_traps_and_keeps_edits_of_sheets():
    sheet, board = mage_wars.Sheet("A", 30), engine.Board(portals=(engine.Portal((5, 0, 5, 1)),))
    fight = arena("mage-wars", board, a=(sheet, "party", (0, 0)), b=(sheet, "foes", (9, 9)))
    fight = fight.do(PutProp(Trap((2, 0)))).do(engine.ChangeHp(("a",), -4))
    before, fight = fight.state, fight.do(engine.Start())
    for command in (engine.Move("a", (2, 0)), engine.SetPortal(0, True), engine.ChangeHp(("a",), -9)):
        fight = fight.do(command, force=True)
    edited = fight.state.units["a"].sheet.but(name="Ash", hp=50, av=9)
    fight = fight.do(engine.Edit("a", edited))
    assert not fight.state.traps[0].armed
    start = starting_point(fight, from_the_start=True)
    assert start.units["a"] == before.units["a"].but(sheet=edited, hp=46)
    assert (start.board, start.traps) == (before.board, before.traps)


@pytest.mark.parametrize("game", ["mage-wars", "entwined", "any-game"])
def test_a_bot_opens_a_door_in_the_turn_in_which_it_walks_up_to_it(game):
    board = engine.Board(12, 1, portals=(Portal((4, 0, 4, 1)),))
    fight = fighting(game, board, ((0, 0), (11, 0))).do(PlayTurn("a"))
    assert fight.state.board.portals[0].open
