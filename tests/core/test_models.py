import numpy as np
import pytest
from scipy.stats import binomtest
from sklearn.metrics import confusion_matrix
from sklearn.preprocessing import PolynomialFeatures

import core
from core import backprop
from core.arrays import one_hot
from core.digits import DATA
from core.models import quadratic


def test_the_courses_small_prediction_case():
    theta1 = np.sin(np.arange(12) * 0.5).reshape(3, 4).T
    theta2 = np.sin(np.arange(20) * 0.3).reshape(5, 4).T
    X = np.sin(np.arange(1, 17)).reshape(2, 8).T
    assert (core.Network((theta1, theta2)).predict(X) + 1).tolist() == [4, 1, 1, 4, 4, 4, 4, 2]


def test_scores_too_large_for_the_sigmoid_still_have_a_winner():
    assert core.Network((np.array([[50.0, 0], [60, 0]]),)).predict([[1]]) == [1]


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
    right = core.logistic.gradient
    monkeypatch.setattr(core.logistic, "gradient", lambda t, X, error, _: right(t, X, error, 0))
    assert core.check_gradient().difference > 1e-3


@pytest.mark.parametrize("seed", [0, 1, 12345])
def test_default_training_reaches_93_percent(course, unseen, seed):
    fit = core.train_network(course.X, course.y, seed=seed)
    assert fit.converged
    assert core.evaluate(fit.model, unseen).accuracy >= 0.93


def test_training_can_be_stopped_and_is_repeatable(course):
    some = course[::10]
    first, again = (core.train_network(some.X, some.y, 7, stop=lambda *_: True) for _ in range(2))
    assert (len(first.costs), first.converged, first.model.sizes) == (1, False, (400, 7, 10))
    assert (first.model.thetas[0] == again.model.thetas[0]).all()


@pytest.mark.parametrize(("name", "target"), [("network", 0.93), ("convnet", 0.994)])
def test_bundled_models_meet_their_targets(unseen, name, target):
    model = core.load_model(name)
    assert core.evaluate(model, unseen).accuracy >= target
    assert model.probabilities(unseen.X[:3]).shape == (3, 10)
    assert (DATA / f"{name}.npz").stat().st_size < 2e6


def test_convnet_matches_the_outputs_that_pytorch_recorded(unseen):
    recorded = np.load(DATA / "recipes" / "convnet_scores.npy")
    scores = core.load_model("convnet").scores(unseen.X[: len(recorded)])
    assert scores == pytest.approx(recorded, abs=1e-4)


def test_quadratic_terms_match_scikit_learn():
    X = np.random.default_rng(0).normal(size=(4, 5))
    theirs = PolynomialFeatures(include_bias=False).fit_transform(X)
    assert quadratic.quadratic_terms(X) == pytest.approx(theirs)
    assert (quadratic.term_count(400), quadratic.term_count(30)) == (80_600, 495)


def test_the_quadratic_model_beats_the_network(course, unseen):
    model = core.train_quadratic(course.X, course.y).model
    assert model.classifier.thetas[0].shape == (10, 496)
    assert core.evaluate(model, unseen).accuracy > 0.95


def test_scores_match_scikit_learn_and_scipy(one_vs_all, unseen):
    score = core.evaluate(one_vs_all, unseen)
    assert (score.confusion == confusion_matrix(unseen.y, one_vs_all.predict(unseen.X))).all()
    assert score.interval == pytest.approx(binomtest(8950, 10_000).proportion_ci(method="wilson"))
    assert len(score.examples(4, 9)) == score.confusion[4, 9]
