"""The weights that a network's training starts from."""

import numpy as np

from ..activations import ACTIVATIONS
from ..arrays import DIGITS
from ..backprop import Thetas, random_network
from ..logistic import scores
from .examples import Examples

SAMPLE = 300  # examples enough to tell where a unit's sums lie
AWAKE = 0.3  # deviations above zero at which a ReLU's sums start: one that never fires cannot learn
DEEP_GAIN = 4  # the sigmoid's slope is at most 1/4, so a signal would fade from layer to layer


def first_weights(
    examples: Examples, hidden: tuple[int, ...], activation: str, rng: np.random.Generator
) -> Thetas:
    """Random, for centred inputs, with biases that put each unit where it has a slope."""
    first, *rest = random_network((examples.X.shape[1], *hidden, DIGITS), rng).thetas
    thetas = tuple(theta.astype(np.float32) for theta in (first * examples.weight_units, *rest))
    if len(hidden) == 1 and activation != "relu":
        return thetas  # the inputs are centred, so these units are there already
    a = examples.inputs(np.arange(0, len(examples), -(-len(examples) // SAMPLE)))
    for layer, theta in enumerate(thetas[:-1]):
        if activation == "sigmoid" and layer > 0:
            theta *= DEEP_GAIN
        z = scores(theta, a)
        theta[:, 0] -= z.mean(axis=0)
        if activation == "relu":
            theta[:, 0] += AWAKE * z.std(axis=0)
        a = ACTIVATIONS[activation].g(scores(theta, a))
    if activation == "relu":
        thetas[-1][:, 0] -= scores(thetas[-1], a).mean(axis=0)  # no digit is favoured
    return thetas
