"""The default solver: the same optimum as the teaching solvers, in a small fraction of the time.

An iteration reads X twice, in float32, for all unfinished classes at once: once for the gradient
and once for the scores along a new direction. That direction is the gradient bent by a sampled
Hessian. The step is then Newton's, within the span of the last few directions, whose scores are
already known.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from ...arrays import Mask, Matrix
from ...logistic import scores
from ..solution import TOLERANCE, Progress, Solution, unwatched
from ..threads import one_blas_thread
from .curvature import Curvature
from .problem import Problem
from .subspace import Search

MAX_ITERATIONS = 70
PATIENCE = 4  # a Hessian serves for at least this many iterations
SLOW = 0.25  # and is replaced once an iteration leaves more than this share of the distance
FAR = 0.02  # further than this from the optimum, one Newton step does not exhaust a direction
FIRST_WEIGHT = 0.005  # p(1 - p) for a typical example, in the Hessian that all classes start with


def solve(
    X: Matrix, Y: Mask, lam: float, tolerance: float = TOLERANCE, progress: Progress = unwatched
) -> Solution:
    return next(solve_path(X, Y, [lam], tolerance, progress))


def solve_path(
    X: Matrix, Y: Mask, lams: Sequence[float], tolerance: float, progress: Progress = unwatched
) -> Iterator[Solution]:
    """Each λ in turn, starting from where the solutions before it were heading."""
    solved: dict[float, Matrix] = {}
    with np.errstate(all="ignore"):
        problem = Problem(X)
    for lam in lams:
        with one_blas_thread(), np.errstate(all="ignore"):
            found = _descend(problem, Y, lam, _extrapolate(solved, lam), tolerance, progress)
            if not found.converged:  # features on wild scales, or next to no λ
                problem = Problem(X, careful=True)
                finish = _descend(problem, Y, lam, np.nan_to_num(found.theta), tolerance, progress)
                found = finish._replace(costs=np.r_[found.costs, finish.costs])
        if lam:
            solved[lam] = found.theta
        theta = problem.theta(found.theta)
        # Without λ, a class that can be separated has no optimum: larger weights always do better.
        unbounded = not lam and ((scores(theta, X) > 0) == Y).all(axis=0).any()
        yield Solution(theta, found.converged and not unbounded, found.costs)


def _descend(
    problem: Problem,
    Y: Mask,
    lam: float,
    start: Matrix | None,
    tolerance: float,
    progress: Progress,
) -> Solution:
    """Minimise each class's cost, in weights for `problem.A`."""
    (m, columns), classes, dtype = problem.A.shape, Y.shape[1], problem.A.dtype
    penalty = np.r_[0, np.full(columns - 1, min(lam, 1e20))].astype(dtype)
    weights = _biases_alone(Y, columns) if start is None else start.copy()
    search = Search(problem.A, Y, penalty, weights)
    if start is None:
        hessians = [Curvature(problem, np.full(m, FIRST_WEIGHT, dtype), penalty)] * classes
    else:
        hessians = [Curvature(problem, row, penalty) for row in search.variances]
    ages, gaps, losses = np.zeros(classes), np.full(classes, np.inf), np.zeros(classes)
    patience = 1 if problem.careful else PATIENCE
    unfinished = np.arange(classes)
    costs: list[float] = []
    while unfinished.size and len(costs) < MAX_ITERATIONS:
        gradients = search.gradients()
        directions = np.empty_like(gradients)
        for row, k in enumerate(unfinished):
            directions[row] = hessians[k].solve(gradients[row])
            gap = directions[row] @ gradients[row] / (2 * m)  # Newton's estimate of J - J*
            if ages[k] >= patience and gap > max(SLOW * gaps[k], 30 * tolerance):
                hessians[k], ages[k] = Curvature(problem, search.variances[row], penalty), 0
                directions[row] = hessians[k].solve(gradients[row])
                gap = directions[row] @ gradients[row] / (2 * m)
            gaps[k] = gap
        gains = search.step(
            directions, newton_steps=2 if gaps.max() > FAR or problem.careful else 1
        )
        ages += 1
        weights[unfinished], losses[unfinished] = search.weights, search.losses
        costs.append(losses.sum() / m)
        # A stale Hessian can understate the gap, and then the step gains more than it promised.
        going_on = ~(np.maximum(gaps[unfinished], gains / m) < tolerance / classes)
        if not going_on.all():
            unfinished = unfinished[going_on]
            search.keep(going_on)
        progress(1 - unfinished.size / classes)
    return Solution(weights, not unfinished.size, np.array(costs))


def _biases_alone(Y: Mask, columns: int) -> Matrix:
    """The best weights that ignore X."""
    share = Y.mean(axis=0).clip(1e-12, 1 - 1e-12)
    return np.column_stack([np.log(share / (1 - share)), np.zeros((len(share), columns - 1))])


def _extrapolate(solved: dict[float, Matrix], lam: float) -> Matrix | None:
    """The parabola in log λ through the last three solutions, if λ is a like step further on."""
    if not solved:
        return None
    known, weights = np.log(list(solved)[-3:]), np.array(list(solved.values())[-3:])
    if not lam or abs(np.log(lam) - known[-1]) > 2 * np.abs(np.diff(known)).min(initial=np.inf):
        return np.asarray(weights[-1])
    mix = np.linalg.solve(np.vander(known - np.log(lam), increasing=True).T, np.eye(len(known))[0])
    return np.tensordot(mix, weights, 1)
