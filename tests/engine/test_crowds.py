"""What is kept from turn to turn in a crowd, against looking at every unit afresh."""

import random

import pytest

from engine.analysis.bot import next_command
from engine.analysis.playing import played
from engine.analysis.situation import Situation
from engine.board.footing import Footing
from engine.board.reach import reach_from, route_along
from engine.rules.movement import barred, occupied
from engine.rules.positions import gap
from tests import generated, generated_crowds


def overlapping(state, unit, others, apart_from=()):
    squares = {square for other in others for square in other.squares()}.difference(apart_from)
    corners = ((x - dx, y - dy) for x, y in squares for dx in range(unit.size) for dy in range(unit.size))
    return state.board.grid.of_squares(corners)


@pytest.mark.parametrize("seed", range(3))
def test_bots_and_moves_see_the_units_as_they_stand(seed):
    rng, checks = random.Random(seed), []

    def bot(state, unit):
        others = [other for other in state.units.values() if other.standing and other is not unit]
        enemies = [other for other in others if unit.is_enemy_of(other)]
        assert occupied(state, unit) == overlapping(state, unit, others)
        assert barred(state, unit) == overlapping(state, unit, enemies, unit.squares() if unit.size > 1 else ())
        targets = [foe for foe in state.fighters() if foe.standing and unit.is_enemy_of(foe)]
        foes = [(gap(state, unit, foe), foe) for foe in targets if not foe.granting("untargetable")]
        situation, reach = Situation(state, unit), rng.choice((1, 2, 9))
        by_id = sorted(foes, key=lambda pair: pair[1].id)
        assert situation.foes_within(reach) == [pair for pair in by_id if pair[0] <= reach]
        assert situation.nearest_foes(3) == sorted(foes, key=lambda pair: pair[0])[:3]
        checks.append(unit.id)
        return next_command(state, unit)

    end = played(generated_crowds.encounter(rng, ("mage-wars", "entwined", "any-game")[seed % 3]).state, bot)
    assert len(checks) > 100 and not all(unit.hp for unit in end.units.values())


@pytest.mark.parametrize("seed", range(12))
def test_a_search_from_far_down_the_mat_finds_the_cheapest_way_to_every_square(seed):
    rng = random.Random(seed)
    board, diagonals = generated_crowds.board(rng), ("equal", "alternating", "none")[seed % 3]
    footing, grid = Footing.of(board, 1, diagonals), board.grid
    start = rng.choice(list(grid.squares(footing.fits))[-40:])
    shut = {generated.square(rng, board) for _ in range(9)} - {start}
    costs, waiting = {start: 0}, [start]
    for x, y in waiting:
        for end in ((x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if footing.allows((x, y), dx, dy)):
            cost = costs[x, y] + route_along(board, ((x, y), end), 1, diagonals).cost
            if end not in shut and cost < costs.get(end, 1_000):
                costs[end] = cost
                waiting.append(end)
    search = reach_from(board, start, 1, diagonals, grid.of_squares(shut))
    for limit in (5, 11):
        assert search.under(limit) == grid.of_squares(at for at, cost in costs.items() if cost < limit)
    for goal in rng.choices(list(costs), k=20):
        route = search.route(goal)
        assert route.cost == costs[goal] and route == route_along(board, route.squares, 1, diagonals)
        assert (route.squares[0], route.squares[-1]) == (start, goal) and search.nearest(grid.bit(goal)) == goal
    assert search.under(1_000) == grid.of_squares(costs)
