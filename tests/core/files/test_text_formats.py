import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

import core
from core.files.formats.variables import read_variables
from core.files.sources import File
from tests.support.resaving import RESAVED, as_csv

numbers = st.floats(allow_nan=False, allow_infinity=False)
matrices = arrays(float, array_shapes(min_dims=2, max_dims=2), elements=numbers)
names = st.from_regex(r"[A-Za-z][A-Za-z0-9_]{0,8}", fullmatch=True)
OTHER_TYPES = "# name: note\n# type: string\n# elements: 1\n# length: 5\n1 2 3\n\n"


def read(text):
    content = text if isinstance(text, bytes) else text.encode()
    return {variable.name: variable.values for variable in read_variables([File("f", content)])}


def octave(name, matrix):
    rows = "".join(" " + " ".join(map(repr, row)) + "\n" for row in matrix.tolist())
    shape = "# rows: {}\n# columns: {}".format(*matrix.shape)
    return f"# name: {name}\n# type: matrix\n{shape}\n{rows}\n"


@given(
    st.dictionaries(names, matrices, min_size=1, max_size=4), st.sampled_from(["\n", "\r\n", "\r"])
)
def test_octave_text_round_trip(variables, line_end):
    text = "# Created by Octave\n" + OTHER_TYPES.join(octave(*item) for item in variables.items())
    found = read(text.replace("\n", line_end))
    assert {n: v.tolist() for n, v in found.items()} == {
        n: v.tolist() for n, v in variables.items()
    }


@given(arrays(np.uint8, array_shapes(min_dims=2, max_dims=3)))
def test_octave_arrays_with_ndims_run_by_columns(array):
    values = "\n".join(map(str, array.ravel("F")))
    shape = " ".join(map(str, array.shape))
    text = f"# name: a\n# type: uint8 matrix\n# ndims: {array.ndim}\n {shape}\n{values}\n"
    assert read(text)["a"].tolist() == array.tolist()


@given(matrices)
def test_octave_text_that_lost_a_value_is_refused(matrix):
    with pytest.raises(core.InputError, match="cut short"):
        read(octave("a", matrix).rstrip().rpartition(" ")[0])


@given(matrices, st.integers(0, 200), st.text(max_size=8))
def test_damaged_octave_text_gives_numbers_or_a_message(matrix, at, noise):
    text = octave("a", matrix)
    try:
        found = read(text[:at] + noise + text[at:])
    except core.InputError as error:
        assert str(error).startswith("f: ")
    else:
        assert all(values.dtype.kind in "fu" for values in found.values())


@given(
    arrays(float, st.tuples(st.integers(4, 7), st.integers(9, 12)), elements=numbers, unique=True),
    st.sampled_from(list(RESAVED)),
)
def test_any_table_survives_resaving(table, form):
    assert read(RESAVED[form](as_csv(table)))["f"].tolist() == table.tolist()


def test_one_column_with_decimal_commas_and_a_count():
    assert read("12\n" + "-0,125\n" * 12)["f"].tolist() == [[-0.125]] * 12


@pytest.mark.parametrize(
    ("bad_row", "message"),
    [
        ("1,2,3", "line 3 has 3 values where the others have 12"),
        ("#DIV/0!" + ",1" * 11, "line 3, value 1: '#DIV/0!' is not a number"),
        ("1,,1" + ",1" * 9, "line 3, value 2: it is empty"),
    ],
)
@pytest.mark.parametrize("rows_after", [0, 2])
def test_a_bad_row_is_named_and_never_dropped(bad_row, message, rows_after):
    row = "1" + ",1" * 11 + "\n"
    with pytest.raises(core.InputError, match=message):
        read(row * 2 + bad_row + "\n" + row * rows_after)


@pytest.mark.parametrize("width", range(4, 12))
def test_a_narrow_table_with_notes_is_not_taken_for_titles(width):
    table = np.arange(3 * width).reshape(3, width) + 0.5
    text = f"Theta,3,{width}\n" + RESAVED["a column of notes"](as_csv(table))
    assert [values.tolist() for values in read(text).values()] == [table.tolist()]
