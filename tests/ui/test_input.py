import pytest

from ui.kit.taps import Tap, Taps
from ui.mat.wheel import Wheel

MAC = 4.000244140625


@pytest.mark.parametrize(
    ("steps", "gap", "verdicts"),
    [
        ([(0, 120), (0, 120), (0, 240)], 20, "www"),
        ([(0, 4), (0, 4), (0, -8)], 200, "www"),
        ([(0, MAC), (0, 13.4), (0, 41.9)], 15, "www"),
        ([(0, 1), (0, 8), (0, 120)], 16, "ttt"),
        ([(0, 8), (0, 8), (0, 60)], 16, "wmt"),
        ([(3, 60), (0, 60)], 16, "tt"),
    ],
)
def test_a_wheel_is_told_from_a_trackpad(steps, gap, verdicts):
    wheel = Wheel()
    assert "".join(wheel.judge(dx, dy, False, gap * n)[0] for n, (dx, dy) in enumerate(steps)) == verdicts


@pytest.mark.parametrize(
    ("time", "point", "pointer", "meaning", "stray"),
    [
        (1299, (0, 0), "mouse", "new", True),
        (1300, (0, 0), "mouse", "new", False),
        (150, (0, 0), "mouse", "new", True),
        (1100, (0, 0), "mouse", "old", False),
        (1100, (20, 0), "mouse", "new", False),
        (1100, (20, 0), "touch", "new", True),
    ],
)
def test_a_tap_is_stray_for_300_ms_after_the_work_of_the_last_one(time, point, pointer, meaning, stray):
    taps = Taps(lambda: 1000)
    taps.last = Tap(0, (0, 0), pointer, None, "old")
    taps.done(taps.last)
    assert taps.is_stray(Tap(time, point, pointer, None, meaning)) is stray
