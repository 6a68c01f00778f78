"""The network's cost, its gradient by backpropagation, and a check of that gradient."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from . import logistic
from .activations import ACTIVATIONS, OUTPUTS, check_names, relu, usual_output
from .arrays import DIGITS, Array, Matrix, Vector, as_count, as_hidden, as_lambda, one_hot
from .network import Network, forward, roll, unroll

Thetas = tuple[Matrix, ...]

CHECKED_INPUTS = 3
MAX_CHECKED = 5_000  # weights: each costs two passes, and a row of nudges
KINK = 0.01  # a gap that no nudge of 1e-4 carries a sum half-way across


def cost_and_gradients(
    thetas: Thetas, X: Matrix, Y: Array, lam: float, activation: str = "sigmoid"
) -> tuple[float, Thetas]:
    """J(Θ) and ∂J/∂Θ for each layer. Y is (m, 10), with a one at each example's digit."""
    m = len(X)
    (g, slope), output = ACTIVATIONS[activation], OUTPUTS[usual_output(activation)]
    a, z = forward(thetas, X, g)
    penalty = sum(np.sum(theta[:, 1:] ** 2) for theta in thetas)
    cost = output.loss(z, Y).sum() / m + lam / (2 * m) * penalty

    gradients = [np.empty_like(theta) for theta in thetas]
    delta = output.g(z) - Y  # backward, from the output's error
    for layer in reversed(range(len(thetas))):
        gradients[layer] = logistic.gradient(thetas[layer], a[layer], delta, lam)
        if layer > 0:  # δ⁽ˡ⁾ = δ⁽ˡ⁺¹⁾ Θ⁽ˡ⁾ ⊙ dg/dz; the pixels have no error
            delta = delta @ thetas[layer][:, 1:] * slope(a[layer])
    return float(cost), tuple(gradients)


def random_network(sizes: tuple[int, ...], rng: np.random.Generator) -> Network:
    """Small random weights, so that the hidden units do not all learn the same thing."""
    thetas = []
    for inputs, units in pairwise(sizes):
        reach = np.sqrt(6 / (inputs + units))
        thetas.append(rng.uniform(-reach, reach, (units, 1 + inputs)))
    thetas[-1][:, 0] = -np.log(DIGITS - 1) - thetas[-1][:, 1:].sum(axis=1) / 2  # outputs near 0.1
    return Network(tuple(thetas))


@dataclass(frozen=True, eq=False)
class GradientCheck:
    backpropagated: Vector
    numerical: Vector
    network: Network | None = None  # that was checked

    @property
    def difference(self) -> float:
        """Relative to their size. Right code gives 1e-7 or less."""
        apart = np.linalg.norm(self.backpropagated - self.numerical)
        return float(apart / np.linalg.norm(self.backpropagated + self.numerical))


def measured_slopes(
    thetas: Thetas, X: Matrix, Y: Array, lam: float, activation: str = "sigmoid"
) -> Vector:
    """(J(θ + ε) - J(θ - ε)) / 2ε for each weight in turn, unrolled."""
    weights, sizes, epsilon = unroll(thetas), Network(thetas).sizes, 1e-4

    def cost(vector: Vector) -> float:
        return cost_and_gradients(roll(vector, sizes), X, Y, lam, activation)[0]

    nudges = epsilon * np.eye(len(weights))
    return np.array([cost(weights + each) - cost(weights - each) for each in nudges]) / (
        2 * epsilon
    )


def check_gradient(
    lam: float = 1.0, seed: int = 0, hidden: int | Sequence[int] = 5, activation: str = "sigmoid"
) -> GradientCheck:
    """Backpropagation beside the measured slopes, on a network small enough to afford them."""
    lam, seed = as_lambda(lam), as_count(seed, "seed", least=0)
    sizes = (CHECKED_INPUTS, *as_hidden(hidden, CHECKED_INPUTS, MAX_CHECKED), DIGITS)
    check_names(activation)
    rng = np.random.default_rng(seed)
    thetas = random_network(sizes, rng).thetas
    X, Y = rng.normal(size=(8, sizes[0])), one_hot(rng.integers(DIGITS, size=8))
    if activation == "relu":
        thetas = _clear_of_the_kink(thetas, X)
    gradients = cost_and_gradients(thetas, X, Y, lam, activation)[1]
    measured = measured_slopes(thetas, X, Y, lam, activation)
    network = Network(thetas, activation, usual_output(activation))
    return GradientCheck(unroll(gradients), measured, network)


def _clear_of_the_kink(thetas: Thetas, X: Matrix) -> Thetas:
    """A nudge across z = 0 measures neither of ReLU's slopes.

    So each bias puts zero in the widest gap between its unit's sums, which also makes the unit fire
    for some examples and not for others. A unit whose sums have no gap fires for all.
    """
    moved, a = tuple(theta.copy() for theta in thetas), X
    for theta in moved[:-1]:
        for weights, z in zip(theta, np.sort(logistic.scores(theta, a).T), strict=True):
            gaps = np.diff(z)
            weights[0] -= z[gaps.argmax()] + gaps.max() / 2 if gaps.max() > KINK else z[0] - KINK
        a = relu(logistic.scores(theta, a))
    return moved
