"""Bringing a spreadsheet: its preview, its choices, and a bestiary in the library."""

from engine.formats import backups
from tests.browser.table import expect
from tests.workbooks import workbook

BEASTS = (
    "Monster,HP,Lair\n" + "".join(f"Beast {n},{n},{'marsh' if n % 10 else 'cave'}\n" for n in range(1, 121))
).encode()


def new_sheets(table):
    return [unit.sheet for unit in table.fight().state.units.values()][7:]


def listed(table):
    return table.dialog.locator("li b").all_inner_texts()


def test_the_preview_shows_its_guesses_and_marks_what_it_cannot_read(visit):
    table = visit()
    table.give("foes.csv", b"#,Creature,Size,Health,Colour\n1,Ox,Large,22/30,red\n2,Ooze,varies,9,\n")
    chosen = [option["value"] for option in table.attributes(".choosers option[selected]")]
    assert chosen == ["dropped", "sheet.name", "sheet.size", "sheet.hp", "noted"]
    expect(table.dialog).to_contain_text("Into the notes: “Colour”. Left out: “#”.")
    expect(table.dialog.locator("td.marked")).to_contain_text("varies")
    expect(table.dialog).to_contain_text("Row 3, column “Size”")
    expect(table.dialog.locator(".results")).to_contain_text("22/30")
    table.press("Foes: switch the side of Ox", "Import")
    assert [(s.name, s.size, s.notes) for s in new_sheets(table)] == [
        ("Ox", 2, "Colour: red"),
        ("Ooze", 1, "Size: varies"),
    ]
    assert [(unit["side"], unit["hp"]) for unit in table.units() if unit["name"] in ("Ox", "Ooze")] == [
        ("party", 22),
        ("foes", 9),
    ]


def test_choices_are_remembered_for_the_next_file_with_those_headings(visit):
    table = visit()
    table.give("a.csv", b"Name,Grit,Speed,Qty\nRat,1d1000+1000,9,3\n")
    expect(table.dialog).to_contain_text("No column is taken for HP, so each has 30.")
    table.choose("Column Grit", "HP")
    expect(table.dialog.locator(".results")).to_contain_text("1500")
    table.press("Rolled", "Metres", "Import")
    table.reload()
    table.give("b.csv", b"qty,name,speed,grit\n1,Bat,3,1d4+2000\n")
    expect(table.button("Rolled")).to_have_attribute("aria-pressed", "true")
    table.press("Import")
    assert [(s.hp // 1001 > 0, s.speed) for s in new_sheets(table)] == [(True, 30)] * 3 + [(True, 10)]
    table.give("feet.csv", b"Name,Grit,Speed,Qty\nElk,5,40 ft,1\nYak,5,20,1\n")
    expect(table.button("Feet")).to_have_attribute("aria-pressed", "true")
    table.give("c.csv", b"Name,Grit\nOwl,7\n")
    expect(table.dialog).to_contain_text("Into the notes: “Grit”.")


def test_what_is_ambiguous_stops_the_import_until_the_gm_settles_it(visit):
    table = visit()
    table.give("a.csv", b"Name,HP,HP\nRat,2,5\nOx,9,41.000\n")
    table.press("Import")
    expect(table.dialog.locator(".message")).to_contain_text("are the same field")
    table.choose("Column HP", "Current HP")
    table.press("Import")
    expect(table.dialog.locator(".message")).to_contain_text("Row 3, column “HP”: “41.000” could mean 41000 or 41")
    table.press("Leave out 1 row")
    assert [(s.name, s.hp) for s in new_sheets(table)] == [("Rat", 5)] and table.hp("Rat") == 2


def test_a_bestiary_goes_into_the_library_and_is_searched_there(visit):
    table = visit()
    table.give("bestiary.csv", BEASTS)
    table.press("Import")
    expect(table.dialog).to_contain_text("120 new sheets in your library.")
    expect(table.dialog).to_contain_text("20 of 120")
    assert len(table.units()) == 7
    table.fill("Search the library", "cave 11")
    assert listed(table) == ["Beast 110"]
    table.press("Add 1 Beast 110", "Done")
    assert table.hp("Beast 110") == 110
    table.press("Menu", "Encounters")
    assert len(backups.read(table.download("Export everything")).sheets) == 120


def test_a_bestiary_overwrites_nothing_and_can_be_taken_out_again(visit):
    table = visit()
    for _ in range(2):
        table.give("a.csv", b"Name,HP\nZog,5\nZog,6\nZog,5\nBig Zog,9\n")
        table.press("The library", "Import")
        table.fill("Search the library", "zog")
        assert listed(table) == ["Zog", "Zog (2)", "Big Zog"]
    expect(table.dialog).to_contain_text("0 new sheets")
    table.give("bestiary.csv", BEASTS)
    table.press("Import", "Take them out")
    assert listed(table)[:3] == ["Big Zog", "Zog", "Zog (2)"]
    table.give("bestiary.csv", BEASTS)
    table.press("Import")
    table.fill("Search the library", "marsh")
    table.press("Delete all 108", "Delete them")
    expect(table.dialog).to_contain_text("No sheet matches.")
    table.press("Put them back")
    expect(table.dialog).to_contain_text("20 of 108")


def test_what_cannot_be_read_waits_for_an_answer_for_one_cell_or_for_all(visit):
    table = visit()
    table.give("a.csv", b"Name,HP,Hidden\nRat,,no\nBat,#REF!,no\nOx,0,maybe\nImp,4,no\n")
    table.press("Import")
    expect(table.dialog).to_contain_text("1 creature for this encounter, and 3 rows waiting")
    table.fill("All 3 under “HP”", "2")
    table.fill("HP of Ox", "lots")
    expect(table.dialog).to_contain_text("“lots” must be a number")
    table.fill("HP of Ox", "22/30")
    table.press("Hidden of Ox: hidden", "Foes: switch the side of Imp", "Import")
    units = list(table.fight().state.units.values())[7:]
    assert [(unit.name, unit.hp, unit.hidden) for unit in units] == [
        ("Rat", 2, False),
        ("Bat", 2, False),
        ("Ox", 22, True),
        ("Imp", 4, False),
    ]


def test_a_list_with_no_hp_can_have_them_typed_and_its_first_row_made_a_unit(visit):
    table = visit()
    table.give("a.csv", b"Heron,Monster,Marsh\nTeck,Guide,Ferry\n")
    expect(table.dialog).to_contain_text("Row 1 is taken for the headings")
    table.choose("The headings are in", "No row")
    table.press("Type their HP")
    table.fill("HP of Heron", "7")
    table.fill("HP of Teck", "5")
    table.press("Import")
    assert (table.hp("Heron"), table.hp("Teck")) == (7, 5)


def test_rolled_initiative_is_set_aside_unless_the_gm_says_that_it_is_bonuses(visit):
    table = visit("any-game")
    table.give("a.csv", b"# Tuesday\nName,HP,Init\nRat,2,18\n")
    expect(table.dialog).to_contain_text("Not creatures: row 1 “# Tuesday”.")
    table.press("They are bonuses", "Import")
    assert list(table.fight().state.units.values())[-1].sheet.initiative == 18


def test_another_sheet_or_encoding_can_be_chosen_where_the_first_has_no_table(visit):
    table = visit()
    table.give("a.xlsx", workbook(Notes=[("Read me, first.",)], Foes=[("Name", "HP"), ("Rat", 2)]))
    table.choose("Sheet", "Notes")
    table.press("Import")
    expect(table.dialog.locator(".message")).to_contain_text("“name” heading")
    table.choose("Sheet", "Foes")
    table.press("Import")
    table.give("a.txt", "Name,HP\nВолк,11\n".encode("utf-16-le"))
    expect(table.dialog).to_contain_text("bytes that are not text")
    table.choose("Encoding, if letters look wrong", "Unicode (UTF-16)")
    table.press("Import")
    assert (table.hp("Rat"), table.hp("Волк")) == (2, 11)
