import numpy as np
import pytest

from core.solvers.adam import BETA_1, BETA_2, EPSILON, Adam


def test_a_steady_gradient_of_any_size_moves_by_the_rate_from_the_first_step():
    start = np.zeros((1, 3))
    adam = Adam([start])
    for steps in (1, 2, 3):
        adam.step([np.array([[1000, -0.1, 0]])], rate=0.5)
        assert adam.thetas[0][0] == pytest.approx([-0.5 * steps, 0.5 * steps, 0], rel=1e-4)
    assert not start.any()


def test_the_moments_are_weighted_averages_of_the_gradients_so_far():
    gradients, adam = np.random.default_rng(0).normal(size=(6, 2, 3)), Adam([np.zeros((2, 3))])
    for gradient in gradients:
        before = adam.thetas[0].copy()
        adam.step([gradient], rate=1)
    ages = np.arange(len(gradients))[::-1]
    mean = np.average(gradients, axis=0, weights=BETA_1**ages)
    square = np.average(gradients**2, axis=0, weights=BETA_2**ages)
    assert before - adam.thetas[0] == pytest.approx(mean / (np.sqrt(square) + EPSILON))
