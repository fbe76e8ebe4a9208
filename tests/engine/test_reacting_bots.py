"""Bots among triggers, routines, modifiers and states of mind."""

import random

import pytest

import engine
from engine import any_game
from engine.analysis.answering import answer
from engine.analysis.bot import next_command
from engine.analysis.playing import PlayTurn, play_out
from engine.commands.flying import Hoist
from engine.powers import (
    Avert,
    Circumstance,
    Cost,
    Counter,
    Damage,
    ExtraDice,
    Give,
    Heal,
    Lift,
    Modifier,
    Part,
    Power,
    Resistance,
    RollModifier,
    Routine,
    Save,
    Trigger,
    Use,
)
from engine.rules.heights import height_of
from engine.rules.positions import cover_of, flanks, gap
from tests import generated_triggers, soak
from tests.support import arena, fighting

Effect, Sheet = any_game.Effect, any_game.Sheet
BIG = (Damage("9d6"),)
PARTING = Power("Parting blow", trigger=Trigger("leaves-reach", True), strikes=True)
NEAR = {"b": (6, 5), "c": (20, 12)}


def fight_of(foes=NEAR, board=None, foe=None, friends=(), settings=None, **sheet):
    """A, of the party, stands on (5, 5) and has the first turn. `sheet` has its fields, and `foe` those of each foe."""
    units = {"a": (Sheet("A", 60, **sheet), "party", (5, 5))}
    units |= {key: (Sheet(key.upper(), 60, **foe or {}), "foes", at) for key, at in foes.items()}
    units |= {f"f{n}": (Sheet("Friend"), "party", at) for n, at in enumerate(friends)}
    fight = arena("any-game", board, **units)
    chosen = fight.state.settings.but(order="hand", **settings or {})
    return fight.do(engine.Configure(settings=chosen)).do(engine.Start())


def turn(fight, key="a"):
    """The commands of a bot's turn, and the fight after them. It must not be refused, or provoke a question."""
    commands = []
    while not isinstance(command := next_command(fight.state, fight.state.units[key]), engine.EndTurn):
        commands.append(command)
        fight = fight.do(command)
        assert len(commands) < 20
    return commands, fight


def used(fight):
    return [each.power for each in turn(fight)[0] if isinstance(each, Use)]


def attacked(fight, key="a"):
    return [each.target for each in turn(fight, key)[0] if isinstance(each, any_game.Attack)]


def under(fight, key, **fields):
    units = fight.state.units
    return engine.Fight.of(fight.state.but(units=units | {key: units[key].but(effects=(Effect("Spell", **fields),))}))


@pytest.mark.parametrize("seed", range(10))
def test_bots_finish_a_fight_of_generated_triggers_and_every_state_saves(seed):
    outcome, _ = soak.play_and_save(generated_triggers.encounter(random.Random(seed)))
    assert outcome


@pytest.mark.parametrize("seed", range(10))
def test_any_command_and_any_answer_among_triggers_leaves_a_fight_that_loads(seed):
    assert soak.meddle(seed, 40).can_undo


def reaction(when, *results, **fields):
    return Power("React", results, trigger=Trigger(when, True), **{"aim": "self"} | fields)


@pytest.mark.parametrize(
    ("power", "taken"),
    [
        (reaction("is-hurt", Damage("2d6"), aim="unit"), True),
        (reaction("is-hurt", Damage("1"), aim="unit", hp_cost=20), False),
        (reaction("is-hurt", Damage("2d6")), False),
        (reaction("is-hurt", Heal("2d6"), uses=1), False),
        (reaction("would-be-hit", Avert()), True),
        (reaction("would-be-hit", Avert(), hp_cost=40), False),
        (reaction("would-be-hit", Give(Effect("Shield", "next-turn", modifiers=(Modifier("defence", 90),)))), True),
    ],
)
def test_a_reaction_is_taken_if_it_is_worth_its_price(power, taken):
    fight = fight_of(foe={"repertoire": (power,)}, attack=40, damage="5", settings={"criticals": False})
    with pytest.raises(engine.AnswerNeeded) as asked:
        fight.do(any_game.Attack("a", "b"))
    assert answer(asked.value.state, asked.value.questions[0]).take == taken


def test_a_bot_adds_dice_to_its_own_hit():
    smite = reaction("hits", ExtraDice("7"))
    fight = fight_of(repertoire=(smite,), attack=40, damage="5", settings={"criticals": False})
    assert fight.do(PlayTurn("a")).state.units["b"].hp == 48


def test_a_triggered_power_is_never_used_as_a_deed():
    assert used(fight_of(repertoire=(Power("Rebuke", BIG, trigger=Trigger("is-hurt")),))) == []


def test_a_bot_breaks_free_of_a_hold_by_the_power_that_it_gives():
    escape = Power("Escape", (Save(difficulty=5, passed=(Lift("Spell"),)),), aim="self")
    fight = under(fight_of(), "a", bars=("move", "attack"), hold=True, giver="b", powers=(escape,))
    assert turn(fight)[0] == [Use("a", "Escape")]


def test_a_bot_uses_a_common_action():
    assert used(fight_of(settings={"actions": (Power("Hurl", BIG), PARTING)})) == ["Hurl"]


def test_a_bot_pays_from_a_higher_counter_once_the_lower_is_empty():
    bolt = Power("Bolt", (Damage("1"),), costs=(Cost("low"),), higher=("high",), higher_dice="20")
    _, fight = turn(fight_of(repertoire=(bolt,), counters=(Counter("low", 0), Counter("high", 1))))
    assert (fight.state.units["a"].counters["high"], fight.state.units["b"].hp) == (0, 39)


def test_a_bot_carries_out_a_routine_whose_parts_are_each_weaker_than_its_other_attack():
    claw, slam = Power("Claw", (Damage("3"),), range=1), Power("Slam", (Damage("6"),), range=1)
    flurry = Routine("Flurry", (Part(("Claw",), 2), Part(("Attack",))))
    fight = fight_of(repertoire=(claw, slam), routines=(flurry,))
    assert (used(fight), attacked(fight)) == (["Claw", "Claw"], ["b"])


def test_an_archer_steps_away_only_from_a_foe_that_cannot_strike_at_it():
    free, watched = (turn(fight_of(range=60, foe={"repertoire": own}))[1] for own in ((), (PARTING,)))
    assert free.state.units["a"].at != watched.state.units["a"].at == (5, 5)


def test_a_provoked_bot_goes_for_its_provoker_by_a_way_that_provokes_no_blow():
    fight = fight_of({"b": (6, 5), "c": (8, 5)}, foe={"repertoire": (PARTING,)})
    assert (attacked(fight), attacked(under(fight, "a", states=("provoked",), giver="c"))) == (["b"], ["c"])


@pytest.mark.parametrize("modifier", [RollModifier("against", 5), RollModifier("against", edge="advantage")])
def test_a_bot_strikes_the_foe_that_modifiers_make_easier_to_hit(modifier):
    fight = fight_of({"b": (6, 5), "c": (4, 5)})
    assert (attacked(fight), attacked(under(fight, "c", rolls=(modifier,)))) == (["b"], ["c"])


def test_an_archer_steps_to_where_its_target_has_no_cover():
    fight = fight_of({"b": (11, 5)}, friends=[(9, 5)], range=60, settings={"cover": True})
    covers = [cover_of(s, s.units["a"], s.units["b"]) for s in (fight.state, turn(fight)[1].state)]
    assert covers == [1, 0]


def test_a_bot_steps_round_its_foe_to_flank_it():
    state = turn(fight_of(friends=[(6, 6)], settings={"flanking": "advantage"}))[1].state
    assert flanks(state, state.units["a"], state.units["b"])


def test_an_archer_steps_behind_a_pillar_that_it_can_shoot_past():
    board = engine.Board(20, 14)
    board = board.but(solid=board.grid.bit((6, 7)))
    fight = fight_of({"b": (12, 9)}, board, {"range": 60}, range=60, settings={"cover": True})
    covers = [cover_of(s, s.units["b"], s.units["a"]) for s in (fight.state, turn(fight)[1].state)]
    assert covers[0] < covers[1]


def test_an_archer_takes_the_high_ground_where_that_counts():
    board = engine.Board(20, 14)
    keen = Effect("Keen", rolls=(RollModifier(by=3, only_if=(Circumstance("higher"),)),))
    fight = fight_of({"b": (12, 5)}, board.levelled(board.grid.box(1, 4, 2, 3), 1), range=100, traits=(keen,))
    state = turn(fight)[1].state
    assert height_of(state, state.units["a"]) == 1


def test_a_foe_high_in_the_air_is_passed_over_by_a_walker_and_chased_by_a_flier():
    walker, flier = (fight_of({"b": (6, 5), "c": (9, 5)}, foe={"flying": 6}, flying=speed) for speed in (0, 6))
    assert [attacked(each.do(Hoist("b", 4))) for each in (walker, flier)] == [["c"], ["b"]]


def test_in_entwined_bots_climb_to_reach_each_other():
    board = engine.Board.drawn("....11111111 ....11111111")
    assert play_out(fighting("entwined", board, ((0, 0), (11, 0))).state).outcome in ("party", "foes")


def test_a_frightened_bot_comes_no_nearer_and_finds_another_foe():
    fight = under(fight_of({"b": (8, 5), "c": (0, 5)}), "a", states=("afraid",), giver="b")
    state = turn(fight)[1].state
    assert gap(state, state.units["a"], state.units["b"]) >= 3 and attacked(fight) == ["c"]


def test_a_bot_shoots_one_who_does_not_hide_and_walks_up_to_one_who_does():
    both, one = (fight_of(foes, range=100) for foes in ({"b": (9, 5), "c": (20, 12)}, {"b": (9, 5)}))
    assert [attacked(under(each, "b", states=("hiding",))) for each in (both, one)] == [["c"], ["b"]]


def test_a_controlled_bot_fights_for_its_controller():
    fight = under(fight_of({"b": (6, 5), "c": (7, 5)}), "b", states=("controlled",), giver="a")
    assert attacked(fight.do(engine.EndTurn("a")), "b") == ["c"]


def test_a_bot_keeps_up_a_strong_spell_rather_than_cast_a_weaker_one():
    strong = Power("Hold", (Give(Effect("Held", bars=("act",), damage="9")),), concentration=True, uses=1, price="free")
    weak = Power("Sting", (Give(Effect("Stung", damage="4")),), concentration=True)
    assert used(fight_of(repertoire=(weak,))) == ["Sting"]
    assert used(fight_of(repertoire=(weak, strong))) == ["Hold"]


def test_a_bot_strikes_first_at_a_foe_who_concentrates():
    ward = Power("Ward", (Give(Effect("Ward")),), aim="self", concentration=True)
    fight = fight_of({"b": (6, 5), "c": (4, 5)}, foe={"repertoire": (ward,)})
    assert attacked(fight.do(Use("c", "Ward"), force=True)) == ["c"]


@pytest.mark.parametrize(
    ("fields", "for_a_foe"),
    [
        ({"rolls": (RollModifier(dice="1d4"),)}, False),
        ({"rolls": (RollModifier(damage="1d6"),)}, False),
        ({"rolls": (RollModifier("against", edge="advantage"),)}, True),
        ({"states": ("invisible",)}, False),
        ({"states": ("controlled",)}, True),
        ({"powers": (Power("Breath", BIG, trigger=Trigger("is-hurt")),)}, False),
        ({"modifiers": (Modifier("attack", dice="-1d10"),)}, True),
        ({"modifiers": (Modifier("hp", percent=10),)}, False),
    ],
)
def test_a_bot_gives_each_part_of_an_effect_to_the_right_side_unless_it_is_immune(fields, for_a_foe):
    spell = Power("Spell", (Give(Effect("Spell", **fields)),), price="free")
    units = turn(fight_of({"b": (6, 5)}, repertoire=(spell,)))[1].state.units
    assert [key for key, unit in units.items() if unit.effects] == ["b" if for_a_foe else "a"]
    assert used(fight_of(repertoire=(spell,), immune=("Spell",), foe={"immune": ("Spell",)})) == []


def test_a_bot_counts_only_the_results_and_resistances_whose_circumstances_hold():
    bane = Power("Bane", (Damage("9d6", only_if=(Circumstance("has", "undead", of="other"),)),), "spell")
    warded = {"tags": ("undead",), "resists": (Resistance("all", 100, (Circumstance("spell"),)),)}
    foes = ({"tags": ("undead",)}, {}, warded)
    assert [used(fight_of(repertoire=(bane,), foe=foe)) for foe in foes] == [["Bane"], [], []]


def test_a_bot_walks_up_until_the_shortest_attack_of_its_routine_reaches():
    bite, claw = Power("Bite", (Damage("20"),), range=2), Power("Claw", (Damage("3"),), range=1)
    routine = Routine("Maul", (Part(("Bite",)), Part(("Claw",), 2)))
    fight = fight_of({"b": (10, 5)}, weapon="", repertoire=(bite, claw), routines=(routine,))
    assert sorted(used(fight)) == ["Bite", "Claw", "Claw"]


def test_a_bot_does_not_choose_a_power_for_a_routine_that_cannot_reach():
    roar, bolt = Power("Roar", (Damage("1"),), range=20), Power("Bolt", (Damage("8"),), range=20)
    claw, routine = Power("Claw", (Damage("6"),), range=1), Routine("Maul", (Part(("Roar",)), Part(("Claw",), 5)))
    assert used(fight_of({"b": (18, 5)}, weapon="", repertoire=(roar, bolt, claw), routines=(routine,))) == ["Bolt"]


def test_a_flier_dives_to_its_foe_where_height_adds_to_distance():
    fight = fight_of({"b": (6, 5)}, flying=6, settings={"diagonals": "none"}).do(Hoist("a", 1))
    assert attacked(fight) == ["b"]


def test_a_bot_stops_beside_a_dying_friend_and_on_them_only_if_there_is_no_other_square():
    def after_the_turn(board):
        dying = {"at_zero": "down", "death_saves": True}
        fight = fight_of({"b": (9, 5)}, board, friends=[(8, 5), (8, 6)], settings=dying).do(
            engine.ChangeHp(("f0", "f1"), -30)
        )
        assert fight.state.units["f0"].effects and attacked(fight) == ["b"]
        return turn(fight)[1].state.units["a"].at

    assert after_the_turn(None) == (8, 4)
    assert after_the_turn(engine.Board.drawn("\n".join(["#" * 12] * 5 + ["." * 12, "########.###"]))) in (
        (8, 5),
        (8, 6),
    )
