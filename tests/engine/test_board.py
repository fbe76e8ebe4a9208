"""The fast geometry against slow, exact statements of the same rules."""

import heapq
import random
from fractions import Fraction
from functools import cache
from itertools import product
from math import sqrt

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.board import Board, Mark, Portal, Template
from engine.board.lines import in_line
from engine.board.reach import reach_from
from engine.board.shaping import cut_openings, erased, resized
from engine.board.sight import seen_from
from engine.board.templates import caught_squares
from tests import generated
from tests.support import outside

seeds = st.integers(0, 10**6)
HALF, FINE = Fraction(1, 2), 10**20


@cache
def exact(wall):
    """Its ends, counted from the middle of the first square. Whole numbers are far quicker than fractions."""
    ends = [(Fraction(str(value)) - HALF) * FINE for value in wall]
    assert all(end.denominator == 1 for end in ends)
    return [int(end) for end in ends]


def meets(a, b, wall):
    """Whether the line between two squares' centres touches a wall, by solving for where they cross."""
    (x1, y1, x2, y2), a, b = exact(wall), (a[0] * FINE, a[1] * FINE), (b[0] * FINE, b[1] * FINE)
    if (
        max(x1, x2) < min(a[0], b[0])
        or min(x1, x2) > max(a[0], b[0])
        or max(y1, y2) < min(a[1], b[1])
        or min(y1, y2) > max(a[1], b[1])
    ):
        return False
    rx, ry, sx, sy, qx, qy = b[0] - a[0], b[1] - a[1], x2 - x1, y2 - y1, x1 - a[0], y1 - a[1]
    if across := rx * sy - ry * sx:
        return all(0 <= Fraction(along, across) <= 1 for along in (qx * sy - qy * sx, qx * ry - qy * rx))
    return qx * ry == qy * rx and qx * sy == qy * sx


def plain_line(board, a, b):
    shut = [*board.walls, *(p.line for p in board.portals if p.kind == "door" and not p.open)]
    solid = set(board.grid.squares(board.solid))
    for square in solid:
        spans = [
            sorted(Fraction(2 * (c - p) + side, 2 * (q - p)) for side in (-1, 1))
            if p != q
            else [0, 1]
            if p == c
            else [1, 0]
            for p, q, c in zip(a, b, square, strict=True)
        ]
        if max(0, spans[0][0], spans[1][0]) < min(1, spans[0][1], spans[1][1]):
            return False
        shut += [
            (square[0] + (dx > 0), square[1] + 1) * 2 for dx in (1, -1) if (square[0] + dx, square[1] + 1) in solid
        ]
    return not any(meets(a, b, wall) for wall in shut)


def plain_costs(board, start, size, diagonals, enemies):
    shut = [*board.walls, *(p.line for p in board.portals if p.kind == "window" or not p.open)]

    def cells(at):
        return [(at[0] + x, at[1] + y) for x in range(size) for y in range(size)]

    def clear(at):
        return board.holds(at, size) and not any(board.grid.has(board.solid, cell) for cell in cells(at))

    def walled(pairs):
        return any(meets(a, b, wall) for a, b in pairs for wall in shut)

    costs, heap = {}, [(0, start)]
    while heap:
        cost, at = heapq.heappop(heap)
        if at in costs:
            continue
        costs[at] = cost
        for dx, dy in product((-1, 0, 1), repeat=2):
            to = (at[0] + dx, at[1] + dy)
            if to in costs or not clear(to) or enemies & set(cells(to)):
                continue
            if dx and dy and (diagonals == "none" or not clear((to[0], at[1])) or not clear((at[0], to[1]))):
                continue
            beside = [(a, b) for a in cells(to) for b in ((a[0] + 1, a[1]), (a[0], a[1] + 1)) if b in cells(to)]
            if not walled(zip(cells(at), cells(to), strict=True)) and not walled(beside):
                price = {"equal": 1, "alternating": 1.5, "exact": sqrt(2)}[diagonals] if dx and dy else 1
                heapq.heappush(
                    heap, (cost + price * (1 + any(board.grid.has(board.difficult, c) for c in cells(to))), to)
                )
    return costs


@given(seeds, st.sampled_from(["equal", "alternating", "exact", "none"]), st.sampled_from([1, 1, 2, 3]))
@settings(max_examples=150)
def test_fast_reach_equals_a_plain_search(seed, diagonals, size):
    rng = random.Random(seed)
    board = generated.board(rng, 9)
    grid, start = board.grid, board.clamped(generated.square(rng, board), size)
    enemies = {generated.square(rng, board) for _ in range(2)}
    reach = reach_from(board, start, size, diagonals, grid.covering(grid.of_squares(enemies), size, size))
    costs = plain_costs(board, start, size, diagonals, enemies)
    assert set(grid.squares(reach.under(4))) == {at for at, cost in costs.items() if cost < 4}
    assert set(grid.squares(reach.connected)) == set(costs)
    for at in grid.squares(grid.all):
        route = reach.route(at)
        assert (route and route.cost) == (pytest.approx(costs[at]) if at in costs else None)
        assert not route or [costs[step] for step in route.squares] == sorted(costs[step] for step in route.squares)


@given(seeds)
@settings(max_examples=120)
def test_lines_equal_exact_geometry(seed):
    rng = random.Random(seed)
    board = generated.board(rng, 8)
    eye = generated.square(rng, board)
    for at in board.grid.squares(board.grid.all):
        assert in_line(board, eye, at) == plain_line(board, eye, at), at
    a, b = (board.clamped(generated.square(rng, board), 2) for _ in "ab")
    corners = list(product((0, 1), repeat=2))
    pairs = (((a[0] + x, a[1] + y), (b[0] + u, b[1] + v)) for x, y in corners for u, v in corners)
    assert in_line(board, a, b, 2, 2) == any(plain_line(board, *pair) for pair in pairs)


@given(seeds)
@settings(max_examples=600)
def test_sight_is_every_square_in_line(seed):
    rng = random.Random(seed)
    board = generated.board(rng)
    eye, grid = generated.square(rng, board), board.grid
    assert set(grid.squares(seen_from(board, *eye))) == {eye} | {
        at for at in grid.squares(grid.all) if in_line(board, eye, at)
    }


@pytest.mark.parametrize("name", ["den101d", "den312d", "lak104d"])
def test_routes_have_the_published_lengths(name):
    rows = outside(f"movingai/{name}.map").read_text().splitlines()[4:]
    board = Board.drawn("\n".join("".join("." if c == "." else "#" for c in row) for row in rows))
    lines = [line.split() for line in outside(f"movingai/{name}.map.scen").read_text().splitlines()[1:] if line.strip()]
    assert lines
    for *_, x, y, goal_x, goal_y, length in lines:
        reach, goal = reach_from(board, (int(x), int(y)), 1, "exact"), (int(goal_x), int(goal_y))
        assert reach.route(goal).cost == pytest.approx(float(length), abs=0.001)
        assert board.grid.has(reach.under(float(length) + 0.002), goal)


@pytest.mark.parametrize(
    ("outline", "picture"),
    [
        ("circle", ".###. ##### ##### ##### .###."),
        ("square", "##### ##### ##### ##### #####"),
        ("cone", "..... ....# ...## ....# ....."),
        ("line", "..... ..... ...## ..... ....."),
    ],
)
def test_templates_catch_these_squares(outline, picture):
    assert caught_squares(Board(5, 5), Template(outline, (2, 2), 2, (4, 2))) == Board.drawn(picture).solid


def test_a_door_cuts_the_wall_that_runs_across_it_and_no_other():
    walls = ((0, 2, 6, 2), (3, 0, 3, 2))
    assert cut_openings(walls, [Portal((3, 2, 2, 2))]) == ((0, 2, 2, 2), (3, 2, 6, 2), (3, 0, 3, 2))


def test_the_eraser_takes_what_it_crosses():
    board = Board(walls=((0, 2, 6, 2), (0, 5, 6, 5)), marks=(Mark(((0, 3), (6, 3))), Mark(((9, 9),), text="Pit")))
    assert erased(board, Mark(((3, 0), (3, 4))), 0.2) == Board(walls=board.walls[1:], marks=board.marks[1:])


def test_growing_the_mat_and_shrinking_it_back_loses_nothing():
    board = generated.board(random.Random(3))
    assert resized(resized(board, 40, 30, 7, 5), board.columns, board.rows, -7, -5) == board
