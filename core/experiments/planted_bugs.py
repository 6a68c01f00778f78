"""The gradient check, run on backpropagation with one of the homework check's mistakes in it."""

import numpy as np

from ..arrays import DIGITS
from ..backprop import GradientCheck, measured_slopes, random_network
from ..homework.reference.cases import RIGHT, Case, Part
from ..homework.reference.mistakes import MISTAKES, Mistake
from ..network import roll

SIZES = (3, 5, DIGITS)
BUGS = {  # a short name for each, and its name in the table
    "no slope": "Backpropagation leaves out the sigmoid's gradient",
    "sigmoid twice": "The sigmoid's gradient is given a2 in place of z2",
    "bias penalised": "The bias is penalised",
    "no penalty": "The penalty is missing",
}


def mistake(bug: str) -> Mistake:
    return next(each for each in MISTAKES if each.name == BUGS[bug])


def by_layer(bug: str | None) -> list[GradientCheck]:
    rng = np.random.default_rng(0)
    thetas = random_network(SIZES, rng).thetas
    case = Case(thetas, rng.normal(size=(8, SIZES[0])), rng.integers(DIGITS, size=8), lam=1.0)
    gradient = (mistake(bug).values if bug else RIGHT)[Part.NETWORK_GRADIENT]
    claimed = roll(np.asarray(gradient(case)), SIZES)
    measured = roll(measured_slopes(thetas, case.X, case.Y, case.lam), SIZES)
    return [GradientCheck(a.ravel(), b.ravel()) for a, b in zip(claimed, measured, strict=True)]
