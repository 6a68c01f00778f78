import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import approx_fprime
from scipy.special import expit

from core.logistic import cost_and_gradient, log_loss, sigmoid

THETA, Y = np.array([-2.0, -1, 1, 2]), np.array([1, 0, 1, 0, 1])
X = np.arange(1, 16).reshape(3, 5).T / 10


def test_the_course_case():
    cost, gradient = cost_and_gradient(THETA, X, Y, 3)
    assert cost == pytest.approx(2.534819, abs=1e-6)
    assert gradient == pytest.approx([0.146561, -0.548558, 0.724722, 1.398003], abs=1e-6)


def test_bias_is_not_penalised():
    only_bias = np.array([5.0, 0, 0, 0])
    weak, strong = (cost_and_gradient(only_bias, X, Y, lam) for lam in (0, 100))
    assert weak[0] == strong[0]
    assert (weak[1] == strong[1]).all()


@given(st.floats(-1e300, 1e300), st.booleans())
def test_sigmoid_and_loss_are_right_at_any_z(z, y):
    assert sigmoid(np.array(z)) == pytest.approx(expit(z))
    assert log_loss(np.array(z), y) == pytest.approx(np.logaddexp(0, -z if y else z))


@given(st.integers(0, 10**6), st.floats(0, 10))
def test_gradient_matches_finite_differences(seed, lam):
    rng = np.random.default_rng(seed)
    theta, X, y = rng.normal(size=5), rng.normal(size=(9, 4)), rng.integers(2, size=9)
    measured = approx_fprime(theta, lambda t: cost_and_gradient(t, X, y, lam)[0])
    assert cost_and_gradient(theta, X, y, lam)[1] == pytest.approx(measured, abs=1e-5)
