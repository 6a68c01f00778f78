import numpy as np
import pytest

from core.experiments.distortions import Distortion
from core.pixels import to_pictures


def pictures(digits, **distortion):
    return to_pictures(Distortion(**distortion).apply(digits.shades))


def test_no_distortion_changes_nothing(course):
    some = course[::500]
    assert Distortion().apply(some.shades) == pytest.approx(some.X)


def test_turning_transposing_and_inverting_match_numpy(course):
    some = course[::500]
    plain = to_pictures(some.X)
    turned = np.rot90(plain, -1, axes=(1, 2))
    assert pictures(some, degrees=90) == pytest.approx(turned, abs=1e-9)
    assert pictures(some, transpose=True) == pytest.approx(plain.mT)
    assert pictures(some, invert=True) == pytest.approx(1 - plain)


def test_right_is_still_right_after_transposing(course):
    some = course[::500]
    still, moved = (pictures(some, transpose=True, right=right) for right in (0, 5))
    assert moved[..., 8:17] == pytest.approx(still[..., 3:12], abs=1e-9)
