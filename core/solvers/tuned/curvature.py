"""A cheap stand-in for one classifier's Hessian, which turns its gradient into a Newton step."""

import numpy as np
from scipy.linalg import get_blas_funcs, get_lapack_funcs

from ...arrays import Labels, Matrix, Vector
from .problem import Problem

ROWS = 800  # sampled for a Hessian: twice the course's columns, so that it has full rank
ONE_ROW_IN = 100  # a further share of the data, as a larger set repays a better Hessian
CAREFUL_ROWS = 10  # times as many once the quick way has failed
MAX_COLUMNS = 1_000  # keeps the factor's cost bounded for any feature count
NEGLIGIBLE = 0.15  # a column whose curvature is under this share of λ needs only its diagonal
DAMPING = 2  # a sample underrates some directions, so λ is overrated to match
FLOOR = 1e-3  # of a column's own curvature, so that one which the sample missed does not look flat
CAREFUL_FLOOR = 1e-9  # a fuller sample misses little, and near λ = 0 a floor slows the last steps
ROUNDING = 100  # machine epsilons added to the diagonal, lest rounding make the matrix indefinite


class Curvature:
    """Aᵀ diag(weights) A + diag(penalty), from rows picked in proportion to their weights."""

    def __init__(self, problem: Problem, weights: Vector, penalty: Vector) -> None:
        own = problem.spread * weights.sum()  # each column's curvature, roughly
        precision = np.finfo(problem.A.dtype)
        floor = (CAREFUL_FLOOR if problem.careful else FLOOR) * own
        ridge = np.maximum(DAMPING * penalty, floor) + precision.tiny**0.5  # never quite zero
        self._diagonal = own + ridge

        columns = min(np.flatnonzero(own >= NEGLIGIBLE * penalty)[-1] + 1, MAX_COLUMNS)
        hessian = _sampled_hessian(problem, weights, columns)
        rounding = ROUNDING * precision.eps * hessian.diagonal()
        hessian.flat[:: columns + 1] += ridge[:columns] + rounding

        cholesky = get_lapack_funcs("potrf", dtype=hessian.dtype)
        factor, failed = cholesky(hessian.T, lower=1, clean=0, overwrite_a=1)
        self._factor = np.sqrt(self._diagonal[:1, None]) if failed else factor
        self._solve_triangle = get_blas_funcs("trsv", dtype=hessian.dtype)

    def solve(self, gradient: Vector) -> Vector:
        """H⁻¹ gradient: by the factor for the leading columns, and the diagonal for the rest."""
        step, leading = gradient / self._diagonal, slice(len(self._factor))
        halfway = self._solve_triangle(self._factor, gradient[leading], lower=1)
        step[leading] = self._solve_triangle(self._factor, halfway, lower=1, trans=1)
        return step


def _sampled_hessian(problem: Problem, weights: Vector, columns: int) -> Matrix:
    rows = ROWS + len(problem.A) // ONE_ROW_IN
    picked, chances = _sample(weights, CAREFUL_ROWS * rows if problem.careful else rows)
    sample = problem.A[picked, :columns]
    sample *= np.sqrt(weights[picked] / chances)[:, None]
    return sample.T @ sample


def _sample(weights: Vector, count: int) -> tuple[Labels, Vector]:
    """Evenly spaced picks along the running total, with each one's chance of being picked."""
    chances = np.minimum(weights * (count / weights.sum()), 1)
    chances = np.minimum(chances * (count / chances.sum()), 1)  # hand on what the sure picks spared
    running = chances.cumsum(dtype=float).astype(int)
    picked = np.searchsorted(running, np.arange(1, running[-1] + 1))
    return picked, chances[picked]
