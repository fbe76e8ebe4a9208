"""Questions, and what rule cases cannot show of triggers: the log, the limits and what players are sent."""

import pytest

import engine
from engine import any_game, limits
from engine.commands.edit_units import Hide
from engine.powers import Circumstance, Damage, Give, Power, RollModifier, Save, Trigger, Use
from engine.records.codec import encode
from engine.rules.powers.provoking import provoked
from engine.seats.snapshot import snapshot_of
from engine.visibility.secrets import as_known
from tests.support import lines

SWIPE = Power("Swipe", (Damage("1d6"),), range=1, trigger=Trigger("leaves-reach", offered=True))


def fight_of(**units):
    """Each unit is (side, square, fields of its sheet). They act in this order."""
    recruits = [
        engine.Recruit(any_game.Sheet(key.upper(), **sheet), side, at, id=key)
        for key, (side, at, sheet) in units.items()
    ]
    return engine.Fight.of(engine.new_encounter("any-game", order="hand")).do(engine.Add(recruits)).do(engine.Start())


def ambush():
    armed = {"repertoire": (SWIPE,)}
    return fight_of(a=("party", (5, 4), {}), b=("foes", (6, 5), armed), c=("foes", (4, 5), armed))


def asked(fight, command, **given):
    with pytest.raises(engine.AnswerNeeded) as needed:
        fight.do(command, **given)
    return needed.value


WALK = engine.Move("a", (5, 9), ((5, 6),))


def test_the_questions_of_one_moment_come_together_and_show_how_far_the_move_has_come():
    needed = asked(ambush(), WALK)
    assert [(each.unit, each.power, each.other) for each in needed.questions] == [
        ("b", "Swipe", "a"),
        ("c", "Swipe", "a"),
    ]
    assert needed.state.units["a"].at == (5, 6)
    assert [each.unit for each in asked(ambush(), WALK, answers=[needed.questions[0].no()]).questions] == ["c"]


def test_the_log_has_each_reaction_after_the_squares_that_led_to_it():
    first, second = asked(ambush(), WALK).questions
    told = lines(ambush().do(WALK, answers=[first.yes(), second.no()]))
    assert [told[0], told[1], told[-1]] == ["A moves 10 feet.", "B uses Swipe on A.", "A moves 15 feet."]
    assert lines(ambush().do(WALK, answers=[first.no(), second.no()])) == ["A moves 25 feet."]


def test_an_open_question_changes_nothing_and_the_same_dice_come_after_a_reload():
    fight = ambush()
    answers = [each.yes() for each in asked(fight, WALK).questions]
    assert engine.load(engine.save(fight)).do(WALK, answers=answers).state == fight.do(WALK, answers=answers).state


def test_a_preview_marks_only_the_enemies_that_its_viewer_knows():
    state = ambush().do(Hide(("c",))).state
    route = WALK.plan(state).route.squares
    assert [(index, each.unit) for index, each in provoked(state, state.units["a"], route)] == [(2, "b"), (2, "c")]
    # A foe's own trigger is a secret, but an action that every unit has is not.
    assert list(provoked(as_known(state), state.units["a"], route)) == []
    common = state.but(settings=state.settings.but(actions=state.units["b"].sheet.repertoire))
    assert [each.unit for _, each in provoked(as_known(common), state.units["a"], route)] == ["b"]


def test_a_declined_offer_of_a_hidden_unit_leaves_no_trace_for_players():
    hidden = ambush().do(Hide(("b", "c")))
    harmless = hidden
    for key in "bc":
        harmless = harmless.do(engine.Edit(key, any_game.Sheet(key.upper())))
    answers = [each.no() for each in asked(hidden, WALK).questions]
    assert encode(snapshot_of(hidden.do(WALK, answers=answers))) == encode(snapshot_of(harmless.do(WALK)))


def test_a_crowd_that_answers_every_wound_with_a_burst_stops_at_the_limit():
    burst = Power(
        "Burst", (Damage("1"),), price="free", aim="self", area="circle", area_size=9, trigger=Trigger("is-hurt")
    )
    sheet = {"hp": 9_000, "repertoire": (burst,)}
    fight = fight_of(**{key: ("party" if key == "a" else "foes", (x, 0), sheet) for x, key in enumerate("abcdefghij")})
    told = lines(fight.do(engine.ChangeHp(("b",), -1)))
    assert sum("uses Burst" in line for line in told) <= limits.TRIGGERS
    assert told.count("The chain of triggers stops here, at its limit.") == 1


def test_the_log_and_the_preview_name_each_modifier():
    pack = any_game.Effect("Pack", rolls=(RollModifier(edge="advantage", only_if=(Circumstance("ally-beside"),)),))
    fight = fight_of(a=("party", (0, 0), {"traits": (pack,)}), c=("party", (2, 0), {}), b=("foes", (1, 0), {}))
    attack = any_game.Attack("a", "b")
    assert [each.words for each in attack.modifiers(fight.state, "b")] == ["Pack: advantage"]
    assert "Pack: advantage" in fight.do(attack).latest_events[0].detail
    assert "Pack" not in fight.do(attack.but(without=("Pack",))).latest_events[0].detail


@pytest.mark.parametrize(
    ("power", "cause"),
    [
        (Power("P", (Damage(only_if=(Circumstance("melee"),) * 7),)), "limit of 6"),
        (Power("P", (Save(failed=(Save(failed=(Damage(),)),)),)), "holds another save"),
        (Power("P", (Give(any_game.Effect("E", powers=(SWIPE,) * 5)),)), "limit of 4"),
        (Power("P", recharge=5, uses=2), "recharges"),
    ],
)
def test_a_power_past_a_limit_is_refused_with_the_cause(power, cause):
    with pytest.raises(engine.Refused, match=cause):
        ambush().do(Use("a", stunt=power, target="b"))


def test_a_sheet_with_too_many_triggers_is_refused():
    sheet = any_game.Sheet("A", repertoire=tuple(SWIPE.but(name=f"Swipe {n}") for n in range(21)))
    with pytest.raises(engine.Refused, match="limit of 20 triggers"):
        ambush().do(engine.Edit("a", sheet))


def test_renaming_a_power_keeps_its_routine_and_its_habit():
    routine = engine.powers.Routine("Twice", (engine.powers.Part(("Swipe",), 2),))
    sheet = any_game.Sheet("A", repertoire=(SWIPE,), routines=(routine,))
    fight = ambush().do(engine.Edit("a", sheet)).do(engine.powers.SetHabit("a", "Swipe", True))
    unit = fight.do(engine.Edit("a", sheet.but(repertoire=(SWIPE.but(name="Cuff"),)))).state.units["a"]
    assert unit.habits == {"Cuff": True} and unit.sheet.routines[0].gives("Cuff")


def test_common_actions_keep_their_length_when_the_square_changes():
    fight = ambush()
    settings = fight.state.settings.but(actions=(SWIPE.but(name="Hurl", range=6),))
    fight = fight.do(engine.Configure(settings=settings)).do(engine.Configure(settings=settings.but(square=10)))
    assert (fight.state.settings.square, fight.state.settings.actions[0].range) == (10, 3)
