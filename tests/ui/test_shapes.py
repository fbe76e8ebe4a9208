"""A smooth outline holds the squares that the rules count, and no others."""

import random
import re
from itertools import pairwise, product

import pytest

from engine.board.bits import Grid
from ui.mat.outlines import smooth


def polygons(path):
    """Each loop of a path of lines and quadratic curves, as many short lines."""
    for loop in path.split("z")[:-1]:
        points = []
        for corner in loop[1:].split("L"):
            a, b, c, d, e, f = map(float, re.split("[ Q]", corner))
            for t in (0, 0.25, 0.5, 0.75, 1):
                shares = (1 - t) ** 2, 2 * t * (1 - t), t * t
                points.append(
                    [sum(s * v for s, v in zip(shares, axis, strict=True)) for axis in ((a, c, e), (b, d, f))]
                )
        yield [*points, points[0]]


def holds(loops, x, y):
    crossings = (
        (b > y) != (d > y) and x < a + (y - b) * (c - a) / (d - b) for p in loops for (a, b), (c, d) in pairwise(p)
    )
    return sum(crossings) % 2 == 1


@pytest.mark.parametrize("rounding", [0.4, 0.9, 1.5])
def test_a_smooth_outline_holds_the_middles_of_its_own_squares_alone(rounding):
    rng, grid = random.Random(3), Grid.of(9, 7)
    for _ in range(40):
        squares = 0
        for _ in range(rng.randint(1, 9)):
            squares ^= grid.box(rng.randrange(9), rng.randrange(7), rng.randint(1, 5), rng.randint(1, 4))
        against = grid.box(rng.randrange(9), rng.randrange(7), 2, 2) & ~squares
        loops = list(polygons(smooth(grid, squares, rounding, against)))
        inside = {(x, y) for x, y in product(range(9), range(7)) if holds(loops, x + 0.5, y + 0.501)}
        assert inside == set(grid.squares(squares))
