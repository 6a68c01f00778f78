import weakref

import numpy as np

import core
from core.plots.diagram import weight_symbols


def test_a_models_picture_is_drawn_once_and_does_not_keep_it_alive():
    model = core.Network((np.ones((10, 401)),))
    assert weight_symbols(model) is weight_symbols(model)
    watched = weakref.ref(model)
    del model
    assert watched() is None
