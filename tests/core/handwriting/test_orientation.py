import numpy as np
import pytest

import core
from core.handwriting.photo import page as reader
from tests.support.paper import page, saved
from tests.support.pen import write

ROWS = page(write("20573", left=40) + write("8469", left=60, middle=270), (560, 380))


def lying(text, turns):
    """A page that needs these quarter turns clockwise."""
    image = page(write(text, left=50), (100 * len(text) + 80, 200))
    return saved(image.rotate(90 * turns, expand=True))


@pytest.mark.parametrize("turns", range(4))
def test_the_way_up_is_found_and_told(turns):
    reading = core.read_image(saved(ROWS.rotate(90 * turns, expand=True)))
    assert (reading.text, reading.turns, reading.doubt) == ("20573\n8469", turns, False)
    assert np.array_equal(reading.photo, ROWS)
    assert reading.ink[tuple(reading.digits[0].ink.points.astype(int).T[::-1])].all()


@pytest.mark.parametrize("digit", "0123456789")
def test_an_upright_lone_digit_is_left_alone(digit):
    reading = core.read_image(lying(digit, 0))
    assert (reading.text, reading.turns) == (digit, 0)


@pytest.mark.parametrize("text", ["6", "60", "1"])
def test_what_reads_either_way_up_is_in_doubt(text):
    reading = core.read_image(lying(text, 1))
    assert reading.doubt
    assert "?" in reading.text


def test_explicit_turns_are_obeyed():
    assert core.read_image(lying("6", 0), turns=2).text == "9"
    as_it_lies = core.read_image(lying("2057", 1), turns=0)
    assert (as_it_lies.turns, as_it_lies.doubt) == (0, True)


def test_an_upright_column_stays_a_column():
    column = [
        line for at, digit in enumerate("2057") for line in write(digit, middle=80 + 115 * at)
    ]
    assert core.read_image(saved(page(column, (120, 520)))).text == "2\n0\n5\n7"


def test_a_clear_upright_page_is_read_once(monkeypatch):
    monkeypatch.delattr(reader._Sheet, "turned")
    assert core.read_image(saved(ROWS)).text == "20573\n8469"


def test_a_full_page_on_its_side():
    rows = [write("2057384691", size=40, middle=40 + 65 * row) for row in range(8)]
    full = page([line for row in rows for line in row], (420, 550), pen=3)
    assert core.read_image(saved(full.rotate(-90, expand=True))).text.split() == ["2057384691"] * 8
