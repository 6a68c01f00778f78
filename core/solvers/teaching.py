"""The tutorial's, the course's and the simplest solver, all on the one cost function."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from scipy.optimize import minimize

from ..arrays import Mask, Matrix, Vector, as_positive
from ..logistic import cost_and_gradient, descend
from ..progress import Progress, unwatched
from .optimality import is_optimal
from .outcome import RUNAWAY
from .solution import Solution

COURSE_ITERATIONS = 50
DESCENT_ITERATIONS = 400
LEARNING_RATE = 1.0


def tnc(X: Matrix, Y: Mask, lam: float, progress: Progress = unwatched) -> Solution:
    """The tutorial's truncated Newton method, run until it stops by itself."""
    return _each_class(X, Y, lam, progress, method="TNC")


def conjugate_gradients(X: Matrix, Y: Mask, lam: float, progress: Progress = unwatched) -> Solution:
    """The course's choice, stopped where the course stops it."""
    return _each_class(X, Y, lam, progress, method="CG", options={"maxiter": COURSE_ITERATIONS})


def gradient_descent(
    X: Matrix,
    Y: Mask,
    lam: float,
    progress: Progress = unwatched,
    rate: float = LEARNING_RATE,
    iterations: int = DESCENT_ITERATIONS,
) -> Solution:
    """θ := θ - α ∂J/∂θ, again and again."""
    rate = as_positive(rate, "The learning rate")
    theta: Matrix = np.zeros((Y.shape[1], 1 + X.shape[1]))
    steps = descend(lambda theta: cost_and_gradient(theta, X, Y, lam), theta, rate)
    next(steps)  # where it starts is not an iteration
    costs = []
    for iteration in range(iterations):
        with np.errstate(all="ignore"):  # too large a step may overflow
            theta, cost = next(steps)
        costs.append(cost)
        if not cost < RUNAWAY:
            return Solution(theta, False, np.array(costs))
        progress(iteration / iterations)
    return Solution(theta, is_optimal(theta, X, Y, lam), np.array(costs))


def _each_class(X: Matrix, Y: Mask, lam: float, progress: Progress, **settings: Any) -> Solution:
    solutions = []
    for digit, y in enumerate(Y.T):
        report = partial(progress, digit / Y.shape[1])
        solutions.append(_one_class(X, y.astype(float), lam, report, **settings))
    thetas, histories = zip(*solutions, strict=True)
    longest = max(map(len, histories))
    costs = np.sum(
        [np.pad(costs, (0, longest - len(costs)), "edge") for costs in histories], axis=0
    )
    theta = np.array(thetas)
    return Solution(theta, is_optimal(theta, X, Y, lam), costs)


def _one_class(
    X: Matrix, y: Vector, lam: float, report: Callable[[], object], **settings: Any
) -> tuple[Vector, Vector]:
    costs: list[float] = []

    def record(theta: Vector) -> None:
        costs.append(cost_and_gradient(theta, X, y, lam)[0])
        report()

    start = np.zeros(1 + X.shape[1])
    result = minimize(cost_and_gradient, start, (X, y, lam), jac=True, callback=record, **settings)
    return result.x, np.array(costs or [result.fun])
