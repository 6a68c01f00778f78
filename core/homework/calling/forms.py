"""The ways in which right solutions expect a case to be passed."""

from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np

from ...arrays import DIGITS, Array
from ...network import unroll
from ..identifying import script
from ..identifying.candidates import Candidate, Claim
from ..identifying.roles import Role, Roles, is_named
from ..reference.cases import LAYERS, LOGISTIC, NETWORK, OF_Z, PREDICTORS, Case, Part, with_ones

SHAPES = {"flat": (-1,), "column": (-1, 1), "row": (1, -1)}
NUMBERINGS = {  # the label of each row of weights
    "1 to 10": np.arange(1, 11),
    "0 to 9": np.arange(10),
    "10, then 1 to 9": np.roll(np.arange(1, 11), 1),
    "1 to 9, then 0": np.roll(np.arange(10), -1),
}
ITERATIONS, RATE = 400, 1.0  # for training that asks: enough to solve the small cases


@dataclass(frozen=True, eq=False)
class Form:
    roles: Roles
    ones: bool = False  # whether X comes with its column of ones
    theta: str = "flat"  # a shape, or "matrices" or "transposed"
    y: str = "flat"  # a shape, or "one-hot"
    labels: str = "0 to 9"
    matrix: bool = False  # np.matrix, where * multiplies matrices
    by_rows: bool = False  # how a network's weights are unrolled
    in_columns: bool = False  # one example a column
    wide: bool = False  # whether n counts the ones
    one_by_one: bool = False  # it takes a single example, or a single number
    listed: bool = False  # it takes the labels, or the layers' sizes, in place of a count


def forms(candidate: Candidate, may_transpose: bool) -> list[Form]:
    """The likeliest first. One that could hide a mistake is offered only on evidence."""
    part, function, both = candidate.part, candidate.function, (False, True)
    roles = {*candidate.guesses[0].values(), *candidate.outside.values()}
    first = script.first_label(function)
    labels = [name for name, row in NUMBERINGS.items() if first in (None, row.min())]
    choices: dict[str, Any] = {}
    if part is Part.SOFTMAX:
        choices = {"theta": SHAPES if candidate.claim > Claim.COURSE_NAME else ["flat"]}
    elif part in OF_Z:
        choices = {"one_by_one": both if candidate.body.uses("math") else [False]}
    elif part in LAYERS:
        choices = {"theta": ["flat", "row"] if part is Part.DENSE_VECTORISED else ["flat"]}
    elif part in LOGISTIC:
        choices = {"ones": (True, False), "theta": SHAPES, "y": SHAPES}
    elif part is Part.TRAINING:
        starts = ["flat", "column", "matrices"] if Role.THETA in roles else ["flat"]
        choices = {"theta": starts, "ones": both, "y": SHAPES, "labels": labels}
    elif part in PREDICTORS:
        thetas = ["matrices", "transposed"] if may_transpose else ["matrices"]
        if part is Part.NETWORK_PREDICTION and Role.THETA in roles:
            thetas.append("flat")
        is_single = script.is_called_for_each_example(function) or any(
            is_named(name, "(my)?(row|image|example)") for name in candidate.guesses[0]
        )
        choices = {"one_by_one": both if is_single else [False], "theta": thetas, "ones": both}
        choices |= {"by_rows": both if "flat" in thetas else [False], "labels": NUMBERINGS}
    elif part in NETWORK:
        thetas = (
            ["flat", "column", "matrices"] if Role.THETA in roles else ["matrices", "transposed"]
        )
        choices = {"theta": thetas, "ones": both, "y": [*SHAPES, "one-hot"]}
        choices |= {"labels": labels if first else NUMBERINGS, "by_rows": both}
    if part in (*LOGISTIC, *NETWORK, *PREDICTORS, Part.TRAINING):
        has_matrix = any(isinstance(value, np.matrix) for _, _, value in candidate.body.globals)
        rare = {
            "matrix": has_matrix or script.uses_matrices(function),
            "in_columns": Role.BIAS in roles or script.has_examples_in_columns(function),
            "wide": Role.INPUTS in roles and part not in NETWORK,
            "listed": any(
                role in (Role.CLASSES, Role.INPUTS) and script.is_sequence(function, name)
                for name, role in candidate.guesses[0].items()
            ),
        }
        choices = {name: both for name, is_possible in rare.items() if is_possible} | choices
    settings = [dict(zip(choices, each, strict=True)) for each in product(*choices.values())]
    settings = [each for each in settings if not each.get("in_columns") or _suits_columns(each)]
    return [Form(guess, **setting) for guess in candidate.guesses for setting in settings]


def _suits_columns(setting: dict[str, Any]) -> bool:
    """Code with one example a column has its labels in a row."""
    return setting.get("y", "row") in ("row", "one-hot")


def arguments(case: Case, form: Form, part: Part) -> dict[Role, Any]:
    """Fresh copies of everything that a function might ask for."""
    if part is Part.SOFTMAX:
        return {Role.X: case.X.reshape(SHAPES[form.theta]).copy()}
    if part in OF_Z:
        return {Role.X: case.X.copy()}
    if part is Part.INITIALISATION:
        return {Role.INPUTS: case.X.shape[1], Role.HIDDEN: len(case.theta)}
    if part in LAYERS:
        return {
            Role.X: np.array(case.X[0] if part is Part.DENSE else case.X),
            Role.THETA: case.theta[:, 1:].T.copy(),
            Role.BIAS: case.theta[:, 0].reshape(SHAPES[form.theta]).copy(),
            Role.ACTIVATION: case.g,
        }

    def wrap(array: Array) -> Array:
        return np.array(array, ndmin=2).view(np.matrix) if form.matrix else np.array(array)

    X = with_ones(case.X) if form.ones else case.X
    labels = NUMBERINGS[form.labels][case.y]
    y = case.Y.astype(float) if form.y == "one-hot" else labels.reshape(SHAPES[form.y])
    values = {
        Role.X: wrap(X.T if form.in_columns else X),
        Role.Y: wrap(y.T if form.in_columns and form.y == "one-hot" else y),
        Role.MAT_FILE: {"X": case.X.copy(), "y": labels.reshape(-1, 1).copy()},
        Role.LAMBDA: case.lam,
        Role.EXAMPLES: case.m,
        Role.INPUTS: case.X.shape[1] + form.wide,
        Role.CLASSES: DIGITS,
        Role.ITERATIONS: ITERATIONS,
        Role.RATE: RATE,
    }
    thetas = [wrap(theta.T if form.theta == "transposed" else theta) for theta in case.thetas]
    if len(thetas) == 2:
        values |= {Role.THETA1: thetas[0], Role.THETA2: thetas[1], Role.HIDDEN: len(case.theta)}
    if form.listed:
        values[Role.CLASSES] = np.sort(NUMBERINGS[form.labels])
        values[Role.INPUTS] = [case.X.shape[1], *map(len, case.thetas)]
    if form.theta in SHAPES:
        flat = unroll([theta.T if form.by_rows else theta for theta in case.thetas])
        if Role.BIAS in form.roles.values():
            values[Role.BIAS], flat = flat[0], flat[1:]
        values[Role.THETA] = wrap(flat.reshape(SHAPES[form.theta]))
    elif part is Part.TRAINING:
        values[Role.THETA] = wrap(np.zeros((DIGITS, case.theta.size)))
    else:
        values[Role.THETA] = thetas if len(thetas) == 2 else thetas[0]
    return values
