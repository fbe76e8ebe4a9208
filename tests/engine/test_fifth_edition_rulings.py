"""Rules of the Fifth edition that depend on how one hit, or one turn, hangs together."""

import pytest

import engine
from engine.fifth.heroes import hero_sheet
from engine.fifth.heroes.drafts import usual_draft
from engine.kernel.game import game_of
from engine.powers import Damage, Give, Power
from engine.rules.powers.sense import sheet_nonsense
from engine.systems.any_game.fifth_edition import condition
from engine.systems.any_game.state import status_of
from tests.fifth_table import Table, creature, mage, spells
from tests.monsters import bestiary

FIERY_BITE = Power("Bite", (Damage("10", "piercing"), Damage("4", "fire")), "attack", range=1, check=True, bonus=20)


def hero(calling, *picks):
    draft = usual_draft(calling, 5)
    return hero_sheet(draft.but(picks=(*draft.picks, *picks)), spells())


def count(table, words):
    return sum(words in event.text for event in table.fight.moments[table.fight.cursor].events)


def test_uncanny_dodge_halves_a_smite_with_its_hit():
    def lost(*take):
        table = Table(a=(hero("Paladin"), (1, 1)), f=(hero("Rogue"), (2, 1)))
        return table.attack("f", take=take, face=4, a=[18]).lost("f")

    assert lost("Divine Smite") == lost() + 8
    assert lost("Divine Smite", "Uncanny Dodge") == lost() // 2 + 4


def test_a_smite_and_its_hit_call_for_one_concentration_save():
    table = Table(f=(mage("Bless"), (2, 1)), a=(hero("Paladin"), (1, 1))).use("Bless", "f").end()
    table.attack("f", take=["Divine Smite"], a=[18], f=[20])
    assert count(table, "Con save") == 1 and count(table, "Radiant") == 1


def test_a_smite_may_be_paid_from_a_higher_slot():
    table = Table(a=(hero("Paladin"), (1, 1)), f=(creature("Ogre"), (2, 1)))
    attack = engine.any_game.Attack("a", "f")
    with pytest.raises(engine.AnswerNeeded) as asked:
        table.fight.do(attack, [18])
    (question,) = asked.value.questions
    assert question.counters == ("level 1 slots", "level 2 slots")
    answers = [question.yes(paid_from="level 2 slots")]
    with pytest.raises(engine.RollNeeded) as needed:
        table.fight.do(attack, [18, None], answers=answers)
    assert engine.dice.parse(needed.value.request.dice).high == 24
    counters = table.fight.do(attack, [18, None, None], answers=answers).state.units["a"].counters
    assert (counters["level 1 slots"], counters["level 2 slots"]) == (4, 1)


def test_a_hit_of_two_types_is_one_wound_to_the_dying():
    table = Table(
        f=(creature("Drake", repertoire=(FIERY_BITE,)), (2, 1)), a=(creature("Ann"), (1, 1)), b=(creature("Bo"), (5, 5))
    )
    table.hurt("a", 95).use("Bite", "a")
    assert (table["a"].hp, status_of(table["a"]).saves_failed) == (0, 0)
    table.turn_of("f").use("Bite", "a")
    assert status_of(table["a"]).saves_failed == 2 and not table["a"].is_dead


def test_relentless_endurance_holds_against_all_of_one_hit():
    table = Table(
        f=(creature("Drake", repertoire=(FIERY_BITE,)), (2, 1)), a=(hero("Fighter", "Relentless Endurance"), (1, 1))
    )
    table.hurt("a", table["a"].hp - 5).use("Bite", "a", take=["Relentless Endurance"])
    assert table["a"].hp == 1


@pytest.mark.parametrize("deed", ["Grapple", "Shove", "Shove away"])
@pytest.mark.parametrize("is_first", [True, False])
def test_wrestling_replaces_one_attack_of_two(deed, is_first):
    table = Table(a=(hero("Fighter"), (1, 1)), f=(creature("Ogre"), (2, 1)))
    assert not sheet_nonsense(game_of(table.fight.state), table["a"].sheet)
    if is_first:
        table.use(deed, "f", a=[1], f=[20]).attack("f")
    else:
        table.attack("f").use(deed, "f", a=[1], f=[20])
    assert table.refusal(deed, "f") == "no-actions"


def test_the_sixth_level_of_exhaustion_kills():
    tire = Power("Tire", (Give(condition("Exhaustion")),), price="free")
    table = Table(
        f=(creature("Hag", repertoire=(tire,)), (2, 1)), a=(creature("Ann"), (1, 1)), b=(creature("Bo"), (5, 5))
    )
    for _ in range(5):
        table.use("Tire", "a")
    assert table["a"].hp == 50
    assert table.use("Tire", "a")["a"].is_dead and not table["a"].hp


@pytest.mark.parametrize(("name", "squares"), [("Ghost", 8), ("Young Green Dragon", 16)])
def test_a_flier_has_its_flying_speed_before_it_rises(name, squares):
    table = Table(f=(bestiary().sheet(name), (1, 1)), a=(creature("Ann"), (9, 9)))
    assert table.fight.state.turns["f"].allowance == squares
    assert table.do(engine.Fly("f", 1)).fight.state.turns["f"].allowance == squares


def test_a_spell_for_a_creature_in_sight_refuses_an_invisible_one():
    unseen = creature("Ghost", traits=(condition("Invisible", lasts="always"),))
    table = Table(a=(mage("Hold Person", "Fire Bolt"), (1, 1)), f=(unseen, (4, 1)))
    assert (table.refusal("Hold Person", "f"), table.refusal("Fire Bolt", "f")) == ("unmet", None)


def test_mockery_must_be_heard():
    deaf = creature("Ogre", traits=(condition("Deafened", lasts="always"),))
    assert Table(a=(mage("Vicious Mockery"), (1, 1)), f=(deaf, (4, 1))).refusal("Vicious Mockery", "f") == "unmet"


def test_mage_armor_does_nothing_over_leather():
    table = Table(a=(hero("Wizard"), (1, 1)), b=(hero("Rogue"), (2, 1)), f=(creature("Ogre"), (9, 9)))
    table.use("Mage Armor", "b").turn_of("a").use("Mage Armor", "a")
    assert (table.effects("a"), table.effects("b")) == ({"Mage Armor"}, set())


def test_true_strike_waits_for_the_next_turn():
    table = Table(a=(hero("Fighter", "True Strike"), (1, 1)), f=(creature("Ogre"), (2, 1)))
    table.use("True Strike", "f").use("Action Surge").attack("f", a=[1, 18])
    assert not table.lost("f") and table.turn_of("a").attack("f", a=[1, 18]).lost("f")


def test_a_pounce_gives_a_bite_at_its_own_prey_alone():
    table = Table(f=(bestiary().sheet("Lion"), (0, 1)), a=(creature("Ann"), (7, 1)), b=(creature("Bo"), (7, 2)))
    table.hurt("b", 100).move((5, 1)).use("Claw", "a", f=[18], a=[1])
    assert (table.refusal("Bite (bonus)", "a"), table.refusal("Bite (bonus)", "b")) == (None, "unmet")


def test_a_vampire_bites_only_the_helpless_and_has_plain_names():
    table = Table(f=(bestiary().sheet("Vampire"), (1, 1)), a=(creature("Ann"), (2, 1)))
    assert table.refusal("Bite", "a") == "unmet"
    assert table.do(engine.AddEffect(("a",), condition("Paralyzed"))).refusal("Bite", "a") is None
    assert table["f"].sheet.power_named("Unarmed Strike (legendary)")
