"""The party from one encounter to another."""

import pytest

import engine
from engine import limits, mage_wars
from engine.commands.campaign import BringParty, next_encounter
from engine.commands.exploring import Explore
from engine.commands.groups import Wake
from engine.samples import sample
from tests.support import arena

ORC = mage_wars.Sheet("Orc")


def by_name(fight):
    return {unit.name: unit for unit in fight.state.units.values()}


def test_the_party_brings_its_torches_portraits_and_auras_but_not_what_was_lent_to_it():
    fight = sample("dungeon")
    aldric, kestrel = by_name(fight)["Sir Aldric"], by_name(fight)["Kestrel"]
    fight = fight.do(engine.Edit(aldric.id, aldric.sheet.but(portrait="abc")))
    fight = fight.do(engine.AddEffect([aldric.id], mage_wars.Effect("Banner", "always", aura=3)))
    assert by_name(fight)["Kestrel"].effects
    # Its ids are those of other units there, and one foe has a member's name.
    there = arena("mage-wars", u1=(ORC.but(name="Maelis"), "foes", (9, 9)), u2=(kestrel.sheet, "party", (20, 1)))
    there = there.do(engine.Add([engine.Recruit(aldric.sheet.but(name="SIR ALDRIC"), "party", (1, 1))]))
    brought = there.do(BringParty.out_of(fight.state))
    units = by_name(brought)
    assert (units["Sir Aldric"].light, units["Sir Aldric"].sheet.portrait) == (5, "abc")
    assert (units["Kestrel"].at, units["Kestrel"].effects, units["Kestrel"].sheet.darkvision) == ((20, 1), (), 6)
    assert brought.state.units["u1"] == there.state.units["u1"] and brought.undo().state == there.state
    assert brought.do(BringParty.out_of(fight.state)).state.units == brought.state.units
    assert len(brought.state.units) == 5


def test_those_who_are_brought_into_a_fight_join_it():
    fight = sample("mage-wars").do(BringParty.out_of(arena("mage-wars", a=(ORC, "party", (0, 0))).state))
    assert "Orc" in [unit.name for unit in fight.state.fighters()]


@pytest.mark.parametrize(
    ("game", "side", "cause"),
    [
        ("entwined", "party", "The party plays Entwined"),
        ("mage-wars", "foes", "nobody"),
        ("mage-wars", "party", "of 2"),
    ],
)
def test_a_party_that_cannot_come_is_refused_with_the_cause(game, side, cause, monkeypatch):
    there = arena("mage-wars", b=(ORC, "foes", (0, 0)), c=(ORC, "foes", (1, 0)))
    sheet = ORC if game == "mage-wars" else engine.entwined.Sheet("Imp")
    command = BringParty.out_of(arena(game, a=(sheet, side, (0, 0))).state)
    monkeypatch.setattr(limits, "UNITS", 2)
    with pytest.raises(engine.Refused, match=cause):
        there.do(command, force=True)


@pytest.mark.parametrize("explores_on", [False, True])
def test_the_same_map_keeps_all_that_has_not_been_met(explores_on):
    fight = sample("dungeon").renamed("Chapel", "Saltmarsh").do(engine.Add([engine.Recruit(ORC, at=(15, 3))]))
    fight = fight.do(engine.SetPortal(0, True)).do(Wake(["The looters"]))
    fight = fight.do(engine.ChangeHp([by_name(fight)[name].id for name in ("Harl", "Snik", "Nettle")], -999))
    fight = fight.do(Explore()) if explores_on else fight
    old, new = fight.state, next_encounter(fight, "Next", 1, same_map=True)
    assert by_name(fight).keys() - by_name(new).keys() == {"Harl", "Snik", "Nettle"}
    assert by_name(new)["Dirge"].is_due and by_name(new)["Old Tenor"].effects == by_name(fight)["Old Tenor"].effects
    for field in ("pins", "lights", "traps", "board", "fog", "campaign", "settings"):
        assert getattr(new.state, field) == getattr(old, field)


def test_a_new_map_is_by_day_and_bare():
    state = next_encounter(sample("dungeon").renamed("Chapel", "Saltmarsh"), "Next", 1).state
    assert not (state.has_more_to_explore or state.lights or state.board.portals) and state.campaign == "Saltmarsh"
    assert [unit.side for unit in state.units.values() if unit.at] == ["party"] * 4
