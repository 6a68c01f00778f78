"""A cheap stand-in for one classifier's Hessian, which turns its gradient into a Newton step."""

import numpy as np
from scipy.linalg import get_blas_funcs, get_lapack_funcs

from ...arrays import Labels, Vector
from .problem import Problem

ROWS = 800  # sampled, plus a hundredth of the data
MAX_COLUMNS = 1_000  # keeps the factor's cost bounded for any feature count
NEGLIGIBLE = 0.15  # a column whose curvature is under this share of λ needs only its diagonal
DAMPING = 1.5  # a sample underrates some directions, so λ is overrated to match


class Curvature:
    """Aᵀ diag(weights) A + diag(penalty), from rows picked in proportion to their weights."""

    def __init__(self, problem: Problem, weights: Vector, penalty: Vector) -> None:
        A, precision = problem.A, np.finfo(problem.A.dtype)
        own = problem.spread * weights.sum()
        columns = min(np.flatnonzero(own >= NEGLIGIBLE * penalty)[-1] + 1, MAX_COLUMNS)
        rows = ROWS + len(A) // 100
        picked, chances = _sample(weights, 10 * rows if problem.careful else rows)
        sample = A[picked, :columns]
        sample *= np.sqrt(weights[picked] / chances)[:, None]
        hessian = sample.T @ sample
        # A column that the sample missed must not look flat, nor rounding make it all indefinite.
        floor = (1e-9 if problem.careful else 1e-3) * own
        ridge = np.maximum(DAMPING * penalty, floor) + precision.tiny**0.5
        self._diagonal = own + ridge
        hessian.flat[:: columns + 1] += ridge[:columns] + 100 * precision.eps * hessian.diagonal()
        potrf = get_lapack_funcs("potrf", dtype=A.dtype)
        factor, failed = potrf(hessian.T, lower=1, clean=0, overwrite_a=1)
        self._factor = np.sqrt(self._diagonal[:1, None]) if failed else factor
        self._trsv = get_blas_funcs("trsv", dtype=A.dtype)

    def solve(self, gradient: Vector) -> Vector:
        step, leading = gradient / self._diagonal, slice(len(self._factor))
        halfway = self._trsv(self._factor, gradient[leading], lower=1)
        step[leading] = self._trsv(self._factor, halfway, lower=1, trans=1)
        return step


def _sample(weights: Vector, count: int) -> tuple[Labels, Vector]:
    """Evenly spaced picks along the running total, with each one's chance of being picked."""
    chances = np.minimum(weights * (count / weights.sum()), 1)
    chances = np.minimum(chances * (count / chances.sum()), 1)  # hand on what the sure picks spared
    running = chances.cumsum(dtype=float).astype(int)
    picked = np.searchsorted(running, np.arange(1, running[-1] + 1))
    return picked, chances[picked]
