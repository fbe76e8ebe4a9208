"""Powers in rosters and in the library."""

import json

import pytest

import engine
from engine import entwined, mage_wars
from engine.formats import backups, rosters
from engine.formats.salvage import salvaged
from engine.kernel.game import game_named
from engine.model.effects import Modifier, Resistance
from engine.model.powers import Counter, Power
from engine.powers import Give
from engine.rules.powers.patterns import patterns
from engine.rules.powers.results import Damage, Summon
from tests.support import GAMES, cast

MAGES, WITCHES = map(game_named, GAMES)
KEPT = backups.KeptPower("mage-wars", Power("Zap", (Damage(),)), (Counter("charges", 2),))


def sheet_in(text, game=MAGES):
    return rosters.read(text, game).recruits[0].sheet


@pytest.mark.parametrize("game", [MAGES, WITCHES], ids=GAMES)
def test_a_sheet_with_powers_comes_back_from_a_roster_unchanged(game):
    effect = game.effect("Odd", modifiers=(Modifier(game.stats[0], 0, -50),), bars=("move", "cast"), stacks=False)
    effect = effect.but(resists=(Resistance(""),), boons=("hits",))
    own = (
        {"carried": (mage_wars.Weapon(), mage_wars.Weapon())}
        if game is MAGES
        else {"powers": (entwined.Power(effect),)}
    )
    sheet = {
        "repertoire": (*patterns(game), Power('=É, "x";\t|', (Give(effect),))),
        "counters": (Counter("potions", 0), Counter("3 wishes", 3)),
        "resists": (Resistance("fire", -25), Resistance("", 10)),
        "slots": 0,
    }
    unit = cast(game.key, sheet=sheet | own).state.units["a"]
    roster = rosters.read(rosters.write([unit]), game)
    assert (roster.recruits, roster.marks) == ((engine.Recruit(unit.sheet, "party"),), ())


@pytest.mark.parametrize("game", [MAGES, WITCHES], ids=GAMES)
def test_the_template_has_no_powers_and_no_unused_columns(game):
    header = rosters.template(game).decode().splitlines()[0]
    assert not [word for word in ("repertoire", "counters", "stacks", "shield", "until_attack") if word in header]


def test_the_heading_powers_still_means_armour_powers():
    sheet = sheet_in("name,power,powers_1_effect_name,power 1 activated,powers_2\nAsh,4,Blur,yes,", WITCHES)
    assert (sheet.power, sheet.powers, sheet.repertoire) == (4, (entwined.Power(entwined.Effect("Blur"), True),), ())
    assert sheet_in("name,powers_1\nAsh,none", WITCHES).powers == ()
    assert sheet_in("name,powers_1\nAsh,x") == mage_wars.Sheet("Ash", notes="powers_1: x")


@pytest.mark.parametrize("cell", ["3 potions", "3x potions", "potions x3", "potions (3)", "potions: 3", "potions 3"])
def test_a_counter_in_one_cell(cell):
    assert sheet_in(f"name,counter 1\nAsh,{cell}").counters == (Counter("potions", 3),)


@pytest.mark.parametrize(
    ("cell", "cause"),
    [("Fireball", "write it in the sheet's editor"), ('{"name":"Zap","cooldown":-1}', "Cooldown must be within")],
)
def test_a_cell_that_is_no_power_is_marked(cell, cause):
    roster = rosters.read(f"name\trepertoire_1\nAsh\t{cell}", MAGES)
    (mark,) = roster.marks
    assert mark.text.startswith("Row 2, column “repertoire_1”") and cause in mark.text
    assert not roster.sheets[0].repertoire


@pytest.mark.parametrize(
    ("heading", "cell", "cause"),
    [
        ("repertoire_1", '{"name":"Zap","kind":"wand"}', "Zap cannot be of the kind “wand”"),
        ("repertoire_1", '{"name":"Zap","results":[{"is":"result/push","to":"user"}]}', "cannot push or pull itself"),
        ("counters_1_count", "3", "a slot or charge needs a name"),
        ("resists_1_type", "cheese", "no damage of the type “cheese”"),
    ],
)
def test_a_power_that_cannot_be_played_is_refused_with_its_row(heading, cell, cause):
    with pytest.raises(engine.BadInput, match=f"Row 2, .*{cause}"):
        sheet_in(f"name\t{heading}\nAsh\t{cell}")


def test_a_damaged_power_in_an_export_costs_only_itself():
    document = json.loads(backups.write(powers=[KEPT, KEPT.but(game="entwined", power=Power("Zap", kind="weave"))]))
    with pytest.raises(engine.BadInput, match="Zap cannot be of the kind “weave”"):
        backups.from_document(document)
    assert salvaged(json.dumps(document)) == (backups.Backup(powers=(KEPT,)), ("Lost: 1 power.",))


def test_the_portrait_of_a_summon_is_one_of_a_fights_images():
    call = Power("Call", (Summon(sheet=mage_wars.Sheet("Imp", portrait="imp")),), aim="square")
    assert backups.images_of(cast("mage-wars", sheet={"repertoire": (call,)})) == {"imp"}
