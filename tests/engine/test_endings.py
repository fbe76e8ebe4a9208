"""However an effect ends, it leaves what follows it and ends what depends on it (R9)."""

import pytest

import engine
from engine.commands.edit_units import LiftEffect, LiftNamed
from engine.model.effects import Effect, Modifier
from tests.fifth_table import Table, creature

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
