import numpy as np
import pytest

from core.experiments import downhill, runs


@pytest.fixture(scope="module")
def problem(course):
    return downhill.two_features(course)


def test_each_step_of_the_ball_matches_finite_differences(problem):
    def cost(theta):
        margins = np.where(problem.y, 1, -1) * (problem.X @ theta)
        return np.log1p(np.exp(-margins)).mean() + downhill.LAMBDA / 2 * theta @ theta / len(
            margins
        )

    thetas, costs = problem.roll(downhill.START, 3)
    slopes = [[(cost(at + h) - cost(at - h)) / 2e-5 for h in 1e-5 * np.eye(2)] for at in thetas]
    assert costs == pytest.approx([cost(at) for at in thetas])
    assert np.diff(thetas, axis=0) == pytest.approx(-3 * np.array(slopes[:-1]), abs=1e-7)


def test_short_steps_always_descend_and_long_ones_overshoot(problem):
    gentle, wild = (problem.roll(downhill.START, rate)[1] for rate in (1, 30))
    assert (np.diff(gentle) < 0).all()
    assert (np.diff(wild) > 0.5).any()


def test_a_run_starts_from_nothing_and_stops_if_it_diverges(course):
    calm, diverged = (runs.descent(course[::25], lam, 1) for lam in (0.1, 1e6))
    assert not calm[0].model.thetas[0].any()
    assert calm[0].cost == pytest.approx(10 * np.log(2), rel=1e-5)
    assert diverged[-1].step < calm[-1].step == runs.DESCENT_STEPS
    assert np.isfinite(diverged[-1].cost)
