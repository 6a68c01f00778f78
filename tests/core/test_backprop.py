import numpy as np
import pytest

import core
from core import backprop, logistic
from core.activations import ACTIVATIONS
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


@pytest.mark.parametrize("activation", ["sigmoid", "relu", "tanh"])
@pytest.mark.parametrize("hidden", [5, (5, 4), (5, 4, 3), (1, 1, 1)])
def test_every_kind_and_depth_passes_the_check_and_a_wrong_slope_fails(
    hidden, activation, monkeypatch
):
    for seed in range(5):
        assert core.check_gradient(1, seed, hidden, activation).difference < 1e-7
    wrong = ACTIVATIONS[activation]._replace(slope=np.ones_like)
    monkeypatch.setitem(ACTIVATIONS, activation, wrong)
    assert core.check_gradient(1, 0, hidden, activation).difference > 1e-3


def test_the_check_keeps_clear_of_relus_kink(monkeypatch):
    zeros = core.Network((np.zeros((5, 4)), np.ones((10, 6)) * np.arange(10)[:, None]))
    monkeypatch.setattr(backprop, "random_network", lambda *_: zeros)
    assert core.check_gradient(activation="relu").difference < 1e-7
