from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_info, threadpool_limits

import core
from core.arrays import one_hot
from core.solvers.names import named_solver

# λ: training accuracy, test accuracy and J at the optimum
REFERENCE = {
    0.001: ("98.28%", "87.26%", 0.24128890),
    0.003: ("98.00%", "87.82%", 0.26907709),
    0.01: ("97.44%", "88.37%", 0.30835226),
    0.03: ("97.00%", "88.81%", 0.35377414),
    0.1: ("96.46%", "89.50%", 0.41613868),
    0.3: ("95.50%", "89.81%", 0.48596631),
    1: ("94.46%", "90.17%", 0.57973075),
    3: ("93.30%", "90.31%", 0.69050255),
    10: ("91.86%", "89.96%", 0.86367973),
    30: ("90.48%", "89.19%", 1.09981964),
    100: ("88.22%", "87.73%", 1.47634020),
    300: ("85.96%", "85.61%", 1.93024425),
    1000: ("81.88%", "82.36%", 2.47877600),
}


def cost(theta, X, y, lam):
    return core.cost_and_gradient(theta, X, one_hot(y), lam)[0]


def accuracies(model, *sets):
    return tuple(f"{np.mean(model.predict(digits.X) == digits.y):.2%}" for digits in sets)


def scikit_learn(X, y, lam):
    settings = {"C": 1 / lam, "solver": "newton-cholesky", "tol": 1e-11}
    fits = [LogisticRegression(**settings).fit(X, y == k) for k in range(10)]
    return np.array([np.r_[fit.intercept_, fit.coef_[0]] for fit in fits])


def test_defaults_reproduce_the_exercise(one_vs_all, course, unseen):
    assert one_vs_all.thetas[0].shape == (10, 401)
    assert accuracies(one_vs_all, course, unseen) == ("96.46%", "89.50%")


@pytest.mark.parametrize("lam", REFERENCE)
def test_reaches_the_optimum(course, lam):
    fit = core.train_one_vs_all(course.X, course.y, lam)
    assert fit.converged
    reached = cost(fit.model.thetas[0], course.X, course.y, lam)
    assert (reached, fit.costs[-1]) == pytest.approx([REFERENCE[lam][2]] * 2, abs=1e-6)


def test_lambda_curve_gives_every_reference_accuracy(course, unseen):
    curve = dict(core.lambda_curve(course.X, course.y, tolerance=1e-10))
    found = {lam: accuracies(model, course, unseen) for lam, model in curve.items()}
    assert found == {lam: row[:2] for lam, row in REFERENCE.items()}


def test_all_60000(unseen):
    full = core.load_digits("full")
    fit = core.train_one_vs_all(full.rows(np.float32), full.y)
    assert fit.costs[-1] == pytest.approx(0.606088, abs=1.5e-6)
    assert accuracies(fit.model, unseen) == ("92.26%",)


def test_weights_match_scikit_learn(course):
    some = course[::5]
    ours = core.train_one_vs_all(some.X, some.y, 1).model.thetas[0]
    assert ours == pytest.approx(scikit_learn(some.X, some.y, 1), abs=3e-3)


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


def test_the_tutorials_solver_reaches_the_optimum(course):
    some = course[::10]
    tnc, ours = (
        core.train_one_vs_all(some.X, some.y, 1, named_solver(s)) for s in ("tnc", "tuned")
    )
    assert tnc.converged
    assert tnc.costs[-1] == pytest.approx(ours.costs[-1], abs=1e-5)


def test_the_courses_solver_stops_early(course):
    fit = core.train_one_vs_all(course.X, course.y, 0.1, named_solver("cg"))
    assert (fit.converged, len(fit.costs)) == (False, 50)
    assert 0.945 < core.evaluate(fit.model, course).accuracy < 0.958


def test_gradient_descent_falls_or_says_that_it_diverged(course):
    some = course[::10]
    fit = core.train_one_vs_all(some.X, some.y, 1, named_solver("gd", rate=0.3))
    assert (np.diff(fit.costs) < 0).all()
    with pytest.raises(core.InputError, match="diverged"):
        core.train_one_vs_all(some.X, some.y, 1000, named_solver("gd", rate=30))


@pytest.mark.parametrize(
    ("X", "y", "lam", "message"),
    [
        ([[1], [2]], [1, 10], 1, "y % 10"),
        ([[1], [np.nan]], [1, 2], 1, "NaN"),
        ([[1], [2]], [1], 1, "one a row"),
        ([[1], [2]], [1, 2], -1, "λ must"),
        ([[1], [2]], [1, 2], np.nan, "λ must"),
    ],
)
def test_bad_input_is_named(X, y, lam, message):
    with pytest.raises(core.InputError, match=message):
        core.train_one_vs_all(X, y, lam)


def test_the_callers_blas_threads_are_left_as_found(course):
    some = course[::5]
    with threadpool_limits(2, "blas"), ThreadPoolExecutor(4) as pool:
        before = threadpool_info()
        list(pool.map(lambda lam: core.train_one_vs_all(some.X, some.y, lam), [9, 0.01, 1, 3]))
        assert threadpool_info() == before
