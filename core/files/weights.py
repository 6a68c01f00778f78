"""Finding a model among a file's variables."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

import numpy as np

from ..arrays import DIGITS, Matrix
from ..errors import InputError
from ..network import Network, roll
from .conventions import WORKS, Candidate, best_reading
from .formats.variables import Variable, describe, read_variables, without_row_numbers
from .sources import Source

INPUTS = (400, 784)
MAX_HIDDEN = 2_000
MAX_CANDIDATES = 30
SUPPORTED = (
    "Supported: one-vs-all (10x401 or 10x785), or a sigmoid or tanh network with one hidden layer "
    "(Theta1 hx401 or hx785, and Theta2 10x(h+1)), each with its bias column, or either as one "
    "unrolled vector. ReLU networks are not."
)


@dataclass(frozen=True, eq=False)
class ImportedNetwork(Network):
    """In this project's conventions, whatever the file's were."""

    found: str = field(kw_only=True)  # which variables were used, and how they were read


def read_weights(*sources: Source) -> ImportedNetwork:
    return find_weights(read_variables(sources))


def find_weights(variables: list[Variable]) -> ImportedNetwork:
    tidy = _tidy(variables)
    candidates = list(islice(_candidates(tidy), MAX_CANDIDATES))
    if not candidates:
        raise InputError(f"Found {describe(variables)}. {_why_none(tidy)}")
    usable = [each for each in candidates if all(np.isfinite(t).all() for t in each.thetas)]
    if not usable:
        for variable in candidates[0].variables:
            variable.check_finite()
    reading = best_reading(usable)
    if reading.best_accuracy < WORKS and (problem := _left_over(reading.candidate, tidy)):
        raise InputError(f"Found {describe(variables)}. {problem}")
    return ImportedNetwork(reading.network.thetas, found=reading.explanation)


def fits_a_layer(variable: Variable) -> bool:
    """Whether it has the shape of a Theta, or of a whole model unrolled."""
    [tidy] = _tidy([variable])
    if tidy.values.ndim == 1 and any(_unrolled(tidy)):
        return True
    return any(
        (theta.shape[1] - 1 in INPUTS and len(theta) <= MAX_HIDDEN)
        or (len(theta) == DIGITS and theta.shape[1] - 1 <= MAX_HIDDEN)
        for _, theta in _layers([tidy])
    )


def _candidates(variables: list[Variable]) -> Iterator[Candidate]:
    layers = list(_layers(variables))
    for first, theta1 in layers:
        if theta1.shape[1] - 1 in INPUTS and len(theta1) <= MAX_HIDDEN:
            for second, theta2 in layers:
                if second is not first and theta2.shape == (DIGITS, 1 + len(theta1)):
                    yield Candidate((first, second), (theta1, theta2))
            if len(theta1) == DIGITS:
                yield Candidate((first,), (theta1,))
    for variable in variables:
        if variable.values.ndim == 1:
            yield from _unrolled(variable)


def _layers(variables: list[Variable]) -> Iterator[tuple[Variable, Matrix]]:
    """Each matrix both ways round."""
    for variable in variables:
        if variable.values.ndim == 2 and min(variable.values.shape) <= MAX_HIDDEN:
            yield from ((variable, theta) for theta in (variable.values, variable.values.T))
        elif variable.values.ndim == 1 and variable.values.size - 1 in INPUTS:
            yield variable, variable.values[None]  # a single hidden unit


def _unrolled(variable: Variable) -> Iterator[Candidate]:
    vectors = [variable.values]
    if variable.values[0] == 0:  # pandas writes a 0 above a column, as its name
        vectors.append(variable.values[1:])
    for vector in vectors:
        for inputs in INPUTS:
            hidden, rest = divmod(len(vector) - DIGITS, inputs + 1 + DIGITS)
            layouts: list[tuple[int, ...]] = []
            if not rest and 0 < hidden <= MAX_HIDDEN:
                layouts.append((inputs, hidden, DIGITS))
            if len(vector) == DIGITS * (inputs + 1):
                layouts.append((inputs, DIGITS))
            for sizes in layouts:
                yield Candidate((variable,), roll(vector, sizes), ", unrolled by columns")
                yield Candidate((variable,), roll(vector, sizes, True), ", unrolled by rows")


def missing_partner(variables: list[Variable]) -> str | None:
    """If these hold one layer of a network, the name and shape of the other."""
    for _, theta in _layers(_only_matrix(variables)):
        if theta.shape[1] - 1 in INPUTS:
            return f"Theta2 (10x{len(theta) + 1})" if len(theta) <= MAX_HIDDEN else None
        if len(theta) == DIGITS and theta.shape[1] not in INPUTS:
            return f"Theta1 ({theta.shape[1] - 1}x401)"
    return None


def _tidy(variables: list[Variable]) -> list[Variable]:
    tidy = [(each, without_row_numbers(np.squeeze(each.values))) for each in variables]
    return [v if values.shape == v.values.shape else Variable(v.name, values) for v, values in tidy]


def _only_matrix(variables: list[Variable]) -> list[Variable]:
    matrices = [variable for variable in _tidy(variables) if variable.values.ndim == 2]
    return matrices if len(matrices) == 1 else []


def _why_none(variables: list[Variable]) -> str:
    matrix = _only_matrix(variables)
    if partner := missing_partner(variables):
        return _missing(matrix[0], partner)
    if any(theta.shape[1] - 1 in INPUTS for _, theta in _layers(matrix)):
        return f"That is too large for weights: the limit is {MAX_HIDDEN:,} hidden units."
    return f"These shapes do not make a model of the course's kind. {SUPPORTED}"


def _left_over(candidate: Candidate, variables: list[Variable]) -> str | None:
    """Why a model that reads badly is probably only part of one."""
    first, *second = candidate.variables
    if not second and first.values.ndim == 2 and first.name.endswith("1"):
        return _missing(first, "Theta2 (10x11)")
    others = [v for v in variables if v not in candidate.variables and v.values.ndim == 2]
    if any(len(candidate.thetas[0]) + 1 in other.values.shape for other in others):
        return f"This looks like a network with more than one hidden layer. {SUPPORTED}"
    return None


def _missing(variable: Variable, partner: str) -> str:
    return (
        f"If {variable.name} is one layer of a network, its partner {partner} is missing: "
        f"give both files together. {SUPPORTED}"
    )
