"""The trained models that come with the project. `data/recipes/` rebuilds them."""

from functools import cache

import numpy as np

from ..arrays import read_only
from ..digits import DATA
from ..errors import InputError
from ..network import Network
from .convnet import ConvNet


def load_model(name: str) -> Network | ConvNet:
    """Our own "network" (400-25-10) or "convnet"."""
    match str(name):
        case "network":
            return network()
        case "convnet":
            return convnet()
    raise InputError(f"There is no bundled model named {name!r}: choose network or convnet.")


@cache
def network() -> Network:
    with np.load(DATA / "network.npz") as file:
        return Network((file["Theta1"], file["Theta2"]))


@cache
def convnet() -> ConvNet:
    with np.load(DATA / "convnet.npz") as file:
        layers = range(len(file) // 2)
        return ConvNet(
            tuple(read_only(file[f"filters{layer}"]) for layer in layers),
            tuple(read_only(file[f"biases{layer}"]) for layer in layers),
        )
