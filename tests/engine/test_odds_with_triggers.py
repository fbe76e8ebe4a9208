"""Shown odds among triggers, modifiers, saves and concentration: against every roll, and against rolled frequencies."""

import random
from functools import cache
from math import sqrt
from statistics import fmean, pstdev

import pytest

import engine
from engine import dice
from engine.analysis import odds as counting
from engine.analysis.odds import odds
from engine.commands.flying import Hoist
from engine.kernel.game import game_of
from engine.kernel.step import QuietStep
from engine.powers import Damage, Give, Power, Trigger, Use
from engine.rules.powers import saves
from engine.rules.powers.sense import nonsense
from tests import generated_triggers
from tests.engine.test_odds_against_the_rules import GAMES, compare, sheet
from tests.support import arena

OF_A_BLOW = ("would-be-hit", "is-hit", "hits", "is-hurt", "would-fall", "falls", "fails-save", "sees-cast", "enters")


@pytest.fixture
def small_dice(monkeypatch):
    """Any dice with more than three totals roll one of two, so that every way to roll can be played."""
    parse = dice.parse

    def small(text):
        rolled = parse(text)
        if rolled.high - rolled.low < 3 or 0 < len(rolled.weights or ()) <= 3:
            return rolled
        return parse("1d2*14-13" if rolled.high in (20, 30) else "1d2*4-1")

    monkeypatch.setattr(dice, "parse", small)
    monkeypatch.setattr(counting, "_totals", cache(counting._totals.__wrapped__))
    for cached in (saves.chances, counting._signs):
        cached.cache_clear()
    yield
    for cached in (saves.chances, counting._signs):
        cached.cache_clear()


def drawn(make, wanted):
    while not wanted(made := make()):
        pass
    return made


def skirmish(rng, key):
    """Four units with triggers and effects, packed on a small mat, and a harmful power that one of them uses."""
    squares = rng.sample([(x, y) for x in range(4) for y in range(3)], 12)
    rules = {"dice": "1d3", "order": "hand", "flanking": "advantage"} if key == "any-game" else {}
    state = engine.new_encounter(
        key, board=generated_triggers.uneven(rng, engine.Board(4, 3)), seed=rng.getrandbits(30), **rules
    )
    state = state.but(settings=state.settings.but(cover=rng.random() < 0.3))
    game = game_of(state)
    recruits = [engine.Recruit(sheet(rng, key), side, squares.pop()) for side in ("party", "foes", "foes", "party")]
    fight = engine.Fight.of(state).do(engine.Add(recruits)).do(engine.Start())
    units, by = list(fight.state.units), fight.state.active[0]

    def power(name):
        return generated_triggers.power(rng, game, name)

    for unit in rng.sample(list(fight.state.units.values()), rng.randint(0, 3)):
        own = drawn(lambda: power("Answer"), lambda each: each.trigger and each.trigger.when in OF_A_BLOW)
        habits = {"Answer": True} if rng.random() < 0.5 else {}
        fight = fight.do(engine.Edit(unit.id, unit.sheet.but(repertoire=(own.but(costs=(), higher=()),))))
        fight = fight.do(engine.powers.SetHabit(unit.id, "Answer", habits.get("Answer")))
    for _ in range(rng.randint(0, 3)):
        borne = drawn(lambda: generated_triggers.effect(rng, game), lambda each: not each.bars)
        if not fight.plan(add := engine.AddEffect([rng.choice((by, *units))], borne.but(states=()))).refusals:
            fight = fight.do(add)
    state = fight.state
    if rng.random() < 0.4:
        holder, bearer = (state.units[rng.choice(units)] for _ in "ab")
        kept = generated_triggers.effect(rng, game).but(bars=(), states=(), aura=0, sustainer=holder.id, shield_dice="")
        kept = kept.but(modifiers=tuple(each.but(dice="") for each in kept.modifiers if each.stat != "hp"))
        state = state.but(units=state.units | {bearer.id: bearer.but(effects=(*bearer.effects, kept))})
        state = state.but(units=state.units | {holder.id: state.units[holder.id].but(concentrating="Spell")})
    stunt = drawn(
        lambda: power("Power 0").but(trigger=None, range=None, long_range=0, costs=(), higher=(), needs=()),
        lambda each: any(isinstance(result, Damage) for result in each.all_results) and not nonsense(game, each),
    )
    targets = tuple(rng.choices(rng.sample(units, rng.randint(1, 2)), k=stunt.count))
    return state, Use(by, at=rng.choice(squares), targets=targets, stunt=stunt)


@pytest.mark.parametrize("key", GAMES)
def test_odds_among_triggers_are_those_of_the_rules(key, small_dice):
    compared, withheld = compare(key, range(75), skirmish, most=200)
    assert compared > 40 and compared > 4 * withheld


def duel(rng, key):
    """A blow with the game's own dice, between two units with modifiers, at one that answers it by itself."""
    game = game_of(state := engine.new_encounter(key, seed=1))
    guard = Give(game.effect("Guard", rolls=(engine.powers.RollModifier("against", -rng.randint(2, 12)),)))
    answers = (
        Power("Guard", (guard,), aim="self", trigger=Trigger("would-be-hit")),
        Power("Last stand", (engine.powers.Avert(),), aim="self", trigger=Trigger("would-fall")),
        Power("Mend", (engine.powers.Heal("1d4"),), aim="self", trigger=Trigger("is-hurt")),
    )
    venom = engine.powers.Save(difficulty=14, failed=(Damage("1d4"),), half=True)
    blow = Power("Blow", (Damage("1d8"), *(venom,) * rng.randint(0, 1)), check=True, price="free")
    rolls = tuple(generated_triggers.roll_modifier(rng, game).but(only_if=(), edge="") for _ in range(2))
    pair = (
        engine.Recruit(
            game.sheet("Ash", repertoire=(blow,), traits=(game.effect("Knack", rolls=rolls),)), "party", (0, 0), "a"
        ),
        engine.Recruit(game.sheet("Orc", 8, repertoire=(rng.choice(answers),)), "foes", (1, 0), "o"),
    )
    return engine.Fight.of(state).do(engine.Add(pair)).do(engine.Start()).state


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("key", GAMES)
def test_odds_match_rolled_frequencies(key, seed):
    state, use, count = duel(random.Random(f"{key} {seed}"), key), Use("a", "Blow", "o"), 600
    shown, plan, lost = odds(state, use, "o"), use.plan(state), []
    for number in range(count):
        step = QuietStep(state.but(seed=number))
        step.sets_off = True
        use.resolve(step, plan)
        lost.append(8 - step.unit("o").hp)
    for expected, rolled in ((shown.damage, lost), (shown.fell, [each == 8 for each in lost])):
        # Four standard errors, and one roll's worth for what is too rare to have come up.
        assert fmean(rolled) == pytest.approx(expected, abs=4 * pstdev(rolled) / sqrt(count) + 4 / count)


def test_odds_count_the_fall_of_a_flier_that_is_stopped():
    net = Power("Net", (Give(engine.any_game.Effect("Netted", bars=("move",))),))
    sheets = engine.any_game.Sheet("Ash", repertoire=(net,)), engine.any_game.Sheet("Bat", 500, flying=6)
    fight = arena("any-game", a=(sheets[0], "party", (0, 0)), b=(sheets[1], "foes", (3, 0))).do(Hoist("b", 4))
    fall = game_of(fight.state).damage.fall_dice(4)
    assert odds(fight.state, Use("a", "Net", "b"), "b").damage == pytest.approx(dice.parse(fall).mean)
