import pytest
from hypothesis import given
from hypothesis import strategies as st

import core
from core.typed import read_lambda


@given(st.floats(0, 1e6), st.sampled_from(".,"), st.sampled_from(["{:.5e}", " {:.5E} "]))
def test_any_lambda_is_read_back(lam, point, form):
    assert read_lambda(form.format(abs(lam)).replace(".", point)) == float(f"{lam:g}")


def test_the_usual_spellings():
    texts = ["0,5", ",5", "0,001", "1e-3", "2.", "0"]
    assert list(map(read_lambda, texts)) == [0.5, 0.5, 0.001, 0.001, 2, 0]


@pytest.mark.parametrize("text", ["1,000", "1,2,3", "-1", "nan", "1e99", "1_0", "1 0", "a", ""])
def test_what_is_unclear_is_refused(text):
    with pytest.raises(core.InputError):
        read_lambda(text)
