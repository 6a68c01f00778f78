import numpy as np
import pytest

import core
from tests.support.optimum import accuracies, cost, scikit_learn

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
