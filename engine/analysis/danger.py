"""A model of how dangerous any line-up is, fitted to the few that have been played. It only picks what to play next.

Each kind of foe has a weight, and a line-up's strength is the sum of its foes' weights. The log-odds of each setback
are `slope * log(strength) - threshold`. The fit is a logistic regression with normal priors, by Fisher scoring.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import exp, log
from typing import NamedTuple

# The setbacks of a fight, from the mildest. The outer two tell how far off a line-up is that never, or always, wins.
HURT, HERO_LOST, DEFEAT, ROUT = SETBACKS = range(4)

# Each prior is a mean and a standard deviation. They suit foes that weigh their share of the party's HP.
_THRESHOLDS = ((-3.0, 3.0), (-2.0, 3.0), (0.0, 3.0), (2.5, 3.0))
_SLOPE = (6.0, 1.5)
_LOG_WEIGHT_DEVIATION = 0.5
_STEPS = 6
_LONGEST_STEP = 1.0

Counts = tuple[int, ...]


class Observed(NamedTuple):
    """How many of a line-up's `fights` brought each of the `setbacks`."""

    counts: Counts
    fights: int
    setbacks: Sequence[int]


def logit(share: float) -> float:
    return log(share / (1 - share))


def logistic(log_odds: float) -> float:
    return 1 / (1 + exp(-max(-30.0, min(30.0, log_odds))))


class Danger:
    def __init__(self, weights: Sequence[float], others: float) -> None:
        """Start from a guess at each kind's weight, and at the joint weight of the `others`, whose number is fixed."""
        self._priors = [*((log(weight), _LOG_WEIGHT_DEVIATION) for weight in (*weights, others)), _SLOPE, *_THRESHOLDS]
        self._slope_at = len(weights) + 1
        self._set([mean for mean, _ in self._priors])

    def _set(self, values: list[float]) -> None:
        self._values = values
        self.weights = [exp(value) for value in values[: self._slope_at]]
        self._slope, *self._thresholds = values[self._slope_at :]

    def strength(self, counts: Counts) -> float:
        return sum(count * weight for count, weight in zip((*counts, 1), self.weights, strict=True))

    def log_odds(self, strength: float, setback: int) -> float:
        return self._slope * log(strength) - self._thresholds[setback]

    def fit(self, observed: Sequence[Observed]) -> None:
        for _ in range(_STEPS):
            step = _solve(*self._information_and_gradient(observed))
            longest = max(map(abs, step))
            scale = _LONGEST_STEP / max(_LONGEST_STEP, longest)
            values = [value + scale * by for value, by in zip(self._values, step, strict=True)]
            # More foes are never safer.
            values[self._slope_at] = max(1.0, values[self._slope_at])
            self._set(values)
            if longest < 0.05:
                return

    def _information_and_gradient(self, observed: Sequence[Observed]) -> tuple[list[list[float]], list[float]]:
        size = len(self._values)
        information = [[0.0] * size for _ in range(size)]
        gradient = [0.0] * size
        for index, (mean, deviation) in enumerate(self._priors):
            information[index][index] = deviation**-2
            gradient[index] = (mean - self._values[index]) / deviation**2
        for counts, fights, setbacks in observed:
            strength = self.strength(counts)
            shares = (count * weight / strength for count, weight in zip((*counts, 1), self.weights, strict=True))
            common = list(enumerate((*(self._slope * share for share in shares), log(strength))))
            for setback in SETBACKS:
                chance = logistic(self.log_odds(strength, setback))
                derivatives = (*common, (self._slope_at + 1 + setback, -1.0))
                for row, derivative in derivatives:
                    gradient[row] += derivative * (setbacks[setback] - fights * chance)
                    weighted = derivative * fights * chance * (1 - chance)
                    for column, other in derivatives:
                        information[row][column] += weighted * other
        return information, gradient


def _solve(matrix: list[list[float]], vector: list[float]) -> list[float]:
    """Solve a linear system by Gauss-Jordan elimination. The matrix is positive definite, so it needs no pivoting."""
    rows = [[*row, value] for row, value in zip(matrix, vector, strict=True)]
    for index in range(len(rows)):
        pivot = [value / rows[index][index] for value in rows[index]]
        rows = [[value - row[index] * by for value, by in zip(row, pivot, strict=True)] for row in rows]
        rows[index] = pivot
    return [row[-1] for row in rows]
