"""What a print's PDF holds: true inches, and on the players' copy no secret."""

import io
import itertools
import os
import shutil
import subprocess

import pytest
from PIL import Image
from playwright.sync_api import expect
from pypdf import PdfReader

import engine
from engine.board.board import Picture
from engine.formats import backups, saves
from tests.support import ROOT, fighting

PRINTING = "window.print = () => { window.printed = true; };"
SYSTEM_PYTHON = "/usr/bin/python3"


def test_the_browsers_own_print_never_repeats_the_last_secrets(visit):
    table = visit(script=PRINTING)
    for afterwards in (
        lambda: table.page.evaluate("dispatchEvent(new Event('afterprint'))"),
        lambda: table.keys("Control"),
    ):
        table.menu("Print")
        table.choose("Print", "Paper miniatures")
        table.press("GM's copy", "Print")
        expect(table.page.locator("#paper")).to_contain_text("Old Vesna")
        afterwards()
        expect(table.page.locator("#paper")).to_be_empty()


def printed(table, what, size, copy="Players' copy"):
    table.page.evaluate("window.printed = false")
    table.menu("Print")
    table.choose("Print", what)
    table.choose("Paper", size)
    if what != "A blank grid":
        table.press(copy)
    table.press("Print")
    table.page.wait_for_function("printed")
    # As a browser that keeps margins of its own would have it.
    table.page.locator("#paper").evaluate(
        "e => e.insertAdjacentHTML('afterbegin', '<style>@page{margin:.5in!important}</style>')"
    )
    return PdfReader(io.BytesIO(table.page.pdf(prefer_css_page_size=True)))


def upright_lines(page):
    """Where the long upright strokes of a page are, in points."""
    found, pen = set(), []

    def visit(operator, numbers, matrix, _):
        if operator in (b"m", b"l"):
            x, y = float(numbers[0]) * matrix[0] + matrix[4], float(numbers[1]) * matrix[3]
            if operator == b"l" and abs(x - pen[0]) < 0.01 and abs(y - pen[1]) > 500:
                found.add(round(x, 3))
            pen[:] = x, y

    page.extract_text(visitor_operand_before=visit)
    return sorted(found)


def assert_true_inches(page):
    lines = upright_lines(page)
    assert len(lines) >= 8
    assert [b - a for a, b in itertools.pairwise(lines)] == pytest.approx([72] * (len(lines) - 1), rel=0.005)


def test_a_paper_miniature_has_its_whole_name(visit):
    fight = fighting("mage-wars")
    fight = fight.do(engine.Edit("a", fight.state.units["a"].sheet.but(name="Young White Dragon 12")))
    text = printed(visit(fight, script=PRINTING), "Paper miniatures", "A4").pages[0].extract_text()
    assert "Young White" in text and "Dragon 12" in text


def test_a_printed_square_is_72_points(visit):
    table = visit(script=PRINTING)
    for what, size, width in (("The mat", "A4", 595), ("A blank grid", "Letter", 612)):
        pages = printed(table, what, size).pages
        assert len(pages) == 9 and float(pages[1].mediabox.width) == pytest.approx(width, abs=1)
        assert "Sheet A1" in pages[1].extract_text() and "Overview" in pages[0].extract_text()
        assert_true_inches(pages[1])
    table.page.evaluate(
        "addEventListener('beforeprint', () => window.widths = "
        "[...document.querySelectorAll('#paper rect.cut')].map(e => +e.getAttribute('width')))"
    )
    text = "".join(page.extract_text() for page in printed(table, "Paper miniatures", "A4").pages)
    assert "Grubb" in text and "Vesna" not in text
    assert table.page.evaluate("widths") == [2, 1, 1, 1, 1, 1]


def test_a_printed_square_is_72_points_in_webkit_at_any_margin(site, tmp_path):
    probe = [SYSTEM_PYTHON, "-c", "import gi; gi.require_version('WebKit2', '4.1')"]
    if not shutil.which("xvfb-run") or subprocess.run(probe, capture_output=True, check=False).returncode:
        pytest.skip("it needs Debian's gir1.2-webkit2-4.1, python3-gi, xvfb and xauth")
    papers = ("iso_a4:0.5", "iso_a4:0.25", "na_letter:0.5", "na_letter:0")
    command = ["xvfb-run", "-a", SYSTEM_PYTHON, ROOT / "tests/browser/webkit_printer.py", site, tmp_path, *papers]
    subprocess.run(command, env=os.environ | {"GTK_PRINT_BACKENDS": "file", "LC_ALL": "C.UTF-8"}, check=True)
    for paper in papers:
        pages = PdfReader(tmp_path / f"{paper}.pdf").pages
        assert len(pages) == 9
        assert_true_inches(pages[1])


def map_with_a_red_room(fog):
    """The picture is green but for the squares that the players see, and it overhangs the mat."""
    side, image, data = 37, Image.new("RGB", (20 * 37, 12 * 37), "#00ff00"), io.BytesIO()
    board = engine.Board(16, 8, picture=Picture("map", -2, -2, 20, 12))
    width, height = (9, 6) if fog == "painted" else board.size
    image.paste("#ff0000", (2 * side, 2 * side, (2 + width) * side, (2 + height) * side))
    image.save(data, "PNG")
    fight = fighting("mage-wars", board, ((0, 0), (3, 5))).do(engine.SetFog(fog, board.grid.box(0, 0, width, height)))
    return backups.write([saves.save(fight)], images={"map": data.getvalue()})


def colours(pdf):
    """Those of red and green that any image in the file has, whether a page shows it or not."""
    found = set()
    for number in range(1, pdf.trailer["/Size"]):
        if getattr(part := pdf.get_object(number), "get", lambda _: None)("/Subtype") == "/Image":
            for _, (red, green, blue) in part.decode_as_image().convert("RGB").getcolors(1 << 24):
                found |= {"red"} if red > 200 > 2 * green else {"green"} if green > blue + 40 else set()
    return found


@pytest.mark.parametrize("fog", ["painted", "off"])
def test_the_players_pdf_holds_no_unseen_pixel_of_the_map(visit, fog):
    table = visit(script=PRINTING)
    table.give("map.inchmat.json", map_with_a_red_room(fog))
    for what in ("The mat", "The map on one sheet"):
        assert colours(printed(table, what, "A4")) == {"red"}
    assert colours(printed(table, "The mat", "A4", "GM's copy")) == {"red", "green"}


def test_the_players_pdf_has_no_secret_word_and_not_the_encounters_name(visit):
    table = visit("dungeon", script=PRINTING)
    title = table.page.title()
    secrets = [each["data-secret"] for each in table.attributes("[data-secret]")]
    secrets += [title.partition(" · ")[0], *(unit["name"] for unit in table.units() if unit["side"] != "party")]

    def told(what, copy="Players' copy"):
        pdf = printed(table, what, "A4", copy)
        words = " ".join([*map(str, pdf.metadata.values()), *(page.extract_text() for page in pdf.pages)])
        return [secret for secret in secrets if secret in words]

    assert not told("The mat") + told("Paper miniatures")
    assert table.page.title() == title
    assert len(told("The mat", "GM's copy")) > 5
