import pytest

import engine
from engine import mage_wars
from engine.systems.any_game.fifth_edition import DASH, FIFTH_EDITION
from tests.browser.playing import KESTREL, untouched
from tests.browser.table import expect
from tests.support import arena, fighting, started


def test_waypoints_by_drag_by_taps_and_by_keys(visit):
    table = visit(touch=False)

    def dragged():
        table.hold(KESTREL, (7, 9))
        table.keys("Space")
        table.page.mouse.move(*table.point((9, 7)))
        table.release()

    def tapped():
        table.tap(KESTREL)
        table.press("Waypoint")
        table.tap((7, 9), (9, 7))

    def keyed():
        table.keys("ArrowDown", "ArrowDown", "Space", "ArrowUp", "ArrowUp", "ArrowRight", "ArrowRight")
        expect(table.page.locator("#spoken")).to_contain_text("column 10, row 8. 4 squares")
        table.keys("Enter")

    for move in (dragged, tapped, keyed):
        move()
        assert (table.at("Kestrel"), table.left("Squares"), table.left("Actions")) == ((9, 7), 12, 2)
        table.press("Undo")


def test_grabbing_any_square_and_moving_two_pixels_changes_nothing(visit):
    units = {
        f"u{n}": (mage_wars.Sheet(f"Size {n}", size=n), "party" if n > 1 else "foes", (4 * n, 3)) for n in (1, 2, 3)
    }
    table = visit(started(arena("mage-wars", **units), 19, 10, 1))
    for size in (1, 2, 3):
        log, edge = table.log.inner_text(), table.square_size() / 2 - 1
        for x, y in (table.point((4 * size + i, 3 + j)) for i in range(size) for j in range(size)):
            # From the very edge of a square, so that the two pixels cross into the next.
            table.page.mouse.move(x + edge, y)
            table.page.mouse.down()
            table.page.mouse.move(x + edge + 2, y)
            table.page.mouse.up()
            table.keys("Escape")
        assert (table.at(f"Size {size}"), table.left("Actions"), table.log.inner_text()) == ((4 * size, 3), 2, log)
        table.drag((5 * size - 1, 2 + size), (5 * size - 1, 4 + size))
        assert table.at(f"Size {size}") == (4 * size, 5)
        table.press("End turn")


def test_a_sealed_room_on_the_largest_mat_has_no_path_and_can_be_allowed(visit):
    board = engine.Board(500, 500)
    board = board.painted(board.grid.box(253, 249, 3, 3) & ~board.grid.bit((254, 250)), "solid")
    table = visit(
        started(
            arena(
                "mage-wars",
                board,
                a=(mage_wars.Sheet("Ash"), "party", (250, 250)),
                b=(mage_wars.Sheet("Orc"), "foes", (250, 253)),
            ),
            19,
            1,
        )
    )
    table.hold((250, 250), (254, 250))
    assert "No path" in table.page.locator("#tag").inner_text()
    table.release()
    expect(table.alert).to_contain_text("no path")
    assert table.at("Ash") == (250, 250)
    table.press("Allow anyway")
    assert table.at("Ash") == (254, 250)
    expect(table.log).to_contain_text("The GM allows it")


@pytest.mark.parametrize("touch", [False, True])
def test_a_drag_shows_its_route_and_price_and_undo_refunds_both(visit, touch):
    table = visit(touch=touch)
    table.hold(KESTREL, (10, 7))
    assert (22, 2) in table.lit() and (13, 6) not in table.lit()
    expect(table.page.locator("#tag")).to_have_text("3 squares · 1 action13 left")
    assert table.page.locator("#route .way").get_attribute("d").count("L") == 3
    table.release()
    assert (table.at("Kestrel"), table.left("Actions"), table.left("Squares")) == ((10, 7), 2, 13)
    table.press("Undo")
    assert untouched(table)
    table.keys("Control+y")
    assert table.at("Kestrel") == (10, 7)
    table.keys("Control+z")
    assert untouched(table)


def test_pan_and_zoom_by_mouse_wheel_and_trackpad(visit):
    table = visit()
    size, (x, y) = table.square_size(), table.point((9, 12))
    table.drag((9, 12), (11, 12))
    assert table.point((9, 12)) == pytest.approx((x + 2 * size, y), abs=1)
    table.wheel((12, 30))
    assert table.point((9, 12)) == pytest.approx((x + 2 * size - 12, y - 30), abs=1)
    fixed = table.point((5, 5))
    table.wheel((0, -120))
    assert table.square_size() > size * 1.1 and table.point((5, 5)) == pytest.approx(fixed, abs=1)
    table.press("Fit the mat")
    assert table.point((9, 12)) == pytest.approx((x, y), abs=1) and untouched(table)


@pytest.mark.parametrize("after_action", [False, True])
def test_entwineds_meter_of_movement_empties_once_moving_is_refused(visit, after_action):
    fight = fighting("entwined")
    table = visit(fight.do(engine.Configure(settings=fight.state.settings.but(move_after_action=after_action))))
    table.drag((0, 0), (1, 0))
    left = 6 if after_action else 0
    assert table.left("Squares") == engine.players_view(table.fight()).figures[0].meters[-1].left == left


def runner(settings, *powers):
    fight = fighting("any-game", squares=((0, 0), (0, 5)), sheet={"speed": 30, "repertoire": powers})
    return fight.do(engine.Configure(settings=settings)) if settings else fight


@pytest.mark.parametrize("settings", [FIFTH_EDITION, None], ids=["a common action", "a second move"])
def test_a_drag_that_is_too_long_offers_a_dash_only_if_that_pays_for_it(visit, settings):
    table = visit(runner(settings))
    table.drag((0, 0), (13, 0))
    assert "Allow anyway" in table.alert.inner_text() and "Dash" not in table.alert.inner_text()
    table.drag((0, 0), (9, 0))
    table.press("Dash (1 action)")
    assert table.at("A") == (9, 0) and "The GM allows it" not in table.log.inner_text()
    table.drag((9, 0), (14, 0))
    assert "Allow anyway" in table.alert.inner_text() and "Dash" not in table.alert.inner_text()


def test_each_way_to_dash_is_offered_with_its_price(visit):
    table = visit(runner(FIFTH_EDITION, DASH.but(name="Sprint", price="bonus action")))
    table.drag((0, 0), (9, 0))
    expect(table.alert).to_contain_text("Dash (1 action)")
    table.press("Sprint (1 bonus action)")
    assert table.at("A") == (9, 0)
