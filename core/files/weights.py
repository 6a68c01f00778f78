"""Finding a model among a file's variables, or saying why there is none."""

import re
from dataclasses import dataclass, field
from itertools import islice, pairwise

import numpy as np

from ..activations import check_names
from ..arrays import DIGITS
from ..errors import InputError
from ..network import Network
from . import layers
from .conventions import WORKS, Candidate, best_reading
from .formats import notes
from .formats.variables import Variable, describe, read_variables
from .layers import INPUTS, MAX_HIDDEN, MAX_LAYERS, PART_NAME
from .sources import Source

MAX_CANDIDATES = 30
SUPPORTED = (
    "Supported: dense layers from 400 or 784 inputs to 10 outputs, with sigmoid, ReLU or tanh "
    "units, as Thetas with their bias columns, as W and b, or as a Keras file."
)
ONE_OUTPUT = "A network with a single output, which tells 0 from 1, is not supported: it needs 10."
BATCH_NORM = re.compile(r"(running|moving)_(mean|var)")


class Incomplete(InputError):
    """More files could make a network of these."""

    def __init__(self, variables: list[Variable], missing: str) -> None:
        super().__init__(
            f"Found {describe(variables)}. If that is part of a network, {missing} is missing: "
            f"give all its files together. {SUPPORTED}"
        )
        self.missing = missing


@dataclass(frozen=True, eq=False)
class ImportedNetwork(Network):
    """In this project's conventions, whatever the file's were."""

    found: str = field(kw_only=True)  # which variables were used, and how they were read
    may_be_part: bool = field(kw_only=True, default=False)  # biases or layers may be yet to come


def read_weights(*sources: Source) -> ImportedNetwork:
    return find_weights(read_variables(sources))


def find_weights(variables: list[Variable]) -> ImportedNetwork:
    if problem := _unsupported(variables):
        raise InputError(f"Found {describe(variables)}. {problem}")
    candidates = list(islice(layers.candidates(variables), MAX_CANDIDATES))
    candidates = [each for each in candidates if each.is_whole or not each.is_export]
    usable = [each for each in candidates if all(np.isfinite(t).all() for t in each.thetas)]
    if not usable:
        for variable in candidates[0].variables if candidates else ():
            variable.check_finite()
        raise _why_none(variables)
    for stated in (candidate.notes for candidate in usable):
        check_names(stated.get(notes.ACTIVATION, "sigmoid"), stated.get(notes.OUTPUT, "sigmoid"))
    reading = best_reading(usable)
    chosen, network = reading.candidate, reading.network
    is_doubtful = reading.best_accuracy < WORKS and not chosen.is_whole
    if is_doubtful:
        _check_whole(chosen, variables)
    return ImportedNetwork(
        network.thetas,
        network.activation,
        network.output,
        found=reading.explanation,
        may_be_part=chosen.biases == "absent" or (is_doubtful and len(chosen.thetas) > 1),
    )


def fits_a_theta(variable: Variable) -> bool:
    """Whether it has the shape of a first or last Theta, or of a whole model unrolled."""
    [tidy] = layers.tidy([variable])
    if tidy.values.ndim == 1:
        return any(layers.unrolled(tidy))
    return _partner(tidy) is not None


def fits_a_part(variable: Variable) -> bool:
    """Whether it has the shape of any layer's weights or biases."""
    values = np.squeeze(variable.values)
    return values.ndim <= 2 and max(values.shape, default=1) <= MAX_HIDDEN + 1


def _unsupported(variables: list[Variable]) -> str | None:
    for variable in variables:
        if BATCH_NORM.search(variable.name):
            return f"Batch normalisation ({variable.name}) is not supported."
        if variable.values.ndim == 4 and PART_NAME.fullmatch(variable.name):
            return f"A convolutional layer ({variable.name}) is not supported."
    for model in layers.keras_models(variables):
        inputs, units = model.thetas[0].shape[1] - 1, [len(theta) for theta in model.thetas]
        if units[-1] == 1:
            return ONE_OUTPUT
        if inputs not in INPUTS or units[-1] != DIGITS:
            return f"It has {inputs:,} inputs and {units[-1]:,} outputs. {SUPPORTED}"
        if any(after.shape[1] != 1 + len(before) for before, after in pairwise(model.thetas)):
            return f"Its layers do not follow one from another. {SUPPORTED}"
        if max(units) > MAX_HIDDEN or len(units) > MAX_LAYERS:
            return f"The limit is {MAX_LAYERS} layers of {MAX_HIDDEN:,} hidden units."
    return None


def _why_none(variables: list[Variable]) -> InputError:
    tidy = layers.in_order(layers.tidy(variables))
    matrices = [each for each in tidy if each.values.ndim == 2]
    firsts = [m for m in matrices if any(n in INPUTS or n - 1 in INPUTS for n in m.values.shape)]
    problem = f"These shapes do not make a model. {SUPPORTED}"
    if firsts and not all(map(fits_a_part, firsts)):
        problem = f"That is too large for weights: the limit is {MAX_HIDDEN:,} hidden units."
    elif firsts and tidy[1:] and (len(matrices[-1].values) == 1 or tidy[-1].values.size == 1):
        problem = ONE_OUTPUT
    elif len(matrices) == 1 and (partner := _partner(matrices[0])):
        return Incomplete(variables, partner)
    elif all(map(fits_a_part, tidy)) and (firsts or any(PART_NAME.fullmatch(v.name) for v in tidy)):
        return Incomplete(variables, "another layer or a bias")
    return InputError(f"Found {describe(variables)}. {problem}")


def _partner(variable: Variable) -> str | None:
    """If this is one Theta of a network like the course's, the name and shape of the other."""
    if variable.values.ndim == 2 and fits_a_part(variable):
        for units, width in (variable.values.shape, variable.values.shape[::-1]):
            if width - 1 in INPUTS:
                return f"Theta2 (10x{units + 1})"
            is_last_of_two = (
                not PART_NAME.fullmatch(variable.name) or "theta2" in variable.name.lower()
            )
            if units == DIGITS and width not in INPUTS and is_last_of_two:
                return f"Theta1 ({width - 1}x401)"
    return None


def _check_whole(candidate: Candidate, variables: list[Variable]) -> None:
    """A model that reads badly may be only part of one."""
    first = candidate.variables[0]
    if len(candidate.thetas) == 1 and first.values.ndim == 2 and first.name.endswith("1"):
        raise Incomplete(variables, _partner(first) or "another layer")
