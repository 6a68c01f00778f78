import numpy as np
import pytest
from scipy.spatial.distance import pdist

from core.backprop import random_network
from core.plots.diagram import LOW, NARROW, WIDE, Diagram


@pytest.mark.parametrize("layout", [WIDE, LOW, NARROW])
@pytest.mark.parametrize("hidden", [(25, 15), (200, 200), (200, 200, 200)])
def test_a_deep_networks_units_stand_apart(hidden, layout):
    diagram = Diagram(random_network((400, *hidden, 10), np.random.default_rng(0)), layout)
    assert pdist(np.vstack(list(diagram.places.values()))).min() > 15
