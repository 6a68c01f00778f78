"""The course's models. One-vs-all is a network with one Theta; the course's network has two."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from .activations import ACTIVATIONS, OUTPUTS, check_names
from .arrays import Labels, Matrix, Vector, as_rows, as_thetas, read_only
from .logistic import scores


def forward(
    thetas: tuple[Matrix, ...], X: Matrix, g: Callable[[Matrix], Matrix]
) -> tuple[list[Matrix], Matrix]:
    """What goes into each layer, a⁽ˡ⁺¹⁾ = g([1, a⁽ˡ⁾] Θ⁽ˡ⁾ᵀ), and the last layer's scores."""
    a = [X]
    for theta in thetas[:-1]:  # (units out, 1 + units in)
        a.append(g(scores(theta, a[-1])))
    return a, scores(thetas[-1], a[-1])


@dataclass(frozen=True, eq=False)
class Network:
    thetas: tuple[Matrix, ...]  # each (units out, 1 + units in); the last one's row k is digit k
    activation: str = "sigmoid"  # of the hidden units
    output: str = "sigmoid"  # or "softmax"

    def __post_init__(self) -> None:
        object.__setattr__(self, "thetas", tuple(map(read_only, as_thetas(self.thetas))))
        check_names(self.activation, self.output)

    def activations(self, X: Matrix) -> list[Matrix]:
        """Each layer's output, input first."""
        a, z = forward(self.thetas, X, ACTIVATIONS[self.activation].g)
        return [*a, OUTPUTS[self.output].g(z)]

    def probabilities(self, X: ArrayLike) -> Matrix:
        return self.activations(as_rows(X, self.sizes[0]))[-1]

    def scores(self, X: Matrix) -> Matrix:
        """The last layer's z, before its sigmoid or softmax."""
        return forward(self.thetas, X, ACTIVATIONS[self.activation].g)[1]

    def predict(self, X: ArrayLike) -> Labels:
        """The digit with the highest score."""
        # The sigmoid keeps the order, but it would round two large scores to the same 1.0.
        return self.scores(as_rows(X, self.sizes[0])).argmax(axis=1)

    def votes(self, x: Vector, unit: int) -> Vector:
        """What each input adds to the score of one unit in the first layer."""
        return self.thetas[0][unit, 1:] * x

    @property
    def sizes(self) -> tuple[int, ...]:
        """Units in each layer, such as (400, 25, 10)."""
        return (self.thetas[0].shape[1] - 1, *map(len, self.thetas))

    @property
    def weight_count(self) -> int:
        return sum(theta.size for theta in self.thetas)

    def __str__(self) -> str:
        if len(self.thetas) == 1:
            return "one-vs-all"
        kind = {"sigmoid": "", "relu": " ReLU"}.get(self.activation, f" {self.activation}")
        return f"{'-'.join(map(str, self.sizes))}{kind} network"


def unroll(thetas: tuple[Matrix, ...] | list[Matrix]) -> Vector:
    """All the weights as one vector, by columns as the course does it."""
    return np.concatenate([theta.T.ravel() for theta in thetas])


def roll(vector: Vector, sizes: tuple[int, ...], by_rows: bool = False) -> tuple[Matrix, ...]:
    """The Thetas that an unrolled vector holds, for layers of these sizes."""
    shapes = [(units, 1 + inputs) for inputs, units in pairwise(sizes)]
    parts = np.split(vector, np.cumsum([rows * columns for rows, columns in shapes])[:-1])
    return tuple(
        part.reshape(shape, order="C" if by_rows else "F")
        for part, shape in zip(parts, shapes, strict=True)
    )
