"""What a hidden unit does to its sum."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from .arrays import Matrix
from .errors import InputError
from .logistic import sigmoid


class Activation(NamedTuple):
    g: Callable[[Matrix], Matrix]
    slope: Callable[[Matrix], Matrix]  # dg/dz, worked out from a = g(z)


ACTIVATIONS = {
    "sigmoid": Activation(sigmoid, lambda a: a * (1 - a)),
    "identity": Activation(lambda z: z, np.ones_like),
}


def named(name: str) -> Activation:
    if not isinstance(name, str) or name not in ACTIVATIONS:
        raise InputError(f"There is no activation {name!r}: choose from {', '.join(ACTIVATIONS)}.")
    return ACTIVATIONS[name]
