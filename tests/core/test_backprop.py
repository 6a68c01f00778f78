import pytest

import core
from core import backprop, logistic
from core.arrays import one_hot


def test_the_courses_weights_give_the_published_figures(samples, course, unseen):
    model = core.read_weights(samples / "ex3weights.mat")
    assert [core.evaluate(model, each).accuracy for each in (course, unseen)] == [0.9752, 0.9339]
    Y = one_hot(course.y)
    costs = [backprop.cost_and_gradients(model.thetas, course.X, Y, lam)[0] for lam in (0, 1, 3)]
    assert costs == pytest.approx([0.287629, 0.383770, 0.576051], abs=1e-6)


@pytest.mark.parametrize("lam", [0, 3])
def test_backpropagation_matches_finite_differences(lam):
    assert core.check_gradient(lam).difference < 1e-8


def test_the_gradient_check_notices_a_wrong_gradient(monkeypatch):
    right = logistic.gradient
    monkeypatch.setattr(logistic, "gradient", lambda t, X, error, _: right(t, X, error, 0))
    assert core.check_gradient().difference > 1e-3
