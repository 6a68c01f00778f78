import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.solvers.tuned.products import BLOCK, row_scores, row_sums

EXAMPLES = st.sampled_from([1, BLOCK - 1, BLOCK, BLOCK + 1, 3 * BLOCK, 3 * BLOCK + 37])


@given(st.integers(0, 10**6), EXAMPLES, st.integers(1, 9), st.integers(1, 10))
def test_blocks_give_the_plain_products(seed, examples, columns, classes):
    rng = np.random.default_rng(seed)
    A = rng.normal(size=(examples, columns))
    weights, errors = rng.normal(size=(classes, columns)), rng.normal(size=(classes, examples))
    assert row_scores(weights, A) == pytest.approx(weights @ A.T)
    assert row_sums(errors, A) == pytest.approx(errors @ A)
