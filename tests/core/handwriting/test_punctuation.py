import numpy as np
import pytest

import core
from tests.support.paper import page, photographed, printed, saved
from tests.support.pen import sentence, write


def photo_of(strokes):
    size = int(np.concatenate(strokes)[:, 0].max()) + 50, 200
    return core.read_image(saved(photographed(page(strokes, size), np.random.default_rng(0))))


either_way = pytest.mark.parametrize("read", [core.read_strokes, photo_of])


@either_way
@pytest.mark.parametrize("text", ["12 345 6789", "12.50", "1,250.75", "3.5 47", ".25"])
def test_spaces_and_points_are_kept(read, text):
    reading = read(sentence(text))
    assert (reading.text, reading.doubt) == (text, False)


def test_uneven_or_evenly_wide_gaps_are_no_spaces():
    for seed in range(20):
        assert core.read_strokes(write("2057", rng=np.random.default_rng(seed))).text == "2057"
    assert core.read_strokes(sentence("2057", gap=0.9)).text == "2057"


def test_a_dot_above_the_line_or_after_the_number_is_no_point():
    assert core.read_strokes([*write("20"), [(100, 60)], [(195, 148)]]).text == "20"


@either_way
@pytest.mark.parametrize("lean", [0, 0.15])
def test_the_slashes_of_a_date_are_no_ones(read, lean):
    reading = read(sentence("04/01/27", lean=lean))
    assert (reading.text, reading.doubt) == ("04[?]01[?]27", True)


@either_way
def test_the_ones_of_a_leaning_hand_are_no_slashes(read):
    assert read(sentence("20130125", lean=0.3)).text == "20130125"


@pytest.mark.parametrize(("text", "read"), [("12 345 6789",) * 2, ("12.50",) * 2, ("3/4", "3[?]4")])
def test_printed_numbers(text, read):
    assert core.read_image(saved(printed(text))).text == read


@pytest.mark.parametrize("font", ["DejaVuSans", "STIXGeneral"])
@pytest.mark.parametrize("text", ["Hello world", "Room", "It will all fit\nin this little tin"])
def test_no_letter_of_printed_prose_is_a_sure_digit(text, font):
    assert all(digit.doubt for digit in core.read_image(saved(printed(text, font))).digits)


def test_the_layout_takes_another_models_answers():
    reading = core.read_strokes(sentence("1.5 20") + write("7", middle=300))
    assert reading.layout.format(*"abcde") == "a.b cd\ne"
    assert reading.best_guess == "1520\n7"
