"""How many CSS pixels make a real inch on a screen. A screen is its two sides and its pixel ratio."""

from __future__ import annotations

from math import hypot

from .browser.preferences import prefer, preference

Screen = tuple[int, int, float]

UNCALIBRATED = 96.0


def _name(screen: Screen) -> str:
    return f"inch:{screen[0]}x{screen[1]}"


def is_calibrated(screen: Screen) -> bool:
    return bool(preference(_name(screen)))


def pixels_per_inch(screen: Screen) -> float:
    # Kept in device pixels, so that it still holds when the browser's zoom changes the ratio.
    try:
        return float(preference(_name(screen))) / screen[2]
    except ValueError:
        return UNCALIBRATED


def calibrate(screen: Screen, pixels: float) -> None:
    prefer(_name(screen), str(pixels * screen[2]))


def from_diagonal(screen: Screen, diagonal: float) -> float:
    return hypot(screen[0], screen[1]) / diagonal
