"""Each reading of a digits file is tested: the result is right, or the cause is named."""

import io

import numpy as np
import pytest
from matplotlib import get_data_path
from PIL import Image, ImageDraw, ImageFont

import core
from core.files.export import predictions_file
from core.files.formats.words import NAMES
from core.files.sources import File
from tests.support.files import mat, npy, npz

DIGITS = core.load_digits("validation")[:300]
ROWS, Y = DIGITS.pictures.reshape(-1, 784), DIGITS.y
HEADER = np.array(["label", *(f"pixel{n}" for n in range(784))])
RANDOM = np.random.default_rng(0)
SHUFFLED = RANDOM.permutation(Y)
MOSTLY = np.where(np.arange(300) % 12, Y, (Y + 1) % 10)  # as a model's answers are
WORDS, ANIMALS = np.array(NAMES)[Y], np.array(["cat", "dog"])[Y % 2]


def csv(table, header=HEADER):
    stream = io.BytesIO()
    np.savetxt(stream, table, "%s", ",", header=",".join(header), comments="")
    return File("d.csv", stream.getvalue())


def sorted_as_text(header):
    return reordered(np.argsort(header), header)


def reordered(order, header=HEADER):
    return csv(np.c_[Y, ROWS][:, order], header[order])


def with_cell(value):
    table = np.c_[Y, ROWS]
    table[16, 301] = value
    return csv(table)


def letters():
    font = ImageFont.truetype(f"{get_data_path()}/fonts/ttf/DejaVuSans.ttf", 26)
    pictures = [Image.new("L", (28, 28)) for _ in range(26)]
    for index, picture in enumerate(pictures):
        ImageDraw.Draw(picture).text((14, 14), chr(ord("A") + index), 255, font, "mm")
    return np.array(pictures)


RIGHT = {
    "header sorted as text": [sorted_as_text(HEADER)],
    "numbers sorted as text": [sorted_as_text(np.array(["label", *map(str, range(784))]))],
    "columns reversed": [reordered(np.arange(785)[::-1])],
    "columns in any order": [reordered(RANDOM.permutation(785))],
    "z-scored as a whole": [npy((ROWS - ROWS.mean()) / ROWS.std()), npy(Y)],
    "one-hot last": [npy(np.c_[ROWS, np.eye(10)[Y]])],
    "one-hot last, in the course's order": [npy(np.c_[ROWS, np.eye(10)[Y - 1]])],
    "one-hot first, in the course's order": [npy(np.c_[np.eye(10)[Y - 1], ROWS])],
    "predictions first": [npz(X=ROWS, y_pred=MOSTLY, y_true=Y)],
    "predictions under any name": [mat(X=ROWS, a=MOSTLY, b=Y)],
    "two sets": [npz(X_val=ROWS, X_test=ROWS[::-1], y_test=Y[::-1], y_val=Y)],
    "words first": [csv(np.c_[WORDS, ROWS])],
    "words last": [csv(np.c_[ROWS, np.char.title(WORDS)], np.roll(HEADER, -1))],
    "words apart": [npy(ROWS), csv(WORDS, ["label"])],
    "words in an array": [npz(X=ROWS, y=WORDS)],
    "digits as text": [npz(X=ROWS, y=Y.astype(str))],
}


@pytest.mark.parametrize("form", RIGHT)
def test_the_right_reading_is_found(form):
    digits = core.read_digits(*RIGHT[form])
    np.testing.assert_allclose(digits.X, DIGITS.X, atol=1e-9)
    assert digits.y.tolist() == Y.tolist()


@pytest.mark.parametrize("rows", [ROWS, 255 - ROWS, DIGITS.X])
def test_pixels_that_were_each_standardised_are_stretched_back(rows):
    digits = core.read_digits(npy((rows - rows.mean(0)) / (rows.std(0) + 1e-9)), npy(Y))
    network = core.load_model("network")
    assert digits.assumed.standardised
    assert np.mean(network.predict(digits.X) == network.predict(DIGITS.X)) >= 0.98


DOUBTED = {
    r"line 18, value 302 \(pixel300\) is 2555, but paper is 0 and ink 255": [with_cell(2555)],
    r"line 18, value 302 \(pixel300\) is -999": [with_cell(-999)],
    r"picture 1, value \d+ is -999": [
        npy(np.where(RANDOM.random(ROWS.shape) < 0.01, -999.0, ROWS))
    ],
    "do not look like digits": [npy(RANDOM.integers(0, 256, ROWS.shape)), npy(Y)],
    "may be letters": [npy(letters())],
    "labels do not match": [csv(np.c_[SHUFFLED, ROWS])],
    "a and b differ": [mat(X=ROWS, a=np.r_[Y[0] ^ 1, Y[1:]], b=np.r_[Y[:-1], Y[-1] ^ 1])],
    "are words such as '(cat|dog)'": [csv(np.c_[ANIMALS, ROWS])],
    "names in English": [npz(X=ROWS, y=ANIMALS)],
}


@pytest.mark.parametrize("message", DOUBTED)
def test_a_doubt_names_its_cause_and_can_be_overruled(message):
    with pytest.raises(core.InputError, match=message):
        core.read_digits(*DOUBTED[message])
    assert core.read_digits(*DOUBTED[message], trusted=True).assumed.trusted


def test_a_trusted_stray_cell_spoils_no_other_picture():
    digits = core.read_digits(with_cell(2555), trusted=True)
    np.testing.assert_allclose(digits.X[17:], DIGITS.X[17:], atol=1e-9)


@pytest.mark.parametrize("file", [csv(ANIMALS, ["label"]), npy(ANIMALS)])
def test_a_file_of_other_words_says_so(file):
    with pytest.raises(core.InputError, match="holds words such as"):
        core.read_digits(npy(ROWS), file)


def test_kaggles_placeholders_are_not_labels():
    submission = File("sample_submission.csv", predictions_file(Y * 0))
    digits = core.read_digits(csv(ROWS, HEADER[1:]), submission)
    assert digits.y is None
    assert "sample_submission is not used" in str(digits.assumed)


def test_a_set_of_one_digit_keeps_its_labels():
    assert core.read_digits(npy(ROWS[Y == 0]), npy(Y[Y == 0])).y.tolist() == [0] * sum(Y == 0)


def test_variables_are_named_and_can_be_chosen():
    file = npz(X_val=ROWS, X_test=ROWS[::-1], y_test=Y[::-1], y_val=Y, y_pred=MOSTLY)
    assert "pictures from X_val, labels from y_val" in str(core.read_digits(file).assumed)
    assert core.read_digits(file, pictures="X_test").y.tolist() == Y[::-1].tolist()
    assert core.read_digits(file, labels="y_pred").y.tolist() == MOSTLY.tolist()
    with pytest.raises(core.InputError, match="Nothing named y holds"):
        core.read_digits(file, labels="y")


def test_pictures_with_wrong_labels_can_be_used_without_them():
    assert core.read_digits(csv(np.c_[SHUFFLED, ROWS]), labelled=False).y is None
