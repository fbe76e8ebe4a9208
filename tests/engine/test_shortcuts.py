"""The routines that are quick on a large map, against slow and obvious ones."""

import json
import random
from fractions import Fraction
from itertools import pairwise, product
from math import dist

import pytest

import engine
from engine.analysis.playing import PlayTurn
from engine.board import Board, Mark, Portal, Template
from engine.board.joints import joints_of
from engine.board.lines import in_line
from engine.board.shaping import erased, gap_to
from engine.board.sight import seen_from
from engine.board.templates import catches, caught_squares
from engine.commands.edit_map import Erase
from engine.records.patches import difference, patched, shared_ends
from tests import generated
from tests.support import fighting


def footprint(at, size):
    return list(product(range(at[0], at[0] + size), range(at[1], at[1] + size)))


def scribble(rng, count, side=3):
    """Lines whose ends often all but meet."""

    def near_grid():
        return round(rng.randint(0, side * 2) / 2 + rng.choice((0, rng.uniform(-0.08, 0.08))), 4)

    lines = (tuple(near_grid() for _ in range(4)) for _ in range(count))
    return tuple(line for line in lines if dist(line[:2], line[2:]) > 0.2)


@pytest.mark.parametrize("seed", range(10))
def test_every_end_that_is_near_a_line_is_joined_to_it_and_no_other(seed):
    rng = random.Random(seed)
    for _ in range(10):
        lines = scribble(rng, 8)
        joints = joints_of(lines[2:], [Portal(line) for line in lines[:2]])
        ends = [end for line in lines for end in (line[:2], line[2:])]
        near = [(end, line) for end, line in product(ends, lines) if 1e-9 < gap_to(end, line) < 0.1]

        def joins(joint, end, line):
            ways = ((joint[:2], joint[2:]), (joint[2:], joint[:2]))
            return any(dist(end, one) < 1e-9 and gap_to(other, line) < 0.0002 for one, other in ways)

        assert all(any(joins(joint, *pair) for joint in joints) for pair in near if gap_to(*pair) < 0.0999)
        assert all(any(joins(joint, *pair) for pair in near) for joint in joints)


@pytest.mark.parametrize("seed", range(10))
def test_a_room_whose_corners_all_but_meet_lets_no_sight_out(seed):
    rng = random.Random(seed)
    corners = [(2, 2), (4.5, 2), (7, 2), (7, 7), (4.5, 4.5), (2, 7), (2, 2)]
    walls = tuple(tuple(round(v + rng.uniform(-0.035, 0.035), 4) for v in (*a, *b)) for a, b in pairwise(corners))
    board = Board(9, 9, walls=walls)
    for eye in ((2, 2), (3, 3), (4, 3), (6, 2)):
        assert board.grid.bit((4, 2)) & seen_from(board, *eye)
        assert not seen_from(board, *eye) & ~board.grid.box(2, 2, 5, 5)


@pytest.mark.parametrize("seed", range(10))
def test_a_line_between_large_footprints_is_any_line_between_their_squares(seed):
    rng, found = random.Random(seed), set()
    for _ in range(14):
        cuts = sorted(rng.randint(0, 32) / 2 for _ in "ab")
        screen = ((8, 0, 8, cuts[0]), (rng.choice((8, 8.5, 9)), cuts[0] + rng.choice((0, 0, 0.25)), 8, 16))
        board = Board.drawn(" ".join("".join(rng.choices(".#", (rng.choice((1, 9)), 1), k=16)) for _ in range(16)))
        board = board.but(walls=screen[: rng.randint(0, 2)] + tuple(generated.segment(rng, 16, 16) for _ in range(5)))
        sizes = rng.choice(((4, 5), (5, 4), (3, 6), (6, 3)))
        a, b = (board.clamped(generated.square(rng, board), size) for size in sizes)
        plain = any(in_line(board, *pair) for pair in product(footprint(a, sizes[0]), footprint(b, sizes[1])))
        assert in_line(board, a, b, *sizes) == plain
        found.add(plain)
    assert found == {False, True}


def plainly_covers(template, square):
    dx, dy = square[0] - template.origin[0], square[1] - template.origin[1]
    if template.outline == "square":
        return max(abs(dx), abs(dy)) <= template.size
    if dx * dx + dy * dy > (template.size + Fraction(1, 2)) ** 2:
        return False
    tx, ty = template.towards[0] - template.origin[0], template.towards[1] - template.origin[1]
    along, aside = dx * tx + dy * ty, abs(dx * ty - dy * tx)
    narrow = 2 * aside <= along if template.outline == "cone" else 4 * aside**2 <= tx * tx + ty * ty
    return template.outline == "circle" or (along > 0 and narrow)


@pytest.mark.parametrize("seed", range(10))
def test_a_template_catches_the_squares_under_it_that_are_in_line(seed):
    rng = random.Random(seed)
    for outline in ("circle", "square", "cone", "line") * 4:
        board = generated.board(rng)
        origin = rng.choice([square for square in board.grid.squares(board.grid.all) if in_line(board, square, square)])
        template = Template(outline, origin, rng.randint(0, 9), generated.square(rng, board))
        under = (square for square in board.grid.squares(board.grid.all) if plainly_covers(template, square))
        plain = {square for square in under if in_line(board, origin, square)}
        assert set(board.grid.squares(caught_squares(board, template))) == plain
        for size in (1, 2, 4, 4):
            at = board.clamped(generated.square(rng, board), size)
            assert catches(board, template, at, size) == (not plain.isdisjoint(footprint(at, size)))


@pytest.mark.parametrize("seed", range(10))
def test_the_eraser_takes_all_that_comes_within_its_radius(seed):
    rng = random.Random(seed)

    def stroke(count):
        x, y = rng.uniform(4, 12), rng.uniform(4, 12)
        return tuple((x + rng.uniform(-3, 3), y + rng.uniform(-3, 3)) for _ in range(count))

    def parts(points):
        return list(pairwise(points)) or [points * 2]

    def side(a, b, point):
        return (b[0] - a[0]) * (point[1] - a[1]) > (b[1] - a[1]) * (point[0] - a[0])

    def is_far(points):
        for (a, b), (c, d) in product(parts(points), parts(rub)):
            gap = min(gap_to(a, c + d), gap_to(b, c + d), gap_to(c, a + b), gap_to(d, a + b))
            if gap <= radius or (side(a, b, c) != side(a, b, d) and side(c, d, a) != side(c, d, b)):
                return False
        return True

    marks = tuple(Mark(stroke(rng.randint(1, 5))) for _ in range(60))
    walls = tuple(a + b for a, b in (stroke(2) for _ in range(60)))
    rub, radius = (marks[0].points[0], *stroke(rng.randint(0, 3))), rng.choice((0.3, 2))
    board = erased(Board(marks=marks, walls=walls), Mark(rub), radius)
    assert board.marks == tuple(mark for mark in marks if is_far(mark.points)) != marks
    assert board.walls == tuple(wall for wall in walls if is_far((wall[:2], wall[2:])))


@pytest.mark.parametrize(("start", "end"), list(product((0, 256, 257, 900), repeat=2)))
def test_the_ends_that_two_long_lists_share(start, end):
    head, tail = list(range(start)), list(range(-end, 0))
    assert shared_ends([*head, "old", *tail], [*head, "new", "er", *tail]) == (start, end)
    assert shared_ends(head + tail, (*head, "new", *tail)) == (start, end)


@pytest.mark.parametrize("seed", range(10))
def test_a_patch_turns_one_long_list_into_another(seed):
    rng = random.Random(seed)
    for _ in range(20):
        old = [rng.choice(([n], 0)) if seed % 2 else [n] for n in range(200)]
        new = list(old)
        for _ in range(rng.randint(0, 8)):
            at, other = rng.randrange(200), rng.randrange(200)
            new[at : at + rng.choice((0, 1, 15))] = rng.choice(([], ["new"], old[other : other + 12]))
        patch = json.loads(json.dumps(list(difference({"list": old}, {"list": new}))))
        assert patched({"list": old}, patch) == {"list": new}


def test_erasing_across_a_map_adds_little_to_its_save():
    walls = tuple((x, y, x + 0.5, y) for x in range(50) for y in range(40))
    before = engine.Fight.of(engine.new_encounter("mage-wars", board=Board(50, 40, walls=walls)))
    after = before.do(Erase(Mark(((0, 7), (50, 7)))))
    assert len(after.state.board.walls) == 1_950 and engine.load(engine.save(after)) == after
    assert len(engine.save(after)) < 1.1 * len(engine.save(before))


@pytest.mark.parametrize("diagonals", ["equal", "exact", "none"])
def test_a_bot_finds_its_way_round_a_long_wall_to_a_foe_that_is_far_to_walk(diagonals):
    board = Board(120, 9, walls=((0, 4, 115, 4),))
    fight = fighting("mage-wars", board, ((0, 3), (0, 4)), {"speed": 40})
    fight = fight.do(engine.Configure(settings=fight.state.settings.but(diagonals=diagonals)))
    for _ in range(5):
        fight = fight.do(PlayTurn("a")).do(engine.EndTurn("b"))
    assert fight.do(PlayTurn("a")).state.units["a"].at in {(1, 4), (1, 5)}
