"""Regularised logistic regression: the sigmoid, the cost and its gradient.

`theta` holds the bias first, and `X` has no column of ones. Each function takes one classifier,
theta (n + 1,) and y (m,), or several at once, theta (k, n + 1) and y (m, k).
"""

from collections.abc import Callable, Iterator

import numpy as np

from .arrays import Array, Matrix


def sigmoid(z: Matrix) -> Matrix:
    """g(z) = 1 / (1 + e⁻ᶻ)."""
    with np.errstate(over="ignore"):  # e⁻ᶻ may be infinite, and then g is rightly 0
        return 1 / (1 + np.exp(-z))


def softmax(z: Matrix) -> Matrix:
    """eᶻ / Σ eᶻ along each row: the sigmoid for classes that exclude each other."""
    powers = np.exp(z - z.max(axis=1, keepdims=True))  # the shift cancels, and avoids overflow
    return powers / powers.sum(axis=1, keepdims=True)


def scores(theta: Matrix, X: Matrix) -> Matrix:
    """z = θ₀ + θ₁x₁ + … + θₙxₙ, for every row of X."""
    return theta[..., 0] + X @ theta[..., 1:].T


def log_loss(z: Matrix, y: Array) -> Matrix:
    """-y log g(z) - (1 - y) log(1 - g(z)), rearranged to be finite at any z."""
    return np.maximum(z, 0) - y * z + np.log1p(np.exp(-np.abs(z)))


def cost_and_gradient(theta: Matrix, X: Matrix, y: Array, lam: float) -> tuple[float, Matrix]:
    """J(θ) and ∂J/∂θ."""
    m = len(X)
    z = scores(theta, X)
    cost = log_loss(z, y).sum() / m + lam / (2 * m) * np.sum(theta[..., 1:] ** 2)
    return float(cost), gradient(theta, X, sigmoid(z) - y, lam)


def gradient(theta: Matrix, X: Matrix, error: Matrix, lam: float) -> Matrix:
    """∂J/∂θⱼ = (Σ error · xⱼ + λθⱼ) / m, where error = g(z) - y."""
    total = np.empty(theta.shape, error.dtype)
    total[..., 0] = error.sum(axis=0)  # the bias is not penalised
    total[..., 1:] = error.T @ X + lam * theta[..., 1:]
    return total / len(X)


def descend(
    slope: Callable[[Matrix], tuple[float, Matrix]], theta: Matrix, rate: float
) -> Iterator[tuple[Matrix, float]]:
    """Gradient descent: the weights and their cost, step after step."""
    while True:
        cost, uphill = slope(theta)
        yield theta, cost
        theta = theta - rate * uphill
