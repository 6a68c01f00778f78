"""Training the network, a small batch of examples at a time."""

import time
from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import DIGITS, Labels, Vector, as_training_set, one_hot
from ..backprop import Thetas, cost_and_gradients, random_network
from ..errors import InputError
from ..model import Fit
from ..network import Network
from .adam import Adam
from .schedule import peak_rate, share_of_peak
from .threads import one_blas_thread

ITERATIONS = 30  # enough for the course's network to settle
BATCH = 150  # examples a step: fewer make noisier steps, and more make too few of them
MIN_BATCHES = 10  # so that a small set still gets several steps an iteration
SETTLED = 0.02  # training has converged if its last iteration changed J by less than this share


def train_network(
    X: ArrayLike,
    y: ArrayLike,
    hidden: int = 25,
    lam: float = 1.0,
    seed: int = 0,
    iterations: int = ITERATIONS,
    stop: Callable[[Network, float], bool] | None = None,
) -> Fit[Network]:
    """Descend from random weights, a small batch of examples at a time.

    An iteration is one pass over all the examples, and its cost the mean over its batches.
    `stop` is shown the network and the cost after each, and ends training by returning True.
    """
    started = time.perf_counter()
    X, y = as_training_set(X, y, lam)
    if hidden < 1 or iterations < 1 or seed < 0:
        raise InputError("Training needs a hidden unit, an iteration and a seed of 0 or more.")
    rng, m = np.random.default_rng(seed), len(X)
    mean = X.mean(axis=0, dtype=np.float32)
    X, Y = X.astype(np.float32, copy=False), one_hot(y).astype(np.float32)
    start = random_network((X.shape[1], hidden, DIGITS), rng)
    adam = Adam([theta.astype(np.float32) for theta in start.thetas])
    batches = min(m, max(m // BATCH, MIN_BATCHES))
    peak = peak_rate(m, hidden, lam)

    def learn_from(batch: Labels) -> float:
        """Takes one step, and returns the batch's part of the cost."""
        share = len(batch) / m
        inputs = X[batch] - mean  # centred inputs learn much faster
        cost, gradients = cost_and_gradients(adam.thetas, inputs, Y[batch], lam * share)
        adam.step(gradients, peak * share_of_peak(adam.t, iterations * batches))
        return cost * share

    costs: list[float] = []
    stopped = False
    while len(costs) < iterations and not stopped:
        with one_blas_thread():
            costs.append(sum(map(learn_from, np.array_split(rng.permutation(m), batches))))
        network = _uncentred(adam.thetas, mean)
        stopped = stop is not None and stop(network, costs[-1])
    converged = not stopped and _has_settled(costs)
    return Fit(network, converged, np.array(costs), time.perf_counter() - started)


def _has_settled(costs: list[float]) -> bool:
    return len(costs) > 2 and abs(costs[-2] - costs[-1]) < SETTLED * costs[-1]


def _uncentred(thetas: Thetas, mean: Vector) -> Network:
    """The same network for X as it is: the first layer's biases take up the shift."""
    first, *rest = (theta.astype(float) for theta in thetas)
    first[:, 0] -= first[:, 1:] @ mean
    return Network((first, *rest))
