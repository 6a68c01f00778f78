"""Inputs to try a solution on, and the right values for them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum
from functools import cache
from typing import Any

import numpy as np

from ... import backprop, logistic
from ...arrays import DIGITS, Array, Labels, Matrix, one_hot
from ...digits import Digits, load_digits
from ...network import Network, unroll


class Part(Enum):
    SIGMOID = "sigmoid"
    COST = "cost"
    GRADIENT = "gradient"
    TRAINING = "one-vs-all training"
    PREDICTION = "one-vs-all prediction"
    NETWORK_PREDICTION = "network prediction"
    NETWORK_COST = "network cost"
    NETWORK_GRADIENT = "network gradient"


LOGISTIC = (Part.COST, Part.GRADIENT)
NETWORK = (Part.NETWORK_COST, Part.NETWORK_GRADIENT)
PREDICTORS = (Part.PREDICTION, Part.NETWORK_PREDICTION)


@dataclass(frozen=True, eq=False)
class Case:
    thetas: tuple[Matrix, ...]
    X: Matrix  # without its column of ones
    y: Labels  # yes or no for one classifier; otherwise the row of the last Theta that is right
    lam: float = 0
    description: str = ""

    @property
    def theta(self) -> Matrix:
        return self.thetas[0]

    @property
    def m(self) -> int:
        return len(self.X)

    @property
    def Y(self) -> Array:
        return one_hot(self.y)[:, : len(self.thetas[-1])]

    @property
    def z(self) -> Matrix:
        return logistic.scores(self.theta, self.X)

    def __str__(self) -> str:
        return self.description or f"{self.m:,} random examples with λ = {self.lam:.4g}"


def with_ones(X: Matrix) -> Matrix:
    return np.column_stack([np.ones(len(X)), X])


def cost(case: Case) -> float:
    return logistic.cost_and_gradient(case.theta, case.X, case.y, case.lam)[0]


def gradient(case: Case) -> Matrix:
    return logistic.cost_and_gradient(case.theta, case.X, case.y, case.lam)[1]


def prediction(case: Case) -> Labels:
    """Counted from 1, as the course does."""
    return Network(case.thetas).predict(case.X) + 1


def network_cost(case: Case) -> float:
    return backprop.cost_and_gradients(case.thetas, case.X, case.Y, case.lam)[0]


def network_gradient(case: Case) -> Matrix:
    return unroll(backprop.cost_and_gradients(case.thetas, case.X, case.Y, case.lam)[1])


RIGHT: dict[Part, Callable[[Case], Any]] = {
    Part.SIGMOID: lambda case: logistic.sigmoid(case.X),
    Part.COST: cost,
    Part.GRADIENT: gradient,
    Part.PREDICTION: prediction,
    Part.NETWORK_PREDICTION: prediction,
    Part.NETWORK_COST: network_cost,
    Part.NETWORK_GRADIENT: network_gradient,
}

SIGMOID_CASE = Case((), np.array([[-2, 0], [1, 3.0]]), np.zeros(2, int), 0, "z = [[-2, 0], [1, 3]]")
COST_CASE = Case(
    (np.array([-2.0, -1, 1, 2]),),
    np.arange(1, 16).reshape(3, 5).T / 10,
    np.array([1, 0, 1, 0, 1]),
    3.0,
    "theta = [-2, -1, 1, 2], X = ones beside 0.1 to 1.5 down the columns of a 5x3, "
    "y = [1, 0, 1, 0, 1], λ = 3",
)


def small_cases(part: Part, rng: np.random.Generator) -> list[Case]:
    """A case to show first, and then fresh ones, which no memorised answer passes."""
    if part is Part.SIGMOID:
        return [
            SIGMOID_CASE,
            Case((), rng.normal(0, 3, (4, 3)), np.zeros(4, int), 0, "a random 4x3 z"),
        ]
    examples = (150, 170) if part in PREDICTORS else (13, 17)
    fresh = [
        _random_case(part, rng.normal(size=(m, n)), hidden=n + 3, lam=rng.uniform(2, 5), rng=rng)
        for m, n in zip(examples, (3, 5), strict=True)
    ]
    shown = {Part.COST: [COST_CASE], Part.GRADIENT: [COST_CASE]}
    return shown.get(part, []) + fresh


def exercise_sized_case(part: Part, rng: np.random.Generator) -> Case:
    """For code with 5,000, 400 or 25 written into it. λ is large enough to matter at that size."""
    return _random_case(part, course().X, hidden=25, lam=rng.uniform(500, 900), rng=rng)


@cache
def course() -> Digits:
    return load_digits()


def _random_case(part: Part, X: Matrix, hidden: int, lam: float, rng: np.random.Generator) -> Case:
    def weights(units: int, inputs: int) -> Matrix:
        theta = rng.normal(0, 1.3 / np.sqrt(inputs), (units, 1 + inputs))
        theta[:, :2] = rng.choice([-1, 1], (units, 2)) * rng.uniform(0.6, 1.2, (units, 2))
        return theta

    m, n = X.shape
    case = Case((), X, rng.permutation(m) % DIGITS, lam)
    if part in LOGISTIC:
        return replace(case, thetas=(weights(1, n)[0],), y=case.y % 2)
    if part is Part.PREDICTION:
        return replace(case, thetas=(weights(DIGITS, n),))
    theta1, theta2 = weights(hidden, n), weights(DIGITS, hidden)
    if part is Part.NETWORK_PREDICTION:  # outputs that are close, so that any slip changes some
        theta2[:, 0] = 0
        theta2[:, 0] = -Network((theta1, theta2)).scores(X).mean(axis=0)
    return replace(case, thetas=(theta1, theta2))
