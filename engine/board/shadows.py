"""What walls and solid squares hide from an eye, worked out row by row rather than line by line.

Going away from the eye, the lit directions are ranges of slope (across ÷ away). What lies between
two rows of centres cuts its shadow out of them. Slopes are quotients of integers, which Python
rounds correctly, so equal slopes are equal floats and a line that just touches a wall is caught.
"""

from __future__ import annotations

from collections.abc import Iterable
from math import ceil, copysign, floor, inf, nextafter

from .bits import Grid
from .board import Square
from .segments import FINE, Fine

# A corner is (x × scale, y, scale). A piece is the corners of an obstacle within one band, and
# whether a line may graze it. Band n lies between the centres of rows n and n + 1.
Corner = tuple[int, int, int]
Piece = tuple[tuple[Corner, ...], bool]
Bands = dict[int, list[Piece]]
Slopes = list[tuple[float, float]]

_HALF = FINE // 2


def shaded(lit: Slopes, pieces: Iterable[Piece], eye: Square, way: int) -> Slopes:
    """What is still lit beyond the pieces, going down the mat (`way` 1) or up it (−1)."""
    x, y = eye[0] * FINE, eye[1] * FINE
    for corners, grazes in pieces:
        if not lit:
            break
        low, high = inf, -inf
        for scaled, down, scale in corners:
            across, off = scaled - x * scale, (down - y) * way
            slope = across / (off * scale) if off else copysign(inf, across)
            low, high = slope if slope < low else low, slope if slope > high else high
        if high < lit[0][0] or low > lit[-1][1]:
            continue
        if not grazes:
            low, high = nextafter(low, -inf), nextafter(high, inf)
        lit = [(a, min(b, low)) for a, b in lit if a <= low] + [(max(a, high), b) for a, b in lit if b >= high]
    return lit


def lit_squares(lit: Slopes, x: int, away: int, columns: int) -> int:
    row = 0
    for low, high in lit:
        first, last = floor(low * away), ceil(high * away)
        while first / away < low:
            first += 1
        while last / away > high:
            last -= 1
        first, last = max(x + first, 0), min(x + last, columns - 1)
        if first <= last:
            row |= (2 << last) - (1 << first)
    return row


def line_bands(lines: Iterable[Fine]) -> Bands:
    bands: Bands = {}
    for x1, y1, x2, y2 in lines:
        if y1 > y2:
            x1, y1, x2, y2 = x2, y2, x1, y1
        rise = y2 - y1
        for band in range((y1 - 1) // FINE, y2 // FINE + 1):
            ends = (max(y1, band * FINE), min(y2, (band + 1) * FINE))
            corners = tuple([(x1 * rise + (x2 - x1) * (y - y1), y, rise) for y in ends])
            bands.setdefault(band, []).append((corners if rise else ((x1, y1, 1), (x2, y1, 1)), False))
    return bands


def solid_bands(solid: int, grid: Grid) -> Bands:
    # Where two solid squares meet at a corner, that point blocks as a wall would.
    pinches = [
        (x * FINE + dx * _HALF, y * FINE + _HALF)
        for dx in (1, -1)
        for x, y in grid.squares(
            solid & grid.moved(solid, -dx, -1) & ~grid.moved(solid, -dx, 0) & ~grid.moved(solid, 0, -1)
        )
    ]
    bands = line_bands((x, y, x, y) for x, y in pinches)
    for x, y, length in grid.runs(solid):
        sides = (x * FINE - _HALF, (x + length) * FINE - _HALF)
        for band, edge in ((y - 1, y * FINE - _HALF), (y, y * FINE + _HALF)):
            corners = tuple([(side, down, 1) for side in sides for down in (edge, y * FINE)])
            bands.setdefault(band, []).append((corners, True))
    return bands
