"""A roster's file: its encoding, or its workbook's sheets."""

import datetime
import io
import random
import zipfile

import pytest

import engine
from engine.formats import rosters
from engine.formats.text import ENCODINGS
from engine.kernel.game import game_named
from tests.workbooks import workbook

ANY = game_named("any-game")
FOES = [("Name", "HP", "Hidden", "Speed"), ("Tröll", 41, True, 7.5), ("Orc", 9.0, False, "9 m")]


def names(table):
    return [cells[0] for _, cells in table.rows]


def edited(data, old, new):
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as before, zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as after:
        for name in before.namelist():
            after.writestr(name, before.read(name).replace(old, new))
    return out.getvalue()


@pytest.mark.parametrize("odd", ["−1", "✓", "Гоблин", "한", "🐺"])
@pytest.mark.parametrize("rows", [1, 5, 40])
def test_valid_utf8_is_always_utf8(odd, rows):
    data = (f"Name,HP,Notes\nBjörn,24,{odd}\n" + "Wolf,11,\n" * rows).encode()
    assert rosters.read(data, ANY).sheets[0].name == "Björn"


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_each_encoding_can_be_chosen(encoding):
    name = next(
        each for each in ("Волк", "Łoś", "狼", "늑대", "Λύκος", "זאב", "ذئب", "หมา", "Bär") if holds(encoding, each)
    )
    source = rosters.Source(f"Name,HP\r\n{name},11\r\n".encode(encoding))
    assert source.has_encoding and names(source.table(ANY, encoding=encoding)) == [name]


def holds(encoding, text):
    return text.encode(encoding, "replace").decode(encoding) == text


def test_a_workbook_reads_as_its_cells_would_be_pasted():
    pasted = "Name\tHP\tHidden\tSpeed\nTröll\t41\tTRUE\t7.5\nOrc\t9\tFALSE\t9 m"
    assert rosters.read(workbook(Foes=FOES), ANY) == rosters.read(pasted, ANY)


def test_the_sheet_with_a_roster_is_offered_first_and_the_others_are_named():
    data = workbook(Notes=[("Read me first",)], Empty=[], Foes=FOES, Party=[("Name", "HP"), ("Ash", 22)])
    source, roster = rosters.Source(data), rosters.read(data, ANY)
    assert (list(source.sheets), source.first_sheet(ANY)) == (["Notes", "Foes", "Party"], "Foes")
    assert [mark.text for mark in roster.marks] == ["The workbook has more creatures, in “Party”."]
    assert names(source.table(ANY, "Party")) == ["Ash"]


def test_a_formula_gives_its_saved_result_or_is_asked_about():
    data = workbook(Foes=[("Name", "HP", "Qty"), ("Orc", 9, "=1+2")])
    with pytest.raises(engine.BadInput, match=r"Row 2, column “Qty”.*not been worked out"):
        rosters.read(data, ANY)
    saved = edited(edited(data, b"<v />", b"<v></v>"), b"<v></v>", b"<v>3</v>")
    assert rosters.read(saved, ANY).units == 3


@pytest.mark.parametrize(
    ("value", "shown_as"),
    [(datetime.datetime(2024, 3, 22), "d-mmm"), (0.5, "0%"), (datetime.time(10, 30), "h:mm"), ("#REF!", "General")],
)
def test_hp_that_the_spreadsheet_has_made_something_else_are_asked_about(value, shown_as):
    def change(book):
        book["Foes"]["B2"].number_format = shown_as

    with pytest.raises(engine.BadInput, match="Row 2, column “HP”"):
        rosters.read(workbook(change, Foes=[("Name", "HP"), ("Orc", value)]), ANY)


def test_merged_cells_formats_and_decimals_keep_their_meaning():
    def change(book):
        book["Foes"].merge_cells("C2:C3")
        book["Foes"]["D2"].number_format = '0" m"'

    rows = [("Name", "HP", "Side", "Speed"), ("Ash", 12.125, "party", 3), ("Bo", 9)]
    roster = rosters.read(workbook(change, Foes=rows), ANY)
    assert [(r.sheet.hp, r.side, r.sheet.speed) for r in roster.recruits] == [(12, "party", 10), (9, "party", None)]


def test_a_workbook_past_a_limit_is_refused():
    def change(book):
        book["Foes"]["XFD1000000"] = "far"

    assert rosters.read(workbook(Foes=FOES), ANY).units == 2
    with pytest.raises(engine.BadInput, match="limit of 2,000,000 cells"):
        rosters.read(workbook(change, Foes=FOES), ANY)
    with pytest.raises(engine.BadInput, match="limit of 30 MB"):
        rosters.read(edited(workbook(Foes=FOES), b"<sheetData>", b"<sheetData>" + b" " * 31_000_000), ANY)


def test_a_damaged_workbook_is_read_or_refused_in_words():
    rng, data, refused = random.Random(3), workbook(Foes=FOES), 0
    for _ in range(40):
        at = rng.randrange(4, len(data))
        try:
            assert rosters.read(data[:at] + rng.randbytes(3) + data[at + 3 :], ANY).units == 2
        except engine.BadInput as error:
            refused += "damaged" in str(error)
    assert refused
