"""A part's value, found in whatever a function returned and put in the reference's form."""

import contextlib
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np

from ...arrays import DIGITS, Array
from ...network import roll, unroll
from ..identifying.roles import Role
from ..reference.cases import PREDICTORS, Case, Part
from .forms import NUMBERINGS, Form

MOST_ITEMS = 20  # a longer list is a history or a column, not several results


def arrays_in(returned: Any) -> Iterator[Array]:
    """A list may be one array or several, so it gives both."""
    if isinstance(returned, dict):
        returned = returned["x"] if "x" in returned else list(returned.values())
    if returned is not None and not isinstance(returned, str):
        with contextlib.suppress(TypeError, ValueError):
            yield np.asarray(returned, float)
    if isinstance(returned, tuple | list) and len(returned) <= MOST_ITEMS:
        for item in returned:
            yield from arrays_in(item)


def answers(returned: Any, part: Part, form: Form, case: Case) -> list[Array]:
    """Everything of the part's shape: some return a cost both without its penalty and with it."""
    arrays = [array.squeeze() for array in arrays_in(returned)]
    size = sum(theta.size for theta in case.thetas)
    if part in (Part.COST, Part.NETWORK_COST):
        is_vector = isinstance(returned, list) and len(returned) > 2 and np.ndim(returned[-1]) == 0
        return [] if is_vector else [array for array in arrays if array.size == 1]
    if part is Part.GRADIENT and Role.BIAS in form.roles.values():
        pairs = (sorted(pair, key=np.size) for pair in pairwise(arrays))
        return [np.append(b, w) for b, w in pairs if (b.size, w.size) == (1, size - 1)]
    if part is Part.GRADIENT:
        return [array for array in arrays if array.shape == (size,)]
    if part is Part.NETWORK_GRADIENT:
        sizes = (case.X.shape[1], *map(len, case.thetas))
        layers = [a.T if form.theta == "transposed" else a for a in arrays]
        shapes = [theta.shape for theta in case.thetas]
        return [unroll(roll(a, sizes, form.by_rows)) for a in arrays if a.shape == (size,)] + [
            unroll([a, b]) for a, b in pairwise(layers) if [a.shape, b.shape] == shapes
        ]
    if part is Part.TRAINING:
        tables = [table for array in arrays for table in (array, array.T)]
        return [  # labels from 1 may leave a row unused
            table[1:] if len(table) > DIGITS else table
            for table in tables
            if table.shape in ((DIGITS, size), (DIGITS + 1, size))
        ]
    if part in PREDICTORS:
        labels = [_from_1(array, form) for array in arrays if array.shape == (case.m,)]
        scores = [t for array in arrays for t in (array, array.T) if t.shape == (case.m, DIGITS)]
        return labels[:1] or [table.argmax(axis=1) + 1 for table in scores[-1:]]
    return arrays[:1]


def _from_1(labels: Array, form: Form) -> Array:
    numbering = NUMBERINGS[form.labels]
    matches = np.equal.outer(labels, numbering)
    return np.where(matches.any(axis=1), matches.argmax(axis=1) + 1, labels - numbering[1] + 2)
