import io
import itertools
import math

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

import engine
from engine.samples import sample
from tests.support import ROOT, arena, started
from tools.browsing import LAPTOP, PHONE

from .table import Table

WAKE_LOCKS = (
    "window.asked = 0; if (window.WakeLock) WakeLock.prototype.request = async () => (asked++, {release: "
    "async () => {}});"
)
NO_WRITES = (
    "if (location.search.startsWith('?screen')) IDBObjectStore.prototype.put = Storage.prototype.setItem "
    "= () => console.error('It wrote');"
)


def players_of(table):
    with table.page.context.expect_page() as opened:
        table.press("Player screen")
    return Table(opened.value)


def test_true_size_is_calibrated_remembered_and_follows_the_pixel_ratio(visit):
    table = visit("horde", screen={"width": 1920, "height": 1080})
    table.press("True size")
    assert table.square_size() == pytest.approx(96, abs=0.01)
    table.press("Not calibrated: 96 px")
    table.page.get_by_label("diagonal").fill("55")
    inch = math.hypot(1920, 1080) / 55
    assert table.page.locator(".bank-card").bounding_box()["height"] == pytest.approx(3.37 * inch, abs=0.5)
    table.press("Done")
    table.press("True size")
    table.reload()
    table.press("True size")
    assert table.square_size() == pytest.approx(inch, abs=0.01)
    table.page.evaluate("() => { devicePixelRatio = 2; dispatchEvent(new Event('resize')); }")
    assert table.square_size() == pytest.approx(inch / 2, abs=0.01)


def test_the_lock_stops_zoom_and_touches_pans_by_squares_and_keeps_the_screen_awake(visit):
    table = visit(touch=True, script=WAKE_LOCKS)
    table.press("True size", "Lock the mat")
    x, y = table.point((7, 7))
    table.drag((12, 7), (10, 7))
    table.keys("+", "0")
    assert table.point((7, 7)) == (x, y) and table.square_size() == pytest.approx(96, abs=0.01)
    table.page.mouse.move(600, 400)
    table.page.mouse.wheel(70, 0)
    table.press("Pan down")
    assert table.point((7, 7)) == pytest.approx((x - 96, y - 96), abs=0.1)
    table.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    table.page.wait_for_function("asked === 2")
    table.press("Full screen")
    table.page.wait_for_function("document.fullscreenElement")


def test_a_reload_leaves_the_grid_under_real_miniatures(visit):
    table = visit()
    table.press("True size", "Lock the mat", "Pan right", "Pan down")
    before = table.point((7, 7))
    table.reload()
    assert table.point((7, 7)) == pytest.approx(before, abs=0.1)
    expect(table.button("Lock the mat")).to_have_attribute("aria-pressed", "true")


def test_full_screen_is_not_offered_where_there_is_none(visit):
    table = visit(script="delete Document.prototype.fullscreenEnabled;")
    table.press("True size", "Menu")
    assert not table.page.get_by_role("button", name="Full screen").count()


def test_the_player_screen_follows_keeps_secrets_and_recovers(visit):
    table = visit(script=NO_WRITES)
    players = players_of(table)
    expect(players.unit("Grubb")).to_be_visible()
    assert players.unit("Grubb").get_attribute("data-hp") is None and players.hp("Kestrel") == 34
    assert not players.page.locator("#app").get_by_role("button").count()
    table.hold((7, 7), (10, 7))
    expect(players.page.locator("#route .way")).to_have_count(1)
    table.release()
    expect(players.unit("Kestrel")).to_have_attribute("data-x", "10")
    table.press(*["End turn"] * 6)
    assert table.actor() == "Old Vesna"
    table.act("Sickle", "Kestrel")
    table.press("Dismiss")
    table.drag((20, 3), (17, 4))
    table.hold((17, 4), (15, 3))
    players.page.wait_for_timeout(300)
    assert "Vesna" not in players.page.content() and not players.page.locator(".route, [aria-current]").count()
    table.release()
    table.press("Ruler and templates", "Ping")
    table.tap((9, 9))
    expect(players.page.locator(".ping")).to_have_count(1)
    players.page.reload()
    expect(players.unit("Kestrel")).to_have_attribute("data-x", "10")
    table.reload()
    table.press("End turn")
    expect(players.page.locator("#round")).to_have_text("Round 2")


def test_the_gm_steers_the_player_screen(visit):
    table = visit()
    players = players_of(table)
    expect(players.unit("Grubb")).to_be_visible()
    table.press("Player screen")
    table.page.get_by_label("Show foes' exact numbers").check()
    expect(players.unit("Grubb")).to_have_attribute("data-hp", "80")
    table.page.get_by_label("one real inch").check()
    table.press("Not calibrated: 96 px")
    table.page.get_by_label("Pixels an inch").fill("60")
    expect(players.page.locator(".bank-card")).to_have_attribute("width", "127.5")
    table.press("Done")
    x, y = players.point((0, 0))
    table.press("Pan right")
    players.page.wait_for_timeout(200)
    assert players.square_size() == pytest.approx(60, abs=0.01) and players.point((0, 0)) == pytest.approx(
        (x - 60, y), abs=0.1
    )
    table.press("180°")
    players.page.wait_for_timeout(200)
    assert players.unit("Grubb").bounding_box()["x"] < players.unit("Kestrel").bounding_box()["x"]
    table.page.get_by_label("Blank it").check()
    expect(players.unit("Grubb")).to_be_hidden()
    table.reload()
    players.page.wait_for_timeout(300)
    expect(players.unit("Grubb")).to_be_hidden()


def test_the_next_encounter_is_prepared_behind_a_curtain(visit):
    table = visit()
    players = players_of(table)
    expect(players.unit("Kestrel")).to_be_visible()
    table.menu("Next encounter")
    table.press("Go on", "Add units", "Add 1 Drake", "Done")
    expect(players.unit("Drake")).to_have_count(1)
    expect(players.unit("Drake")).to_be_hidden()
    table.press("Start")
    expect(players.unit("Drake")).to_be_visible()


def test_on_a_big_map_the_player_screen_frames_the_fight_above_its_caption_and_holds_still(visit):
    sheet = engine.mage_wars.Sheet("Ash")
    units = {"a": (sheet, "party", (50, 99)), "b": (sheet.but(name="Orc"), "foes", (58, 97))}
    table = visit(started(arena("mage-wars", engine.Board(100, 100), **units), 19, 1))
    players = players_of(table)
    expect(players.page.locator("#caption")).to_contain_text("Ash to act")
    before, box = players.point((0, 0)), players.unit("Ash").bounding_box()
    assert box["width"] >= 38 and box["y"] + box["height"] <= players.page.locator("#caption").bounding_box()["y"]
    table.drag((50, 99), (52, 99))
    expect(players.unit("Ash")).to_have_attribute("data-x", "52")
    assert players.point((0, 0)) == before


def test_on_a_phone_aiming_draws_back_to_far_foes_until_the_next_turn(visit):
    mage = engine.mage_wars.Sheet("Ash", spells=(engine.mage_wars.Spell("Ball", area="circle"),))
    units = {"a": (mage, "party", (10, 30)), "b": (mage.but(name="Orc"), "foes", (26, 30))}
    table = visit(started(arena("mage-wars", engine.Board(60, 60), **units), 19, 1), PHONE, touch=True)
    close = table.square_size()
    expect(table.unit("Orc")).not_to_be_in_viewport()
    table.act("Ball")
    for name in ("Ash", "Orc"):
        expect(table.unit(name)).to_be_in_viewport(ratio=0.99)
    table.tap((26, 30), (26, 30))
    table.press("End turn")
    assert table.hp("Orc") < 30 and table.square_size() == pytest.approx(close)


def test_names_side_by_side_do_not_overlap(visit):
    sheet = engine.mage_wars.Sheet("Skeleton archer")
    table = visit(arena("mage-wars", a=(sheet, "foes", (4, 4)), b=(sheet, "foes", (5, 4)), c=(sheet, "foes", (7, 4))))
    boxes = [name.bounding_box() for name in table.page.locator("[data-unit] .name").all()]
    assert all(left["x"] + left["width"] <= right["x"] + 0.1 for left, right in itertools.pairwise(boxes))


def test_turning_a_phone_keeps_the_acting_unit_in_view(visit):
    table = visit("horde", PHONE, touch=True)
    table.keys("Shift+ArrowDown")
    for width, height in (PHONE[::-1], PHONE):
        table.page.set_viewport_size({"width": width, "height": height})
        expect(table.page.locator("[data-unit][aria-current]")).to_be_in_viewport(ratio=0.99)
        expect(table.page.locator("#order .active")).to_be_in_viewport()


def printed(table, what, size):
    table.page.evaluate("window.printed = false")
    table.menu("Print")
    table.choose("Print", what)
    table.choose("Paper", size)
    table.press("Print")
    table.page.wait_for_function("printed")
    return PdfReader(io.BytesIO(table.page.pdf(prefer_css_page_size=True))).pages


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


def test_a_printed_square_is_72_points(visit):
    table = visit(script="window.print = () => { window.printed = true; };")
    for what, size, width in (("The mat", "A4", 595), ("A blank grid", "Letter", 612)):
        pages = printed(table, what, size)
        assert len(pages) == 9 and float(pages[1].mediabox.width) == pytest.approx(width, abs=1)
        assert "Sheet A1" in pages[1].extract_text() and "Overview" in pages[0].extract_text()
        lines = upright_lines(pages[1])
        assert len(lines) >= 8 and [b - a for a, b in itertools.pairwise(lines)] == pytest.approx(
            [72] * (len(lines) - 1), rel=0.005
        )
    text = "".join(page.extract_text() for page in printed(table, "Paper miniatures", "A4"))
    assert "Grubb" in text and "Vesna" not in text
    assert table.page.locator("#paper rect.cut").evaluate_all("all => all.map(e => +e.getAttribute('width'))") == [
        2,
        1,
        1,
        1,
        1,
        1,
    ]


@pytest.mark.parametrize("size", [PHONE, PHONE[::-1], (820, 1180), LAPTOP, (3840, 2160)])
def test_the_mat_keeps_most_of_the_screen_and_targets_are_44_pixels(visit, size):
    table = visit("entwined", size, touch=True)
    small = """() => [...document.querySelectorAll('button, select, input:not([type=checkbox], .unseen), .check')]
      .filter(e => e.checkVisibility()).map(e => [e.ariaLabel || e.textContent, e.getBoundingClientRect()])
      .filter(([, box]) => Math.min(box.width, box.height) < 43.9).map(([name]) => name)"""
    box = table.page.locator("main").bounding_box()
    assert box["width"] * box["height"] > 0.6 * size[0] * size[1]
    assert table.page.evaluate("document.documentElement.scrollWidth") == size[0]
    expect(table.button("End turn")).to_be_in_viewport(ratio=0.99)
    for step in (
        lambda: table.act("Longsword"),
        lambda: table.press("Select Brannoc"),
        lambda: table.press("Menu"),
        lambda: table.press("Add units"),
    ):
        step()
        assert table.page.evaluate(small) == []


@pytest.mark.parametrize(("theme", "size"), [("light", LAPTOP), ("dark", LAPTOP), ("dark", PHONE)])
def test_axe_finds_no_violation(visit, theme, size):
    table = visit(sample("entwined").do(engine.ChangeHp(["u7"], -99)), size, color_scheme=theme)
    table.page.evaluate((ROOT / "node_modules/axe-core/axe.min.js").read_text("utf-8"))

    def check():
        found = table.page.evaluate(
            "async () => (await axe.run()).violations.map(v => [v.id, v.nodes.map(n => n.html.slice(0, 150))])"
        )
        assert found == []

    check()
    table.press("End turn")
    table.act("Knife")
    table.hit(table.chip("Gnaw"))
    check()
    table.press("Dismiss", "Select Isolde", "Sheet")
    check()
    table.press("Edit sheet")
    check()
    table.press("Close")
    for entry in ("Settings", "Add units", "Encounters", "Rulebook", "Keys", "Print", "Map and mat", "New encounter"):
        table.menu(entry)
        check()
        table.press("Close")
    table.menu("Forecast")
    expect(table.page.locator(".verdict")).to_be_visible()
    table.press("Stop")
    check()


def test_the_player_screens_order_scrolls_to_whoever_acts(visit):
    table = visit("horde")
    table.keys(*"e" * 16)
    expect(players_of(table).page.locator("#order .active")).to_be_in_viewport(ratio=1)


def test_the_player_screen_keeps_a_hero_in_painted_fog_in_view(visit):
    fight = arena("mage-wars", engine.Board(12, 16), a=(engine.mage_wars.Sheet("Wren"), "party", (5, 2)))
    table = visit(fight.do(engine.SetFog("painted", reveal=fight.state.board.grid.box(0, 8, 12, 8))))
    expect(players_of(table).unit("Wren")).to_be_in_viewport(ratio=1)
