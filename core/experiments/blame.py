"""One example's error, traced back through a network that gets it wrong."""

from dataclasses import dataclass, replace

import numpy as np

from ..activations import ACTIVATIONS
from ..arrays import Matrix, Vector, one_hot
from ..backprop import cost_and_gradients
from ..digits import Digits
from ..network import Network
from ..solvers.minibatch import train_network

RATE = 1.0  # far longer than training's steps, so that one is plain to see


def never_shown(digit: int, digits: Digits) -> Network:
    """A network trained on every digit but one, so that it is sure to misread that one."""
    others = digits[np.flatnonzero(digits.labels != digit)[::2]]
    return train_network(others.X, others.labels, iterations=15).model


@dataclass(frozen=True, eq=False)
class Blame:
    a: list[Vector]  # each layer's output, the pixels first
    gradients: tuple[Matrix, ...]

    def delta(self, layer: int) -> Vector:
        """A bias's input is 1, so its gradient is its unit's error."""
        return self.gradients[layer - 1][:, 0]


def blame(model: Network, x: Vector, digit: int) -> Blame:
    _, gradients = cost_and_gradients(model.thetas, x[None], one_hot(np.array([digit])), lam=0)
    return Blame([layer[0] for layer in model.activations(x[None])], gradients)


def learn(model: Network, x: Vector, digit: int) -> Network:
    """One step of gradient descent, on one example."""
    layers = zip(model.thetas, blame(model, x, digit).gradients, strict=True)
    return replace(model, thetas=tuple(theta - RATE * gradient for theta, gradient in layers))


def accuracy_on_the_rest(model: Network, digit: int, digits: Digits) -> float:
    rest = digits.labels != digit
    return float(np.mean(model.predict(digits.X[rest]) == digits.labels[rest]))


def share_passed_back(a: Vector) -> Vector:
    """The sigmoid's slope, by which each hidden unit's error is multiplied."""
    return ACTIVATIONS["sigmoid"].slope(a)
