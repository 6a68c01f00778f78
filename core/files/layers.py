"""The ways in which a file's matrices and vectors fit together as a network's layers."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from ..arrays import DIGITS
from ..network import roll
from .conventions import Candidate
from .formats import notes
from .formats.variables import Variable, without_row_numbers

INPUTS = (400, 784)
MAX_HIDDEN = 2_000
MAX_LAYERS = 50
MAX_PATHS = 500  # a file of many equal shapes has more orders than could ever be tried
NUMBER = re.compile(r"\d{1,9}")
ROLE = re.compile(r"weights?|bias(es)?|kernel|coefs?|intercepts?|theta|w|b|[\W_]", re.IGNORECASE)
COUNTED = re.compile(r"(theta|w|coefs)_?\d+", re.IGNORECASE)  # these leave no gaps in their numbers
PART_NAME = re.compile(
    r"(theta|w|b)_?\d+|(.*[\W_])?(weight|bias|kernel|coefs?|intercepts?|(weights|biases)_?\d)[\d_]*",
    re.IGNORECASE,
)


class Step(NamedTuple):
    variable: Variable
    units: int


def candidates(variables: list[Variable]) -> Iterator[Candidate]:
    yield from keras_models(variables)
    loose = in_order([each for each in tidy(variables) if notes.KERAS not in each.notes])
    matrices = [v for v in loose if v.values.ndim == 2 and max(v.values.shape) <= MAX_HIDDEN + 1]
    vectors = [each for each in loose if each.values.ndim == 1]
    for bias_columns in (1, 0):
        for inputs in INPUTS:
            for path in islice(_paths([], inputs, matrices, bias_columns), MAX_PATHS):
                if path[-1].units == DIGITS and not _goes_on(path, matrices, bias_columns):
                    thetas = _with_columns(path)
                    yield from [thetas] if bias_columns else _with_biases(thetas, vectors)
    for vector in vectors:
        yield from unrolled(vector)


def keras_models(variables: list[Variable]) -> Iterator[Candidate]:
    """Whatever their shapes."""
    models: dict[int, list[Variable]] = {}
    for each in variables:
        if notes.KERAS in each.notes:
            models.setdefault(id(each.notes), []).append(each)
    for layers in models.values():
        thetas = tuple(layer.values for layer in layers)
        yield Candidate(tuple(layers), thetas, " from Keras", biases="apart")


def unrolled(variable: Variable) -> Iterator[Candidate]:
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


def tidy(variables: list[Variable]) -> list[Variable]:
    """As matrices and vectors, without row numbers."""
    found = []
    for each in variables:
        values = np.atleast_1d(without_row_numbers(np.squeeze(each.values)))
        is_one_unit = values.size - 1 in INPUTS or COUNTED.fullmatch(each.name)
        if values.ndim == 1 and is_one_unit and values.size <= MAX_HIDDEN + 1:
            values = values[None]
        is_same = values.shape == each.values.shape
        found.append(each if is_same else replace(each, values=values, sheet=None))
    return found


def in_order(variables: list[Variable]) -> list[Variable]:
    """As they were given, except that W2 comes before W10 and after W1."""
    families = [_family(each) for each in variables]
    return sorted(variables, key=lambda each: (families.index(_family(each)), _numbers(each)))


def _family(variable: Variable) -> str:
    return NUMBER.sub("#", variable.name)


def _numbers(variable: Variable) -> list[int]:
    return [*map(int, NUMBER.findall(variable.name))]


def _paths(
    path: list[Step], inputs: int, matrices: list[Variable], bias_columns: int
) -> Iterator[list[Step]]:
    """Every run of layers whose shapes follow on, the longer first."""
    if len(path) < MAX_LAYERS:
        for step in _next_steps(path, inputs, matrices, bias_columns):
            yield from _paths([*path, step], step.units, matrices, bias_columns)
            yield [*path, step]


def _next_steps(
    path: list[Step], inputs: int, matrices: list[Variable], bias_columns: int
) -> list[Step]:
    """After W1 comes W2, if it fits. Otherwise anything may, except W3."""
    used, width = {step.variable for step in path}, inputs + bias_columns
    steps = [
        Step(each, each.values.size // width)
        for each in matrices
        if width in each.values.shape and each not in used
    ]
    steps = [step for step in steps if step.units <= MAX_HIDDEN]
    if not path:
        return steps
    last = path[-1].variable
    if following := [step for step in steps if step.variable is _successor(last, matrices)]:
        return following
    if COUNTED.fullmatch(last.name):
        return [step for step in steps if _family(step.variable) != _family(last)]
    return steps


def _successor(variable: Variable, matrices: list[Variable]) -> Variable | None:
    for other in matrices[matrices.index(variable) + 1 :]:
        if _family(other) != _family(variable):
            break
        if other.name != variable.name:
            is_gap = (
                COUNTED.fullmatch(other.name) and _numbers(other)[0] > _numbers(variable)[0] + 1
            )
            return None if is_gap else other
    return None


def _goes_on(path: list[Step], matrices: list[Variable], bias_columns: int) -> bool:
    """A hidden layer may have ten units too."""
    following = _successor(path[-1].variable, matrices)
    return bool(following and DIGITS + bias_columns in following.values.shape)


def _with_columns(path: list[Step]) -> Candidate:
    """Each matrix with a row for each unit. A square one lies as the others do."""
    turned = {
        variable: len(variable.values) != units
        for variable, units in path
        if len(set(variable.values.shape)) == 2
    }
    usual = next(iter(turned.values()), False)
    variables = tuple(step.variable for step in path)
    return Candidate(
        variables, tuple(v.values.T if turned.get(v, usual) else v.values for v in variables)
    )


def _with_biases(weights: Candidate, vectors: list[Variable]) -> Iterator[Candidate]:
    """By name, or else in order. Swapped biases score too well for the score to choose."""
    layers = list(zip(weights.variables, weights.thetas, strict=True))
    fitting = [each for each in vectors if any(each.values.size == len(W) for _, W in layers)]
    if not fitting:
        thetas = tuple(np.column_stack([np.zeros(len(W)), W]) for _, W in layers)
        yield Candidate(weights.variables, thetas, biases="absent")
        return
    variables, joined = [], []
    for variable, W in layers:
        sized = [each for each in fitting if each.values.size == len(W)]
        if not sized:
            return
        bias = next(
            (each for each in sized if _layer_name(each) == _layer_name(variable)), sized[0]
        )
        fitting.remove(bias)
        variables += [variable, bias]
        joined.append(np.column_stack([bias.values, W]))
    yield Candidate(tuple(variables), tuple(joined), biases="apart")


def _layer_name(variable: Variable) -> str:
    """What W1 shares with b1, and fc1.weight with fc1.bias."""
    return ROLE.sub("", variable.name).lower()
