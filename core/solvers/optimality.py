"""Whether one-vs-all's weights are at the optimum, judged by the true gradient.

A small step proves nothing: beside one huge value, even Newton's steps are tiny while the optimum
is far away. Duality does. Any probabilities q whose errors sum to zero give

    m (J - J*) ≤ Σ KL(q ‖ p) + ‖Xᵀ(q - y) + λθ‖² / 2λ.
"""

import numpy as np
from scipy.special import kl_div

from ..arrays import Mask, Matrix, Vector
from ..logistic import log_loss, sigmoid

NEAR = 1e-4  # a fit has converged once J is shown to be within this of its optimum
MAX_COLUMNS = 1_000  # in the Hessian, to bound its cost; leaving some out only loosens the bound
JITTER = 1e-12  # added to its diagonal, so that repeated columns can be solved for
ROUNDING = 1e-8  # a sum this small beside its terms is zero


def is_optimal(theta: Matrix, X: Matrix, Y: Mask, lam: float) -> bool:
    """In float64, and with a whole Hessian for each class: sure, but not quick."""
    centre = np.median(X, axis=0).astype(float)  # which one wild value cannot move
    A = np.column_stack([np.ones(len(X)), X - centre])
    weights = np.column_stack([theta[:, 0] + theta[:, 1:] @ centre, theta[:, 1:]])
    allowed = NEAR * len(X)
    with np.errstate(all="ignore"):
        for row, y in zip(weights, Y.T, strict=True):
            allowed -= _excess(row, A, y, lam)
            if not allowed > 0:
                return False
    return True


def gradient_bound(gradients: Matrix, lam: float) -> Vector:
    """The bound with q = p, for each row: loose, but free once the gradient is known."""
    return np.sum(gradients.astype(float) ** 2, axis=-1) / (2 * lam)


def _excess(weights: Vector, A: Matrix, y: Mask, lam: float) -> float:
    """At least m (J - J*) for one class. q is what a Newton step would make of p."""
    sign = np.where(y, -1.0, 1.0)
    z = sign * (A @ weights)
    wrong, right = sigmoid(z), sigmoid(-z)  # apart, since 1 - p would round to nothing
    if lam == 0 and (z < 0).all():
        return np.inf  # the class is separated, so larger weights always do better
    penalty = np.r_[0, np.full(len(weights) - 1, lam)]
    gradient = (sign * wrong) @ A + penalty * weights
    change = sign * _newton_scores(A, wrong * right, penalty, gradient) * wrong * right
    q = (wrong + change).clip(0, 1)
    left = (sign * q) @ A + penalty * weights
    left[np.abs(left) <= ROUNDING * ((1 + q) @ np.abs(A)) * (penalty == 0)] = 0
    divergence = np.sum(kl_div(q, wrong) + kl_div((right - change).clip(0, 1), right))
    if left[penalty == 0].any():
        bound = np.inf
    else:
        bound = divergence + (gradient_bound(left, lam) if lam else 0)
    cost = log_loss(z, np.zeros_like(z)).sum() + penalty @ weights**2 / 2
    return float(np.fmin(bound, cost))  # J* is never negative


def _newton_scores(A: Matrix, variances: Vector, penalty: Vector, gradient: Vector) -> Vector:
    """How each score would change in a Newton step."""
    some = slice(MAX_COLUMNS)
    weighted = A[:, some] * np.sqrt(variances)[:, None]
    hessian = weighted.T @ weighted + np.diag(penalty[some])
    size = np.sqrt(hessian.diagonal())
    size[size == 0] = 1
    balanced = hessian / size / size[:, None] + JITTER * np.eye(len(size))
    return A[:, some] @ (np.linalg.solve(balanced, -gradient[some] / size) / size)
