import numpy as np
import pytest

from core.solvers.schedule import RATE, peak_rate, share_of_peak


def test_steps_warm_up_hold_and_then_cool_to_nothing():
    shares = np.array([share_of_peak(step, 1000) for step in range(1000)])
    assert shares[0] == pytest.approx(0.1)
    assert shares[100:501] == pytest.approx(1, abs=1e-4)
    assert (np.diff(shares[500:]) < 0).all()
    assert 0 < shares[-1] < 1e-5


def test_more_units_or_less_penalty_take_smaller_steps_but_never_none():
    assert peak_rate(5000, [25], 1) == peak_rate(5000, [5], 100) == RATE
    assert peak_rate(5000, [100], 1) == peak_rate(20_000, [25], 1) == RATE / 2
    assert peak_rate(5000, [25], 0) > RATE / 4
