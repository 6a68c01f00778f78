"""Judging one-vs-all training: does it reach the optimum, or at least head for it?"""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from ...arrays import DIGITS, Array, Matrix, one_hot
from ...logistic import cost_and_gradient
from ...one_vs_all import train_one_vs_all
from ..reference import mistakes
from ..reference.cases import Case, Part, hard_training_case
from ..reference.mistakes import MISTAKES, Mistake
from ..report import Verdict
from . import wording
from .runs import (
    RIGHT_FINDING,
    CannotCheck,
    Finding,
    LearnerError,
    Nearness,
    Run,
    TimedOut,
    mistaken,
)

SAME_WEIGHTS = 0.02  # SciPy's default tolerances stop well within this share of each row
SAME_COST = 0.005  # on real digits, a cost this far above the best is an early stop
FLAT = 0.05  # a mistaken slope this much smaller than the right one is what was minimised
NEARLY = 0.02  # the share of the fall in cost that a few good iterations may leave
NOISY = 0.25  # the share that random steps may leave


def assess(run: Run, case: Case, theta: Matrix) -> Finding:
    if not np.isfinite(theta).all():
        return mistaken(
            mistakes.OTHER_OPTIMUM,
            "Some weights are not finite.",
            nearness=Nearness.VALUE,
            progress=-np.inf,
        )
    at_optimum = _distances(theta, _optimum(case)) <= SAME_WEIGHTS
    if at_optimum.all():
        return RIGHT_FINDING
    cost, best = _cost(theta, case), _cost(_optimum(case), case)
    example = wording.costs(case, cost, best)
    if mistake := _other_objective(theta, case):
        return mistaken(mistake, *example)
    on_the_way = at_optimum | (_distances(theta, _descent(case)).min(axis=0) <= SAME_WEIGHTS)
    if on_the_way.all():
        return _stopped_early(example)
    if on_the_way.sum() == DIGITS - 1:
        odd = theta[~on_the_way][0]
        if np.abs(odd[1:]).max() < 0.1 * np.abs(_optimum(case)[~on_the_way, 1:]).max():
            return mistaken(mistakes.NEVER_PREDICTED, *example)  # it never saw its digit
    left = (cost - best) / (_cost(0 * theta, case) - best)
    if left < NOISY and _may_be_unfinished(run, case, theta, left):
        return Finding(Verdict.NOT_CHECKED, Nearness.UNSURE, (wording.NEAR_OPTIMUM, *example))
    return mistaken(mistakes.OTHER_OPTIMUM, *example, nearness=Nearness.VALUE, progress=-left)


def on_real_digits(run: Run) -> Finding:
    """For training that is known to head for the optimum: does it allow enough iterations?"""
    case = hard_training_case()
    try:
        theta = np.asarray(run(case), float)
    except (CannotCheck, LearnerError, TimedOut):
        return RIGHT_FINDING
    if theta.shape != _optimum(case).shape:
        return RIGHT_FINDING
    cost, best = _cost(theta, case), _cost(_optimum(case), case)
    if cost > (1 + SAME_COST) * best:
        return _stopped_early(wording.costs(case, cost, best))
    return RIGHT_FINDING


def _stopped_early(example: tuple[str, ...]) -> Finding:
    return Finding(Verdict.STOPPED_EARLY, Nearness.RIGHT, (mistakes.STOPPED_EARLY.hint, *example))


def _may_be_unfinished(run: Run, case: Case, theta: Matrix, left: float) -> bool:
    """Random steps end somewhere new each time. Others cannot depend on the examples' order."""

    def is_same(again: Case) -> bool:
        other = np.asarray(run(again), float)
        return other.shape == theta.shape and np.allclose(other, theta, atol=1e-3)

    if not is_same(case):
        return True
    return left < NEARLY and is_same(replace(case, X=case.X[::-1], y=case.y[::-1]))


def _other_objective(theta: Matrix, case: Case) -> Mistake | None:
    """A mistake whose gradient vanishes at these weights, where the right one does not."""
    flat = FLAT * np.linalg.norm(_slope(theta, case))
    data = _slope(theta, replace(case, lam=0))
    weights = theta[:, 1:]
    lam = float(-case.m * np.sum(data[:, 1:] * weights) / (np.sum(weights**2) or 1))
    fits_a_lambda = np.linalg.norm(_slope(theta, replace(case, lam=lam))) < flat
    if fits_a_lambda and abs(lam * case.lam - 1) < 0.1:
        return mistakes.INVERSE_LAMBDA
    each = [
        replace(case, thetas=(row,), y=(case.y == k).astype(int)) for k, row in enumerate(theta)
    ]
    for mistake in MISTAKES:
        gradient = mistake.values.get(Part.GRADIENT)
        if gradient and np.linalg.norm(np.array([gradient(one) for one in each])) < flat:
            return mistake
    return mistakes.OTHER_LAMBDA if fits_a_lambda else None


def _distances(theta: Matrix, others: Matrix) -> Array:
    """For each row, as a share of the other's size. The large bias is measured apart."""
    weights = np.linalg.norm((theta - others)[..., 1:], axis=-1)
    bias = np.abs(theta[:, 0] / others[..., 0] - 1)
    return np.maximum(weights / np.linalg.norm(others[..., 1:], axis=-1), bias)


@lru_cache(maxsize=16)
def _optimum(case: Case) -> Matrix:
    return train_one_vs_all(case.X, case.y, case.lam).model.thetas[0]


@lru_cache(maxsize=4)
def _descent(case: Case) -> Matrix:
    """The weights that gradient descent passes through from zero, in steps that grow slowly."""
    path, rate = [-0.001 * _slope(np.zeros_like(_optimum(case)), case)], 0.00002
    for _ in range(900):
        path.append(path[-1] - rate * _slope(path[-1], case))
        rate = min(1.02 * rate, 0.4)
    return np.array(path)


def _cost(theta: Matrix, case: Case) -> float:
    return cost_and_gradient(theta, case.X, one_hot(case.y), case.lam)[0]


def _slope(theta: Matrix, case: Case) -> Matrix:
    return cost_and_gradient(theta, case.X, one_hot(case.y), case.lam)[1]
