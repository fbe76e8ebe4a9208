"""A roster's number is read or asked for, never made up, and no row vanishes without a word."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import engine
from engine import dice
from engine.formats import rosters
from engine.kernel.game import game_named

MAGES, WITCHES, ANY = map(game_named, ("mage-wars", "entwined", "any-game"))
METRIC = ANY.under(ANY.settings(square=1.5, unit="metres"))


def read(text, game=ANY):
    return rosters.read(text.replace(" / ", "\n"), game)


def one(heading, cell, game=ANY):
    return rosters.read(f"Name\t{heading}\tNotes\nOrc\t{cell}\tx", game)


def fields(roster, *names):
    return [tuple(getattr(sheet, name) for name in names) for sheet in roster.sheets]


def previewed(text, answers=None, game=ANY, **choices):
    table = rosters.table_in(text.replace(" / ", "\n"), game)
    return rosters.roster_of(table, rosters.guess(table, game)._replace(**choices), game, answers)


@pytest.mark.parametrize(
    ("heading", "cell", "field", "value"),
    [
        ("HP", "12+5", "hp", 17),
        ("Trefferpunkte", "2W6+2", "hp", 9),
        ("Хиты", "11", "hp", 11),
        ("AC", "12+2", "defence", 14),
        ("AC", "7 [12]", "defence", 12),
        *(("Init", cell, "initiative", n) for cell, n in (("2.14", 2), ("-1.08", -1), ("12 (+2)", 2), ("+18", 18))),
        *(("Init", cell, "initiative", -1) for cell in ("(1)", "1-")),
        ("Attack", "+1 longsword +7 (1d8+4)", "attack", 7),
        ("Attack", "Axe +4 (5)", "damage", "5"),
        ("Attack", "bite +4 (1d6+2 plus 1d4 fire)", "damage", "1d6+2 + 1d4"),
        *(("VD", cell, "speed", 50) for cell in ("15 m (10 c)", "10 c", "15 mètres")),
        *(("Speed (m)", cell, "speed", 25) for cell in ("７．５", "7.5E+00")),
        ("Traits", "Rare, CE, Huge, Ooze", "size", 3),
        ("Taille", "G", "size", 2),
        ("Size", "10x10", "size", 2),
        ("Senses", "blindsight 10 ft., darkvision 120 ft., passive Perception 11", "darkvision", 24),
        ("Sinne", "Dunkelsicht 18 m", "darkvision", 12),
    ],
)
def test_what_can_be_read_is_read(heading, cell, field, value):
    roster = one(heading, cell)
    assert (fields(roster, field), roster.marks) == ([(value,)], ())


@pytest.mark.parametrize(
    ("cell", "low", "high"),
    [
        *((f"1d8+3{tail}", 4, 11) for tail in ("/19-20", "/19–20/x2", "/×3", " (19-20/x2)", " 18-20", "/20", " S")),
        *((cell, 4, 11) for cell in ("1d8+3 (1d10+3)", "1d8+3 (7)", "1W8+3", "7 (1d8+3) or 8 (1d10+3)")),
        *((cell, 3, 18) for cell in ("2d6 slashing + 1d6 fire", "7 (2d6) cold plus 3 (1d6) fire", "2d6 (+1d6 fire)")),
        ("1d6+2/18-20 plus 1d6 fire", 4, 14),
    ],
)
def test_damage_rolls_what_the_cell_means(cell, low, high):
    roll = dice.parse(one("Damage", cell).sheets[0].damage)
    assert (roll.low, roll.high) == (low, high)


UNREADABLE = {
    "HP": ("", "-", "0", "#REF!", "#BEZUG!", "50%", "10 per level", "8 HD", "10-15", "1.2k", "22-Mar", "2024-03-22"),
    "AC": ("-", "10 + Dex", "leather", "1d6", "12-14", "14.5", "#N/A"),
    "Damage": ("-", "1d6+STR", "1d8 x3", "1d8/3", "1d6-1d8", "+3", "by weapon", "1d8 (2d6 fire)", "2024-01-06"),
    "Attack": ("+5, 1d6+STR",),
    "Hidden": ("?", "maybe", "DC 15", "#N/A"),
    "Qty": ("2-8", "some", "1 dozen", "1 per PC"),
}


@pytest.mark.parametrize(("heading", "cell"), [(top, cell) for top, cells in UNREADABLE.items() for cell in cells])
@pytest.mark.parametrize("rows", [1, 4])
def test_a_vital_cell_that_cannot_be_read_is_asked_about(heading, cell, rows):
    with pytest.raises(engine.BadInput, match=f"Row 2, column “{heading}”"):
        rosters.read(f"Name\t{heading}\tNotes\n" + f"Orc\t{cell}\tx\n" * rows, ANY)


def test_a_gap_in_a_column_of_defence_or_damage_is_asked_about_and_an_empty_column_is_marked():
    roster = previewed("Name,AC,Damage / Ash,15, / Orc,,1d8")
    assert [(doubt.row, doubt.column, doubt.suggestions) for doubt in roster.doubts] == [
        (2, 2, ("1d6", "0")),
        (3, 1, ("10",)),
    ]
    assert [mark.text for mark in read("Name,AC / Ash, / Orc,").marks] == [
        "The column “AC” is empty, so each creature has the default."
    ]


def test_an_answer_stands_in_for_its_cell_which_goes_into_the_notes():
    text = "Name,HP,Hidden / Ash,lots,no / Orc,9,maybe / ,4,"
    assert [mark.place for mark in (*previewed(text).doubts, *previewed(text).marks)] == [(0, 1), (1, 2), (2, 0)]
    roster = previewed(text, {(0, 1): "22/30", (1, 2): "hidden", (2, 0): "Rat"})
    assert [(r.sheet.name, r.sheet.hp, r.hp, r.hidden, r.sheet.notes) for r in roster.recruits] == [
        ("Ash", 30, 22, False, "HP: lots"),
        ("Orc", 9, None, True, "Hidden: maybe"),
        ("Rat", 4, None, False, ""),
    ]
    assert [doubt.row for doubt in previewed(text, {(0, 1): "more"}).doubts] == [2, 3]


@pytest.mark.parametrize(
    ("heading", "yes", "no"),
    [
        *(("Hidden", *pair) for pair in (("WAHR", "FALSCH"), ("VRAI", "FAUX"), ("ИСТИНА", "ЛОЖЬ"), ("1.0", "0.0"))),
        ("Versteckt", "ja", "nein"),
        ("Hidden?", "✓", ""),
        ("Visible", "no", "yes"),
        ("Visible", "", "x"),
        ("Status", "hidden", "visible"),
    ],
)
def test_hidden_is_read_in_a_spreadsheets_own_words(heading, yes, no):
    assert [recruit.hidden for recruit in read(f"Name,{heading} / Spy,{yes} / Orc,{no}").recruits] == [True, False]


def test_a_damage_bonus_in_a_column_of_its_own_is_added_once():
    text = "Name,Damage,Dmg Mod / Ash,1d8,3 / Bo,1d8+3,+3 / Cy,2d4,-1"
    assert [sheet.damage for sheet in read(text).sheets] == ["1d8+3", "1d8+3", "2d4-1"]
    assert read(text, MAGES).sheets[0].main.dice == "1d8+3"
    assert [doubt.column for doubt in previewed("Name,Damage,Dmg Mod / Ash,1d8+1,3").doubts] == [2]


def test_counts_that_all_differ_are_not_taken_for_the_numbers_of_rows():
    assert (read("Name,No. / Rat,3 / Ox,1 / Bat,6").units, read("Name,No. / Rat,2 / Ox,1 / Bat,3").units) == (10, 3)


def test_a_count_of_0_is_marked():
    assert [mark.row for mark in read("Name,Qty / Rat,0 / Ox,1").marks] == [2]


def test_a_count_of_dice_is_averaged_or_rolled():
    text = "Name,Qty / Rat,2d4"
    assert read(text).units == 5
    assert {previewed(text, seed=seed).units for seed in range(200)} == set(range(2, 9))


def test_hp_for_each_unit_must_be_as_many_as_the_units():
    assert [recruit.sheet.hp for recruit in read('Name,HP / Rat,"5, 7"').recruits] == [5, 7]
    with pytest.raises(engine.BadInput, match="one for each creature"):
        read('Name,Qty,HP / Rat,3,"5, 7"')


def test_one_odd_cell_costs_only_its_own_size():
    roster = read("name;type / Wyrm;Huge dragon / Imp;Smal fiend / Brute;Large giant")
    assert (fields(roster, "size"), [mark.row for mark in roster.marks]) == ([(3,), (1,), (2,)], [3])


@pytest.mark.parametrize(("cells", "bonuses"), [((18, 17), [0, 0]), ((3, 1), [3, 1]), ((12, 0), [12, 0])])
def test_initiative_that_is_already_rolled_is_no_bonus(cells, bonuses):
    roster = read("Name,Init / Ash,{} / Orc,{}".format(*cells))
    assert [sheet.initiative for sheet in roster.sheets] == bonuses


@pytest.mark.parametrize(
    ("heading", "cells", "sides"),
    [
        ("Side", "PC ally NPC enemy boss", "party party neutral foes foes"),
        ("Side", "PC NPC Wolves", "party foes Wolves"),
        ("Seite", "Spieler Verbündeter Gegner", "party party foes"),
        ("Type", "PC Ally Undead", "party party foes"),
    ],
)
def test_words_for_sides(heading, cells, sides):
    roster = read(" / ".join((f"Name,{heading}", *(f"Ash,{cell}" for cell in cells.split()))))
    assert [recruit.side for recruit in roster.recruits] == sides.split()


@pytest.mark.parametrize(
    ("text", "distances"),
    [
        ("Speed,Range / A,30 ft,60", [(9, 18)]),
        ("Speed (ft),Range / A,30,60", [(9, 18)]),
        ("Speed,Range / ,ft,m / A,10,60", [(3, 60)]),
        ("Speed,Range / A,30,60", [(9, 18)]),
        ("Speed,Range / A,9,30", [(9, 30)]),
        ("Speed,Range / A,30 ft,60 / B,9 m,60", [(9, 18), (9, 60)]),
        ("Speed,Range / A,6 squares,10", [(9, 15)]),
        ("Speed,Range,Senses / A,,5,darkvision 60 ft.", [(None, 1.5)]),
    ],
)
def test_a_bare_distance_is_in_the_unit_of_its_neighbours(text, distances):
    assert fields(read(f"Name,{text}", METRIC), "speed", "range") == distances


@pytest.mark.parametrize(
    ("game", "rows"),
    [(METRIC, "A,9,30 ft"), (METRIC, "A,30 ft,1.5"), (METRIC, "A,30 ft, / B,9 m, / C,,12"), (ANY, "A,9, / B,6,")],
)
def test_a_bare_distance_whose_unit_is_not_plain_is_asked_about(game, rows):
    text = f"Name,Speed,Range / {rows}"
    with pytest.raises(engine.BadInput, match="names no unit"):
        read(text, game)
    assert not previewed(text, game=game, unit="metres").doubts


def test_nobody_in_entwined_walks_30_squares():
    assert fields(read("Name,Speed / Ash,30 / Orc,20", WITCHES), "move") == [(6,), (4,)]


WORDS = ("Monster", "Actor", "Hero", "Guide", "Player", "Size", "Melee", "Armor", "Total", "Mill", "7", "")


@given(
    st.sampled_from(("label,role,lair", "Name,Role,Lair", "who is,job,home", "")),
    st.lists(st.tuples(st.sampled_from(WORDS), st.sampled_from(WORDS)), min_size=1, max_size=7),
    st.sampled_from((MAGES, WITCHES, ANY)),
)
@settings(max_examples=300)
def test_no_row_vanishes_without_a_word(header, rows, game):
    lines = [*filter(None, [header]), *(f"Ash {'ABCDEFG'[at]},{a},{b}" for at, (a, b) in enumerate(rows))]
    try:
        roster = rosters.read("\n".join(lines), game)
    except engine.BadInput:
        return
    said = {mark.row for mark in roster.marks} - ({1} if header else set())
    assert len(roster.sheets) + len(said) >= len(rows)


def test_a_row_with_the_word_monster_is_not_the_header():
    text = "label,role,lair / Marla,Merchant,Mill / The Heron,Monster,Marsh / Ull,Actor,Abbey"
    assert fields(read(text), "name") == [("Marla",), ("The Heron",), ("Ull",)]


def test_the_gm_can_say_where_the_headings_are():
    source = rosters.Source("Heron,Monster,Marsh\nTeck,Guide,Ferry")
    assert source.table(ANY).remarks == [(1, "Row 1 is taken for the headings, and not for a creature.")]
    assert [cells[0] for _, cells in source.table(ANY, header=0).rows] == ["Heron", "Teck"]


def test_comments_titles_and_totals_are_no_units_and_are_named():
    roster = read("# Tuesday, by name / Fen / Name,HP / #Orc,5 / #1 Guard,4 / // old / Total,4")
    assert (fields(roster, "name"), [number for number, _ in roster.skipped]) == ([("#1 Guard",)], [1, 2, 4, 6, 7])


@pytest.mark.parametrize(
    "text", ['{\n"name": "A",\n"hp": 3\n}', '[\n{"name":"A"},\n{"name":"B"}]', '"characters": [\n1']
)
def test_json_is_refused(text):
    with pytest.raises(engine.BadInput, match="JSON"):
        read(text)


def test_speeds_with_exponents_are_taken_in_the_same_unit_as_plain_ones():
    assert fields(read("Name,Speed / Orc,3.0E+01 / Elf,2.5E+01"), "speed") == [(30,), (25,)]
