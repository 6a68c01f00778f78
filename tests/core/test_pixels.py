import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core import pixels


def test_pictures_unroll_column_by_column():
    picture = np.array([[[1, 2], [3, 4]]])
    assert pixels.to_rows(picture).tolist() == [[1, 3, 2, 4]]
    assert (pixels.to_pictures(pixels.to_rows(picture)) == picture).all()


@given(st.integers(1, 128), st.integers(1, 40))
def test_resizing_keeps_a_flat_picture_flat(old, new):
    assert pixels.resizing_matrix(old, new) @ np.ones(old) == pytest.approx(1)
