"""A training run, kept as it stood at enough moments to replay it."""

from dataclasses import dataclass, replace
from itertools import islice

import numpy as np
from numpy.typing import DTypeLike

from ..arrays import DIGITS, Labels, Matrix, Vector, one_hot
from ..backprop import cost_and_gradients
from ..digits import Digits
from ..logistic import descend
from ..network import Network, roll, unroll
from ..pixels import FEATURES
from ..solvers.examples import Examples
from ..solvers.minibatch import as_network
from ..solvers.start import first_weights

MOMENTS = 32
DESCENT_STEPS = 150  # by when the templates and the accuracy have nearly stopped changing
OFF_THE_CHART = 1e6  # a cost this large has diverged, and would soon overflow float32


@dataclass(frozen=True, eq=False)
class Moment:
    step: int
    model: Network
    cost: float


Run = tuple[Moment, ...]


def kept_steps(steps: int) -> set[int]:
    """Closer together at the start, where the most happens."""
    return {0, *np.rint(np.geomspace(1, steps, MOMENTS)).astype(int).tolist()}


def untrained(
    X: Matrix, y: Labels, hidden: tuple[int, ...], lam: float, seed: int, activation: str
) -> Moment:
    """Where `train_network` starts."""
    examples = Examples(X, y)
    thetas = first_weights(examples, hidden, activation, np.random.default_rng(seed))
    cost, _ = examples.of_all(thetas, lam, activation)
    return Moment(0, as_network(examples, thetas, activation), cost)


def descent(digits: Digits, lam: float, rate: float) -> Run:
    """One-vs-all by gradient descent, from weights of zero."""
    return descent_from(Network((np.zeros((DIGITS, 1 + FEATURES)),)), digits, lam, rate)


def descent_from(
    start: Network,
    digits: Digits,
    lam: float,
    rate: float,
    steps: int = DESCENT_STEPS,
    precision: DTypeLike = np.float32,
) -> Run:
    """Any network by plain gradient descent, on all the digits at once."""
    X, Y = digits.rows(precision), one_hot(digits.labels).astype(precision)

    def slope(weights: Vector) -> tuple[float, Vector]:
        cost, gradients = cost_and_gradients(
            roll(weights, start.sizes), X, Y, lam, start.activation
        )
        return cost, unroll(gradients)

    way = descend(slope, unroll(start.thetas).astype(precision), rate)
    kept, moments = kept_steps(steps), []
    for step, (weights, cost) in enumerate(islice(way, steps + 1)):
        if step in kept or cost > OFF_THE_CHART:
            moments.append(Moment(step, replace(start, thetas=roll(weights, start.sizes)), cost))
        if cost > OFF_THE_CHART:
            break
    return tuple(moments)
