import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.special import expit

import core
from core.arrays import one_hot
from core.solvers.names import SOLVERS, named_solver
from core.solvers.optimality import NEAR, is_optimal
from tests.support.optimum import cost


def newton(X, y, lam):
    """J at the optimum, by 80 float64 Newton steps that never stop for being small."""
    A = np.c_[np.ones(len(X)), X - np.median(X, axis=0)]
    penalty, total = np.r_[0, np.full(X.shape[1], lam)], 0
    sizes = np.r_[2.0 ** np.arange(-24, 12, 2), 0]
    for k in range(10):
        sign, w = np.where(y == k, -1, 1), np.zeros(A.shape[1])
        for _ in range(80):
            z = sign * (A @ w)
            hessian = (A.T * expit(z) * expit(-z)) @ A + np.diag(penalty + 1e-12)
            step = np.linalg.solve(hessian, (sign * expit(z)) @ A + penalty * w)
            tries = w - sizes[:, None] * step
            costs = np.logaddexp(0, sign * (tries @ A.T)).sum(axis=1) + tries**2 @ penalty / 2
            w = tries[costs.argmin()]
        total += costs.min() / len(X)
    return total


def spoilt(seed, fault, size):
    rng, y = np.random.default_rng(seed), np.arange(60) % 10
    X = rng.normal(size=(10, 4))[y] + rng.normal(size=(60, 4))
    where = {"cell": (7, 2), "row": 7, "column": (..., 2), "all": ..., "offset": ...}[fault]
    X[where] = X[where] + size if fault == "offset" else X[where] * size
    return X, y


FAULTS = st.sampled_from(["cell", "row", "column", "all", "offset"])


@settings(max_examples=25)
@given(st.integers(0, 10**6), FAULTS, st.integers(-6, 8), st.sampled_from([0.01, 1]))
def test_our_solver_reaches_the_optimum_on_any_scale(seed, fault, power, lam):
    X, y = spoilt(seed, fault, 10.0**power)
    fit = core.train_one_vs_all(X, y, lam)
    assert fit.converged
    assert cost(fit.model.thetas[0], X, y, lam) < newton(X, y, lam) + NEAR


@pytest.mark.parametrize("name", SOLVERS)
@pytest.mark.parametrize(("fault", "size"), [("cell", 1e9), ("all", 1e6), ("offset", 1e6)])
def test_no_solver_claims_an_optimum_that_it_missed(name, fault, size):
    X, y = spoilt(0, fault, size)
    fit = core.train_one_vs_all(X, y, 1, named_solver(name))
    assert not fit.converged or cost(fit.model.thetas[0], X, y, 1) < newton(X, y, 1) + NEAR


@pytest.mark.parametrize("lam", [0, 1])
def test_the_optimum_is_told_from_a_point_beside_it(lam):
    X, y = np.random.default_rng(0).normal(size=(200, 3)), np.arange(200) % 10
    theta = core.train_one_vs_all(X, y, lam).model.thetas[0]
    assert is_optimal(theta, X, one_hot(y), lam)
    assert not is_optimal(theta + 0.02, X, one_hot(y), lam)


def test_one_huge_cell_among_the_digits(course):
    X, y = course.X[::5, 150:250].copy(), course.y[::5]
    X[7, 60] = 1e6
    fit = core.train_one_vs_all(X, y)
    assert fit.converged
    assert cost(fit.model.thetas[0], X, y, 0.1) == pytest.approx(newton(X, y, 0.1), abs=1e-6)
