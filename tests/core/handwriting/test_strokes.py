import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import core
from core.experiments.distortions import Distortion
from core.pixels import to_pictures
from tests.benchmarks import accuracy
from tests.support.pen import STROKES, arc, place, scribble, write


@given(st.integers(0, 9), st.floats(20, 3000), st.floats(-500, 500))
def test_size_and_position_do_not_matter(digit, size, offset):
    reading = core.read_strokes(place(STROKES[digit], offset, -offset, size))
    assert (reading.text, reading.doubt) == (str(digit), False)


def test_coordinates_from_0_to_1_are_not_a_dot():
    assert not core.read_strokes(place(STROKES[3], 0.2, 0.5, 0.6)).doubt


@pytest.mark.parametrize("text", ["4571", "1111", "10", "808", "0123456789"])
def test_whole_numbers_in_any_stroke_order(text):
    strokes = write(text, rng=np.random.default_rng(0))
    assert core.read_strokes(strokes).text == core.read_strokes(strokes[::-1]).text == text


def test_rows_become_lines():
    assert core.read_strokes(write("123") + write("45", middle=260)).text == "123\n45"


def test_an_8_of_two_rings_is_one_digit():
    eight = place([arc(30, 23, 24, 23, 0, 360), arc(30, 74, 30, 26, 0, 360)], 150, 100, 100)
    assert core.read_strokes(write("2") + eight).text == "28"


def test_a_stray_dot_and_an_underline_are_ignored():
    assert core.read_strokes([*write("427"), [(400, 20)], [(10, 170), (300, 172)]]).text == "427"


@pytest.mark.parametrize(
    "strokes",
    [
        [[(50, 50)]],
        [[(100, 100), (101, 102)]],
        [[(0, 9), (90, 9)]],
        scribble(np.random.default_rng(1)),
    ],
)
def test_a_dot_or_a_scribble_is_doubted_but_still_guessed(strokes):
    reading = core.read_strokes(strokes)
    assert reading.doubt
    assert (reading.text, reading.best_guess.isdigit()) == ("[?]", True)


def test_nothing_drawn_is_no_answer():
    assert core.read_strokes([]).text == core.read_strokes([[]]).text == ""


@given(
    st.lists(
        st.lists(st.tuples(*[st.integers(0, 300)] * 2), min_size=1, max_size=5),
        min_size=1,
        max_size=6,
    )
)
def test_any_strokes_get_a_guess(strokes):
    assert core.read_strokes(strokes).best_guess.replace("\n", "").isdigit()


@pytest.mark.parametrize("strokes", [[[(1, 2, 3)]], [[(np.nan, 1)]], [["a"]], [[(0, 0)]] * 501])
def test_bad_strokes_are_refused(strokes):
    with pytest.raises(core.InputError):
        core.read_strokes(strokes)


def test_distortions_do_what_they_say(unseen):
    some = unseen[:20]
    pictures = core.pixels.to_pictures(some.X)

    def spoilt(**settings):
        return to_pictures(Distortion(**settings).apply(some.shades))

    assert spoilt() == pytest.approx(pictures)
    assert spoilt(invert=True, transpose=True) == pytest.approx(1 - pictures.mT)
    assert spoilt(degrees=90)[:, 2:-2, 2:-2] == pytest.approx(
        np.rot90(pictures, -1, (1, 2))[:, 2:-2, 2:-2], abs=0.1
    )
    assert spoilt(right=5)[..., 7:18] == pytest.approx(pictures[..., 2:13], abs=1e-6)
    assert spoilt(thicken=2).sum() > 1.5 * pictures.sum()
    assert (spoilt(noise=0.2) - pictures).std() == pytest.approx(0.2, rel=0.05)


def test_pen_digits_meet_their_targets(samples):
    measured = accuracy.pen(samples)
    assert measured["single digits"] >= 0.98
    assert measured["real digits doubted"] < 0.01
    assert measured["four-digit numbers"] >= 0.9
    assert measured["scribbles doubted"] >= 0.95
