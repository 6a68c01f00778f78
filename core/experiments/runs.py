"""A training run, kept as it stood at enough moments to replay it."""

from dataclasses import dataclass
from itertools import islice

import numpy as np

from ..arrays import DIGITS, one_hot
from ..digits import Digits
from ..logistic import cost_and_gradient, descend
from ..network import Network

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


def descent(digits: Digits, lam: float, rate: float) -> Run:
    """One-vs-all by gradient descent, from weights of zero."""
    X, Y = digits.rows(np.float32), one_hot(digits.labels).astype(np.float32)
    start = np.zeros((DIGITS, 1 + X.shape[1]), np.float32)
    steps = descend(lambda theta: cost_and_gradient(theta, X, Y, lam), start, rate)
    kept, moments = kept_steps(DESCENT_STEPS), []
    for step, (theta, cost) in enumerate(islice(steps, DESCENT_STEPS + 1)):
        if step in kept or cost > OFF_THE_CHART:
            moments.append(Moment(step, Network((theta,)), cost))
        if cost > OFF_THE_CHART:
            break
    return tuple(moments)
