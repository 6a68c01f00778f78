"""Ten yes-or-no classifiers, one for each digit."""

import time
from collections.abc import Iterator, Sequence

from numpy.typing import ArrayLike

from .arrays import as_lambda, as_lambdas, as_positive, as_training_set, check_function, one_hot
from .model import Fit
from .network import Network
from .solvers.solution import TOLERANCE, Solver
from .solvers.tuned import descent as tuned

LAMBDA_STOPS = (0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0, 100.0, 300.0, 1000.0)


def train_one_vs_all(
    X: ArrayLike, y: ArrayLike, lam: float = 0.1, solver: Solver = tuned.solve
) -> Fit[Network]:
    """Minimise the regularised cost of "is it the digit k?" for k = 0 to 9."""
    started = time.perf_counter()
    X, y = as_training_set(X, y)
    check_function(solver, "solver")
    Y = one_hot(y)  # (m, 10): column k is the yes-or-no answer for digit k
    theta, converged, costs = solver(X, Y, as_lambda(lam))  # theta is (10, n + 1)
    return Fit(Network((theta,)), converged, costs, time.perf_counter() - started)


def lambda_curve(
    X: ArrayLike,
    y: ArrayLike,
    lams: Sequence[float] = LAMBDA_STOPS,
    tolerance: float = TOLERANCE,
) -> Iterator[tuple[float, Network]]:
    """Each λ with its model, the largest λ first, since each starts from the one before."""
    X, y = as_training_set(X, y)
    descending = sorted(as_lambdas(lams), reverse=True)
    solutions = tuned.solve_path(X, one_hot(y), descending, as_positive(tolerance, "tolerance"))
    return zip(descending, (Network((each.theta,)) for each in solutions), strict=True)
