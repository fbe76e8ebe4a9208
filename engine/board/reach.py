"""Cheapest routes from one square (T6-T10)."""

from __future__ import annotations

from functools import cached_property
from heapq import heappop, heappush
from itertools import pairwise
from math import inf
from typing import NamedTuple

from .bits import shifted, without
from .board import DIAGONAL_COST, Board, Square, open_cost
from .footing import Footing, Gait, step_cost

# Sums of √2 are never whole, but floats can land a hair under a whole number.
EPSILON = 1e-9


class Route(NamedTuple):
    squares: tuple[Square, ...]
    cost: float


def route_along(
    board: Board, squares: tuple[Square, ...], size: int, diagonals: str, gait: Gait | None = None
) -> Route:
    """Return the route through these squares, with its cost. A leap is priced as open ground (T18)."""
    footing, cost = Footing.of(board, size, diagonals, gait), 0.0
    for start, end in pairwise(squares):
        dx, dy = abs(start[0] - end[0]), abs(start[1] - end[1])
        price = open_cost(dx, dy, diagonals)
        climb = abs(footing.height(end) - footing.height(start)) if footing.heights else 0
        cost += step_cost(price, board.grid.has(footing.difficult, end), climb) if max(dx, dy) == 1 else price
    return Route(squares, cost)


def reach_from(
    board: Board, start: Square, size: int, diagonals: str, barred: int = 0, gait: Gait | None = None
) -> Reach:
    """Return a route search from `start`. `barred` holds the top-left squares that no step may end on."""
    kind = _HeapReach if diagonals == "exact" else _LayerReach
    return kind(Footing.of(board, size, diagonals, gait), start, diagonals, barred)


def reach_from_any(
    board: Board, start: Square, others: int, size: int, slants: bool, gait: Gait | None = None
) -> Reach:
    """Return a search from `start` and the `others` at once. Diagonals cost 1, which makes the fewest layers."""
    diagonals = "equal" if slants else "none"
    return _LayerReach(Footing.of(board, size, diagonals, gait), start, diagonals, 0, others)


class Reach:
    """A lazy search for cheapest routes: it goes only as far as it is asked, and caches what it has found."""

    def __init__(self, footing: Footing, start: Square, diagonals: str, barred: int) -> None:
        self.footing, self.grid = footing, footing.grid
        self.start, self.diagonals, self.barred = start, diagonals, barred
        self.origins = self.grid.bit(start)

    def under(self, cost: float) -> int:
        """Return the squares that cost less than this to reach."""
        raise NotImplementedError

    def route(self, goal: Square) -> Route | None:
        raise NotImplementedError

    def nearest(self, goals: int) -> Square | None:
        """Return the goal that is cheapest to reach, or None if none can be reached."""
        raise NotImplementedError

    def least_cost(self, goals: int) -> float | None:
        """Return the cost of the goal that is cheapest to reach, or None if none can be reached."""
        route = (goal := self.nearest(goals)) and self.route(goal)
        return route.cost if route else None

    def meets(self, goals: int, cost: float) -> bool:
        """Return whether any of the goals costs less than this to reach."""
        return bool(self.under(cost) & goals)

    @cached_property
    def connected(self) -> int:
        return self.footing.connected(self.origins, self.barred)


class _LayerReach(Reach):
    """Dijkstra's search with one bit mask (a layer) for each cost, counted in half squares.

    To stay short, its masks leave out the rows far above the start until the search gets there.
    """

    # Further out than this, it pays to ask first whether there is any way at all.
    _NEAR = 64
    # The first row is a multiple of 8, and at least this far above the start.
    _ROWS = 12
    _ROUTES_KEPT = 8

    def __init__(self, footing: Footing, start: Square, diagonals: str, barred: int, others: int = 0) -> None:
        super().__init__(footing, start, diagonals, barred)
        self.origins |= others
        self._slant = round(DIAGONAL_COST[diagonals] * 2)
        row = 0 if others else max(0, start[1] - self._ROWS) // 8 * 8
        self._window = footing.from_row(row)
        # A layer that costs this much may touch the first row.
        self._edge = 2 * (start[1] - row) if row else inf
        origins = self.origins >> self._window.low
        self._layers: dict[int, int] = {}
        self._waiting = {0: origins}
        self._closed = without(barred >> self._window.low, origins)
        self._routes: dict[Square, Route | None] = {}

    def _widen(self) -> None:
        low, self._window, self._edge = self._window.low, self.footing.from_row(0), inf
        self._closed = self._closed << low | self.barred
        for masks in (self._layers, self._waiting):
            masks.update({cost: mask << low for cost, mask in masks.items()})

    def _grow(self, cost: int) -> None:
        """Settle the waiting squares of this cost, which must be the lowest, and queue their neighbours."""
        if cost >= self._edge:
            self._widen()
        waiting, closed = self._waiting, self._closed
        layer = waiting.pop(cost)
        layer ^= layer & closed
        if not layer:
            return
        self._layers[cost] = layer
        self._closed = closed = closed | layer
        _, difficult, _, straight, slanted, either, ledges = self._window
        for price, steps in ((2, either),) if self._slant == 2 else ((2, straight), (self._slant, slanted)):
            ends = 0
            for offset, on, back in steps:
                ends |= (layer & on) << offset | (layer & back) >> offset
            if ends := ends ^ ends & closed:
                if slow := ends & difficult:
                    waiting[cost + 2 * price] = waiting.get(cost + 2 * price, 0) | slow
                    ends ^= slow
                waiting[cost + price] = waiting[cost + price] | ends if cost + price in waiting else ends
        for offset, is_slanted, starts, climb in ledges:
            if ends := without(shifted(layer & starts, offset), closed):
                total = cost + self._ledge_cost(is_slanted, climb)
                waiting[total] = waiting.get(total, 0) | ends

    def _ledge_cost(self, is_slanted: bool, climb: int) -> int:
        return round(2 * step_cost(self._slant / 2 if is_slanted else 1, False, climb))

    def under(self, cost: float) -> int:
        limit, waiting = cost * 2 - EPSILON, self._waiting
        while waiting and (least := min(waiting)) < limit:
            self._grow(least)
        found = 0
        for halves, layer in self._layers.items():
            if halves >= limit:
                break
            found |= layer
        return found << self._window.low

    def meets(self, goals: int, cost: float) -> bool:
        first = self._first(goals, cost * 2)
        return first is not None and first < cost * 2

    def least_cost(self, goals: int) -> float | None:
        return None if (first := self._first(goals)) is None else first / 2

    def _first(self, goals: int, enough: float = inf) -> int | None:
        """Return the cost of the first layer that holds a goal. Grow no layer that costs `enough` or more."""
        window, layers = self._window, self._layers
        wanted = goals >> window.low
        for cost, layer in layers.items():
            if layer & wanted:
                return cost
        while self._waiting:
            cost = min(self._waiting)
            if cost >= enough or (cost > self._NEAR and not self.connected & goals):
                break
            self._grow(cost)
            if layers.get(cost, 0) & (wanted if self._window is window else goals):
                return cost
        return None

    def nearest(self, goals: int) -> Square | None:
        cost = self._first(goals)
        if cost is None:
            return None
        low = self._window.low
        return self.grid.square((self._layers[cost] & goals >> low).bit_length() - 1 + low)

    def route(self, goal: Square) -> Route | None:
        if goal not in self._routes:
            if len(self._routes) >= self._ROUTES_KEPT:
                self._routes.clear()
            total = self._first(self.grid.bit(goal))
            self._routes[goal] = None if total is None else Route(self._way_back(goal, total)[::-1], total / 2)
        return self._routes[goal]

    def _way_back(self, goal: Square, cost: int) -> tuple[Square, ...]:
        columns, layers, slant = self.grid.columns, self._layers, self._slant
        low, difficult, steps = self._window[:3]
        (x0, y0), (x1, y1) = self.start, goal
        index, squares = y1 * columns + x1 - low, [goal]
        around = (1 << 2 * columns + 3) - 1
        while cost:
            factor, ways = 2 if difficult and difficult & 1 << index else 1, []
            costs = (cost - 2 * factor, cost - slant * factor)
            # Only the rows round this square matter, and the masks may be long.
            first = max(0, index - columns - 1)
            straight = layers.get(costs[0], 0) >> first & around
            came_from = (straight, straight if slant == 2 else layers.get(costs[1], 0) >> first & around)
            for offset, slanted, starts in steps:
                before = index - offset
                if before >= 0 and came_from[slanted] >> before - first & 1:
                    # Of equally cheap routes, the one nearest the straight line looks right.
                    y, x = divmod(before + low, columns)
                    aside = abs((x - x0) * (y1 - y0) - (y - y0) * (x1 - x0))
                    ways.append((aside, before, costs[slanted], (x, y), starts))
            for offset, slanted, starts, climb in self._window.ledges:
                before, earlier = index - offset, cost - self._ledge_cost(slanted, climb)
                if before >= 0 and earlier in layers and layers[earlier] & 1 << before:
                    y, x = divmod(before + low, columns)
                    ways.append((abs((x - x0) * (y1 - y0) - (y - y0) * (x1 - x0)), before, earlier, (x, y), starts))
            ways.sort()
            # A wall may be in the way of the best.
            while not ways[0][4] & 1 << ways[0][1]:
                del ways[0]
            _, index, cost, square, _ = ways[0]
            squares.append(square)
        return tuple(squares)


class _HeapReach(Reach):
    """A search with a heap, for √2 diagonals: nearly every square has its own cost, so layers would be slow."""

    def __init__(self, footing: Footing, start: Square, diagonals: str, barred: int) -> None:
        super().__init__(footing, start, diagonals, barred)
        self._under: dict[float, int] = {}

    @cached_property
    def _barred(self) -> str:
        return self.grid.digits(self.barred)

    def _search(self, limit: float, goals: str = "", aim: Square | None = None) -> tuple[dict[int, float], list[int]]:
        """Return the costs of the squares settled, and the path to a goal if one was met. An `aim` makes it A*."""
        columns, barred, slant = self.grid.columns, self._barred, DIAGONAL_COST["exact"]
        (starts, difficult), heights = self.footing.digits, self.footing.height_list
        steps = [(step[0], slant if step[1] else 1.0, ok) for step, ok in zip(self.footing.steps, starts, strict=True)]
        heap = [(0.0, 0.0, self.start[1] * columns + self.start[0], -1)]
        costs: dict[int, float] = {}
        came: dict[int, int] = {}
        # By square, the least cost in the heap. A dearer way there need not join it.
        least: dict[int, float] = {}
        while heap:
            _, saving, index, before = heappop(heap)
            if index in costs:
                continue
            costs[index], came[index] = -saving, before
            if goals and goals[index] == "1":
                way = [index]
                while came[way[-1]] >= 0:
                    way.append(came[way[-1]])
                return costs, way[::-1]
            for offset, price, ok in steps:
                end = index + offset
                if ok[index] == "1" and end not in costs and barred[end] == "0":
                    guess = cost = price * (2 if difficult[end] == "1" else 1) - saving
                    if heights and (climb := abs(heights[end] - heights[index])):
                        guess = cost = step_cost(price, False, climb) - saving
                    if cost >= limit or cost > least.get(end, inf) + EPSILON:
                        continue
                    least[end] = cost
                    if aim:
                        left = open_cost(abs(end % columns - aim[0]), abs(end // columns - aim[1]), "exact")
                        guess = round(cost + left, 7)
                    heappush(heap, (guess, -cost, end, index))
        return costs, []

    def under(self, cost: float) -> int:
        if cost not in self._under:
            self._under[cost] = self.grid.of_indices(self._search(cost - EPSILON)[0]) if cost > EPSILON else 0
        return self._under[cost]

    def nearest(self, goals: int) -> Square | None:
        if not self.connected & goals:
            return None
        return self.grid.square(self._search(inf, self.grid.digits(goals))[1][-1])

    def route(self, goal: Square) -> Route | None:
        if not self.grid.has(self.connected, goal):
            return None
        costs, way = self._search(inf, self.grid.digits(self.grid.bit(goal)), goal)
        return Route(tuple(map(self.grid.square, way)), abs(costs[way[-1]]))
