import numpy as np
import pytest

import core
from core import pixels
from core.digits import training_sample


def test_course_matrix_matches_the_published_values(course):
    assert course.X.shape == (5000, 400)
    published = [8.56059680e-06, 1.94035948e-06, -7.37438725e-04, -8.13403799e-03]
    assert course.X[0, 67:71] == pytest.approx(published, rel=1e-8)
    extremes = course.X.min(), course.X.max(), course.X.sum()
    assert extremes == pytest.approx((-0.13196323, 1.12768830, 262678.2602), rel=1e-7)
    assert course.y.tolist() == np.repeat(range(10), 500).tolist()


def test_sets_have_their_sizes_and_are_stored_as_bytes():
    for name, size in {"test": 10_000, "validation": 10_000, "full": 60_000}.items():
        digits = core.load_digits(name)
        assert (len(digits), digits.pictures.dtype) == (size, np.uint8)
    with pytest.raises(core.InputError, match="no set named"):
        core.load_digits("other")


def test_validation_digits_stay_out_of_training_until_none_are_left(course):
    def pictures(digits):
        return {picture.tobytes() for picture in digits.pictures}

    assert pictures(training_sample(5_000)) == pictures(course)
    assert not pictures(training_sample(50_000)) & pictures(core.load_digits("validation"))
    assert np.bincount(training_sample(100).y).tolist() == [10] * 10


def test_shared_arrays_cannot_be_changed(course, one_vs_all):
    for array in (course.X, course.y, course.pictures, one_vs_all.thetas[0]):
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 0


def test_only_unpacked_digits_are_scored_without_converting(unseen, one_vs_all, monkeypatch):
    plain = unseen[:1200]
    unpacked, expected = plain.unpacked(), one_vs_all.predict(plain.rows())
    converted = []
    monkeypatch.setattr(
        "core.digits.to_features", lambda p: converted.append(len(p)) or pixels.to_features(p)
    )
    assert (core.evaluate(one_vs_all, unpacked).predicted == expected).all()
    assert (unpacked.X.flags.writeable, converted) == (False, [])
    assert (core.evaluate(one_vs_all, plain).predicted == expected).all()
    assert converted == [500, 500, 200]


def test_a_large_set_shared_between_cores_comes_back_in_order():
    large = core.load_digits("full")[:10_700]
    in_turn = np.vstack([large[:10_000].X, large[10_000:].X])
    assert np.array_equal(large.in_batches(lambda X: X), in_turn)
    assert np.array_equal(large.rows(), in_turn)
