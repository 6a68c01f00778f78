import gzip
import io

import numpy as np
import pytest
import scipy.io

import core
from core.files.export import course_labels, digits_file, predictions_file
from core.files.sources import File
from core.pixels import resize
from tests.support.files import idx, kaggle, mat, npy
from tests.support.resaving import RESAVED, as_csv

DIGITS = core.load_digits("test")[:120]
ROWS, Y = DIGITS.pictures.reshape(-1, 784), DIGITS.y
FORMS = {
    "Kaggle": [kaggle(DIGITS)],
    "label last": [npy(np.c_[ROWS, Y])],
    "numbered rows": [npy(np.c_[range(120), Y, ROWS])],
    "IDX": [File("y", idx(Y)), File("X.gz", gzip.compress(idx(DIGITS.pictures)))],
    "the course's": [mat(X=DIGITS.X, y=course_labels(Y)[:, None])],
    "with a bias column": [mat(X=np.c_[np.ones(120), DIGITS.X], y=Y)],
    "shifted labels": [npy(ROWS), npy(Y + 1)],
    "one-hot labels": [npy(ROWS), npy(np.eye(10)[Y])],
    "one-hot from label 1": [npy(ROWS), npy(np.eye(10)[Y - 1])],
    "ids and labels": [npy(ROWS), File("y.csv", predictions_file(Y))],
    "dark on light": [npy(255 - DIGITS.pictures), npy(Y)],
    "from -1 to 1": [npy(DIGITS.pictures[..., None] / 127.5 - 1), npy(Y)],
    "a picture a column": [mat(images=ROWS.T, labels=Y)],
    "count last": [mat(images=np.moveaxis(DIGITS.pictures, 0, 2), labels=Y)],
}


def assert_same(digits):
    np.testing.assert_allclose(digits.X, DIGITS.X, atol=1e-9)
    assert digits.y.tolist() == Y.tolist()


@pytest.mark.parametrize("form", FORMS)
def test_forms(form):
    assert_same(core.read_digits(*FORMS[form]))


@pytest.mark.parametrize("form", RESAVED)
def test_resaved_text(form):
    text = RESAVED[form](as_csv(np.c_[Y, ROWS / 255]))
    assert_same(core.read_digits(File("d.csv", text if isinstance(text, bytes) else text.encode())))


def test_the_exported_data_is_like_the_courses(course):
    content = digits_file(course)
    saved = scipy.io.loadmat(io.BytesIO(content))
    assert (saved["X"].shape, saved["X"].dtype, saved["y"].shape) == ((5000, 400), float, (5000, 1))
    assert saved["y"][::500, 0].tolist() == [10, *range(1, 10)]
    read = core.read_digits(File("ex3data1.mat", content))
    assert (read.X == course.X).all()
    assert (read.y == course.y).all()


@pytest.mark.parametrize("rows", [ROWS, np.c_[np.ones(120), ROWS]])
def test_pictures_without_labels(rows):
    digits = core.read_digits(npy(rows))
    np.testing.assert_allclose(digits.X, DIGITS.X, atol=1e-9)
    assert digits.y is None
    with pytest.raises(core.InputError, match="no labels"):
        core.evaluate(core.load_model("network"), digits)


@pytest.mark.parametrize("side", [12, 16, 32])
def test_digits_that_fill_their_frame_are_reframed(side):
    filling = resize(DIGITS.shades[:, 4:24, 4:24], side).clip(0, 1)
    digits = core.read_digits(npy(filling), npy(Y))
    assert digits.assumed.reframed
    assert core.evaluate(core.load_model("network"), digits).accuracy > 0.85


def test_an_assumption_can_be_corrected():
    digits = core.read_digits(kaggle(DIGITS), by_columns=True)
    assert (digits.pictures == DIGITS.pictures.mT).all()


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ([npy(np.ones((30, 77)))], "no square pictures"),
        ([npy(ROWS), npy(Y[:-3])], "one label for each"),
        ([npy(ROWS), npy(Y * 3)], "Labels must"),
        ([npy(np.c_[Y, ROWS[:, :-1]])], "column missing"),
        ([npy(np.where(ROWS == 7, np.nan, ROWS))], "NaN"),
        ([npy(ROWS * 0)], "no digits"),
        ([File("X", idx(DIGITS.pictures)[:-5])], "cut short"),
        ([File("d.csv", kaggle(DIGITS).content[:-500])], "line 121 has"),
    ],
)
def test_bad_data_names_its_cause(files, message):
    with pytest.raises(core.InputError, match=message):
        core.read_digits(*files)


@pytest.mark.parametrize(("folder", "count"), [("kaggle-cr-endings", 229), ("optdigits-8x8", 1797)])
def test_real_data_files(samples, folder, count):
    digits = core.read_digits(*(samples / "learner-files" / folder).iterdir())
    assert len(digits) == count
    assert core.evaluate(core.load_model("convnet"), digits).accuracy > 0.95
