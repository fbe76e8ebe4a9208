"""Powers beyond their rule cases: what is refused, what is kept, what players see, and generated ones."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import engine
from engine import EndTurn, entwined, mage_wars
from engine.analysis.foresight import foresee
from engine.analysis.tally import Forecast, play_batch, starting_point
from engine.commands.campaign import next_encounter
from engine.commands.doors import TakeDown
from engine.commands.edit_map import Resize
from engine.commands.edit_units import Hide, LiftEffect
from engine.commands.powers import Use
from engine.kernel.game import game_named
from engine.model.effects import Modifier
from engine.model.powers import Cost, Counter, Power
from engine.rules.powers.results import Damage, Give, Heal, LayZone, Pull, Push, Refresh, Summon, Teleport, Wall
from engine.samples import sample
from tests import generated, generated_powers, soak
from tests.support import GAMES, arena, cast, fighting, lines, module_of, started

SEEDS = st.integers(0, 10**6)
HURT = (Damage(dice="1d6"),)


def with_powers(game, *powers, squares=((0, 0), (3, 0), (5, 5)), **sheet):
    sheet |= {"speed": 50} if game == "mage-wars" else {"bonus_minors": 9}
    return fighting(game, squares=squares, sheet={"repertoire": powers, **sheet})


@pytest.mark.parametrize(
    ("power", "cause"),
    [
        (Power("P", HURT * 10_000), "past the limit of 20"),
        (Power("P", HURT, "wand"), "cannot be of the kind “wand”"),
        (Power("P", (Damage(type="acid"),)), "no damage of the type “acid”"),
        (Power("P", (Damage(dice="lots"),)), "not a roll"),
        (Power("P", (Give(effect=mage_wars.Effect("E", modifiers=(Modifier("luck", 1),))),)), "cannot change “luck”"),
        (Power("P", (Give(effect=entwined.Effect("E")),)), "another game"),
        (Power("P", (Summon(sheet=entwined.Sheet("Imp")),)), "not one of Mage Wars"),
        (Power("P", (Wall(),)), "must be aimed at a square"),
        (Power("P", HURT, aim="self", area="cone"), "must be aimed at a square or a creature"),
        (
            Power(
                "P",
                (
                    Summon(
                        sheet=mage_wars.Sheet("Imp", repertoire=(Power("Q", (Summon(sheet=mage_wars.Sheet("Imp")),)),))
                    ),
                ),
            ),
            "without end",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_power_that_could_not_be_run_is_refused_by_every_way_in(power, cause):
    fight, sheet = fighting("mage-wars"), mage_wars.Sheet("Z", repertoire=(power,))
    for command in (engine.Add([engine.Recruit(sheet)]), engine.Edit("a", sheet), Use("a", target="b", stunt=power)):
        with pytest.raises(engine.Refused, match=cause):
            fight.do(command, force=True)
    with pytest.raises(engine.BadInput, match=cause):
        engine.Fight.of(fight.state.but(units={**fight.state.units, "a": fight.state.units["a"].but(sheet=sheet)}))


@pytest.mark.parametrize("game", GAMES)
def test_powers_at_their_limits_are_played_and_saved(game):
    module = module_of(game)
    strongest = module.Effect("E", modifiers=(Modifier(game_named(game).stats[0], 10_000, 1_000),) * 20, shield=10**6)
    many = Power(
        "Many", (Give(effect=strongest),) * 19 + (Damage(dice="40d1000*9999"),), count=20, beams=True, check=False
    )
    swarm = Power(
        "Swarm", (Summon(sheet=module.Sheet("Gnat"), count=20, rounds=10_000),) * 20, aim="square", price="free"
    )
    fight = with_powers(game, many, swarm).do(Use("a", "Swarm", at=(9, 9)))
    assert len(fight.state.units) == 24 * 16 and "There is no room for" in " ".join(lines(fight))
    fight = fight.do(Use("a", "Many", "b")).do(EndTurn("a"))
    assert engine.load(engine.save(fight)) == fight
    assert sum("uses Many" in line or "casts Many" in line for line in lines(fight.undo())) == 1


@pytest.mark.parametrize("game", GAMES)
def test_undo_and_a_reload_restore_every_cooldown_use_counter_shield_wall_and_summon(game):
    module = module_of(game)
    results = (
        Give(effect=module.Effect("Shell", shield=7), to="user"),
        Wall(rounds=2),
        Summon(sheet=module.Sheet("Imp"), rounds=2),
    )
    power = Power("All", results, cooldown=3, uses=2, costs=(Cost("gems"),), aim="square")
    before = with_powers(game, power, counters=(Counter("gems", 5),))
    used = before.do(Use("a", "All", at=(8, 8), to=(8, 11)))
    a = used.state.units["a"]
    assert (a.cooldowns, a.used, a.counters, a.effects[0].shield) == ({"All": 3}, {"All": 1}, {"gems": 4}, 7)
    assert (len(used.state.board.portals), len(used.state.units)) == (1, 4)
    ended = engine.load(engine.save(used.do(engine.Finish())))
    assert not ended.state.board.portals and len(ended.state.units) == 3
    assert (ended.undo().state, ended.undo().undo().state) == (used.state, before.state)


def test_nothing_is_rolled_or_logged_for_cooldowns_whether_their_unit_stands_or_not():
    plain = with_powers(
        "mage-wars", Power("P", HURT), Power("Ready", HURT, cooldown=2), squares=((0, 0), (3, 0), (5, 5))
    )
    for fight in (plain, plain.do(engine.ChangeHp(["b"], -99))):
        cooling = fight.do(engine.Edit("b", cooldowns={"P": 1, "Q": 3}))
        for _ in range(3):
            fight, cooling = (each.do(EndTurn(each.state.active[0])) for each in (fight, cooling))
            assert lines(fight) == lines(cooling) and fight.state.rolled == cooling.state.rolled
        assert cooling.state.units["b"].cooldowns == {"Q": 2}


@pytest.mark.parametrize("game", GAMES)
def test_each_condition_given_twice_counts_once_and_one_command_lifts_it(game):
    stats = {"mage-wars": {"av": 40, "dv": 40}, "entwined": {"melee": 40, "dodge": 40}}[game]
    fight = arena(game, a=(module_of(game).Sheet("A", **stats), "party", (0, 0)))
    expected = {
        "Knocked down": ([40, 20], ("move", "attack", "cast")),
        "Blind": ([10, 40], ("ranged",)),
        "Silenced": ([40, 40], ("cast", "ability")),
        "Immobile": ([40, 40], ("move",)),
        "Stunned": ([40, 40], ("act",)),
    }
    for condition in game_named(game).powers.conditions:
        twice = fight.do(engine.AddEffect(["a"], condition)).do(engine.AddEffect(["a"], condition.but(lasts="turns")))
        (badge,) = engine.players_view(twice).figures[0].badges
        assert ([twice.state.units["a"].number(stat) for stat in stats], condition.bars) == expected.pop(condition.name)
        assert badge.icon and badge.text.startswith(condition.name)
        assert not twice.do(LiftEffect("a", 1)).state.units["a"].effects
    assert not expected


@pytest.mark.parametrize(("boons", "floor"), [((), 0), (("undying",), 1)])
def test_the_log_says_what_stopped_a_blow_that_was_too_great(boons, floor):
    fight = with_powers("mage-wars", Power("P", (Damage("99"),)))
    fight = fight.do(engine.AddEffect(["b"], mage_wars.Effect("Ward", shield=9)))
    fight = fight.do(engine.AddEffect(["b"], mage_wars.Effect("Grit", boons=boons))).do(Use("a", "P", "b"))
    (blow,) = (event for event in fight.latest_events if event.text.startswith("B takes"))
    assert blow.detail == "99 · Ward absorbs 9" + " · stops at 1 HP" * floor


def test_players_see_a_foes_conditions_but_never_its_cooldowns_or_counters():
    tonic = Power(
        "Tonic",
        (Refresh(), engine.powers.ChangeCounter(counter="gems", by="77")),
        cooldown=55,
        costs=(Cost("gems"),),
        aim="self",
    )
    sheet = mage_wars.Sheet("S", repertoire=(tonic,), counters=(Counter("gems", 9),))
    fight = started(arena("mage-wars", a=(sheet, "foes", (0, 0)), b=(sheet, "party", (5, 5))), 19, 1)
    fight = fight.do(engine.Configure(foe_numbers=True)).do(
        engine.AddEffect(["a"], game_named("mage-wars").powers.conditions[1])
    )
    view = engine.players_view(fight := fight.do(Use("a", "Tonic")))
    assert [badge.text for badge in view.figures[0].badges] == ["Blind"] and view.log == ("S casts Tonic.",)
    assert (view.figures[0].supplies, view.figures[1].supplies) == ((), ("9 gems",))
    assert "85" not in repr(view.figures) and "55" not in repr(view.figures)


def test_a_power_names_no_hidden_unit_to_the_players():
    fight = with_powers("mage-wars", Power("P", (*HURT, Push()), count=2, check=True), av=999).do(Hide(["c"]))
    told = " ".join(engine.players_view(fight.do(Use("a", "P", targets=("b", "c")))).log)
    assert "A casts P" in told and "B is pushed" in told and "C" not in told


@pytest.mark.parametrize(("game", "kind"), [("mage-wars", "spellbook"), ("entwined", "wand")])
def test_an_area_that_is_yet_to_land_does_not_follow_its_target_out_of_sight(game, kind):
    sheet = {"repertoire": (Power("P", HURT, kind, area="circle"),)} | ({"combat_magic": 1} if kind == "wand" else {})
    fight = started(cast(game, squares=((0, 0), (5, 0), (9, 9)), sheet=sheet), 15, 2, 15 if kind == "wand" else 1)
    fight = fight.do(Use("a", "P", "b"))
    assert len(engine.players_view(fight).zones) == 1
    assert not engine.players_view(fight.do(Hide(["b"])).do(engine.Place({"b": (12, 7)}))).zones


def test_a_large_unit_is_not_teleported_over_the_edge_of_the_mat():
    board, blink = engine.Board.drawn("..... ..... #...."), Power("Blink", (Teleport(),), aim="square")
    fight = fighting("mage-wars", board, ((0, 0), (4, 0)), {"repertoire": (blink,), "size": 2})
    assert fight.plan(Use("a", "Blink", at=(4, 2))).final.code == "off-mat"


def test_a_rest_begins_a_new_day_but_refills_no_counter():
    power = Power("P", (), uses=1, per="day", cooldown=2, costs=(Cost("gems"),), aim="self")
    fight = with_powers("mage-wars", power, counters=(Counter("gems", 3),)).do(Use("a", "P"))
    tired, rested = (next_encounter(fight, "Next", 1, rested=rest).state.units["a"] for rest in (False, True))
    assert (tired.used, rested.used, tired.cooldowns, rested.counters) == ({"P": 1}, {}, {}, {"gems": 2})


def test_a_count_that_is_typed_on_the_sheet_holds_and_the_others_stay():
    power = Power("P", (), costs=(Cost("gems"), Cost("herbs")), aim="self")
    fight = with_powers("mage-wars", power, counters=(Counter("gems", 3), Counter("herbs", 3))).do(Use("a", "P"))
    sheet = fight.state.units["a"].sheet.but(counters=(Counter("gems", 9), Counter("herbs", 3)))
    assert fight.do(engine.Edit("a", sheet)).state.units["a"].counters == {"gems": 9, "herbs": 2}


def test_what_the_gm_allows_without_the_means_stops_at_0_and_at_the_last_hp():
    fight = with_powers("mage-wars", Power("P", (), hp_cost=99, costs=(Cost("gems", 2),), aim="self"))
    a = fight.do(Use("a", "P"), force=True).state.units["a"]
    assert (a.hp, a.counters) == (1, {"gems": 0})


def test_a_raised_wall_and_a_pending_aim_move_with_the_mat_and_the_wall_can_be_taken_down():
    wall = Power("W", (Wall(),), aim="square")
    fight = fighting("mage-wars", sheet={"repertoire": (wall, wall.but(name="Slow", kind="spellbook"))})
    fight = (
        fight.do(Use("a", "W", at=(5, 5), to=(5, 8)))
        .do(Use("a", "Slow", at=(1, 4), to=(3, 4)))
        .do(Resize(30, 20, (2, 1)))
    )
    using = fight.state.units["a"].status.casting.using
    assert (fight.state.board.portals[0].line, using.at, using.to) == ((7, 6, 7, 9), (3, 5), (5, 5))
    assert fight.plan(engine.SetPortal(0, True)).refusal.rule == "P15" and not fight.do(TakeDown(0)).state.board.portals


@pytest.mark.parametrize("game", GAMES)
def test_off_the_mat_the_gm_says_who_is_caught(game):
    module = module_of(game)
    results = (
        *HURT,
        Push(),
        Teleport(to="user"),
        LayZone(effect=module.Effect("Fog", hp=-1)),
        Summon(sheet=module.Sheet("Imp")),
    )
    fight = with_powers(game, Power("P", results, aim="square", area="cone"), squares=(None, None, None))
    units = fight.do(Use("a", "P", caught=("b",))).state.units
    assert units["b"].hp < units["c"].hp and [unit.at for unit in units.values()] == [None] * 4


def test_a_forecast_leaves_out_the_summoned_and_starts_over_without_what_powers_left():
    power = Power("P", (Summon(sheet=mage_wars.Sheet("Imp"), rounds=1), Wall()), uses=1, cooldown=5, aim="square")
    fight = with_powers("mage-wars", power).do(Use("a", "P", at=(9, 9), to=(9, 12)))
    forecast = Forecast(fight.state, 1)
    forecast.add(0, play_batch(fight.state, 1, 0, 2))
    assert [unit["id"] for unit in forecast.report()["units"]] == ["a", "b", "c"]
    first = starting_point(fight, from_the_start=True)
    assert (len(first.units), first.board.portals, first.units["a"].used, first.units["a"].cooldowns) == (3, (), {}, {})


@pytest.mark.parametrize("name", ["mage-wars", "entwined"])
def test_each_sample_shows_several_kinds_of_result_in_its_first_round(name):
    from engine.analysis.bot import next_command

    for seed in range(5):
        fight, kinds = sample(name, seed), set()
        while fight.state.round == 1 and fight.state.active:
            unit = fight.state.units[fight.state.active[0]]
            fight = fight.do(command := next_command(fight.state, unit))
            if isinstance(command, Use):
                kinds |= {type(result) for result in unit.sheet.power_named(command.power).results}
        assert len(kinds - {Damage, Heal}) >= 2, (seed, kinds)


@given(SEEDS)
@settings(max_examples=40)
def test_a_preview_shows_where_each_unit_comes_to_stand(seed):
    rng = random.Random(seed)
    fight = generated.encounter(rng, "mage-wars")
    by, *others = fight.state.units
    results = [rng.choice((Push(squares=4), Pull(squares=4), Teleport(), Summon(sheet=mage_wars.Sheet("Imp"))))]
    stunt = Power("P", tuple(results), aim=rng.choice(("unit", "square")), area=rng.choice(("none", "circle")), count=3)
    use = Use(by, targets=tuple(others[:3]), at=generated.square(rng, fight.state.board), stunt=stunt)
    if not fight.plan(use).final:
        expected = {key: unit.at for key, unit in fight.state.units.items()}
        expected |= {unit.id: unit.at for unit, _ in foresee(fight.state, use).moves}
        assert {
            key: unit.at for key, unit in fight.do(use, force=True).state.units.items() if key in expected
        } == expected


@given(SEEDS)
@settings(max_examples=8)
def test_bots_finish_a_fight_of_generated_powers_and_every_state_saves(seed):
    outcome, _ = soak.play_and_save(generated_powers.encounter(random.Random(seed)))
    assert outcome


@given(SEEDS)
@settings(max_examples=25)
def test_any_command_among_generated_powers_leaves_a_fight_that_loads_and_can_be_shown(seed):
    rng = random.Random(seed)
    steps = list(generated.steps(rng, generated_powers.encounter(rng), 40))
    for before, command, after in steps:
        soak.check(after.state)
        assert after.undo().state == before.state and engine.players_view(after)
        if isinstance(command, Use):
            foresee(before.state, command)
    last = steps[-1][2]
    assert engine.load(engine.save(last)) == last


def test_a_slow_cast_lands_with_the_option_and_the_counter_that_it_began_with():
    wards = tuple(Give(mage_wars.Effect(name), option=name) for name in ("Stone", "Wind"))
    spell = Power("Ward", wards, "spellbook", aim="self", costs=(Cost("low"),))
    counters = Counter("low"), Counter("high")
    sheet = mage_wars.Sheet("Ash", repertoire=(spell.but(higher=("high",)),), counters=counters)
    fight = arena("mage-wars", a=(sheet, "party", (0, 0)), f=(mage_wars.Sheet("Foe"), "foes", (9, 9)))
    fight = started(fight, 15, 5).do(Use("a", "Ward", paid_from="high", option="Wind"))
    fight = fight.do(EndTurn("a")).do(EndTurn("f"))
    going_on, *_ = game_named("mage-wars").forms.offers(fight.state, fight.state.units["a"])
    ash = fight.do(going_on.command).state.units["a"]
    assert ([each.name for each in ash.effects], ash.counters) == (["Wind"], {"low": 1, "high": 0})
