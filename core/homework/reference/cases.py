"""Inputs to try a solution on, and the right values for them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum
from functools import cache
from typing import Any

import numpy as np

from ... import backprop, logistic
from ...arrays import DIGITS, Array, Labels, Matrix, one_hot
from ...digits import load_digits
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
    SIGMOID_GRADIENT = "sigmoid gradient"
    INITIALISATION = "random initialisation"
    DENSE = "dense layer"
    DENSE_VECTORISED = "vectorised dense layer"
    SOFTMAX = "softmax"


LOGISTIC = (Part.COST, Part.GRADIENT)
NETWORK = (Part.NETWORK_COST, Part.NETWORK_GRADIENT)
PREDICTORS = (Part.PREDICTION, Part.NETWORK_PREDICTION)
LAYERS = (Part.DENSE, Part.DENSE_VECTORISED)
OF_Z = (Part.SIGMOID, Part.SIGMOID_GRADIENT, Part.SOFTMAX)  # their case's X is z
EXERCISES = {
    "exercise 3": (Part.SIGMOID, *LOGISTIC, Part.TRAINING, *PREDICTORS),
    "exercise 4": (*NETWORK, Part.SIGMOID_GRADIENT, Part.INITIALISATION),
    "2022 dense layers": LAYERS,
    "2022 softmax": (Part.SOFTMAX,),
}


@dataclass(frozen=True, eq=False)
class Case:
    thetas: tuple[Matrix, ...]
    X: Matrix  # without its column of ones
    y: Labels  # yes or no for one classifier; otherwise the row of the last Theta that is right
    lam: float = 0
    description: str = ""
    g: Callable[[Matrix], Matrix] = logistic.sigmoid  # a dense layer's activation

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
    Part.SIGMOID_GRADIENT: lambda case: logistic.sigmoid(case.X) * logistic.sigmoid(-case.X),
    Part.DENSE: lambda case: case.g(case.z),
    Part.DENSE_VECTORISED: lambda case: case.g(case.z),
    Part.SOFTMAX: lambda case: logistic.softmax(case.X),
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


@cache
def small_cases(part: Part) -> tuple[Case, ...]:
    """A case to show first, and then seeded random ones, which no memorised answer passes."""
    rng = np.random.default_rng(0)
    match part:
        case Part.SIGMOID | Part.SIGMOID_GRADIENT:
            return SIGMOID_CASE, z_case(rng.normal(0, 3, (4, 3)), "a random 4x3 z")
        case Part.SOFTMAX:
            return (
                z_case(np.array([[1.0, 2, 3, 4]]), "z = [1, 2, 3, 4]"),
                z_case(rng.normal(0, 2, (1, DIGITS)), "a random z of 10"),
            )
        case Part.INITIALISATION:
            return _layer_case(400, 25, 1, rng), _layer_case(25, DIGITS, 1, rng)
        case Part.DENSE | Part.DENSE_VECTORISED:
            m = 1 if part is Part.DENSE else 4
            return _layer_case(2, 3, m, rng), replace(_layer_case(5, 5, m, rng), g=np.tanh)
        case Part.TRAINING:
            return _training_case(40, 5, 5.0, rng), _training_case(70, 3, 2.0, rng)
    examples = (150, 170) if part in PREDICTORS else (13, 17)
    fresh = tuple(
        _random_case(part, rng.normal(size=(m, n)), hidden=n + 3, lam=rng.uniform(2, 5), rng=rng)
        for m, n in zip(examples, (3, 5), strict=True)
    )
    return (COST_CASE, *fresh) if part in LOGISTIC else fresh


@cache
def exercise_sized_cases(part: Part, m: int = 5_000) -> tuple[Case, ...]:
    """For code with 5,000, 400 or 25 written into it. λ is large enough to matter at that size."""
    rng = np.random.default_rng(0)
    if part is Part.TRAINING:
        return (_training_case(m, 400, m / 8, rng),)
    if part not in (*LOGISTIC, *NETWORK, *PREDICTORS):
        return ()
    return (_random_case(part, rng.normal(size=(m, 400)), hidden=25, lam=m / 7, rng=rng),)


@cache
def hard_training_case() -> Case:
    """A few iterations solve the small cases, so it takes real digits to show an early stop."""
    digits = load_digits()[::10]
    X = digits.X.reshape(-1, 10, 2, 10, 2).sum(axis=(2, 4), dtype=float).reshape(-1, 100)
    description = f"{len(X)} of the digits at half size, and λ = 0.1"
    return Case((np.zeros(101),), X, digits.labels.astype(int), 0.1, description)


def z_case(z: Matrix, description: str) -> Case:
    return Case((), z, np.zeros(len(z), int), 0, description)


def _layer_case(inputs: int, units: int, m: int, rng: np.random.Generator) -> Case:
    theta, X = rng.normal(0, 0.7, (units, 1 + inputs)), rng.normal(size=(m, inputs))
    return Case((theta,), X, np.zeros(m, int), 0, f"{inputs} inputs and {units} units")


def _training_case(m: int, n: int, lam: float, rng: np.random.Generator) -> Case:
    """Classes that overlap, in round clouds: any optimiser soon reaches the optimum."""
    y = rng.permutation(m) % DIGITS
    centres = rng.normal(size=(DIGITS, n))
    X = centres[y] / np.linalg.norm(centres[y], axis=1, keepdims=True) + rng.normal(0, 0.8, (m, n))
    return Case((np.zeros(1 + n),), X, y, lam)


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
