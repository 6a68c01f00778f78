"""The forward pass of the convolutional network. `data/recipes/convnet.py` trains it."""

from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike

from ..arrays import DIGITS, Labels, Matrix, Vector, as_rows
from ..logistic import softmax
from ..pixels import FEATURES, to_pictures

BATCH = 32  # few enough that a layer's patches stay in the processor's cache


@dataclass(frozen=True, eq=False)
class ConvNet:
    filters: tuple[Matrix, ...]  # each (height, width, channels in, channels out)
    biases: tuple[Vector, ...]

    def scores(self, X: ArrayLike) -> Matrix:
        """(m, 11): the ten digits, and then "not a digit"."""
        rows = as_rows(X, FEATURES)
        scores = np.empty((len(rows), DIGITS + 1))
        for start in range(0, len(rows), BATCH):
            scores[start : start + BATCH] = self.layers(rows[start : start + BATCH])[-1][:, 0, 0]
        return scores

    def probabilities(self, X: ArrayLike) -> Matrix:
        return softmax(self.scores(X)[:, :DIGITS])

    def predict(self, X: ArrayLike) -> Labels:
        return self.scores(X)[:, :DIGITS].argmax(axis=1)

    @property
    def weight_count(self) -> int:
        return sum(weights.size for weights in self.filters + self.biases)

    def layers(self, X: Matrix) -> list[Matrix]:
        """Each layer's feature maps, (m, height, width, filters). The last holds the scores."""
        pictures = to_pictures(X)[..., None].astype(np.float32, order="C")
        layers = [max_pool(convolve(pictures, self.filters[0]))]
        for bias, filters in zip(self.biases, self.filters[1:], strict=False):
            layers[-1] += bias
            np.maximum(layers[-1], 0, out=layers[-1])  # ReLU
            layers.append(convolve(layers[-1], filters))
        layers[-1] += self.biases[-1]
        return layers


def convolve(layer: Matrix, filters: Matrix) -> Matrix:
    """Every filter on every patch of (m, height, width, channels), as one matrix product."""
    patches = sliding_window_view(layer, filters.shape[:3], axis=(1, 2, 3))
    weights = filters.reshape(-1, filters.shape[-1])
    return (patches.reshape(-1, len(weights)) @ weights).reshape(*patches.shape[:3], -1)


def max_pool(layer: Matrix) -> Matrix:
    """The largest value in each 2x2 square."""
    rows = np.maximum(layer[:, ::2], layer[:, 1::2])
    return np.maximum(rows[:, :, ::2], rows[:, :, 1::2])
