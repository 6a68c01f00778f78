"""Inside the convolutional network, and what a shift does there."""

import numpy as np

from ..arrays import Labels, Matrix, Vector
from ..digits import Digits
from ..models.convnet import ConvNet, convolve
from ..network import Network
from ..pixels import SIDE, to_pictures, to_rows

SHOWN_FILTERS = 8
COMPARED = 300  # digits


def shifted(X: Matrix, right: int) -> Matrix:
    pictures = np.pad(to_pictures(X), ((0, 0), (0, 0), (right, 0)))
    return to_rows(pictures[..., :SIDE])


def first_map(model: ConvNet, x: Vector, which: int) -> Matrix:
    """(16, 16): how well one filter matches at each place, before pooling."""
    matches = convolve(to_pictures(x[None])[..., None], model.filters[0])[0, ..., which]
    return np.maximum(matches + model.biases[0][which], 0)


def liveliest(model: ConvNet, digits: Digits) -> list[Labels]:
    """In each layer, the filters that fire the most on some digits."""
    layers = model.layers(digits.X[:COMPARED])[:-1]
    return [np.argsort(-layer.std(axis=(0, 1, 2)))[:SHOWN_FILTERS] for layer in layers]


def steadiness(model: ConvNet | Network, digits: Digits, right: int) -> list[float]:
    """For each hidden layer, the correlation of its values before and after a shift."""
    X = digits.X[:COMPARED]
    before, after = (_hidden(model, each) for each in (X, shifted(X, right)))
    return [_correlation(*pair) for pair in zip(before, after, strict=True)]


def _hidden(model: ConvNet | Network, X: Matrix) -> list[Matrix]:
    return model.layers(X)[:-1] if isinstance(model, ConvNet) else model.activations(X)[1:-1]


def _correlation(before: Matrix, after: Matrix) -> float:
    """Of what differs from digit to digit, since much of a layer is the same for all."""
    first, second = ((each - each.mean(axis=0)).ravel() for each in (before, after))
    return float(np.corrcoef(first, second)[0, 1])
