"""The default solver: the same optimum as the teaching solvers, in a small fraction of the time.

An iteration reads X twice, in float32, for all unfinished classes at once: once for the gradient
and once for the scores along a new direction. That direction is the gradient bent by a sampled
Hessian. The step is then Newton's, within the span of the last few directions, whose scores are
already known.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from ...arrays import Mask, Matrix, Vector
from ...progress import Progress, unwatched
from ...threads import one_blas_thread
from ..optimality import NEAR, gradient_bound, is_optimal
from ..solution import TOLERANCE, Solution
from .curvature import Curvature
from .problem import Problem
from .starts import biases_alone, extrapolate
from .subspace import Search

MAX_ITERATIONS = 70  # the course's hardest λ needs about 40; past this, float64 is the better hope
MAX_LAMBDA = 1e20  # the weights are zero by now, and a larger penalty would overflow float32
PATIENCE = 5  # a Hessian is dear, so it serves for at least this many iterations
SLOW = 0.25  # and is replaced once an iteration leaves more than this share of the gap,
NEARLY_DONE = 30  # unless the gap is within this many tolerances, too few to repay a new one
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
        if not problem.is_tame:
            problem = Problem(X, careful=True)
    for lam in lams:
        with one_blas_thread(), np.errstate(all="ignore"):
            found = Descent(problem, Y, lam, extrapolate(solved, lam), tolerance).run(progress)
            if not found.converged:  # next to no λ, or features on wild scales
                quick, problem = problem, Problem(X, careful=True)
                start = problem.weights(np.nan_to_num(quick.theta(found.theta)))
                finish = Descent(problem, Y, lam, start, tolerance).run(progress)
                found = finish._replace(costs=np.r_[found.costs, finish.costs])
                solved.clear()  # they may be weights for another centre
            theta = problem.theta(found.theta)
            is_shown = found.converged and lam > 0 and problem.is_tame  # by the descent's gradients
            converged = is_shown or is_optimal(theta, X, Y, lam)
        if lam > 0:
            solved[lam] = found.theta
        yield Solution(theta, converged, found.costs)


class Descent:
    """Minimises each class's cost at one λ, in weights for `problem.A`.

    Arrays here have a row for every class, and those of `search` one for each unfinished class.
    """

    def __init__(
        self, problem: Problem, Y: Mask, lam: float, start: Matrix | None, tolerance: float
    ) -> None:
        self.problem, self.lam, self.tolerance = problem, lam, tolerance
        (self.m, columns), self.classes = problem.A.shape, Y.shape[1]
        self.penalty = np.full(columns, min(lam, MAX_LAMBDA), problem.A.dtype)
        self.penalty[0] = 0  # the bias
        self.weights = biases_alone(Y, columns) if start is None else start.copy()
        self.search = Search(problem.A, Y, self.penalty, self.weights)
        self.hessians = self._first_hessians(is_cold=start is None)
        self.ages = np.zeros(self.classes)  # iterations that each Hessian has served
        self.gaps = np.full(self.classes, np.inf)  # Newton's estimates of J - J*
        self.losses = np.zeros(self.classes)
        self.unfinished = np.arange(self.classes)

    def run(self, progress: Progress) -> Solution:
        costs: list[float] = []
        while self.unfinished.size and len(costs) < MAX_ITERATIONS:
            gradients = self.search.gradients()
            gains = self._step_along(self._choose_directions(gradients))
            self._retire_finished(gradients, gains)
            costs.append(self.losses.sum() / self.m)
            progress(1 - self.unfinished.size / self.classes)
        return Solution(self.weights, not self.unfinished.size, np.array(costs))

    def _first_hessians(self, is_cold: bool) -> list[Curvature]:
        """Before anything is learnt the classes look alike, so they share one."""
        if is_cold:
            typical = np.full(self.m, FIRST_WEIGHT, self.problem.A.dtype)
            return [Curvature(self.problem, typical, self.penalty)] * self.classes
        return [Curvature(self.problem, row, self.penalty) for row in self.search.variances]

    def _choose_directions(self, gradients: Matrix) -> Matrix:
        directions = np.empty_like(gradients)
        for row, k in enumerate(self.unfinished.tolist()):
            direction, gap = self._newton_direction(k, gradients[row])
            if self._is_stale(k, gap):
                self.hessians[k] = Curvature(self.problem, self.search.variances[row], self.penalty)
                self.ages[k] = 0
                direction, gap = self._newton_direction(k, gradients[row])
            directions[row], self.gaps[k] = direction, gap
        return directions

    def _newton_direction(self, k: int, gradient: Vector) -> tuple[Vector, float]:
        """H⁻¹ gradient for class k, and how far J would fall if H were exact."""
        direction = self.hessians[k].solve(gradient)
        return direction, float(direction @ gradient / (2 * self.m))

    def _is_stale(self, k: int, gap: float) -> bool:
        patience = 1 if self.problem.careful else PATIENCE
        is_slow = gap > max(SLOW * self.gaps[k], NEARLY_DONE * self.tolerance)
        return self.ages[k] >= patience and is_slow

    def _step_along(self, directions: Matrix) -> Vector:
        """Moves, and returns by how much each unfinished class's J was expected to fall."""
        newton_steps = 2 if self.gaps.max() > FAR or self.problem.careful else 1
        gains = self.search.step(directions, newton_steps)
        self.weights[self.unfinished] = self.search.weights
        self.losses[self.unfinished] = self.search.losses
        self.ages += 1
        return gains / self.m

    def _retire_finished(self, gradients: Matrix, gains: Vector) -> None:
        """A stale Hessian can understate the gap, so the step's gain must be small as well."""
        finished = np.maximum(self.gaps[self.unfinished], gains) < self.tolerance / self.classes
        if self.lam > 0:  # both are estimates, which one huge value can fool; this is a bound
            finished &= gradient_bound(gradients, self.lam) / self.m < NEAR / self.classes
        if finished.any():
            self.unfinished = self.unfinished[~finished]
            self.search.keep(~finished)
