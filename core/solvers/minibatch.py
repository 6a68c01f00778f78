"""Training the network, a small batch of examples at a time."""

import time
from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import DIGITS, Vector, as_training_set, one_hot
from ..backprop import Thetas, cost_and_gradients, random_network
from ..errors import InputError
from ..model import Fit
from ..network import Network
from .adam import Adam
from .threads import one_blas_thread

ITERATIONS = 30
BATCH = 150
MIN_BATCHES = 10
RATE = 0.19  # for the course's network; chosen on the validation set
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
    rng, m, mean = np.random.default_rng(seed), len(X), X.mean(axis=0, dtype=np.float32)
    X, Y = X.astype(np.float32, copy=False), one_hot(y).astype(np.float32)
    batches = min(m, max(m // BATCH, MIN_BATCHES))
    start = random_network((X.shape[1], hidden, DIGITS), rng)
    adam = Adam(start.thetas, _rate(m, hidden, lam), iterations * batches)
    costs: list[float] = []
    stopped = False
    while len(costs) < iterations and not stopped:
        total = 0.0
        with one_blas_thread():
            for batch in np.array_split(rng.permutation(m), batches):
                share = len(batch) / m
                inputs = X[batch] - mean  # centred inputs learn much faster
                cost, gradients = cost_and_gradients(adam.thetas, inputs, Y[batch], lam * share)
                adam.step(gradients)
                total += cost * share
        costs.append(total)
        stopped = bool(stop and stop(_uncentred(adam.thetas, mean), total))
    settled = not stopped and len(costs) > 2 and abs(costs[-2] - costs[-1]) < SETTLED * costs[-1]
    return Fit(
        _uncentred(adam.thetas, mean), settled, np.array(costs), time.perf_counter() - started
    )


def _rate(m: int, hidden: int, lam: float) -> float:
    """Smaller steps for more units, and where a weaker penalty lets weights wander further."""
    penalty = np.clip(5_000 * lam / m, 0.1, 1)
    return float(RATE * np.sqrt(penalty * min(1, 25 / hidden)))


def _uncentred(thetas: Thetas, mean: Vector) -> Network:
    """The same network for X as it is: the first layer's biases take up the shift."""
    first, *rest = (theta.astype(float) for theta in thetas)
    first[:, 0] -= first[:, 1:] @ mean
    return Network((first, *rest))
