import numpy as np
import pytest

import core
from core.files.overlap import count_among
from tests.support.files import kaggle, npy

SAVED = {
    "Kaggle": kaggle,
    "20x20, rounded": lambda digits: npy(digits.X.round(2)),
    "20x20 bytes": lambda digits: npy(np.rint(255 * digits.X.clip(0, 1))),
    "dark on light, reversed": lambda digits: npy(1 - digits.shades[::-1]),
    "each twice": lambda digits: npy(np.r_[digits.pictures, digits.pictures]),
}


@pytest.mark.parametrize("form", SAVED)
def test_the_same_digits_are_found_in_any_format(unseen, form):
    assert count_among(unseen[:1_000], core.read_digits(SAVED[form](unseen[100:400]))) == 300


def test_other_digits_are_not_taken_for_them(course, unseen):
    assert count_among(unseen, course) == 0
