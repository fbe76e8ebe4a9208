"""How effects, advantage and concentration end, whatever ends them (R9, R10, A16)."""

import pytest

import engine
from engine.commands.campaign import BringParty, travellers
from engine.commands.edit_units import LiftEffect, LiftNamed
from engine.commands.reacting import LetGo
from engine.model.effects import Effect, Modifier
from engine.model.triggers import RollModifier
from engine.systems.any_game.fifth_edition import condition
from tests.fifth_table import Table, creature, mage

ENDINGS = {
    "damage": ({"until_hurt": True}, lambda table: table.hurt("a", 1)),
    "a spent shield": ({"shield": 2}, lambda table: table.hurt("a", 3)),
    "its next turn": ({"lasts": "next-turn"}, lambda table: table.turn_of("a")),
    "its last turn": ({"lasts": "turns", "turns": 1}, lambda table: table.turn_of("a").end()),
    "the GM": ({}, lambda table: table.do(LiftEffect("a", 0))),
    "the GM, by name": ({}, lambda table: table.do(LiftNamed(("a",), "Trance"))),
}


def entranced(**fields):
    table = Table(a=(creature("Ash"), (0, 0)), f=(creature("Foe"), (9, 9)))
    table.do(engine.AddEffect(("a",), Effect("Trance", then=Effect("Groggy"), **fields)))
    vigour = Effect("Vigour", "always", ends_with="Trance", modifiers=(Modifier("hp", 20),))
    return table.do(engine.AddEffect(("a",), vigour))


@pytest.mark.parametrize("quiet", [False, True])
@pytest.mark.parametrize("way", ENDINGS)
def test_an_ending_leaves_what_follows_and_takes_its_dependents(way, quiet):
    fields, end = ENDINGS[way]
    table = entranced(quiet=quiet, **fields)
    assert table["a"].hp == 120
    end(table)
    assert table.effects("a") == {"Groggy"}
    assert table["a"].hp <= table["a"].full_hp == 100


def test_the_end_of_the_fight_takes_dependents_and_leaves_nothing():
    table = entranced().do(engine.Finish())
    assert (table.effects("a"), table["a"].hp) == (set(), 100)


def test_damage_that_temporary_hp_absorb_still_wakes_and_tests_concentration():
    table = Table(m=(mage("Bless"), (0, 0)), f=(creature("Foe"), (9, 9))).use("Bless", "m")
    for effect in Effect("Temporary HP", "always", shield=40), Effect("Dozing", until_hurt=True):
        table.do(engine.AddEffect(("m",), effect))
    # The save is 10 and Bless's 3, against half of 30.
    table.hurt("m", 30)
    assert (table.lost("m"), table["m"].concentrating, table.effects("m")) == (0, "", {"Temporary HP"})


def test_extra_damage_that_counts_once_ends_with_its_hit():
    table = Table(a=(creature("Ash"), (0, 0)), f=(creature("Foe"), (1, 0)))
    table.do(engine.AddEffect(("a",), Effect("Smite", rolls=(RollModifier(damage="1d6"),), until_used=True)))
    assert table.attack("f", a=[2]).effects("a") == {"Smite"}
    assert (table.turn_of("a").attack("f").lost("f"), table.effects("a")) == (8, set())


def test_advantage_is_used_up_by_a_reaction_and_by_resisting_a_grapple():
    table = Table(a=(creature("Ash"), (0, 0)), f=(creature("Foe"), (1, 0)))
    for deed in lambda: table.use("Grapple", "f"), lambda: table.move((0, 3), take=["Opportunity attack"]):
        table.do(engine.any_game.SetAdvantage("f"))
        assert deed()["f"].status.advantage == "none"


def test_what_a_hero_concentrates_on_follows_it_to_another_encounter():
    table = Table(m=(mage("Bless"), (0, 0)), f=(creature("Foe"), (9, 9)))
    state, ward = table.fight.state, Effect("Ward", "day", sustainer="m")
    hexed = Effect("Hexed", "day", sustainer="f")
    state = state.with_unit(table["m"].but(concentrating="Ward", effects=(ward, hexed)))
    state = state.with_unit(table["f"].but(concentrating="Hex"))
    there = engine.Fight.of(engine.new_encounter("any-game")).do(BringParty.out_of(state))
    ((key, hero),) = there.state.units.items()
    assert [each.name for each in hero.effects] == ["Ward"]
    assert not there.do(LetGo(key)).state.units[key].effects


def test_a_hero_who_is_controlled_as_the_party_leaves_goes_with_it():
    table = Table(a=(creature("Ash"), (0, 0)), f=(creature("Foe"), (9, 9)))
    table.do(engine.AddEffect(("a",), Effect("Dominated", states=("controlled",), giver="f"))).turn_of("a")
    assert table["a"].side == "foes"
    assert [unit.name for unit in travellers(table.fight.state)] == ["Ash"]


def test_ending_any_level_of_exhaustion_takes_off_the_highest():
    table = Table(a=(creature("Ash"), (0, 0)), f=(creature("Foe"), (9, 9)))
    first = table.do(engine.AddEffect(("a",), condition("Exhaustion")))["a"].effects
    table.do(engine.AddEffect(("a",), condition("Exhaustion"))).do(LiftEffect("a", 0))
    assert table["a"].effects == first
