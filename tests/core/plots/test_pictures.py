import numpy as np
import pytest

from core.plots import pictures


@pytest.mark.parametrize(
    ("shape", "expected"),
    [((839, 600), (420, 300)), ((1500, 2000, 3), (315, 420, 3)), ((1, 4000), (1, 420))],
)
def test_a_resized_picture_fits_and_is_never_empty(shape, expected):
    assert pictures.resized(np.zeros(shape, np.uint8), 420).shape == expected
