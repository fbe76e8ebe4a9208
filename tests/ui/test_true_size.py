"""A real inch, under real miniatures and on paper."""

import math

import pytest

from tests.browser.table import expect


def calibrate(table, diagonal, ending="Done"):
    table.press("Not calibrated: 96 px")
    table.page.get_by_label("diagonal").fill(diagonal)
    table.press(ending)


def test_closing_a_calibration_keeps_the_old_inch(visit):
    table = visit()
    table.press("True size")
    calibrate(table, "55", "Close")
    table.reload()
    assert table.square_size() == pytest.approx(96) and table.button("Not calibrated: 96 px").is_visible()


def test_two_screens_of_one_resolution_each_keep_their_own_inch(visit):
    table = visit()
    table.press("True size")
    calibrate(table, "15.6")
    players = table.players()
    table.press("Player screen")
    table.page.get_by_label("one real inch").check()
    calibrate(table, "55")
    table.reload()
    expect(table.button("Calibrate")).to_be_visible()
    players.heard(table)
    inches = [math.hypot(1920, 1080) / diagonal for diagonal in (15.6, 55)]
    assert [table.square_size(), players.square_size()] == pytest.approx(inches, abs=0.01)


def test_a_reload_leaves_the_grid_under_real_miniatures(visit):
    table = visit()
    table.press("True size", "Lock the mat", "Pan right", "Pan down")
    before = table.point((7, 7))
    table.reload()
    assert table.point((7, 7)) == pytest.approx(before, abs=0.1)
    expect(table.button("Lock the mat")).to_have_attribute("aria-pressed", "true")
