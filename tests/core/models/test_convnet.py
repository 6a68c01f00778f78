import numpy as np
import pytest

import core
from core.digits import DATA


def test_convnet_matches_the_outputs_that_pytorch_recorded(unseen):
    recorded = np.load(DATA / "recipes" / "convnet_scores.npy")
    scores = core.load_model("convnet").scores(unseen.X[: len(recorded)])
    assert scores == pytest.approx(recorded, abs=1e-4)
