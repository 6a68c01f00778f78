import numpy as np
import pytest

from core.files.formats.variables import Variable, read_variables
from core.files.kinds import Kind, is_photo, kind_of
from core.files.sources import load
from core.models import bundled

PAGES = (Kind.WEIGHTS, Kind.DIGITS)


def kinds(*arrays):
    variables = [Variable(f"v{n}", array) for n, array in enumerate(arrays)]
    return {kind_of(variables, expected) for expected in PAGES}


def test_weights_are_weights_on_any_page(one_vs_all):
    theta1, theta2 = bundled.network().thetas
    unrolled = np.r_[theta1.ravel(), theta2.ravel()]
    for array in (theta1, theta1.T, theta2, unrolled, one_vs_all.thetas[0], np.zeros((10, 401))):
        assert kinds(array) == {Kind.WEIGHTS}, array.shape
    assert kinds(theta1, theta2) == {Kind.WEIGHTS}


@pytest.mark.parametrize("count", [10, 25, 401])
def test_digits_in_the_shape_of_weights_are_digits_on_any_page(unseen, count):
    some = unseen[:count]
    pixels = some.pictures.reshape(count, -1)
    for array in (some.X, np.c_[some.y, some.X], np.c_[np.ones(count), some.X], 255 - pixels):
        assert kinds(array) == {Kind.DIGITS}, array.shape
    assert kinds(pixels, some.y) == {Kind.DIGITS}


def test_labels_alone_are_labels(unseen):
    y = unseen.y[:401]
    for array in (y, y[:, None], np.eye(10)[y], np.c_[np.arange(401), y]):
        assert kinds(array) == {Kind.LABELS}, array.shape


def test_a_workspace_with_both_is_what_the_page_expects(unseen, one_vs_all):
    assert kinds(unseen[:50].X, one_vs_all.thetas[0]) == set(PAGES)


def test_other_peoples_files(samples):
    assert kind_of(read_variables([samples / "ex3weights.mat"]), Kind.DIGITS) is Kind.WEIGHTS
    assert not is_photo(load(samples / "ex3weights.mat"))
    assert all(is_photo(load(path)) for path in samples.glob("photos/*.*g"))
