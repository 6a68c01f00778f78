import numpy as np
import pytest
from scipy.optimize import approx_fprime

import core
from core import backprop
from core.arrays import one_hot
from core.experiments import what_if
from core.network import roll, unroll


def test_scrambling_the_pixels_changes_nothing(course, unseen):
    few, test = course[::10], unseen[:1_000]
    plain = core.evaluate(core.train_one_vs_all(few.X, few.labels).model, test).accuracy
    assert what_if.scrambled_accuracy(few, test) == pytest.approx(plain, abs=0.001)


def test_the_merged_layer_equals_the_two_without_a_sigmoid(course, unseen):
    few, test = course[::25], unseen[:200]
    layers = core.train_network(few.X, few.labels, activation="identity").model
    merged = core.Network((what_if.without_the_sigmoid(few, test).merged,))
    assert merged.probabilities(test.X) == pytest.approx(layers.probabilities(test.X), abs=1e-4)


def test_the_gradient_without_a_sigmoid_matches_finite_differences():
    rng, sizes = np.random.default_rng(0), (3, 4, 10)
    X, Y = rng.normal(size=(8, 3)), one_hot(rng.integers(10, size=8))
    start = unroll(backprop.random_network(sizes, rng).thetas)

    def both(vector):
        return backprop.cost_and_gradients(roll(vector, sizes), X, Y, 1, "identity")

    numerical = approx_fprime(start, lambda vector: both(vector)[0])
    assert unroll(both(start)[1]) == pytest.approx(numerical, abs=1e-5)
