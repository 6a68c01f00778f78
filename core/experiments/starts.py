"""The same plain descent from different starts: random or zero, sigmoid or ReLU."""

from dataclasses import replace

import numpy as np

from ..activations import usual_output
from ..arrays import DIGITS
from ..backprop import random_network
from ..digits import Digits
from ..network import Network
from ..pixels import FEATURES
from .runs import Run, descent_from

EVERY = 5  # one example in so many is trained on, which keeps a run under a second
LAMBDA = 1.0
WIDE, WIDE_RATE, WIDE_STEPS = (FEATURES, 24, DIGITS), 1.0, 300
DEEP, DEEP_RATE, DEEP_STEPS = (FEATURES, 25, 25, 25, DIGITS), 0.2, 200


def one_hidden_layer(digits: Digits, from_zero: bool) -> Run:
    start = random_network(WIDE, np.random.default_rng(0))
    if from_zero:
        start = Network(tuple(np.zeros_like(theta) for theta in start.thetas))
    # In float32, rounding alone would in time tell equal units apart.
    return descent_from(start, digits[::EVERY], LAMBDA, WIDE_RATE, WIDE_STEPS, np.float64)


def three_hidden_layers(digits: Digits, activation: str) -> Run:
    """From the same weights, whichever the activation."""
    start = random_network(DEEP, np.random.default_rng(0))
    start = replace(start, activation=activation, output=usual_output(activation))
    return descent_from(start, digits[::EVERY], LAMBDA, DEEP_RATE, DEEP_STEPS)


def stayed_the_same(model: Network) -> bool:
    """Whether every hidden unit has the same weights."""
    return bool(np.allclose(model.thetas[0], model.thetas[0][0]))
