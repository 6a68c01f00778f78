"""A problem small enough to see whole: two digits, two features and so two weights."""

from dataclasses import dataclass
from itertools import islice

import numpy as np

from ..arrays import Mask, Matrix, Vector
from ..digits import Digits
from ..logistic import cost_and_gradient, descend
from ..pixels import to_pictures

NO, YES = 3, 8  # alike enough to overlap, which gives the cost a clear bottom
EACH = 100
LAMBDA = 3.5  # rounds the valley, so that its far side is in view
START = np.array([-2.2, 3.0])
STEPS = 24


@dataclass(frozen=True, eq=False)
class TwoFeatures:
    """The features are centred, so the boundary needs no bias."""

    X: Matrix  # (m, 2)
    y: Mask
    mean: Vector
    spread: Vector

    def place(self, x: Vector) -> Vector:
        return (_ink(x[None])[0] - self.mean) / self.spread

    def slope(self, theta: Vector) -> tuple[float, Vector]:
        cost, gradient = cost_and_gradient(np.r_[0, theta], self.X, self.y, LAMBDA)
        return cost, gradient[1:]

    def share_right(self, theta: Vector) -> float:
        return float(np.mean((self.X @ theta > 0) == self.y))

    def roll(self, start: Vector, rate: float) -> tuple[Matrix, Vector]:
        """The weights and the cost at each step of gradient descent."""
        thetas, costs = zip(*islice(descend(self.slope, start, rate), STEPS + 1), strict=True)
        return np.array(thetas), np.array(costs)


def two_features(digits: Digits) -> TwoFeatures:
    chosen = digits[np.concatenate([np.flatnonzero(digits.labels == k)[:EACH] for k in (NO, YES)])]
    ink = _ink(chosen.X)
    mean, spread = ink.mean(axis=0), ink.std(axis=0)
    return TwoFeatures((ink - mean) / spread, chosen.labels == YES, mean, spread)


def _ink(X: Matrix) -> Matrix:
    """In the two places where an 8 closes its loops and a 3 does not: lower left, upper left."""
    pictures = to_pictures(X)
    return np.column_stack(
        [pictures[:, 11:14, 6:10].sum((1, 2)), pictures[:, 6:9, 5:9].sum((1, 2))]
    )
