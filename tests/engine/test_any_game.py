"""What the rule cases of Any game cannot show: odds, words, secrets, files, bots and its late loading."""

import random
import subprocess
import sys
from itertools import product

import pytest

import engine
from engine import any_game
from engine.analysis.odds import odds
from engine.analysis.playing import PlayTurn
from engine.analysis.real_dice import rolls_wanted
from engine.commands.exploring import Explore
from engine.commands.props import PutProp
from engine.formats import backups
from engine.kernel.game import game_of
from engine.model.props import Trap
from engine.powers import Damage, Modifier, Power, Push, Use
from engine.rules.powers.sentences import sentence
from engine.samples import sample
from engine.visibility.beats import Rolling
from engine.visibility.staging import scene
from tests import generated, generated_powers, soak
from tests.support import ROOT, cast, fighting

FIRE = Power("Fire", (Damage(dice="2d4"),), check=True, save="half", against="agility", difficulty=12, range=4)


def under(fight, **settings):
    return fight.do(engine.Configure(settings=any_game.Settings(**settings)))


def duel(sheet=None, **settings):
    return under(fighting("any-game", sheet=sheet), **settings)


@pytest.mark.parametrize("preset", [*any_game.PRESETS, None])
def test_bots_finish_generated_fights(preset):
    results = [soak.play(seed, "any-game", any_game.PRESETS.get(preset)) for seed in (0, 1, 2, 4, 6, 8)]
    assert "failed" not in results and "decided" in results


@pytest.mark.parametrize("seed", range(4))
def test_any_command_leaves_a_fight_that_saves_and_loads(seed):
    rng = random.Random(seed)
    *_, (_, _, fight) = generated.steps(rng, generated_powers.encounter(rng, "any-game"), 50)
    soak.check(fight.state)
    assert engine.load(engine.save(fight)) == fight


@pytest.mark.parametrize(
    ("dice", "attacks", "advantage"),
    [*product(("1d6", "2d2"), ("bonus", "under"), ("none", "advantage", "disadvantage"))],
)
def test_the_odds_of_an_attack_are_what_every_fall_of_real_dice_gives(dice, attacks, advantage):
    skill = 3 if attacks == "under" else 7
    fight = duel({"attack": skill, "damage": "1d2+1"}, dice=dice, attacks=attacks)
    fight = fight.do(any_game.SetAdvantage("a", advantage))
    real, attack = engine.Fight.of(fight.state.but(real_dice=True)), any_game.Attack("a", "b")

    def mean_loss(rolls):
        try:
            return 30 - real.do(attack, rolls).state.units["b"].hp
        except engine.RollNeeded as needed:
            weights = engine.dice.parse(needed.request.dice).weights
            return sum(ways * mean_loss([*rolls, total]) for total, ways in weights.items()) / sum(weights.values())

    assert odds(fight.state, attack, "b").damage == pytest.approx(mean_loss([]))


@pytest.mark.parametrize(("advantage", "hit"), [("none", 0.55), ("advantage", 1 - 0.45**2), ("disadvantage", 0.55**2)])
def test_advantage_is_the_better_of_two_rolls(advantage, hit):
    fight = duel().do(any_game.SetAdvantage("a", advantage))
    assert odds(fight.state, any_game.Attack("a", "b"), "b").hit == pytest.approx(hit)


def test_the_odds_of_a_save_count_the_half_that_it_lets_through():
    found = odds(duel({"repertoire": (FIRE,)}).state, Use("a", "Fire", "b"), "b")
    assert (found.hit, found.damage) == pytest.approx((0.55, 0.55 * 5 + 0.45 * 2.25))


@pytest.mark.parametrize(
    ("damage", "critical"), [("d8 + 2d6 + 3 fire", "2d8 + 4d6 + 3"), ("4d6kh3", "(4d6kh3+4d6kh3)"), ("600d2", "600d2")]
)
def test_a_critical_hit_asks_for_twice_the_dice_if_that_can_be_rolled(damage, critical):
    with pytest.raises(engine.RollNeeded) as needed:
        duel({"damage": damage}).do(engine.Configure(real_dice=True)).do(any_game.Attack("a", "b"), [20])
    assert needed.value.request.dice.replace(" ", "") == critical.replace(" ", "")


def test_typed_damage_is_asked_of_the_gm_but_never_by_a_bot_and_has_no_odds():
    fight, attack = duel(attacks="typed"), any_game.Attack("a", "b")
    with pytest.raises(engine.RollNeeded) as needed:
        fight.do(attack)
    assert needed.value.request.dice == "" and odds(fight.state, attack, "b") is None
    assert fight.do(attack.but(damage="9")).state.units["b"].hp == 21
    assert 24 <= fight.do(attack, [None]).state.units["b"].hp < 30
    assert 84 <= sum(unit.hp for unit in fight.do(PlayTurn("a")).state.units.values()) < 90


def test_distances_are_told_in_the_unit():
    gust = FIRE.but(results=(Push(squares=3),), area="circle", area_size=1)
    fight = under(cast("any-game", squares=((0, 0), (5, 0)), sheet={"repertoire": (gust,)}), square=1.5, unit="metres")
    fight = fight.do(engine.Configure(real_dice=True)).do(engine.Start(), [20, 1])
    assert "7.5 metres away, and this reaches 6." in fight.plan(Use("a", "Fire", "b")).refusal.message
    assert "10.5 metres, and A has 9 left" in fight.plan(engine.Move("a", (0, 7))).refusal.message
    fight = fight.do(engine.Move("a", (1, 0))).do(Use("a", "Fire", "b"), [1])
    told = " ".join([sentence(game_of(fight.state), gust), *(event.text for event in fight.log)])
    assert all(words in told for words in ("range 6 metres", "within 1.5 metres", "moves 1.5 metres", "pushed 4.5 m"))
    assert "squares" not in told


@pytest.mark.parametrize(
    ("command", "settings", "needs"),
    [
        (any_game.Attack("a", "b"), {}, None),
        (any_game.Attack("b", "a"), {}, 10),
        (any_game.Attack("b", "a"), {"attacks": "under"}, None),
        (Use("a", "Fire", "b"), {}, 12),
        (Use("b", target="a", stunt=FIRE), {}, None),
    ],
)
def test_players_see_what_a_roll_needs_only_if_that_is_a_number_of_their_own(command, settings, needs):
    before = duel({"repertoire": (FIRE,)}, **settings)
    after = before.do(command, force=True)
    shown = [scene(before.state, after.state, after.latest_events, players).beats for players in (True, False)]
    theirs, own = (next(beat for beat in beats if isinstance(beat, Rolling)) for beats in shown)
    assert theirs.needs == needs and own.needs is not None


def test_exploring_spends_no_budget_and_traps_and_auras_work():
    banner = any_game.Effect("Banner", "always", modifiers=(Modifier("will", 2),), aura=2)
    fight = cast("any-game", squares=((0, 0), (9, 0)), sheet={"repertoire": (FIRE,)}).do(Explore())
    fight = fight.do(PutProp(Trap((4, 0), results=[Damage(dice="4")], height=9))).do(engine.AddEffect(["a"], banner))
    fight = fight.do(engine.Move("a", (8, 0))).do(engine.Move("a", (8, 0))).do(Use("a", "Fire", "b"))
    a, b = fight.do(Use("a", "Fire", "b")).state.units.values()
    assert (a.hp, a.number("will"), b.number("will")) == (26, 2, 0) and b.hp < 29
    assert any_game.budgets_left(fight.state, a) == {"Action": 1, "Bonus action": 1, "Reaction": 1}


def test_no_other_game_takes_a_save():
    assert "no saves" in fighting("mage-wars").plan(Use("a", target="b", stunt=FIRE.but(against=""))).refusal.message


def test_a_preset_travels_in_an_export_and_must_be_of_its_game():
    preset = backups.Preset("Ours", "any-game", any_game.Settings(square=1.5, unit="metres"))
    assert backups.read(backups.write(presets=[preset])).presets == (preset,)
    with pytest.raises(engine.BadInput, match="a preset belongs to no game"):
        backups.read(backups.write(presets=[preset.but(game="entwined")]))


def test_it_is_not_imported_until_a_save_of_it_is_loaded():
    script = (
        "import sys, engine; from engine.samples import sample; sample('entwined');"
        "assert not any('any_game' in name for name in sys.modules);"
        "print(engine.load(sys.stdin.buffer.read()).state.game)"
    )
    saved = engine.save(sample("any-game"))
    assert (
        subprocess.run([sys.executable, "-c", script], input=saved, cwd=ROOT, capture_output=True).stdout.strip()
        == b"any-game"
    )


@pytest.mark.parametrize(
    ("attacks", "skill", "damage"), [("bonus", 0, "1d6"), ("under", 12, "1d6"), ("bonus", -30, "2d6")]
)
def test_a_card_of_real_dice_supposes_a_plain_hit_if_there_can_be_one(attacks, skill, damage):
    state = duel({"attack": skill}, attacks=attacks).state.but(real_dice=True)
    assert [each.dice for each in rolls_wanted(state, any_game.Attack("a", "b"), {})] == ["1d20", damage]


def test_a_card_of_real_dice_supposes_that_a_save_fails():
    state = duel({"repertoire": (FIRE.but(save="avoid"),)}).state.but(real_dice=True)
    assert [each.dice for each in rolls_wanted(state, Use("a", "Fire", "b"), {})] == ["1d20", "2d4"]
