import pytest

import core
from core.digits import DATA


@pytest.mark.parametrize(("name", "target"), [("network", 0.93), ("convnet", 0.994)])
def test_bundled_models_meet_their_targets(unseen, name, target):
    model = core.load_model(name)
    assert core.evaluate(model, unseen).accuracy >= target
    assert model.probabilities(unseen.X[:3]).shape == (3, 10)
    assert (DATA / f"{name}.npz").stat().st_size < 2e6
