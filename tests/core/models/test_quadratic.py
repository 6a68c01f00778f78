import numpy as np
import pytest
from sklearn.preprocessing import PolynomialFeatures

import core
from core.models import quadratic


def test_quadratic_terms_match_scikit_learn():
    X = np.random.default_rng(0).normal(size=(4, 5))
    theirs = PolynomialFeatures(include_bias=False).fit_transform(X)
    assert quadratic.quadratic_terms(X) == pytest.approx(theirs)
    assert (quadratic.term_count(400), quadratic.term_count(30)) == (80_600, 495)


def test_the_quadratic_model_beats_the_network(course, unseen):
    model = core.train_quadratic(course.X, course.y).model
    assert model.classifier.thetas[0].shape == (10, 496)
    assert core.evaluate(model, unseen).accuracy > 0.95
