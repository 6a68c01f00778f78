"""What a hidden unit does to its sum, and what the outputs do to theirs."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from .arrays import Array, Matrix
from .errors import InputError
from .logistic import log_loss, sigmoid, softmax


class Activation(NamedTuple):
    g: Callable[[Matrix], Matrix]
    slope: Callable[[Matrix], Array]  # dg/dz, worked out from a = g(z)


class Output(NamedTuple):
    """Under either, the cost's slope in z is the output minus the truth."""

    g: Callable[[Matrix], Matrix]
    loss: Callable[[Matrix, Array], Matrix]  # of z and the truth


def relu(z: Matrix) -> Matrix:
    return np.maximum(z, 0)


def cross_entropy(z: Matrix, Y: Array) -> Matrix:
    """-log of the share that softmax gives to the right digit, finite at any z."""
    z = z - z.max(axis=1, keepdims=True)
    return Y * (np.log(np.exp(z).sum(axis=1, keepdims=True)) - z)


OUTPUTS = {"sigmoid": Output(sigmoid, log_loss), "softmax": Output(softmax, cross_entropy)}
ACTIVATIONS = {
    "sigmoid": Activation(sigmoid, lambda a: a * (1 - a)),
    "relu": Activation(relu, lambda a: a > 0),
    "tanh": Activation(np.tanh, lambda a: 1 - a**2),
    "identity": Activation(lambda z: z, np.ones_like),
}


def check_names(activation: object, output: object = "sigmoid") -> None:
    for kind, name, table in (("activation", activation, ACTIVATIONS), ("output", output, OUTPUTS)):
        if not isinstance(name, str) or name not in table:
            raise InputError(f"There is no {kind} {name!r}: choose from {', '.join(table)}.")


def usual_output(activation: str) -> str:
    """As the two courses have them."""
    return "softmax" if activation == "relu" else "sigmoid"
