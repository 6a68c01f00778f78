import shutil
import subprocess
import traceback

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.homework.shapes.messages import recognise
from core.homework.shapes.plain import explain


def raised_by(code):
    try:
        exec(code, {"np": np, "A": lambda *shape: np.zeros(shape)})
    except ValueError:
        return traceback.format_exc()
    return None


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("A(5000, 400) @ A(401, 25)", "left one is one short"),
        ("A(5000, 401) @ A(400)", "right one is one short"),
        ("A(5000, 402) @ A(401)", "left one has one too many"),
        ("A(5000, 401) @ A(25, 401)", "gives only these two sizes"),
        ("A(5000, 401).dot(A(25, 401))", "right one (.T) would fit, and give (5000, 25)"),
        ("A(5000, 400).dot(A(25, 401))", "Two things"),
        ("A(5, 4).dot(A(5))", "left one (.T) would fit, and give (4,)"),
        ("A(5000, 401) * A(401, 1)", "write @: it would give (5000, 1)"),
        ("A(5000, 26) * A(5000, 25)", "A[:, 1:]"),
        ("A(5000, 10) - A(10, 5000)", "other's transpose"),
        ("A(5000, 10) - A(5000)", "v[:, None]"),
        ("A(401) + A(400)", "longer by one"),
        ("a = A(401, 1); a += A(401)", "square table"),
        ("A(10, 401)[0] = A(401, 1)", ".reshape(401,)"),
        ("np.hstack([A(1, 5000), A(5000, 400)])", "number of rows. Here they have 1 and 5000"),
        ("np.vstack([A(5000, 1), A(5000, 400)])", "number of columns. Here they have 1 and 400"),
        ("np.hstack([A(5000), A(5000, 400)])", "np.column_stack"),
        ("A(10025).reshape(25, 400)", "(25, 401) would fit"),
        ("A(10285).reshape(25, 401)", "both Thetas"),
        ("A(401).reshape(20, 20)", "leave out the bias"),
        ("A(401).reshape(-1, 20)", "a multiple of 20"),
    ],
)
def test_numpys_own_errors_get_their_cure(code, said):
    assert said in explain(raised_by(code))


OCTAVE = {
    "ones(5000, 400) * ones(401, 25)": "[ones(size(A, 1), 1) A]",
    "ones(5000, 401) * ones(25, 401)": "right one (') would fit, and give 5000x25",
    "ones(401, 1) * ones(5000, 401)": "Swapping the two would fit, and give 5000x1",
    "ones(5000, 10) * ones(5000, 10)": "use .*",
    "ones(5000, 401) .* ones(401, 1)": "write *: it would give 5000x1",
    "ones(5000, 26) .* ones(5000, 25)": "A(:, 2:end)",
    "ones(401, 1) + ones(400, 1)": "longer by one",
    "ones(5000, 10) == ones(10, 5000)": "other's transpose",
    "1 / ones(5, 4)": "./",
    "a = ones(10, 401); a(1, :) = ones(1, 400)": "1x400 does not fit a place of 1x401",
    "[1 ones(5000, 400)]": "number of rows. Here they have 1 and 5000",
    "[ones(5000, 1); ones(5000, 400)]": "with a comma",
    "reshape(ones(10025, 1), 25, 400)": "25x401 would fit",
    "ones(4, 1) ^ 2": ".^ 2",
}


@pytest.mark.skipif(not shutil.which("octave-cli"), reason="Octave is not installed")
def test_octaves_own_errors_get_their_cure():
    script = "\n".join(f"try, {code}; catch e, disp(e.message); end" for code in OCTAVE)
    printed = subprocess.check_output(["octave-cli", "--norc", "--eval", script], text=True)
    for message, said in zip(printed.splitlines(), OCTAVE.values(), strict=True):
        assert said in explain(message), message


def test_the_shapes_are_drawn_and_named():
    assert explain("op1 is 5000x400, op2 is 401x25").splitlines()[1:6] == [
        "            400                     25",
        "       +------------+         +------------+",
        "  5000 |            |  *  401 |            |",
        "       +------------+         +------------+",
        "The exercise has 5000 examples; 400 pixels; 401 pixels and the bias; 25 hidden units.",
    ]


def test_it_claims_no_more_than_the_message_shows():
    assert "not named" in explain("op1 is 5000x400, op2 is 401x25")
    either = explain("op1 is 5000x26, op2 is 5000x25")
    assert "entry by entry: One has a column more" in either
    assert "matrix product: Transposing the left" in either
    assert recognise("operator *: nonconformant arguments (op1 is 7x3, op2 is 9x12)").cures == ()
    assert recognise(raised_by("A(7, 400) @ A(401, 3)")).shapes == ((None, 400), (401, None))
    assert "gives no sizes" in explain("Error using * \nInner matrix dimensions must agree.")
    assert "flat vector" not in explain(raised_by("A(6, 12, 4) + A(6, 3)"))
    assert explain("NameError: name 'X' is not defined") is None
    assert explain("operator *: nonconformant arguments (op1 is 2x3, op2 is 3x4)") is None


def test_the_last_error_of_a_traceback_is_the_one_explained():
    both = raised_by("A(401).reshape(20, 20)") + raised_by("A(401) + A(400)")
    assert recognise(both).shapes == ((401,), (400,))


shapes = st.lists(st.integers(0, 4), min_size=1, max_size=3).map(tuple)


@given(shapes, shapes)
def test_any_real_error_is_ascii_and_its_quoted_part_says_the_same(a, b):
    for code in ("np.dot(A{}, A{})", "A{} + A{}", "A{}.reshape{}", "A{}[:] = A{}"):
        if (message := raised_by(code.format(a, b))) and (clash := recognise(message)):
            assert explain(message).isascii()
            assert recognise(clash.quoted) == clash


@given(*[st.integers(1, 4)] * 4)
def test_a_change_is_offered_exactly_when_numpy_accepts_it(a, b, c, d):
    left, right = f"A({a}, {b})", f"A({c}, {d})"
    if message := raised_by(f"{left}.dot({right})"):
        for words, code in {
            "Transposing the left": f"{left}.T @ {right}",
            "Transposing the right": f"{left} @ {right}.T",
            "Swapping": f"{right} @ {left}",
        }.items():
            assert (words in explain(message)) == (raised_by(code) is None)
