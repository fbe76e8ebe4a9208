import csv
import io
import random
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import engine
from engine.formats import rosters
from engine.kernel.game import TITLES, game_named
from tests.support import ROOT

MAGES = game_named("mage-wars")
CLEAN = "name,side,count,hp,speed,main\nZoë,party,1,41,12,large\nGoblin,foes,6,9,11,small\n"


def read(data, game=MAGES):
    return rosters.read(data, game).recruits


def test_a_clean_roster():
    zoe, goblins = read(CLEAN)
    assert (zoe.sheet.name, zoe.side, zoe.sheet.hp, zoe.sheet.speed, zoe.sheet.main.size, goblins.count) == (
        "Zoë",
        "party",
        41,
        12,
        "large",
        6,
    )
    assert read('name,hp\n"Old\ndragon","1,250"')[0].sheet == engine.mage_wars.Sheet("Old dragon", 1250)
    assert read("Name\nOrc")[0].sheet == engine.mage_wars.Sheet("Orc")
    assert read("name,speed\nOrc,9", game_named("entwined"))[0].sheet.move == 9


@pytest.mark.parametrize(
    "saved",
    [
        *(CLEAN.replace(",", separator) for separator in (";", "\t", "|", ", ")),
        *(CLEAN.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "cp1252")),
        CLEAN.replace("\n", "\r").encode("mac-roman"),
        CLEAN.replace("\n", "\r\n\r\n"),
        CLEAN.replace("\n", ",,\n") + ",,,,\n",
        "sep=;\n" + CLEAN.replace(",", ";").replace("41", "41,0"),
        f"```csv\n{CLEAN}```\n",
        CLEAN + "Total,,7,50,23,\n",
        CLEAN.replace("foes", "Foes."),
        "Friday's fight, by name\n\n" + CLEAN,
        CLEAN.replace("41", "41.0").replace("party", "Party ").replace("large", "LARGE"),
        "Main,SPEED, HP ,Count,Side,Name\nlarge,12,41,,party,Zoë\nsmall,11,9,6,foes,Goblin",
    ],
)
def test_a_roster_as_people_save_it_reads_like_a_clean_one(saved):
    assert read(saved) == read(CLEAN)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252", "mac-roman"])
@pytest.mark.parametrize("name", ["Orc", "João", "Bär", "Dáin", "Óin", "Señor Muñoz", "Ragnar’s wolf", "Éé", "#1 (+2)"])
def test_names_survive_each_encoding(name, encoding):
    end = "\r" if encoding == "mac-roman" else "\r\n"
    for text in (CLEAN.replace("Zoë", name), "name,weapon,notes\n" + f"{name},(2d6+1)*2,+1/-2 [*]\n" * 30):
        assert read(text.replace("\n", end).encode(encoding)) == read(text)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf", "empty"),
        (b"PK\x03\x04\x14\0\x06\0", "workbook"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0", "workbook"),
        (bytes(range(256)) * 4, "not a kind of file"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bytes_that_are_no_roster_are_refused(data, cause):
    with pytest.raises(engine.BadInput, match=cause):
        read(data)


def test_saves_and_pasted_cells_need_only_the_standard_library():
    program = """
import engine
from engine.formats import rosters, salvage
from engine.samples import sample
fight = engine.load(engine.save(sample("entwined")))
assert salvage.salvaged(engine.save(fight)[:-1]) and rosters.read("name\\nOrc", game_named("entwined")).recruits
"""
    subprocess.run(
        [sys.executable, "-S", "-c", f"from {game_named.__module__} import game_named{program}"], cwd=ROOT, check=True
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (CLEAN.replace("41", "41/30"), "Row 2, column “hp”: “41/30” could have 41 or 30 as its full HP"),
        (CLEAN.replace("41", "lots"), "Row 2, column “hp”: “lots” must be a number."),
        (CLEAN.replace("41", "1,250"), "Row 2, column 7: “large” has no heading"),
        (CLEAN.replace("41", "41.000"), "Row 2, column “hp”.*41000 or 41"),
        (CLEAN.replace("Zoë", "Zoë, the Bold"), "Row 2"),
        (CLEAN.replace("Zoë", '"Zoë'), "Row 2.*quotation mark"),
        (CLEAN.replace("speed", "HP"), "same field"),
        (CLEAN.replace(",6,", ",1000,"), "limit of 1,000"),
        ("hp,speed\n1,2", "“name” heading"),
        ("Dear Ash, I write\nto you, as ever", "“name” heading"),
        ("name,hp\n", "no creatures"),
    ],
)
def test_what_is_ambiguous_gets_its_row_column_and_cause(text, cause):
    with pytest.raises(engine.BadInput, match=cause):
        read(text)


def test_sides_and_weapons_as_people_write_them():
    (tom,) = read("Name,Side,Weapon,Damage\nTom,PC,Mace,1d8+2")
    assert (tom.side, tom.sheet.main) == ("party", engine.mage_wars.Weapon("Mace", dice="1d8+2"))
    assert read("Name,Weapon\nTom,Mace (1d8+2)")[0].sheet == tom.sheet
    assert read("Name,Weapon\nTom,Knife 3d6", game_named("entwined"))[0].sheet.weapons == (
        engine.entwined.Weapon("Knife", dice=3),
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (CLEAN.replace("12", "lots"), "Row 2, column “speed”: “lots” must be a number or a length, such as 30 feet."),
        (CLEAN.replace("41", "4.5"), "Row 2, column “hp”: “4.5” is rounded down."),
        ("name,main,damage\nA,1d8,1d6", "Row 2, column “damage”: “1d6” is overruled by the 1d8 of an earlier column."),
        (CLEAN.replace("Goblin", ""), "Row 3, column “name”: it has no name, so it is left out."),
    ],
)
def test_what_cannot_be_read_is_marked_with_its_row_column_and_cause(text, cause):
    assert [mark.text for mark in rosters.read(text, MAGES).marks] == [cause]


@pytest.mark.parametrize("key", TITLES)
def test_an_export_reads_back_the_same_and_holds_no_formula(key):
    game = game_named(key)
    odd = [game.sheet(name, notes='+1, "a"\nb') for name in ("=1+1", "'=2", "@x", "-y", "'plain", "none")]
    recruits = [
        engine.Recruit(game.fitted(sheet), "party", hp=1, hidden=True) for sheet in (*game.forms.starters, *odd)
    ]
    exported = rosters.write(engine.Fight.of(engine.new_encounter(key)).do(engine.Add(recruits)).state.units.values())
    roster = rosters.read(exported, game)
    assert (roster.recruits, roster.marks) == (tuple(recruits), ())
    cells = [cell for row in csv.reader(io.StringIO(exported.decode("utf-8-sig"))) for cell in row]
    assert not [cell for cell in cells if cell[:1] in tuple("=+-@") and not cell[1:].isdigit()]
    assert sum(recruit.count for recruit in read(rosters.template(game), game)) == 8


@given(st.integers(0, 10**6), st.sampled_from(["mage-wars", "entwined"]))
@settings(max_examples=300)
def test_a_mutated_roster_plays_or_is_refused(seed, key):
    rng, game = random.Random(seed), game_named(key)
    data = bytearray(rosters.template(game))
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(data))
        data[at : at + rng.choice((0, 1, 6))] = rng.choice(
            (b"", b",", b'"', b"\n", b"-", b"9", b"\xff", b"\0", b"none", b"_")
        )
    try:
        recruits = read(bytes(data), game)
    except engine.BadInput as error:
        assert str(error)
    else:
        fight = engine.Fight.of(engine.new_encounter(key)).do(engine.Add(recruits)).do(engine.Start(), force=True)
        assert len(engine.load(engine.save(fight)).state.units) == sum(recruit.count for recruit in recruits)


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize(
    ("text", "row"),
    [
        ('name,hp,notes/Ash,10,"big/Orc,12,x/Rat,3,y', 2),
        ('name,hp,colour/Ash,10,"big/Orc,12,x/Rat,3,y/', 2),
        ('name,hp,notes/Ash,10,"big/Orc,12,"x"/Rat,3,y', 2),
        ('name,hp,notes/Ash,10,"big/Orc,12,"tall/Rat,3,y', 2),
        ('name,hp,notes/Ash,10,"two/lines"/Orc,12,"x', 3),
        ('name/"Ash/Orc/Rat', 2),
    ],
)
def test_an_unclosed_quotation_mark_is_refused_with_its_row(text, row, separator):
    with pytest.raises(engine.BadInput, match=f"Row {row} opens a quotation mark"):
        read(text.replace("/", "\n").replace(",", separator))


def test_quotation_marks_that_are_closed_or_inside_a_cell_are_read():
    rows = read('name,notes\nAsh,"big,\n""bad"""\nOrc,6\'2" tall\nRat,y')
    assert [recruit.sheet.notes for recruit in rows] == ['big,\n"bad"', "6'2\" tall", "y"]


@pytest.mark.parametrize(
    ("cell", "name", "dice"),
    [
        ("4d6+2", "Sword", "4d6+2"),
        ("D8", "Sword", "D8"),
        ("4 d 6", "Sword", "4 d 6"),
        ("4dF", "Sword", "4dF"),
        ("(2d6+1)*2", "Sword", "(2d6+1)*2"),
        ("5", "Sword", "5"),
        ("Axe 4d6+2", "Axe", "4d6+2"),
        ("4d6 + 2 Axe", "Axe", "4d6 + 2"),
        ("Axe +1 (1d8)", "Axe +1", "1d8"),
        ("Sword of Doom", "Sword of Doom", "2d6"),
    ],
)
def test_dice_in_a_weapons_cell_are_its_dice(cell, name, dice):
    assert read(f"name,weapon\nAsh,{cell}")[0].sheet.main == engine.mage_wars.Weapon(name, dice=dice)


@pytest.mark.parametrize(("cell", "name", "dice"), [("4d6", "Sword", 4), ("d6", "Sword", 1), ("Axe (3D6)", "Axe", 3)])
def test_d6s_in_an_entwined_weapons_cell_are_its_dice(cell, name, dice):
    (ash,) = read(f"name,weapon\nAsh,{cell}", game_named("entwined"))
    assert ash.sheet.weapons == (engine.entwined.Weapon(name, dice=dice),)


@pytest.mark.parametrize(
    ("key", "cell", "cause"),
    [
        ("entwined", "4d6+2", "number of d6s"),
        ("entwined", "Axe 1d8", "number of d6s"),
        ("mage-wars", "Axe (2d6)+3", "sum after"),
        ("mage-wars", "Axe 2d6 x 2", "sum after"),
        ("mage-wars", "Axe 3+2d6", "sum before"),
        ("mage-wars", "Axe 2d6 max", "“max” is not dice notation"),
    ],
)
def test_a_weapons_cell_that_cannot_be_read_whole_is_asked_about(key, cell, cause):
    with pytest.raises(engine.BadInput, match=f"Row 2, column “weapon”.*{cause}"):
        read(f"name,weapon\nAsh,{cell}", game_named(key))
