"""What earlier releases wrote opens whole, and plays on as it would have."""

import gzip
import json

import pytest

import engine
from engine import EndTurn, dice
from engine.commands.edit_map import Draw
from engine.commands.groups import Wake
from engine.formats import backups, links
from engine.formats.commands import read_command
from engine.formats.migrations import current_version
from engine.model.props import Light, Trap
from engine.model.units import Group
from engine.rules.groups import asked_about
from engine.rules.powers.results import Teleport
from tests.support import FIXTURES, lines


def frozen(version):
    return backups.read((FIXTURES / f"format-{version}.inchmat.json").read_bytes())


# Written by the release of format 1, which then refused the first four.
ODD = json.loads(gzip.decompress((FIXTURES / "format-1.odd.json.gz").read_bytes()))
# What the bots of that release did in the next twelve turns of each fight of its export.
DEEDS = json.loads((FIXTURES / "format-1.deeds.json").read_bytes())


def opened(name):
    fight = engine.load(json.dumps(ODD[name]))
    assert fight.cursor == len(ODD[name]["steps"]) == len(fight.moments) - 1
    return fight


@pytest.mark.parametrize(
    ("index", "then"),
    [(0, (3, 70, ("u2",), [0, 17, 28, 61, 0, 17, 26])), (1, (3, 43, ("u1",), [15, 15, 30, 65, 0, 30, 10]))],
)
def test_an_export_and_a_link_play_on_as_they_did_in_their_own_release(index, then):
    for fight in (frozen(1).fights[index], links.from_fragment(ODD["links"][index])):
        for deed in DEEDS[index]:
            fight = fight.do(read_command(json.dumps(deed)), [None] * 99)
        state = fight.state
        assert (state.round, state.rolled, state.active, [unit.hp for unit in state.units.values()]) == then


@pytest.mark.parametrize("name", ["neutrals", "primed"])
def test_a_very_long_line_of_the_log_is_kept_whole(name):
    fight, written = opened(name), [event.get("detail", "") for event in ODD[name]["steps"][0]["events"]]
    assert [event.detail for event in fight.log] == written and max(map(len, written)) > 13_000
    fight = fight.do(engine.Finish())
    assert engine.load(engine.save(fight)) == fight


def test_counters_past_their_limit():
    state = opened("counters").do(engine.mage_wars.Attack("a", "b")).state
    assert state.units["b"].status.attacked == state.turns["a"].main_attacks == 10**12 + 2


def test_walls_past_their_limit_are_kept_but_not_added_to():
    fight = opened("walls")
    assert len(fight.state.board.walls) == 50_003
    assert fight.plan(Draw(walls=((0, 9, 1, 9),))).refusal.code == "limit"
    assert fight.do(engine.Configure(name="Maze")).state.board == fight.state.board


def test_dice_that_are_now_refused_as_unclear_roll_as_they_did():
    a, b = opened("dice").state.units.values()
    rolls = (a.sheet.main.dice, a.sheet.attack_dice, a.sheet.defence_dice, b.effects[0].damage)
    assert rolls == ("3d8 #max", "2d20+4d1", "2d20 #dis", "1d6 #e")
    assert [(roll.low, roll.high) for roll in map(dice.parse, rolls)] == [(3, 24), (6, 44), (2, 40), (1, 6)]


def test_so_do_those_of_a_library_sheet():
    document = json.loads((FIXTURES / "format-1.inchmat.json").read_bytes())
    document["sheets"] = [ODD["dice"]["steps"][0]["patch"][0][1]["sheet"]]
    assert backups.from_document(document).sheets[0].main.dice == "3d8 #max"


def test_a_side_and_a_number_in_capitals_take_their_meaning():
    unit = opened("spelling").state.units["a"]
    assert (unit.side, unit.number("ac"), unit.effects[0].modifiers[0].stat) == ("party", 20, "ac")


def test_a_change_to_a_number_that_the_game_lacks_is_kept_in_the_effects_name():
    effect = opened("spelling").state.units["a"].effects[1]
    assert effect.name.endswith(" luck)") and not effect.modifiers


def test_a_unit_astride_a_wall_steps_off_it_as_the_save_opens():
    fight = opened("astride")
    assert fight.state.units["a"].at == (3, 4) and engine.load(engine.save(fight)) == fight
    assert "A does not fit there, and stands at column 4, row 5." in lines(fight)


def test_format_2_keeps_what_is_pending():
    mages, wands = frozen(2).fights[:2]
    assert (mages.state.origin, mages.state.board.picture.scale) == ((2, 1), 2)
    mages = mages.do(engine.Configure(mat=True)).do(engine.Seat("c", "before", "a")).do(EndTurn("b"))
    assert (mages.state.units["a"].at, mages.state.active) == ((2, 1), ("c",))
    mages = mages.do(engine.Add([engine.Recruit(engine.mage_wars.Sheet("Rat"), id="rat")]))
    assert mages.state.units["rat"].name == "Rat"
    assert wands.do(EndTurn("a")) == wands.redo() and wands.redo().state.units["a"].number("dodge") == 5


def test_format_2_keeps_powers_and_all_that_they_leave():
    mages, wands = frozen(2).fights[2:]
    state, caster = mages.state, mages.state.units["a"]
    kinds = {type(result) for power in caster.sheet.repertoire for result in power.results}
    assert len(kinds) == 14
    assert (caster.cooldowns, caster.used, caster.counters) == ({"Keep": 4}, {"Keep": 1}, {"gems": 2})
    assert (state.zones[0].rounds, state.board.portals[0].rounds, caster.effects[0].shield) == (2, 3, 7)
    assert [unit.summoned.rounds for unit in state.units.values() if unit.summoned] == [2]
    assert caster.status.casting.using.power.name == "Doom" and state.settings.hit_roll == "pools"
    assert wands.state.play.held[0].using.targets == ("c", "c")
    assert wands.do(EndTurn("a")).do(EndTurn("b")).state.units["c"].hp == 20


ANY_GAME = (FIXTURES / "format-2.any-game.inchmat.json").read_bytes()


def test_format_2_keeps_the_rules_of_any_game_and_what_its_turns_have_spent():
    backup = backups.read(ANY_GAME)
    points, sides = backup.fights
    state, (preset,), (sheet,) = points.state, backup.presets, backup.sheets
    ash, fallen, rat = state.units.values()
    assert (preset.name, preset.settings, sheet) == ("Thursdays", state.settings, ash.sheet)
    assert preset.settings.sentence.endswith("each move costs 1 · 2d10 against Guard · squares of 1.5 metres")
    assert (sheet.speed, sheet.darkvision, ash.number("agility"), ash.effects[0].shield) == (7.5, 8, 3, 5)
    assert backup.powers[0].power == sheet.repertoire[0] and sheet.repertoire[0].save == "half"
    assert engine.any_game.budgets_left(state, ash) == {"AP": 1, "Trick": 0, "Focus": 1, "Riposte": 0}
    assert points.plan(engine.any_game.Attack("a", "b")).price == "1 AP, at −2"
    assert (fallen.hp, rat.hp, rat.status.advantage, state.turns["a"].passed[-1]) == (0, 7, "advantage", (0, 2))
    assert points.do(EndTurn("a")) == points.redo() and points.redo().state.active == ("b",)

    assert (sides.state.turns["a"].allowance, sides.state.turns["b"].down) == (12, True)
    # Its side has rolled already, so no dice are asked for.
    sides = sides.do(engine.Add([engine.Recruit(engine.any_game.Sheet("Imp"), id="imp")]))
    assert [slot.units for slot in sides.state.order] == [("a", "b"), ("c", "imp")]


EVENING = (FIXTURES / "format-2.evening.inchmat.json").read_bytes()


def test_format_2_keeps_an_evening_with_its_secrets_lights_traps_and_groups():
    backup = backups.read(EVENING)
    (fight,) = backup.fights
    state, doors = fight.state, fight.state.board.portals
    assert (state.phase, state.campaign, state.is_dark) == ("exploring", f"folder/{state.game}/Bells", True)
    assert [each.text for each in fight.log if each.kind == "outcome"] == [
        "The party wins."
    ] and state.fog.revealed.bit_count() == 267
    assert (doors[2].locked, doors[2].tried, doors[3].open, doors[5].secret) == (True, True, True, True)
    assert [pin.secret for pin in state.pins] == [False, *[True] * 5] and state.board.marks[0].secret
    assert state.lights[-2:] == (Light((10, 16), 2, on=False), Light((3, 4), 3, 0x112233, secret=True, baked=True))
    pit, glyph = state.traps
    assert (pit.armed, pit.secret) == (False, False) and state.zones[0].secret
    assert glyph == Trap((2, 5), "Glyph", 2, 1, "It hums.", (Teleport(),), ("party",), True, leads_to=(14, 5))
    knight, scout, sexton, hound = (state.units[key] for key in ("u1", "u2", "u8", "u11"))
    assert (knight.light, knight.hp, scout.sheet.darkvision, sexton.effects[0].aura) == (5, 44, 6, 4)
    assert (sexton.group.meeting, hound.group) == ("asked", Group("The grave hounds", "due", 3, "The bell-ringers"))
    view = engine.players_view(fight)
    assert view.handout.image in backup.images and {"u8", "u11"} & {each.id for each in view.figures} == {"u8"}

    fight = fight.do(Wake(("The bell-ringers",)))
    assert {unit.id for unit in fight.state.fighters()} == {"u1", "u2", "u3", "u4", "u8", "u9", "u10"}
    while fight.state.round < 3:
        assert not asked_about(fight.state)
        fight = fight.do(EndTurn(fight.state.active[0]))
    assert [group.name for group in asked_about(fight.state)] == ["The grave hounds"]


@pytest.mark.parametrize("name", ["any-game", "evening"])
def test_an_export_of_the_current_format_is_still_written_as_it_was_frozen(name):
    data = (FIXTURES / f"format-{current_version()}.{name}.inchmat.json").read_bytes()
    backup = backups.read(data)
    written = backups.write(
        map(engine.save, backup.fights), backup.sheets, backup.images, backup.powers, backup.presets
    )
    assert json.loads(written) == json.loads(data)


@pytest.mark.parametrize(("index", "then"), [(0, 0.5125), (1, 0.715)])
def test_an_export_is_forecast_much_as_it_was_in_its_own_release(index, then):
    """`then` is the party's share of 400 fights. The bots have changed since, so the fights themselves differ."""
    party = engine.forecast(frozen(1).fights[index], 100)["sides"]["party"]
    assert party["low"] < then < party["high"]
