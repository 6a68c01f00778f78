import numpy as np
import pytest

from core.experiments import exploring


def test_averages_are_each_digits_mean_and_blank_where_there_is_none(course):
    averages = exploring.averages(course[:1000])
    assert averages[1] == pytest.approx(course.X[500:1000].mean(axis=0))
    assert not averages[2:].any()


def test_shuffling_picks_one_digit_without_repeats(course):
    picked = exploring.shuffled(course, seed=0, count=600, only=3)
    assert np.sort(picked).tolist() == list(range(1500, 2000))
