"""The network's cost, its gradient by backpropagation, a check of that gradient, and training."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from . import logistic
from .arrays import DIGITS, Array, Matrix, Vector, as_training_set, one_hot
from .errors import InputError
from .model import Fit
from .network import Network, roll, unroll
from .solvers.adam import Adam
from .solvers.threads import one_blas_thread

ITERATIONS = 30
BATCH = 150
MIN_BATCHES = 10
RATE = 0.19  # for the course's network; chosen on the validation set
SETTLED = 0.02  # training has converged if its last iteration changed J by less than this share

Thetas = tuple[Matrix, ...]


def cost_and_gradients(thetas: Thetas, X: Matrix, Y: Array, lam: float) -> tuple[float, Thetas]:
    """J(Θ) and ∂J/∂Θ for each layer. Y is (m, 10), with a one at each example's digit."""
    m = len(X)
    a = Network(thetas[:-1]).activations(X)  # forward, up to the last hidden layer
    z = logistic.scores(thetas[-1], a[-1])
    penalty = sum(np.sum(theta[:, 1:] ** 2) for theta in thetas)
    cost = logistic.log_loss(z, Y).sum() / m + lam / (2 * m) * penalty

    deltas = [logistic.sigmoid(z) - Y]  # backward: δ⁽ˡ⁾ = δ⁽ˡ⁺¹⁾ Θ⁽ˡ⁾ ⊙ a⁽ˡ⁾ (1 - a⁽ˡ⁾)
    for theta, hidden in zip(thetas[:0:-1], a[:0:-1], strict=True):
        deltas.insert(0, deltas[0] @ theta[:, 1:] * hidden * (1 - hidden))
    layers = zip(thetas, a, deltas, strict=True)
    return float(cost), tuple(logistic.gradient(*layer, lam) for layer in layers)


def random_network(sizes: tuple[int, ...], rng: np.random.Generator) -> Network:
    """Small random weights, so that the hidden units do not all learn the same thing."""
    thetas = []
    for inputs, units in pairwise(sizes):
        reach = np.sqrt(6 / (inputs + units))
        thetas.append(rng.uniform(-reach, reach, (units, 1 + inputs)))
    thetas[-1][:, 0] = -np.log(DIGITS - 1) - thetas[-1][:, 1:].sum(axis=1) / 2  # outputs near 0.1
    return Network(tuple(thetas))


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


@dataclass(frozen=True, eq=False)
class GradientCheck:
    backpropagated: Vector
    numerical: Vector

    @property
    def difference(self) -> float:
        """Relative to their size. Right code gives about 1e-9 or less."""
        apart = np.linalg.norm(self.backpropagated - self.numerical)
        return float(apart / np.linalg.norm(self.backpropagated + self.numerical))


def check_gradient(lam: float = 1.0, seed: int = 0) -> GradientCheck:
    """Backpropagation beside (J(θ + ε) - J(θ - ε)) / 2ε, on a network small enough to afford it."""
    rng, sizes, epsilon = np.random.default_rng(seed), (3, 5, DIGITS), 1e-4
    thetas = random_network(sizes, rng).thetas
    X, Y = rng.normal(size=(8, sizes[0])), one_hot(rng.integers(DIGITS, size=8))

    def cost(vector: Vector) -> float:
        return cost_and_gradients(roll(vector, sizes), X, Y, lam)[0]

    vector = unroll(thetas)
    nudges = epsilon * np.eye(len(vector))
    numerical = [(cost(vector + nudge) - cost(vector - nudge)) / (2 * epsilon) for nudge in nudges]
    return GradientCheck(unroll(cost_and_gradients(thetas, X, Y, lam)[1]), np.array(numerical))
