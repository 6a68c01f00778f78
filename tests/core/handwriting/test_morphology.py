import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy import ndimage

from core.handwriting.photo import morphology

SIDES = st.integers(1, 40)
PEERS = {
    morphology.brightest: ndimage.maximum_filter,
    morphology.darkest: ndimage.minimum_filter,
    morphology.closed: ndimage.grey_closing,
    morphology.opened: ndimage.grey_opening,
}


@given(st.integers(0, 10**6), SIDES, SIDES, st.sampled_from(range(1, 60, 2)), st.sampled_from("CF"))
def test_results_are_scipys(seed, height, width, window, order):
    grey = np.random.default_rng(seed).normal(size=(height, width)).astype(np.float32, order=order)
    for ours, scipys in PEERS.items():
        assert np.array_equal(ours(grey, window), scipys(grey, window, mode="nearest"))
