"""Training the network, a small batch of examples at a time."""

import time
from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import (
    DIGITS,
    Labels,
    Matrix,
    Vector,
    as_count,
    as_lambda,
    as_training_set,
    check_function,
    one_hot,
)
from ..backprop import Thetas, cost_and_gradients, random_network
from ..model import Fit
from ..network import Network, unroll
from .adam import Adam
from .schedule import peak_rate, share_of_peak
from .threads import one_blas_thread

ITERATIONS = 30  # enough for the course's network to settle
BATCH = 150  # examples a step: fewer make noisier steps, and more make too few of them
MIN_BATCHES = 10  # so that a small set still gets several steps an iteration
SETTLED = 0.02  # training has converged if its last iteration changed J by less than this share
FLAT = 0.05  # and the gradient is no longer than this; the course's ends near 0.005
MAX_HIDDEN = 100_000  # with the course's pixels, Adam's arrays then pass a gigabyte
MAX_LAMBDA = 1e15  # the weights are zero by now, and a larger penalty would overflow float32
PIXEL_RANGE = 2  # the step sizes suit inputs that span no more than this
PIECE = 500  # rows at a time for the whole gradient, so that X is never copied


def train_network(
    X: ArrayLike,
    y: ArrayLike,
    hidden: int = 25,
    lam: float = 1.0,
    seed: int = 0,
    iterations: int = ITERATIONS,
    stop: Callable[[Network, float], bool] | None = None,
    activation: str = "sigmoid",
) -> Fit[Network]:
    """Descend from random weights, a small batch of examples at a time.

    An iteration is one pass over all the examples, and its cost the mean over its batches.
    `stop` is shown the network and the cost after each, and ends training by returning True.
    """
    started = time.perf_counter()
    X, y = as_training_set(X, y)
    lam, seed = min(as_lambda(lam), MAX_LAMBDA), as_count(seed, "seed", least=0)
    hidden = as_count(hidden, "hidden", most=MAX_HIDDEN)
    iterations = as_count(iterations, "iterations")
    if stop is not None:
        check_function(stop, "stop")
    rng, m = np.random.default_rng(seed), len(X)
    mean = X.mean(axis=0, dtype=np.float32)
    X, Y = X.astype(np.float32, copy=False), one_hot(y).astype(np.float32)
    first, *rest = random_network((X.shape[1], hidden, DIGITS), rng).thetas
    spans = np.ptp(X, axis=0)
    unit = _weight_units(spans)
    start = [theta.astype(np.float32) for theta in (first * unit, *rest)]
    adam = Adam(start, [unit] + [1.0] * len(rest))
    batches = min(m, max(m // BATCH, MIN_BATCHES))
    peak = peak_rate(m, hidden, lam)

    def learn_from(batch: Labels) -> float:
        """Takes one step, and returns the batch's part of the cost."""
        share = len(batch) / m
        inputs = X[batch] - mean  # centred inputs learn much faster
        cost, gradients = cost_and_gradients(adam.thetas, inputs, Y[batch], lam * share, activation)
        adam.step(gradients, peak * share_of_peak(adam.t, iterations * batches))
        return cost * share

    costs: list[float] = []
    stopped = False
    while len(costs) < iterations and not stopped:
        with one_blas_thread():
            costs.append(sum(map(learn_from, np.array_split(rng.permutation(m), batches))))
        network = Network(_uncentred(adam.thetas, mean), activation)
        stopped = stop is not None and stop(network, costs[-1])
    converged = not stopped and _has_settled(costs)
    if converged:  # shrinking steps settle J wherever it is, so ask the true gradient too
        converged = _is_flat(
            _gradients(adam.thetas, X, mean, Y, lam, activation), spans.max(), lam / m
        )
    return Fit(network, converged, np.array(costs), time.perf_counter() - started)


def _has_settled(costs: list[float]) -> bool:
    return len(costs) > 2 and abs(costs[-2] - costs[-1]) < SETTLED * costs[-1]


def _gradients(
    thetas: Thetas, X: Matrix, mean: Vector, Y: Matrix, lam: float, activation: str
) -> Thetas:
    """∂J/∂Θ over all the examples."""
    totals = tuple(np.zeros(theta.shape) for theta in thetas)
    with one_blas_thread():
        for start in range(0, len(X), PIECE):
            rows = slice(start, start + PIECE)
            share = len(X[rows]) / len(X)
            _, parts = cost_and_gradients(thetas, X[rows] - mean, Y[rows], lam * share, activation)
            for total, part in zip(totals, parts, strict=True):
                total += share * part
    return totals


def _is_flat(gradients: Thetas, span: float, penalty: float) -> bool:
    """Tiny inputs have tiny gradients however far there is to go, so theirs are scaled up."""
    scale = min(1, span + penalty**0.5)
    length = np.linalg.norm(unroll(gradients))
    return bool(length < FLAT and np.linalg.norm(gradients[0][:, 1:]) <= FLAT * scale)


def _weight_units(spans: Vector) -> Vector:
    """A column that spans 255 needs weights and steps 255 times smaller, or its units saturate."""
    return np.r_[1, 1 / np.where(spans > PIXEL_RANGE, spans, 1)].astype(np.float32)


def _uncentred(thetas: Thetas, mean: Vector) -> Thetas:
    """The same network for X as it is: the first layer's biases take up the shift."""
    first, *rest = (theta.astype(float) for theta in thetas)
    first[:, 0] -= first[:, 1:] @ mean
    return first, *rest
