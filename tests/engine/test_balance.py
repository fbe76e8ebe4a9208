import random
from functools import cache

import pytest

import engine
from engine import mage_wars
from engine.analysis import batches
from engine.analysis.balance import BUDGET, MOST_FOES, Balance
from engine.analysis.danger import Danger, Observed, logistic
from engine.analysis.tally import PRECISION, Forecast, chance, next_goal, play_batch
from engine.analysis.wishes import WISHES
from engine.commands.campaign import BringParty
from engine.commands.edit_units import Hide
from engine.commands.groups import SetGroup
from engine.commands.numbers import SetNumbers, kinds_among
from engine.commands.props import PutProp
from engine.model.props import Stairs, Trap
from engine.model.state import Fog
from engine.model.units import Group
from engine.rules.groups import members
from engine.samples import sample
from tests.support import arena, box

HERO, RAT, ORC = mage_wars.Sheet("Ash", 30), mage_wars.Sheet("Rat", 5), mage_wars.Sheet("Orc", 12)


def skirmish(board=None, **foes):
    """Two plain heroes, whose fights are quick to play."""
    heroes = {"a": (HERO, "party", (0, 0)), "b": (HERO.but(name="Bea"), "party", (0, 1))}
    foes = {key: (sheet, "foes", (3, row)) for row, (key, sheet) in enumerate(foes.items())}
    return arena("mage-wars", board or engine.Board(8, 8), **heroes, **foes)


def finished(search, order=list):
    while queue := search.next_round():
        for first, size, trial in order(queue):
            trial.add(first, play_batch(trial.state, trial.seed, first, size))
    return search


def balanced(fight, wish, order=list):
    return finished(Balance(fight.state, fight.state.units, WISHES[wish]), order)


@cache
def hard_skirmish():
    fight = skirmish(r=RAT, o=ORC)
    return fight, balanced(fight, "hard")


def test_its_choice_meets_the_wish_in_a_full_forecast_of_what_is_placed():
    fight, search = hard_skirmish()
    assert not search.verdict() and 2 <= len({offer.counts for offer in search.offers}) <= 3
    best = search.offers[0]
    check = Forecast(fight.do(search.command(best.counts)).state, 0)
    check.add(0, play_batch(check.state, 0, 0, 400))
    win = check.sides()["party"].share
    assert WISHES["hard"].miss(win, check.hero_lost.share) == 0
    assert best.win.low <= win <= best.win.high


def test_line_ups_that_are_clearly_off_get_few_fights():
    _, search = hard_skirmish()
    far_off = [trial for trial in search.trials.values() if trial.fights and abs(trial.miss(search.wish)) > 0.25]
    assert far_off and all(trial.fights <= 12 for trial in far_off)
    assert search.fights < 1.5 * BUDGET and all(offer.fights >= 72 for offer in search.offers)


def test_the_order_in_which_batches_come_back_changes_nothing():
    fight, search = hard_skirmish()
    again = balanced(fight, "hard", reversed)
    assert [(t.counts, t.outcomes) for t in again.offers] == [(t.counts, t.outcomes) for t in search.offers]


def test_a_kind_that_is_kept_keeps_its_number():
    fight = skirmish(r=RAT, o=ORC)
    search = Balance(fight.state, "ro", WISHES["fair"])
    search.aim(search.wish, kept=[1])
    assert {trial.counts[1] for trial in finished(search).trials.values()} == {1}
    assert search.offers


def test_it_says_so_when_even_one_foe_is_too_strong():
    search = balanced(skirmish(o=mage_wars.Sheet("Giant", 900, av=200)), "easy")
    assert "too strong" in search.verdict() and search.fights < 100
    assert [(offer.counts, offer.miss(search.wish) > 0) for offer in search.offers] == [((1,), True)]


def test_it_says_so_when_the_room_holds_too_few():
    search = balanced(skirmish(engine.Board(4, 2), r=RAT.but(hp=1, av=-200)), "deadly")
    assert "as many as there is room for are too weak" in search.verdict()
    assert [offer.counts for offer in search.offers] == [(6,)]


def test_it_gives_up_on_foes_who_are_walled_off():
    search = balanced(skirmish(engine.Board(8, 8, walls=((2, 0, 2, 8),)), o=ORC), "fair")
    assert "stalemate" in search.verdict() and not search.offers and search.fights < 50


@pytest.mark.parametrize(
    ("fight", "words"),
    [
        (skirmish(), "no foes"),
        (skirmish(r=RAT).do(engine.ChangeHp(("a", "b"), -99)), "a hero who is standing"),
        (skirmish(r=RAT).do(engine.Add((engine.Recruit(RAT, count=MOST_FOES),))), "Select fewer"),
    ],
)
def test_what_cannot_be_balanced_is_refused_in_words(fight, words):
    with pytest.raises(engine.Refused, match=words):
        Balance(fight.state, fight.state.units, WISHES["fair"])


@pytest.mark.parametrize("grouped", [True, False])
def test_in_a_dungeon_the_party_walks_up_and_other_rooms_stay_out(grouped):
    fight = sample("dungeon")
    keys = tuple(unit.id for unit in members(fight.state, ["The looters"]))
    state = (fight if grouped else fight.do(SetGroup(keys))).state
    search = Balance(state, keys, WISHES["fair"])
    played = search.as_chosen.state
    assert search.chosen == (1, 2) and set(played.units) == {*keys, *(unit.id for unit in state.party())}
    assert all(played.units[key].at == state.units[key].at for key in keys)
    assert max(unit.at[0] for unit in played.party()) > max(unit.at[0] for unit in state.party())


def test_a_party_that_has_yet_to_arrive_is_brought_for_the_search_alone():
    prepared = arena("mage-wars", engine.Board(8, 8), o=(ORC, "foes", (6, 6)))
    search = Balance(prepared.state, "o", WISHES["fair"], BringParty.out_of(skirmish().state))
    assert [unit.name for unit in search.as_chosen.state.party() if unit.at] == ["Ash", "Bea"]
    assert not prepared.do(search.command((2,))).state.party()


def test_reinforcements_are_judged_in_the_fight_that_they_join():
    state = sample("dungeon").state
    hounds = [unit.id for unit in members(state, ["The grave hounds"])]
    search = Balance(state, hounds, WISHES["hard"])
    assert [unit.name for unit in search.others] == ["The Sexton", "Old Tenor", "Old Treble"]
    assert all(search.as_chosen.state.units[key].is_due for key in hounds)


@pytest.mark.parametrize("name", ["mage-wars", "entwined", "any-game", "fifth-edition"])
def test_each_game_can_be_balanced_in_the_middle_of_a_fight(name):
    fight = sample(name)
    search = Balance(fight.state, fight.state.units, WISHES["fair"])
    batch = search.next_round()[0]
    batch.take(batches.answer(batch.request()))
    assert search.fights == batch.size
    more = fight.do(search.command(tuple(count + 1 for count in search.chosen))).state
    assert len(more.fighters()) == len(fight.state.fighters()) + len(search.kinds)


def test_newcomers_keep_the_group_and_hiddenness_in_one_undo_step():
    fight = skirmish(r=RAT, s=RAT.but(name="Rat 2"), o=ORC).do(SetGroup(("r", "s", "o"), Group("Den")))
    fight = fight.do(Hide(("r", "s"), True))
    kinds = kinds_among(members(fight.state, ["Den"]))
    placed = fight.do(SetNumbers(tuple(tuple(unit.id for unit in kind) for kind in kinds), (5, 0)))
    den = members(placed.state, ["Den"])
    assert sorted(unit.name for unit in den) == ["Rat", "Rat 2", "Rat 3", "Rat 4", "Rat 5"]
    assert all(unit.hidden and unit.waits for unit in den) and placed.undo().state == fight.state
    assert engine.players_view(placed).figures == engine.players_view(fight).figures[:2]


@pytest.mark.parametrize("seed", range(8))
def test_newcomers_stand_in_the_room_on_squares_of_their_own(seed):
    rng = random.Random(seed)
    room = engine.Board(12, 8, walls=box(2, 0, 6, 6))
    fight = skirmish(room, r=RAT, o=ORC.but(size=rng.randint(1, 2)))
    fight = fight.do(PutProp(Trap((4, 0)))).do(PutProp(Stairs((5, 0))))
    counts = rng.randint(0, 12), rng.randint(1, 3)
    foes = [unit for unit in fight.do(SetNumbers((("r",), ("o",)), counts)).state.units.values() if unit.side == "foes"]
    squares = [at for unit in foes for at in unit.squares()]
    assert len(foes) == sum(counts) and len(set(squares)) == len(squares)
    assert all(2 <= x < 8 and y < 6 for x, y in squares) and not {(4, 0), (5, 0)} & set(squares)


def test_newcomers_to_unseen_foes_stay_under_the_fog():
    state = skirmish(r=RAT).state
    fight = engine.Fight.of(state.but(fog=Fog("painted", state.board.grid.box(0, 0, 3, 8))))
    placed = fight.do(SetNumbers((("r",),), (12,)))
    assert len(placed.state.units) == 14 and len(engine.players_view(placed).figures) == 2


@pytest.mark.parametrize("seed", range(4))
def test_the_model_recovers_what_each_kind_weighs(seed):
    rng = random.Random(seed)
    weights, model, observed = (0.05, rng.uniform(0.1, 0.3)), Danger((0.1, 0.1), 0.001), []
    for _ in range(20):
        counts = rng.randint(1, 12), rng.randint(0, 5)
        strength = sum(count * weight for count, weight in zip(counts, weights, strict=True))
        chances = [strength**6 / (strength**6 + edge**6) for edge in (0.5, 0.7, 1, 1.5)]
        observed.append(Observed(counts, 200, [round(200 * each) for each in chances]))
        model.fit(observed)
    assert model.weights[1] / model.weights[0] == pytest.approx(weights[1] / weights[0], rel=0.05)
    assert logistic(model.log_odds(model.strength((20, 0)), 2)) == pytest.approx(0.5, abs=0.03)


@pytest.mark.parametrize("share", [0, 0.004, 0.03, 0.1, 0.3, 0.49, 0.5, 0.8, 1])
def test_a_forecast_stops_at_the_first_look_that_is_within_two_points(share):
    def at(fights):
        return chance(round(share * fights), fights)

    fights = 0
    while (goal := next_goal(fights, [at(fights)])) > fights:
        fights = goal
    assert at(fights).margin <= PRECISION and 200 <= fights <= 2_500
    assert fights == 200 or at(fights - 200).margin > PRECISION
