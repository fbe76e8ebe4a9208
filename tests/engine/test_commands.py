"""Every command survives being sent as text, and what arrives is checked like any outside data."""

import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import engine
from engine import any_game, entwined, mage_wars
from engine.analysis.playing import PlayTurn
from engine.board import Mark, Picture
from engine.board.board import Decal
from engine.commands import decals, doors, edit_map, exploring, groups, props
from engine.commands.campaign import BringParty
from engine.commands.configuring import RollDice
from engine.commands.edit_units import Hide, LiftEffect, LiftNamed
from engine.commands.engaging import Engage
from engine.commands.flying import Hoist
from engine.commands.numbers import SetNumbers
from engine.commands.order import Join
from engine.formats.commands import read_command, write_command
from engine.journal.showing import ShowRecap
from engine.kernel.command import Command
from engine.model.props import Handout, Trap
from engine.model.units import Group
from engine.powers import Use
from engine.records.codec import checked
from tests import generated
from tests.fuzzing import ODD_VALUES, places
from tests.support import GAMES, fighting

PICTURE, STROKE = Picture("map", 0, 0.5, 20, 10), Mark(((1, 1), (2.5, 3)), "red")
DOOR = engine.Portal((0, 1, 1, 1))
FIGHTS = [fighting(game) for game in (*GAMES, "any-game")]
EXAMPLES = [
    engine.Add([engine.Recruit(mage_wars.Sheet("Rat 🐀"), count=2), engine.Recruit(entwined.Sheet("Imp"), at=(5, 5))]),
    engine.AddEffect(["a"], entwined.Effect("Dread", sanity=-2)),
    engine.AddZone(engine.Zone(engine.Template("cone", (1, 1), 3, (4, 4)), mage_wars.Effect("Fire", hp=-1))),
    engine.ChangeHp(["a", "b"], -3),
    engine.Configure("Fen", False, settings=engine.new_encounter("entwined").settings),
    engine.Edit("a", entwined.Sheet("Z"), "wolves", 3, turn=fighting("entwined").state.turns["a"]),
    engine.EndTurn("a"),
    engine.Finish(),
    engine.powers.LetGo("a"),
    engine.powers.SetHabit("a", "Parry", True),
    engine.Fly("a", 2),
    Hoist("a", -1),
    edit_map.SetLevel(0b110, 3),
    engine.Move("a", (0, 3), [(0, 1)]),
    engine.Place({"a": (4, 4), "b": None}),
    engine.Remove(["b"]),
    engine.Seat("c", "before", "b"),
    engine.SetFog("painted", 0b1101, 0b10),
    engine.SetPortal(0, True, "window"),
    engine.Start(["a", "b"]),
    edit_map.AlignPicture(PICTURE, 20, 10),
    edit_map.Draw([STROKE], [(0, 0.25, 3, 3)], [DOOR]),
    edit_map.Erase(STROKE, 0.5),
    edit_map.MoveCorner((0, 1), (2.5, 1)),
    decals.PutDecal(Decal("chest", (1.5, 2), 2, 1, 45)),
    decals.TakeDecal(0),
    edit_map.LayMap(engine.Board.drawn("..#. .~..").but(portals=(DOOR,), picture=PICTURE)),
    edit_map.LiftZone(0),
    edit_map.Paint(0b111000, "difficult"),
    edit_map.Resize(30, 20, (-1, 2)),
    edit_map.SetPicture(None),
    edit_map.SetTheme("stone"),
    edit_map.SetLight("dark"),
    doors.TakeDown(0),
    doors.SetDoor(0, "secret"),
    doors.TryDoor(0),
    doors.ThrowOpen(0),
    exploring.Explore(),
    exploring.March("a", (3, 3), followers=["c"]),
    exploring.Rest(),
    exploring.SetUp(),
    groups.PutOff(["Rats"]),
    groups.SetGroup(["b"], Group("Rats", "due", 3)),
    groups.Wake(["Rats"]),
    props.PutProp(Trap((1, 1), "Pit", results=[engine.powers.Damage("2d6")], sides=["party"])),
    props.SetSecret("zone", 0, True),
    props.SetSight(["a"], 6, 12),
    props.ShowHandout(0, "image"),
    props.TakeProp("light", 0),
    engine.PlayOn(),
    BringParty.out_of(FIGHTS[0].state).but(near=(4, 4)),
    Engage("a", "b", (0, 1), [(0, 2)], "main"),
    Join(["b", "c"]),
    engine.powers.Use("a", target="b", stunt=engine.powers.Power("Kick", (engine.powers.Push(squares=2),)), keep=True),
    Hide(["a"]),
    LiftNamed(["a", "b"], "Blind"),
    entwined.Act("a", "spell Ember", late=True),
    mage_wars.AddDice("a", 2),
    mage_wars.Wield("a", "Axe", "off"),
    LiftEffect("a", 0),
    PlayTurn("a"),
    RollDice("2d6+1"),
    mage_wars.Attack("a", "b", "off", "Injure"),
    Use("a", "Fireball", at=(2, 2)),
    mage_wars.Flourish("a", 2, ["move", "attack b"]),
    mage_wars.FreeAction("a", "shouts"),
    mage_wars.Interrupt("a"),
    mage_wars.OtherDeed("a", "climbs"),
    Use("a", "Rally"),
    entwined.Act("a", "alter", does=["damages"], at=(0, 1), change="solid"),
    entwined.Begin("a"),
    entwined.CallLate("a"),
    entwined.Inhibit("a"),
    entwined.Promote("a", True),
    entwined.RollConsequence(True),
    entwined.StandUp("a"),
    entwined.SwitchArmour("a", "Bulwark"),
    entwined.Wait("a", "b"),
    SetNumbers((("b",),), (3,)),
    ShowRecap(Handout("The first evening", "They met.")),
    any_game.Attack("a", "b", "2d6", "Reaction"),
    any_game.MoveAgain("a"),
    any_game.Roll("a", "agility"),
    any_game.SetAdvantage("a", "disadvantage"),
    any_game.Spend("a", "Bonus action"),
]


def subclasses(kind):
    for subclass in kind.__subclasses__():
        if subclass.__module__.startswith("engine."):
            yield subclass
            yield from subclasses(subclass)


def test_every_command_has_a_tag_and_an_example():
    kinds = set(subclasses(Command))
    # These are the bases of others, or are never sent.
    assert sorted(kind.__name__ for kind in kinds if not kind.TAG) == [
        "Blow",
        "Deed",
        "PowerDeed",
        "Reaction",
        "_Answer",
        "_Deed",
        "_Deed",
        "_Deed",
        "_OfPortal",
        "_OfUnits",
        "_UnhinderedMove",
    ]
    assert {kind for kind in kinds if kind.TAG} == set(map(type, EXAMPLES))


def test_a_tag_cannot_be_taken_twice():
    with pytest.raises(TypeError, match="tag of Move"):

        class Stroll(Command, tag="table/move"):
            pass


@pytest.mark.parametrize("command", EXAMPLES, ids=lambda command: command.TAG)
def test_each_command_comes_back_the_same(command):
    assert read_command(write_command(command)) == checked(command)


@given(st.integers(0, 10**6))
@settings(max_examples=25)
def test_a_command_that_was_sent_does_the_same(seed):
    rng = random.Random(seed)
    for before, command, after in generated.steps(rng, generated.encounter(rng), 60):
        arrived = read_command(write_command(command))
        assert arrived == checked(command) and before.do(arrived, force=True) == after


@given(st.integers(0, 10**6))
def test_a_command_at_the_limits_is_sent_unless_a_fight_would_refuse_its_values(seed):
    rng = random.Random(seed)
    fight = rng.choice(FIGHTS)
    command = generated.extreme_edit(rng, fight.state)
    refusal = fight.plan(command).refusal
    if refusal and refusal.code == "bad-value":
        with pytest.raises(engine.BadInput, match="limit"):
            write_command(command)
    else:
        assert read_command(write_command(command)) == checked(command)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("[]", "not a command"),
        ('{"by": "a"}', "not a command"),
        ('{"is": "table/burrow"}', "unknown kind"),
        ('{"is": "entwined/sheet", "name": "A"}', "unknown kind"),
        ('{"is": "table/move"}', "lacks by"),
        ('{"is": "table/move", "by": "a", "force": true}', "unknown field"),
        ('{"is": "table/move", "by": "a", "to": [1.5, 2]}', "whole number"),
        ('{"is": "table/change-hp", "units": ["a"], "amount": 1000001}', "limit"),
        ('{"is": "table/roll-dice", "dice": "banana"}', "not a roll"),
        (json.dumps({"is": "table/end-turn", "by": "a" * 10_001}), "limit"),
        ('{"is": "table/end-turn", "by"', "cut short"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_command_names_its_cause(data, cause):
    with pytest.raises(engine.BadInput, match=cause):
        read_command(data)


@given(st.integers(0, 10**6))
@settings(max_examples=1_000)
def test_a_mutated_command_is_done_or_refused(seed):
    rng = random.Random(seed)
    raw = json.loads(write_command(rng.choice(EXAMPLES)))
    holder, key = rng.choice(list(places(raw)))
    if rng.random() < 0.2:
        del holder[key]
    else:
        holder[key] = rng.choice(ODD_VALUES)
    try:
        fight = rng.choice(FIGHTS).do(read_command(json.dumps(raw)), [None] * 99, force=rng.random() < 0.5)
    except (engine.BadInput, engine.Refused):
        return
    assert engine.load(engine.save(fight)) == fight
