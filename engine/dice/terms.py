"""The parts of a dice expression. Each can be rolled, and has bounds and an exact distribution."""

from __future__ import annotations

import operator
from collections import Counter
from collections.abc import Callable
from functools import cached_property
from itertools import accumulate
from math import ceil, comb, log
from typing import Literal

from .rolling import Stream

Weights = dict[int, int]
# A die's sides, what it shows, and whether it is "out" of the total or is rolled "again".
Face = tuple[int, int, Literal["", "out", "again"]]

# The most arithmetic operations that one distribution may take: a fraction of a second in a browser.
_WORK = 300_000
_EXPLOSIONS = 100
_OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}


class Dice:
    """A dice expression, whose total lies between `low` and `high`."""

    low: int
    high: int

    def roll(self, stream: Stream, faces: list[Face]) -> int:
        """Roll and return the total, appending what each die showed to `faces`."""
        raise NotImplementedError

    def _count(self) -> Weights | None:
        raise NotImplementedError

    @cached_property
    def weights(self) -> Weights | None:
        """The number of ways to roll each total, or None if there are too many to count."""
        return self._count()

    @cached_property
    def mean(self) -> float:
        if self.weights is None:
            return (self.low + self.high) / 2
        return sum(total * ways for total, ways in self.weights.items()) / sum(self.weights.values())

    def can_show(self, total: int) -> bool:
        if not self.low <= total <= self.high:
            return False
        if self.weights is None or total in self.weights:
            return True
        # Exploding dice are counted only until the rest is negligible.
        return self.explodes and not min(self.weights) < total < max(self.weights)

    @property
    def explodes(self) -> bool:
        return False


class Number(Dice):
    def __init__(self, value: int) -> None:
        self.low = self.high = value

    def roll(self, stream: Stream, faces: list[Face]) -> int:
        return self.low

    def _count(self) -> Weights:
        return {self.low: 1}


class Pool(Dice):
    """A set of identical dice, of which the `keep` highest or lowest count. `shift` turns a d3 into a Fate die."""

    def __init__(self, count: int, sides: int, keep: int, highest: bool = True, shift: int = 0) -> None:
        self.count, self.sides, self.keep, self.highest, self.shift = count, sides, keep, highest, shift
        self.low, self.high = keep * (1 + shift), keep * (sides + shift)

    def roll(self, stream: Stream, faces: list[Face]) -> int:
        if self.count == self.keep == 1:
            face = stream.die(self.sides) + self.shift
            faces.append((self.sides, face, ""))
            return face
        shown = [stream.die(self.sides) + self.shift for _ in range(self.count)]
        if self.keep < self.count:
            shown.sort(reverse=self.highest)
        faces += [(self.sides, face, "" if i < self.keep else "out") for i, face in enumerate(shown)]
        return sum(shown[: self.keep])

    @cached_property
    def mean(self) -> float:
        return (self.low + self.high) / 2 if self.keep == self.count else super().mean

    def _count(self) -> Weights | None:
        faces = range(1 + self.shift, self.sides + 1 + self.shift)
        if self.keep == self.count:
            return _sums(faces, self.count)
        if (self.count * self.sides) ** 2 * self.keep > _WORK * 4:
            return None
        # Deals the faces out best first, tracking how many dice have one and what is kept.
        ways = Counter({(0, 0): 1})
        for face in reversed(faces) if self.highest else faces:
            dealt: Counter[tuple[int, int]] = Counter()
            for (used, total), weight in ways.items():
                for more in range(self.count - used + 1):
                    kept = max(0, min(more, self.keep - used))
                    dealt[used + more, total + kept * face] += weight * comb(self.count - used, more)
            ways = dealt
        return {total: weight for (used, total), weight in ways.items() if used == self.count}


class Exploding(Dice):
    """A set of exploding dice: a die that shows its highest face is rolled again and added."""

    def __init__(self, count: int, sides: int) -> None:
        self.count, self.sides = count, sides
        self.low, self.high = count, count * sides * _EXPLOSIONS

    @property
    def explodes(self) -> bool:
        return True

    def roll(self, stream: Stream, faces: list[Face]) -> int:
        total = 0
        for _ in range(self.count):
            for _ in range(_EXPLOSIONS):
                face = stream.die(self.sides)
                total += face
                faces.append((self.sides, face, "again" if face == self.sides else ""))
                if face < self.sides:
                    break
        return total

    def _count(self) -> Weights | None:
        sides, depth = self.sides, ceil(log(1e12, self.sides))
        die = {n * sides + face: sides ** (depth - n) for n in range(depth) for face in range(1, sides)}
        return _repeated(die, self.count)


class Rerolled(Dice):
    """A set of dice of which each that shows `most` or less is rolled once more. The second roll stands."""

    def __init__(self, count: int, sides: int, most: int) -> None:
        self.count, self.sides, self.most = count, sides, most
        self.low, self.high = count, count * sides

    def roll(self, stream: Stream, faces: list[Face]) -> int:
        total = 0
        for _ in range(self.count):
            if (face := stream.die(self.sides)) <= self.most:
                faces.append((self.sides, face, "out"))
                face = stream.die(self.sides)
            faces.append((self.sides, face, ""))
            total += face
        return total

    def _count(self) -> Weights | None:
        die = {face: self.most + self.sides * (face > self.most) for face in range(1, self.sides + 1)}
        return _repeated(die, self.count)


class Successes(Dice):
    """A count of the dice that show `least` or more. A die that shows `again` is rerolled."""

    def __init__(self, count: int, sides: int, least: int, again: int = 0) -> None:
        self.count, self.sides, self.least, self.again = count, sides, least, again
        self.low, self.high = 0, count

    def roll(self, stream: Stream, faces: list[Face]) -> int:
        total = 0
        for _ in range(self.count):
            while (face := stream.die(self.sides)) == self.again:
                pass
            total += face >= self.least
            faces.append((self.sides, face, "" if face >= self.least else "out"))
        return total

    def _count(self) -> Weights:
        wins = self.sides - self.least + 1 - (self.again >= self.least)
        losses, count = self.sides - bool(self.again) - wins, self.count
        return {total: comb(count, total) * wins**total * losses ** (count - total) for total in range(count + 1)}


class Arithmetic(Dice):
    """A sum, difference, product or quotient of two expressions. Division rounds down."""

    def __init__(self, left: Dice, sign: str, right: Dice) -> None:
        self.left, self.right, self.apply = left, right, _OPERATORS[sign]
        corners = [self.apply(a, b) for a in (left.low, left.high) for b in (right.low, right.high)]
        self.low, self.high = min(corners), max(corners)

    @property
    def explodes(self) -> bool:
        return self.left.explodes or self.right.explodes

    def roll(self, stream: Stream, faces: list[Face]) -> int:
        return self.apply(self.left.roll(stream, faces), self.right.roll(stream, faces))

    def _count(self) -> Weights | None:
        left, right = self.left.weights, self.right.weights
        if left is None or right is None or len(left) * len(right) > _WORK:
            return None
        return _combined(left, right, self.apply)


def _combined(left: Weights, right: Weights, apply: Callable[[int, int], int]) -> Weights:
    totals: Weights = {}
    for a, a_ways in left.items():
        for b, b_ways in right.items():
            total = apply(a, b)
            totals[total] = totals.get(total, 0) + a_ways * b_ways
    return totals


def _is_too_much(faces: int, count: int) -> bool:
    return faces**2 * count * (count - 1) // 2 > _WORK


def _sums(faces: range, count: int) -> Weights | None:
    """Return the distribution of a sum of fair dice. A sliding window makes it far quicker than `_repeated`."""
    if _is_too_much(len(faces), count):
        return None
    ways, padding = [1], [0] * len(faces)
    for _ in range(count):
        running = list(accumulate(padding + ways + padding[1:]))
        ways = list(map(operator.sub, running[len(faces) :], running))
    return dict(enumerate(ways, count * faces.start))


def _repeated(die: Weights, count: int) -> Weights | None:
    if _is_too_much(len(die), count):
        return None
    totals = {0: 1}
    for _ in range(count):
        totals = _combined(totals, die, operator.add)
    return totals
