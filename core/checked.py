"""The equations as `core` exports them. They check what a caller gives, which `logistic` trusts."""

import numpy as np
from numpy.typing import ArrayLike

from . import logistic
from .arrays import Matrix, as_floats, as_lambda, as_rows
from .errors import InputError


def sigmoid(z: ArrayLike) -> Matrix:
    """g(z) = 1 / (1 + e⁻ᶻ), for a number or an array."""
    return logistic.sigmoid(as_floats(z, "z"))


def cost_and_gradient(
    theta: ArrayLike, X: ArrayLike, y: ArrayLike, lam: float
) -> tuple[float, Matrix]:
    """J(θ), and ∂J/∂θ in theta's shape. `X` has no column of ones.

    For one classifier, theta (n + 1,) and y (m,) may also be rows or columns. For several, give
    theta (k, n + 1) and y (m, k).
    """
    given, rows, answers = as_floats(theta, "theta"), as_rows(X), as_floats(y, "y")
    (m, n), weights = rows.shape, given
    if not rows.size:
        raise InputError(f"X is empty: it has shape {rows.shape}.")
    if given.shape in {(n + 1,), (n + 1, 1), (1, n + 1)}:
        weights = given.ravel()
        if answers.size == m and np.squeeze(answers).ndim <= 1:
            answers = answers.ravel()
    if weights.ndim > 2 or weights.shape[-1:] != (n + 1,) or not np.isfinite(weights).all():
        raise InputError(
            f"theta must be {n + 1} finite numbers: a bias, and one for each of X's {n} columns. "
            f"It has shape {given.shape}. X needs no column of ones."
        )
    if answers.shape != (shape := (m, *weights.shape[:-1])):
        raise InputError(f"y must have shape {shape}, but it has {answers.shape}.")
    if not ((answers >= 0) & (answers <= 1)).all():
        raise InputError("y must be 1 for yes and 0 for no. For the digit k, pass y == k.")
    cost, gradient = logistic.cost_and_gradient(weights, rows, answers, as_lambda(lam))
    return cost, gradient.reshape(given.shape)
