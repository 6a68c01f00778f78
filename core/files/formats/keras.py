"""A Keras model's Dense layers as Thetas. Its description is only ever read as JSON."""

import json
import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

import numpy as np

from ...activations import ACTIVATIONS
from ...arrays import Array, Matrix
from ...errors import InputError
from ..sources import File
from . import notes
from .hdf5 import Contents

CONFIG, WEIGHTS = "config.json", "model.weights.h5"  # the members of a .keras archive
MAX_CONFIG_BYTES = 2**20  # a layer takes under 2 kB
FROM_BYTES = 0.01  # Rescaling by less, such as 1 / 255 or 1 / 127.5, is meant for bytes
MODELS = ("Sequential", "Functional", "Model")
# Kinds of layer are compared in lower case and without underscores, as files spell them both ways.
PASSIVE = {  # once a model is trained, these change no value
    *("inputlayer", "flatten", "reshape", "identity", "activityregularization"),
    *("dropout", "alphadropout", "gaussiandropout", "gaussiannoise"),
}
KNOWN = PASSIVE | {"dense", "rescaling", "activation", "relu", "softmax"}
OUTPUTS = {  # linear outputs are the scores that a softmax turns into probabilities
    "sigmoid": "sigmoid",
    **dict.fromkeys(["softmax", "softmax_v2", "log_softmax", "identity"], "softmax"),
}
# Keras 3 and late Keras 2 file a layer under its kind and a count. Some wrote \ on Windows.
FILED = re.compile(r"(?:layers|_layer_checkpoint_dependencies)[/\\]([^/]+?)(?:_(\d+))?")


@dataclass(frozen=True)
class Layer:
    kind: str
    name: str
    arrays: list[Array]  # a Dense layer's kernel (units, inputs), then any bias
    config: dict[str, Any] = field(default_factory=dict)

    def is_a(self, *kinds: str) -> bool:
        return _plain(self.kind) in kinds


def matches(contents: Contents) -> bool:
    return bool(contents.model_config or contents.layer_names or _filed(contents))


def read(file: File, contents: Contents) -> tuple[list[tuple[str, Matrix]], notes.Notes]:
    """Each Dense layer's name and Theta. A file of weights alone states no activations."""
    try:
        config = contents.model_config
        layers = _described(config, contents) if config else _undescribed(contents)
        if unknown := [layer.kind[:40] for layer in layers if not layer.is_a(*KNOWN)]:
            kinds = ", ".join(list(dict.fromkeys(unknown))[:5])
            raise InputError(f"it has layers that are not supported: {kinds}. Use Dense layers.")
        dense = [layer for layer in layers if layer.is_a("dense")]
        if not dense:
            raise InputError("it has no Dense layer.")
        thetas, stated = [_theta(layer) for layer in dense], {notes.KERAS: file.name}
        if config:
            thetas[0] = _rescaled(thetas[0], layers)
            stated |= _activations(layers)
            if any(x.is_a("rescaling") and abs(x.config["scale"]) < FROM_BYTES for x in layers):
                stated[notes.TAKES_BYTES] = "yes"
    except InputError as error:
        raise file.error(str(error)) from error
    return [(layer.name, theta) for layer, theta in zip(dense, thetas, strict=True)], stated


def _described(config: str | bytes, contents: Contents) -> list[Layer]:
    if len(config) > MAX_CONFIG_BYTES:
        raise InputError("its description of the model is past the limit of 1 MB.")
    model = json.loads(config)
    if model["class_name"] not in MODELS:
        raise InputError(
            f"its model is a {model['class_name']!s:.40}, a class with code of its own, which is "
            "not supported. Use keras.Sequential."
        )
    described = model["config"]["layers"]
    for before, after in pairwise(described):
        sources, name = after.get("inbound_nodes"), json.dumps(before["config"]["name"])
        if sources and (len(sources) > 1 or name not in json.dumps(sources)):
            raise InputError("its layers branch or are used twice, which is not supported.")
    filed, seen, layers = _filed(contents), Counter[str](), []
    for each in described:
        kind, name = each.get("registered_name") or each["class_name"], each["config"]["name"]
        alike = [layer for layer in filed if layer.is_a(_plain(kind))][seen[kind] :]
        arrays = alike[0].arrays if alike else _under(f"model_weights/{name}", contents)
        layers.append(Layer(kind, name, arrays, each["config"]))
        seen[kind] += 1
    return layers


def _undescribed(contents: Contents) -> list[Layer]:
    """Keras 2 lists only the layers' names, so a Dense one is known by its arrays."""
    named = [(name, _under(name, contents)) for name in contents.layer_names]
    return _filed(contents) or [
        Layer("dense" if _are_dense(arrays) else name, name, arrays)
        for name, arrays in named
        if arrays
    ]


def _filed(contents: Contents) -> list[Layer]:
    found = [match for match in map(FILED.fullmatch, contents.groups) if match]
    found.sort(key=lambda match: int(match[2] or 0))
    return [
        Layer(match[1], match.string[match.start(1) :], _under(match[0], contents))
        for match in found
    ]


def _under(group: str, contents: Contents) -> list[Array]:
    arrays = [array for path, array in contents.arrays.items() if path.startswith(f"{group}/")]
    return sorted(arrays, key=lambda array: -array.ndim)


def _are_dense(arrays: list[Array]) -> bool:
    is_float = all(array.dtype.kind == "f" for array in arrays)
    return is_float and [array.ndim for array in arrays] in ([2], [2, 1])


def _theta(layer: Layer) -> Matrix:
    has_bias = len(layer.arrays) == 2
    if not _are_dense(layer.arrays) or layer.config.get("use_bias", has_bias) != has_bias:
        raise InputError(f"the weights of {layer.name} are missing, quantised or kept elsewhere.")
    kernel = layer.arrays[0]
    bias = layer.arrays[1] if has_bias else np.zeros(len(kernel), kernel.dtype)
    return np.column_stack([bias, kernel])


def _rescaled(theta: Matrix, layers: list[Layer]) -> Matrix:
    """W (scale x + offset) + b is another Dense layer."""
    first = next(index for index, layer in enumerate(layers) if layer.is_a("dense"))
    for index, layer in reversed(list(enumerate(layers))):
        if layer.is_a("rescaling"):
            scale, offset = layer.config["scale"], layer.config["offset"]
            if index > first or not all(isinstance(x, int | float) for x in (scale, offset)):
                raise InputError("Rescaling is supported only by one number, before any Dense.")
            bias, weights = theta[:, 0], theta[:, 1:].astype(float)
            theta = np.column_stack([bias + offset * weights.sum(axis=1), scale * weights])
    return theta


def _activations(layers: list[Layer]) -> notes.Notes:
    after: list[list[str]] = [[]]  # what is applied to the input, and to each Dense layer's sums
    for layer in layers:
        if layer.is_a("dense"):
            after.append([])
        if (name := _activation(layer)) != "linear":
            after[-1].append(name)
    before, *hidden, last = [" then ".join(names)[:80] or "identity" for names in after]
    if before != "identity":
        raise InputError(f"it applies {before} to its inputs, which is not supported.")
    if unknown := [name for name in hidden if name not in ACTIVATIONS]:
        raise InputError(f"{unknown[0]} units are not supported. Use sigmoid, relu or tanh.")
    if len(kinds := dict.fromkeys(hidden)) > 1:
        raise InputError(f"its hidden layers mix {' and '.join(kinds)}, which is not supported.")
    if last not in OUTPUTS:
        raise InputError(f"{last} outputs are not supported. Use linear, softmax or sigmoid.")
    return {notes.ACTIVATION: hidden[0] if hidden else "sigmoid", notes.OUTPUT: OUTPUTS[last]}


def _activation(layer: Layer) -> str:
    config = layer.config
    if layer.is_a("relu"):
        is_altered = any(config.get(key) for key in ("max_value", "negative_slope", "threshold"))
        return "leaky, capped or shifted ReLU" if is_altered else "relu"
    if layer.is_a("softmax"):
        return "softmax"
    given = config.get("activation") or "linear"
    if not isinstance(given, dict):
        return str(given)
    if given["class_name"] == "function":
        return str(given["config"])
    inner = Layer(given["class_name"], "", [], given["config"])  # a layer in place of a name
    return _activation(inner) if inner.is_a("relu", "softmax") else inner.kind


def _plain(kind: str) -> str:
    return kind.lower().replace("_", "")
