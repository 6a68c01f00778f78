import numpy as np
from hypothesis import given
from hypothesis import strategies as st

import core
from tests.support.optimum import accuracies, cost, scikit_learn


@given(st.integers(0, 10**6), st.integers(1, 25), st.floats(-3, 3), st.floats(-2, 2))
def test_any_features_reach_scikit_learns_cost(seed, features, log_lam, log_scale):
    rng, lam, y = np.random.default_rng(seed), 10**log_lam, np.arange(120) % 10
    X = rng.normal(size=(10, features))[y] + rng.normal(size=(120, features))
    X = X * 10 ** (log_scale * rng.random(features)) + rng.normal(0, 5, features)
    fit = core.train_one_vs_all(X, y, lam)
    assert fit.converged
    assert cost(fit.model.thetas[0], X, y, lam) < cost(scikit_learn(X, y, lam), X, y, lam) + 1e-6


def test_without_lambda_it_survives_and_says_there_is_no_optimum(course):
    some = course[::10]
    fit = core.train_one_vs_all(some.X, some.y, 0)
    assert not fit.converged
    assert accuracies(fit.model, some) == ("100.00%",)


def test_a_missing_class_and_constant_columns(course):
    some = course[:4000:4]
    X = np.c_[np.ones(len(some)), some.X, np.zeros(len(some))]
    fit = core.train_one_vs_all(X, some.y)
    assert fit.converged
    assert set(fit.model.predict(X)) == set(range(8))
